"""The open folder's files, and three starters that fit them."""

from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout

from thrice.documents import is_table
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import (
    ElidedLabel,
    Flow,
    Glyph,
    Label,
    Panel,
    Tile,
    clear,
    column,
    row,
    translate,
)
from thrice_desktop.work.start.glance import Glance, glance_at

_MOST_SHOWN = 12
_MANY = 8  # loose files, from which on a folder is worth sorting


class Starter(NamedTuple):
    icon: str
    goal: str


def starters_for(glance: Glance) -> list[Starter]:
    """Each kind of file has its turn, the commonest first."""
    kinds = [
        (len(glance.tables), _for_tables(glance)),
        (len(glance.documents), _for_documents(glance)),
        (len(glance.pictures), _for_pictures(glance)),
    ]
    if len(glance.files) >= _MANY and len({Path(name).suffix.lower() for name in glance.files}) > 2:
        goal = translate("Starters", "Sort these files into subfolders by type")
        kinds.append((len(glance.files), [Starter("folder-plus", goal)]))
    turns = zip_longest(*(each for _, each in sorted(kinds, key=lambda kind: -kind[0])))
    fitting = [starter for turn in turns for starter in turn if starter]
    general = [
        Starter("search", translate("Starters", "Which files here are the largest?")),
        Starter("copy", translate("Starters", "Which files here are duplicates?")),
        Starter(
            "table", translate("Starters", "List the files here with their dates in files.xlsx")
        ),
    ]
    return [*fitting, *general][:3] if glance.files or glance.folders else []


def _for_tables(glance: Glance) -> list[Starter]:
    if not glance.tables:
        return []
    name = glance.tables[0]
    if glance.columns is None:
        goal = translate("Starters", "How many rows does {0} have?")
        return [Starter("table", goal.format(name))]
    goals = {
        "table": translate("Starters", "What is the total {1} for each {2} in {0}?"),
        "chart-line": translate("Starters", "Draw a bar chart of {1} by {2} from {0} as chart.png"),
        "search": translate("Starters", "Which five rows of {0} have the highest {1}?"),
    }
    return [Starter(icon, goal.format(name, *glance.columns)) for icon, goal in goals.items()]


def _for_documents(glance: Glance) -> list[Starter]:
    if not (names := glance.documents):
        return []
    summary = translate("Starters", "Write a one-page summary of {0} as summary.docx")
    points = translate("Starters", "What are the main points of {0}?")
    return [
        Starter("file-text", summary.format(", ".join(names[:3]))),
        Starter("notebook-text", points.format(names[0])),
    ]


def _for_pictures(glance: Glance) -> list[Starter]:
    if len(glance.pictures) >= _MANY:
        goal = translate("Starters", "Sort the pictures into subfolders by month")
        return [Starter("folder-plus", goal)]
    goal = translate("Starters", "What does the text in {0} say?")
    return [Starter("search", goal.format(name)) for name in glance.pictures[:1]]


class FolderPanel(Panel):
    file_chosen = Signal(object)  # a list of one path
    starter_chosen = Signal(str)
    changed = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.seen: tuple[Path | None, Glance] = (None, Glance())
        self._files, self._starters = Flow(spacing=2), column(spacing=6)
        self._offer = Panel(column(Label(self.tr("Try one of these"), "caption"), self._starters))
        self.starters = Panel(column(self._offer))
        files = column(Label(self.tr("In this folder"), "caption"), Panel(self._files), spacing=4)
        self.setLayout(column(files, self.starters, spacing=14))
        self.hide()

    def look_in(self, folder: Path | None) -> None:
        if folder != self.seen[0]:
            self.show_glance(folder, Glance())
        look = partial(glance_at, folder) if folder else Glance
        self._bridge.call(self, look, partial(self.show_glance, folder), latest="glance")

    def show_glance(self, folder: Path | None, glance: Glance) -> None:
        if (folder, glance) == self.seen:
            return
        self.seen = (folder, glance)
        clear(self._files)
        clear(self._starters)
        files = glance.files[:_MOST_SHOWN]
        folders = glance.folders[: max(2, _MOST_SHOWN - len(files))]
        for name in files:
            face = self._face("table" if is_table(name) else "file-text", name)
            attach = partial(self.file_chosen.emit, [Path(folder or "", name)])
            self._files.addWidget(Tile(self.tr("Use {0}").format(name), face, attach, "row"))
        for name in folders:
            self._files.addWidget(Panel(self._face("folder", name)))
        if more := len(glance.files + glance.folders) - len(files) - len(folders):
            words = Label(self.tr("and {0} more").format(f"{more:,}"), "muted")
            self._files.addWidget(Panel(row(words, margins=(6, 5, 6, 4))))
        for icon, goal in starters_for(glance):
            face = row(Glyph(icon, "accent"), (ElidedLabel(goal), 1), margins=(12, 9, 12, 9))
            self._starters.addWidget(Tile(goal, face, partial(self.starter_chosen.emit, goal)))
        self._offer.setVisible(glance.is_whole)
        self.setVisible(bool(glance.files or glance.folders))
        self.changed.emit()

    def _face(self, icon: str, name: str) -> QLayout:
        label = ElidedLabel(name, cut=Qt.TextElideMode.ElideMiddle)
        label.setMaximumWidth(200)
        return row(Glyph(icon, size=14), label, spacing=6, margins=(6, 4, 8, 4))
