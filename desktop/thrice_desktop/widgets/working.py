"""One long job at a time, with a bar and Stop."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from PySide6.QtCore import Signal

from thrice.errors import Stopped, ThriceError
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge, Job
from thrice_desktop.widgets.controls import Button
from thrice_desktop.widgets.feedback import Banner, ProgressRow
from thrice_desktop.widgets.layout import Panel, row

Result = TypeVar("Result")


class Working(Panel):
    """Hidden while it is idle. A failure goes to `banner`."""

    busy_changed = Signal(bool)

    def __init__(self, bridge: Bridge, banner: Banner) -> None:
        super().__init__(role="card")
        self._bridge, self._banner = bridge, banner
        self._job: Job | None = None
        self._progress, self._stop = ProgressRow(), Button(self.tr("Stop"), self._ask_to_stop)
        self.setLayout(row((self._progress, 1), 8, self._stop, margins=(16, 10, 12, 10)))
        self.hide()

    def start(
        self,
        label: str,
        work: Callable[[OnProgress, StopSignal], Result],
        done: Callable[[Result], object],
        *,
        can_stop: bool = True,
        stopped: str = "",
    ) -> None:
        """`stopped` is what to say after Stop, where that leaves something behind."""

        def succeeded(result: Result) -> None:
            self._set_job(None)
            done(result)

        def advance(steps: list[Progress]) -> None:
            self._progress.show_progress(replace(steps[-1], label=label))

        if self._job:
            self._banner.say(self.tr("Wait for the work under way, or stop it."), tone="warn")
            return
        self._banner.hide()
        self._progress.show_progress(Progress(label))
        self._stop.setVisible(can_stop)
        failed = partial(self._failed, stopped or self.tr("Stopped."))
        self._set_job(self._bridge.start(self, work, succeeded, failed, advance, label=label))

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self.setVisible(job is not None)
        self.busy_changed.emit(job is not None)

    def _ask_to_stop(self) -> None:
        if self._job:
            self._job.stop()

    def _failed(self, stopped: str, error: ThriceError) -> None:
        self._set_job(None)
        if isinstance(error, Stopped):
            self._banner.say(stopped, tone="muted", icon="circle-stop")
        else:
            self._banner.show_error(error)
