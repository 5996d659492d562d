"""Asks before a script runs on a computer that has no sandbox."""

from PySide6.QtCore import Signal

from thrice_desktop.widgets import (
    STRETCH,
    Button,
    CodeView,
    Label,
    Note,
    Panel,
    column,
    restyle,
    row,
)
from thrice_desktop.work.launching import ScriptRequest


class ScriptApproval(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(role="well")
        restyle(self, ground="warn")
        self.request: ScriptRequest | None = None
        self.script = CodeView(self.tr("The script"), file_name="script.py", max_lines=None)
        warning = self.tr(
            "This computer has no sandbox, so it would run unconfined: it could read or change"
            " any of your files and use the network."
        )
        refuse = Button(self.tr("Do not run"), lambda: self.answer(False))
        allow = Button(self.tr("Run unconfined"), lambda: self.answer(True), kind="danger")
        self.setLayout(
            column(
                Note("shield-alert", self.tr("May Thrice run this?"), "warn", "heading"),
                Label(warning, wrap=True),
                (self.script, 1),
                row(STRETCH, refuse, allow),
                margins=14,
            )
        )
        self.hide()

    def ask(self, request: ScriptRequest) -> None:
        self.request = request
        self.script.setPlainText(request.script)
        self.show()
        self.changed.emit()

    def answer(self, allowed: bool) -> None:
        if self.request:
            self.request.answer(allowed)
            self.request = None
            self.hide()
            self.changed.emit()
