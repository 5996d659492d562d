"""A fact from the files: search, quote, answer, and search again."""

import json
import re
from dataclasses import replace

from thrice.agent.checks.verdicts import hint, verdict
from thrice.agent.context.brief import Brief
from thrice.agent.context.material import Material
from thrice.agent.context.passages import passages_for, whole
from thrice.agent.context.questions import odds_of_several_facts
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.replies import field, unwrapped
from thrice.agent.goal.names import quotations
from thrice.agent.learning.compliance import mended
from thrice.agent.strategies.base import Draft, Shown, Strategy, Turn, ask, conversation
from thrice.matching import best_first
from thrice.messages import msg
from thrice.models.base import Message
from thrice.text import STOP_WORDS, paragraphs, words

FOUND = msg("Found in the text")
_UNKNOWN = "unknown"
_QUOTE = "Quote the sentence that says it, and then give the answer."
_DIRECT = "Give the answer in a few words."
_EACH_PART = "Answer each part of the question from the text, in one short line each."
_NOTHING_SAYS = "Nothing in the text says it. Which reply does the question ask for in that case?"
_STEM = 4
_LIST_MARK = re.compile(r"(?m)^\s*(?:[-*•]|\d+[.)]) +")


def gather(run: RunContext, brief: Brief) -> Material:
    return passages_for(run, brief, brief.goal.text)


def read(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    """The first attempt quotes, the second answers outright, and the third searches again."""
    texts, sources = [*brief.passages, *material.texts], material.sources
    is_direct = turn.use == 1
    if turn.use <= 2:
        turn = replace(turn, temperature=0.0)
    more = _further(run, brief, material, turn) if turn.use == 2 else Material()
    instruction = _DIRECT if is_direct else _QUOTE
    if more.views:
        instruction = paragraphs(*more.texts, brief.goal.text, _QUOTE)
    elif turn.use == 2:
        turn = replace(turn, temperature=0.7)
    reminders = " ".join(f.happened for f in turn.findings if f.source == "rule")
    plain = replace(turn, findings=(), repairs=False)
    messages = conversation(
        brief, texts, paragraphs(instruction, reminders), plain, _examples(brief), material.pointers
    )
    request = turn.request(messages, 250, "Answer:" if is_direct else "Quote:", ["\n\n"])
    reply, surprise = ask(run, "answer", request)
    quote = field(reply, "Quote") or ""
    answer = unwrapped(field(reply, "Answer") or quote or reply)
    run.recorder.step(msg("Looked up the answer"), output=reply)
    grounds = (*texts, *more.texts, *brief.told)
    draft = Draft(answer, reply, grounds=grounds, surprise=surprise, sources=more.sources)
    if _is_grounded(answer, quote, paragraphs(*grounds), brief.goal.text):
        best = best_first(f"{answer} {quote}", material.texts)[:1]
        draft = replace(draft, sources=(*(sources[place] for place in best), *more.sources))
        echo = hint(msg("The result is plausible"), msg("It only repeats the question."))
        hints = (echo,) if _is_an_echo(answer, brief.goal.text) else ()
        return replace(draft, answer=mended(run, brief, turn.findings, answer), results=hints)
    if offered := _offered(run, brief, [*messages, Message("assistant", reply)]):
        return replace(draft, answer=offered)
    return _unfounded(draft)


def read_each(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Draft:
    """One quotation cannot answer a question with several parts."""
    texts = [*brief.passages, *material.texts]
    messages = conversation(brief, texts, _EACH_PART, replace(turn, repairs=False))
    answer = ask(run, "answer", turn.request(messages, 400))[0].strip()
    run.recorder.step(msg("Looked up the answer"), output=answer)
    draft = Draft(answer, answer, grounds=(*texts, *brief.told))
    lines = [line.strip() for line in _LIST_MARK.sub("", answer).splitlines()]
    parts = [line for line in lines if line and not line.endswith((":", "："))]
    known = paragraphs(*draft.grounds)
    unsaid = [part for part in parts if not _is_grounded(part, "", known, brief.goal.text)]
    if unsaid == parts:
        return _unfounded(draft)
    doubts = tuple(msg("This is not in the text: {part}", part=part) for part in unsaid)
    return replace(draft, answer=mended(run, brief, turn.findings, answer), doubts=doubts)


def _unfounded(draft: Draft) -> Draft:
    expected = msg("The answer's words come from the text that was read.")
    return replace(draft, results=(verdict(FOUND, msg("The text does not say it."), expected),))


def _has_several_parts(run: RunContext, brief: Brief, material: Material) -> bool:
    return READ.suits(run, brief, material) and odds_of_several_facts(run, brief) > 0.9


def _examples(brief: Brief) -> list[Shown]:
    """One that is answered, and one that is not."""
    reading = [each for each in brief.examples if each.method == "read" and not each.source]
    unknown = [each for each in reading if each.solution.endswith(_UNKNOWN)]
    chosen = [*unknown[:1], *[each for each in reading if each not in unknown][:1]]
    texts = [[whole(each.files, path).text for path in each.contents] for each in chosen]
    return [Shown(e, shown, _QUOTE, e.solution) for e, shown in zip(chosen, texts, strict=True)]


def _further(run: RunContext, brief: Brief, material: Material, turn: Turn) -> Material:
    """Passages that were not yet shown, found with the words of the last reply too."""
    if all(part.done == part.total for part in material.coverage) and not any(
        v.left_out for v in material.views
    ):
        return Material()
    more = passages_for(run, brief, f"{brief.goal.text} {turn.last_reply}", material.texts)
    for view in more.views:
        run.recorder.step(view.summary, output=view.text)
    return more


def _is_grounded(answer: str, quote: str, text: str, goal: str) -> bool:
    """Either the answer or its quotation has to stand in the text."""
    said, known = words(answer), words(text)
    if said == [_UNKNOWN] or not said:
        return False
    if len(words(quote)) > 2 and " ".join(words(quote)) in " ".join(known):
        return True
    stems = {word[:_STEM] for word in known}
    fresh = set(said) - set(words(goal)) - STOP_WORDS
    is_quoted = any(said == words(quoted) for _, quoted in quotations(goal))
    is_a_word = len(answer.strip(".。")) <= 3  # such as a yes, or a count
    return is_quoted or is_a_word or any(word[:_STEM] in stems for word in fresh or said)


def _is_an_echo(answer: str, goal: str) -> bool:
    said, asked = (" ".join(words(text)) for text in (answer, goal))
    return len(words(answer)) > 5 and f" {said} " in f" {asked} "


def _offered(run: RunContext, brief: Brief, messages: list[Message]) -> str:
    """The goal's own wording for "not found", which then is the answer."""
    options = list(dict.fromkeys(quoted for _, quoted in quotations(brief.goal.text)))
    if not options:
        return ""
    listed = ", ".join(json.dumps(option, ensure_ascii=False) for option in options)
    asked = Message("user", f'{_NOTHING_SAYS} Choose from {listed}, or say "none".')
    chosen = run.caller.choose("not found", [*messages, asked], [*options, "none"])
    return chosen if chosen in options else ""


READ = Strategy(
    msg("Look it up"),
    gather,
    read,
    suits=lambda run, brief, material: bool(material.views or brief.passages),
    exact=True,
    stint=3,
    most=3,
)
READ_EACH = Strategy(msg("Look up each part"), gather, read_each, suits=_has_several_parts, most=2)
