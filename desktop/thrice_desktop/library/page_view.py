"""A page of a PDF, a scan or a photo, with the cited lines marked."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from thrice.documents import Box
from thrice_desktop.theme import colours


class PageView(QScrollArea):
    def __init__(self, name: str, picture: bytes, boxes: Sequence[Box]) -> None:
        super().__init__()
        self.sheet = _Sheet(picture, boxes)
        self.setAccessibleName(name)
        self.setWidget(self.sheet)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would change the page's width, and so its own need.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        size, width = self.sheet.picture.size(), self.viewport().width()
        self.sheet.resize(width, width * size.height() // max(1, size.width()))
        QTimer.singleShot(0, self, self._show_marks)

    def _show_marks(self) -> None:
        if marks := self.sheet.marks():
            self.verticalScrollBar().setValue(int(marks[0].top()) - self.viewport().height() // 4)


class _Sheet(QWidget):
    def __init__(self, picture: bytes, boxes: Sequence[Box]) -> None:
        super().__init__()
        self.picture = QPixmap()
        self.picture.loadFromData(picture)
        self._boxes = boxes
        self._scaled = QPixmap()

    def marks(self) -> list[QRectF]:
        width, height = self.width(), self.height()
        return [
            QRectF(left * width, top * height, (right - left) * width, (bottom - top) * height)
            for left, top, right, bottom in self._boxes
            if right > left
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        width = round(self.width() * self.devicePixelRatioF())
        if self._scaled.width() != width:
            smoothly = Qt.TransformationMode.SmoothTransformation
            self._scaled = self.picture.scaledToWidth(width, smoothly)
        marker = colours().of("accent")
        marker.setAlpha(60)
        with QPainter(self) as painter:
            painter.drawPixmap(self.rect(), self._scaled)
            for mark in self.marks():
                painter.fillRect(mark.adjusted(-3, -1, 3, 1), marker)
