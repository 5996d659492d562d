"""The server in use: the chosen one, else Ollama, else another that runs on this computer."""

import atexit
import os
import threading
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any, TypeVar

from thrice.errors import InputError, OllamaUnavailable
from thrice.messages import msg
from thrice.models.fit import hardware
from thrice.models.fit.gpus import logged_gpus
from thrice.models.serving import transport
from thrice.models.serving.call_queue import CallQueue
from thrice.models.serving.discovery import identify, local_servers
from thrice.models.serving.endpoint import Endpoint, server_url
from thrice.models.serving.ollama_client import Work, with_client
from thrice.models.serving.program import OwnServer, app_log, find_program
from thrice.models.serving.server_errors import is_cloud_name, refuse_cloud
from thrice.models.serving.transport import Json, Unreachable
from thrice.settings import Machine
from thrice.stopping import StopSignal

T = TypeVar("T")
START_SECONDS = 90  # it looks for GPUs before it answers


class OllamaMissing(OllamaUnavailable):
    """No server answers and the program is not installed."""


class ModelServer:
    def __init__(self, host: str | None = None) -> None:
        self.queue = CallQueue()
        self._host = host
        self._own = OwnServer()
        self._lock = threading.Lock()
        self._found: Endpoint | None = None
        self._chosen = Machine.current()

    def endpoint(self, stop: StopSignal | None = None) -> Endpoint:
        """Finds the server, and starts Ollama if need be."""
        stop = stop or StopSignal()
        while not self._lock.acquire(timeout=0.05):
            stop.raise_if_set()
        try:
            found = self._found = self._found or self._find(stop)
            return found
        finally:
            self._lock.release()

    def require_ollama(self, stop: StopSignal | None = None) -> Endpoint:
        if (endpoint := self.endpoint(stop)).kind != "Ollama":
            raise InputError(
                msg("That needs Ollama, and the server in use is {kind}.", kind=endpoint.kind),
                msg(
                    "Manage its models in that program, or choose Ollama with `thrice models host`."
                ),
            )
        return endpoint

    @property
    def is_ours(self) -> bool:
        return self._own.is_running

    def is_local(self) -> bool:
        self.endpoint()
        return self.remote_host() is None

    def remote_host(self) -> str | None:
        """The other computer that text goes to, if there is one. It asks no server."""
        endpoint = self._found or Endpoint(self._wanted_url())
        if endpoint.url == self._chosen.host:
            return None if self._chosen.host_is_local else endpoint.host
        return None if endpoint.is_loopback else endpoint.host

    def hardware(self) -> hardware.Hardware:
        """This computer, with the GPUs that Ollama says it can use, where its log can be read."""
        detected, found = hardware.detect_hardware(), self._found
        if not found or found.kind != "Ollama" or self.remote_host():
            return detected
        gpus = logged_gpus(self._own.log if self.is_ours else app_log())
        return detected if gpus is None else replace(detected, gpus=gpus)

    def look_again(self) -> None:
        """After another host was chosen. Calls under way end where they began."""
        with self._lock:
            self._found, self._chosen = None, Machine.current()

    def local_name(self, model: str) -> str:
        """The name under which Ollama itself refuses to forward a call to the cloud."""
        if is_cloud_name(model):
            raise refuse_cloud(model)
        return f"{model}:local" if self.endpoint().is_at_least(0, 24) else model

    def look_up(self, path: str, body: Json | None = None, stop: StopSignal | None = None) -> Json:
        signal = stop or StopSignal()
        return self._reach(lambda at: transport.fetch(at, path, signal, body), signal)

    def stream(
        self, method: str, path: str, on_part: Callable[[Json], None], stop: StopSignal, **more: Any
    ) -> None:
        self._reach(lambda at: transport.stream(at, method, path, on_part, stop, **more), stop)

    def with_ollama(self, work: Work[T], stop: StopSignal | None = None) -> T:
        signal = stop or StopSignal()
        self.require_ollama(signal)
        return self._reach(lambda at: with_client(at, work, signal), signal)

    def close(self) -> None:
        """Stops the server only if Thrice started it and no other Thrice is using it."""
        self._found = None
        self._own.leave()
        atexit.unregister(self.close)

    def _reach(self, send: Callable[[Endpoint], T], stop: StopSignal) -> T:
        before = self.endpoint(stop)
        try:
            return send(before)
        except Unreachable:
            self._found = None  # it has gone since the last call, and nothing was sent
            if (now := self.endpoint(stop)).kind != before.kind:
                raise
            return send(now)

    def _wanted_url(self) -> str:
        """The chosen host comes first, as OLLAMA_HOST is often only a local server's address."""
        return server_url(self._host or self._chosen.host or os.environ.get("OLLAMA_HOST", ""))

    def _find(self, stop: StopSignal) -> Endpoint:
        url = self._wanted_url()
        is_chosen = url == self._chosen.host
        if found := identify(url, stop, self._chosen.host_key if is_chosen else None):
            return found
        if is_chosen:
            raise OllamaUnavailable(
                msg("The model server that you chose does not answer at {url}.", url=url),
                msg(
                    "Start it,"
                    " or go back to the default in Settings or with `thrice models host --local`."
                ),
            )
        if program := find_program():
            return self._start(program, stop)
        for other in local_servers(stop):
            if not other.needs_key and (found := identify(other.url, stop)):
                return found
        raise OllamaMissing(
            msg("Ollama does not answer at {url}, and is not installed here.", url=url),
            msg("Run `thrice setup` to install it, or choose a server with `thrice models host`."),
        )

    def _start(self, program: str, stop: StopSignal) -> Endpoint:
        url = self._own.join(program)
        atexit.register(self.close)
        deadline = time.monotonic() + START_SECONDS
        while self._own.is_running and time.monotonic() < deadline:
            if found := identify(url, stop):
                return found
            stop.wait(0.05)
        self._own.leave()
        raise OllamaUnavailable(
            msg("{program} did not start.", program=program),
            msg("Its log, {log}, should say why.", log=self._own.log),
        )
