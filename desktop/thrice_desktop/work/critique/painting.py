"""The cells and the headers of the critique grid."""

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from thrice_desktop.theme import Tone, colours, paint_icon
from thrice_desktop.widgets import Index
from thrice_desktop.wording import source_name
from thrice_desktop.work.critique.model import FACTS, CritiqueModel

ROW_HEIGHT = 30
CAPTIONED_ROW_HEIGHT = 40
HEADER_HEIGHT = 28
LINE_HEIGHT = 15
NARROWEST_COLUMN, WIDEST_COLUMN = 24, 76
CENTRE = Qt.AlignmentFlag.AlignCenter


def square(area: QRect | QRectF, side: float) -> QRectF:
    square = QRectF(0, 0, side, side)
    square.moveCenter(QRectF(area).center())
    return square


def write_with(painter: QPainter, size: int, tone: Tone, strong: bool = False) -> None:
    font = painter.font()
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    painter.setFont(font)
    painter.setPen(colours().of(tone))


class Cells(QStyledItemDelegate):
    def __init__(self, table: CritiqueModel) -> None:
        super().__init__(table)
        self._table = table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        attempt, result = self._table.attempts[index.column()], self._table.result(index)
        tile = square(option.rect, min(25, option.rect.width() - 3))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if result and result.passed and result.source == "built_in":
            paint_icon(painter, square(tile, 14), "check")  # no evidence, and so not green
        elif result and not self._table.is_contested(index.row()):
            # A row that never objected stays quiet, so that the findings stand out.
            paint_icon(painter, square(tile, 14), "check", "good")
        elif self._table.failed_before(index.row(), index.column()) is not None:
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colours().of("good"))
            painter.drawRoundedRect(tile, 6, 6)
            _paint_tick(painter, square(tile, 14))
        elif result:
            tone: Tone = "good" if result.passed else "bad" if result.source in FACTS else "warn"
            edge = colours().of(tone)
            edge.setAlpha(70)
            painter.setPen(edge)
            painter.setBrush(colours().behind(tone))
            painter.drawRoundedRect(tile, 6, 6)
            paint_icon(painter, square(tile, 14), "check" if result.passed else "x", tone)
        elif attempt.judged:
            paint_icon(painter, square(tile, 10), "minus")
        else:
            painter.setPen(QPen(colours().of("muted"), 1, Qt.PenStyle.DotLine))
            painter.drawRoundedRect(tile, 6, 6)
        if option.state & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_HasFocus):
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(QPen(colours().of("accent"), 2))
            painter.drawRoundedRect(tile, 6, 6)
        elif option.state & QStyle.StateFlag.State_MouseOver:
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.setPen(colours().of("accent"))
            painter.drawRoundedRect(tile, 6, 6)
        painter.restore()


def _paint_tick(painter: QPainter, area: QRectF) -> None:
    """In the card's colour, which reads on the solid green of either theme."""
    pen = QPen(QColor(colours().card), 2)
    pen.setCapStyle(Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)
    corners = [(0.17, 0.52), (0.39, 0.73), (0.83, 0.28)]
    painter.drawPolyline([area.topLeft() + QPointF(x, y) * area.width() for x, y in corners])


class CheckNames(QHeaderView):
    def __init__(self, table: CritiqueModel) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._table = table
        self.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setDefaultSectionSize(ROW_HEIGHT)

    def height_of(self, section: int) -> int:
        has_caption = self._table.checks[section][0] != "built_in"
        extra = LINE_HEIGHT * (len(self._lines(section)) - 1)
        return (CAPTIONED_ROW_HEIGHT if has_caption else ROW_HEIGHT) + extra

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        source, _ = self._table.checks[section]
        painter.setFont(self._font(section))
        painter.setPen(colours().of("text"))
        baseline = rect.y() + (19 if source == "built_in" else 17)
        for line in self._lines(section):
            painter.drawText(rect.x(), baseline, line)
            baseline += LINE_HEIGHT
        if source != "built_in":
            write_with(painter, 11, "accent" if source == "user_check" else "muted")
            painter.drawText(rect.x(), baseline, source_name(source))

    def _font(self, section: int) -> QFont:
        font, is_users = self.font(), self._table.checks[section][0] == "user_check"
        font.setPixelSize(12)
        font.setWeight(QFont.Weight.DemiBold if is_users else QFont.Weight.Normal)
        return font

    def _lines(self, section: int) -> list[str]:
        """A check's name on one line or two."""
        name, font = " ".join(self._table.checks[section][1][:300].split()), self._font(section)
        metrics, width = QFontMetrics(font), self.width() - 8
        if metrics.horizontalAdvance(name) <= width:
            return [name]
        fits = metrics.elidedText(name, Qt.TextElideMode.ElideRight, width).removesuffix("…")
        first = fits.rpartition(" ")[0] or fits
        rest = name[len(first) :].strip()
        return [first, metrics.elidedText(rest, Qt.TextElideMode.ElideRight, width)]


class AttemptNumbers(QHeaderView):
    """The best attempt is starred."""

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
            for place, attempt in enumerate(self._table.attempts):
                area = QRect(self.sectionViewportPosition(place), 0, width, HEADER_HEIGHT)
                self._paint_attempt(painter, area, attempt.number)

    def _paint_attempt(self, painter: QPainter, area: QRect, number: int) -> None:
        best = self._table.is_starred(number)
        if best:
            paint_band(painter, area.adjusted(0, 0, 0, 12))
            with_number = area.width() >= 36
            star = square(area, 14).translated(-7 if with_number else 0, 1)
            paint_icon(painter, star, "star", "accent", filled=True)
            if not with_number:
                return
        write_with(painter, 12, "accent" if best else "text", strong=True)
        painter.drawText(area.translated(9 if best else 0, 1), CENTRE, str(number))


def paint_band(painter: QPainter, area: QRect) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colours().behind("accent"))
    painter.drawRoundedRect(area, 8, 8)
