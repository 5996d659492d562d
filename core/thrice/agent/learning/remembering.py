"""What a finished run leaves in the memory."""

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.learning.examples import leave_example
from thrice.agent.learning.solutions.solution import solution_of
from thrice.events import GoalFinished, RunFinished
from thrice.text import cut_middle


def learn_from(services: Services, request: RunRequest, run_id: str, finished: RunFinished) -> None:
    if not request.memory or request.replay or finished.cached_from:
        return
    memory, failed = services.memory, finished.status == "failed"
    memory.record_use([each.memory_id for each in finished.sources if each.memory_id], run_id)
    if finished.status == "verified" or (failed and _was_judged(services, run_id)):
        memory.record_outcome(run_id, helped=not failed)
    goals = services.toolbox.keys.redact(" ".join(request.goals))
    text = f"{cut_middle(goals, 200)}\n{finished.status.capitalize()}."
    score = {"verified": 1.0, "unverified": 0.6, "failed": 0.0}[finished.status]
    memory.add_episode(
        run_id,
        request.namespace,
        text,
        score,
        failed=failed,
        surprising=bool(finished.doubts),
        corrected=bool(request.corrections),
    )
    if not failed and _is_vouched_for(services, run_id, finished):
        approved = finished.status == "verified" or finished.changes == "applied"
        leave_example(services, request, run_id, approved=approved)


def _was_judged(services: Services, run_id: str) -> bool:
    """A goal that lacked a file, or ran out of time, says nothing about the memories."""
    ends = [event for event in services.journal.events(run_id) if isinstance(event, GoalFinished)]
    return bool(ends) and ends[-1].best_attempt is not None


def _is_vouched_for(services: Services, run_id: str, finished: RunFinished) -> bool:
    """An answer has no diff to approve, so two solutions that agree stand in for that."""
    if finished.status == "verified" or finished.doubts:
        return finished.status == "verified"
    if finished.files:
        return finished.changes == "applied"
    solution = solution_of(services.journal.database, run_id)
    return bool(solution and solution.confirmed)
