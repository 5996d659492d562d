"""What a run has to teach: a failed attempt beside the one that passed, and what may be said."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from thrice.events import (
    AttemptJudged,
    Event,
    GoalFinished,
    RunFinished,
    RunStarted,
    StepFinished,
    ToolReturned,
)
from thrice.journal.erasing import ERASED
from thrice.reflection.scores.measures import faults, of_type
from thrice.text import cut_middle, words
from thrice.thinking.lists import gist, says_the_same

# The machine's trouble, which the next run may not have.
_OUTAGE = re.compile(
    r"time[d ]* ?out|connection ?(?:error|refused|reset|aborted|failed)|unreachable|unavailable"
    r"|temporar(?:y failure|ily)|name resolution|urlerror|rate.?limit|too many (?:requests|open)"
    r"|(?:http|status)\D{0,8}(?:429|5\d\d)|no space left|permission ?(?:denied|error)|is locked"
    r"|out of memory|memoryerror|no module named|command not found|not approved|no sandbox",
    re.IGNORECASE,
)
_SHORTEST, _LONGEST = 3, 45  # words


@dataclass(frozen=True)
class Case:
    run_id: str
    namespace: str
    goal: str
    wrong: str
    finding: str
    right: str | None  # None if no attempt passed


def case_of(events: Sequence[Event]) -> Case | None:
    """Only the user's checks can say that the one attempt was wrong and the other right."""
    started, finished = of_type(events, RunStarted)[0], of_type(events, RunFinished)[-1]
    last = len(started.goals)
    judged = [each for each in of_type(events, AttemptJudged) if each.goal == last]
    ended = [each for each in of_type(events, GoalFinished) if each.goal == last]
    if not (started.checks and judged and ended and started.request.get("memory", True)):
        return None
    if finished.problem or finished.status not in ("verified", "failed") or _had_outage(events):
        return None
    failed = next((each for each in judged if faults(each) and _work(each, events)), None)
    best = next((each for each in judged if each.attempt == ended[-1].best_attempt), None)
    if failed is None or best is None or (finished.status == "verified" and failed is best):
        return None
    wrong, right = _work(failed, events), None
    if finished.status == "verified":
        passed = _work(best, events)
        if passed == wrong:
            return None  # the same work failed and then passed, so the check is unsteady
        wrong, right = _only_in(wrong, passed), _only_in(passed, wrong)
    finding = faults(failed)[0]
    case = Case(
        run_id=started.run_id,
        namespace=started.namespace,
        goal=cut_middle(started.goals[-1], 80),
        wrong=cut_middle(wrong, 110),
        finding=cut_middle(finding.happened or finding.name, 400),
        right=right and cut_middle(right, 110),
    )
    return None if ERASED in repr(case) else case


def _had_outage(events: Sequence[Event]) -> bool:
    said = [step.output for step in of_type(events, StepFinished) if not step.ok]
    said += [found.happened for each in of_type(events, AttemptJudged) for found in faults(each)]
    failed_calls = (not call.ok for call in of_type(events, ToolReturned))
    return any(failed_calls) or any(map(_OUTAGE.search, said))


def _work(attempt: AttemptJudged, events: Sequence[Event]) -> str:
    """Its script, else the lines that it wrote, else its answer."""
    place = attempt.goal, attempt.attempt
    scripts = [s.script for s in of_type(events, StepFinished) if (s.goal, s.attempt) == place]
    lines = attempt.diff.splitlines()
    added = [line[1:] for line in lines if line.startswith("+") and not line.startswith("+++")]
    return ("\n".join(filter(None, scripts)) or "\n".join(added) or attempt.answer).strip()


def _only_in(text: str, other: str) -> str:
    shared = {line.strip() for line in other.splitlines()}
    own = [line.strip() for line in text.splitlines() if line.strip() not in shared]
    return "\n".join(filter(None, own)) or text


def is_too_long(lesson: str) -> bool:
    return len(words(lesson)) > _LONGEST


def is_worth_keeping(lesson: str, known: Iterable[str]) -> bool:
    """A sentence about the work, which repeats nothing that is `known`."""
    if len(words(lesson)) < _SHORTEST or is_too_long(lesson) or _OUTAGE.search(lesson):
        return False
    said = gist(lesson)
    for text in known:
        theirs = gist(text)
        contained = len(said & theirs) >= max(0.8 * min(len(said), len(theirs)), _SHORTEST)
        if contained or says_the_same(lesson, text):
            return False
    return True
