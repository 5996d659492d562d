"""From examples to rules, and from facts to further facts."""

import re
from collections.abc import Sequence
from functools import partial

from thrice.events import Frozen
from thrice.messages import msg
from thrice.models.base import Message, Reply, Request
from thrice.text import cut_middle
from thrice.thinking.lists import batches, gist, items_in, whole_lines, without_repeats
from thrice.thinking.mind import Mind, bullets, one_line, require_between, require_texts
from thrice.thinking.prompts import shown_turns, wording

_TOKENS_PER_ITEM = 50
_CONCLUSION = re.compile(r"\W*from\b(?P<premises>[^:]*\d[^:]*):\s*(?P<text>\S.*)", re.IGNORECASE)
_NOTHING = re.compile(r"\W*(?:none|nothing|no new|there (?:are|is) no)\b", re.IGNORECASE)


class Inference(Frozen):
    """A candidate: nothing has checked that it follows."""

    text: str
    premises: tuple[str, ...]


def abstract(mind: Mind, examples: Sequence[str], about: str, limit: int) -> list[str]:
    require_between(limit, 1, 10, "the number of rules")
    room = mind.context_tokens // 3
    examples = [cut_middle(each, room // 2) for each in require_texts(examples, "examples")]
    turns = shown_turns("abstract")
    known = [*examples, *(turn.content for turn in turns)]

    def read(reply: Reply) -> list[str]:
        if not (found := without_repeats(items_in(reply, unmarked=True), known)):
            raise ValueError
        return found[:limit]

    groups, rules = batches(examples, room), []
    for group in groups:
        task = wording("abstract", examples=bullets(group), about=about)
        asked = mind.turn(task, about or group[0])
        request = Request((*turns, asked), _TOKENS_PER_ITEM * (limit + 1))
        rules.append(mind.until_usable("abstract", request, read, msg("a general rule")))
    # Each batch's first rule goes before any batch's second.
    by_rank = (found[rank] for rank in range(limit) for found in rules if rank < len(found))
    return without_repeats(by_rank)[:limit]


def infer(mind: Mind, facts: Sequence[str], about: str, limit: int) -> list[Inference]:
    """What memory holds is numbered among the facts, so that it can be named as a premise."""
    require_between(limit, 1, 10, "the number of inferences")
    found: dict[str, Inference] = {}
    for given in batches(require_texts(facts, "facts"), mind.context_tokens // 3):
        group = list(dict.fromkeys([*given, *mind.recall(about or " ".join(given)[:400])]))
        listed = "\n".join(f"{n}. {one_line(fact)}" for n, fact in enumerate(group, 1))
        asked = Message("user", wording("infer", facts=listed, about=about))
        request = Request((*shown_turns("infer"), asked), _TOKENS_PER_ITEM * limit)
        mind.require_room(request)
        read = partial(inferences_in, facts=group)
        for each in mind.until_usable("infer", request, read, "conclusions and their premises"):
            found.setdefault(each.text, each)
    return [found[text] for text in without_repeats(found)][:limit]


def inferences_in(reply: Reply, facts: Sequence[str]) -> list[Inference]:
    """Without those that repeat a fact, cite none, or have little to do with what they cite."""
    stated = [found for line in whole_lines(reply) if (found := _CONCLUSION.fullmatch(line))]
    if not stated and not _NOTHING.match(reply.text):
        raise ValueError
    kept = []
    for found in stated:
        numbers = sorted({int(number) for number in re.findall(r"\d{1,6}", found["premises"])})
        if numbers[0] < 1 or numbers[-1] > len(facts):
            continue
        text, premises = one_line(found["text"]), tuple(facts[n - 1] for n in numbers)
        said = gist(text)
        is_new = without_repeats([text], facts) and not any(said <= gist(f) for f in facts)
        if is_new and 2 * len(said & gist(" ".join(premises))) >= len(said):
            kept.append(Inference(text=text, premises=premises))
    return kept
