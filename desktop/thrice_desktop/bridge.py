"""The one way off the GUI thread and back.

A worker never calls Qt, not even to emit a signal, and never frees a Qt object: either can crash
the GUI thread. It fills in its `Job`, which the GUI thread looks at.
"""

import logging
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import shiboken6
from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from thrice.errors import Stopped, ThriceError
from thrice.stopping import StopSignal

Result = TypeVar("Result")
Report = Callable[[Any], None]
OnFailure = Callable[[ThriceError], object]

FIRST_LOOK_MILLISECONDS = 2  # most work is short, so the pause between looks grows from this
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
    failure: BaseException | None = None

    def stop(self) -> None:
        self.signal.set()

    def run(self, work: Callable[[Report, StopSignal], object]) -> None:
        try:
            self.result = work(self.reports.append, self.signal)
        except BaseException as error:  # a plugin may call `sys.exit`
            self.failure = error


@dataclass(eq=False)
class _Call:
    """Held until its thread has gone, so that what `work` refers to is freed on the GUI thread."""

    job: Job
    thread: threading.Thread
    work: object
    owner: QObject
    done: Callable[[Any], object] | None
    failed: OnFailure | None
    reported: Callable[[list[Any]], object] | None
    key: Hashable
    label: str
    superseded: bool = False

    @property
    def listening(self) -> bool:
        return not self.superseded and shiboken6.isValid(self.owner)


_stragglers: list[_Call] = []


def has_stragglers() -> bool:
    """Whether work that a bridge gave up waiting for, as it closed, is still going."""
    _stragglers[:] = [call for call in _stragglers if call.thread.is_alive()]
    return bool(_stragglers)


def explained(error: BaseException) -> ThriceError:
    """With a cause and a remedy. An error that had neither is logged with its traceback."""
    if isinstance(error, ThriceError):
        return error
    log.error("Unexpected failure", exc_info=error)
    cause = QCoreApplication.translate("Bridge", "Thrice met a fault of its own: {0}")
    remedy = QCoreApplication.translate("Bridge", "Try again. If it comes back, please report it.")
    return ThriceError(cause.format(repr(error)), remedy)


class Bridge(QObject):
    """Callbacks run on the GUI thread, and only while their `owner` exists.

    A failure with no `failed` callback is sent to `unhandled`, which the window shows.
    """

    unhandled = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._calls: list[_Call] = []
        self._closed = False
        sys.setswitchinterval(TURN_SECONDS)
        self._pause = FIRST_LOOK_MILLISECONDS
        self._looks = QTimer(self)
        self._looks.timeout.connect(self._look)

    @property
    def idle(self) -> bool:
        return not self._calls

    @property
    def under_way(self) -> list[str]:
        """The labels of the work that `close` would cut short."""
        return [call.label for call in self._calls if call.label]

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
        label: str = "",
    ) -> Job:
        """Long work. What it reports reaches `reported` in order, in batches, before `done`.

        Give a `label` to work that the user began: the window then asks before it stops it.
        """
        job = Job()
        if self._closed:
            return job
        for other in self._calls:
            if latest is not None and other.owner is owner and other.key == latest:
                other.superseded = True
                other.job.stop()
        thread = threading.Thread(target=job.run, args=(work,), daemon=True)
        thread.start()
        self._calls.append(_Call(job, thread, work, owner, done, failed, reported, latest, label))
        self._pause = FIRST_LOOK_MILLISECONDS
        # Starting the timer again and again would keep it from ever firing.
        if not 0 <= self._looks.remainingTime() <= self._pause:
            self._looks.start(self._pause)
        return job

    def close(self) -> None:
        """Stop everything, and wait for it. No callback runs afterwards."""
        self._closed = True
        self._looks.stop()
        calls, self._calls = self._calls, []
        for call in calls:
            call.job.stop()
        deadline = time.monotonic() + CLOSING_SECONDS
        for call in calls:
            call.thread.join(max(0, deadline - time.monotonic()))
            if call.thread.is_alive():
                _stragglers.append(call)

    def _look(self) -> None:
        self._pause = min(2 * self._pause, BATCH_MILLISECONDS)
        self._looks.start(self._pause)
        for call in list(self._calls):
            has_ended = not call.thread.is_alive()  # asked first, or a last report could be missed
            if call in self._calls:  # a callback may have closed the bridge
                self._deliver(call)
            if has_ended and call in self._calls:
                self._calls.remove(call)
                self._answer(call)
        if not self._calls:
            self._looks.stop()

    def _deliver(self, call: _Call) -> None:
        batch = [call.job.reports.popleft() for _ in range(len(call.job.reports))]
        if batch and call.reported and call.listening:
            call.reported(batch)

    def _answer(self, call: _Call) -> None:
        failure = explained(call.job.failure) if call.job.failure else None
        if not call.listening:
            return
        if failure is None:
            if call.done:
                call.done(call.job.result)
        elif call.failed:
            call.failed(failure)
        elif not isinstance(failure, Stopped):
            self.unhandled.emit(failure)
