"""What kind of work a goal is. Code narrows the options by the files, and the model chooses."""

import difflib
import json
import re
from dataclasses import dataclass, replace
from typing import Literal, cast

from thrice.agent.checks import named_paths
from thrice.agent.context.endings import files_of_type
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.interruptions import Unclear
from thrice.agent.execution.prompts import examples, prompt
from thrice.agent.execution.tooling import allows, may_write
from thrice.agent.follow_ups import FollowUps
from thrice.agent.tool_choice import ToolUse, chosen_tool, short_list
from thrice.documents import is_table
from thrice.models.base import Message

Kind = Literal["chat", "lookup", "calculate", "compose", "edit", "script", "explore", "tool"]
QUESTIONS: tuple[Kind, ...] = ("chat", "lookup", "calculate")
CHANGES: tuple[Kind, ...] = ("compose", "edit", "script")
_WANTS_A_TEXT = re.compile(
    r"(?i)(?:please )?(?:write|draft|compose|implement) (?!the |down |out )|请?(?:帮我)?写一"
)


@dataclass(frozen=True)
class Route:
    kind: Kind
    named: tuple[str, ...]  # the files in the goal that exist
    new: tuple[str, ...]  # and those that do not
    opening: tuple[Message, ...]  # later calls begin with it, so that it is read only once
    follow_ups: FollowUps
    tool_use: ToolUse | None = None  # if the kind is "tool"
    may_be_a_chore: bool = False  # the model said so first, and then that no file changes

    @property
    def wants_changes(self) -> bool:
        if self.tool_use:
            return bool(self.new) or self.tool_use.tool.effect == "scratch"
        return self.kind in CHANGES

    @property
    def missing_inputs(self) -> tuple[str, ...]:
        """Where a script turns one absent file into another, all but the last are inputs."""
        return self.new[:-1] if self.kind == "script" and not self.named else ()


@dataclass(frozen=True)
class Situation:
    files: list[str]
    protected: set[str]
    carried: tuple[str, ...]  # a goal that names no file is about those of the goal before
    remembered: str  # the recalled memories, and the documents that they came from
    checked: bool  # a command of the user's fails, so something has to change


def route(run: RunContext, goal: str, situation: Situation) -> Route:
    found = _route(run, goal, situation)
    if not (found.named or found.tool_use):  # only now, so that a missing input is still noticed
        paths = named_paths(run.request.plan_goal, situation.files)
        found = replace(found, named=tuple(path.path for path in paths if path.exists))
    if found.wants_changes and found.new and not may_write(run):
        raise CannotDo("This task has no tool that writes a file.", "Give it write_file.")
    return found


def _route(run: RunContext, goal: str, situation: Situation) -> Route:
    paths = named_paths(goal, situation.files)
    named = tuple(dict.fromkeys([*(p.path for p in paths if p.exists), *run.request.chosen_files]))
    new = tuple(path.path for path in paths if not path.exists)
    tool_use = _tool_use(run, goal, situation, about_files=bool(named))
    if not (named or new or tool_use):
        named = tuple(path for path in situation.carried if path in situation.files)
    editable = [path for path in named if path not in situation.protected]
    options = _options(run, goal, editable, new, situation.checked)
    shared = [Message("system", prompt("role")), *examples("kinds")]
    if "explore" in options:
        shared += examples("kinds_strong")
    follow_ups = FollowUps(run.caller, shared, goal)
    asked = [*shared, Message("user", follow_ups.goal)]
    if tool_use:
        return _with_tool(run, Route("tool", named, new, tuple(asked), follow_ups, tool_use))
    kind = cast(Kind, run.caller.choose("route", asked, options))
    found = Route(kind, named, new, (*asked, Message("assistant", json.dumps(kind))), follow_ups)
    if kind == "calculate" and not (named or new) and _WANTS_A_TEXT.match(goal):
        return replace(found, kind="chat")  # the code is the answer, and not what it would print
    if new:
        return _with_new_files(run, goal, found, situation)
    if found.wants_changes and not situation.checked:
        # A small model takes many a request for words to be a job on files.
        doubtful = not (kind == "edit" or situation.carried or _is_on_a_type(goal, situation.files))
        if run.request.folder is None or (doubtful and not follow_ups.changes_files()):
            # Talk would leave a table's figures to the model's guess.
            computes = kind == "script" and any(map(is_table, named))
            return replace(found, kind="calculate" if computes else "chat", may_be_a_chore=True)
    return found


