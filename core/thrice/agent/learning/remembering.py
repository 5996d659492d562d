"""What a finished run leaves in the memory."""

from thrice.agent.parts import Parts
from thrice.agent.request import RunRequest
from thrice.events import RunFinished
from thrice.text import cut_middle


def learn_from(parts: Parts, request: RunRequest, run_id: str, finished: RunFinished) -> None:
    if not request.memory or request.replay or finished.cached_from:
        return
    memory, failed = parts.memory, finished.status == "failed"
    memory.record_use([each.memory_id for each in finished.sources if each.memory_id], run_id)
    if finished.status != "unverified":
        memory.record_outcome(run_id, helped=not failed)
    text = f"{cut_middle(' '.join(request.goals), 200)}\n{finished.status.capitalize()}."
    score = {"verified": 1.0, "unverified": 0.6, "failed": 0.0}[finished.status]
    surprising = bool(finished.doubts)
    memory.add_episode(run_id, request.namespace, text, score, failed=failed, surprising=surprising)
