"""Two attempts side by side."""

from PySide6.QtWidgets import QWidget

from thrice.events import CheckResult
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
from thrice_desktop.work.changes.code import CodeDiffView
from thrice_desktop.work.changes.lines import parse_unified
from thrice_desktop.work.critique.model import Attempt, CritiqueModel


def verdict_icon(result: CheckResult | None) -> tuple[str, Tone]:
    if result is None:
        return "minus", "muted"
    return ("check", "good") if result.passed else ("x", "bad")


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
        title = self.tr("Attempt {0} · round {1}")
        if attempt.number == self._table.best:
            title = self.tr("Attempt {0} · round {1} · the best")
        return title.format(attempt.number, attempt.round)

    def _fill(self) -> None:
        attempt = self._table.attempt(int(self.choice.value))
        assert attempt is not None and attempt.judged is not None
        clear(self._content)
        add = self._content.addWidget
        add(Label(attempt.approach, "muted", wrap=True))
        quiet = 0
        for number, key in enumerate(self._table.checks):
            result = attempt.results.get(key)
            if key[0] == "built_in" and not self._table.is_contested(number):
                quiet += result is not None
                continue
            icon, tone = verdict_icon(result)
            add(Note(icon, f"{self._table.verdict(result)} · {key[1]}", tone))
        if quiet:
            add(Note("check", self.tr("Other checks passed: {0}").format(quiet), role="muted"))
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
        self.body.addWidget(Scrolled(row((self.left, 1), (self.right, 1), spacing=12)))
        self.buttons.addWidget(Button(self.tr("Close"), self.accept))
        self.resize(parent.window().size() * 0.88)
