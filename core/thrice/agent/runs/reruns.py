"""Runs that take another's place: the user chose one of its attempts, or changed what it means."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict, Unpack

from thrice.agent.execution.request import Chosen, RunRequest
from thrice.agent.goal.goal import CHANGES
from thrice.agent.runs.run import Run
from thrice.agent.runs.runner import Runner
from thrice.errors import InputError
from thrice.events import AttemptJudged, ChangesSettled, Work
from thrice.messages import msg


class Revision(TypedDict, total=False):
    goals: Sequence[str]
    work: Work | None
    files: Sequence[str | Path]
    script: str | None


def revise(runner: Runner, run_id: str, attended: bool, **revision: Unpack[Revision]) -> Run:
    request = runner.sequel_of(run_id)
    options: Any = {"allow_large": request.allow_large, **revision}
    goals = options.pop("goals", request.goals)
    mode = "do" if revision.get("work") in CHANGES else request.mode
    checked = runner.request(goals, mode, request.folder, options)
    changes = {name: getattr(checked, name) for name in (*revision, "mode")}
    if revision:
        changes |= {"job": None, "again_of": None}  # a saved script knows the old meaning
    return _in_place_of(runner, run_id, request.model_copy(update=changes), attended)


def use_attempt(runner: Runner, run_id: str, attempt: int, goal: int, attended: bool) -> Run:
    services, request = runner.services(), runner.sequel_of(run_id)
    judged = {
        (event.goal, event.attempt): event
        for event in services.journal.events(run_id)
        if isinstance(event, AttemptJudged)
    }.get((goal, attempt))
    if judged is None or judged.offer is None:
        raise InputError(
            msg("Attempt {attempt} has no result to use.", attempt=attempt),
            msg("Choose another attempt."),
        )
    if judged.offer.files:
        if services.store.is_applied(run_id):
            raise InputError(msg("The changes of this task are applied."), msg("Undo them first."))
        services.store.load_attempt(run_id, (goal, attempt))  # before anything is stopped
    changes: dict[str, object] = {
        "chosen": Chosen(run_id=run_id, goal=goal, attempt=attempt, offer=judged.offer),
        "goals": request.goals[goal - 1 :],
        "plan_steps": request.plan_steps[goal - 1 :],
        "script": None,
    }
    if goal > 1 and not judged.offer.files:
        changes["builds_on"] = run_id  # which holds the changes of the goals before
    if any(each.source == "user_check" and not each.passed for each in judged.results):
        changes["done_when"] = ()  # overruled, so nothing can verify the result
    return _in_place_of(runner, run_id, request.model_copy(update=changes), attended)


def _in_place_of(runner: Runner, run_id: str, request: RunRequest, attended: bool) -> Run:
    runner.end([run_id])
    fresh = {"cache": False, "yes": False, "earlier_attempts": 0, "attended": attended}
    journal = runner.services().journal
    if journal.changes_of(run_id) == "pending" and request.builds_on != run_id:
        journal.append(run_id, ChangesSettled(changes="superseded"))  # they can still be applied
    return runner.start(request.model_copy(update=fresh))
