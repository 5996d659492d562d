"""Text that stays text: markup in it is shown literally and loads nothing."""

import html

from PySide6.QtCore import QCoreApplication, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QHideEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtSvgWidgets import QSvgWidget
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from thrice_desktop.resources import asset
from thrice_desktop.theme import Tone, paint_icon
from thrice_desktop.widgets.layout import Panel, restyle, row

SPINNER = "loader-circle"
_LONGEST_TOOLTIP = 1000

# For words that are needed where there is no `self.tr` yet.
translate = QCoreApplication.translate


def tooltip(text: str) -> str:
    """Tooltips have no plain-text switch, and no scroll bar."""
    if len(text) > _LONGEST_TOOLTIP:
        text = f"{text[:_LONGEST_TOOLTIP]}…"
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


class Label(QLabel):
    """Roles: body, muted, small, caption, strong, heading, title, hero, code."""

    def __init__(
        self, text: str = "", role: str = "body", *, wrap: bool = False, selectable: bool = False
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setWordWrap(wrap)
        self.setText(text)
        if wrap:
            self.setMinimumWidth(1)  # a long word must not widen the window
        if selectable:
            self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)

    def say(self, text: str) -> None:
        """Set the text, and take no room if there is none."""
        self.setText(text)
        self.setVisible(bool(text))


class ElidedLabel(Label):
    """One line that gives way, with the whole text as its tooltip."""

    def __init__(
        self,
        text: str = "",
        role: str = "body",
        cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
    ) -> None:
        super().__init__(text, role)
        self._cut = cut

    def minimumSizeHint(self) -> QSize:
        return QSize(24, self.sizeHint().height())

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        metrics = self.fontMetrics()
        return QSize(metrics.horizontalAdvance(self._line()) + 2, metrics.height() + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self._line(), self._cut, self.width())
        self.setToolTip(tooltip(self.text()) if shown != self.text() else "")
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)

    def _line(self) -> str:
        return " ".join(self.text()[:500].split())


class Glyph(QWidget):
    """An icon on its own. `SPINNER` turns."""

    def __init__(self, name: str, tone: Tone = "muted", size: int = 16) -> None:
        super().__init__()
        self.setFixedSize(size, size)
        self._angle = 0
        self._turning = QTimer(self, interval=100)
        self._turning.timeout.connect(self._turn)
        self.set(name, tone)

    def set(self, name: str, tone: Tone = "muted") -> None:
        self.name, self._tone, self._angle = name, tone, 0
        self._turn_if(self.isVisible())
        self.update()

    def showEvent(self, event: QShowEvent) -> None:
        self._turn_if(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self._turn_if(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        half = self.width() / 2
        with QPainter(self) as painter:
            painter.translate(half, half)
            painter.rotate(self._angle)
            paint_icon(painter, QRectF(-half, -half, 2 * half, 2 * half), self.name, self._tone)

    def _turn_if(self, visible: bool) -> None:
        if visible and self.name == SPINNER:
            self._turning.start()
        else:
            self._turning.stop()

    def _turn(self) -> None:
        self._angle = (self._angle + 30) % 360
        self.update()


class Logo(QSvgWidget):
    def __init__(self, size: int) -> None:
        super().__init__(str(asset("thrice.svg")))
        self.setFixedSize(size, size)


class Badge(Panel):
    """A status: always an icon and a word."""

    def __init__(self, icon: str = "circle", text: str = "", tone: Tone = "muted") -> None:
        super().__init__(role="badge")
        self._glyph, self.label = Glyph(icon, size=13), Label(role="small")
        self.setLayout(row(self._glyph, self.label, spacing=5, margins=(8, 0, 10, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(22)
        self.set(icon, text, tone)

    def set(self, icon: str, text: str, tone: Tone = "muted") -> None:
        self._glyph.set(icon, tone)
        self.label.setText(text)
        restyle(self.label, tone=tone)
        restyle(self, ground=tone)


class Note(Panel):
    """An icon beside a sentence that wraps."""

    def __init__(self, icon: str, text: str = "", tone: Tone = "muted", role: str = "body") -> None:
        super().__init__()
        self.glyph = Glyph(icon, tone)
        self.label = Label(text, role, wrap=True, selectable=True)
        layout = row(self.glyph, (self.label, 1))
        layout.setAlignment(self.glyph, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
