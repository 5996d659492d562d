"""A run's clock, its limits and its peak memory."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psutil

from thrice.agent.execution.request import RunRequest
from thrice.messages import msg
from thrice.settings import Settings
from thrice.stopping import StopSignal

_SAMPLE_SECONDS = 0.25
_SHARE_OF_A_CORE = 0.01  # a sample walks through all the computer's processes


class Meter:
    """Reaching a limit stops the run, so it can be resumed with a fresh allowance."""

    def __init__(self, request: RunRequest, settings: Settings, stop: StopSignal) -> None:
        self.steps = 0
        self.peak_memory = 0
        self.limit_reached = ""
        self._max_steps, self._max_seconds = request.max_steps, request.max_seconds
        if request.approval_under(settings) == "continuous":
            self._max_steps = self._max_steps or settings.continuous_steps
            self._max_seconds = self._max_seconds or settings.continuous_seconds
        self._stop = stop
        self._lock = threading.Lock()
        self._zero = time.monotonic()
        self._paused_at: float | None = None

    def now(self) -> float:
        """Seconds of work so far. Waiting for the user does not count."""
        with self._lock:
            return (self._paused_at or time.monotonic()) - self._zero

    @contextmanager
    def paused(self) -> Iterator[None]:
        self._paused_at = began = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                self._zero += time.monotonic() - began
                self._paused_at = None

    def before_step(self) -> None:
        if self._max_steps and self.steps >= self._max_steps:
            self._reach(msg("{count:step|steps}", count=self._max_steps))
        self._stop.raise_if_set()

    @contextmanager
    def running(self) -> Iterator[None]:
        done = threading.Event()
        threading.Thread(target=self._watch, args=[done], name="run-meter", daemon=True).start()
        try:
            yield
        finally:
            done.set()
            self._sample()

    def _watch(self, done: threading.Event) -> None:
        began = time.monotonic()
        while not done.wait(_SAMPLE_SECONDS):
            affordable = time.thread_time() < (time.monotonic() - began) * _SHARE_OF_A_CORE
            if affordable and self._paused_at is None:
                self._sample()
            if self._max_seconds and self.now() >= self._max_seconds:
                self._reach(msg("{seconds:g} seconds", seconds=self._max_seconds))

    def _reach(self, limit: str) -> None:
        if not self._stop.is_set:
            self.limit_reached = limit
            self._stop.set()

    def _sample(self) -> None:
        """Thrice with its scripts and helpers, but not an Ollama that it started."""
        own = psutil.Process()
        total = own.memory_info().rss
        with suppress(psutil.Error):
            for child in own.children(recursive=True):
                with suppress(psutil.Error, OSError):
                    total += 0 if "ollama" in child.name().lower() else child.memory_info().rss
        self.peak_memory = max(self.peak_memory, total)
