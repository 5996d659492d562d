"""The one queue of model calls. A server's own is first come, first served, and has no way out."""

import itertools
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from thrice.stopping import StopSignal


class CallQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._tickets = itertools.count()
        self._waiting: set[tuple[bool, int]] = set()
        self._busy = False
        self._used: float | None = None

    @property
    def idle_seconds(self) -> float:
        """Since the user's last call, and 0 until there has been one."""
        is_wanted = any(not background for background, _ in list(self._waiting))
        if self._used is None or self._busy or is_wanted:
            return 0
        return time.monotonic() - self._used

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @contextmanager
    def take(self, background: bool, stop: StopSignal) -> Iterator[None]:
        """Wait until every call of the user's, and every earlier one of this kind, is done."""
        with stop.interrupting(self._wake), self._changed:
            ticket = (background, next(self._tickets))
            self._waiting.add(ticket)
            try:
                self._changed.wait_for(
                    lambda: stop.is_set or (not self._busy and ticket == min(self._waiting))
                )
                stop.raise_if_set()
                self._busy = True
            finally:
                self._waiting.remove(ticket)
                self._changed.notify_all()
        try:
            yield
        finally:
            if not background:
                self._used = time.monotonic()
            self._busy = False
            self._wake()

    def _wake(self) -> None:
        with self._changed:
            self._changed.notify_all()
