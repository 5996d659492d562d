"""One goal: attempt, findings, next attempt, and the best one kept."""

from collections.abc import Sequence
from dataclasses import replace

from thrice.agent.checks import UserChecks
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.interruptions import NobodyThere, Replan
from thrice.agent.loop.alternatives import keep
from thrice.agent.loop.attempts import Attempt, Attempts
from thrice.agent.loop.judging import make_attempt
from thrice.agent.loop.turns import Move, Option, Turns
from thrice.agent.strategies.base import Turn
from thrice.errors import Stopped, ThriceError
from thrice.events import AttemptJudged, AttemptStarted, CheckResult
from thrice.messages import msg
from thrice.text import cut_middle

_SAMPLES, _SAMPLES_AGAINST_A_CHECK = 3, 8  # in a round
_AFTER_A_RESULT = 4  # attempts to confirm or improve it
_STORED_DIFF_TOKENS = 3000


class GoalLoop:
    def __init__(
        self,
        run: RunContext,
        brief: Brief,
        checks: UserChecks,
        options: Sequence[Option],
        *,
        checked: bool,
    ) -> None:
        request = run.request
        may_compare = request.careful and "agreement" not in request.spare and not request.script
        self.attempts = Attempts(brief.goal.text, is_checked=checked, may_compare=may_compare)
        self.turns = Turns(run, brief, options, self.attempts)
        self.round = 0
        self._run, self._brief, self._checks = run, brief, checks
        self._moves: dict[int, Move] = {}
        self._began, self._last_took = run.meter.now(), 0.0

    def run(self) -> Attempt | None:
        """Leaves the scratch copy as the best attempt left it. None if no strategy suits."""
        rounds = self._run.settings.rounds if self._run.request.critique else 1
        if "repair" in self._run.request.spare:
            rounds = min(rounds, 1 if self._run.request.careful else 2)
        try:
            while self.round < rounds and self._play_round(is_last=self.round + 1 == rounds):
                pass
        except ThriceError as error:
            if isinstance(error, Stopped | NobodyThere) or not self.attempts.clean:
                raise
            self._run.recorder.step(
                msg("No further attempt was possible. {cause}", cause=error.cause), ok=False
            )
        if not self.attempts.all:
            return None
        self._run.workspace.restore(self.attempts.best.snapshot)
        return self.attempts.best

    def _play_round(self, *, is_last: bool) -> bool:
        """Samples until one has no findings, and says whether a further round is worth it.
        The last round also goes on to break a tie."""
        attempts = self.attempts
        samples = _SAMPLES_AGAINST_A_CHECK if attempts.is_checked else _SAMPLES
        for sample in range(samples if self._run.request.careful else 1):
            if not (move := self.turns.next()):
                return False
            if sample == 0:
                self.round += 1
            attempt = self._attempt(move)
            spent = self._run.meter.now() - self._began + self._last_took
            has_time = spent < self._run.settings.sampling_seconds
            if clean := attempts.clean:
                extra = len(attempts.all) - attempts.all.index(clean[0]) - 1
                if attempts.settled or extra >= _AFTER_A_RESULT or not has_time:
                    return False
            if not has_time or not (attempt.findings or is_last):
                break
        return True

    def revise(self, findings: tuple[CheckResult, ...]) -> Attempt:
        """Try again on an opinion. The result counts only if no check objects to it."""
        before, self.round = self.attempts.clean[-1], self.round + 1
        turn = Turn(0, len(self.attempts.all), findings=findings)
        revised = self._attempt(replace(self._moves[before.number], turn=turn, reason="improve"))
        return before if revised.findings else revised

    def _attempt(self, move: Move) -> Attempt:
        run, recorder = self._run, self._run.recorder
        if run.user.has_amendments:
            raise Replan
        number, began = recorder.start_attempt(), run.meter.now()
        place = {"goal": recorder.goal, "round": self.round, "attempt": number}
        why = {"approach": move.strategy.name, "reason": move.reason}
        recorder.record(AttemptStarted.model_validate(place | why))
        run.workspace.restore(self._brief.folder.start)
        attempt = make_attempt(run, self._brief.goal, self._checks, move, number)
        self.attempts.all.append(attempt)
        self._moves[number], self._last_took = move, run.meter.now() - began
        judged = {
            "results": attempt.results + self.attempts.agreement(attempt),
            "best_attempt": self.attempts.best.number,
            "answer": attempt.draft.answer,
            "script": attempt.draft.script,
            "offer": keep(run, move.brief, attempt),
            "diff": cut_middle(recorder.redacted(attempt.changes.unified()), _STORED_DIFF_TOKENS),
        }
        recorder.record(AttemptJudged.model_validate(place | judged))
        if attempt.findings and run.user.has_amendments:
            raise Replan
        return attempt
