"""One signal that ends a run, a download or an import from any thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from thrice.errors import Stopped


class StopSignal:
    def __init__(self) -> None:
        self._stopped = threading.Event()
        self._lock = threading.RLock()
        self._interrupters: list[Callable[[], object]] = []

    @property
    def is_set(self) -> bool:
        return self._stopped.is_set()

    def set(self) -> None:
        with self._lock:
            self._stopped.set()
            for interrupt in self._interrupters:
                interrupt()

    def wait(self, seconds: float) -> bool:
        return self._stopped.wait(seconds)

    def raise_if_set(self) -> None:
        if self.is_set:
            raise Stopped

    @contextmanager
    def interrupting(self, interrupt: Callable[[], object]) -> Iterator[None]:
        """Call `interrupt` if the signal is or gets set during the block. It must not block."""
        with self._lock:
            self._interrupters.append(interrupt)
            if self.is_set:
                interrupt()
        try:
            yield
        finally:
            with self._lock:
                self._interrupters.remove(interrupt)

    @contextmanager
    def limited_to(self, seconds: float, overdue: Exception) -> Iterator["StopSignal"]:
        """A signal that follows this one and is also set after `seconds`, raising `overdue`."""
        limited = StopSignal()
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), limited.set)
        timer.daemon = True
        timer.start()
        try:
            with self.interrupting(limited.set):
                yield limited
        except Stopped:
            if limited.is_set and not self.is_set:
                raise overdue from None
            raise
        finally:
            timer.cancel()
