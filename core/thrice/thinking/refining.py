"""Criticising a text, and rewriting it until nothing is left to object to."""

import json
import re
from collections.abc import Callable, Sequence
from functools import partial

from pydantic import BaseModel, Field

from thrice.events import Frozen
from thrice.models.base import Message, Reply, Request
from thrice.text import estimate_tokens
from thrice.thinking.mind import TRIES, Mind, require_between, require_text
from thrice.thinking.prompts import wording

TextCheck = Callable[[str], str | None]  # what is wrong with a text, if anything

_SHORTEST_QUOTE = 4
_PREAMBLE = re.compile(r"\A(?:(?:Sure|Certainly|Here(?: is|'s| are))\b[^\n]*|(?:New )?[Tt]ext):\s*")
_REMARKS = re.compile(
    r"\n\s*\n\W*(?:I(?:'ve| have)? (?:made|changed|rewr\w+|replaced|removed)|Changes\b[^\n]*:"
    r"|Explanation\W*:|(?:The|This|In th\w+) (?:revised|rewritten|new) (?:text|sentence|version))"
)


class _Finding(BaseModel):
    quote: str = Field(max_length=120)
    problem: str = Field(max_length=300)


class _Findings(BaseModel):
    findings: list[_Finding] = Field(max_length=2)


class Critique(Frozen):
    source: str  # "user", "check", or the angle from which the model looked
    problem: str
    quote: str = ""
    offset: int = 0  # of the quotation in the text


class Revision(Frozen):
    critiques: tuple[Critique, ...]
    text: str  # what the model made of them
    kept: bool  # not if it changed nothing, or failed a check that the text before had passed


class Refinement(Frozen):
    text: str
    history: tuple[Revision, ...]
    problem: str | None = None  # what the check still objects to


def locate(quote: str, text: str) -> re.Match[str] | None:
    """Where the quotation is, however it is spaced."""
    if len(quote.strip()) < _SHORTEST_QUOTE:
        return None
    return re.search(r"\s+".join(map(re.escape, quote.split())), text)


def criticise(
    mind: Mind, text: str, purpose: str, angle: str, tries: int = TRIES
) -> tuple[list[Critique], int]:
    """The findings whose quotation really is in the text, and how many others there were."""

    def read(reply: Reply) -> list[_Finding]:
        try:
            return _Findings(findings=json.loads(reply.text)["findings"][:2]).findings
        except (LookupError, TypeError) as error:
            raise ValueError from error

    # The text comes first, so that the next angle finds it in the prompt cache.
    task = wording("critique", text=text, purpose=purpose, angle=angle)
    request = Request((Message("user", task),), 300, schema=_Findings.model_json_schema())
    findings = mind.until_usable("review", request, read, "a list of findings", tries)
    grounded = [
        Critique(source=angle, problem=each.problem.strip(), quote=found[0], offset=found.start())
        for each in findings
        if (found := locate(each.quote, text)) and each.problem.strip().rstrip(".") not in text
    ]
    return grounded, len(findings) - len(grounded)


def refine(
    mind: Mind, text: str, wish: str, angles: Sequence[str], check: TextCheck | None, rounds: int
) -> Refinement:
    text = require_text(text, "text")
    require_between(rounds, 1, 20, "the number of rounds")
    history: list[Revision] = []
    problem = check(text) if check else None
    for number in range(rounds):
        critiques = [Critique(source="check", problem=problem)] if problem else []
        if wish.strip() and not any(revision.kept for revision in history):
            critiques.append(Critique(source="user", problem=wish.strip()))
        if not critiques:  # evidence goes before opinion
            critiques = _opinions(mind, text, wish, angles, history)
        if not critiques:
            break
        rewritten = _rewrite(mind, text, critiques, wish, number)
        new_problem = check(rewritten) if check else None
        kept = rewritten != text and bool(problem or not new_problem)
        history.append(Revision(critiques=tuple(critiques), text=rewritten, kept=kept))
        if kept:
            text, problem = rewritten, new_problem
    return Refinement(text=text, history=tuple(history), problem=problem or None)


def _opinions(
    mind: Mind, text: str, wish: str, angles: Sequence[str], history: Sequence[Revision]
) -> list[Critique]:
    heard = {each.quote for revision in history for each in revision.critiques}
    found = (each for angle in angles for each in criticise(mind, text, wish, angle)[0])
    return list({each.quote: each for each in found if each.quote not in heard}.values())


def _rewrite(mind: Mind, text: str, critiques: Sequence[Critique], wish: str, number: int) -> str:
    problems = (wording("mend", **dict(c)) if c.quote else c.problem for c in critiques)
    wishes = "\n".join(filter(None, dict.fromkeys([wish.strip(), *problems])))
    task = wording("rewrite", text=text, wishes=wishes)
    asked = mind.turn(task, f"{wish} {text[:400]}")
    limit = estimate_tokens(text) * 3 // 2 + 200
    request = Request((asked,), limit, temperature=0.5 * bool(number), seed=number * TRIES)
    mind.require_room(request)
    return mind.until_usable("refine", request, partial(rewritten_in, old=text), "a whole new text")


def rewritten_in(reply: Reply, old: str) -> str:
    """Without what the model says about its work, unless the old text speaks like that too."""
    written = reply.text.strip()
    written = written if _PREAMBLE.match(old) else _PREAMBLE.sub("", written)
    if not _REMARKS.search(old) and (remarks := _REMARKS.search(written)):
        written = written[: remarks.start()].strip()
    elif reply.cut_off:
        raise ValueError
    if not old.startswith('"'):
        written = re.sub(r'\A"([^"]*)"\Z', r"\1", written)
    if not written.strip():
        raise ValueError
    return written
