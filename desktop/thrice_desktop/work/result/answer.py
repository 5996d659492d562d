"""The Result tab: the answer, and how far it can be trusted."""

from collections.abc import Sequence

from PySide6.QtGui import QGuiApplication

from thrice.events import Mode, RunFinished, SuggestionMade
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import answer_in_words, in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Banner,
    Button,
    Label,
    Note,
    Panel,
    ProseView,
    column,
    restyle,
    row,
)
from thrice_desktop.work.result.score import ScoreCard
from thrice_desktop.work.result.sources import Citations, FindMemory
from thrice_desktop.work.thread.timeline import SuggestionCard

MOST_CITATIONS = 8


class Verdict(Panel):
    """Which checks stand behind a result, and what stayed in doubt."""

    def __init__(self, end: RunFinished, mode: Mode) -> None:
        super().__init__()
        self._blocks = column()
        self.setLayout(self._blocks)
        if end.passed_checks:
            self._add(self.tr("Failed before, passes now"), end.passed_checks, "check", "good")
        if end.still_passing:
            self._add(self.tr("Passed already, still passes"), end.still_passing, "check", "muted")
        if end.doubts:
            self._add(self.tr("Still in doubt"), end.doubts, "triangle-alert", "warn")
        elif end.status == "unverified" and mode == "do":
            caution = self.tr("Nothing objected, but no check of yours confirms this result.")
            self._blocks.addWidget(Note("info", caution, role="muted"))

    def _add(self, title: str, lines: Sequence[str], icon: str, tone: Tone) -> None:
        notes = (Note(icon, in_words(line), tone) for line in lines)
        block = Panel(column(Label(title, "strong"), *notes, spacing=6, margins=12), role="well")
        restyle(block, ground=tone)
        self._blocks.addWidget(block)


class ResultTab(Panel):
    def __init__(self, bridge: Bridge, find_memory: FindMemory) -> None:
        super().__init__()
        self._end: RunFinished | None = None
        self.notice = Banner(closable=False)
        self.answer = ProseView(self.tr("Answer"))
        self.citations = Citations(bridge, find_memory)
        self._cited = Label(self.tr("Based on"), "caption")
        self._copy = Button(self.tr("Copy"), self._copy_answer, icon="copy", kind="quiet")
        self._suggestions, self._verdict = column(), column()
        self._answer_box = Panel(column(self.answer, row(self._copy, STRETCH), spacing=0))
        parts = (self._suggestions, self._answer_box, self._verdict, self._cited, self.citations)
        self.score = ScoreCard()
        self.setLayout(column(self.notice, *parts, self.score, STRETCH, spacing=10))

    def add_suggestion(self, suggestion: SuggestionMade) -> None:
        self._suggestions.addWidget(SuggestionCard(suggestion))

    def show_end(
        self, end: RunFinished, mode: Mode, remedies: dict[str, Action], afresh: Action
    ) -> None:
        self._end = end
        self._answer_box.setVisible(
            end.problem is None and end.status in ("verified", "unverified")
        )
        self.answer.set_markdown(answer := answer_in_words(end))
        self.answer.setVisible(self._suggestions.count() == 0)  # it would only list them again
        self._verdict.addWidget(Verdict(end, mode))
        if end.problem:
            self.notice.say(
                in_words(end.problem.cause), in_words(end.problem.remedy), "bad", remedies
            )
        elif end.status == "failed":
            self.notice.say(self.tr("Thrice could not do this"), answer, "bad")
        elif end.status == "stopped":
            self.notice.say(self.tr("This task was stopped"), answer, "muted", icon="circle-stop")
        elif end.cached_from:
            self.notice.say(
                self.tr("Answered from the cache"),
                self.tr("The goal, files, checks and model are those of an earlier task."),
                actions={self.tr("Work it out afresh"): afresh},
                icon="history",
            )
        self.refresh()

    def refresh(self) -> None:
        sources = self._end.sources[:MOST_CITATIONS] if self._end else ()
        self._cited.setVisible(bool(sources))
        self.citations.show_sources(sources)

    def _copy_answer(self) -> None:
        assert self._end is not None
        QGuiApplication.clipboard().setText(answer_in_words(self._end))
        self._copy.set(self.tr("Copied"), "check")
