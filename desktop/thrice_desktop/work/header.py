"""The top of a task: what was asked, how it stands, and Stop."""

from datetime import UTC, datetime
from pathlib import Path

from PySide6.QtCore import Signal

from thrice.events import Changes, RunFinished, RunStarted
from thrice_desktop.widgets import (
    STRETCH,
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
from thrice_desktop.wording import changes_look, duration, status_look


class TaskHeader(Panel):
    stop = Signal()
    edit = Signal()
    delete = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._started_at = datetime.now(UTC)
        self.title = ElidedLabel(role="title")
        self.status, self.changes = Badge(*status_look(None)), Badge()
        self.elapsed = Label(role="muted")
        self._lock, self.safety = Glyph("lock", size=14), ElidedLabel(role="muted")
        self.stop_button = Button(self.tr("Stop"), self.stop.emit, icon="square", kind="danger")
        self._edit = Button(
            self.tr("Edit as a new task"), self.edit.emit, icon="pencil", kind="icon"
        )
        self._delete = Button(
            self.tr("Delete this task"), self.delete.emit, icon="trash-2", kind="icon"
        )
        clock = row(Glyph("clock", size=14), self.elapsed, spacing=5)
        safety = row(self._lock, (self.safety, 1), spacing=5)
        self._place = ElidedLabel(role="muted")
        facts = row(self.status, self.changes, 2, clock, 2, (safety, 1))
        words = column(row(self.title, self._place, STRETCH, spacing=12), facts)
        top = row((words, 1), self.stop_button, self._edit, self._delete, margins=(24, 16, 24, 14))
        self.setLayout(column(top, Rule(), spacing=0))
        for widget in (self.changes, self.stop_button, self._edit, self._delete):
            widget.hide()

    def begin(self, started: RunStarted) -> None:
        self._started_at = started.at
        title, more = started.goals[0], len(started.goals) - 1
        if more:
            title += " " + counted(
                more, self.tr("(and 1 more goal)"), self.tr("(and {0} more goals)")
            )
        self.title.setText(title)
        self._place.setText(Path(started.folder or "").name)
        self.show_changes("none", 0)
        self.tick()

    def tick(self) -> None:
        self.elapsed.setText(duration((datetime.now(UTC) - self._started_at).total_seconds()))

    def finish(self, end: RunFinished, last_heard: datetime) -> None:
        """A run that a crash ended has no length of its own, only the time of its last event."""
        self.status.set(*status_look(end.status))
        self.elapsed.setText(
            duration(end.seconds or (last_heard - self._started_at).total_seconds())
        )
        self.stop_button.hide()
        self._edit.show()
        self._delete.show()

    def show_changes(self, changes: Changes, applied: int) -> None:
        if look := changes_look(changes):
            self.changes.set(*look)
        self.changes.setVisible(look is not None)
        self._lock.set("folder" if applied else "lock")
        files = counted(applied, self.tr("1 file"), self.tr("{0} files"))
        changed = self.tr("Changed {0} of yours").format(files)
        self.safety.setText(changed if applied else self.tr("Your files are unchanged"))
