"""Tasks that wait for the one that is running."""

from functools import partial
from pathlib import Path
from uuid import uuid4

from PySide6.QtCore import QObject, Signal

from thrice.errors import ThriceError
from thrice_desktop.languages import in_words, shipped_in_words
from thrice_desktop.state import Draft, Queued
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    ElidedLabel,
    Label,
    Note,
    Panel,
    clear,
    column,
    row,
    translate,
)


def title_of(item: Queued) -> str:
    goal = next(filter(str.strip, item.draft.goals), shipped_in_words(item.draft.agent or ""))
    return translate("QueuePanel", "Review") if item.draft.mode == "review" else goal


class TaskQueue(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.items: list[Queued] = []
        self.refusals: dict[str, ThriceError] = {}  # such a task is passed over, and kept
        self.paused = False

    @property
    def next(self) -> Queued | None:
        ready = (item for item in self.items if item.id not in self.refusals)
        return None if self.paused else next(ready, None)

    def restore(self, items: tuple[Queued, ...]) -> None:
        """Nothing starts by itself just because the window was opened."""
        self.items = list(items)
        self.pause(True)

    def add(self, folder: Path | None, draft: Draft) -> None:
        self.items.append(
            Queued(id=uuid4().hex, folder=str(folder) if folder else None, draft=draft)
        )
        self.changed.emit()

    def remove(self, item: Queued) -> None:
        self.items = [each for each in self.items if each.id != item.id]
        self.pause(self.paused)

    def advance(self, item: Queued) -> None:
        place = self.items.index(item)
        self.items.insert(max(0, place - 1), self.items.pop(place))
        self.changed.emit()

    def refuse(self, item: Queued, error: ThriceError) -> None:
        self.refusals[item.id] = error
        self.changed.emit()

    def pause(self, paused: bool) -> None:
        self.paused = paused and bool(self.items)
        self.changed.emit()


class QueuePanel(Panel):
    start_wanted = Signal(object)
    edit_wanted = Signal(object)

    def __init__(self, queue: TaskQueue) -> None:
        super().__init__(role="card")
        self._queue = queue
        self._state = ElidedLabel(role="small")
        self._toggle = Button("", lambda: queue.pause(not queue.paused), kind="quiet")
        self._rows = column(spacing=2)
        top = row(Label(self.tr("The queue"), "strong"), (self._state, 1), self._toggle)
        self.setLayout(column(top, self._rows, spacing=2, margins=(14, 8, 8, 8)))
        queue.changed.connect(self._fill)
        self.hide()

    def _fill(self) -> None:
        queue = self._queue
        self.setVisible(bool(queue.items))
        if queue.paused:
            self._state.setText(self.tr("Paused"))
            self._toggle.set(self.tr("Continue the queue"), "play")
        else:
            self._state.setText(self.tr("Each starts when the one before it has ended."))
            self._toggle.set(self.tr("Pause the queue"), "pause")
        if (focused := self.window().focusWidget()) and self.isAncestorOf(focused):
            self._toggle.setFocus()  # the focused button is about to be replaced
        clear(self._rows)
        for number, item in enumerate(queue.items, 1):
            self._rows.addWidget(self._row(number, item))

    def _row(self, number: int, item: Queued) -> Panel:
        actions = [
            (self.tr("Start task {0} now"), "play", self.start_wanted.emit),
            (self.tr("Move task {0} up"), "chevron-up", self._queue.advance),
            (self.tr("Edit task {0}"), "pencil", self.edit_wanted.emit),
            (self.tr("Remove task {0}"), "x", self._queue.remove),
        ]
        buttons = [
            Button(words.format(number), partial(act, item), icon=icon, kind="icon")
            for words, icon, act in actions
        ]
        buttons[1].setEnabled(number > 1)
        place = ElidedLabel(Path(item.folder or "").name, "small")
        words = row(Label(f"{number}.", "muted"), ElidedLabel(title_of(item)), place, STRETCH)
        box = column(row((words, 1), *buttons, spacing=0), spacing=0)
        if error := self._queue.refusals.get(item.id):
            box.addWidget(Note("circle-alert", in_words(str(error)), "bad", "small"))
        return Panel(box)
