"""One goal: attempt, findings, next attempt, and the best one kept."""

from dataclasses import replace

from thrice.agent.approaches.base import Approach, Draft, Turn
from thrice.agent.approaches.plans import informed, plan_for
from thrice.agent.checks import Evidence, UserChecks, built_in_checks
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.interruptions import NobodyThere, Refused, Replan
from thrice.agent.learning.following import rules_checked
from thrice.agent.loop.attempts import Attempt, Attempts
from thrice.agent.loop.turns import next_turn
from thrice.agent.suspicions import suspicions_of
from thrice.errors import BadReply, InputError, Stopped, ThriceError
from thrice.events import AttemptJudged, AttemptStarted, CheckResult
from thrice.text import cut_middle
from thrice.workspace.text_forms import keep_text_forms

SAMPLES_A_ROUND = 3
_STORED_DIFF_TOKENS = 3000


class GoalLoop:
    def __init__(self, run: RunContext, brief: Brief, checks: UserChecks, checked: bool) -> None:
        self._run, self._brief, self._checks = run, brief, checks
        self.plan = plan_for(run, brief)
        self.round = 0
        needs_agreement = self.plan.computed and run.request.careful and not checked
        spared = "agreement" in run.request.spare
        self.attempts = Attempts(self.plan, needs_agreement and not spared)

    def run(self) -> Attempt:
        """Leaves the scratch copy as the best attempt left it."""
        sampling_ends = self._run.meter.now() + self._run.settings.sampling_seconds
        try:
            for _ in range(_rounds(self._run)):
                self.round += 1
                self._play_round(sampling_ends)
                if self.attempts.settled or self.attempts.exhausted:
                    break
        except ThriceError as error:
            if isinstance(error, Stopped | NobodyThere) or not self.attempts.clean:
                raise
            self._run.recorder.step(f"No further attempt was possible. {error.cause}", ok=False)
        self._run.workspace.restore(self.attempts.best.snapshot)
        return self.attempts.best

    def _play_round(self, sampling_ends: float) -> None:
        """Samples until one has no findings. The last round also goes on to break a tie."""
        is_last = self.round == self._run.settings.rounds
        for _ in range(SAMPLES_A_ROUND if self._run.request.careful else 1):
            earlier = self._run.request.earlier_attempts
            attempt = self._attempt(*next_turn(self.plan.approaches, self.attempts.all, earlier))
            wanted = attempt.findings or (is_last and self.attempts.wants_another_opinion)
            if not wanted or self.attempts.exhausted or self._run.meter.now() > sampling_ends:
                return

    def revise(self, turn: Turn) -> Attempt:
        """Try again on an opinion. The result counts only if no check objects to it."""
        before = self.attempts.clean[-1]
        revised = self._attempt(informed(before.approach), turn)
        return before if revised.findings else revised

    def _attempt(self, approach: Approach, turn: Turn) -> Attempt:
        recorder, workspace = self._run.recorder, self._run.workspace
        if self._run.user.has_amendments:
            raise Replan
        number = recorder.start_attempt()
        place = {"goal": recorder.goal, "round": self.round, "attempt": number}
        recorder.record(AttemptStarted.model_validate(place | {"approach": approach.name}))
        workspace.restore(self._brief.folder.start)
        if (chosen := self._run.temperature) is not None:
            turn = replace(turn, temperature=chosen)
        results: tuple[CheckResult, ...]
        try:
            draft = self._draft(approach, turn)
        except Refused as refused:
            draft, results = Draft(), (_refusal(refused),)
            workspace.restore(self._brief.folder.start)
        except (BadReply, InputError) as error:
            recorder.step(error.cause, ok=False)
            draft, results = Draft(), (_unusable(error),)
        else:
            results = self._judge(draft)
            if all(result.passed for result in results):
                draft = replace(draft, suspicions=suspicions_of(self._brief, draft, workspace))
                draft = rules_checked(self._brief, draft, workspace)
        changes = workspace.changes(self._brief.folder.start)
        attempt = Attempt(number, approach, draft, changes, workspace.snapshot(), results)
        self.attempts.all.append(attempt)
        judged = {
            "results": results + draft.suspicions + draft.rules + self.attempts.agreement(attempt),
            "best_attempt": self.attempts.best.number,
            "answer": draft.answer,
            "diff": cut_middle(recorder.redacted(changes.unified()), _STORED_DIFF_TOKENS),
        }
        recorder.record(AttemptJudged.model_validate(place | judged))
        if attempt.findings and self._run.user.has_amendments:
            raise Replan
        return attempt

    def _draft(self, approach: Approach, turn: Turn) -> Draft:
        """Scripts and tools ask before they act. A plain write is shown before anything runs it."""
        run, start = self._run, self._brief.folder.start
        cleared = run.user.steps_cleared
        run.calls_out.start_attempt()
        draft = approach.attempt(run, self._brief, turn)
        run.secrets.put_back(run.workspace, start)
        keep_text_forms(run.workspace, start, self._brief.goal)
        unseen = run.user.mode == "each_step" and run.user.steps_cleared == cleared
        if unseen and (changes := run.workspace.changes(start)):
            run.user.clear_step(f"Write {', '.join(changes.paths)}", changes.unified())
        return draft

    def _judge(self, draft: Draft) -> tuple[CheckResult, ...]:
        brief, workspace = self._brief, self._run.workspace
        self._run.recorder.phase("checking")
        explores = brief.route.kind == "explore" and self._run.request.mode == "do"
        if not (brief.route.wants_changes or explores):
            workspace.restore(brief.folder.start)  # a question changes nothing
        by_user = run_checks(self._run, self._checks, draft.answer)
        changes = workspace.changes(brief.folder.start)
        evidence = Evidence(
            goal=brief.goal,
            answer=draft.answer,
            changes=changes,
            workspace=workspace,
            script=draft.script,
            outcome=draft.outcome,
            sources=[source for source in draft.sources if source],
            check_text=brief.checks.text,
            wants_changes=brief.route.wants_changes or bool(changes),
            inputs=brief.route.missing_inputs,
            may_change=(*draft.may_change, *self._run.request.chosen_files),
        )
        return (*by_user, *built_in_checks(evidence), *draft.results)


def run_checks(run: RunContext, checks: UserChecks, answer: str = "") -> list[CheckResult]:
    """The user's checks, which a resumed run does not repeat on the same files."""
    if not run.request.done_when:
        return checks.run(answer)
    given = ("checks", run.recorder.goal, answer)
    return run.steps.once_on(run.workspace, given, list[CheckResult], lambda: checks.run(answer))


def _rounds(run: RunContext) -> int:
    rounds = run.settings.rounds if run.request.critique else 1
    if "repair" in run.request.spare:
        return min(rounds, 1 if run.request.careful else 2)
    return rounds


def _refusal(refused: Refused) -> CheckResult:
    return CheckResult(
        name="You approve each step",
        source="user",
        passed=False,
        expected="Every step is approved.",
        happened=str(refused),
    )


def _unusable(error: BadReply | InputError) -> CheckResult:
    expected = "A complete reply in the form that was asked for."
    return verdict("The reply is usable", str(error), expected)
