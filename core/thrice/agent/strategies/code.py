"""Python files, of which the model writes only the definitions that change."""

import ast
import re
from dataclasses import replace
from functools import partial

from thrice.agent.checks.python_source import parsed
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import code_block
from thrice.agent.goal.file_kinds import mentions
from thrice.agent.strategies.base import Draft, Shown, Turn, ask, conversation, fenced
from thrice.agent.strategies.splicing import (
    Function,
    lines_of,
    merged,
    span,
    with_line_ends_of,
    with_missing_imports,
)
from thrice.agent.strategies.targets import save
from thrice.matching import best_first
from thrice.text import cut_middle, estimate_tokens

_SHORT_TOKENS = 500
_CHECK_TOKENS = 160
_FAILURE_TOKENS = 80
_FENCE = "```python\n"
# After the code, a small model goes on with examples that nobody asked for.
_EXTRAS = ("\nassert ", "\nprint(", "\n# Test", "\n# Example", "\nif __name__")


def rewrite(run: RunContext, brief: Brief, texts: list[str], turn: Turn, path: str) -> Draft:
    if path not in brief.folder.files:
        instruction = f"Write {path}. Reply with the code only."
        return _written(run, brief, [*texts, _check(brief)], turn, path, instruction)
    source = brief.folder.text(path)
    shown, instruction = source, "Write the changed code in full. Reply with the code only."
    if estimate_tokens(source) > run.caller.info.context_tokens // 4:
        kept = suspects(brief, path)
        shown = _without_bodies(
            source,
            [each for each in _functions(source) if each.lineno not in {k.lineno for k in kept}],
        )
    if estimate_tokens(source) > _SHORT_TOKENS:
        instruction = "Write only the functions and classes that change or are new, each in full."
    file = f"File {path}:\n{fenced(shown.strip(), 'python')}"
    failure = cut_middle(brief.checks.failure, _FAILURE_TOKENS)
    texts = [*texts, file, _check(brief), failure and f"Now it fails:\n{failure}"]
    return _written(run, brief, texts, turn, path, instruction)


def afresh(run: RunContext, brief: Brief, turn: Turn, path: str) -> Draft:
    found = suspects(brief, path)
    function = found[turn.use // 3 % len(found)]
    texts, instruction = without_its_body(run, brief, path, function)
    start = brief.folder.text(path).split("\n")[function.lineno - 1].strip()
    turn = replace(turn, findings=(), repairs=False)
    return _written(run, brief, texts, turn, path, instruction, start)


def without_its_body(
    run: RunContext, brief: Brief, path: str, function: Function
) -> tuple[list[str], str]:
    """What to show and to ask, since a small model tends to copy a body, bug included."""
    source = brief.folder.text(path)
    is_long = estimate_tokens(source) > run.caller.info.context_tokens // 4
    shown = _without_bodies(source, _functions(source) if is_long else [function])
    file = f"File {path}:\n{fenced(shown.strip(), 'python')}"
    instruction = f"Write the function {function.name} in full. Reply with the code only."
    return [file, _check(brief)], instruction


def suspects(brief: Brief, path: str) -> list[Function]:
    """The functions that the goal names, else those that the check points to."""
    source = brief.folder.text(path)
    functions, goal = _functions(source), re.sub(r"\S+\.py\b", "", brief.goal.text)
    for text in (goal, brief.checks.failure, brief.checks.text):
        if found := [f for f in functions if re.search(rf"(?<!\w){f.name}(?!\w)", text, re.ASCII)]:
            body = "\n".join(lines_of(found[0], source))
            return [*found, *(f for f in functions if f not in found and f"{f.name}(" in body)]
    texts = ["\n".join(lines_of(function, source)) for function in functions]
    return [functions[i] for i in best_first(f"{goal} {brief.checks.failure}", texts, 0.7)]


def _written(
    run: RunContext,
    brief: Brief,
    texts: list[str],
    turn: Turn,
    path: str,
    instruction: str,
    start: str = "",
) -> Draft:
    source = brief.folder.text(path) if path in brief.folder.files else ""
    messages = conversation(brief, texts, instruction, turn, _examples(brief))
    stop_at = ["\n```", *(extra for extra in _EXTRAS if source and extra not in source)]
    if source and not source.lstrip().startswith('"""'):
        stop_at.append('\n"""')  # the file's own comments stay anyway
    tokens = min(estimate_tokens(source) * 2, 1000) + 400
    reply, surprise = ask(run, "code", turn.request(messages, tokens, _FENCE + start, stop_at))
    written = code_block(reply)[0]
    text = with_line_ends_of(source, merged(source, written, partial(mentions, brief.goal.text)))
    save(run, brief, path, with_missing_imports(text, is_script=False))
    return Draft(reply=fenced(written, "python"), surprise=surprise)


def _examples(brief: Brief) -> list[Shown]:
    """An edit of Python for a like goal that the user confirmed."""
    return [
        Shown(
            each,
            [f"File {path}:\n{fenced(str(old), 'python')}"],
            "",
            fenced(each.solution, "python"),
        )
        for each in brief.examples
        for path, old in each.contents.items()
        if each.source and path.endswith(".py")
    ]


def _check(brief: Brief) -> str:
    check = re.sub(r"(?m)^(?:from|import) .*\n|^\s*\n| +# .*", "", brief.checks.text).strip()
    return check and f"The code must pass this check:\n{cut_middle(check, _CHECK_TOKENS)}"


def _functions(source: str) -> list[Function]:
    """Those at the top level, and methods."""
    top = (parsed(source) or ast.parse("")).body
    inner = [node for owner in top if isinstance(owner, ast.ClassDef) for node in owner.body]
    return [node for node in [*top, *inner] if isinstance(node, Function)]


def _without_bodies(source: str, functions: list[Function]) -> str:
    lines = source.split("\n")
    for function in sorted(functions, key=lambda function: -function.lineno):
        first = function.body[0]
        start = span(first)[1] if ast.get_docstring(function) else span(first)[0]
        if first.lineno > function.lineno:
            lines[start : span(function)[1]] = [f"{' ' * first.col_offset}..."]
    return "\n".join(lines)
