"""Answers that the model gives in its own words."""

import re

from thrice.agent.approaches.base import Draft, Turn
from thrice.agent.arithmetic import check_arithmetic
from thrice.agent.context.brief import Brief
from thrice.agent.desk import Desk
from thrice.agent.prompts import prompt
from thrice.agent.replies import conclusion, finished_text


def reply(desk: Desk, brief: Brief, turn: Turn) -> Draft:
    """The goal stands alone: after the routing examples, a small model answers tersely."""
    request = turn.request([brief.task(turn.feedback)], max_tokens=1000)
    answer = finished_text(desk.caller.ask("answer", request)).strip()
    desk.recorder.step("Wrote an answer", output=answer)
    cited = brief.route.named or brief.route.kind == "lookup"
    return Draft(answer, sources=_sources(brief) if cited else ())


def look_up(desk: Desk, brief: Brief, turn: Turn) -> Draft:
    messages = [*brief.route.opening, brief.task(prompt("lookup"), turn.feedback)]
    request = turn.request(messages, max_tokens=250, prefill="Answer:")
    answer = finished_text(desk.caller.ask("answer", request)).removeprefix("Answer:").strip()
    answer = re.sub(r'\A"([^"]*)"\Z', r"\1", answer)
    desk.recorder.step("Looked up the answer", output=answer)
    return Draft(answer, sources=_sources(brief))


def reason(desk: Desk, brief: Brief, turn: Turn) -> Draft:
    request = turn.request([brief.task(material=brief.material)], max_tokens=512)
    reasoning = finished_text(desk.caller.ask("reason", request))
    desk.recorder.step("Worked it out in words", output=reasoning)
    return Draft(conclusion(reasoning), results=check_arithmetic(reasoning))


def _sources(brief: Brief) -> tuple[str, ...]:
    return (*brief.material, *(note.entry.text for note in brief.notes), brief.earlier)
