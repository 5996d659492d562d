"""The goals as a checklist, each with its critique, suggestions and steps."""

from thrice.agent.loop.review import CODE_ANGLES
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    Event,
    GoalFinished,
    GoalStarted,
    RunFinished,
    RunResumed,
    RunStarted,
    Status,
    StepFinished,
    SuggestionMade,
)
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import (
    STRETCH,
    Badge,
    Disclosure,
    ElidedLabel,
    Label,
    Panel,
    column,
    row,
)
from thrice_desktop.wording import status_look
from thrice_desktop.work.critique.card import CritiqueCard
from thrice_desktop.work.thread.exchanges import Exchanges
from thrice_desktop.work.thread.steps import ShowPrompt, StepList


class SuggestionCard(Panel):
    def __init__(self, suggestion: SuggestionMade) -> None:
        super().__init__(role="card")
        place = suggestion.path or ""
        if place and suggestion.line:
            place = self.tr("{0}, line {1}").format(place, suggestion.line)
        angle = in_words(suggestion.angle) if suggestion.angle in CODE_ANGLES else suggestion.angle
        about = ElidedLabel(" · ".join(filter(None, [angle, place])), "small")
        quote = Label(suggestion.quote, "muted", wrap=True, selectable=True)
        self.setLayout(
            column(
                row(Badge("lightbulb", self.tr("Suggestion"), "warn"), (about, 1)),
                Panel(column(quote, margins=(8, 0, 0, 0)), role="quote"),
                Label(suggestion.text, wrap=True, selectable=True),
                margins=12,
            )
        )


class GoalSection(Disclosure):
    def __init__(self, text: str, show_prompt: ShowPrompt, is_alone: bool) -> None:
        critique, suggestions, steps = CritiqueCard(), column(), StepList(show_prompt)
        margins = (0, 0, 0, 0) if is_alone else (30, 2, 0, 10)
        body = Panel(column(critique, suggestions, steps, spacing=12, margins=margins))
        super().__init__(text, lambda: body, icon="circle", role="strong")
        self.critique, self.suggestions, self.steps = critique, suggestions, steps
        self.started = self.finished = False
        self.remark.setText(self.tr("Waiting"))
        self.header.setVisible(not is_alone)  # a lone goal is the task's title

    def begin(self) -> None:
        self.started, self.finished = True, False
        self._mark(None)
        self.set_open(True)

    def finish(self, status: Status, best_attempt: int | None) -> None:
        self.finished = True
        self._mark(status)
        self.critique.finish(best_attempt)
        self.steps.finish(best_attempt)

    def skip(self) -> None:
        self.glyph.set("circle-minus")
        self.remark.setText(self.tr("Skipped"))

    def _mark(self, status: Status | None) -> None:
        look = status_look(status)
        self.glyph.set(look.icon, look.tone)
        self.remark.setText(look.word)


class Timeline(Panel):
    def __init__(self, show_prompt: ShowPrompt) -> None:
        super().__init__()
        self._show_prompt = show_prompt
        self.goals: dict[int, GoalSection] = {}
        self._sections = column(spacing=4)
        self._suggestions_here = True
        self._goal = 1
        self._exchanges = Exchanges()
        self._nothing_yet = Label(self.tr("Steps and critique rounds appear here."), "muted")
        self.setLayout(column(self._sections, self._nothing_yet, STRETCH, spacing=0))

    @property
    def is_empty(self) -> bool:
        return len(self.goals) == 1 and self.goals[1].steps.isHidden()

    def take(self, event: Event) -> None:
        if (line := self._exchanges.row_for(event)) is not None:
            self.goals[self._goal].steps.add_row(line)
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
                self.goals[event.goal].begin()
            case AttemptStarted() | AttemptJudged():
                self.goals[event.goal].critique.take(event)
                self.goals[event.goal].steps.take(event)
            case StepFinished():
                self.goals[event.goal].steps.take(event)
            case SuggestionMade() if self._suggestions_here:
                self.goals[event.goal].suggestions.addWidget(SuggestionCard(event))
            case GoalFinished():
                self.goals[event.goal].finish(event.status, event.best_attempt)
            case RunFinished():
                self.end_goals(event.status, is_cached=bool(event.cached_from))
        self._nothing_yet.setVisible(self.is_empty)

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
            self.goals[number] = GoalSection(text, self._show_prompt, len(event.goals) == 1)
            self._sections.addWidget(self.goals[number])
