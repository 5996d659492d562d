"""Ollama's own client, for pulling, copying, deleting and embedding.

Chats and listings go round it, as it drops `truncate`, `shift`, `remote_host` and nested schemas.
"""

import importlib
import os
import threading
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any, TypeVar

from thrice.models.serving import transport
from thrice.models.serving.endpoint import Endpoint
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    import httpx
    from ollama import AsyncClient

T = TypeVar("T")
Work = Callable[["AsyncClient"], Awaitable[T]]
_importing = threading.Lock()


def with_client(endpoint: Endpoint, work: Work[T], stop: StopSignal) -> T:
    with _importing:
        ollama = _import_ollama()
    results: list[T] = []

    async def authorise(request: "httpx.Request") -> None:
        """The client would hand OLLAMA_API_KEY to any host."""
        request.headers.pop("Authorization", None)
        if endpoint.key:
            request.headers["Authorization"] = f"Bearer {endpoint.key}"

    async def call() -> None:
        options = transport.client_options(endpoint) | {"event_hooks": {"request": [authorise]}}
        try:
            async with ollama.AsyncClient(endpoint.url, **options) as client:
                results.append(await work(client))
        except ollama.ResponseError as error:
            raise transport.Refused(error.error, error.status_code) from None
        except ConnectionError as error:
            raise transport.unreachable(endpoint) from error
        except ValueError as error:
            raise transport.not_understood(endpoint) from error

    transport.run(call(), endpoint, stop)
    return results[0]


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
