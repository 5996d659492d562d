"""What kind of work a goal is. Code narrows the options by the files, and the model chooses."""

import difflib
import json
from dataclasses import dataclass, replace
from typing import Literal, cast

from thrice.agent.checks import named_paths
from thrice.agent.desk import CannotDo, Desk
from thrice.agent.prompts import examples, prompt
from thrice.models.base import Message
from thrice.text import cut_middle

Kind = Literal["chat", "lookup", "calculate", "compose", "edit", "script", "explore"]
QUESTIONS: tuple[Kind, ...] = ("chat", "lookup", "calculate")
CHANGES: tuple[Kind, ...] = ("compose", "edit", "script")
_GOAL_TOKENS = 120  # a goal's kind shows at its start or its end


@dataclass(frozen=True)
class Route:
    kind: Kind
    named: tuple[str, ...]  # the files in the goal that exist
    new: tuple[str, ...]  # and those that do not
    opening: tuple[Message, ...]  # later calls begin with it, so that it is read only once

    @property
    def wants_changes(self) -> bool:
        return self.kind in CHANGES

    @property
    def missing_inputs(self) -> tuple[str, ...]:
        """Where a script turns one absent file into another, all but the last are inputs."""
        return self.new[:-1] if self.kind == "script" and not self.named else ()


def route(
    desk: Desk,
    goal: str,
    files: list[str],
    protected: set[str],
    carried: tuple[str, ...],
    checked: bool,
) -> Route:
    """A goal that names no file is about the `carried` ones, those of the goal before."""
    paths = named_paths(goal, files)
    named = tuple(dict.fromkeys([*(p.path for p in paths if p.exists), *desk.request.chosen_files]))
    new = tuple(path.path for path in paths if not path.exists)
    if not (named or new):
        named = tuple(path for path in carried if path in files)
    editable = [path for path in named if path not in protected]
    options = _options(desk, goal, editable, new, checked)
    opening = [Message("system", prompt("role")), *examples("kinds")]
    if "explore" in options:
        opening += examples("kinds_strong")
    opening.append(Message("user", cut_middle(goal, _GOAL_TOKENS)))
    kind = cast(Kind, desk.caller.choose("route", opening, options))
    found = Route(kind, named, new, (*opening, Message("assistant", json.dumps(kind))))
    if new and kind == "explore" and _needs_absent_file(desk, goal, found):
        raise missing_file(new[0], files)
    if new and kind != "explore":
        return _with_new_files(desk, goal, found, files, checked)
    # A small model takes many a request for words to be a job on files.
    doubtful = kind in ("script", "compose") and not carried
    if found.wants_changes and not checked:
        question = f"{cut_middle(goal, _GOAL_TOKENS)} Does this change files?"
        if desk.request.folder is None or (
            doubtful and follow_up(desk, found, "effect", question, ["yes", "no"]) == "no"
        ):
            return replace(found, kind="chat")
    return found


def _options(
    desk: Desk, goal: str, named: list[str], new: tuple[str, ...], checked: bool
) -> list[Kind]:
    if desk.settings.strategy == "steps":
        return ["explore"]
    options: list[Kind] = [*QUESTIONS, *CHANGES]
    if desk.request.mode == "ask":
        options = [*QUESTIONS]
    elif checked and all(path.endswith(".py") for path in new or named):
        options = ["compose" if new else "edit"]
    elif named and new and not asks(goal):
        options = ["compose", "script"]
    elif checked:
        options = [*CHANGES]
    if named and not new and len(options) > 1:
        options = [kind for kind in options if kind != "compose"]
    if desk.caller.is_strong and desk.settings.strategy == "auto" and desk.request.folder:
        options.append("explore")
    return options


def _with_new_files(desk: Desk, goal: str, found: Route, files: list[str], checked: bool) -> Route:
    """A named file that is not there is either to be made, or a missing input."""
    first = found.new[0]
    if desk.request.folder is None and desk.request.mode == "do" and found.wants_changes:
        raise CannotDo(f"There is no folder for {first}.", "Open a folder, and try again.")
    if desk.request.folder is None and found.kind != "lookup":
        return replace(found, kind="chat", new=())
    if desk.request.mode == "ask":
        if found.kind == "chat":
            return replace(found, new=())
        raise missing_file(first, files)
    plainly_output = found.kind == "compose" or (found.named and found.wants_changes)
    if found.kind in ("lookup", "calculate") and asks(goal):
        raise missing_file(first, files)
    if not plainly_output and not checked and _needs_absent_file(desk, goal, found):
        raise missing_file(first, files)
    if found.kind == "script" and len(found.named) == 1 and is_prose(found.named[0], first):
        question = f"{cut_middle(goal, _GOAL_TOKENS)} Is this mechanical or creative?"
        if follow_up(desk, found, "worker", question, ["mechanical", "creative"]) == "creative":
            return replace(found, kind="compose")
    if found.kind in ("compose", "script"):
        return found
    return replace(found, kind="script" if found.named or found.kind == "calculate" else "compose")


def _needs_absent_file(desk: Desk, goal: str, found: Route) -> bool:
    question = f"{cut_middle(goal, _GOAL_TOKENS)} Is {found.new[0]} old or new?"
    return follow_up(desk, found, "file_role", question, ["old", "new"]) == "old"


def asks(goal: str) -> bool:
    return "?" in goal or "？" in goal


def is_prose(*paths: str) -> bool:
    return all(path.lower().endswith((".txt", ".md", ".pdf", ".docx", ".html")) for path in paths)


def is_general_knowledge(desk: Desk, goal: str, found: Route) -> bool:
    question = f"Who can answer: {cut_middle(goal, _GOAL_TOKENS)}"
    return follow_up(desk, found, "knowledge", question, ["anyone", "only the user"]) == "anyone"


def follow_up(desk: Desk, found: Route, topic: str, question: str, options: list[str]) -> str:
    messages = [*found.opening[:-2], *examples(topic), Message("user", question)]
    return desk.caller.choose(topic, messages, options)


def missing_file(path: str, files: list[str]) -> CannotDo:
    alike = difflib.get_close_matches(path, files[:2000], n=1, cutoff=0.7)
    hint = f"The closest name is {alike[0]}. " if alike else ""
    return CannotDo(
        f"There is no file {path} in the folder, and the goal needs it.",
        f"{hint}Add the file or correct its name.",
    )
