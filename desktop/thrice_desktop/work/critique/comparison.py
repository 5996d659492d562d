"""Two attempts side by side."""

from PySide6.QtWidgets import QWidget

from thrice.events import AttemptJudged, CheckResult
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    Choice,
    CodeView,
    Dialog,
    Label,
    Note,
    Panel,
    Scrolled,
    clear,
    column,
    row,
    translate,
)
from thrice_desktop.work.changes.code_diff import CodeDiffView
from thrice_desktop.work.changes.diff_lines import parse_unified, rival_lines
from thrice_desktop.work.changes.prose_diff import ProseDiffView, track_changes
from thrice_desktop.work.critique.model import FACTS, Attempt, CritiqueModel

MOST_CONTRASTED_LINES = 12


def verdict_icon(result: CheckResult | None) -> tuple[str, Tone]:
    if result is None:
        return "minus", "muted"
    if result.passed:
        return "check", "muted" if result.source == "built_in" else "good"
    return "x", "bad" if result.source in FACTS else "warn"


class _Side(Panel):
    def __init__(self, name: str, table: CritiqueModel, attempt: Attempt) -> None:
        super().__init__(role="card")
        self._table = table
        options = {str(each.number): self._title(each) for each in table.judged()}
        self.choice = Choice(name, options)
        self._content = column(spacing=6)
        self.setLayout(column(self.choice, self._content, STRETCH, spacing=12, margins=12))
        self.choice.choose(str(attempt.number))
        self.choice.currentIndexChanged.connect(self._fill)
        self._fill()

    def _title(self, attempt: Attempt) -> str:
        title = self.tr("Attempt {0}")
        if attempt.number == self._table.best:
            title = self.tr("Attempt {0} · the best")
        return title.format(attempt.number)

    @property
    def judged(self) -> AttemptJudged:
        attempt = self._table.attempt(int(self.choice.value))
        assert attempt is not None and attempt.judged is not None
        return attempt.judged

    def _fill(self) -> None:
        attempt = self._table.attempt(int(self.choice.value))
        assert attempt is not None and attempt.judged is not None
        clear(self._content)
        add = self._content.addWidget
        add(Label(attempt.approach, "muted", wrap=True))
        for key in self._table.checks:
            if result := attempt.results.get(key):
                icon, tone = verdict_icon(result)
                add(Note(icon, f"{self._table.verdict(result)} · {key[1]}", tone))
        if attempt.judged.diff:
            add(Label(self.tr("Changes"), "caption"))
            add(CodeDiffView(self.tr("Changes"), parse_unified(attempt.judged.diff)))
        if attempt.judged.answer:
            add(Label(self.tr("Answer"), "caption"))
            add(Label(attempt.judged.answer, wrap=True, selectable=True))
        for result in attempt.results.values():
            if not result.passed and result.happened:
                add(Label(self.tr("What happened: {0}").format(result.name), "caption", wrap=True))
                add(CodeView(result.name, result.happened.rstrip(), max_lines=8))


class Comparison(Dialog):
    def __init__(
        self, parent: QWidget, table: CritiqueModel, left: Attempt, right: Attempt
    ) -> None:
        super().__init__(parent, translate("Comparison", "Compare two attempts"))
        self.left = _Side(self.tr("Attempt on the left"), table, left)
        self.right = _Side(self.tr("Attempt on the right"), table, right)
        self._contrast = column(spacing=4)
        sides = row((self.left, 1), (self.right, 1), spacing=12)
        self.body.addWidget(Scrolled(column(self._contrast, (sides, 1), spacing=12)))
        for side in (self.left, self.right):
            side.choice.currentIndexChanged.connect(self._show_contrast)
        self._show_contrast()
        self.buttons.addWidget(Button(self.tr("Close"), self.accept))
        self.resize(parent.window().size() * 0.88)

    def _show_contrast(self) -> None:
        """Two near twins would leave the user to spot the difference."""
        clear(self._contrast)
        left, right = self.left.judged, self.right.judged
        title = self.tr("Where they differ: attempt {0} in red, attempt {1} in green")
        title = title.format(left.attempt, right.attempt)
        lines = rival_lines(parse_unified(left.diff), parse_unified(right.diff))
        view: QWidget
        if 0 < len(lines) <= MOST_CONTRASTED_LINES:
            view = CodeDiffView(title, lines)
        elif not (left.diff or right.diff) and left.answer != right.answer:
            view = ProseDiffView(title, track_changes(left.answer, right.answer))
        else:
            return
        self._contrast.addWidget(Label(title, "caption"))
        self._contrast.addWidget(view)
