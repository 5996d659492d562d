"""What a pass or practice may spend, and how it gives way to the user."""

import os
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import count

import psutil

from thrice.agent.execution.calls import tokens_in
from thrice.errors import Stopped, StorageError
from thrice.journal import Journal
from thrice.models.base import Model, ModelInfo, Reply, Request
from thrice.reflection.records import Ending
from thrice.reflection.scores.measures import Effort
from thrice.stopping import StopSignal

_LOOK_EVERY = 0.1  # seconds
_LOOKS_PER_BATTERY = 50
_SHORTEST_REPLY = 16  # tokens


def runs_elsewhere(journal: Journal) -> bool:
    """Whether another process has a run under way."""
    sql = "SELECT 1 FROM runs WHERE status IS NULL AND pid != ? LIMIT 1"
    return bool(journal.database.query(sql, [os.getpid()]))


def is_on_battery() -> bool:
    battery = psutil.sensors_battery()
    return battery is not None and battery.power_plugged is False


class Budget:
    """The model as a pass sees it: its calls wait behind the user's, and they run out."""

    def __init__(self, model: Model, tokens: int, seconds: float) -> None:
        self.stop = StopSignal()
        self.ending: Ending | None = None
        self.tokens = 0
        self._model, self._most_tokens, self._most_seconds = model, tokens, seconds
        self._began = time.monotonic()

    @property
    def name(self) -> str:
        return self._model.name

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._began

    def info(self) -> ModelInfo:
        return self._model.info()

    def is_loaded(self) -> bool:
        return self._model.is_loaded()

    def chat(self, request: Request, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        left = self._most_tokens - self.tokens - tokens_in(request.messages)
        if left < min(request.max_tokens, _SHORTEST_REPLY):
            self.end("out_of_tokens")
        self.stop.raise_if_set()
        fitted = replace(request, background=True, max_tokens=min(request.max_tokens, left))
        reply = self._model.chat(fitted, stop, on_text)
        self.tokens += reply.prompt_tokens + reply.output_tokens
        if reply.cut_off and left < request.max_tokens:
            self.end("out_of_tokens")  # a reply that we cut short must not count as a bad one
            raise Stopped
        return reply

    def end(self, ending: Ending) -> None:
        """Any thread may call it. The first reason stands."""
        self.ending = self.ending or ending
        self.stop.set()

    def meter(self) -> Callable[[bool], Effort]:
        """Call the result with whether something was gained, to get what was spent since."""
        tokens, seconds = self.tokens, self.seconds
        return lambda gained: Effort(
            gained=gained, tokens=self.tokens - tokens, seconds=self.seconds - seconds
        )

    @contextmanager
    def watching(self, journal: Journal, *, on_battery: bool = True) -> Iterator[None]:
        """End at the timeout, or as soon as another process starts a run."""
        over, looks = threading.Event(), count()

        def look() -> None:
            if self.seconds >= self._most_seconds:
                self.end("out_of_time")
            elif runs_elsewhere(journal):
                self.end("gave_way")
            elif not (on_battery or next(looks) % _LOOKS_PER_BATTERY) and is_on_battery():
                self.end("on_battery")

        def watch() -> None:
            try:
                while not over.wait(_LOOK_EVERY):
                    look()
            except StorageError:
                self.end("failed")

        look()
        watcher = threading.Thread(target=watch, name="reflection-watch", daemon=True)
        watcher.start()
        try:
            yield
        finally:
            over.set()
            watcher.join()
