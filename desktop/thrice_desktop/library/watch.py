"""Keeps watched folders current while the window is open."""

import time

from PySide6.QtCore import QObject, QTimer

from thrice.app import Thrice
from thrice_desktop.bridge import Bridge

_LONGEST_REST_SECONDS = 60
_REST_PER_SECOND_OF_WORK = 30


class FolderWatch(QObject):
    """It polls: change notices are limited in number, and network drives do not send them."""

    def __init__(self, parent: QObject, thrice: Thrice, bridge: Bridge, seconds: float = 3) -> None:
        super().__init__(parent)
        self._thrice = thrice
        self._bridge = bridge
        self._seconds = seconds
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._look)
        self._rest(0)

    def _look(self) -> None:
        thrice, started = self._thrice, time.monotonic()
        self._bridge.start(
            self,
            lambda _, stop: thrice.library.refresh(index=True, stop=stop),
            lambda _: self._rest((time.monotonic() - started) * _REST_PER_SECOND_OF_WORK),
            # The next task refreshes too, and shows the failure where the user is looking.
            lambda _: self._rest(_LONGEST_REST_SECONDS),
        )

    def _rest(self, seconds: float) -> None:
        self._timer.start(int(1000 * min(max(seconds, self._seconds), _LONGEST_REST_SECONDS)))
