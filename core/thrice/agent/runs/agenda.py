"""A run's goals in order on one copy, and what the user's checks make of the end."""

from collections.abc import Mapping, Sequence
from typing import Any

from thrice.agent.checks import Check, LengthLimit, UserChecks
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.history import History
from thrice.agent.loop.judging import run_checks
from thrice.agent.loop.pursuing import Assignment, GoalOutcome
from thrice.agent.loop.steering import pursue_with_user
from thrice.agent.runs.attachments import without_attachments
from thrice.agent.runs.recaps import files_of, recap
from thrice.agent.runs.resuming import kept_of, take_up
from thrice.events import CheckResult, GoalFinished
from thrice.memory import Recalled
from thrice.messages import msg
from thrice.workspace import ChangeSet


class Agenda:
    """The checks judge the last goal, and with it the state that the run ends in."""

    def __init__(
        self,
        run: RunContext,
        memories: Sequence[tuple[Recalled, ...]],
        history: History,
        attached: Mapping[str, bytes],
    ) -> None:
        self.changes = kept_of(run.services.store, history)[1]  # of the goals that were met
        self._run, self._memories, self._history = run, memories, history
        self._attached = attached
        self._checks = self._user_checks(run.request.done_when, run.request.protect)
        self._start = run.workspace.snapshot()
        self._finished: list[GoalFinished] = []
        self._at_first: tuple[CheckResult, ...] = ()

    def work_through(self) -> dict[str, Any]:
        """The fields of `RunFinished` that the goals decide."""
        run, goals = self._run, self._run.request.goals
        if self._history.finished:
            self._at_first = self._run_checks()
        self._finished, self.changes = take_up(run, self._history), ChangeSet()
        if self._finished:
            self._note_changes()
        for number in range(len(self._finished) + 1, len(goals) + 1):
            run.recorder.start_goal(number, goals[number - 1])
            is_last = number == len(goals)
            outcome = pursue_with_user(run, self._goal(number), is_last=is_last)
            self._finish(number, outcome)
            if outcome.status == "failed":
                break
            if not is_last and self.changes and run.request.folder:
                run.services.store.keep(run.recorder.run_id, run.request.folder, self.changes)
        return self._summary()

    def _finish(self, number: int, outcome: GoalOutcome) -> None:
        status, doubts = outcome.status, outcome.doubts
        if status != "failed":
            self._note_changes()
            if number == len(self._run.request.goals):
                doubts = tuple(dict.fromkeys([*doubts, *self._checks.doubts()]))
                status = "verified" if self._confirming() else status
        finished = GoalFinished(
            goal=number,
            status=status,
            answer=outcome.answer,
            best_attempt=outcome.best_attempt,
            sources=outcome.sources,
            doubts=doubts,
            files=outcome.changed,
            can_keep_trying=outcome.can_keep_trying,
            confidence=outcome.confidence,
            coverage=outcome.coverage,
            fingerprint=self.changes.fingerprint,
        )
        self._finished.append(finished)
        self._run.recorder.record(finished)

    def _note_changes(self) -> None:
        """A follow-up that adds nothing leaves the changes that it builds on to their own run."""
        workspace = self._run.workspace
        adds = not self._run.request.builds_on or workspace.snapshot() != self._start
        changes = workspace.changes() if adds else ChangeSet()
        self.changes = without_attachments(changes, self._attached)

    def _goal(self, number: int) -> Assignment:
        request, recorder = self._run.request, self._run.recorder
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
        return Assignment(
            text, checks, before or (), self._memories[number - 1], self._earlier(), carried
        )

    def _earlier(self) -> str:
        request, user = self._run.request, self._run.user
        answered = zip(request.goals, self._finished, strict=False)
        lines = [recap(goal, done.answer) for goal, done in list(answered)[-2:] if not done.files]
        said = [f"The user added: {text}" for text in user.said_in_earlier_goals]
        return "\n".join(filter(None, [request.earlier, *lines, *said]))

    def _user_checks(self, checks: Sequence[Check], protect: Sequence[str]) -> UserChecks:
        run, goals = self._run, "\n".join(self._run.request.goals)
        seconds = run.settings.check_seconds
        return UserChecks(
            checks, protect, run.workspace, run.sandbox, run.stop, seconds, run.approve, goals
        )

    def _run_checks(self) -> tuple[CheckResult, ...]:
        recorder = self._run.recorder
        if self._run.request.done_when:
            recorder.phase("checking")
        results = tuple(run_checks(self._run, self._checks))
        for result in results:
            check = result.name[:-1] if result.name.endswith(".") else result.name
            verdict = msg("already true") if result.passed else msg("not yet true")
            summary = msg("{check}: {verdict}", check=check, verdict=verdict)
            recorder.step(summary, output=result.happened)
        return results

    def _confirming(self) -> list[str]:
        """The checks that failed at first. One that passes with nothing changed proves nothing,
        and neither does an answer that is merely short."""
        if self._checks.doubts():
            return []
        idle = [
            check.describe()
            for check in self._run.request.done_when
            if not self.changes or (isinstance(check, LengthLimit) and check.path is None)
        ]
        return [each.name for each in self._at_first if not each.passed and each.name not in idle]

    def _summary(self) -> dict[str, Any]:
        outcomes, last = self._finished, self._finished[-1]
        passing = [] if last.status == "failed" else [result.name for result in self._at_first]
        confirming = self._confirming() if passing else []
        in_doubt = passing and self._checks.doubts()
        held = [each.name for each in self._at_first if each.passed or not in_doubt]
        confidences = [each.confidence for each in outcomes if each.confidence is not None]
        return {
            "confidence": min(confidences, default=None),
            "coverage": tuple(part for each in outcomes for part in each.coverage),
            "status": last.status,
            "answer": last.answer,
            "sources": tuple(dict.fromkeys(s for each in outcomes for s in each.sources)),
            "doubts": tuple(doubt for each in outcomes for doubt in each.doubts),
            "passed_checks": confirming,
            "still_passing": [n for n in passing if n in held and n not in confirming],
            "can_keep_trying": last.can_keep_trying,
        }
