"""The Ollama server: the chosen host, else the one at OLLAMA_HOST, else one that Thrice starts."""

import atexit
import ipaddress
import os
import re
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable
from thrice.models.serving.call_queue import Turns
from thrice.models.serving.failures import explain_refusal
from thrice.models.serving.program import OwnServer, find_program
from thrice.models.serving.transport import SILENT_SECONDS, Json, Refused, Unreachable, exchange
from thrice.settings import Machine
from thrice.stopping import StopSignal
from thrice.text import storable

START_SECONDS = 90  # it looks for GPUs before it answers
LOOK_UP_SECONDS = 60
PROBE_SECONDS = 5


class OllamaMissing(OllamaUnavailable):
    """No server answers and the program is not installed."""


def server_url(host: str) -> str:
    """Read OLLAMA_HOST as the server does. It is a bind address too, so 0.0.0.0 means loopback."""
    host = host.strip().strip("\"'").strip()
    scheme, _, rest = host.rpartition("://")
    try:
        parts = urlsplit(f"//[{rest}]" if rest in ("::", "::1") else f"//{rest}")
        port = parts.port or {"": 11434, "http": 80, "https": 443}[scheme]
    except (ValueError, KeyError):
        raise InputError(
            f"OLLAMA_HOST is {host!r}, which is not an address.",
            "Set it to something like 127.0.0.1:11434, or unset it.",
        ) from None
    name = parts.hostname or "127.0.0.1"
    name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(name, name)
    name = f"[{name}]" if ":" in name else name
    return f"{scheme or 'http'}://{name}:{port}{parts.path.rstrip('/')}"


def check_host(host: str, stop: StopSignal) -> str:
    """The address in full, once an Ollama has answered there."""
    remedy = "Give one such as gpu-box:11434 or https://ollama.example.org."
    not_an_address = InputError(f"{host!r} is not an address.", remedy)
    if not re.fullmatch(r"[\w.:/\[\]-]+", host.strip(), re.ASCII):
        raise not_an_address
    try:
        url = server_url(host)
    except InputError:
        raise not_an_address from None
    if not _probe(url, stop):
        raise OllamaUnavailable(
            f"Ollama does not answer at {url}.",
            "Start it there with OLLAMA_HOST=0.0.0.0, and check the address and the firewall.",
        )
    return url


def is_cloud_name(name: str) -> bool:
    return name.lower().endswith((":cloud", "-cloud")) and ":" in name


def refuse_cloud(name: str) -> ModelUnavailable:
    return ModelUnavailable(
        f"{name} is a cloud model, so your text would leave this computer.",
        "Choose a local one: `thrice models list` shows them.",
    )


class ModelServer:
    def __init__(self, host: str | None = None) -> None:
        self.turns = Turns()
        self._host = host
        self._own = OwnServer()
        self._lock = threading.Lock()
        self._found: tuple[str, str] | None = None  # its address and its version
        self._remote = Machine.current().host

    def url(self, stop: StopSignal | None = None) -> str:
        return self._connect(stop or StopSignal())[0]

    def version(self, stop: StopSignal | None = None) -> str:
        return self._connect(stop or StopSignal())[1]

    def is_at_least(self, *release: int) -> bool:
        found = tuple(map(int, re.findall(r"\d+", self.version())[:3]))
        return found >= release or found == (0, 0, 0)  # a build from source has no number

    @property
    def is_ours(self) -> bool:
        return self._own.is_running

    def is_local(self) -> bool:
        self.url()
        return self.remote_host() is None

    def remote_host(self) -> str | None:
        """The other computer that text goes to, if there is one. It asks no server."""
        url = self._found[0] if self._found else self._wanted_url()
        name = urlsplit(url).hostname or ""
        if url == self._remote:
            return name  # also on loopback, which may be the near end of a tunnel
        with suppress(ValueError):
            return None if ipaddress.ip_address(name).is_loopback else name
        return None if name == "localhost" else name

    def look_again(self) -> None:
        """After another host was chosen. Calls under way end where they began."""
        with self._lock:
            self._found, self._remote = None, Machine.current().host

    def local_name(self, model: str) -> str:
        """The name under which the server itself refuses to forward a call to the cloud."""
        if is_cloud_name(model):
            raise refuse_cloud(model)
        return f"{model}:local" if self.is_at_least(0, 24) else model

    def stream(
        self,
        method: str,
        path: str,
        on_part: Callable[[Json], None],
        stop: StopSignal,
        seconds: float = SILENT_SECONDS,
        **request: Any,
    ) -> None:
        try:
            exchange(self.url(stop), method, path, on_part, stop, seconds, **request)
        except Unreachable:
            self._found = None  # it has gone since the last call, and nothing was sent
            exchange(self.url(stop), method, path, on_part, stop, seconds, **request)

    def look_up(self, path: str, body: Json | None = None, stop: StopSignal | None = None) -> Json:
        answer: Json = {}
        method = "POST" if body else "GET"
        self.stream(method, path, answer.update, stop or StopSignal(), LOOK_UP_SECONDS, json=body)
        return answer

    def embed(
        self, model: str, texts: Sequence[str], stop: StopSignal | None = None
    ) -> list[list[float]]:
        """A text longer than the model's window is embedded by its start."""
        answer: Json = {}
        body = {"model": self.local_name(model), "input": [storable(text) for text in texts]}
        try:
            self.stream("POST", "/api/embed", answer.update, stop or StopSignal(), json=body)
        except Refused as refusal:
            raise explain_refusal(refusal, model) from None
        vectors: list[list[float]] = answer.get("embeddings") or []
        if len(vectors) != len(texts):
            raise ModelUnavailable(f"{model} gave no vectors.", "Choose an embedding model.")
        return vectors

    def close(self) -> None:
        """Stops the server only if Thrice started it and no other Thrice is using it."""
        self._found = None
        self._own.leave()
        atexit.unregister(self.close)

    def _connect(self, stop: StopSignal) -> tuple[str, str]:
        while not self._lock.acquire(timeout=0.05):
            stop.raise_if_set()
        try:
            found = self._found or self._find(stop)
            self._found = found
            return found
        finally:
            self._lock.release()

    def _wanted_url(self) -> str:
        """The chosen host comes first, as OLLAMA_HOST is often only a local server's address."""
        return server_url(self._host or self._remote or os.environ.get("OLLAMA_HOST", ""))

    def _find(self, stop: StopSignal) -> tuple[str, str]:
        url = self._wanted_url()
        if version := _probe(url, stop):
            return url, version
        if url == self._remote:
            raise OllamaUnavailable(
                f"Ollama does not answer at {url}, the other computer that you chose.",
                "Start it there, or go back to this computer in Settings"
                " or with `thrice models host --local`.",
            )
        program = find_program()
        if program is None:
            raise OllamaMissing(
                f"Ollama does not answer at {url}, and is not installed here.",
                "Run `thrice setup` to install it, or set OLLAMA_HOST to a running server.",
            )
        url = self._own.join(program)
        atexit.register(self.close)
        deadline = time.monotonic() + START_SECONDS
        while self._own.is_running and time.monotonic() < deadline:
            if version := _probe(url, stop):
                return url, version
            stop.wait(0.05)
        self._own.leave()
        raise OllamaUnavailable(
            f"{program} did not start.", f"Its log, {self._own.log}, should say why."
        )


def _probe(url: str, stop: StopSignal) -> str | None:
    answer: Json = {}
    with suppress(OllamaUnavailable):
        exchange(url, "GET", "/api/version", answer.update, stop, PROBE_SECONDS)
    return str(answer["version"]) if "version" in answer else None
