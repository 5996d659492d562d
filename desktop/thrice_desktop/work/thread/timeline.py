"""A run's goals: what each was taken to mean, its steps and attempts, and their grid."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    ContextChosen,
    Event,
    GoalFinished,
    GoalRead,
    GoalStarted,
    RunFinished,
    RunResumed,
    RunStarted,
    Status,
    StepFinished,
    SuggestionMade,
)
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Disclosure,
    Note,
    Panel,
    column,
    row,
    translate,
)
from thrice_desktop.wording import status_look
from thrice_desktop.work.critique.card import CritiqueCard
from thrice_desktop.work.result.suggestion import SuggestionCard
from thrice_desktop.work.thread.exchanges import Exchanges
from thrice_desktop.work.thread.sentences import goal_sentence
from thrice_desktop.work.thread.step_rows import AttemptLine, ShowPrompt, step_line


class GoalSection(Disclosure):
    change_wanted = Signal()
    use_wanted = Signal(object)
    edit_wanted = Signal(str)

    def __init__(self, text: str, show_prompt: ShowPrompt, is_alone: bool) -> None:
        critique, lines, meaning = CritiqueCard(), column(), Note("flag", "", "accent", "strong")
        change = Button(translate("GoalSection", "Change"), kind="link")
        goal = Panel(row((meaning, 1), column(change, STRETCH)))
        margins = (0, 0, 0, 0) if is_alone else (30, 2, 0, 10)
        body = Panel(column(goal, lines, critique, margins=margins))
        super().__init__(text, lambda: body, icon="circle", role="strong")
        self.critique, self.meaning, self._lines, self._goal = critique, meaning, lines, goal
        self._show_prompt, self._is_alone = show_prompt, is_alone
        self.attempts: dict[int, AttemptLine] = {}
        self.read: GoalRead | None = None
        self.files: tuple[str, ...] = ()  # that it works from
        self.started = self.finished = False
        self._result: int | None = None  # the attempt that the goal ended with
        self.remark.setText(self.tr("Waiting"))
        self.header.setVisible(not is_alone)
        change.setAccessibleName(self.tr("Change the goal"))
        change.clicked.connect(self.change_wanted)
        goal.hide()

    @property
    def agreeing(self) -> int:
        judged = (line.judged for line in self.attempts.values() if line.judged)
        return sum(r.passed for each in judged for r in each.results if r.source == "agreement")

    def add(self, widget: QWidget) -> None:
        self._lines.addWidget(widget)

    def begin(self) -> None:
        self.started, self.finished, self._result = True, False, None
        self._mark(None)
        self.set_open(True)

    def take(self, event: Event) -> None:
        match event:
            case GoalRead():
                self.read, self.files = event, event.files
                self._show_meaning()
            case ContextChosen() if self.read and not self.read.files:
                paths = (each.path for each in event.sources if each.kind == "file")
                self.files = tuple(dict.fromkeys(filter(None, paths)))
                self._show_meaning()
            case AttemptStarted():
                self._start(event)
                self.critique.take(event)
            case AttemptJudged() if line := self.attempts.get(event.attempt):
                line.judge(event)
                self.critique.take(event)
                self._offer_attempts()
            case StepFinished() if line := self.attempts.get(event.attempt or 0):
                line.add(event)
            case StepFinished():
                self.add(step_line(event, self._show_prompt))

    def finish(self, status: Status, best_attempt: int | None) -> None:
        self.finished = True
        self._result = best_attempt if status in ("verified", "unverified") else None
        self._mark(status)
        self.critique.finish(best_attempt)
        for line in self.attempts.values():
            line.cut_short()
        self._offer_attempts()

    def skip(self) -> None:
        self.glyph.set("circle-minus")
        self.remark.setText(self.tr("Skipped"))

    def _show_meaning(self) -> None:
        assert self.read is not None
        words = self.tr("Goal: {0}").format(goal_sentence(self.read, self.files))
        self.meaning.label.setText(words)
        self._goal.show()

    def _start(self, event: AttemptStarted) -> None:
        if again := self.attempts.get(event.attempt):  # after Resume
            again.go_on()
            return
        if before := self.attempts.get(event.attempt - 1):
            before.cut_short()
            before.announce(event.reason)
        line = self.attempts[event.attempt] = AttemptLine(event, self._show_prompt, self._is_alone)
        line.use_wanted.connect(self.use_wanted)
        line.edit_wanted.connect(self.edit_wanted)
        self.add(line)

    def _offer_attempts(self) -> None:
        """Each result once, and not the one that the goal has already."""
        seen = []
        for number in sorted(self.attempts, key=lambda number: number != self._result):
            if judged := (line := self.attempts[number]).judged:
                result = (judged.answer, judged.diff)
                line.offer(number != self._result and result not in seen)
                seen += [result] if judged.offer else []

    def _mark(self, status: Status | None) -> None:
        look = status_look(status)
        self.glyph.set(look.icon, look.tone)
        self.remark.setText(look.word)


class Timeline(Panel):
    """Several goals are a checklist, with the active one open."""

    change_wanted = Signal(int)  # the goal's number
    use_wanted = Signal(object)  # an `AttemptJudged`
    edit_wanted = Signal(str)  # a script

    def __init__(self, show_prompt: ShowPrompt) -> None:
        super().__init__()
        self._show_prompt = show_prompt
        self.goals: dict[int, GoalSection] = {}
        self._sections = column(spacing=4)
        self._suggestions_here = True
        self._goal = 1
        self._exchanges = Exchanges()
        self.setLayout(self._sections)

    @property
    def current(self) -> GoalSection:
        return self.goals[self._goal]

    def take(self, event: Event) -> None:
        if (line := self._exchanges.row_for(event)) is not None:
            self.current.add(line)
        match event:
            case RunResumed():
                for number, section in self.goals.items():
                    if section.started and number > event.goals_finished:
                        section.begin()
            case RunStarted():
                self._list_goals(event)
            case GoalStarted():
                if earlier := self.goals.get(event.goal - 1):
                    earlier.set_open(False)
                self._goal = event.goal
                self.current.begin()
            case GoalRead() | ContextChosen() | AttemptStarted() | AttemptJudged() | StepFinished():
                self.goals[event.goal].take(event)
            case SuggestionMade() if self._suggestions_here:
                self.goals[event.goal].add(SuggestionCard(event))
            case GoalFinished():
                self.goals[event.goal].finish(event.status, event.best_attempt)
            case RunFinished():
                self.end_goals(event.status, is_cached=bool(event.cached_from))

    def end_goals(self, status: Status, is_cached: bool = False) -> None:
        for section in self.goals.values():
            if not (section.started or is_cached):
                section.skip()
            elif not section.finished:
                section.finish(status, None)

    def _list_goals(self, event: RunStarted) -> None:
        # A review's suggestions are its result, and are shown there.
        self._suggestions_here = event.mode != "review"
        for number, text in enumerate(event.goals, 1):
            section = self.goals[number] = GoalSection(
                text, self._show_prompt, len(event.goals) == 1
            )
            section.change_wanted.connect(lambda number=number: self.change_wanted.emit(number))
            section.use_wanted.connect(self.use_wanted)
            section.edit_wanted.connect(self.edit_wanted)
            self._sections.addWidget(section)
