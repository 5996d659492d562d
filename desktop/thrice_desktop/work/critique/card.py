"""The critique grid with the cell that is open."""

from PySide6.QtCore import QTimer

from thrice.events import AttemptJudged, AttemptStarted
from thrice_desktop.widgets import (
    Badge,
    Button,
    CodeView,
    ElidedLabel,
    Label,
    Panel,
    Rule,
    clear,
    column,
    reveal,
    row,
)
from thrice_desktop.wording import source_name
from thrice_desktop.work.critique.check_grid import CritiqueGrid
from thrice_desktop.work.critique.comparison import Comparison, verdict_icon
from thrice_desktop.work.critique.model import FACTS, Attempt, CheckKey, CritiqueModel


class CritiqueCard(Panel):
    """It opens by itself where the user has a check or an attempt failed."""

    def __init__(self) -> None:
        super().__init__()
        self.table = CritiqueModel()
        self.table.setParent(self)
        self.grid = CritiqueGrid(self.table)
        self.compare_button = Button(self.tr("Compare"), self.compare, kind="link")
        self.detail = Panel(column(spacing=6))
        self._open: tuple[Attempt, CheckKey] | None = None
        self._in_view: Attempt | None = None
        self._has_opened = False
        # A stored run brings all its attempts at once, and is drawn once.
        self._redrawing = QTimer(self, singleShot=True)
        self._redrawing.timeout.connect(self._redraw)
        hint = ElidedLabel(self.tr("Choose a cell to see its evidence."), "small")
        below = row((hint, 1), self.compare_button)
        self._card = Panel(column(self.grid, below, self.detail, margins=12), "card")
        self._toggle = Button(self.tr("Checks by attempt"), icon="chevron-right", kind="link")
        self._toggle.setCheckable(True)
        self._toggle.toggled.connect(self._unfold)
        self.setLayout(column(self._toggle, self._card, spacing=4))
        self.grid.selectionModel().selectionChanged.connect(self._selected)
        self.grid.horizontalHeader().sectionClicked.connect(self._compare_column)
        self._card.hide()
        self.hide()

    def take(self, event: AttemptStarted | AttemptJudged) -> None:
        self.table.take(event)
        self._in_view = self.table.attempts[-1]
        self._redrawing.start()

    def finish(self, best_attempt: int | None) -> None:
        self.table.finish(best_attempt)
        if self._open and not self._open[0].judged:
            self._open = None
        self._in_view = self.table.attempt(self.table.best)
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

    def _unfold(self, is_open: bool) -> None:
        self._card.setVisible(is_open)
        self._toggle.set(
            self._toggle.accessibleName(), "chevron-down" if is_open else "chevron-right"
        )

    def _redraw(self) -> None:
        table = self.table
        self.setVisible(bool(table.checks))
        self.compare_button.setVisible(len(table.judged()) > 1)
        if not self._has_opened and any(source in FACTS for source, _ in table.checks):
            self._has_opened = True  # once, so that it stays shut if the user shuts it
            self._toggle.setChecked(True)
        self._show_detail()
        if self._open:
            attempt, key = self._open
            cell = table.index(table.checks.index(key), table.attempts.index(attempt))
            self.grid.setCurrentIndex(cell)
        elif self._in_view:
            self.grid.bring_into_view(table.attempts.index(self._in_view))

    def _selected(self) -> None:
        cell = self.grid.currentIndex()
        if not self.grid.selectedIndexes():
            return
        chosen = (self.table.attempts[cell.column()], self.table.checks[cell.row()])
        if chosen != self._open:
            self._open = chosen
            self._show_detail()
            reveal(self.detail)

    def _close(self) -> None:
        self._open = None
        self.grid.selectionModel().clear()
        self._show_detail()

    def _show_detail(self) -> None:
        box = self.detail.layout()
        assert box is not None
        clear(box)
        self.detail.setVisible(self._open is not None)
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
