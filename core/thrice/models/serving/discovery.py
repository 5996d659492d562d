"""Telling which program answers at an address, and finding those that run on this computer."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace

from thrice.errors import OllamaUnavailable
from thrice.messages import msg
from thrice.models.serving.endpoint import OTHER, Endpoint, Kind
from thrice.models.serving.server_errors import KeyNeeded, key_needed
from thrice.models.serving.transport import Json, Refused, Unreachable, fetch
from thrice.stopping import StopSignal

PROBE_SECONDS = 5
USUAL_PORTS = "8080 1234 1337 8000"  # of llama-server, LM Studio, Jan and vLLM
# By the `owned_by` of a server's models.
_KINDS: dict[str, Kind] = {
    "llamacpp": "llama.cpp",
    "llama.cpp": "Jan",
    "mlx": "Jan",
    "vllm": "vLLM",
}


@dataclass(frozen=True)
class LocalServer:
    url: str
    kind: Kind
    needs_key: bool = False


def identify(url: str, stop: StopSignal, key: str | None = None) -> Endpoint | None:
    """None if no model server answers. Raises where one is locked or still starting."""
    endpoint = Endpoint(url, key=key)
    with suppress(Unreachable):
        if version := _ask(endpoint, "/api/version", stop).get("version"):
            return replace(endpoint, kind="Ollama", version=str(version))
        listed = _ask(endpoint, "/v1/models", stop, is_decisive=True).get("data")
        if not isinstance(listed, list):
            return None
        owners = (str(entry.get("owned_by")) for entry in listed if isinstance(entry, dict))
        if kind := next(filter(None, map(_KINDS.get, owners)), None):
            if kind == "llama.cpp":  # it lists its models to anyone, with or without its key
                _ask(endpoint, "/props", stop, is_decisive=True)
            return replace(endpoint, kind=kind)
        for path, field in (("/api/v1/models", "models"), ("/api/v0/models", "data")):
            if isinstance(_ask(endpoint, path, stop).get(field), list):
                return replace(endpoint, kind="LM Studio")
        return endpoint
    return None


def local_servers(stop: StopSignal) -> list[LocalServer]:
    """The programs that are known to run models themselves. Another may be a door to a cloud."""

    def look_at(port: str) -> LocalServer | None:
        url = f"http://127.0.0.1:{port}"
        try:
            found = identify(url, stop)
        except KeyNeeded:
            return LocalServer(url, OTHER, needs_key=True)
        except OllamaUnavailable:
            return None
        return LocalServer(url, found.kind) if found and found.kind != OTHER else None

    ports = re.findall(r"\d+", os.environ.get("THRICE_PORTS", USUAL_PORTS))
    with ThreadPoolExecutor() as pool:  # Windows takes two seconds to refuse a connection
        return list(filter(None, pool.map(look_at, [p for p in ports if int(p) < 65536])))


def _ask(endpoint: Endpoint, path: str, stop: StopSignal, is_decisive: bool = False) -> Json:
    try:
        return fetch(endpoint, path, stop, seconds=PROBE_SECONDS)
    except Refused as refusal:
        if is_decisive and refusal.status == 401:
            raise key_needed(endpoint.url) from None
        if is_decisive and refusal.status == 503:
            raise OllamaUnavailable(
                msg(
                    "The model server at {url} is not ready: {message}.",
                    url=endpoint.url,
                    message=refusal.message,
                ),
                msg("Wait for it, then try again."),
            ) from None
    except OllamaUnavailable as error:
        if error.__cause__:  # the connection failed, so the next path would fail too
            raise Unreachable(error.cause, error.remedy) from error
    return {}
