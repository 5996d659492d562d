"""A finished run as numbers, read from its events."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

from pydantic import Field

from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    ChangesSettled,
    CheckResult,
    Event,
    FeedbackGiven,
    Frozen,
    GoalFinished,
    ModelCalled,
    RunFinished,
    RunStarted,
    Status,
    StepFinished,
    SuggestionMade,
)
from thrice.reflection.records import Activity

AnyEvent = TypeVar("AnyEvent")

_MET = {"verified": 1.0, "unverified": 0.7}
_SAID = {"up": 1.0, "down": 0.0, "correction": 0.25}
_DONE = {"applied": 0.8, "rejected": 0.1, "undone": 0.0}


class Effort(Frozen):
    gained: bool = False
    tokens: int = 0
    seconds: float = 0


class Measures(Frozen):
    model: str
    status: Status
    interrupted: bool  # by the user or an outage, which says nothing about the task
    goals_met: float
    steps: int
    useful_steps: int
    tokens: int
    seconds: float
    peak_memory: int
    rounds: int
    recovery: float | None  # None if no attempt failed
    feedback: float | None
    critique: dict[Activity, Effort]
    custom: dict[str, float] = Field(default_factory=dict)


def of_type(events: Sequence[Event], kind: type[AnyEvent]) -> list[AnyEvent]:
    return [event for event in events if isinstance(event, kind)]


def faults(attempt: AttemptJudged) -> list[CheckResult]:
    """A disagreement or an opinion does not show that an attempt is wrong."""
    found = (result for result in attempt.results if not result.passed)
    return [result for result in found if result.source not in ("agreement", "review")]


def measure(events: Sequence[Event]) -> Measures:
    started, finished = of_type(events, RunStarted)[0], of_type(events, RunFinished)[-1]
    goals = {goal.goal: goal for goal in of_type(events, GoalFinished)}
    met = {number: goal for number, goal in goals.items() if goal.status in _MET}
    # The checks judge the last goal, and with it those that led there.
    worth = _MET["verified" if finished.status == "verified" else "unverified"]
    steps = [step for step in of_type(events, StepFinished) if step.attempt is not None]
    judged, calls = of_type(events, AttemptJudged), of_type(events, ModelCalled)
    sound = {(each.goal, each.attempt) for each in judged if not faults(each)}
    sound |= {(goal.goal, goal.best_attempt or 0) for goal in met.values()}
    useful = {
        (step.goal, step.attempt, step.summary, step.script, step.output)
        for step in steps
        if step.ok and step.goal in met and (step.goal, step.attempt) in sound
    }
    return Measures(
        model=started.model,
        status=finished.status,
        interrupted=finished.status == "stopped" or finished.problem is not None,
        goals_met=worth * len(met) / len(started.goals),
        steps=len(steps),
        useful_steps=len(useful),
        tokens=sum(call.prompt_tokens + call.output_tokens for call in calls),
        seconds=finished.seconds,
        peak_memory=finished.peak_memory,
        rounds=max((each.round for each in judged), default=0),
        recovery=_recovery(judged, met),
        feedback=_feedback(events),
        critique=_critique(events, met),
    )


def _recovery(judged: Sequence[AttemptJudged], met: dict[int, GoalFinished]) -> float | None:
    """1 for a failure mended in its own round, 1/2 in the next, and so on; 0 for never."""
    marks = []
    for goal in {each.goal for each in judged}:
        attempts = [each for each in judged if each.goal == goal]
        if faults(attempts[0]):
            mended = next((each for each in attempts if not faults(each)), attempts[-1])
            marks.append(1 / (1 + mended.round - attempts[0].round) if goal in met else 0)
    return sum(marks) / len(marks) if marks else None


def _feedback(events: Sequence[Event]) -> float | None:
    """The user's last word counts, but applying does not take back what they said."""
    said, last = None, None
    for event in events:
        if isinstance(event, FeedbackGiven):
            said = last = _SAID.get(event.kind)
        elif isinstance(event, ChangesSettled) and event.changes in _DONE:
            last = said if event.changes == "applied" and said is not None else _DONE[event.changes]
    return last


def _critique(events: Sequence[Event], met: dict[int, GoalFinished]) -> dict[Activity, Effort]:
    """An attempt after nothing but failures is a repair, and one after a sound attempt is a
    second solution or, once the model has given an opinion, a rewrite."""
    tokens: Counter[Activity] = Counter()
    seconds: dict[Activity, float] = {}
    gained: set[Activity] = set()
    doing: Activity | None = None
    has_sound = suggested = False
    for event in events:
        match event:
            case AttemptStarted(attempt=1):
                doing, has_sound = None, False
            case AttemptStarted() if doing != "review":
                doing = "agreement" if has_sound else "repair"
            case ModelCalled():
                doing = "review" if event.purpose == "review" else doing
                if doing:
                    tokens[doing] += event.prompt_tokens + event.output_tokens
                    seconds[doing] = seconds.get(doing, 0) + event.seconds
            case AttemptJudged():
                differs = any(r.source == "agreement" and not r.passed for r in event.results)
                better = event.goal in met and met[event.goal].best_attempt == event.attempt
                mended = doing != "agreement" and not faults(event)
                if doing and (differs or mended or (better and doing == "repair")):
                    gained.add(doing)
                has_sound = has_sound or not faults(event)
            case GoalFinished():
                doing = None
            case SuggestionMade():
                suggested = True
    # An opinion was worth its cost if the user, too, found something wrong.
    feedback = _feedback(events)
    if suggested and feedback is not None and feedback < 0.5:
        gained.add("review")
    request = of_type(events, RunStarted)[0].request
    if request.get("mode") == "review" or request.get("angles"):
        tokens.pop("review", None)  # the user asked for it
    return {
        activity: Effort(gained=activity in gained, tokens=spent, seconds=seconds[activity])
        for activity, spent in tokens.items()
    }
