"""A run's goals in order on one copy, and what the user's checks make of the end."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from thrice.agent.attachments import without_attachments
from thrice.agent.checks import Check, LengthLimit, UserChecks
from thrice.agent.desk import Desk
from thrice.agent.goals import Goal, GoalOutcome, pursue
from thrice.events import CheckResult, GoalFinished, GoalStarted
from thrice.memory import Recalled
from thrice.text import cut_middle
from thrice.workspace import ChangeSet


class Agenda:
    """The checks judge the last goal, and with it the state that the run ends in."""

    def __init__(self, desk: Desk, memories: Sequence[tuple[Recalled, ...]]) -> None:
        self.changes = ChangeSet()  # of the goals that were met
        self._desk = desk
        self._memories = memories
        self._checks = self._user_checks(desk.request.done_when, desk.request.protect)
        self._outcomes: list[GoalOutcome] = []
        self._at_first: tuple[CheckResult, ...] = ()

    def work_through(self) -> dict[str, Any]:
        """The fields of `RunFinished` that the goals decide."""
        recorder, goals = self._desk.recorder, self._desk.request.goals
        for number, text in enumerate(goals, 1):
            recorder.goal, recorder.attempt = number, None
            recorder.record(GoalStarted(goal=number, text=text))
            outcome = pursue(self._desk, self._goal(number, text))
            if outcome.status != "failed":
                self.changes = without_attachments(self._desk)
                if number == len(goals) and self._confirming():
                    outcome = replace(outcome, status="verified")
            self._outcomes.append(outcome)
            recorder.record(
                GoalFinished(
                    goal=number,
                    status=outcome.status,
                    answer=outcome.answer,
                    best_attempt=outcome.best_attempt,
                )
            )
            if outcome.status == "failed":
                break
        return self._summary()

    def _goal(self, number: int, text: str) -> Goal:
        goals = self._desk.request.goals
        if number == 1:
            self._at_first = self._run_checks()
        if number < len(goals):
            checks, before = self._user_checks((), sorted(self._checks.protected)), None
        else:
            checks, before = self._checks, self._at_first if number == 1 else self._run_checks()
        earlier = "\n".join(
            f"Asked before: {cut_middle(goal, 60)}\nAnswer: {cut_middle(outcome.answer, 200)}"
            for goal, outcome in list(zip(goals, self._outcomes, strict=False))[-2:]
            if not outcome.changed
        )
        carried = self._outcomes[-1].files if self._outcomes else ()
        return Goal(text, checks, before or (), self._memories[number - 1], earlier, carried)

    def _user_checks(self, checks: Sequence[Check], protect: Sequence[str]) -> UserChecks:
        desk, goals = self._desk, "\n".join(self._desk.request.goals)
        seconds = desk.settings.check_seconds
        return UserChecks(
            checks, protect, desk.workspace, desk.sandbox, desk.stop, seconds, desk.approve, goals
        )

    def _run_checks(self) -> tuple[CheckResult, ...]:
        recorder = self._desk.recorder
        if self._desk.request.done_when:
            recorder.phase("checking")
        results = tuple(self._checks.run())
        for result in results:
            verdict = "already true" if result.passed else "not yet true"
            recorder.step(f"{result.name.rstrip('.')}: {verdict}", output=result.happened)
        return results

    def _confirming(self) -> list[str]:
        """The checks that failed at first. One that passes with nothing changed proves nothing,
        and neither does an answer that is merely short."""
        idle = [
            check.describe()
            for check in self._desk.request.done_when
            if not self.changes or (isinstance(check, LengthLimit) and check.path is None)
        ]
        return [each.name for each in self._at_first if not each.passed and each.name not in idle]

    def _summary(self) -> dict[str, Any]:
        outcomes, last = self._outcomes, self._outcomes[-1]
        passing = [] if last.status == "failed" else [result.name for result in self._at_first]
        confirming = self._confirming() if passing else []
        return {
            "status": last.status,
            "answer": last.answer,
            "sources": tuple(dict.fromkeys(s for each in outcomes for s in each.sources)),
            "doubts": tuple(doubt for each in outcomes for doubt in each.doubts),
            "passed_checks": confirming,
            "still_passing": [name for name in passing if name not in confirming],
            "can_keep_trying": last.can_keep_trying,
        }
