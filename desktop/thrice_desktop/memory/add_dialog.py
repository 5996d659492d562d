"""Writing a new entry. The dialog stays until it is stored, so that no text is lost."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.errors import ThriceError
from thrice.memory import Kind, WriteResult
from thrice_desktop.bridge import Bridge
from thrice_desktop.library.places import scope_choice
from thrice_desktop.memory.detail import Editor
from thrice_desktop.page import Project
from thrice_desktop.widgets import STRETCH, Banner, Dialog, Label, Segments, row, translate

if TYPE_CHECKING:
    from thrice.app import Thrice


class AddDialog(Dialog):
    written = Signal(object)  # a WriteResult with an entry

    def __init__(self, parent: QWidget, thrice: "Thrice", bridge: Bridge, project: Project) -> None:
        super().__init__(parent, translate("AddDialog", "What should Thrice remember?"))
        self._thrice = thrice
        self._bridge = bridge
        self.banner = Banner(closable=False)
        self.editor = Editor(self.tr("Text"))
        self.editor.setPlaceholderText(self.tr("For example: Invoices are due within 30 days."))
        self.kind = Segments(
            self.tr("Kind"), {"fact": self.tr("A fact"), "rule": self.tr("A rule to follow")}
        )
        self.scope = scope_choice(project)
        choices = row(self.kind, STRETCH)
        if len(self.scope.buttons) > 1:
            choices.addWidget(Label(self.tr("Use in"), "muted"))
            choices.addWidget(self.scope)
        self.body.addWidget(self.editor)
        self.body.addLayout(choices)
        self.body.addWidget(self.banner)
        self.add = self.add_buttons(self.tr("Remember"), self._add)
        self.setMinimumWidth(520)
        self.editor.submitted.connect(self.add.click)
        self.editor.setFocus()

    def _add(self) -> None:
        thrice, text, namespace = self._thrice, self.editor.toPlainText().strip(), self.scope.value
        kind: Kind = "rule" if self.kind.value == "rule" else "fact"
        self.add.setEnabled(False)
        self._bridge.call(
            self, lambda: thrice.memory.add([text], namespace, kind)[0], self._done, self._refuse
        )

    def _done(self, result: WriteResult) -> None:
        if result.entry:
            self.written.emit(result)
            self.accept()
        else:
            self._refuse(ThriceError(self.tr("It was not stored."), result.reason))

    def _refuse(self, error: ThriceError) -> None:
        self.add.setEnabled(True)
        self.banner.show_error(error)
