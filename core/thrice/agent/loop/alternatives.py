"""Keeping the attempts that the user may choose, and taking up the one that they chose."""

from contextlib import suppress

from thrice.agent.checks import UserChecks
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import CannotDo, RunContext
from thrice.agent.execution.request import Chosen
from thrice.agent.loop.attempts import Attempt
from thrice.agent.loop.endings import GoalOutcome, offer_of
from thrice.agent.loop.judging import run_checks
from thrice.errors import StorageError
from thrice.events import Offer
from thrice.messages import msg


def keep(run: RunContext, brief: Brief, attempt: Attempt) -> Offer | None:
    """While the copy is as the attempt left it. The user may overrule their own check, no other."""
    request, recorder = run.request, run.recorder
    is_sound = all(finding.source == "user_check" for finding in attempt.findings)
    has_a_place = request.folder or not attempt.changes
    if not (request.attended and is_sound and has_a_place):
        return None
    with suppress(StorageError):  # a full disk costs the choice, and not the run
        if request.folder and attempt.changes:
            changes = run.workspace.changes().changed(inputs=run.workspace.inputs())
            place = (recorder.goal, attempt.number)
            run.services.store.keep_attempt(recorder.run_id, place, request.folder, changes)
        return offer_of(brief, attempt)
    return None


def take_chosen(run: RunContext, chosen: Chosen, checks: UserChecks) -> GoalOutcome:
    """The checks run again, since the folder may have changed meanwhile."""
    workspace, offer = run.workspace, chosen.offer
    if offer.files:
        changes = run.services.store.load_attempt(chosen.run_id, (chosen.goal, chosen.attempt))
        workspace.restore(workspace.opened)  # they hold those of the earlier goals too
        workspace.lay(changes, msg("Run the task again."))
    for result in run_checks(run, checks, offer.answer):
        if not result.passed:
            raise CannotDo(
                msg("That attempt no longer passes “{check}”.", check=result.name),
                msg("Run the task again."),
            )
    return GoalOutcome(
        "unverified",
        offer.answer,
        offer.sources,
        offer.doubts,
        changed=offer.files,
        coverage=offer.coverage,
    )
