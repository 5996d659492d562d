"""Making one attempt, and gathering the evidence on it."""

from dataclasses import replace

from thrice.agent.checks import UserChecks
from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.facts import facts_about
from thrice.agent.checks.hints import hints_about
from thrice.agent.checks.verdicts import hint, verdict
from thrice.agent.execution.context import RunContext
from thrice.agent.execution.interruptions import Refused
from thrice.agent.goal.goal import Goal
from thrice.agent.learning.compliance import rules_checked
from thrice.agent.loop.attempts import UNSURE_CHECK, Attempt
from thrice.agent.loop.right_answer import answer_checked
from thrice.agent.loop.turns import SURELY_A_CHANGE, SURELY_AN_ANSWER, Move
from thrice.agent.strategies.base import Draft
from thrice.agent.strategies.steps import STEPS
from thrice.errors import BadReply, InputError
from thrice.events import CheckResult
from thrice.messages import msg
from thrice.workspace import ChangeSet
from thrice.workspace.text_forms import keep_text_forms

_AS_ASKED = msg("Does what the goal asks")


def make_attempt(
    run: RunContext, goal: Goal, checks: UserChecks, move: Move, number: int
) -> Attempt:
    """`goal` has its odds as they were read, whichever way the move takes it."""
    workspace, start = run.workspace, move.brief.folder.start
    results: tuple[CheckResult, ...]
    try:
        draft = _drafted(run, move)
    except Refused as refused:
        said = {"expected": msg("Every step is approved."), "happened": str(refused)}
        draft = Draft()
        results = (
            CheckResult(name=msg("You approve each step"), source="user", passed=False, **said),
        )
        workspace.restore(start)
    except (BadReply, InputError) as error:
        run.recorder.step(error.cause, ok=False)
        expected = msg("A complete reply in the form that was asked for.")
        draft, results = Draft(), (verdict(msg("The reply is usable"), str(error), expected),)
    else:
        is_meant = run.request.script or (move.strategy is STEPS and not run.request.work)
        is_an_accident = goal.change_odds < SURELY_AN_ANSWER and not is_meant
        if is_an_accident or run.request.mode != "do":
            workspace.restore(start)  # a question changes nothing
        results = _judged(run, goal, checks, move, draft)
    changes, meant = workspace.changes(start), move.brief.goal.wants_change
    if changes and not run.request.script:
        draft = replace(draft, answer="")  # what was done is told from the disk
    return Attempt(
        number, move.strategy, meant, move.material, draft, changes, workspace.snapshot(), results
    )


def run_checks(run: RunContext, checks: UserChecks, answer: str = "") -> list[CheckResult]:
    """The user's checks, which a resumed run does not repeat on the same files."""
    if not run.request.done_when:
        return [*checks.run(answer), *answer_checked(run.request, answer)]
    given = ("checks", run.recorder.goal, answer)
    found = run.steps.once_on(run.workspace, given, list[CheckResult], lambda: checks.run(answer))
    return [*found, *answer_checked(run.request, answer)]


def _drafted(run: RunContext, move: Move) -> Draft:
    """Scripts and tools ask before they act. A plain write is shown before anything runs it."""
    start, cleared = move.brief.folder.start, run.user.steps_cleared
    run.calls_out.start_attempt()
    draft = move.strategy.attempt(run, move.brief, move.material, move.turn)
    run.secrets.put_back(run.workspace, start)
    keep_text_forms(run.workspace, start, draft.script)
    unseen = run.user.mode == "each_step" and run.user.steps_cleared == cleared
    if unseen and (changes := run.workspace.changes(start)):
        run.user.clear_step(msg("Write {paths}", paths=", ".join(changes.paths)), changes.unified())
    return draft


def _judged(
    run: RunContext, goal: Goal, checks: UserChecks, move: Move, draft: Draft
) -> tuple[CheckResult, ...]:
    brief = move.brief
    run.recorder.phase("checking")
    by_user = run_checks(run, checks, draft.answer)
    changes = run.workspace.changes(brief.folder.start)
    evidence = Evidence(
        goal=goal,
        answer=draft.answer,
        changes=changes,
        script=draft.script,
        outcome=draft.outcome,
        sources=[ground for ground in draft.grounds if ground],
        check_text=brief.checks.text,
        needs_change=brief.goal.wants_change and not (run.request.script and draft.answer),
        targets=(*move.material.targets, *run.request.chosen_files),
        drafts=[path for path in move.material.targets if path not in run.workspace.opened.entries],
        is_checked=bool(by_user),
    )
    results = (*by_user, *facts_about(evidence), *draft.results)
    if any(not each.passed and each.source != "hint" for each in results):
        return results
    hints = [*hints_about(evidence), *_other_sort(run, goal, changes)]
    hints += [hint(UNSURE_CHECK, doubt) for doubt in checks.doubts()]
    rules = (
        () if draft.script or draft.outcome else rules_checked(brief, draft.answer, evidence.edits)
    )
    return (*results, *hints, *rules)


def _other_sort(run: RunContext, goal: Goal, changes: ChangeSet) -> list[CheckResult]:
    """A script of the user's own says more about the goal than its wording does."""
    most, least = (SURELY_A_CHANGE + 0.15, 0.03) if run.request.script else (0.5, 0.5)
    if not changes and goal.change_odds > most:
        return [hint(_AS_ASKED, msg("No file was changed, though the goal seems to ask for that."))]
    if changes and goal.change_odds < least:
        return [
            hint(_AS_ASKED, msg("Files were changed, though the goal seems to ask for an answer."))
        ]
    return []
