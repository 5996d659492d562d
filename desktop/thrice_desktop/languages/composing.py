"""Keeps Enter and Escape from acting on text that an input method is still composing."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QGuiApplication, QInputMethodEvent, QKeyEvent

_DECIDING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Escape)
_KEY_EVENTS = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress)


class _Guard(QObject):
    """Most input methods keep these keys to themselves, but many pass Ctrl+Enter on, which would
    send the text without its last words. Only objects that take the focus are watched, as a filter
    on the application would bring every event through Python."""

    def __init__(self, app: QGuiApplication) -> None:
        super().__init__(app)
        self._is_composing = False
        app.focusObjectChanged.connect(self._follow)

    def _follow(self, focused: QObject | None) -> None:
        self._is_composing = False
        if focused is not None:
            focused.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.InputMethod and isinstance(event, QInputMethodEvent):
            self._is_composing = bool(event.preeditString())
        elif self._is_composing and event.type() in _KEY_EVENTS and isinstance(event, QKeyEvent):
            return self._takes(event)
        return False

    def _takes(self, event: QKeyEvent) -> bool:
        if event.key() not in _DECIDING_KEYS:
            return False
        event.accept()
        # Enter does not commit the word, because IBus would drop it instead.
        if event.type() == QEvent.Type.KeyPress and event.key() == Qt.Key.Key_Escape:
            QGuiApplication.inputMethod().reset()
            self._is_composing = False
        return True


def guard_composition() -> None:
    app = QGuiApplication.instance()
    if isinstance(app, QGuiApplication) and app.findChild(_Guard) is None:
        _Guard(app)
