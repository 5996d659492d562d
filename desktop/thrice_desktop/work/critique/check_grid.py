"""The critique grid: checks against attempts, with the best one marked."""

from itertools import pairwise

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QTableView,
)

from thrice_desktop.theme import colours
from thrice_desktop.work.critique.model import CritiqueModel
from thrice_desktop.work.critique.painting import (
    HEADER_HEIGHT,
    NARROWEST_COLUMN,
    WIDEST_COLUMN,
    AttemptNumbers,
    Cells,
    CheckNames,
    paint_band,
)

NARROWEST_NAMES = 132
SPARE_WIDTH = 90  # the most that may part a name from its cells


class CritiqueGrid(QTableView):
    def __init__(self, table: CritiqueModel) -> None:
        super().__init__()
        self.table = table
        self._in_view = 0
        self.setProperty("role", "grid")
        self.setAccessibleName(self.tr("Checks by attempt"))
        self.setHorizontalHeader(AttemptNumbers(table))
        self._names = CheckNames(table)
        self.setVerticalHeader(self._names)
        self.setModel(table)
        self.setItemDelegate(Cells(table))
        self.setShowGrid(False)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.horizontalScrollBar().valueChanged.connect(self._repaint_numbers)
        table.modelReset.connect(self._fit)

    def bring_into_view(self, column: int) -> None:
        self._in_view = column
        self.scrollTo(self.table.index(0, column))

    def minimumSizeHint(self) -> QSize:
        return QSize(NARROWEST_NAMES + 2 * NARROWEST_COLUMN, 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.bring_into_view(self._in_view)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for column in range(len(self.table.attempts)):
                self._paint_column(painter, column)
            for row in filter(self.table.is_contested, range(len(self.table.checks))):
                self._paint_thread(painter, row)
        super().paintEvent(event)

    def _paint_column(self, painter: QPainter, column: int) -> None:
        attempt, bottom = self.table.attempts[column], self.verticalHeader().length()
        left, width = self.columnViewportPosition(column), self.columnWidth(column)
        if self.table.is_starred(attempt.number):
            paint_band(painter, QRect(left, -12, width, bottom + 12))

    def _paint_thread(self, painter: QPainter, row: int) -> None:
        """A line leads from each finding to the next attempt that faced the same check."""
        cells = [self.table.index(row, column) for column in range(len(self.table.attempts))]
        faced = [(cell, result) for cell in cells if (result := self.table.result(cell))]
        for (cell, result), (following, outcome) in pairwise(faced):
            if not result.passed:
                is_mended = outcome.passed and outcome.source != "built_in"
                colour = colours().of("good" if is_mended else "muted")
                colour.setAlpha(255 if is_mended else 70)
                painter.setPen(QPen(colour, 1.5))
                ends = (QRectF(self.visualRect(each)).center() for each in (cell, following))
                painter.drawLine(*ends)

    def _repaint_numbers(self) -> None:
        self.horizontalHeader().viewport().update()

    def _names_width(self) -> int:
        widths = (self.fontMetrics().horizontalAdvance(name) for _, name in self.table.checks)
        return max(widths, default=0) + 16

    def _fit(self) -> None:
        """Columns narrow as attempts come in, and scroll once they cannot."""
        count = max(1, len(self.table.attempts))
        share = self.width() * 55 // 100 // count
        column = max(NARROWEST_COLUMN, min(WIDEST_COLUMN, share))
        names = max(
            NARROWEST_NAMES, min(self._names_width() + SPARE_WIDTH, self.width() - column * count)
        )
        scrolls = names + column * count > self.width()
        if scrolls:
            names += (self.width() - names) % column
        self.horizontalHeader().setDefaultSectionSize(column)
        self.verticalHeader().setFixedWidth(names)
        for number in range(len(self.table.checks)):
            self.setRowHeight(number, self._names.height_of(number))
        self.setFixedHeight(HEADER_HEIGHT + self.verticalHeader().length() + 2 + 12 * scrolls)
        self.updateGeometries()
