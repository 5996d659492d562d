"""What the user's word on a finished run does to its memories, its example and the cache."""

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.learning.examples import drop_examples, leave_example
from thrice.events import FeedbackGiven
from thrice.journal import Journal


def weigh(services: Services, request: RunRequest, run_id: str, *, good: bool) -> None:
    """A run from the cache stands for the one that did the work."""
    finished = services.journal.ending(run_id)
    if finished.status == "stopped" or finished.problem or request.replay:
        return  # an outage says nothing about the memories
    worked = finished.cached_from or run_id
    services.memory.record_outcome(worked, helped=good)
    if not good:
        _clear_cache(services.journal, run_id)
        used = {source.memory_id for source in finished.sources if source.memory_id}
        drop_examples(services.memory, worked, used)
    elif request.memory and finished.status != "failed":
        leave_example(services, request, worked)


def was_faulted(journal: Journal, run_id: str) -> bool:
    """Whether the user's last word on it was a thumb down or a correction."""
    events = journal.events_if_sound(run_id)
    said = [event.kind for event in events if isinstance(event, FeedbackGiven)]
    return bool(said) and said[-1] != "up"


def _clear_cache(journal: Journal, run_id: str) -> None:
    with journal.database.transaction() as connection:
        connection.execute(
            "UPDATE runs SET cache_key = NULL"
            " WHERE cache_key = (SELECT cache_key FROM runs WHERE id = ?)",
            [run_id],
        )
