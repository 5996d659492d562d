"""What the user's word on a finished run does to its memories, its example and the cache."""

from thrice.agent.execution.request import RunRequest
from thrice.agent.execution.services import Services
from thrice.agent.learning.examples import blame_examples, leave_example, work_of
from thrice.agent.learning.worked import Worked
from thrice.errors import InputError
from thrice.events import FeedbackGiven
from thrice.journal import Journal
from thrice.messages import msg
from thrice.text import words

_LONGEST_VALUE = 8  # words; a longer answer to a reply is a text in its own right


def weigh(services: Services, request: RunRequest, run_id: str, *, good: bool) -> None:
    """A run from the cache stands for the one that did the work."""
    finished = services.journal.ending(run_id)
    if finished.status == "stopped" or finished.problem or request.replay:
        return  # an outage says nothing about the memories
    worked = finished.cached_from or run_id
    services.memory.record_outcome(worked, helped=good)
    if not good:
        _clear_cache(services.journal, run_id)
        blame_examples(services, worked)
    elif request.memory and finished.status != "failed":
        leave_example(services, request, worked)


def reworded(services: Services, request: RunRequest, run_id: str, answer: str) -> Worked | None:
    """The run's draft in the user's words. None if `answer` is a value to check results by."""
    finished = services.journal.ending(run_id)
    draft = work_of(services, finished.cached_from or run_id)[0]
    if draft and draft.method == "write" and (draft.path or len(words(answer)) > _LONGEST_VALUE):
        return draft.model_copy(update={"solution": answer})
    if finished.files or request.mode == "review":
        raise InputError(
            msg("This task has no single answer."),
            msg("Correct it in a sentence, or give it a check."),
        )
    return None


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
