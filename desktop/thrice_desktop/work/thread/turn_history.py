"""The turns around one run of a thread, as the journal has them."""

from dataclasses import dataclass

from thrice.app import Thrice
from thrice.events import Changes, FeedbackGiven, RunFinished, RunStarted

MOST_SHOWN = 20  # on either side of the open one


@dataclass(frozen=True)
class Turn:
    started: RunStarted
    end: RunFinished | None
    changes: Changes
    in_part: bool
    kept_as_rules: tuple[str, ...]  # the replies to it that are remembered


@dataclass(frozen=True)
class Thread:
    """Around one run."""

    first: RunStarted | None = None
    earlier: tuple[Turn, ...] = ()
    later: tuple[Turn, ...] = ()


def thread_of(thrice: Thrice, run_id: str) -> Thread:
    """Not for the GUI thread."""
    runs = thrice.thread(run_id)
    ids = [run.id for run in runs]
    if run_id not in ids:  # a trial
        return Thread()

    def turns(start: int, end: int) -> tuple[Turn, ...]:
        found = []
        for run in runs[max(0, start) : end]:
            events = thrice.journal.events_if_sound(run.id)
            if events and isinstance(started := events[0], RunStarted):
                ending = next((each for each in events if isinstance(each, RunFinished)), None)
                in_part = run.changes == "applied" and thrice.is_partly_applied(run.id)
                rules = (
                    e.redone_as for e in events if isinstance(e, FeedbackGiven) and e.memory_id
                )
                found.append(Turn(started, ending, run.changes, in_part, (*filter(None, rules),)))
        return tuple(found)

    place = ids.index(run_id)
    first = next((turn.started for turn in turns(0, min(place, 1))), None)
    return Thread(first, turns(place - MOST_SHOWN, place), turns(place + 1, place + 1 + MOST_SHOWN))
