"""On or off, as a sliding knob with the word beside it."""

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QCheckBox, QSizePolicy

from thrice_desktop.theme import colours

_TRACK = QSize(36, 20)


class Switch(QCheckBox):
    def __init__(self, name: str, on: bool = False) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setChecked(on)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        words = max(
            map(self.fontMetrics().horizontalAdvance, (self._word(True), self._word(False)))
        )
        return QSize(words + _TRACK.width() + 14, 28)

    def hitButton(self, place: QPoint) -> bool:
        return self.rect().contains(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        scheme, on = colours(), self.isChecked()
        left, top = self.width() - _TRACK.width() - 3, (self.height() - _TRACK.height()) / 2
        track = QRectF(left, top, _TRACK.width(), _TRACK.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(scheme.of("muted"))
            right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(QRectF(0, 0, left - 8, self.height()), right, self._word(on))
            if self.hasFocus():
                painter.setPen(QPen(scheme.of("accent"), 1.5))
                painter.drawRoundedRect(track.adjusted(-2.2, -2.2, 2.2, 2.2), 12, 12)
            painter.setPen(QColor(scheme.fill_hover if on else scheme.muted))
            painter.setBrush(QColor(scheme.fill_hover if on else scheme.sunken))
            painter.drawRoundedRect(track.adjusted(0.5, 0.5, -0.5, -0.5), 9.5, 9.5)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(scheme.of("on_fill" if on else "muted"))
            x = track.right() - 10 if on else track.left() + 10
            painter.drawEllipse(QPointF(x, track.center().y()), 6.5, 6.5)

    def _word(self, on: bool) -> str:
        return self.tr("On") if on else self.tr("Off")
