"""How a run ended: its answer, how far that can be trusted, and the user's word on it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from thrice.events import FeedbackGiven, RunFinished
from thrice_desktop.languages import answer_in_words, in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    Action,
    Banner,
    Button,
    Field,
    Flow,
    Label,
    Note,
    Panel,
    ProseView,
    column,
    restyle,
    row,
)
from thrice_desktop.widgets.focus import take_focus
from thrice_desktop.wording import has_result
from thrice_desktop.work.thread.sentences import coverage_sentence

_MOST_LINES, _LONGEST_ANSWER = 3, 300  # in the thread, if it also stands beside it


class Verdict(Panel):
    """What a result covers, which checks stand behind it, and what stayed in doubt."""

    def __init__(self, end: RunFinished, confidence: str) -> None:
        super().__init__()
        self._blocks = column()
        self.setLayout(self._blocks)
        for coverage in end.coverage:
            tone: Tone = "muted" if coverage.done == coverage.total else "warn"
            self._blocks.addWidget(Note("list-checks", coverage_sentence(coverage), tone))
        if end.passed_checks:
            self._add(self.tr("Failed before, passes now"), end.passed_checks, "check", "good")
        if end.still_passing:
            self._add(self.tr("Passed already, still passes"), end.still_passing, "check", "muted")
        if end.doubts:
            self._add(confidence or self.tr("Still in doubt"), end.doubts, "triangle-alert", "warn")
        elif confidence:
            self._blocks.addWidget(Note("scale", confidence))

    def _add(self, title: str, lines: Sequence[str], icon: str, tone: Tone) -> None:
        notes = (Note(icon, in_words(line), tone) for line in lines)
        heading = Label(title, "strong", wrap=True)
        block = Panel(column(heading, *notes, spacing=6, margins=12), role="well")
        restyle(block, ground=tone)
        self._blocks.addWidget(block)


class Rating(Panel):
    rated = Signal(bool, str)  # and the right answer, if the user gave one

    def __init__(self, copy: Action) -> None:
        super().__init__()
        self._given: bool | None = None
        self._thumbs = {
            True: Button(
                self.tr("Right"), lambda: self._rate(True), icon="thumbs-up", kind="quiet"
            ),
            False: Button(
                self.tr("Wrong"), lambda: self._rate(False), icon="thumbs-down", kind="quiet"
            ),
        }
        self.tell = Button(self.tr("The right answer is…"), self._ask, kind="quiet")
        self.copy = Button(self.tr("Copy"), copy, icon="copy", kind="quiet")
        self._answer = Field(self.tr("The right answer"))
        self._answer.returnPressed.connect(self._send)
        self._form = Panel(row((self._answer, 1), Button(self.tr("Keep it"), self._send)))
        self._kept = Label(role="small", wrap=True, selectable=True)
        buttons = Panel(Flow(*self._thumbs.values(), self.tell, self.copy, spacing=0))
        self.setLayout(column(buttons, self._form, self._kept, spacing=4))
        for button in (*self._thumbs.values(), self.tell):
            button.setCheckable(True)
        self._form.hide()
        self._kept.hide()

    def take(self, feedback: FeedbackGiven) -> None:
        self._show(feedback.kind == "up")
        words = self.tr("You said that the right answer is: {0}")
        self._kept.say(words.format(feedback.answer) if feedback.answer else "")
        if feedback.answer:
            self.tell.setChecked(False)
            self._answer.clear()
            self._ask()

    def _show(self, good: bool | None) -> None:
        self._given = good
        for kind, thumb in self._thumbs.items():
            thumb.setChecked(kind is good)

    def _rate(self, good: bool) -> None:
        self._show(self._given)  # until it is stored
        if good is not self._given:
            self.rated.emit(good, "")

    def _ask(self) -> None:
        self._form.setVisible(self.tell.isChecked())
        take_focus(self._answer)

    def _send(self) -> None:
        if answer := self._answer.text().strip():
            self.rated.emit(False, answer)


class Ending(Panel):
    resume = Signal()
    keep_trying = Signal()
    run_again = Signal()
    remember = Signal(bool)  # everywhere, or only in this project

    def __init__(self) -> None:
        super().__init__()
        self._text = ""
        self.answer, self.notice = ProseView(self.tr("Reply")), Banner(closable=False)
        self.rating = Rating(self._copy)
        self._verdict = column()
        self._more = Button(self.tr("Keep trying"), self.keep_trying.emit, icon="refresh-cw")
        self._here = Button(
            self.tr("In this project"), lambda: self.remember.emit(False), kind="link"
        )
        everywhere = Button(self.tr("Everywhere"), lambda: self.remember.emit(True), kind="link")
        question = Label(self.tr("Remember this for next time?"), "muted")
        self.offer = Panel(Flow(question, self._here, everywhere))
        parts = (self.answer, self.notice, self._verdict, self._more, self.rating, self.offer)
        self.setLayout(column(*parts))
        for part in (self.answer, self._more, self.rating, self.offer):
            part.hide()

    def stream(self, text: str) -> None:
        """The reply so far, where the model's words are the answer itself."""
        self.answer.set_markdown(text)
        self.answer.setVisible(bool(text))

    def offer_to_remember(self, has_project: bool) -> None:
        self.offer.show()
        self._here.setVisible(has_project)

    def show_end(
        self, end: RunFinished, confidence: str, is_talk: bool, ways: dict[str, Action]
    ) -> None:
        """`ways` lead out of the problem that ended it."""
        self._text = text = answer_in_words(end)
        is_met = has_result(end)
        is_short = (
            len(text) <= _LONGEST_ANSWER and text.count("\n") < _MOST_LINES and "|" not in text
        )
        # A move has two paths. Where all are moves, the coverage says what the answer would.
        is_told = any(c.verb == "moved" and 2 * c.done == len(end.files) for c in end.coverage)
        self.stream(text if is_met and (is_talk or is_short) and not is_told else "")
        self._verdict.addWidget(Verdict(end, confidence))
        self._more.setVisible(is_met and end.can_keep_trying)
        self.rating.setVisible(not end.can_resume)
        self.rating.tell.setVisible(not end.files)
        self.rating.copy.setVisible(is_talk and is_met)
        self._notify(end, text, ways)

    def _notify(self, end: RunFinished, text: str, ways: dict[str, Action]) -> None:
        resume: dict[str, Action] = {self.tr("Resume"): self.resume.emit}
        again: dict[str, Action] = {self.tr("Run again"): self.run_again.emit}
        if end.problem:
            cause, remedy = in_words(end.problem.cause), in_words(end.problem.remedy)
            self.notice.say(cause, remedy, "bad", resume | again | ways)
        elif end.status == "failed":
            more: dict[str, Action] = {self.tr("Keep trying"): self.keep_trying.emit}
            title = self.tr("Thrice could not do this")
            self.notice.say(title, text, "bad", more if end.can_keep_trying else again)
        elif end.status == "stopped":
            title = self.tr("This task was stopped")
            self.notice.say(title, text, "muted", resume | again, "circle-stop")
        elif end.cached_from:
            self.notice.say(
                self.tr("Same as last time"),
                self.tr("The goal, files, checks and model are those of an earlier task."),
                "muted",
                {self.tr("Work it out afresh"): self.run_again.emit},
                "history",
            )

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        self.rating.copy.set(self.tr("Copied"), "check")
