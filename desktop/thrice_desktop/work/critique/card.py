"""The critique grid with the cell that is open."""

from functools import partial

from PySide6.QtCore import QTimer

from thrice.events import AttemptJudged, AttemptStarted
from thrice_desktop.widgets import (
    STRETCH,
    Badge,
    Button,
    CodeView,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    Rule,
    Tile,
    clear,
    column,
    reveal,
    row,
)
from thrice_desktop.wording import source_name
from thrice_desktop.work.critique.comparison import Comparison, verdict_icon
from thrice_desktop.work.critique.grid import CritiqueGrid
from thrice_desktop.work.critique.model import Attempt, CheckKey, CritiqueModel, Finding

MOST_FINDINGS = 4


class CritiqueCard(Panel):
    def __init__(self) -> None:
        super().__init__(role="card")
        self.table = CritiqueModel()
        self.table.setParent(self)
        self.grid = CritiqueGrid(self.table)
        self.summary = Label(role="small", wrap=True)
        self.compare_button = Button(
            self.tr("Compare"), self.compare, icon="columns-2", kind="quiet"
        )
        self.detail = Panel(column(spacing=6))
        self._caught = column(spacing=0)
        self._overview = Panel(self._caught)
        self._open: tuple[Attempt, CheckKey] | None = None
        self._user_chose = False
        self._in_view: Attempt | None = None
        # A stored run brings all its attempts at once, and is drawn once.
        self._redrawing = QTimer(self, singleShot=True)
        self._redrawing.timeout.connect(self._redraw)
        title = column(Label(self.tr("Critique rounds"), "heading"), self.summary, spacing=2)
        top = row((title, 1), column(self.compare_button, STRETCH))
        self.setLayout(column(top, self.grid, self._overview, self.detail, margins=14))
        self.grid.selectionModel().selectionChanged.connect(self._selected)
        self.grid.horizontalHeader().sectionClicked.connect(self._compare_column)
        self.hide()

    def take(self, event: AttemptStarted | AttemptJudged) -> None:
        self.table.take(event)
        if isinstance(event, AttemptJudged) and not self._user_chose:
            self._open = _first_finding(self.table.attempt(event.attempt))
        self._in_view = self.table.attempts[-1]
        self._redrawing.start()

    def finish(self, best_attempt: int | None) -> None:
        self.table.finish(best_attempt)
        best = self.table.attempt(self.table.best)
        if not self._user_chose or (self._open and not self._open[0].judged):
            self._open = _first_finding(best)
        self._in_view = best
        self._redrawing.start()

    def compare(self, attempt: Attempt | None = None) -> None:
        """The given or open attempt beside the best one."""
        judged = self.table.judged()
        if len(judged) < 2:
            return
        best = self.table.attempt(self.table.best) or judged[-1]
        other = attempt or (self._open[0] if self._open else None)
        if other is None or other is best or not other.judged:
            other = next(each for each in judged if each is not best)
        Comparison(self, self.table, other, best).open()

    def _compare_column(self, number: int) -> None:
        self.compare(self.table.attempts[number])

    def _redraw(self) -> None:
        judged, best = self.table.judged(), self.table.attempt(self.table.best)
        self.setVisible(bool(self.table.checks))
        self.compare_button.setVisible(len(judged) > 1)
        if best:
            self.summary.setText(self._headline(best, len(judged)))
        self._list_findings()
        self._show_detail()
        if self._open:
            attempt, key = self._open
            cell = self.table.index(
                self.table.checks.index(key), self.table.attempts.index(attempt)
            )
            chose = self._user_chose
            self.grid.setCurrentIndex(cell)
            self._user_chose = chose
        if self._in_view and not self._user_chose:
            self.grid.bring_into_view(self.table.attempts.index(self._in_view))

    def _headline(self, best: Attempt, tried: int) -> str:
        if best.passed < len(best.results):
            words = self.tr("The best attempt passed {0} of {1} checks")
            return words.format(best.passed, len(best.results))
        if tried == 1:
            return self.tr("The first attempt passed every check")
        return self.tr("Attempt {0} of {1} passed every check").format(best.number, tried)

    def _list_findings(self) -> None:
        clear(self._caught)
        findings = self.table.findings()
        if not findings:
            hint = Label(self.tr("Choose a cell to see its evidence."), "small", wrap=True)
            self._caught.addWidget(hint)
            return
        self._caught.addWidget(Rule())
        title = Label(self.tr("What the critique caught"), "caption")
        self._caught.addWidget(Panel(column(title, margins=(0, 10, 0, 4))))
        for finding in findings[-MOST_FINDINGS:]:
            which = self.tr("Attempt {0}").format(finding.attempt.number)
            face = row(
                Glyph("x", "bad", 14),
                Label(which, "small"),
                (ElidedLabel(finding.gist), 1),
                margins=(2, 4, 2, 4),
            )
            opening = partial(self._open_finding, finding)
            self._caught.addWidget(Tile(f"{which}: {finding.gist}", face, opening, "row"))

    def _open_finding(self, finding: Finding) -> None:
        place = self.table.checks.index(finding.key), self.table.attempts.index(finding.attempt)
        self.grid.setFocus()
        self.grid.setCurrentIndex(self.table.index(*place))

    def _selected(self) -> None:
        cell = self.grid.currentIndex()
        if not self.grid.selectedIndexes():
            return
        self._user_chose = True
        chosen = (self.table.attempts[cell.column()], self.table.checks[cell.row()])
        if chosen != self._open:
            self._open = chosen
            self._show_detail()
            reveal(self.detail)

    def _close(self) -> None:
        self._open, self._user_chose = None, True
        self.grid.selectionModel().clear()
        self._show_detail()

    def _show_detail(self) -> None:
        box = self.detail.layout()
        assert box is not None
        clear(box)
        self.detail.setVisible(self._open is not None)
        self._overview.setVisible(self._open is None)
        if self._open is None:
            return
        attempt, (source, name) = self._open
        result = attempt.results.get((source, name))
        icon, tone = verdict_icon(result)
        origin = self.tr("Attempt {0} · {1}").format(attempt.number, source_name(source))
        close = Button(self.tr("Close the cell"), self._close, icon="x", kind="icon")
        verdict = Badge(icon, self.table.verdict(result), tone)
        box.addWidget(Rule())
        box.addWidget(Panel(row(verdict, (Label(origin, "small", wrap=True), 1), close)))
        if not result or result.expected != name:
            box.addWidget(Label(name, "strong", wrap=True, selectable=True))
        if result and result.expected:
            box.addWidget(Label(self.tr("Expected"), "caption"))
            box.addWidget(Label(result.expected, wrap=True, selectable=True))
        if result and result.happened:
            box.addWidget(Label(self.tr("What happened"), "caption"))
            box.addWidget(CodeView(self.tr("What happened"), result.happened.rstrip(), max_lines=8))


def _first_finding(attempt: Attempt | None) -> tuple[Attempt, CheckKey] | None:
    if attempt is None:
        return None
    return next(((attempt, key) for key, each in attempt.results.items() if not each.passed), None)
