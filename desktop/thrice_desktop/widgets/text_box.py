"""A small box for a few sentences."""

import math

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSizePolicy, QTextEdit


class TextBox(QTextEdit):
    """It grows with its text. Ctrl+Enter sends. `languages.composing` holds back the Enter
    with which an input method chooses a word."""

    sent = Signal()
    enter_sends = False  # and then Shift+Enter is a new line

    def __init__(
        self, name: str = "", hint: str = "", lowest: int = 36, tallest: int = 120
    ) -> None:
        super().__init__()
        self._lowest, self._tallest = lowest, tallest
        self.name(name, hint)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    @property
    def text(self) -> str:
        return self.toPlainText().strip()

    def name(self, name: str, hint: str) -> None:
        self.setAccessibleName(name)
        self.setPlaceholderText(hint)

    def sizeHint(self) -> QSize:
        height = math.ceil(self.document().size().height()) + 2 * self.frameWidth() + 2
        return QSize(200, max(self._lowest, min(self._tallest, height)))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._lowest)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        keys = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if is_enter and keys == Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
            self.ensureCursorVisible()
        elif is_enter and (keys & Qt.KeyboardModifier.ControlModifier or self.enter_sends):
            self.sent.emit()
        else:
            super().keyPressEvent(event)
