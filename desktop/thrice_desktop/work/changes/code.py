"""Changes by line and hunk."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from thrice_desktop.theme import Tone, colours
from thrice_desktop.widgets import CodeView, translate

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_TONES: dict[str, Tone] = {"+": "good", "-": "bad", "@": "accent"}
_LONGEST_LINE = 2000


@dataclass(frozen=True)
class Line:
    sign: Literal["+", "-", " ", "@"]  # "@" heads a hunk, or is a remark
    text: str
    number: int | None = None


def parse_unified(diff: str, name_files: bool = True) -> list[Line]:
    return list(_parsed(diff.replace("\r\n", "\n").split("\n"), name_files))


def _parsed(lines: list[str], name_files: bool) -> Iterator[Line]:
    old = new = old_end = new_end = 0
    path = ""
    for text in lines:
        inside = old < old_end or new < new_end
        if hunk := _HUNK.match(text):
            old, new = int(hunk[1]), int(hunk[3])
            old_end, new_end = old + int(hunk[2] or 1), new + int(hunk[4] or 1)
            place = translate("CodeDiffView", "Line {0}").format(max(1, new))
            yield Line("@", f"{path} · {place}" if name_files else place)
        elif inside and text.startswith("+"):
            yield Line("+", text[1:], new)
            new += 1
        elif inside and text.startswith("-"):
            yield Line("-", text[1:], old)
            old += 1
        elif inside and text.startswith(" "):
            yield Line(" ", text[1:], new)
            old, new = old + 1, new + 1
        elif text.startswith(("--- ", "+++ ")):
            path = path if text[4:] == "/dev/null" else re.sub(r"^[ab]/", "", text[4:])
        elif text:
            yield Line("@", text.removeprefix("\\ "))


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
                if line.number is not None:
                    painter.setPen(colours().of(tone or "muted"))
                    painter.drawText(
                        area, Qt.AlignmentFlag.AlignRight, f"{line.number} {line.sign}"
                    )


class CodeDiffView(CodeView):
    def __init__(self, name: str, lines: list[Line], file_name: str = "") -> None:
        text = "\n".join(_one_block(line.text) for line in lines)
        super().__init__(name, text, file_name, max_lines=32)
        self.lines = lines
        self._gutter = _Gutter(self)
        widest = max((line.number or 0 for line in lines), default=0)
        self._gutter.setFixedWidth(self.fontMetrics().horizontalAdvance(f" {widest} +"))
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
        super().paintEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        inner = self.viewport().geometry()
        self._gutter.setGeometry(inner.x() - self._gutter.width(), inner.y(), 0, inner.height())

    def _update_gutter(self) -> None:
        self._gutter.update()


def _one_block(text: str) -> str:
    """Qt would start a new block at these, and the colours would slip by a line."""
    shown = re.sub("[\r\u2029\ufdd0\ufdd1]", "␍", text)
    return shown if len(shown) <= _LONGEST_LINE else shown[:_LONGEST_LINE] + " […]"
