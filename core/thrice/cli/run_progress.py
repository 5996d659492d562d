"""Showing a run as it goes, and putting its requests to whoever is at the terminal."""

import os
import shlex
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, NoReturn, TypedDict

import typer

from thrice.cli.common import print_json, say
from thrice.cli.run_output import exit_code, show_event, show_request
from thrice.errors import InputError
from thrice.events import InputRequested, RunFinished, RunResumed, RunStarted, TextStreamed

if TYPE_CHECKING:
    from thrice.agent.runs.run import Run
    from thrice.app import Thrice


class Attendance(TypedDict):
    attended: bool


def at_a_terminal() -> bool:
    """Somebody can see a question and type an answer. A background job could not read it."""
    if not (sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return False
    with suppress(AttributeError, OSError):
        return os.tcgetpgrp(sys.stdin.fileno()) == os.getpgrp()
    return True


def attendance(as_json: bool) -> Attendance:
    """JSON is read by a program, which would wait for ever on a question."""
    return {"attended": at_a_terminal() and not as_json}


def follow(thrice: "Thrice", run: "Run", as_json: bool) -> NoReturn:
    raise typer.Exit(exit_code(show_run(thrice, run, as_json)))


def show_run(thrice: "Thrice", run: "Run", as_json: bool) -> RunFinished:
    with on_signals(run.stop):
        for event in run:
            if isinstance(event, RunStarted | RunResumed):
                show_notices(thrice, run.id)
            if not as_json:
                show_event(thrice, event)
            elif not isinstance(event, TextStreamed):
                print_json(event)
            if isinstance(event, InputRequested):
                if as_json:
                    show_request(event)
                _ask(run, event)
    return run.wait()


def show_notices(thrice: "Thrice", run_id: str) -> None:
    if host := thrice.server.remote_host():
        say(f"Your text leaves this computer, for {host}.", "yellow", aside=True)
    folder = thrice.journal.run(run_id).folder
    if folder and thrice.agents.untrusted_instructions(folder):
        command = f"thrice agents trust {shlex.quote(folder)}"
        say(f"AGENTS.md is not used until you trust it: {command}", aside=True)


def reply_hint(request: InputRequested) -> str:
    if request.kind == "question":
        return "Your answer, or Enter for none: "
    return "y, n, or what to do instead: "


def reply_with(run: "Run", request: InputRequested, line: str) -> None:
    """Only a plain yes approves a step."""
    line = line.strip()
    if request.kind == "question":
        numbered = {str(place): option for place, option in enumerate(request.options, 1)}
        run.reply(request.request_id, bool(line), numbered.get(line, line))
    elif word := line.casefold().rstrip(".!"):
        is_plain = word in ("y", "yes", "ok", "n", "no")
        run.reply(request.request_id, word in ("y", "yes", "ok"), "" if is_plain else line)


@contextmanager
def on_signals(react: Callable[[], object]) -> Iterator[None]:
    endings = (signal.SIGINT, signal.SIGTERM)
    handlers = [signal.signal(number, lambda *_: react()) for number in endings]
    try:
        yield
    finally:
        for number, handler in zip(endings, handlers, strict=True):
            signal.signal(number, handler)


def _ask(run: "Run", request: InputRequested) -> None:
    try:
        with on_signals(_interrupt):
            while run.pending and run.pending.request_id == request.request_id:
                print(reply_hint(request), end="", file=sys.stderr, flush=True)
                try:
                    reply_with(run, request, input())
                except InputError as error:
                    say(str(error), "red", aside=True)
    except (KeyboardInterrupt, EOFError):
        run.stop()


def _interrupt() -> NoReturn:
    raise KeyboardInterrupt
