"""Other people's code runs apart from the run, so that Stop and a time limit always hold."""

import asyncio
import inspect
import threading
from collections.abc import Awaitable, Coroutine, Mapping
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

from thrice.errors import Stopped, ThriceError
from thrice.messages import msg
from thrice.stopping import StopSignal
from thrice.tools.base import Tool, ToolContext, ToolResult, as_result

_Value = TypeVar("_Value")
MAY_HAVE_ACTED = msg("It may still have had its effect.")


class EventLoop:
    """One loop for all calls, since what an async tool keeps between them belongs to its loop."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._loop: asyncio.AbstractEventLoop | None = None

    def start(self, work: Coroutine[Any, Any, _Value]) -> Future[_Value]:
        with self._lock:
            if self._loop is None:
                self._loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=[self._loop], daemon=True).start()
            return asyncio.run_coroutine_threadsafe(work, self._loop)

    def run(self, work: Coroutine[Any, Any, _Value], stop: StopSignal) -> _Value:
        future = self.start(work)
        try:
            with stop.interrupting(future.cancel):
                return future.result()
        except CancelledError:
            stop.raise_if_set()
            raise

    def close(self) -> None:
        with self._lock:
            loop, self._loop = self._loop, None
        if loop:
            loop.call_soon_threadsafe(loop.stop)


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    loop.run_forever()
    if tasks := asyncio.all_tasks(loop):
        for task in tasks:
            task.cancel()
        loop.run_until_complete(asyncio.wait(tasks, timeout=5))
    loop.close()


def call_apart(
    tool: Tool, arguments: Mapping[str, Any], context: ToolContext, seconds: float, loop: EventLoop
) -> ToolResult:
    """A coroutine is cancelled. A thread cannot be, so it is told by its context and left."""
    results: list[ToolResult] = []
    over = threading.Event()

    def work(stop: StopSignal) -> None:
        with suppress(Stopped):
            result = _outcome(tool, arguments, replace(context, stop=stop), loop)
            stop.raise_if_set()  # it may have returned early because it was told to
            results.append(result)
        over.set()

    late = TimeoutError(
        msg(
            "{tool} did not finish in {seconds:g} seconds. {warning}",
            tool=tool.name,
            seconds=seconds,
            warning=MAY_HAVE_ACTED,
        )
    )
    context.stop.raise_if_set()
    try:
        with context.stop.limited_to(seconds, late) as stop, stop.interrupting(over.set):
            threading.Thread(target=work, args=[stop], name=tool.name, daemon=True).start()
            over.wait()
            if not results:
                stop.raise_if_set()
    except TimeoutError:
        return ToolResult(str(late), ok=False)
    return (
        results[0]
        if results
        else ToolResult(msg("{tool} stopped itself.", tool=tool.name), ok=False)
    )


def _outcome(
    tool: Tool, arguments: Mapping[str, Any], context: ToolContext, loop: EventLoop
) -> ToolResult:
    try:
        value = tool.invoke(arguments, context)
        if inspect.isawaitable(value):
            value = loop.run(_awaited(value), context.stop)
        return as_result(value)
    except Stopped:
        raise
    except BaseException as error:  # sys.exit() in a tool ends only that call
        return ToolResult(in_a_line(error), ok=False)


async def _awaited(value: Awaitable[object]) -> object:
    try:
        return await value
    except (SystemExit, KeyboardInterrupt) as error:  # they would end the loop
        return ToolResult(in_a_line(error), ok=False)


def in_a_line(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, ThriceError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")
