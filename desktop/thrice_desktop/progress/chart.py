"""A small chart over weeks: stacked bars or a line. The mouse or the arrow keys point at a week."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from thrice_desktop.theme import Tone, colours

_AXIS_HEIGHT = 20
_LABEL_WIDTH = 64
_WIDEST_BAR = 34


class Series(NamedTuple):
    tone: Tone
    values: Sequence[float | None]  # None where a week has no tasks


def ceiling_for(largest: float) -> float:
    """A round number that is no less, and whose half is a whole number."""
    unit = 10 ** max(0, math.floor(math.log10(max(largest, 1))))
    steps = (1, 2, 3, 4, 6, 8, 10) if unit > 1 else (2, 4, 6, 8, 10)
    return float(next(step * unit for step in steps if step * unit >= largest))


class Chart(QWidget):
    pointed = Signal(int)

    def __init__(self, name: str, *, bars: bool, height: int) -> None:
        super().__init__()
        self._bars = bars
        self._weeks: Sequence[str] = ()
        self._series: Sequence[Series] = ()
        self._figure: Callable[[float], str] = str
        self._week = 0
        self._top = 2.0
        self.setAccessibleName(name)
        self.setFixedHeight(height)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def plot(
        self, weeks: Sequence[str], series: Sequence[Series], figure: Callable[[float], str]
    ) -> None:
        """`figure` puts a value of the axis in words."""
        self._weeks, self._series, self._figure = weeks, series, figure
        stacks = zip(*(each.values for each in series), strict=True)
        self._top = ceiling_for(max((sum(filter(None, stack)) for stack in stacks), default=0))
        self.update()

    def mark(self, week: int) -> None:
        self._week = week
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        area = self._area()
        self._point_at(int((event.position().x() - area.left()) / area.width() * len(self._weeks)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._point_at(self._week + (1 if event.key() == Qt.Key.Key_Right else -1))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._weeks:
            return
        area = self._area()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours().of("accent") if self.hasFocus() else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours().hover))
            painter.drawRoundedRect(self._slot(area, self._week).adjusted(0, -6, 0, 0), 4, 4)
            self._paint_axes(painter, area)
            (self._paint_bars if self._bars else self._paint_lines)(painter, area)

    def _point_at(self, week: int) -> None:
        if 0 <= week < len(self._weeks) and week != self._week:
            self.pointed.emit(week)

    def _area(self) -> QRectF:
        figures = (self._figure(self._top * share) for share in (0.5, 1))
        left = max(map(self.fontMetrics().horizontalAdvance, figures)) + 6
        return QRectF(self.rect()).adjusted(left, 8, -2, -_AXIS_HEIGHT)

    def _slot(self, area: QRectF, week: int) -> QRectF:
        width = area.width() / len(self._weeks)
        return QRectF(area.left() + week * width, area.top(), width, area.height())

    def _y(self, area: QRectF, value: float) -> float:
        return area.bottom() - area.height() * value / self._top

    def _paint_axes(self, painter: QPainter, area: QRectF) -> None:
        font, align = painter.font(), Qt.AlignmentFlag
        font.setPixelSize(11)
        painter.setFont(font)
        for value in (0, self._top / 2, self._top):
            y = round(self._y(area, value)) + 0.5
            painter.setPen(QColor(colours().border if value else colours().outline))
            painter.drawLine(QPointF(area.left(), y), QPointF(area.right(), y))
            painter.setPen(colours().of("muted"))
            place = QRectF(0, y - 8, area.left() - 6, 16)
            painter.drawText(place, align.AlignRight | align.AlignVCenter, self._figure(value))
        every = math.ceil(_LABEL_WIDTH / self._slot(area, 0).width())
        for week in range(len(self._weeks) - 1, -1, -every):
            width = painter.fontMetrics().horizontalAdvance(self._weeks[week])
            x = min(self._slot(area, week).center().x() - width / 2, self.width() - width)
            painter.drawText(QPointF(max(0, x), self.height() - 4), self._weeks[week])

    def _paint_bars(self, painter: QPainter, area: QRectF) -> None:
        for week in range(len(self._weeks)):
            slot, below = self._slot(area, week), 0.0
            width = min(_WIDEST_BAR, slot.width() * 0.62)
            for tone, values in self._series:
                if value := values[week]:
                    top, bottom = self._y(area, below + value), self._y(area, below)
                    # The gap tells the parts apart without their colours.
                    height = max(1.0, bottom - top - 1.5)
                    painter.setPen(Qt.PenStyle.NoPen)
                    painter.setBrush(colours().of(tone))
                    bar = QRectF(slot.center().x() - width / 2, top, width, height)
                    painter.drawRoundedRect(bar, 2, 2)
                    below += value

    def _paint_lines(self, painter: QPainter, area: QRectF) -> None:
        for tone, values in self._series:
            points = [
                QPointF(self._slot(area, week).center().x(), self._y(area, value))
                for week, value in enumerate(values)
                if value is not None
            ]
            painter.setPen(QPen(colours().of(tone), 2))
            painter.drawPolyline(QPolygonF(points))
            painter.setBrush(QColor(colours().card))
            for point in points:
                painter.drawEllipse(point, 2.8, 2.8)
