"""The other turns of a task's thread, each in short: the user's words and how it ended."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.events import Changes, FeedbackGiven, RunFinished, RunStarted
from thrice_desktop.languages import answer_in_words
from thrice_desktop.widgets import (
    STRETCH,
    Badge,
    Button,
    Label,
    Panel,
    ProseView,
    clear,
    column,
    restyle,
    row,
)
from thrice_desktop.wording import changes_look, has_result, status_look
from thrice_desktop.work.thread.sentences import said_by_user

MOST_SHOWN = 20  # on either side of the open one
_LONGEST_WORDS = 2000
_MOST_LINES, _LONGEST_ANSWER = 14, 1200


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


class Said(Panel):
    """The user's words."""

    def __init__(self, words: str) -> None:
        cut = words[:_LONGEST_WORDS] + "…" * (len(words) > _LONGEST_WORDS)
        bubble = Panel(
            column(Label(cut, wrap=True, selectable=True), margins=(12, 8, 12, 8)), "well"
        )
        restyle(bubble, ground="accent")
        super().__init__(column(bubble, margins=(0, 2, 0, 2)))


class Turns(Panel):
    opened = Signal(str)  # a run

    def __init__(self) -> None:
        super().__init__()
        self._rows = column(spacing=18)
        self.setLayout(self._rows)
        self.hide()

    def show_turns(self, turns: tuple[Turn, ...]) -> None:
        clear(self._rows)
        for turn in turns:
            self._rows.addWidget(self._turn(turn))
        self.setVisible(bool(turns))

    def _turn(self, turn: Turn) -> Panel:
        words, end = said_by_user(turn.started), turn.end
        box = column(Said(words), spacing=6)
        if end and has_result(end):
            whole = answer_in_words(end)
            short = "\n".join(whole[:_LONGEST_ANSWER].split("\n")[:_MOST_LINES])
            box.addWidget(answer := ProseView(self.tr("An answer of this task")))
            answer.set_markdown(short if short == whole else f"{short}\n\n…")
        facts = row(spacing=6)
        if not end or end.status != "unverified":
            facts.addWidget(Badge(*status_look(end.status if end else None)))
        elif end.doubts:
            facts.addWidget(Badge("triangle-alert", self.tr("In doubt"), "warn"))
        if look := changes_look(turn.changes, turn.in_part):
            facts.addWidget(Badge(*look))
        show = Button(self.tr("Show"), partial(self.opened.emit, turn.started.run_id), kind="link")
        show.setAccessibleName(self.tr("Show “{0}”").format(words[:80]))
        box.addLayout(row(facts, STRETCH, show))
        return Panel(box)
