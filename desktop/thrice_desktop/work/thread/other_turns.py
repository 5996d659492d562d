"""The other turns of a task's thread, each in short: the user's words and how it ended."""

from functools import partial

from PySide6.QtCore import Signal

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
from thrice_desktop.work.thread.turn_history import Turn

_LONGEST_WORDS = 2000
_MOST_LINES, _LONGEST_ANSWER = 14, 1200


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
