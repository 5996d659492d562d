"""The few choices that go with an import."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from thrice_desktop.library.places import scope_choice
from thrice_desktop.page import Project
from thrice_desktop.widgets import (
    STRETCH,
    CheckBox,
    Dialog,
    ElidedLabel,
    Label,
    Panel,
    column,
    row,
    translate,
)

_PATHS_SHOWN = 4


class AddDialog(Dialog):
    def __init__(self, parent: QWidget, paths: list[Path], project: Project) -> None:
        super().__init__(parent, translate("AddDialog", "Add to the library"))
        self.scope = scope_choice(project)
        self.watch = CheckBox(self.tr("Watch for edits, moves and deletions"), True)
        self.private = CheckBox(self.tr("Include hidden, ignored and secret-looking files"))
        middle = Qt.TextElideMode.ElideMiddle
        names: list[Label] = [ElidedLabel(str(path), cut=middle) for path in paths[:_PATHS_SHOWN]]
        if (more := len(paths) - _PATHS_SHOWN) > 0:
            names.append(Label(self.tr("and {0} more").format(f"{more:,}"), "muted"))
        listed = Panel(column(*names, spacing=4, margins=12), "well")
        listed.setMaximumWidth(480)
        self.body.addWidget(listed)
        if len(self.scope.buttons) > 1:
            self.body.addLayout(row(Label(self.tr("Use in")), self.scope, STRETCH))
        self.body.addLayout(column(self.watch, self.private, spacing=4))
        promise = self.tr("The files stay where they are, and Thrice only reads them.")
        self.body.addWidget(Label(promise, "small", wrap=True))
        self.add_buttons(self.tr("Add"), self.accept).setDefault(True)
