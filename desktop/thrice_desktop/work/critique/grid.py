"""How the critique grid is drawn."""

from itertools import groupby

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from thrice_desktop.theme import Tone, colours, paint_icon
from thrice_desktop.widgets import Index
from thrice_desktop.wording import source_name
from thrice_desktop.work.critique.model import CritiqueModel

ROW_HEIGHT = 30
CAPTIONED_ROW_HEIGHT = 40
HEADER_HEIGHT = 50
ROUND_HEIGHT = 22
NARROWEST_COLUMN, WIDEST_COLUMN = 24, 64
NARROWEST_NAMES = 132
CENTRE = Qt.AlignmentFlag.AlignCenter


def _square(area: QRect | QRectF, side: float) -> QRectF:
    square = QRectF(0, 0, side, side)
    square.moveCenter(QRectF(area).center())
    return square


def _write_with(painter: QPainter, size: int, tone: Tone, strong: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    painter.setFont(font)
    painter.setPen(colours().of(tone))


class _Cells(QStyledItemDelegate):
    def __init__(self, grid: "CritiqueGrid") -> None:
        super().__init__(grid)
        self._table = grid.table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        attempt, result = self._table.attempts[index.column()], self._table.result(index)
        tile = _square(option.rect, min(25, option.rect.width() - 3))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if result:
            tone: Tone = "good" if result.passed else "bad"
            edge = colours().of(tone)
            edge.setAlpha(70)
            painter.setPen(edge)
            painter.setBrush(colours().behind(tone))
            painter.drawRoundedRect(tile, 6, 6)
            paint_icon(painter, _square(tile, 14), "check" if result.passed else "x", tone)
        elif attempt.judged:
            paint_icon(painter, _square(tile, 10), "minus")
        else:
            painter.setPen(QPen(colours().of("muted"), 1, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(tile, 6, 6)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(colours().of("accent"), 2))
            painter.drawRoundedRect(tile, 6, 6)
        painter.restore()


class _CheckNames(QHeaderView):
    def __init__(self, table: CritiqueModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._table = table
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(ROW_HEIGHT)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        source, name = self._table.checks[section]
        is_users = source == "user_check"
        _write_with(painter, 12, "text", strong=is_users)
        line = " ".join(name.split())
        shown = painter.fontMetrics().elidedText(
            line, Qt.TextElideMode.ElideRight, rect.width() - 8
        )
        captioned = rect.height() == CAPTIONED_ROW_HEIGHT
        painter.drawText(rect.x(), rect.y() + (17 if captioned else 19), shown)
        if not captioned:
            return
        _write_with(painter, 11, "accent" if is_users else "muted")
        painter.drawText(rect.x(), rect.y() + 32, source_name(source))


class _AttemptNumbers(QHeaderView):
    """Attempts under their rounds, the best one starred."""

    def __init__(self, table: CritiqueModel) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._table = table
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setMinimumSectionSize(NARROWEST_COLUMN)
        self.setFixedHeight(HEADER_HEIGHT)
        self.setSectionsClickable(True)

    def paintEvent(self, event: QPaintEvent) -> None:
        width = self.defaultSectionSize()
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            columns = enumerate(self._table.attempts)
            for number, members in groupby(columns, lambda column: column[1].round):
                lefts = [(self.sectionViewportPosition(i), each.number) for i, each in members]
                span = QRect(lefts[0][0], 0, width * len(lefts), ROUND_HEIGHT)
                self._paint_round(painter, span.intersected(self.rect()), number)
                for left, attempt in lefts:
                    area = QRect(left, ROUND_HEIGHT, width, HEADER_HEIGHT - ROUND_HEIGHT)
                    self._paint_attempt(painter, area, attempt)

    def _paint_round(self, painter: QPainter, span: QRect, number: int) -> None:
        if span.width() < NARROWEST_COLUMN:
            return
        _write_with(painter, 11, "muted")
        words = self.tr("Round {0}").format(number)
        if painter.fontMetrics().horizontalAdvance(words) > span.width() - 4:
            words = self.tr("R{0}", "short for Round").format(number)
        painter.drawText(span.adjusted(0, 0, 0, -5), CENTRE, words)
        painter.fillRect(span.x() + 3, span.bottom() - 3, span.width() - 6, 1, colours().outline)

    def _paint_attempt(self, painter: QPainter, area: QRect, number: int) -> None:
        best = number == self._table.best
        if best:
            _paint_band(painter, area.adjusted(0, 0, 0, 12))
            with_number = area.width() >= 36
            star = _square(area, 14).translated(-7 if with_number else 0, 1)
            paint_icon(painter, star, "star", "accent", filled=True)
            if not with_number:
                return
        _write_with(painter, 12, "accent" if best else "text", strong=True)
        painter.drawText(area.translated(9 if best else 0, 1), CENTRE, str(number))


def _paint_band(painter: QPainter, area: QRect) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().behind("accent"))
    painter.drawRoundedRect(area, 8, 8)


class CritiqueGrid(QTableView):
    def __init__(self, table: CritiqueModel) -> None:
        super().__init__()
        self.table = table
        self._in_view = 0
        self.setProperty("role", "grid")
        self.setAccessibleName(self.tr("Checks by attempt"))
        self.setHorizontalHeader(_AttemptNumbers(table))
        self.setVerticalHeader(_CheckNames(table))
        self.setModel(table)
        self.setItemDelegate(_Cells(self))
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setCornerButtonEnabled(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.horizontalScrollBar().valueChanged.connect(self._repaint_rounds)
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
        if best := self.table.attempt(self.table.best):
            column = self.table.attempts.index(best)
            height = self.verticalHeader().length() + 12
            band = QRect(self.columnViewportPosition(column), -12, self.columnWidth(column), height)
            with QPainter(self.viewport()) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                _paint_band(painter, band)
        super().paintEvent(event)

    def _repaint_rounds(self) -> None:
        self.horizontalHeader().viewport().update()

    def _names_width(self) -> int:
        widths = (self.fontMetrics().horizontalAdvance(name) for _, name in self.table.checks)
        return max(widths, default=0) + 16

    def _fit(self) -> None:
        """Columns narrow as attempts come in, and scroll once they cannot."""
        count = max(1, len(self.table.attempts))
        share = self.width() * 55 // 100 // count
        column = max(NARROWEST_COLUMN, min(WIDEST_COLUMN, share))
        names = max(NARROWEST_NAMES, min(self._names_width(), self.width() - column * count))
        scrolls = names + column * count > self.width()
        if scrolls:
            names += (self.width() - names) % column
        self.horizontalHeader().setDefaultSectionSize(column)
        self.verticalHeader().setFixedWidth(names)
        for number, (source, _) in enumerate(self.table.checks):
            # Most rows are built in. Only the others say where they come from.
            self.setRowHeight(number, ROW_HEIGHT if source == "built_in" else CAPTIONED_ROW_HEIGHT)
        self.setFixedHeight(HEADER_HEIGHT + self.verticalHeader().length() + 12 * scrolls)
        self.updateGeometries()
