"""One stoppable request to Ollama: no proxy, no redirect, no API key, and its JSON as sent."""

import asyncio
import importlib
import os
import threading
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing, suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from thrice.errors import OllamaUnavailable, Stopped
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]

CONNECT_SECONDS = 3
SILENT_SECONDS = 3600  # nothing arrives while a model loads or reads a long prompt
_importing = threading.Lock()


class Refused(OllamaUnavailable):
    """Ollama answered with an error. `status` is -1 for one inside a stream."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(f"Ollama said: {message}.", "Try again, or restart Ollama.")
        self.message = message
        self.status = status


class Unreachable(OllamaUnavailable):
    """No connection was made, so nothing was sent."""


def exchange(
    url: str,
    method: str,
    path: str,
    on_part: Callable[[Json], None],
    stop: StopSignal,
    seconds: float = SILENT_SECONDS,
    **request: Any,
) -> None:
    """Hand each JSON line of the answer to `on_part`."""
    stop.raise_if_set()
    work = _exchange(url, method, path, on_part, stop, seconds, request)
    try:
        _run(work)
    except asyncio.CancelledError:
        raise Stopped from None


def _run(work: Coroutine[Any, Any, None]) -> None:
    # A thread that already runs a loop, as in a notebook, cannot start another.
    run: Callable[[Coroutine[Any, Any, None]], None] = asyncio.run
    with suppress(RuntimeError):
        asyncio.get_running_loop()
        run = _run_on_another_thread
    run(work)


def _run_on_another_thread(work: Coroutine[Any, Any, None]) -> None:
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, work).result()


async def _exchange(
    url: str,
    method: str,
    path: str,
    on_part: Callable[[Json], None],
    stop: StopSignal,
    seconds: float,
    request: Json,
) -> None:
    import httpx

    with _importing:
        ollama = _import_ollama()
    client = ollama.AsyncClient(
        url,
        trust_env=False,
        follow_redirects=False,
        verify=url.startswith("https"),  # loading certificates would cost every call 20 ms
        timeout=httpx.Timeout(seconds, connect=CONNECT_SECONDS),
        headers={"Accept-Encoding": "identity"},
        event_hooks={"request": [_drop_api_key], "response": [_split_on_newlines_only]},
    )
    # Only cancelling the task drops a connection on which no byte has arrived yet.
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task is not None
    # The public methods drop `truncate`, `shift`, `remote_host` and nested tool schemas.
    parts = await client._request(dict, method, path, stream=True, **request)
    async with client, aclosing(parts):
        with stop.interrupting(lambda: loop.call_soon_threadsafe(task.cancel)):
            while True:
                try:
                    part = await anext(parts, None)
                except ollama.ResponseError as error:
                    raise Refused(str(error.error).rstrip(". \n"), error.status_code) from None
                except (httpx.HTTPError, ValueError, AttributeError) as error:
                    raise _explain(error, url) from error
                if part is None:
                    return
                stop.raise_if_set()
                on_part(part)


def _explain(error: Exception, url: str) -> OllamaUnavailable:
    import httpx

    if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
        return Unreachable(f"Ollama does not answer at {url}.", "Start it, then try again.")
    if isinstance(error, httpx.TimeoutException):
        return OllamaUnavailable(f"Ollama at {url} has gone silent.", "Restart it, then try again.")
    if isinstance(error, httpx.HTTPError):
        return OllamaUnavailable(
            "The connection to Ollama broke before it had finished.",
            "Try again. If it recurs, Ollama may be short of memory: choose a smaller model.",
        )
    return OllamaUnavailable(f"What answers at {url} is not Ollama.", "Correct OLLAMA_HOST.")


async def _drop_api_key(request: "httpx.Request") -> None:
    if request.headers.get("authorization", "").startswith("Bearer "):
        del request.headers["authorization"]


async def _split_on_newlines_only(response: "httpx.Response") -> None:
    """httpx also ends a line at U+0085, which JSON allows inside a string."""

    async def lines() -> AsyncIterator[str]:
        pending = b""
        async for chunk in response.aiter_bytes():
            *whole, pending = (pending + chunk).split(b"\n")
            for line in filter(bytes.strip, whole):
                yield line.decode(errors="replace")
        if pending.strip():
            yield pending.decode(errors="replace")

    response.aiter_lines = lines  # type: ignore[method-assign]


@cache
def _import_ollama() -> Any:
    """The import builds a default client, which an odd proxy, host or certificate path crashes."""
    with suppress(Exception):
        return importlib.import_module("ollama")
    odd = ("OLLAMA_HOST", "SSL_CERT_FILE", "SSL_CERT_DIR", "no_proxy")
    hidden = {name: os.environ.pop(name) for name in odd if name in os.environ}
    os.environ["no_proxy"] = "*"
    try:
        return importlib.import_module("ollama")
    finally:
        del os.environ["no_proxy"]
        os.environ.update(hidden)
