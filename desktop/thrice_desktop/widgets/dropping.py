"""A panel that takes files dragged onto it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDropEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from thrice_desktop.theme import colours
from thrice_desktop.widgets import Panel, paths_in, take_drop


class _Veil(QWidget):
    words = ""

    def paintEvent(self, event: QPaintEvent) -> None:
        ground = colours().behind("accent")
        ground.setAlpha(235)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colours().of("accent"), 2, Qt.PenStyle.DashLine))
            painter.setBrush(ground)
            painter.drawRoundedRect(self.rect().adjusted(2, 2, -2, -2), 10, 10)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.words)


class DropArea(Panel):
    dropped = Signal(object)  # a list of paths

    def __init__(self, role: str = "") -> None:
        super().__init__(role=role)
        self.setAcceptDrops(True)
        self._veil = _Veil(self)
        self._veil.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._veil.hide()
        self._covered: QWidget = self

    def announce_drops(self, words: str, over: QWidget | None = None) -> None:
        """What a drop would do, shown while something is held above."""
        self._veil.words, self._covered = words, over or self

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if paths_in(event.mimeData()):
            event.acceptProposedAction()
            corner = self._covered.mapTo(self, self._covered.rect().topLeft())
            self._veil.setGeometry(self._covered.rect().translated(corner))
            self._veil.show()
            self._veil.raise_()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._veil.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._veil.hide()
        self.dropped.emit(take_drop(event))
