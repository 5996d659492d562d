"""Attempts in which the model writes a file's text itself."""

import json
import re
from pathlib import PurePosixPath

from thrice.agent.approaches.base import Draft, Turn, implausible, save
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.context.ranking import best_first
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import prompt
from thrice.agent.execution.replies import code_block, finished_text, unwrapped, with_spacing_of
from thrice.agent.learning.following import mended
from thrice.errors import BadReply
from thrice.events import CheckResult
from thrice.models.base import Message, Request
from thrice.text import estimate_tokens, words

SHORT_FILE_TOKENS = 250  # a longer file is edited in part
_ECHO = 50  # characters
_PART_TOKENS = 90
_LONGEST_TEXT = 1200  # tokens
_FILE_NAME = {"type": "string", "pattern": "^[A-Za-z0-9_-]{1,30}[.][a-z]{1,4}$"}


def compose(run: RunContext, brief: Brief, turn: Turn, *, freely: bool = False) -> Draft:
    """A code block keeps given content exact, but stifles prose, which is written freely."""
    paths = brief.route.new or (_name_a_file(run, brief, turn),)
    texts, shown = [], [brief.goal, *(view.text.partition("\n")[2] for view in brief.views)]
    for path in paths:
        shown.append(instruction := prompt("prose") if freely else prompt("compose", path=path))
        task = brief.task(instruction, turn.feedback)
        if freely:
            reply = run.caller.ask("write", turn.request([task], _LONGEST_TEXT))
            texts.append(_without_heading(unwrapped(finished_text(reply)), brief.goal, path))
        else:
            written = _write(run, brief, turn, task, path, _LONGEST_TEXT)
            texts.append(written.removeprefix(f"{path}\n"))  # a heading, not content
        save(run, brief, path, mended(run, brief, turn, texts[-1], path))
    text = "\n".join(texts)
    borrowed = freely and brief.views and set(words(text)) <= set(words(" ".join(brief.material)))
    signs = implausible("It only rearranges the words of its input.") if borrowed else ()
    return Draft(may_change=paths, results=_not_an_echo(text, shown), suspicions=signs)


def _without_heading(text: str, goal: str, path: str) -> str:
    """A small model may head its text with the order to write it."""
    first, _, rest = text.partition("\n")
    is_the_order = path in first and first.strip() in goal
    return rest.lstrip("\n") if is_the_order and rest.strip() else text


def rewrite(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    results = [result for path in brief.targets for result in _rewrite(run, brief, turn, path)]
    return Draft(may_change=brief.targets, results=(min(results, key=lambda r: r.passed),))


def _rewrite(run: RunContext, brief: Brief, turn: Turn, path: str) -> tuple[CheckResult, ...]:
    lines = brief.folder.text(path).split("\n")
    start, end = _part_to_change(brief, path, lines, turn)
    old = "\n".join(lines[start:end]).rstrip("\n")
    whole = end - start == len(lines)
    material = [
        *(view.text for view in brief.views if view.sources[0].path not in brief.targets),
        f"{'File' if whole else 'Part of'} {path}:\n{_fence(path)}{old}\n```",
    ]
    instruction = prompt("rewrite", what="the whole file" if whole else "this part")
    task = brief.task(instruction, turn.feedback, material=material)
    new = _write(run, brief, turn, task, path, max_tokens=estimate_tokens(old) * 2 + 200)
    edited = "\n".join([*lines[:start], with_spacing_of(old, new), *lines[end:]])
    save(run, brief, path, mended(run, brief, turn, edited, path))
    return _not_an_echo(new, [instruction, brief.goal], old)


def _not_an_echo(text: str, shown: list[str], before: str = "") -> tuple[CheckResult, ...]:
    """A small model that does not understand a task tends to copy its prompt."""
    echoes = [part for part in shown if part and part in text and part not in before]
    result = verdict(
        "Not a copy of the prompt",
        f"It repeats: {echoes[0][:200]}" if echoes else "",
        expected="The text is the result of the goal, not a repeat of what the model was shown.",
    )
    return (result,)


def _part_to_change(brief: Brief, path: str, lines: list[str], turn: Turn) -> tuple[int, int]:
    """The lines around the best match, within their paragraph. All, if short or none matches."""
    if estimate_tokens("\n".join(lines)) <= SHORT_FILE_TOKENS:
        return 0, len(lines)
    failed_at = _line_of_failure(brief.checks.failure, path, len(lines))
    matches = failed_at or best_first(brief.goal.replace(path, " "), lines, share_of_best=0.8)
    if not matches:
        return 0, len(lines)
    start = matches[turn.use % len(matches)]
    end = start + 1
    for _ in range(3):
        if estimate_tokens("\n".join(lines[start:end])) < _PART_TOKENS:
            start -= start > 0 and bool(lines[start - 1].strip())
            end += end < len(lines) and bool(lines[end].strip())
    return start, end


def _line_of_failure(failure: str, path: str, count: int) -> list[int]:
    numbers = re.findall(rf'{re.escape(path)}(?:",)? line ([1-9]\d*)', failure)
    return [min(int(number), count) - 1 for number in numbers[-1:]]


def _write(
    run: RunContext, brief: Brief, turn: Turn, task: Message, path: str, max_tokens: int
) -> str:
    may_nest = path.lower().endswith((".md", ".markdown"))
    stop_at: tuple[str, ...] = () if may_nest else ("\n```",)
    if brief.route.new and len(brief.goal) > _ECHO:
        stop_at += (brief.goal[:_ECHO],)  # it has begun to copy the prompt
    request = turn.request([*brief.route.opening, task], max_tokens, _fence(path), stop_at)
    return code_block(finished_text(run.caller.ask("write", request)), may_nest=may_nest)


def _fence(path: str) -> str:
    ending = PurePosixPath(path).suffix[1:].lower()
    languages = {"py": "python", "md": "markdown", "txt": "text", "": "text"}
    return f"```{languages.get(ending, ending)}\n"


def _name_a_file(run: RunContext, brief: Brief, turn: Turn) -> str:
    messages = (*brief.route.opening, Message("user", prompt("file_name")))
    request = Request(messages, 40, turn.temperature, turn.seed, schema=_FILE_NAME)
    name = json.loads(finished_text(run.caller.ask("name", request)))
    if not isinstance(name, str) or not name or name in brief.folder.files:
        raise BadReply("The model chose no usable name for the file.", "Name it in the goal.")
    return name
