"""A run's goals in order on one copy, and what the user's checks make of the end."""

from collections.abc import Mapping, Sequence
from typing import Any

from thrice.agent.attachments import without_attachments
from thrice.agent.checks import Check, LengthLimit, UserChecks
from thrice.agent.desk import Desk
from thrice.agent.goals import Goal, GoalOutcome
from thrice.agent.human.steering import pursue_with_user
from thrice.agent.loop import run_checks
from thrice.agent.prompts import prompt
from thrice.agent.recaps import files_of, recap
from thrice.agent.resuming.history import History
from thrice.agent.resuming.standing import kept_of, take_up
from thrice.events import CheckResult, GoalFinished
from thrice.memory import Recalled
from thrice.workspace import ChangeSet


class Agenda:
    """The checks judge the last goal, and with it the state that the run ends in."""

    def __init__(
        self,
        desk: Desk,
        memories: Sequence[tuple[Recalled, ...]],
        history: History,
        attached: Mapping[str, bytes],
    ) -> None:
        self.changes = kept_of(desk.parts.store, history)[1]  # of the goals that were met
        self._desk, self._memories, self._history = desk, memories, history
        self._attached = attached
        self._checks = self._user_checks(desk.request.done_when, desk.request.protect)
        self._start = desk.workspace.snapshot()
        self._finished: list[GoalFinished] = []
        self._at_first: tuple[CheckResult, ...] = ()

    def work_through(self) -> dict[str, Any]:
        """The fields of `RunFinished` that the goals decide."""
        desk, goals = self._desk, self._desk.request.goals
        if self._history.finished:
            self._at_first = self._run_checks()
        self._finished, self.changes = take_up(desk, self._history), ChangeSet()
        if self._finished:
            self._note_changes()
        for number in range(len(self._finished) + 1, len(goals) + 1):
            desk.recorder.start_goal(number, goals[number - 1])
            is_last = number == len(goals)
            outcome = pursue_with_user(desk, self._goal(number), is_last=is_last)
            self._finish(number, outcome)
            if outcome.status == "failed":
                break
            if not is_last and self.changes and desk.request.folder:
                desk.parts.store.keep(desk.recorder.run_id, desk.request.folder, self.changes)
        return self._summary()

    def _finish(self, number: int, outcome: GoalOutcome) -> None:
        status = outcome.status
        if status != "failed":
            self._note_changes()
            if number == len(self._desk.request.goals) and self._confirming():
                status = "verified"
        finished = GoalFinished(
            goal=number,
            status=status,
            answer=outcome.answer,
            best_attempt=outcome.best_attempt,
            sources=outcome.sources,
            doubts=outcome.doubts,
            files=outcome.changed,
            can_keep_trying=outcome.can_keep_trying,
            fingerprint=self.changes.fingerprint,
        )
        self._finished.append(finished)
        self._desk.recorder.record(finished)

    def _note_changes(self) -> None:
        """A follow-up that adds nothing leaves the changes that it builds on to their own run."""
        workspace = self._desk.workspace
        adds = not self._desk.request.builds_on or workspace.snapshot() != self._start
        changes = workspace.changes() if adds else ChangeSet()
        self.changes = without_attachments(changes, self._attached)

    def _goal(self, number: int) -> Goal:
        request, recorder = self._desk.request, self._desk.recorder
        goals, text = request.goals, request.goals[number - 1]
        if number == 1 and not self._history.finished:
            self._at_first = self._run_checks()
        if number < len(goals):
            checks, before = self._user_checks((), sorted(self._checks.protected)), None
        else:
            checks, before = self._checks, self._at_first if number == 1 else self._run_checks()
        if amended := self._history.amended.get(number):
            text, recorder.attempts_made = amended.text, amended.attempts
        carried = files_of(self._finished[-1]) if self._finished else request.carried
        return Goal(
            text, checks, before or (), self._memories[number - 1], self._earlier(), carried
        )

    def _earlier(self) -> str:
        request, human = self._desk.request, self._desk.human
        answered = zip(request.goals, self._finished, strict=False)
        lines = [recap(goal, done.answer) for goal, done in list(answered)[-2:] if not done.files]
        said = [prompt("user_added", text=text) for text in human.said_in_earlier_goals]
        return "\n".join(filter(None, [request.earlier, *lines, *said]))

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
        results = tuple(run_checks(self._desk, self._checks))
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
        outcomes, last = self._finished, self._finished[-1]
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
