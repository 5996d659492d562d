"""The top of a task: what was asked, how it stands, and Stop."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.events import Changes, RunFinished, RunResumed, RunStarted, Status
from thrice_desktop.languages import goal_in_words, shipped_in_words
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Badge,
    Button,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    Rule,
    column,
    counted,
    row,
)
from thrice_desktop.wording import changes_look, duration, status_look, waiting_look
from thrice_desktop.work.runs.launching import agent_of


class TaskHeader(Panel):
    stop = Signal()
    edit = Signal()
    delete = Signal()
    export = Signal()
    back_to_plan = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._started_at = datetime.now(UTC)
        self.title, self._place = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.status, self.changes = Badge(*status_look(None)), Badge()
        self.unchanged = self.tr("Your files are unchanged")
        self.elapsed = Label(role="muted")
        self._lock, self.safety = Glyph("lock", size=14), ElidedLabel(role="muted")
        self.stop_button = Button(self.tr("Stop"), self.stop.emit, icon="square", kind="danger")
        self._plan = self._icon(self.tr("Back to the plan"), "arrow-left", self.back_to_plan.emit)
        self.export_button = self._icon(self.tr("Copy or export"), "share", self.export.emit)
        edit = self._icon(self.tr("Edit as a new task"), "square-pen", self.edit.emit)
        delete = self._icon(self.tr("Delete this task"), "trash-2", self.delete.emit)
        self._actions = Panel(row(self.export_button, edit, delete, spacing=2))
        clock = row(Glyph("clock", size=14), self.elapsed, spacing=5)
        safety = row(self._lock, (self.safety, 1), spacing=5)
        facts = row(self.status, self.changes, 2, clock, 2, (safety, 1))
        names = row(self.title, self._place, STRETCH, spacing=12)
        words = column(row(self._plan, (names, 1), self._actions), facts, spacing=6)
        top = row((words, 1), self.stop_button, margins=(24, 14, 20, 14))
        self.setLayout(column(top, Rule(), spacing=0))
        for widget in (self.changes, self.stop_button, self._actions, self._plan):
            widget.hide()

    def begin(self, started: RunStarted, first: RunStarted) -> None:
        """The thread's `first` run names it."""
        self._started_at = started.at
        title, more = goal_in_words(first.goals[0], first.mode), len(first.goals) - 1
        if more == 1:
            title = self.tr("{0} (and 1 more goal)").format(title)
        elif more:
            title = self.tr("{0} (and {1} more goals)").format(title, more)
        self.title.setText(title)
        about = [Path(started.folder or "").name, shipped_in_words(agent_of(started) or "")]
        self._place.setText(" · ".join(filter(None, about)))
        self._place.setMinimumWidth(min(self._place.sizeHint().width(), 110))
        self._plan.setVisible(bool(started.request.get("plan")))
        self.show_changes("none", 0)
        self.tick()

    def resume(self, resumed: RunResumed) -> None:
        self._started_at = resumed.at - timedelta(seconds=resumed.seconds)
        self.tick()

    def tick(self) -> None:
        self.elapsed.setText(duration((datetime.now(UTC) - self._started_at).total_seconds()))

    def show_waiting(self, waiting: bool) -> None:
        self.status.set(*(waiting_look() if waiting else status_look(None)))

    def show_end(self, status: Status) -> None:
        self.status.set(*status_look(status))
        self.stop_button.hide()

    def finish(self, end: RunFinished, last_heard: datetime) -> None:
        """A run that a crash ended has no length of its own, only the time of its last event."""
        self.show_end(end.status)
        self.elapsed.setText(
            duration(end.seconds or (last_heard - self._started_at).total_seconds())
        )
        self._actions.show()

    def show_changes(self, changes: Changes, applied: int, waiting: int = 0) -> None:
        """The numbers count files. One that is partly applied is in both."""
        if look := changes_look(changes, in_part=waiting > 0):
            self.changes.set(*look)
        self.changes.setVisible(look is not None)
        self._lock.set("folder" if applied else "lock")
        changed = counted(
            applied, self.tr("Changed 1 file of yours"), self.tr("Changed {0} files of yours")
        )
        self.safety.setText(changed if applied else self.unchanged)

    def _icon(self, words: str, icon: str, act: Action) -> Button:
        return Button(words, act, icon=icon, kind="icon")
