"""What can be done with a finished task."""

from PySide6.QtCore import Signal

from thrice.events import Changes, RunFinished
from thrice_desktop.widgets import Button, ElidedLabel, Panel, Rule, column, counted, row


class Footer(Panel):
    apply = Signal()
    discard = Signal()
    undo = Signal()
    open = Signal()
    keep_trying = Signal()
    run_again = Signal()
    new_task = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hint = ElidedLabel(role="muted")
        self.keep_trying_button = Button(
            self.tr("Keep trying"), self.keep_trying.emit, icon="refresh-cw"
        )
        self.again_button = Button(self.tr("Run again"), self.run_again.emit, icon="play")
        self.discard_button = Button(self.tr("Discard"), self.discard.emit)
        self.undo_button = Button(self.tr("Undo"), self.undo.emit, icon="undo-2")
        self.open_button = Button(self.tr("Open"), self.open.emit, icon="external-link")
        self.new_button = Button(self.tr("New task"), self.new_task.emit, icon="square-pen")
        self.apply_button = Button(
            self.tr("Apply selected"), self.apply.emit, icon="check", kind="primary"
        )
        buttons = row(
            (self.hint, 1),
            self.keep_trying_button,
            self.again_button,
            self.discard_button,
            self.undo_button,
            self.open_button,
            self.new_button,
            self.apply_button,
            margins=(24, 10, 24, 10),
        )
        self.setLayout(column(Rule(), buttons, spacing=0))
        self.hide()

    def show_state(self, end: RunFinished, changes: Changes, applied: int, selected: int) -> None:
        waiting = len(end.files) - applied
        can_apply = changes in ("pending", "conflict", "undone", "applied") and waiting > 0
        undecided = changes in ("pending", "conflict") and not applied
        went_wrong = end.status in ("failed", "stopped") and end.problem is None
        self.apply_button.setVisible(can_apply)
        self.apply_button.setEnabled(selected > 0)
        self.discard_button.setVisible(undecided)
        self.undo_button.setVisible(applied > 0)
        self.open_button.setVisible(applied > 0)
        self.keep_trying_button.setVisible(end.can_keep_trying and not applied)
        self.again_button.setVisible(went_wrong and not end.can_keep_trying)
        self.new_button.setVisible(not undecided)
        files = counted(waiting, self.tr("1 file"), self.tr("{0} files"))
        self.hint.setText(
            self.tr("{0} of {1} selected").format(selected, files) if can_apply else ""
        )
        self.show()