def _is_on_a_type(goal: str, files: list[str]) -> bool:
    """An order about a type of file that the folder has."""
    return not (asks(goal) or _WANTS_A_TEXT.match(goal)) and bool(files_of_type(goal, files))


def _tool_use(
    run: RunContext, goal: str, situation: Situation, about_files: bool
) -> ToolUse | None:
    if situation.checked or run.settings.strategy == "steps":
        return None
    is_open = asks(goal) and not (run.request.folder or about_files or situation.remembered)
    tools = short_list(run, goal, about_files=about_files, is_open_question=is_open)
    tool = chosen_tool(run, goal, tools)
    return ToolUse(tool) if tool else None


def _with_tool(run: RunContext, found: Route) -> Route:
    """A file that is not there is where the result goes, or only an argument of the tool."""
    if run.caller.is_strong and run.settings.strategy == "auto":
        return replace(found, kind="explore", tool_use=None)
    can_save = run.request.mode == "do" and run.request.folder and found.new
    saves = can_save and not found.follow_ups.reads(found.new[-1])
    return replace(found, new=found.new[-1:] if saves else ())


def _options(
    run: RunContext, goal: str, named: list[str], new: tuple[str, ...], checked: bool
) -> list[Kind]:
    if run.settings.strategy == "steps":
        return ["explore"]
    options: list[Kind] = [*QUESTIONS, *CHANGES]
    if run.request.mode == "ask" or not may_write(run):
        options = [*QUESTIONS]
    elif checked and all(path.endswith(".py") for path in new or named):
        options = ["compose" if new else "edit"]
    elif named and new and not asks(goal):
        options = ["compose", "script"]
    elif checked:
        options = [*CHANGES]
    if named and not new and len(options) > 1:
        options = [kind for kind in options if kind != "compose"]
    if not allows(run, "run_python"):
        options = [kind for kind in options if kind not in ("calculate", "script")]
    if run.caller.is_strong and run.settings.strategy == "auto" and run.request.folder:
        options.append("explore")
    return options


def _with_new_files(run: RunContext, goal: str, found: Route, situation: Situation) -> Route:
    """A named file that is not there is to be made, is a missing input, or is just talked of."""
    first, request = found.new[0], run.request
    if request.folder is None and found.wants_changes:
        raise CannotDo(f"There is no folder for {first}.", "Open a folder, and try again.")
    is_question = found.kind in QUESTIONS and (request.mode == "ask" or asks(goal))
    talked_of = found.kind == "chat" or first.casefold() in situation.remembered.casefold()
    if request.folder is None or (is_question and talked_of):
        return replace(found, new=())
    if is_question and (request.mode == "ask" or not found.named):
        raise missing_file(first, situation.files)
    has_inputs = found.named or _is_on_a_type(goal, situation.files)
    plainly_output = found.kind == "compose" or (has_inputs and found.wants_changes)
    if not (plainly_output or situation.checked) and found.follow_ups.reads(first):
        raise missing_file(first, situation.files)
    if found.kind == "script" and len(found.named) == 1 and is_prose(found.named[0], first):
        return found if found.follow_ups.is_mechanical() else replace(found, kind="compose")
    if found.kind in ("compose", "script", "explore"):
        return found
    return replace(found, kind="script" if found.named or found.kind == "calculate" else "compose")


def asks(goal: str) -> bool:
    return "?" in goal or "？" in goal


def is_prose(*paths: str) -> bool:
    return all(path.lower().endswith((".txt", ".md", ".pdf", ".docx", ".html")) for path in paths)


def missing_file(path: str, files: list[str]) -> Unclear:
    alike = difflib.get_close_matches(path, files[:2000], n=1, cutoff=0.7)
    hint = f"The closest name is {alike[0]}. " if alike else ""
    return Unclear(
        f"There is no file {path} in the folder, and the goal needs it.",
        f"{hint}Add the file or correct its name.",
        question=f"There is no file {path}. Which file do you mean?",
        options=tuple(alike),
        about=path,
    )
