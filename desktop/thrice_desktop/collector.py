"""Keeps Python's garbage collector on the GUI thread."""

import gc
import sys

from PySide6.QtCore import QObject, QTimer

_TICK_MILLISECONDS = 250
_GROWTH_BEFORE_FULL = 1.25  # as in Python's own rule, since a full collection is slow
_YOUNG, _MIDDLE, _FULL = range(3)


class Collector(QObject):
    """Left to itself, Python collects on whichever thread allocates next.

    A worker would then destroy Qt objects that belong to the GUI thread, while that draws.
    """

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._blocks_kept = sys.getallocatedblocks()
        timer = QTimer(self, interval=_TICK_MILLISECONDS)
        timer.timeout.connect(self._collect)
        timer.start()
        gc.disable()

    def _collect(self) -> None:
        young, middle, old = (
            count > limit for count, limit in zip(gc.get_count(), gc.get_threshold(), strict=True)
        )
        if old and sys.getallocatedblocks() > self._blocks_kept * _GROWTH_BEFORE_FULL:
            gc.collect(_FULL)
            self._blocks_kept = sys.getallocatedblocks()
        elif young:
            gc.collect(_MIDDLE if middle else _YOUNG)
