"""Writing a new entry."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.memory import Kind, WriteResult
from thrice_desktop.bridge import Bridge
from thrice_desktop.library.places import scope_choice
from thrice_desktop.memory.editor import LOWEST, TALLEST
from thrice_desktop.page import Project
from thrice_desktop.widgets import STRETCH, Label, Panel, Segments, TextBox, row, translate
from thrice_desktop.widgets.form import Form


class AddDialog(Form):
    """`stored` carries a `WriteResult` that has an entry."""

    def __init__(self, parent: QWidget, thrice: Thrice, bridge: Bridge, project: Project) -> None:
        super().__init__(parent, translate("AddDialog", "What should Thrice remember?"), bridge)
        self._thrice = thrice
        example = self.tr("For example: Invoices are due within 30 days.")
        self.editor = TextBox(self.tr("Text"), example, LOWEST, TALLEST)
        self.kind = Segments(
            self.tr("Kind"), {"fact": self.tr("A fact"), "rule": self.tr("A rule to follow")}
        )
        self.scope = scope_choice(project)
        choices = row(self.kind, STRETCH)
        if len(self.scope.buttons) > 1:
            choices.addWidget(Label(self.tr("Use in"), "muted"))
            choices.addWidget(self.scope)
        self.lay_out(self.tr("Remember"), self.editor, Panel(choices))
        self.editor.sent.connect(self.submit.click)
        self.editor.setFocus()

    def work(self) -> Callable[[], WriteResult]:
        memory, text, namespace = self._thrice.memory, self.editor.text, self.scope.value
        kind: Kind = "rule" if self.kind.value == "rule" else "fact"
        refusal = self.tr("It was not stored.")

        def add() -> WriteResult:
            [result] = memory.add([text], namespace, kind)
            if result.entry is None:
                raise ThriceError(refusal, result.reason)
            return result

        return add
