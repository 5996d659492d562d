"""Lucide icons, tinted when they are painted and sharp at any pixel ratio."""

from functools import cache

from PySide6.QtCore import QPoint, QRect, QRectF, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from thrice_desktop.resources import asset
from thrice_desktop.theme.palette import Tone
from thrice_desktop.theme.scheme import colours


@cache
def _renderer(name: str, colour: str, filled: bool) -> QSvgRenderer:
    drawing = asset("icons", f"{name}.svg").read_text(encoding="utf-8")
    if filled:
        drawing = drawing.replace('fill="none"', 'fill="currentColor"')
    return QSvgRenderer(drawing.replace("currentColor", colour).encode())


def paint_icon(
    painter: QPainter, area: QRect | QRectF, name: str, tone: Tone = "muted", filled: bool = False
) -> None:
    _renderer(name, colours().of(tone).name(), filled).render(painter, QRectF(area))


class _TintedEngine(QIconEngine):
    def __init__(self, name: str, tone: Tone) -> None:
        super().__init__()
        self.name = name
        self.tone = tone

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        side = min(rect.width(), rect.height())
        square = QRect(rect.x(), rect.y() + (rect.height() - side) // 2, side, side)
        disabled = mode == QIcon.Mode.Disabled
        paint_icon(painter, square, self.name, "muted" if disabled else self.tone)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, QRect(QPoint(), size), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _TintedEngine(self.name, self.tone)


@cache
def icon(name: str, tone: Tone = "muted") -> QIcon:
    """`name` is that of a file in assets/icons."""
    return QIcon(_TintedEngine(name, tone))
