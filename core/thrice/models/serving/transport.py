"""One stoppable request to a model server, with no proxy and no redirect."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any

from thrice.errors import OllamaUnavailable, Stopped
from thrice.messages import msg
from thrice.models.serving.endpoint import Endpoint
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    import httpx

Json = dict[str, Any]

CONNECT_SECONDS = 3
LOOK_UP_SECONDS = 60
SILENT_SECONDS = 3600  # nothing arrives while Ollama converts a model


class Refused(OllamaUnavailable):
    """The server answered with an error. `status` is -1 for one inside a stream."""

    def __init__(self, error: object, status: int) -> None:
        if isinstance(error, dict):
            error = error.get("message") or error
        self.message = str(error)[:500].rstrip(". \n") or f"error {status}"
        self.status = status
        super().__init__(
            msg("The model server said: {message}.", message=self.message),
            msg("Try again, or restart it."),
        )


class Unreachable(OllamaUnavailable):
    """No connection was made, so nothing was sent."""


def fetch(
    endpoint: Endpoint,
    path: str,
    stop: StopSignal,
    body: Json | None = None,
    seconds: float = LOOK_UP_SECONDS,
) -> Json:
    """The whole answer to a GET, or to a POST of `body`."""
    answer: Json = {}

    async def work() -> None:
        method = "POST" if body else "GET"
        async with asyncio.timeout(seconds), _response(endpoint, method, path, json=body) as reply:
            answer.update(_parsed(await reply.aread(), endpoint))

    run(work(), endpoint, stop)
    return answer


def stream(
    endpoint: Endpoint,
    method: str,
    path: str,
    on_part: Callable[[Json], None],
    stop: StopSignal,
    seconds: float = SILENT_SECONDS,
    pause: float | None = None,
    **request: Any,
) -> None:
    """Hands on each line of JSON, or each server-sent event. The first may take `seconds`, and
    each later one `pause`."""

    async def work() -> None:
        loop = asyncio.get_running_loop()
        async with (
            asyncio.timeout(seconds) as patience,
            _response(endpoint, method, path, **request) as reply,
        ):
            async for line in _lines(reply):
                if (data := _data(line)) and data != b"[DONE]":
                    stop.raise_if_set()
                    on_part(_parsed(data, endpoint))
                    patience.reschedule(loop.time() + (pause or seconds))

    run(work(), endpoint, stop)


def client_options(endpoint: Endpoint) -> Json:
    import httpx

    return {
        "trust_env": False,
        "follow_redirects": False,
        "verify": endpoint.url.startswith("https"),  # loading certificates costs a call 20 ms
        "timeout": httpx.Timeout(SILENT_SECONDS, connect=CONNECT_SECONDS),
    }


def run(work: Coroutine[Any, Any, None], endpoint: Endpoint, stop: StopSignal) -> None:
    """Only cancelling a task drops a connection on which no byte has arrived yet."""
    import httpx

    async def stoppable() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(work)
        with stop.interrupting(lambda: loop.call_soon_threadsafe(task.cancel)):
            await task

    if stop.is_set:
        work.close()
        raise Stopped
    try:
        if _is_in_a_loop():  # as in a notebook, whose thread cannot start another
            with ThreadPoolExecutor(1) as pool:
                pool.submit(asyncio.run, stoppable()).result()
        else:
            asyncio.run(stoppable())
    except asyncio.CancelledError:
        raise Stopped from None
    except (httpx.ConnectError, httpx.ConnectTimeout, httpx.InvalidURL) as error:
        raise unreachable(endpoint) from error
    except (httpx.TimeoutException, TimeoutError) as error:
        raise OllamaUnavailable(
            msg("The model server at {url} has gone silent.", url=endpoint.url),
            msg("Restart it, then go on."),
        ) from error
    except httpx.HTTPError as error:
        raise OllamaUnavailable(
            msg("The connection to the model server broke before it had finished."),
            msg(
                "Try again. If it recurs, the server may be short of memory:"
                " choose a smaller model."
            ),
        ) from error


def unreachable(endpoint: Endpoint) -> Unreachable:
    return Unreachable(
        msg("No model server answers at {url}.", url=endpoint.url), msg("Start it, then try again.")
    )


def not_understood(endpoint: Endpoint) -> OllamaUnavailable:
    return OllamaUnavailable(
        msg("What answers at {url} is not a model server.", url=endpoint.url),
        msg("Correct the address."),
    )


def _is_in_a_loop() -> bool:
    with suppress(RuntimeError):
        return asyncio.get_running_loop().is_running()
    return False


@asynccontextmanager
async def _response(
    endpoint: Endpoint, method: str, path: str, **request: Any
) -> AsyncIterator["httpx.Response"]:
    import httpx

    headers = {"Accept-Encoding": "identity"}
    if endpoint.key:
        headers["Authorization"] = f"Bearer {endpoint.key}"
    async with (
        httpx.AsyncClient(headers=headers, **client_options(endpoint)) as client,
        client.stream(method, endpoint.url + path, **request) as response,
    ):
        if not response.is_success:
            said = (await response.aread()).decode(errors="replace")
            with suppress(ValueError, AttributeError):
                said = json.loads(said).get("error") or json.loads(said)
            raise Refused(said, response.status_code)
        yield response


async def _lines(response: "httpx.Response") -> AsyncIterator[bytes]:
    """httpx would also end a line at U+0085, which JSON allows inside a string."""
    pending = b""
    async for chunk in response.aiter_bytes():
        *whole, pending = (pending + chunk).split(b"\n")
        for line in whole:
            yield line
    yield pending


def _data(line: bytes) -> bytes:
    if line.startswith((b":", b"event:", b"id:", b"retry:")):
        return b""
    return line.removeprefix(b"data:").strip()


def _parsed(data: bytes, endpoint: Endpoint) -> Json:
    part = None
    with suppress(ValueError):
        part = json.loads(data.decode(errors="replace") or "{}")
    if not isinstance(part, dict):
        raise not_understood(endpoint)
    if part.get("error"):
        raise Refused(part["error"], -1)
    return part
