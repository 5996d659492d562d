"""What has been written and not yet run: drafts, the queue, and replies under a task."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from thrice_desktop.state import Draft, StateFile
from thrice_desktop.work.runs.queue import TaskQueue

if TYPE_CHECKING:
    from thrice_desktop.work.task.view import TaskView


class Unsent(QObject):
    def __init__(self, parent: QObject, queue: TaskQueue) -> None:
        super().__init__(parent)
        self._queue = queue
        self._stored: StateFile | None = None

    def keep_in(self, stored: StateFile) -> None:
        self._stored = stored
        self._queue.restore(stored.state.queue)
        self._queue.changed.connect(lambda: stored.update(queue=tuple(self._queue.items)))

    def draft_in(self, folder: Path | None) -> Draft:
        drafts = self._stored.state.drafts if self._stored else {}
        return drafts.get(str(folder or ""), Draft())

    def watch(self, task: TaskView) -> None:
        task.reply.changed.connect(partial(self._keep, task))

    def restore(self, task: TaskView) -> None:
        if self._stored and (reply := self._stored.state.replies.get(task.run_id)):
            task.reply.load(reply)

    def _keep(self, task: TaskView) -> None:
        if self._stored:
            replies = self._stored.state.replies | {task.run_id: task.reply.unsent}
            self._stored.update(replies={run: reply for run, reply in replies.items() if reply})
