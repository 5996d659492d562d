"""The time between a click and a run's first event, in which it can still be refused."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from thrice.errors import FolderTooLarge, ThriceError
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import SPINNER, Action, Banner
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.runs.errands import report
from thrice_desktop.work.runs.launching import Launch
from thrice_desktop.work.runs.running import RunningTasks

if TYPE_CHECKING:
    from thrice_desktop.work.task.view import TaskView

PATIENCE_MILLISECONDS = 600


class Starter(QObject):
    """A view asks with its banner, and stays as it is until the run has begun."""

    begun = Signal(object, object)  # the task, and the banner that asked
    setup_wanted = Signal()

    def __init__(self, running: RunningTasks, bridge: Bridge) -> None:
        super().__init__(running)
        self._running, self._bridge = running, bridge
        self.waiting: set[Banner] = set()

    def launch(self, banner: Banner, launch: Launch) -> None:
        if banner in self.waiting:
            return
        banner.hide()
        self.waiting.add(banner)
        QTimer.singleShot(PATIENCE_MILLISECONDS, banner, partial(self._ask_for_patience, banner))
        self._running.launch(
            launch, partial(self._begin, banner, launch), partial(self._refuse, banner, launch)
        )

    def _ask_for_patience(self, banner: Banner) -> None:
        if banner in self.waiting:
            banner.say(self.tr("Getting ready…"), tone="muted", icon=SPINNER)

    def _begin(self, banner: Banner, launch: Launch, task: TaskView) -> None:
        self.waiting.discard(banner)
        banner.hide()
        if launch.begun:
            launch.begun()
        self.begun.emit(task, banner)

    def _refuse(self, banner: Banner, launch: Launch, error: ThriceError) -> None:
        self.waiting.discard(banner)
        report(self._bridge, banner, error, way_to_setup(error.exit_code, self.setup_wanted.emit))
        if isinstance(error, FolderTooLarge):
            consent: Action = partial(self.launch, banner, replace(launch, allow_large=True))
            ways = {self.tr("Use it anyway"): consent}
            banner.say(in_words(error.cause), in_words(error.remedy), "warn", ways)
