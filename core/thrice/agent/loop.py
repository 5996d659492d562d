"""One goal: attempt, findings, next attempt, and the best one kept."""

from dataclasses import replace

from thrice.agent.approaches.base import Approach, Draft, Turn
from thrice.agent.approaches.plans import informed, plan_for
from thrice.agent.attempts import Attempt, Attempts
from thrice.agent.checks import Evidence, UserChecks, built_in_checks
from thrice.agent.checks.verdicts import verdict
from thrice.agent.context.brief import Brief
from thrice.agent.desk import Desk
from thrice.agent.human import NobodyThere, Refused, Replan
from thrice.agent.key_keeping import keep_keys
from thrice.agent.learning.following import rules_checked
from thrice.agent.suspicions import suspicions_of
from thrice.agent.turns import next_turn
from thrice.errors import BadReply, InputError, Stopped, ThriceError
from thrice.events import AttemptJudged, AttemptStarted, CheckResult
from thrice.text import cut_middle
from thrice.workspace.text_forms import keep_text_forms

SAMPLES_A_ROUND = 3
_STORED_DIFF_TOKENS = 3000


class GoalLoop:
    def __init__(self, desk: Desk, brief: Brief, checks: UserChecks, checked: bool) -> None:
        self._desk, self._brief, self._checks = desk, brief, checks
        self.plan = plan_for(desk, brief)
        self.round = 0
        needs_agreement = self.plan.computed and desk.request.careful and not checked
        spared = "agreement" in desk.request.spare
        self.attempts = Attempts(self.plan, needs_agreement and not spared)

    def run(self) -> Attempt:
        """Leaves the scratch copy as the best attempt left it."""
        sampling_ends = self._desk.meter.now() + self._desk.settings.sampling_seconds
        try:
            for _ in range(_rounds(self._desk)):
                self.round += 1
                self._play_round(sampling_ends)
                if self.attempts.settled or self.attempts.exhausted:
                    break
        except ThriceError as error:
            if isinstance(error, Stopped | NobodyThere) or not self.attempts.clean:
                raise
            self._desk.recorder.step(f"No further attempt was possible. {error.cause}", ok=False)
        self._desk.workspace.restore(self.attempts.best.snapshot)
        return self.attempts.best

    def _play_round(self, sampling_ends: float) -> None:
        """Samples until one has no findings. The last round also goes on to break a tie."""
        is_last = self.round == self._desk.settings.rounds
        for _ in range(SAMPLES_A_ROUND if self._desk.request.careful else 1):
            earlier = self._desk.request.earlier_attempts
            attempt = self._attempt(*next_turn(self.plan.approaches, self.attempts.all, earlier))
            wanted = attempt.findings or (is_last and self.attempts.wants_another_opinion)
            if not wanted or self.attempts.exhausted or self._desk.meter.now() > sampling_ends:
                return

    def revise(self, turn: Turn) -> Attempt:
        """Try again on an opinion. The result counts only if no check objects to it."""
        before = self.attempts.clean[-1]
        revised = self._attempt(informed(before.approach), turn)
        return before if revised.findings else revised

    def _attempt(self, approach: Approach, turn: Turn) -> Attempt:
        recorder, workspace = self._desk.recorder, self._desk.workspace
        if self._desk.human.has_amendments:
            raise Replan
        number = recorder.start_attempt()
        place = {"goal": recorder.goal, "round": self.round, "attempt": number}
        recorder.record(AttemptStarted.model_validate(place | {"approach": approach.name}))
        workspace.restore(self._brief.shelf.start)
        if (chosen := self._desk.temperature) is not None:
            turn = replace(turn, temperature=chosen)
        results: tuple[CheckResult, ...]
        try:
            draft = self._draft(approach, turn)
        except Refused as refused:
            draft, results = Draft(), (_refusal(refused),)
            workspace.restore(self._brief.shelf.start)
        except (BadReply, InputError) as error:
            recorder.step(error.cause, ok=False)
            draft, results = Draft(), (_unusable(error),)
        else:
            results = self._judge(draft)
            if all(result.passed for result in results):
                draft = replace(draft, suspicions=suspicions_of(self._brief, draft, workspace))
                draft = rules_checked(self._brief, draft, workspace)
        changes = workspace.changes(self._brief.shelf.start)
        attempt = Attempt(number, approach, draft, changes, workspace.snapshot(), results)
        self.attempts.all.append(attempt)
        judged = {
            "results": results + draft.suspicions + draft.rules + self.attempts.agreement(attempt),
            "best_attempt": self.attempts.best.number,
            "answer": draft.answer,
            "diff": cut_middle(recorder.redacted(changes.unified()), _STORED_DIFF_TOKENS),
        }
        recorder.record(AttemptJudged.model_validate(place | judged))
        if attempt.findings and self._desk.human.has_amendments:
            raise Replan
        return attempt

    def _draft(self, approach: Approach, turn: Turn) -> Draft:
        """Scripts and tools ask before they act. A plain write is shown before anything runs it."""
        desk, start = self._desk, self._brief.shelf.start
        cleared = desk.human.steps_cleared
        desk.calls_out.start_attempt()
        draft = approach.attempt(desk, self._brief, turn)
        keep_keys(desk.workspace, start, desk.parts.toolbox.keys)
        keep_text_forms(desk.workspace, start, self._brief.goal)
        unseen = desk.human.mode == "each_step" and desk.human.steps_cleared == cleared
        if unseen and (changes := desk.workspace.changes(start)):
            desk.human.clear_step(f"Write {', '.join(changes.paths)}", changes.unified())
        return draft

    def _judge(self, draft: Draft) -> tuple[CheckResult, ...]:
        brief, workspace = self._brief, self._desk.workspace
        self._desk.recorder.phase("checking")
        explores = brief.route.kind == "explore" and self._desk.request.mode == "do"
        if not (brief.route.wants_changes or explores):
            workspace.restore(brief.shelf.start)  # a question changes nothing
        by_user = run_checks(self._desk, self._checks, draft.answer)
        changes = workspace.changes(brief.shelf.start)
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
            may_change=(*draft.may_change, *self._desk.request.chosen_files),
        )
        return (*by_user, *built_in_checks(evidence), *draft.results)


def run_checks(desk: Desk, checks: UserChecks, answer: str = "") -> list[CheckResult]:
    """The user's checks, which a resumed run does not repeat on the same files."""
    if not desk.request.done_when:
        return checks.run(answer)
    given = ("checks", desk.recorder.goal, answer)
    return desk.steps.once_on(desk.workspace, given, list[CheckResult], lambda: checks.run(answer))


def _rounds(desk: Desk) -> int:
    rounds = desk.settings.rounds if desk.request.critique else 1
    if "repair" in desk.request.spare:
        return min(rounds, 1 if desk.request.careful else 2)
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
