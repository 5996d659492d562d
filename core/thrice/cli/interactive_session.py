"""The commands of the interactive prompt. Each one's docstring is its help."""

import difflib
import inspect
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import cast, get_args

from thrice.agent.execution.request import ResumeOptions, RunOptions
from thrice.agent.runs.run import Run
from thrice.agents.agent import Agent
from thrice.app import Thrice
from thrice.cli.changes import parse_hunks, show_changes
from thrice.cli.common import progress_bar, say
from thrice.cli.interactive_terminal import Terminal
from thrice.cli.run_output import show_event
from thrice.cli.run_progress import at_a_terminal, show_notices
from thrice.cli.runs import show_runs
from thrice.cli.teaching import ask_about
from thrice.errors import FolderTooLarge, InputError, ThriceError
from thrice.events import Approval, Event, RunResumed, RunStarted
from thrice.feedback.teacher import Scope
from thrice.memory import SHARED
from thrice.workspace.survey import existing_folder

_NEXT_STEP = "/{verb}"


class Session:
    """A method `do_x_y` is the command /x-y. Most act on the task that was last run or opened."""

    def __init__(self, thrice: Thrice) -> None:
        self._thrice = thrice
        self._commands: dict[str, Callable[[str], None]] = {
            "/" + name[3:].replace("_", "-"): getattr(self, name)
            for name in vars(Session)
            if name.startswith("do_")
        }
        self._terminal = Terminal(list(self._commands))
        self._folder = Path.cwd()
        self._namespace: str | None = SHARED  # as for `thrice run` without --folder
        self._steering: ResumeOptions = {"attended": True}
        self._check: str | None = None
        self._agent: Agent | None = None
        self._run_id: str | None = None
        self._plan_id: str | None = None

    def converse(self) -> None:
        say(f"Thrice, in {self._folder}", "bold")
        say("Type what you want done. /help lists the commands, and Ctrl+D leaves.")
        while True:
            try:
                self._obey(self._terminal.read().strip())
            except KeyboardInterrupt:
                continue
            except EOFError:
                return
            except FolderTooLarge as error:
                say(f"{error.cause} Choose a smaller one with /folder.", "red")
            except ThriceError as error:
                say(str(error), "red")

    def _obey(self, line: str) -> None:
        name, rest = [*line.split(maxsplit=1), "", ""][:2]
        if name in self._commands:
            self._commands[name](rest)
        elif name.startswith("/") and name.count("/") == 1:
            alike = difflib.get_close_matches(name, self._commands, n=1)
            remedy = f"Did you mean {alike[0]}?" if alike else "/help lists them."
            raise InputError(f"There is no command {name}.", remedy)
        elif line:
            self.do_do(line)

    def do_do(self, goal: str) -> None:
        """GOAL | Try a goal on a scratch copy. A line without a command does the same."""
        options: RunOptions = {"check": self._check, "namespace": self._namespace, **self._steering}  # type: ignore[typeddict-item]
        if self._agent:
            options["namespace"] = self._agent.namespace or self._namespace
            goals = [goal] if goal else []
            self._watch(self._thrice.agents.run(self._agent, goals, self._folder, **options))
        else:
            self._watch(self._thrice.run(goal, self._folder, **options))

    def do_ask(self, question: str) -> None:
        """QUESTION | Answer from the folder, the memory or the model, and change nothing."""
        namespace = self._namespace
        self._watch(self._thrice.ask(question, self._folder, namespace=namespace, **self._steering))

    def do_review(self, files: str) -> None:
        """[FILE...] | Get the model's suggestions."""
        self._watch(self._thrice.review(self._folder, files=_words(files)))

    def do_plan(self, goal: str) -> None:
        """GOAL | Break a large goal down into steps."""
        with progress_bar() as shown:
            plan = self._thrice.plans.make(
                goal, self._folder, namespace=self._namespace, on_progress=shown
            )
        self._plan_id = plan.id
        for number, node in plan.root.walk():
            say(f"{'  ' * (number.count('.') + 1)}{number} {node.text}")
        say(f"Plan {plan.id}. /go runs it, and /go 1 its first step.")

    def do_go(self, step: str) -> None:
        """[STEP] | Run the plan's open steps, or one of them."""
        if self._plan_id is None:
            raise InputError("There is no plan yet.", "Make one with /plan.")
        plans, check = self._thrice.plans, self._check
        self._watch(plans.run(self._plan_id, step or None, check=check, **self._steering))

    def do_follow_up(self, text: str) -> None:
        """TEXT | Go on from the task, and from its pending changes."""
        self._watch(self._thrice.follow_up(self._task, text, **self._steering))

    def do_correct(self, text: str) -> None:
        """[SCOPE] TEXT | Redo the task and keep the rule: once, project or everywhere."""
        first, _, rest = text.partition(" ")
        scope: Scope = "project"
        if first in get_args(Scope):
            scope, text = cast(Scope, first), rest
        correction = self._thrice.correct(self._task, text, scope, **self._steering)
        if correction.rule:
            say(f"Remembered: {correction.rule.text}")
        ask_about(self._thrice, correction, at_a_terminal())
        self._watch(correction.run)

    def do_keep_trying(self, _: str) -> None:
        """| Give the task more attempts."""
        self._watch(self._thrice.keep_trying(self._task, **self._steering))

    def do_resume(self, run_id: str) -> None:
        """[RUN] | Go on with a task that was cut short. Default: this one, or the last stopped."""
        chosen = run_id or self._run_id
        if not (run_id or (chosen and self._thrice.journal.ending(chosen).can_resume)):
            stopped = (run.id for run in self._thrice.runs() if run.status == "stopped")
            chosen = next(stopped, None)
        if not chosen:
            raise InputError("No task was cut short.", "/runs lists them all.")
        self._watch(self._thrice.resume(chosen, **self._steering))

    def do_diff(self, _: str) -> None:
        """| Show the task's changes."""
        show_changes(self._thrice, self._task)

    def do_apply(self, names: str) -> None:
        """[FILE | FILE:HUNK]... | Make the changes in your folder, or some of them."""
        paths, chosen = self._thrice.changes(self._task).paths, _words(names)
        hunks = [name for name in chosen if name not in paths and ":" in name]
        files = [name for name in chosen if name not in hunks]
        self._show(self._thrice.apply(self._task, files or None, parse_hunks(hunks)))

    def do_reject(self, _: str) -> None:
        """| Reject the changes."""
        self._show(self._thrice.reject(self._task))

    def do_undo(self, names: str) -> None:
        """[FILE]... | Put the files back, or some of them."""
        self._show(self._thrice.undo(self._task, _words(names) or None))

    def do_runs(self, words: str) -> None:
        """[WORDS] | List or search past tasks."""
        show_runs(self._thrice.runs(20, words), filtered=bool(words))

    def do_open(self, run_id: str) -> None:
        """RUN | Show a past task, and make it the current one."""
        for event in self._thrice.events(run_id):
            self._show(event)
        self._run_id = run_id

    def do_folder(self, path: str) -> None:
        """[FOLDER] | Work in another folder, with its own memory."""
        if path:
            given = self._folder / os.path.expanduser(path.strip("\"'"))  # noqa: PTH111
            self._folder, self._namespace = existing_folder(given, writable=False), None
        say(f"Folder: {self._folder}")

    def do_check(self, command: str) -> None:
        """[COMMAND] | A command that later goals must make pass, or none."""
        self._check = command or None
        say(f"Check: {command or 'none'}")

    def do_approval(self, mode: str) -> None:
        """[MODE] | When Thrice asks you: each_step, final_diff or continuous."""
        if mode and mode not in get_args(Approval):
            raise InputError(f"There is no mode {mode}.", f"Use {', '.join(get_args(Approval))}.")
        if mode:
            self._steering["approval"] = cast(Approval, mode)
        say(f"Approval: {self._steering.get('approval', self._thrice.settings.approval)}")

    def do_allow(self, tools: str) -> None:
        """[TOOL...] | The external tools that later tasks call unasked, or none."""
        self._steering["allow"] = _words(tools)
        say(f"Allowed: {tools or 'none'}")

    def do_agent(self, name: str) -> None:
        """[FILE|NAME] | The agent for later goals, or none."""
        self._agent = self._thrice.agents.find(name) if name else None
        say(f"Agent: {self._agent.name if self._agent else 'none'}")

    def do_model(self, name: str) -> None:
        """[NAME] | The model for later tasks, or the default."""
        self._thrice.use_model(name or None)
        say(f"Model: {self._thrice.model.name}")

    def do_help(self, _: str) -> None:
        """| This list."""
        for name, command in self._commands.items():
            takes, _, does = (inspect.getdoc(command) or "").rpartition("| ")
            say(f"{f'{name} {takes}'.strip():<28} {does}")
        say("While a task runs, a line is a message to it, and Ctrl+C stops it.")

    def do_quit(self, _: str) -> None:
        """| Leave. Pending changes are kept."""
        raise EOFError

    @property
    def _task(self) -> str:
        if self._run_id is None:
            raise InputError("There is no task yet.", "Start one, or choose one: /runs, /open RUN.")
        return self._run_id

    def _watch(self, run: Run) -> None:
        def show(event: Event) -> None:
            if isinstance(event, RunStarted | RunResumed):
                show_notices(self._thrice, run.id)
            self._show(event)

        self._run_id = run.id
        self._terminal.watch(run, show)

    def _show(self, event: Event) -> None:
        show_event(self._thrice, event, _NEXT_STEP)


def _words(text: str) -> list[str]:
    try:
        # On Windows a backslash parts folders, and escapes nothing.
        return shlex.split(text.replace("\\", "/") if sys.platform == "win32" else text)
    except ValueError as error:
        raise InputError(f"That cannot be read: {error}.", "Put each name in quotes.") from error
