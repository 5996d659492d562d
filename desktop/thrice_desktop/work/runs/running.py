"""The tasks that this window is running, and the queue behind them."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, Signal

from thrice.agent.runs.run import Run
from thrice.app import Thrice
from thrice.errors import FolderTooLarge, ThriceError
from thrice.events import Event, InputRequested, ModelCalled
from thrice_desktop.bridge import Bridge
from thrice_desktop.state import Queued
from thrice_desktop.widgets import Action, counted
from thrice_desktop.work.runs.launching import Launch, follow, start_draft
from thrice_desktop.work.runs.queue import TaskQueue
from thrice_desktop.work.thread.turn_history import Thread

if TYPE_CHECKING:
    from thrice_desktop.work.task.view import TaskView


class RunningTasks(QObject):
    changed = Signal()
    speed_measured = Signal(float)
    task_ended = Signal(object, object)
    input_wanted = Signal(object, object)

    def __init__(
        self, parent: QObject, thrice: Thrice, bridge: Bridge, new_view: Callable[[], TaskView]
    ) -> None:
        super().__init__(parent)
        self._thrice, self._bridge, self._new_view = thrice, bridge, new_view
        self.tasks: list[TaskView] = []
        self.queue = TaskQueue(self)
        self._leaving_queue: set[str] = set()
        self.queue.changed.connect(self._advance)

    def launch(
        self,
        launch: Launch,
        begun: Callable[[TaskView], object],
        refused: Callable[[ThriceError], object],
    ) -> None:
        task = self._new_view()
        self.tasks.append(task)

        def take(batch: list[Any]) -> None:
            is_first = task.started is None
            self._deliver(task, batch)
            if is_first and task.started:
                begun(task)

        def ended(error: ThriceError | None) -> None:
            self.tasks.remove(task)
            if error:
                (task.break_off if task.started else refused)(error)
            if task.end:
                self.task_ended.emit(task.started, task.end)
            # After Stop or an outage, the next task would be unwelcome or fail as well.
            if task.started and (task.end is None or task.end.can_resume) and not task.is_replaced:
                self._pause_after(task)
            self._advance()
            self.changed.emit()

        # Not the whole launch: its `begun` holds widgets, which must not end on a worker.
        work = partial(follow, self._thrice, launch.begin, launch.allow_large)
        task.follow(self._bridge.start(self, work, ended, ended, take))
        self.changed.emit()

    def start_queued(self, item: Queued, begun: Callable[[TaskView], object] | None = None) -> None:
        """It leaves the queue only once it has begun."""
        if item.id in self._leaving_queue:
            return
        self._leaving_queue.add(item.id)
        large = isinstance(self.queue.refusals.get(item.id), FolderTooLarge)  # and shown as such

        def left(task: TaskView) -> None:
            self._leaving_queue.discard(item.id)
            self.queue.remove(item)
            if begun:
                begun(task)

        def refused(error: ThriceError) -> None:
            self._leaving_queue.discard(item.id)
            self.queue.refuse(item, error)

        folder = Path(item.folder) if item.folder else None
        begin = partial(start_draft, self._thrice, item.draft, folder)
        self.launch(Launch(begin, allow_large=large), left, refused)

    def _pause_after(self, task: TaskView) -> None:
        self.queue.pause(True)
        if (waiting := len(self.queue.items)) and task.banner.isHidden():

            def go_on() -> None:
                task.banner.hide()
                self.queue.pause(False)

            detail = counted(
                waiting, self.tr("1 task is waiting."), self.tr("{0} tasks are waiting.")
            )
            ways: dict[str, Action] = {self.tr("Continue the queue"): go_on}
            task.banner.say(self.tr("The queue is paused"), detail, "warn", ways, "pause")

    def _advance(self) -> None:
        if not self.tasks and (item := self.queue.next):
            self.start_queued(item)

    def _deliver(self, task: TaskView, batch: list[Any]) -> None:
        fresh: list[Event] = []
        for each in batch:
            if isinstance(each, Run):
                task.run = each
            elif isinstance(each, list):  # what a resumed run had done before
                task.take(each)
            elif isinstance(each, Thread):
                task.take_thread(each)
            else:
                fresh.append(each)
        task.take(fresh)
        for event in fresh:
            if isinstance(event, ModelCalled) and event.tokens_per_second:
                self.speed_measured.emit(event.tokens_per_second)
            elif isinstance(event, InputRequested):
                self.input_wanted.emit(task.started, event)
