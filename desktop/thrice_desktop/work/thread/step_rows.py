"""A sentence for each step and each attempt. Code, output and prompts are behind "Details"."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.agent.strategies.reply import REPLY
from thrice.events import AttemptJudged, AttemptStarted, Reason, StepFinished
from thrice_desktop.languages import in_words, result_in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    Button,
    CodeView,
    Disclosure,
    Label,
    Note,
    Panel,
    clear,
    column,
    row,
    translate,
)
from thrice_desktop.work.thread.sentences import under_way, verdict_on, what_comes_next

# Takes a prompt's id and the view that is to show it.
ShowPrompt = Callable[[int, CodeView], None]


class Line(Panel):
    """A sentence. With `fill`, it has details, which are made when they are first opened."""

    def __init__(
        self, icon: str, words: str, tone: Tone, fill: Callable[[], list[QWidget]] | None = None
    ) -> None:
        super().__init__()
        self.note, self._fill = Note(icon, words, tone), fill
        self.details_button = Button(translate("Thread", "Details"), self.refill, kind="link")
        self.details_button.setCheckable(True)
        self.details_button.setAccessibleDescription(words)
        self._details = column(spacing=4, margins=(24, 2, 0, 6))
        self._box, self.below = Panel(self._details), column(spacing=0, margins=(20, 0, 0, 0))
        top = row((self.note, 1), column(self.details_button, STRETCH))
        self.setLayout(column(top, self.below, self._box, spacing=2))
        self.details_button.setVisible(fill is not None)
        self._box.hide()

    def say(self, icon: str, words: str, tone: Tone) -> None:
        self.note.glyph.set(icon, tone)
        self.note.label.setText(words)
        self.details_button.setAccessibleDescription(words)

    def refill(self) -> None:
        clear(self._details)
        is_open = self.details_button.isChecked()
        for part in self._fill() if self._fill and is_open else ():
            self._details.addWidget(part)
        self._box.setVisible(is_open)


def step_line(step: StepFinished, show_prompt: ShowPrompt) -> Line:
    has_details = step.script or step.output or step.prompt_id is not None
    return Line(
        "dot" if step.ok else "x",
        in_words(step.summary),
        "muted" if step.ok else "bad",
        (lambda: _details_of(step, show_prompt)) if has_details else None,
    )


def _details_of(step: StepFinished, show_prompt: ShowPrompt) -> list[QWidget]:
    parts: list[QWidget] = []
    if step.script:
        parts.append(CodeView(translate("Thread", "Script"), step.script.rstrip(), "script.py"))
    if step.output:
        parts.append(CodeView(translate("Thread", "Output"), step.output.rstrip()))
    if (prompt_id := step.prompt_id) is not None:
        title = translate("Thread", "Prompt and reply")

        def prompt() -> CodeView:
            show_prompt(prompt_id, view := CodeView(title, max_lines=20))
            return view

        parts.append(Disclosure(title, prompt, role="caption"))
    return parts


class AttemptLine(Line):
    use_wanted = Signal(object)  # its `AttemptJudged`
    edit_wanted = Signal(str)  # its script

    def __init__(self, started: AttemptStarted, show_prompt: ShowPrompt, can_edit: bool) -> None:
        super().__init__(SPINNER, under_way(started), "accent", self._parts)
        self.judged: AttemptJudged | None = None
        self._started, self._show_prompt, self._can_edit = started, show_prompt, can_edit
        self._steps: list[StepFinished] = []
        self._next = ""
        self._use = Button(self.tr("Use this attempt"), self._choose, kind="link")
        self._use.setAccessibleName(self.tr("Use attempt {0}").format(started.attempt))
        self.below.addWidget(self._use)
        self._use.hide()

    def add(self, step: StepFinished) -> None:
        self._steps.append(step)
        self.refill()

    def judge(self, judged: AttemptJudged) -> None:
        self.judged = judged
        self._tell()
        self.refill()

    def announce(self, reason: Reason) -> None:
        """Why another attempt follows this one."""
        self._next = what_comes_next(reason, self.judged) if self.judged else ""
        self._tell()

    def go_on(self) -> None:
        if not self.judged:
            self.say(SPINNER, under_way(self._started), "accent")

    def cut_short(self) -> None:
        if not self.judged:
            words = self.tr("Attempt {0} was cut short.").format(self._started.attempt)
            self.say("circle-minus", words, "muted")

    def offer(self, is_open: bool) -> None:
        self._use.setVisible(is_open and bool(self.judged and self.judged.offer))

    def _tell(self) -> None:
        if self.judged:
            look = verdict_on(self.judged, quotes=self._started.approach != REPLY.name)
            self.say(look.icon, f"{look.word} {self._next}".strip(), look.tone)

    def _choose(self) -> None:
        self.use_wanted.emit(self.judged)

    def _parts(self) -> list[QWidget]:
        way = self.tr("Its way: {0}").format(in_words(self._started.approach))
        parts: list[QWidget] = [Label(way, "small", wrap=True)]
        for step in self._steps:
            parts.append(Label(in_words(step.summary), "caption", wrap=True))
            parts += _details_of(step, self._show_prompt)
        shown = [step.output.strip() for step in self._steps]
        for result in map(result_in_words, self.judged.results if self.judged else ()):
            happened = result.happened.strip()
            if not result.passed and not any(happened in output for output in shown):
                parts += [Label(result.name, "caption", wrap=True), CodeView(result.name, happened)]
        if self._can_edit and self.judged and (script := self.judged.script):
            words = self.tr("Edit the script and run it")
            parts.append(Button(words, lambda: self.edit_wanted.emit(script), icon="pencil"))
        return parts
