"""How to use the window, its keys, and what Thrice is."""

from importlib.metadata import version

from PySide6.QtCore import qVersion
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QGridLayout, QTabWidget, QWidget

from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Dialog,
    Label,
    Logo,
    Note,
    Scrolled,
    column,
    row,
    translate,
)

_MARGINS = (0, 14, 8, 0)


class HelpDialog(Dialog):
    def __init__(self, parent: QWidget, home: str) -> None:
        super().__init__(parent, translate("HelpDialog", "Help"))
        tabs = QTabWidget()
        tabs.setAccessibleName(self.tr("Kinds of help"))
        tabs.addTab(self._guide(), self.tr("How it works"))
        tabs.addTab(self._keys(), self.tr("Keys"))
        tabs.addTab(self._about(home), self.tr("About"))
        self.body.addWidget(tabs)
        self.buttons.addWidget(Button(self.tr("Close"), self.accept))
        self.resize(560, 520)

    def _guide(self) -> QWidget:
        points = {
            "folder-open": self.tr(
                "Open a folder, and say in your own words what you want. It helps to name the file."
            ),
            "flag": self.tr(
                "Thrice shows what it took you to mean, and which files it will use."
                " Press Change if that is not it."
            ),
            "repeat": self.tr(
                "It makes attempts on a copy of the folder, and says what was wrong with each."
                " If one is good enough for you, use it without waiting for the rest."
            ),
            "scale": self.tr(
                "The model is small and can be wrong. Read what the result covered, and how sure"
                " Thrice is. Green means that your check or a second attempt confirms it."
            ),
            "check": self.tr(
                "Your files change only when you press Apply, unless you choose otherwise."
                " Undo puts them back."
            ),
            "message-square": self.tr(
                "Reply to go on from a result. Thrice keeps your reply as a rule only if you ask."
            ),
        }
        notes = (Note(icon, words, "accent") for icon, words in points.items())
        return Scrolled(column(*notes, STRETCH, spacing=14, margins=_MARGINS))

    def _keys(self) -> QWidget:
        keys = {
            "Return": self.tr("Send"),
            "Shift+Return": self.tr("New line"),
            "Ctrl+Shift+Return": self.tr("Apply the selected changes"),
            "Ctrl+.": self.tr("Stop"),
            "Ctrl+N": self.tr("New task"),
            "Ctrl+O": self.tr("Open a folder"),
            "Ctrl+F": self.tr("Search"),
            "Ctrl+,": self.tr("Settings"),
            "Ctrl+Z": self.tr("Undo typing, never files"),
            "F1": self.tr("Help"),
        }
        grid = QGridLayout()
        grid.setHorizontalSpacing(24)
        grid.setColumnStretch(1, 1)
        for line, (key, words) in enumerate(keys.items()):
            name = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
            grid.addWidget(Label(name, "strong"), line, 0)
            grid.addWidget(Label(words), line, 1)
        return Scrolled(column(grid, STRETCH, margins=_MARGINS))

    def _about(self, home: str) -> QWidget:
        lines = (
            self.tr("An assistant for your files that runs on your own computer."),
            self.tr("Your tasks and memories are kept in {0}").format(home),
            self.tr(
                "It uses Qt {0} under the LGPL, icons from Lucide and the typeface Inter."
            ).format(qVersion()),
        )
        name = Label(f"Thrice {version('thrice')}", "title", selectable=True)
        words = (Label(line, wrap=True, selectable=True) for line in lines)
        return Scrolled(column(row(Logo(36), (name, 1)), *words, STRETCH, margins=_MARGINS))
