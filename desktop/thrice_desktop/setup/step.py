"""What the steps of the first run share: one long job that can be cancelled and resumed."""

from collections.abc import Callable

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.errors import Stopped, ThriceError
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge, Job
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Banner,
    Button,
    Label,
    Panel,
    ProgressRow,
    column,
    row,
)

Work = Callable[[OnProgress, StopSignal], object]


class Step(Panel):
    finished = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge, title: str, explanation: str) -> None:
        super().__init__()
        self.thrice = thrice
        self.bridge = bridge
        self._job: Job | None = None
        self.banner, self.progress = Banner(), ProgressRow()
        self.cancel = Button(self.tr("Cancel"), self._stop)
        self.body = column(spacing=10)
        self._choices = Panel(self.body)
        self._working = Panel(row((self.progress, 1), self.cancel, spacing=16, margins=16), "card")
        heading = column(Label(title, "title"), Label(explanation, "muted", wrap=True), spacing=4)
        self.setLayout(
            column(heading, self.banner, self._working, self._choices, STRETCH, spacing=14)
        )
        self._working.hide()

    @property
    def is_working(self) -> bool:
        return self._job is not None

    def perform(self, label: str, work: Work) -> None:
        """The step is finished when `work` returns."""
        self.banner.hide()
        self.progress.show_progress(Progress(label))
        self._set_job(
            self.bridge.start(
                self,
                work,
                lambda _: self._succeeded(),
                lambda error: self._failed(error, lambda: self.perform(label, work)),
                lambda batch: self.progress.show_progress(batch[-1]),
                label=label,
            )
        )

    def explain(self, error: ThriceError, again: Action) -> None:
        self.banner.show_error(error, {self.tr("Try again"): again})

    def _set_job(self, job: Job | None) -> None:
        self._job = job
        self.setFocus()
        self._working.setVisible(job is not None)
        self._choices.setVisible(job is None)

    def _stop(self) -> None:
        if self._job:
            self._job.stop()

    def _succeeded(self) -> None:
        self._set_job(None)
        self.finished.emit()

    def _failed(self, error: ThriceError, again: Action) -> None:
        self._set_job(None)
        if isinstance(error, Stopped):
            self.banner.say(self.tr("Cancelled"), actions={self.tr("Resume"): again}, icon="pause")
        else:
            self.explain(error, again)
