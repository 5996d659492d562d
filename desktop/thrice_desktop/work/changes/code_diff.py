"""Changes by line and hunk."""

import re
from collections.abc import Iterator
from typing import cast

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QTextLine
from PySide6.QtWidgets import QWidget

from thrice_desktop.theme import Tone, colours
from thrice_desktop.widgets import CodeView
from thrice_desktop.work.changes.diff_lines import Line, edited_parts

_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "accent"}
_LONGEST_LINE = 2000
_GAP = 4  # between a sign and its line


class _Gutter(QWidget):
    def paintEvent(self, event: QPaintEvent) -> None:
        view = self.parent()
        assert isinstance(view, CodeDiffView)
        with QPainter(self) as painter:
            painter.setFont(view.font())
            for line, area in view.visible_lines():
                area = QRectF(0, area.y(), self.width(), area.height())
                tone = _TONES.get(line.sign)
                if tone:
                    painter.fillRect(area, colours().behind(tone))
                if line.number is not None or line.sign in "+-":
                    painter.setPen(colours().of(tone or "muted"))
                    words = f"{'' if line.number is None else line.number} {line.sign}"
                    painter.drawText(
                        area.adjusted(0, 0, -_GAP, 0), Qt.AlignmentFlag.AlignRight, words
                    )


class CodeDiffView(CodeView):
    def __init__(self, name: str, lines: list[Line], file_name: str = "") -> None:
        text = "\n".join(_one_block(line.text) for line in lines)
        super().__init__(name, text, file_name, max_lines=32)
        self.lines = lines
        self._edits = edited_parts(lines)
        self._gutter = _Gutter(self)
        widest = max((line.number or 0 for line in lines), default=0)
        self._gutter.setFixedWidth(self.fontMetrics().horizontalAdvance(f" {widest} +") + _GAP)
        self.setViewportMargins(self._gutter.width(), 0, 0, 0)
        self.updateRequest.connect(self._update_gutter)

    def visible_lines(self) -> Iterator[tuple[Line, QRectF]]:
        block = self.firstVisibleBlock()
        while block.isValid() and block.blockNumber() < len(self.lines):
            area = self.blockBoundingGeometry(block).translated(self.contentOffset())
            if area.top() > self.viewport().height():
                return
            yield self.lines[block.blockNumber()], area
            block = block.next()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            for line, area in self.visible_lines():
                if tone := _TONES.get(line.sign):
                    across = QRectF(0, area.y(), self.viewport().width(), area.height())
                    painter.fillRect(across, colours().behind(tone))
            self._paint_edits(painter)
        super().paintEvent(event)

    def _paint_edits(self, painter: QPainter) -> None:
        for number, (line, area) in enumerate(
            self.visible_lines(), self.firstVisibleBlock().blockNumber()
        ):
            layout = self.document().findBlockByNumber(number).layout()
            for start, end in self._edits.get(number, ()):
                colour = colours().of(_TONES[line.sign])
                colour.setAlpha(42)
                for part in map(layout.lineAt, range(layout.lineCount())):
                    first = max(start, part.textStart())
                    last = min(end, part.textStart() + part.textLength())
                    if first < last:
                        left, right = (_offset(part, each) for each in (first, last))
                        mark = QRectF(left, part.y(), right - left, part.height())
                        painter.fillRect(mark.translated(area.topLeft()), colour)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inner = self.viewport().geometry()
        self._gutter.setGeometry(inner.x() - self._gutter.width(), inner.y(), 0, inner.height())

    def _update_gutter(self) -> None:
        self._gutter.update()


def _offset(line: QTextLine, position: int) -> float:
    return cast(tuple[float, int], line.cursorToX(position))[0]


def _one_block(text: str) -> str:
    """Qt would start a new block at these, and the colours would slip by a line."""
    shown = re.sub("[\r\u2029\ufdd0\ufdd1]", "␍", text)
    return shown if len(shown) <= _LONGEST_LINE else shown[:_LONGEST_LINE] + " […]"
