"""How often the first attempt was right on each side of a trial, with its interval."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QGridLayout, QWidget

from thrice.reflection.records import Share
from thrice_desktop.theme import Tone, colours
from thrice_desktop.widgets import STRETCH, Label, Panel, column, row

_DOT = 5


class FirstAttempts(Panel):
    def __init__(self, with_memory: Share, without: Share) -> None:
        super().__init__()
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setColumnStretch(1, 1)
        sides: list[tuple[str, Share, Tone]] = [
            (self.tr("With memory"), with_memory, "accent"),
            (self.tr("Without memory"), without, "muted"),
        ]
        for place, (name, share, tone) in enumerate(sides):
            ends = (f"{end:.0%}" for end in share.interval)
            reading = self.tr("{0} of {1} ({2} to {3})").format(share.hits, share.tries, *ends)
            grid.addWidget(Label(name), place, 0)
            grid.addWidget(_Interval(share, tone, f"{name}: {reading}"), place, 1)
            grid.addWidget(Label(reading, "muted"), place, 2)
        grid.addLayout(row(Label("0%", "small"), STRETCH, Label("100%", "small")), 2, 1)
        (low, high), (other_low, other_high) = with_memory.interval, without.interval
        note = self.tr("Each line is a 95% interval.")
        if low <= other_high and other_low <= high:
            note = self.tr("The 95% intervals overlap: these are too few tasks to tell.")
        title = Label(self.tr("Right at the first attempt, on your checked tasks"), "strong")
        self.setLayout(column(title, Panel(grid), Label(note, "small", wrap=True), spacing=6))


class _Interval(QWidget):
    def __init__(self, share: Share, tone: Tone, name: str) -> None:
        super().__init__()
        self._share, self._tone = share, tone
        self.setAccessibleName(name)
        self.setMinimumSize(80, 4 * _DOT)

    def paintEvent(self, event: QPaintEvent) -> None:
        def at(share: float) -> QPointF:
            return QPointF(_DOT + 1 + share * (self.width() - 2 * _DOT - 2), self.height() / 2)

        colour, (low, high) = colours().of(self._tone), self._share.interval
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colours().border))
            painter.drawLine(at(0), at(1))
            painter.setPen(QPen(colour, 3, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            painter.drawLine(at(low), at(high))
            painter.setBrush(colour)
            painter.drawEllipse(at(self._share.hits / self._share.tries), _DOT - 1, _DOT - 1)
