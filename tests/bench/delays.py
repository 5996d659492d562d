"""How late the event loop is for a timer."""

import time

from PySide6.QtCore import Qt, QTimer

TICK_MILLISECONDS = 5


class Delays:
    """For each tick, in milliseconds: how `late` it was, and how `busy` the GUI thread had been."""

    def __enter__(self):
        self.late, self.busy = [], []
        self._last = (time.perf_counter(), time.thread_time())
        self._timer = QTimer(interval=TICK_MILLISECONDS, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._timer.start()
        return self

    def __exit__(self, *_):
        self._tick()
        self._timer.stop()

    def _tick(self):
        now = (time.perf_counter(), time.thread_time())
        self.late.append(max(0, 1000 * (now[0] - self._last[0]) - TICK_MILLISECONDS))
        self.busy.append(1000 * (now[1] - self._last[1]))
        self._last = now
