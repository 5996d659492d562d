"""Runs the scheduled jobs while the window is open."""

from PySide6.QtCore import QObject, QTimer, Signal

from thrice.app import Thrice
from thrice.jobs.schedules import LOOK_SECONDS, Notice
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge, Report

_FIRST_LOOK_SECONDS = 3  # the window opens first


class JobWatch(QObject):
    noticed = Signal(object)

    def __init__(self, parent: QObject, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(parent)
        self._schedules, self._bridge = thrice.schedules, bridge
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.look)
        self._timer.start(_FIRST_LOOK_SECONDS * 1000)

    def look(self) -> None:
        self._timer.stop()
        self._bridge.start(self, self._run_due, self._rest, self._rest, self._tell)

    def _run_due(self, report: Report, stop: StopSignal) -> None:
        for notice in self._schedules.run_due(stop):
            report(notice)

    def _tell(self, notices: list[Notice]) -> None:
        for notice in notices:
            self.noticed.emit(notice)

    def _rest(self, _: object) -> None:
        self._timer.start(LOOK_SECONDS * 1000)
