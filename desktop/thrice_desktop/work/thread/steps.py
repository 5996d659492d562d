"""What was done, a sentence each, opening to the script, its output and the prompt."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QBoxLayout, QWidget

from thrice.events import AttemptJudged, AttemptStarted, StepFinished
from thrice_desktop.languages import in_words, step_in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import SPINNER, CodeView, Disclosure, Label, Note, Panel, column

# Takes a prompt's id and the view that is to show it.
ShowPrompt = Callable[[int, CodeView], None]


class _AttemptSteps(Disclosure):
    """Its rows are built when it is opened, as a goal may have dozens of attempts."""

    def __init__(self, title: str, make_row: Callable[[StepFinished], QWidget]) -> None:
        super().__init__(title, self._build_rows, icon=SPINNER, tone="accent")
        self._make_row = make_row
        self._steps: list[StepFinished] = []
        self._rows: QBoxLayout | None = None

    def add(self, step: StepFinished) -> None:
        self._steps.append(step)
        if self._rows is not None:
            self._rows.addWidget(self._make_row(step))

    def _build_rows(self) -> QWidget:
        self._rows = column(*map(self._make_row, self._steps), spacing=0, margins=(22, 0, 0, 0))
        return Panel(self._rows)


class StepList(Panel):
    def __init__(self, show_prompt: ShowPrompt) -> None:
        super().__init__()
        self._show_prompt = show_prompt
        self.attempts: dict[int, _AttemptSteps] = {}
        self._to_open = 0
        self._opened: _AttemptSteps | None = None
        self._opening = QTimer(self, singleShot=True)
        self._opening.timeout.connect(self._open)
        self._rows = column(spacing=0)
        self.setLayout(column(Label(self.tr("Steps"), "heading"), self._rows, spacing=6))
        self.hide()

    def take(self, event: AttemptStarted | AttemptJudged | StepFinished) -> None:
        self.show()
        group = self.attempts.get(event.attempt or 0)
        match event:
            case AttemptStarted():
                self._start(event)
            case AttemptJudged() if group and all(result.passed for result in event.results):
                group.glyph.set("circle-check", "good")
            case AttemptJudged() if group:
                group.glyph.set("circle-x", "bad")
            case StepFinished() if group:
                group.add(event)
            case StepFinished():
                self._rows.addWidget(self._row(event))

    def add_row(self, widget: QWidget) -> None:
        self.show()
        self._rows.addWidget(widget)

    def finish(self, best_attempt: int | None) -> None:
        for group in self.attempts.values():
            if group.glyph.name == SPINNER:
                group.glyph.set("circle-minus")
        if best_attempt is not None:
            self._open_soon(best_attempt)

    def _open_soon(self, number: int) -> None:
        """Of a stored run's many attempts, only the last to be asked for is ever opened."""
        self._to_open = number
        self._opening.start()

    def _open(self) -> None:
        if self._opened:
            self._opened.set_open(False)
        self._opened = self.attempts.get(self._to_open)
        if self._opened:
            self._opened.set_open(True)

    def _start(self, event: AttemptStarted) -> None:
        if again := self.attempts.get(event.attempt):  # after Resume
            again.glyph.set(SPINNER, "accent")
            return
        title = self.tr("Attempt {0}").format(event.attempt)
        group = _AttemptSteps(
            " · ".join(filter(None, [title, in_words(event.approach)])), self._row
        )
        self.attempts[event.attempt] = group
        self._rows.addWidget(group)
        self._open_soon(event.attempt)

    def _row(self, step: StepFinished) -> QWidget:
        icon = "dot" if step.ok else "x"
        tone: Tone = "muted" if step.ok else "bad"
        if step.script or step.output or step.prompt_id is not None:
            return Disclosure(
                step_in_words(step.summary), lambda: self._details(step), icon=icon, tone=tone
            )
        return Panel(column(Note(icon, step_in_words(step.summary), tone), margins=(6, 5, 6, 5)))

    def _details(self, step: StepFinished) -> QWidget:
        box = column(spacing=4, margins=(6, 0, 0, 8))
        for name, text, file_name in [
            (self.tr("Script"), step.script, "script.py"),
            (self.tr("Output"), step.output, ""),
        ]:
            if text:
                box.addWidget(Label(name, "caption"))
                box.addWidget(CodeView(name, text.rstrip(), file_name))
        if (prompt_id := step.prompt_id) is not None:
            title = self.tr("Prompt and reply")
            prompt = Disclosure(title, lambda: self._prompt(title, prompt_id), role="caption")
            prompt.set_open(box.count() == 0)
            box.addWidget(prompt)
        return Panel(box)

    def _prompt(self, name: str, prompt_id: int) -> CodeView:
        view = CodeView(name, max_lines=20)
        self._show_prompt(prompt_id, view)
        return view
