"""The Result tab: the best result so far, and then the answer and the files that were made."""

import re

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication

from thrice.events import AttemptJudged, RunFinished, Source, SuggestionMade
from thrice.workspace import ChangeSet
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import answer_in_words, message_in_words
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    ElidedLabel,
    EmptyState,
    Label,
    Panel,
    ProseView,
    clear,
    column,
    row,
)
from thrice_desktop.widgets.markdown import Grid, split_tables
from thrice_desktop.wording import has_result
from thrice_desktop.work.changes.code_diff import CodeDiffView
from thrice_desktop.work.changes.diff_lines import parse_unified
from thrice_desktop.work.result.preview import Preview, made_files
from thrice_desktop.work.result.result_table import AnswerTable
from thrice_desktop.work.result.sources import Citations, FindMemory
from thrice_desktop.work.result.suggestion import SuggestionCard

MOST_CITATIONS = 8
_LONGEST_WITH_TABLES = 200_000


class ResultTab(Panel):
    use_wanted = Signal(object)  # an `AttemptJudged`

    def __init__(self, bridge: Bridge, find_memory: FindMemory) -> None:
        super().__init__()
        self._bridge = bridge
        self.title = ""  # for the name of a saved table
        self._text = ""
        self._sources: tuple[Source, ...] = ()
        self._best: AttemptJudged | None = None
        self._draft: ProseView | None = None
        self.empty = EmptyState("sparkles", self.tr("No result yet"))
        self.caption = ElidedLabel(role="strong")
        self._use = Button(self.tr("Use this attempt"), lambda: self.use_wanted.emit(self._best))
        self._top = Panel(row((self.caption, 1), self._use, margins=(12, 6, 6, 6)), "well")
        self._top.setMinimumHeight(44)
        self._copy = Button(self.tr("Copy"), self._copy_answer, icon="copy", kind="quiet")
        self.citations = Citations(bridge, find_memory)
        self._cited = Label(self.tr("Based on"), "caption")
        self._suggestions, self._body, self._previews = column(), column(), column()
        parts = (self._suggestions, self._body, self._copy, self._previews, self._cited)
        self.setLayout(column(self.empty, self._top, *parts, self.citations, STRETCH, spacing=10))
        for part in (self._top, self._copy, self._cited):
            part.hide()

    def add_suggestion(self, suggestion: SuggestionMade) -> None:
        self.empty.hide()
        self._suggestions.addWidget(SuggestionCard(suggestion))

    def show_earlier(self, end: RunFinished) -> None:
        """The thread's latest result, until this run has one."""
        if not (self._best or self._text):
            self._show(answer_in_words(end), self.tr("The result before"))

    def stream(self, text: str) -> None:
        """A text as it is being written."""
        if self._best is None and text:
            if self._draft is None:
                self._show("", self.tr("Being written"))
                self._draft = ProseView(self.tr("Answer"))
                self._body.addWidget(self._draft)
            # A document comes between tags, which are no part of it.
            self._draft.set_markdown(re.sub(r"\A\s*<\w+>|</\w+>\s*\Z", "", text))

    def show_best(self, judged: AttemptJudged) -> None:
        if judged is self._best:
            return
        self._best, answer = judged, judged.offer.answer if judged.offer else judged.answer
        caption = self.tr("Best so far: attempt {0}").format(judged.attempt)
        self._show(message_in_words(answer), caption)
        self._use.setVisible(judged.offer is not None)
        if judged.diff:
            self._copy.hide()
            self._body.addWidget(CodeDiffView(self.tr("Its changes"), parse_unified(judged.diff)))

    def show_end(self, end: RunFinished) -> None:
        if has_result(end):
            # A review's answer would only list its suggestions again.
            self._show("" if self._suggestions.count() else answer_in_words(end), "")
            self._copy.setHidden(self._copy.isHidden() or bool(end.files))
            self._sources = end.sources[:MOST_CITATIONS]
        elif self._best is None:
            self._show("", "")
            self.empty.title.setText(self.tr("No result"))
            self.empty.show()
        self.refresh()

    def show_made(self, changes: ChangeSet) -> int:
        """Returns how many files it shows."""
        clear(self._previews)
        for change in (made := made_files(changes)):
            self._previews.addWidget(Preview(change, self._bridge))
        return len(made)

    def refresh(self) -> None:
        self._cited.setVisible(bool(self._sources))
        self.citations.show_sources(self._sources)

    def _show(self, text: str, caption: str) -> None:
        self._text, self._draft = text, None
        self.empty.hide()
        self._use.hide()
        self.caption.setText(caption)
        self._top.setVisible(bool(caption))
        clear(self._body)
        parts = split_tables(text) if len(text) < _LONGEST_WITH_TABLES else [text]
        for part in parts:
            if isinstance(part, Grid):
                self._body.addWidget(AnswerTable(part, self.title, self._bridge))
            else:
                self._body.addWidget(prose := ProseView(self.tr("Answer")))
                prose.set_markdown(part)
        has_table = any(isinstance(part, Grid) for part in parts)
        self._copy.set(self.tr("Copy it all") if has_table else self.tr("Copy"), "copy")
        self._copy.setVisible(any(isinstance(part, str) for part in parts))

    def _copy_answer(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        self._copy.set(self.tr("Copied"), "check")
