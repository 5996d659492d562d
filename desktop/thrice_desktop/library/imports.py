"""Imports under way: one at a time, with a bar, Pause and Resume."""

from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.errors import Stopped, ThriceError
from thrice.memory.library import LibraryItem, LibraryReport
from thrice.progress import Progress
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge, Job, Report
from thrice_desktop.widgets import Button, Panel, ProgressRow, counted, row

Import = Callable[[Report, StopSignal], LibraryReport]


class Imports(Panel):
    finished = Signal(object)  # a LibraryReport, or None after a pause
    failed = Signal(object)

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(role="card")
        self._thrice = thrice
        self._bridge = bridge
        self._queue: deque[Import] = deque()
        self._job: Job | None = None
        self._paused = False
        self.progress = ProgressRow()
        self.pause = Button(self.tr("Pause"), self._pause, icon="pause")
        self.resume = Button(self.tr("Resume"), self._resume, icon="play", kind="primary")
        self.setLayout(
            row((self.progress, 1), 8, self.pause, self.resume, margins=(16, 10, 12, 10))
        )
        self.hide()

    def start(self, work: Import) -> None:
        self._paused = False
        self._queue.append(work)
        self._next()

    def show_items(self, items: Sequence[LibraryItem]) -> None:
        """With no import of its own, it shows one that was paused, or a watched folder's."""
        if self._job:
            return
        behind = [item for item in items if item.unfinished or item.waiting]
        waiting, done = sum(i.waiting for i in behind), sum(i.imported for i in behind)
        paused = any(item.unfinished or not item.watched for item in behind)
        label = self.tr("Paused") if paused else self.tr("Taking in changes")
        if waiting:
            label += " · " + counted(waiting, self.tr("1 file to go"), self.tr("{0} files to go"))
        self._show(Progress(label, done, max(1, done + waiting)), paused)
        self.setVisible(bool(behind))

    def _show(self, progress: Progress, paused: bool = False) -> None:
        self.progress.show_progress(progress)
        self.pause.setVisible(not paused)
        self.resume.setVisible(paused)

    def _next(self) -> None:
        if self._job or not self._queue:
            return
        self._show(Progress(self.tr("Looking for files")))
        self.show()
        self._job = self._bridge.start(
            self,
            self._queue.popleft(),
            self._ended,
            self._broke_off,
            self._advance,
            label=self.tr("Importing into the library"),
        )
        if self._paused:
            self._job.stop()  # it is entered in the library first, so Resume will find it

    def _advance(self, steps: list[Progress]) -> None:
        if steps[-1].total:
            self._show(replace(steps[-1], label=self.tr("Reading and indexing")))

    def _ended(self, report: LibraryReport | None) -> None:
        self._job = None
        self._next()
        self.finished.emit(report)

    def _broke_off(self, error: ThriceError) -> None:
        self._ended(None)
        if not isinstance(error, Stopped):
            self.failed.emit(error)

    def _pause(self) -> None:
        self._paused, thrice = True, self._thrice
        if self._job:
            self._job.stop()
        self._bridge.call(
            self, lambda: thrice.library.pause(), self.finished.emit, self.failed.emit
        )

    def _resume(self) -> None:
        thrice = self._thrice
        self.start(lambda show, stop: thrice.library.resume(on_progress=show, stop=stop))
