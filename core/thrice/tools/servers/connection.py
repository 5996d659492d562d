"""One server, from its start to its end, and its tools."""

import asyncio
import json
import re
import tempfile
import threading
import time
from collections.abc import Mapping
from contextlib import AsyncExitStack, suppress
from typing import Any, TextIO

import httpx2
import mcp
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema.validators import validator_for
from mcp import types
from mcp.client.sse import sse_client
from mcp.client.streamable_http import streamable_http_client
from referencing import Registry

from thrice.errors import InputError
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.tools.base import Tool, ToolContext, ToolResult
from thrice.tools.keys import Keys
from thrice.tools.network_log import NetworkLog
from thrice.tools.schemas import shorten, without
from thrice.tools.servers.config import ServerConfig
from thrice.tools.waiting import MAY_HAVE_ACTED, EventLoop, in_a_line

START_SECONDS = 30
_MOST_PAGES = 50


class Connection:
    def __init__(
        self, name: str, config: ServerConfig, keys: Keys, log: NetworkLog, loop: EventLoop
    ) -> None:
        self.name, self.config = name, config
        self.tools: list[Tool] = []
        self.problem = ""
        self._keys, self._log, self._loop = keys, log, loop
        self._lock = threading.Lock()
        self._client: mcp.Client | None = None
        self._closed = False
        self._start()

    def _start(self) -> None:
        self.problem, self.started_at = "", time.monotonic()
        self._settled, self._ended = threading.Event(), threading.Event()
        self._serving = self._loop.start(self._serve())

    def wait(self, stop: StopSignal) -> None:
        """Until it serves or has failed."""
        while not self._settled.wait(0.05):
            stop.raise_if_set()

    def close(self) -> None:
        """For good, even if a task under way still holds its tools."""
        with self._lock:
            self._closed = True
            self._end()

    def _end(self) -> None:
        self._serving.cancel()
        self._ended.wait(8)
        self._settled.set()

    def call(self, name: str, arguments: Mapping[str, Any], stop: StopSignal) -> ToolResult:
        with self._lock:
            if self._closed:
                raise InputError(
                    msg("Server {name} was removed or changed during the task.", name=self.name)
                )
            if self._settled.is_set() and self._client is None:
                self._end()
                self._start()  # it died since the last call
        self.wait(stop)
        if (client := self._client) is None:
            raise InputError(
                msg("Server {name} is not running. {problem}", name=self.name, problem=self.problem)
            )
        try:
            return _result(self._loop.run(client.call_tool(name, dict(arguments)), stop))
        except mcp.ConnectionClosedError:
            self._client = None
            return ToolResult(
                msg("Server {name} went away. {warning}", name=self.name, warning=MAY_HAVE_ACTED),
                ok=False,
            )

    async def _serve(self) -> None:
        """The SDK wants one task to open and to close a connection."""
        settled, ended = self._settled, self._ended
        # What a server says on stderr may hold a key, so it reaches no terminal or log.
        with tempfile.TemporaryFile("w+", errors="replace") as said:
            try:
                async with AsyncExitStack() as stack:
                    async with asyncio.timeout(START_SECONDS):
                        transport = await self._transport(stack, said)
                        client = await stack.enter_async_context(mcp.Client(transport))
                        self.tools = [ServerTool(self, each) for each in await _listed(client)]
                    self._client = client
                    settled.set()
                    await asyncio.Event().wait()
            except Exception as error:
                self.problem = self._explained(error, said)
            finally:
                self._client = None
                settled.set()
                ended.set()

    def _explained(self, error: Exception, said: TextIO) -> str:
        cause = in_a_line(error)
        if cause == "TimeoutError":
            cause = msg("It did not answer in {seconds} seconds", seconds=START_SECONDS)
        said.seek(0)
        last = "".join(self._keys.redact(said.read(1_000_000)).strip().splitlines()[-1:])
        return f"{self._keys.redact(cause).rstrip('.')}. {shorten(last, 80)}".strip()

    async def _transport(self, stack: AsyncExitStack, said: TextIO) -> Any:
        config = self.config.with_keys(self._keys)
        if config.command:
            program = mcp.StdioServerParameters(
                command=config.command, args=list(config.args), env=config.env, cwd=config.cwd
            )
            return mcp.stdio_client(program, said)
        if config.type == "sse":
            return sse_client(config.url, config.headers, httpx_client_factory=self._http)
        http = await stack.enter_async_context(self._http(config.headers))
        return streamable_http_client(config.url, http_client=http)

    def _http(self, headers: Any = None, timeout: Any = None, auth: Any = None) -> Any:
        async def sent(request: httpx2.Request) -> None:
            url = str(request.url.copy_with(userinfo=b""))
            number = self._log.begin(None, f"MCP {self.name}", request.method, url)
            request.extensions["logged_as"] = number

        async def answered(response: httpx2.Response) -> None:
            self._log.end(response.request.extensions["logged_as"], str(response.status_code))

        return httpx2.AsyncClient(
            headers=headers,
            timeout=httpx2.Timeout(None, connect=10),
            trust_env=False,
            event_hooks={"request": [sent], "response": [answered]},
        )


class ServerTool(Tool):
    """Always external: that it only reads is the server's claim, and no more."""

    def __init__(self, connection: Connection, listed: types.Tool) -> None:
        self.name = re.sub(r"[^\w.-]", "_", listed.name)[:64]
        self.description = listed.description or listed.title or ""
        self.effect, self.source = "external", f"MCP {connection.name}"
        self.parameters = without({"properties": {}} | listed.input_schema, ("title", "$schema"))
        self._connection, self._listed = connection, listed
        self._context_names = []  # a server never sees the scratch copy

    def problem_with(self, arguments: object) -> str:
        schema: Any = self._listed.input_schema
        # A schema that cannot be used is left to the server. An empty registry fetches nothing.
        with suppress(Exception):
            validator = validator_for(schema, Draft202012Validator)(schema, registry=Registry())
            if error := best_match(validator.iter_errors(arguments)):  # type: ignore[arg-type]
                where = "".join(f"{part}: " for part in error.path)
                return msg(
                    "Bad arguments for {name}: {where}{message}.",
                    name=self.name,
                    where=where,
                    message=shorten(error.message, 60),
                )
        return "" if isinstance(arguments, dict) else msg("The arguments must be a JSON object.")

    def invoke(self, arguments: Mapping[str, Any], context: ToolContext | None) -> ToolResult:
        stop = context.stop if context else StopSignal()
        return self._connection.call(self._listed.name, arguments, stop)


async def _listed(client: mcp.Client) -> list[types.Tool]:
    tools, cursor = [], None
    for _ in range(_MOST_PAGES):
        page = await client.list_tools(cursor=cursor)
        tools += page.tools
        if not (cursor := page.next_cursor):
            break
    return tools


def _result(answer: types.CallToolResult) -> ToolResult:
    text = "\n".join(map(_text_of, answer.content))
    if not text and answer.structured_content is not None:
        text = json.dumps(answer.structured_content, ensure_ascii=False)
    return ToolResult(text or msg("It returned no text."), ok=not answer.is_error)


def _text_of(block: Any) -> str:
    inner = getattr(block, "resource", block)
    text = getattr(inner, "text", None)
    return str(getattr(inner, "uri", f"[{block.type} left out]") if text is None else text)
