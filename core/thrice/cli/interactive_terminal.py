"""The line that the user types on, which stays open below a run's output."""

import asyncio
from collections.abc import Callable, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.patch_stdout import patch_stdout

from thrice.agent.runs.run import Run
from thrice.cli.common import say
from thrice.cli.run_progress import on_signals, reply_hint, reply_with
from thrice.errors import InputError
from thrice.events import Event, InputGiven, InputRequested, PhaseChanged

_PHASES = {"loading": "loading the model", "running": "running it", "recognising": "reading a scan"}


class Terminal:
    """What was typed is kept in memory only, so that nothing outlives `forget` on disk."""

    def __init__(self, commands: Sequence[str]) -> None:
        completer = WordCompleter(list(commands), sentence=True)
        self._commands: PromptSession[str] = PromptSession(completer=completer)
        self._unsent = ""

    def read(self) -> str:
        unsent, self._unsent = self._unsent, ""
        return self._commands.prompt("thrice> ", default=unsent)

    def watch(self, run: Run, show: Callable[[Event], None]) -> None:
        """Until the run ends, a line is a reply or a message, and Ctrl+C stops the run."""
        watch = _Watch(run, show)
        with on_signals(run.stop), patch_stdout(raw=True):
            self._unsent = asyncio.run(watch.to_the_end())


class _Watch:
    def __init__(self, run: Run, show: Callable[[Event], None]) -> None:
        self._run, self._show = run, show
        self._session: PromptSession[str] = PromptSession(erase_when_done=True)
        self._request: InputRequested | None = None  # only one that was shown can be answered
        self._phase = "starting"
        self._too_late = ""

    async def to_the_end(self) -> str:
        """Returns what the user had typed and the run did not hear."""
        listening = asyncio.create_task(self._listen())
        try:
            await asyncio.to_thread(self._tell)
        finally:
            self._run.stop()
            unsent = self._too_late or self._session.default_buffer.text
            listening.cancel()
            await asyncio.wait([listening])
        return unsent

    def _tell(self) -> None:
        for event in self._run:
            self._show(event)
            if isinstance(event, PhaseChanged):
                self._phase = _PHASES.get(event.phase, event.phase)
            elif isinstance(event, InputRequested | InputGiven):
                self._request = event if isinstance(event, InputRequested) else None
            self._session.app.invalidate()

    def _label(self) -> str:
        return reply_hint(self._request) if self._request else f"({self._phase}) add a message: "

    async def _listen(self) -> None:
        while True:
            try:
                line = await self._session.prompt_async(self._label, handle_sigint=False)
            except (KeyboardInterrupt, EOFError):
                self._session.default_buffer.reset()
                self._run.stop()
                await asyncio.Future()  # until the run has ended
            else:
                self._hear(line)

    def _hear(self, line: str) -> None:
        try:
            if line.strip() == "/stop":
                self._run.stop()
            elif request := self._request:
                reply_with(self._run, request, line)
            elif line.startswith("/") and line[1:].partition(" ")[0].replace("-", "").isalpha():
                say("A task is running. Wait for it, or stop it with Ctrl+C.", "red")
            elif line.strip():
                self._run.say(line)
        except InputError as error:
            self._too_late = "" if self._request else line
            say(str(error), "red")
