"""A fault in one line. Shown a bug, a small model copies it. Shown only the lines above it, it
often writes the line that was meant, and the user's check says when it has."""

import ast
import json
import textwrap
from collections.abc import Iterator
from functools import partial

from thrice.agent.checks.python_source import parsed
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import finished_text
from thrice.agent.strategies import code, variant_search
from thrice.agent.strategies.base import Draft, Strategy, Turn, conversation, fenced
from thrice.agent.strategies.splicing import Function, is_text
from thrice.agent.strategies.targets import save
from thrice.errors import BadReply
from thrice.messages import msg
from thrice.models.base import Request

_LINE_TOKENS = 60
_GAP = "<NEXT LINE>"


def _variants(run: RunContext, brief: Brief, path: str) -> Iterator[Iterator[str]]:
    """From the top down, so that the server reads one more line for each call."""
    source = brief.folder.text(path)
    lines = source.split("\n")

    def at(function: Function, place: int) -> Iterator[str]:
        old = lines[place]
        indent = old[: -len(old.lstrip())]
        new = _next_line(run, brief, path, function, lines[function.lineno - 1 : place], indent)
        if not new or new == old.strip():
            return
        # The old line stays if it can, unless the new one would turn it into dead code.
        leaves = new.partition(" ")[0] in ("return", "raise", "break", "continue")
        for rest in (place + 1,) if leaves else (place, place + 1):
            if parsed(text := "\n".join([*lines[:place], indent + new, *lines[rest:]])):
                yield text

    for function in code.suspects(brief, path):
        for place in _statements(function):
            yield at(function, place)


def _statements(function: Function) -> list[int]:
    """Where each begins, counted from 0. An assertion is a demand, and a docstring is no code."""
    nodes = (node for statement in function.body for node in ast.walk(statement))
    places = {
        node.lineno - 1
        for node in nodes
        if isinstance(node, ast.stmt) and not (isinstance(node, ast.Assert) or is_text(node))
    }
    return sorted(places - {function.lineno - 1})


def _next_line(
    run: RunContext, brief: Brief, path: str, function: Function, above: list[str], indent: str
) -> str:
    """Empty if the model offers none."""
    texts, instruction = code.without_its_body(run, brief, path, function)
    begun = run.recorder.redacted(textwrap.dedent("\n".join([*above, f"{indent}_"]))[:-1])
    if run.caller.info.profile.continues_prefill:
        messages = conversation(brief, texts, instruction, Turn())
        prefill = f"```python\n{begun.removesuffix(' ')}"  # that space belongs to the next token
        request = Request(tuple(messages), _LINE_TOKENS, stop_at=("\n",), prefill=prefill)
        reply = run.caller.ask("code", request)
        is_a_line = reply.prefilled and not reply.cut_off
        return reply.text.rpartition("\n")[2].strip() if is_a_line else ""
    # Unless a schema holds it to one string, a model writes the whole function again.
    shown = fenced(begun + _GAP, "python")
    instruction = f"It begins:\n{shown}\nGive only the one line that stands for {_GAP}."
    messages = conversation(brief, texts, instruction, Turn())
    request = Request(tuple(messages), _LINE_TOKENS, schema={"type": "string"})
    try:
        line = json.loads(finished_text(run.caller.ask("code", request)), strict=False)
    except BadReply:
        return ""
    return str(line).strip().partition("\n")[0]


def mend(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    save(run, brief, material.targets[0], material.variants[0])
    return Draft()


LINES = Strategy(
    msg("Rewrite one line"),
    partial(variant_search.passing, variants=_variants),
    mend,
    suits=variant_search.has_passed,
    most=1,
)
