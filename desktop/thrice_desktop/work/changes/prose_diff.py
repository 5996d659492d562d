"""Changes to prose as inline tracked changes: by word, and by character in Chinese."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Literal

from PySide6.QtCore import QEvent
from PySide6.QtGui import QTextBlockFormat, QTextCharFormat, QTextCursor

from thrice_desktop.theme import Tone, colours
from thrice_desktop.widgets import ProseView

_PIECE = re.compile(r"[^\W\u3040-\u30ff\u3400-\u9fff]+|.", re.DOTALL)
_CONTEXT = 2
_MOST_PIECES = 4000  # beyond this, matching words takes seconds and helps nobody
_TONES: dict[str, Tone] = {"+": "good", "-": "bad"}


@dataclass(frozen=True)
class Span:
    sign: Literal["+", "-", " ", "…"]  # "…" stands for unchanged lines that are not shown
    text: str


def track_changes(before: str, after: str) -> list[Span]:
    old, new = (text.replace("\r\n", "\n").splitlines(keepends=True) for text in (before, after))
    spans: list[Span] = []
    for action, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if action != "equal":
            spans += _by_word("".join(old[a:b]), "".join(new[c:d]))
        elif b - a > 4 * _CONTEXT:
            head, tail = old[a : a + _CONTEXT] if a else [], old[b - _CONTEXT : b]
            tail = tail if b < len(old) or d < len(new) else []
            spans += [Span(" ", "".join(head)), Span("…", "⋯\n"), Span(" ", "".join(tail))]
        else:
            spans.append(Span(" ", "".join(old[a:b])))
    return [span for span in spans if span.text]


def _by_word(before: str, after: str) -> Iterator[Span]:
    old, new = _PIECE.findall(before), _PIECE.findall(after)
    removed = added = ""
    if max(len(old), len(new)) > _MOST_PIECES:
        removed, added = before, after
    else:
        for action, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            was, now = "".join(old[a:b]), "".join(new[c:d])
            # A lone shared space would chop one rewritten phrase into confetti.
            if action != "equal" or (was == " " and removed and added):
                removed, added = removed + was, added + now
            else:
                yield from (Span("-", removed), Span("+", added), Span(" ", was))
                removed = added = ""
    yield from (Span("-", removed), Span("+", added))


class ProseDiffView(ProseView):
    spans: tuple[Span, ...] = ()

    def __init__(self, name: str, spans: list[Span]) -> None:
        super().__init__(name)
        self.spans = tuple(spans)
        self._write()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange:
            self._write()

    def _write(self) -> None:
        self.clear()
        cursor, shape = QTextCursor(self.document()), QTextBlockFormat()
        shape.setLineHeight(130, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
        shape.setBottomMargin(4)
        cursor.beginEditBlock()
        cursor.setBlockFormat(shape)
        for before, span in pairwise([Span(" ", ""), *self.spans]):
            if (before.sign, span.sign) == ("-", "+") and not before.text[-1:].isspace():
                cursor.insertText("\N{THIN SPACE}", QTextCharFormat())  # or 12 and 19 read 1219
            letters, text = QTextCharFormat(), span.text
            if tone := _TONES.get(span.sign):
                letters.setForeground(colours().of(tone))
                letters.setBackground(colours().behind(tone))
                letters.setFontStrikeOut(span.sign == "-")
                letters.setFontUnderline(span.sign == "+")
                text = text if text.strip() else text.replace("\n", "¶\n")
            cursor.insertText(text.removesuffix("\n") if span is self.spans[-1] else text, letters)
        cursor.endEditBlock()
