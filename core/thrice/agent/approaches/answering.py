"""Answers that the model gives in its own words."""

import re
from dataclasses import replace
from pathlib import Path

from thrice.agent.approaches.base import Draft, Turn, implausible
from thrice.agent.arithmetic import check_arithmetic
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.context.ranking import best_first
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.prompts import prompt
from thrice.agent.execution.replies import conclusion, finished_text, unwrapped
from thrice.agent.learning.following import LANGUAGE, mended
from thrice.agent.suspicions import DETAILS
from thrice.errors import BadReply
from thrice.models.base import Request
from thrice.text import STOP_WORDS, words

_STEM = 4
_REASONING_TOKENS = 512
_THE_USERS = ("user_check", "user", "review", "agreement")
_YES_OR_NO = re.compile(r"(?:yes|no)\b|[是否不对]", re.IGNORECASE)


def reply(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    """The goal stands alone: after the routing examples, a small model answers tersely."""
    # Told of other findings, it apologises in the answer.
    wishes = tuple(f for f in turn.findings if f.source in _THE_USERS or f.name == DETAILS)
    brevity = prompt("brief") if brief.route.kind == "lookup" else ""
    task = brief.task(brevity, replace(turn, findings=wishes).feedback, _reminders(turn))
    request = turn.request([task], max_tokens=1000)
    answer = finished_text(run.caller.ask("answer", request)).strip()
    if answer.startswith(("<tool_call>", "<function=")):
        raise BadReply(
            "The model called a tool that it was not given.", "Try again, or choose another model."
        )
    run.recorder.step("Wrote an answer", output=answer)
    answer = mended(run, brief, turn, answer)
    # Beside a note, general knowledge is welcome, and its figures have no source.
    cited = brief.route.named or (brief.route.kind == "lookup" and brief.material)
    return Draft(answer, sources=_sources(brief) if cited else ())


def _reminders(turn: Turn) -> str:
    """Said as plain wishes, they draw no apology."""
    slips = (f for f in turn.findings if f.source == "rule" or f.name == LANGUAGE)
    return " ".join(slip.happened for slip in slips)


def look_up(run: RunContext, brief: Brief, turn: Turn, instruction: str) -> Draft:
    messages = [*brief.route.opening, brief.task(prompt(instruction), _reminders(turn))]
    request = turn.request(messages, max_tokens=250, prefill="Answer:")
    answer = unwrapped(finished_text(run.caller.ask("answer", request)).removeprefix("Answer:"))
    run.recorder.step("Looked up the answer", output=answer)
    draft = _with_grounds(answer, brief)
    return replace(draft, answer=mended(run, brief, turn, _with_file_if_asked(brief, answer)))


def _with_file_if_asked(brief: Brief, answer: str) -> str:
    """Asked which file says something, a small model tends to repeat what it says."""
    paths = [view.sources[0].path or "" for view in brief.views]
    if brief.route.named or not paths or any(Path(path).name in answer for path in paths):
        return answer
    if not brief.route.follow_ups.asks_for_a_file():
        return answer
    best = best_first(f"{answer} {brief.goal}", [view.text for view in brief.views])
    return f"{paths[next(iter(best), 0)]}: {answer}"


def _with_grounds(answer: str, brief: Brief) -> Draft:
    """What was looked up has to stand in the text. Told that it may find nothing, a small model
    says so far too often, so code decides that."""
    known, asked = set(words(" ".join(_sources(brief)))), set(words(brief.goal))
    said = set(words(answer))
    stems = {word[:_STEM] for word in known}
    fresh = said - asked - STOP_WORDS
    grounded = any(
        word[:_STEM] in stems for word in fresh or said - STOP_WORDS or said
    ) or _YES_OR_NO.match(answer)
    found = verdict(
        "Found in the text",
        "" if grounded else f"The text does not say: {answer[:200]}",
        expected="The answer's words come from the text that was read.",
    )
    signs = () if fresh else implausible("It only repeats the question.")
    if _is_a_fragment(answer, " ".join(_sources(brief))):
        signs = implausible(f"{answer} is only a part of a longer name.")
    return Draft(answer, sources=_sources(brief), results=(found,), suspicions=signs)


def _is_a_fragment(answer: str, text: str) -> bool:
    alone = rf"(?<!\w[._-]){re.escape(answer)}(?![._-]\w)"
    return answer in text and not re.search(alone, text, re.ASCII)


def solve(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    """The question as the user would put it to the model, so that critique starts level with it."""
    request = turn.request([brief.task(material=brief.material)], _REASONING_TOKENS)
    return _worked_out(run, replace(request, may_repeat=False))


def reason(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    messages = [*brief.route.opening, brief.task(prompt("reason"), material=brief.material)]
    return _worked_out(run, turn.request(messages, _REASONING_TOKENS, "Let's think step by step."))


def _worked_out(run: RunContext, request: Request) -> Draft:
    reasoning = finished_text(run.caller.ask("reason", request))
    run.recorder.step("Worked it out in words", output=reasoning)
    return Draft(conclusion(reasoning), results=check_arithmetic(reasoning))


def _sources(brief: Brief) -> tuple[str, ...]:
    return (
        *brief.material,
        *(note.entry.text for note in brief.notes),
        *brief.corrections,
        brief.earlier,
    )
