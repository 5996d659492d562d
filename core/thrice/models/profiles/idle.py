"""Gives the model in use its test drive, once, while the user is not waiting for it."""

import threading
from collections.abc import Callable
from contextlib import suppress

from thrice.errors import Stopped, ThriceError
from thrice.models.base import Model
from thrice.models.client import ServedModel
from thrice.models.profiles.driven import stored_profile
from thrice.models.profiles.driving import drive
from thrice.models.serving.model_server import ModelServer
from thrice.progress import Progress
from thrice.stopping import StopSignal


class IdleDriver:
    def __init__(
        self, server: ModelServer, model: Callable[[], Model], idle_seconds: float = 60
    ) -> None:
        self._server, self._model, self._idle_seconds = server, model, idle_seconds
        self._closing = StopSignal()
        self._thread = threading.Thread(target=self._wait, name="test drive", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    def _wait(self) -> None:
        while not self._closing.wait(self._idle_seconds):
            with suppress(ThriceError):  # it is tried again at the next rest
                self._drive_if_due()

    def _drive_if_due(self) -> None:
        model = self._model()
        if not isinstance(model, ServedModel):
            return
        self._give_way()
        info = model.info()
        # Loading it could push another program's model out of memory.
        if stored_profile(self._server, info.digest) is None and model.is_loaded():
            window = info.context_tokens
            drive(self._server, info.name, window, self._give_way, self._closing, background=True)

    def _give_way(self, _: Progress | None = None) -> None:
        if self._server.queue.idle_seconds < self._idle_seconds:
            raise Stopped
