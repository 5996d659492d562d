"""What can be done with a finished task's changes."""

from dataclasses import dataclass

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QResizeEvent

from thrice.events import Changes
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    ElidedLabel,
    Note,
    Panel,
    Rule,
    column,
    literal,
    row,
    tooltip,
)


@dataclass(frozen=True)
class Standing:
    """How a finished task's changes stand. The numbers count files."""

    changes: Changes
    applied: int  # wholly or in part
    waiting: int
    selected: int
    selected_in_part: bool
    can_be_a_job: bool
    held_back: str  # why they wait, though they were to apply by themselves


class Footer(Panel):
    apply = Signal()
    reject = Signal()
    undo = Signal()
    open = Signal()
    save_job = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.hint = ElidedLabel(role="muted")
        self.job_button = Button(self.tr("Save as job"), self.save_job.emit, icon="bookmark-plus")
        self.reject_button = Button(self.tr("Reject"), self.reject.emit)
        self.undo_button = Button(self.tr("Undo"), self.undo.emit, icon="undo-2")
        self.open_button = Button(self.tr("Open"), self.open.emit, icon="external-link")
        self.apply_button = Button(
            self.tr("Apply selected"), self.apply.emit, icon="check", kind="primary"
        )
        self._buttons = row(
            self.job_button,
            STRETCH,
            self.hint,
            self.reject_button,
            self.undo_button,
            self.open_button,
            self.apply_button,
            margins=(22, 13, 20, 19),
        )
        self.held_back = Note("hand", tone="warn")
        self._why = Panel(column(self.held_back, margins=(22, 12, 20, 0)))
        self.setLayout(column(Rule(), self._why, self._buttons, spacing=0))
        self.hide()

    def show_state(self, standing: Standing) -> None:
        applied, changes = standing.applied > 0, standing.changes
        can_apply = changes not in ("none", "rejected") and standing.waiting > 0
        undecided = changes in ("pending", "conflict") and not applied
        self.held_back.label.setText(standing.held_back)
        self._why.setVisible(bool(standing.held_back))
        self.apply_button.setVisible(can_apply)
        self.apply_button.setEnabled(standing.selected > 0)
        self.reject_button.setVisible(undecided)
        self.undo_button.setVisible(applied)
        self.open_button.setVisible(applied)
        self.job_button.setVisible(standing.can_be_a_job and not undecided)
        self.hint.setText(self._selection(standing) if can_apply else "")
        self.setVisible(can_apply or applied or undecided or standing.can_be_a_job)
        self._fit()

    def minimumSizeHint(self) -> QSize:
        return QSize(300, super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _selection(self, standing: Standing) -> str:
        if standing.waiting > 1:
            return self.tr("{0} of {1} files selected").format(standing.selected, standing.waiting)
        if standing.selected_in_part:
            return self.tr("Part of 1 file selected")
        return self.tr("1 file selected") if standing.selected else self.tr("Nothing selected")

    def _fit(self) -> None:
        """Where room is short, the hint goes, and then the lesser buttons keep only their icons."""
        lesser = (self.job_button, self.open_button)
        for button in lesser:
            button.setText(literal(button.accessibleName()))
            button.setToolTip("")
        self.hint.show()
        self.hint.setVisible(self._fits())
        for button in lesser:
            if not self._fits():
                button.setText("")
                button.setToolTip(tooltip(button.accessibleName()))

    def _fits(self) -> bool:
        self._buttons.invalidate()
        return self._buttons.sizeHint().width() <= self.width()
