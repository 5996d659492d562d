"""What a finished run leaves in the memory."""

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.learning.examples import followed, leave_example
from thrice.agent.learning.worked import Worked
from thrice.events import GoalFinished, RunFinished
from thrice.text import cut_middle


def learn_from(services: Services, request: RunRequest, run_id: str, finished: RunFinished) -> None:
    if not request.memory or request.replay or finished.cached_from:
        return
    memory, failed = services.memory, finished.status == "failed"
    used = [*filter(None, (memory.get(s.memory_id) for s in finished.sources if s.memory_id))]
    shown = [entry for entry in used if Worked.of(entry)]
    used = [entry for entry in used if entry not in shown] + followed(services, run_id, shown)
    memory.record_use([entry.id for entry in used], run_id)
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
    is_verified = finished.status == "verified"
    if is_verified or (finished.changes == "applied" and not (failed or finished.doubts)):
        leave_example(services, request, run_id, approved=is_verified)


def _was_judged(services: Services, run_id: str) -> bool:
    """A goal that lacked a file, or ran out of time, says nothing about the memories."""
    ends = [event for event in services.journal.events(run_id) if isinstance(event, GoalFinished)]
    return bool(ends) and ends[-1].best_attempt is not None
