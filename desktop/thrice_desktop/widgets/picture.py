"""A picture as wide as its room."""

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget


class Picture(QWidget):
    def __init__(self, name: str, image: QImage | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.show_image(image)

    def show_image(self, image: QImage | None) -> None:
        self.image = None if image is None or image.isNull() else image
        self.updateGeometry()
        self.update()

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return self._size(width).height()

    def sizeHint(self) -> QSize:
        return self._size(200)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image is not None:
            size = self._size(self.width())
            smooth = Qt.TransformationMode.SmoothTransformation
            scaled = self.image.scaled(size * self.devicePixelRatioF(), mode=smooth)
            with QPainter(self) as painter:
                painter.drawImage(QRect(0, 0, size.width(), size.height()), scaled)

    def _size(self, width: int) -> QSize:
        if self.image is None:
            return QSize(0, 0)
        width = min(width, self.image.width())
        return QSize(width, self.image.height() * width // self.image.width())
