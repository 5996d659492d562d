"""The one way off the GUI thread and back."""

import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QObject, Qt, QTimer, Signal

from thrice.errors import Stopped, ThriceError
from thrice.stopping import StopSignal

Result = TypeVar("Result")
Report = Callable[[Any], None]
OnFailure = Callable[[ThriceError], object]

BATCH_MILLISECONDS = 40
CLOSING_SECONDS = 5
# Each call between Qt and Python may wait this long for a busy worker to give up Python's lock.
TURN_SECONDS = 0.001

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Job:
    """Work under way on another thread."""

    signal: StopSignal = field(default_factory=StopSignal)
    reports: deque[Any] = field(default_factory=deque)
    result: object = None
    failure: ThriceError | None = None

    def stop(self) -> None:
        self.signal.set()


@dataclass
class _Listener:
    """Kept apart from the job, so that a worker never holds the last reference to a widget."""

    owner: QObject
    done: Callable[[Any], object] | None
    failed: OnFailure | None
    reported: Callable[[list[Any]], object] | None
    key: Hashable
    thread: threading.Thread
    superseded: bool = False

    @property
    def listening(self) -> bool:
        return not self.superseded and shiboken6.isValid(self.owner)


class Bridge(QObject):
    """Callbacks run on the GUI thread, and only while their `owner` exists.

    A failure with no `failed` callback is sent to `unhandled`, which the window shows.
    """

    unhandled = Signal(object)
    _ended = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._jobs: dict[Job, _Listener] = {}
        self._closed = False
        self._closing: list[threading.Thread] = []
        sys.setswitchinterval(TURN_SECONDS)
        self._ended.connect(self._finish, Qt.ConnectionType.QueuedConnection)
        self._batches = QTimer(self, interval=BATCH_MILLISECONDS)
        self._batches.timeout.connect(self._deliver_all)

    @property
    def idle(self) -> bool:
        return not self._jobs

    @property
    def has_stragglers(self) -> bool:
        """Whether work that `close` gave up waiting for is still going."""
        return any(thread.is_alive() for thread in self._closing)

    def call(
        self,
        owner: QObject,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        failed: OnFailure | None = None,
        *,
        latest: Hashable = None,
    ) -> Job:
        """Of one owner's calls with the same `latest` key, only the newest is answered."""
        return self.start(owner, lambda _report, _stop: work(), done, failed, latest=latest)

    def start(
        self,
        owner: QObject,
        work: Callable[[Report, StopSignal], Result],
        done: Callable[[Result], object] | None = None,
        failed: OnFailure | None = None,
        reported: Callable[[list[Any]], object] | None = None,
        *,
        latest: Hashable = None,
    ) -> Job:
        """Long work. What it reports reaches `reported` in order, in batches, before `done`."""
        job = Job()
        if self._closed:
            return job
        for other, listener in self._jobs.items():
            if latest is not None and listener.owner is owner and listener.key == latest:
                listener.superseded = True
                other.stop()
        thread = threading.Thread(target=self._work, args=(job, work), daemon=True)
        self._jobs[job] = _Listener(owner, done, failed, reported, latest, thread)
        if not self._batches.isActive():
            self._batches.start()
        thread.start()
        return job

    def close(self) -> None:
        """Stop everything, and wait for it. No callback runs afterwards."""
        self._closed = True
        self._batches.stop()
        jobs, self._jobs = self._jobs, {}
        for job in jobs:
            job.stop()
        deadline = time.monotonic() + CLOSING_SECONDS
        for listener in jobs.values():
            self._closing.append(listener.thread)
            listener.thread.join(max(0, deadline - time.monotonic()))

    def _work(self, job: Job, work: Callable[[Report, StopSignal], object]) -> None:
        try:
            job.result = work(job.reports.append, job.signal)
        except ThriceError as error:
            job.failure = error
        except Exception as error:
            log.exception("Background work failed")
            job.failure = ThriceError(
                self.tr("Thrice met a fault of its own: {0}").format(repr(error)),
                self.tr("Try again. If it comes back, please report it."),
            )
        if not self._closed:
            self._ended.emit(job)

    def _deliver_all(self) -> None:
        for job, listener in list(self._jobs.items()):
            _deliver(job, listener)
        if not self._jobs:
            self._batches.stop()

    def _finish(self, job: Job) -> None:
        listener = self._jobs.pop(job, None)
        if listener is None:
            return
        _deliver(job, listener)
        if not listener.listening:
            return
        if job.failure is None:
            if listener.done:
                listener.done(job.result)
        elif listener.failed:
            listener.failed(job.failure)
        elif not isinstance(job.failure, Stopped):
            self.unhandled.emit(job.failure)


def _deliver(job: Job, listener: _Listener) -> None:
    batch = [job.reports.popleft() for _ in range(len(job.reports))]
    if batch and listener.reported and listener.listening:
        listener.reported(batch)
