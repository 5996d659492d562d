"""Attempts at Python code, written a function at a time where that is possible."""

import re
import textwrap
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Literal

from thrice.agent.approaches import writing
from thrice.agent.approaches.base import Draft, Turn, save
from thrice.agent.checks import python_source
from thrice.agent.checks.python_source import Function
from thrice.agent.context.brief import Brief
from thrice.agent.context.ranking import best_first
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import prompt
from thrice.agent.execution.replies import code_block, finished_text
from thrice.models.base import Message
from thrice.text import cut_middle, estimate_tokens

Style = Literal["plain", "informed", "fresh"]
_CHECK_TOKENS = 200
_FAILURE_TOKENS = 80
_FENCE = "```python\n"
# After a function, a small model goes on with examples that nobody asked for.
_AFTER_A_FUNCTION = ("\n```", "\nassert ", "\nprint(", "\n#", "\nif __name__")


def code(run: RunContext, brief: Brief, turn: Turn, style: Style) -> Draft:
    """An informed attempt sees what failed. A fresh one does not see the body that it replaces,
    because a small model tends to copy that, bug included."""
    path = (brief.route.new or brief.targets)[0]
    source = brief.folder.text(path) if path in brief.folder.files else ""
    if not python_source.parsed(source):
        return writing.rewrite(run, brief, turn)
    wanted = python_source.names_wanted_from(PurePosixPath(path).stem, brief.checks.text)
    lacking = [name for name in wanted if not re.search(rf"\b{re.escape(name)}\b", source)]
    if lacking or not source.strip():
        text = _add(run, brief, turn, style, source, lacking)
    elif suspects := _suspects(brief, source, wanted):
        text = _replace(run, brief, turn, style, source, suspects[turn.use // 2 % len(suspects)])
    else:
        text = _rewrite(run, brief, turn, style, path, source)
    save(run, brief, path, python_source.with_missing_imports(text))
    return Draft(may_change=(path,))


def _add(
    run: RunContext, brief: Brief, turn: Turn, style: Style, source: str, names: list[str]
) -> str:
    material = [_outline(source)] if source.strip() else brief.material
    starts_function = names and names[0][0].islower() and f"{names[0]}(" in brief.checks.text
    start = f"def {names[0]}(" if starts_function else ""
    written = _ask(
        run, brief, turn, style, material, start, len(names) == 1, 400 + 200 * len(names)
    )
    return python_source.merged(source, written, names) if source.strip() else written


def _replace(
    run: RunContext, brief: Brief, turn: Turn, style: Style, source: str, function: Function
) -> str:
    brief = replace(brief, checks=replace(brief.checks, text=_about(function, brief.checks.text)))
    old, head = textwrap.dedent(function.text), textwrap.dedent(function.head)
    fresh = style == "fresh" and bool(head)
    material = [] if fresh else [f"This code needs a change:\n{_FENCE}{old}\n```"]
    if not fresh:
        material.insert(0, _used_by(function, source))
    # A start ends before a line break, which shares its token with the indentation after it.
    start = head.rstrip() if fresh else head.partition("(")[0] + "(" if head else ""
    written = _ask(run, brief, turn, style, material, start, True, estimate_tokens(old) * 2 + 150)
    if function.text == old:
        return python_source.merged(source, written, [function.name])
    new = next((f.text for f in python_source.functions(written) if f.name == function.name), old)
    indent = function.text[: len(function.text) - len(function.text.lstrip())]
    lines = source.split("\n")
    lines[function.start : function.end] = [textwrap.indent(textwrap.dedent(new), indent)]
    return "\n".join(lines)


def _rewrite(
    run: RunContext, brief: Brief, turn: Turn, style: Style, path: str, source: str
) -> str:
    short = estimate_tokens(source) <= writing.SHORT_FILE_TOKENS * 2
    shown = f"File {path}:\n{_FENCE}{source.rstrip()}\n```" if short else _outline(source)
    written = _ask(run, brief, turn, style, [shown], "", False, 1000)
    kept = python_source.defined_names(written)
    dropped = [name for name in python_source.defined_names(source) if name not in kept]
    if not short or any(name not in brief.goal for name in dropped):
        return python_source.merged(source, written)
    return written


def _suspects(brief: Brief, source: str, tested: list[str]) -> list[Function]:
    """The functions that the goal names, else those that the check's failure points to."""
    functions = python_source.functions(source)
    for text in (re.sub(r"\S+\.py\b", "", brief.goal), brief.checks.failure, " ".join(tested)):
        found = [f for f in functions if re.search(rf"(?<![\w]){f.name}(?![\w])", text, re.ASCII)]
        if found:
            called = [f for f in functions if f not in found and f"{f.name}(" in found[0].text]
            return [*found, *called]
    if estimate_tokens(source) > writing.SHORT_FILE_TOKENS * 2 and brief.checks.failure:
        query = f"{brief.goal} {brief.checks.failure}"
        return [functions[i] for i in best_first(query, [f.text for f in functions], 0.7)]
    return []


def _about(function: Function, check: str) -> str:
    """Of a check made of one-line asserts, those on this function. The others only distract."""
    lines = check.splitlines()
    asserts = [line for line in lines if line.startswith("assert ") and function.name in line]
    self_contained = python_source.parsed("\n".join(asserts))
    if asserts and self_contained and python_source.free_names(self_contained) <= {function.name}:
        return "\n".join(asserts)
    return check


def _used_by(function: Function, source: str) -> str:
    """The module's constants that the function reads."""
    constants = re.findall(r"^(\w+)( *[:=].{0,120})$", source, re.MULTILINE)
    return "\n".join(name + rest for name, rest in constants if name in function.text)


def _outline(source: str) -> str:
    heads = [f"{f.head} ..." for f in python_source.functions(source)]
    outline = source.rstrip() if estimate_tokens(source) <= 150 else "\n".join(heads)
    return f"The file has this so far:\n{_FENCE}{cut_middle(outline, 300)}\n```"


def _ask(
    run: RunContext,
    brief: Brief,
    turn: Turn,
    style: Style,
    material: list[str],
    start: str,
    one_function: bool,
    max_tokens: int,
) -> str:
    check = cut_middle(_without_imports(brief.checks.text), _CHECK_TOKENS)
    failure = cut_middle(brief.checks.failure, _FAILURE_TOKENS)
    feedback = turn.feedback if style == "informed" else ""
    if style != "fresh" and failure and not feedback and not brief.route.new:
        feedback = f"Now it fails:\n{failure}"
    closing = [check and prompt("check", check=check), feedback, prompt("code")]
    messages = [Message("system", prompt("coder")), brief.task(*closing, material=material)]
    stop_at = _AFTER_A_FUNCTION if start and one_function else ("\n```",)
    request = turn.request(messages, max_tokens, _FENCE + start, stop_at)
    return code_block(finished_text(run.caller.ask("code", request)))


def _without_imports(check: str) -> str:
    return re.sub(r"^(?:from|import) .*\n", "", check, flags=re.MULTILINE).strip()
