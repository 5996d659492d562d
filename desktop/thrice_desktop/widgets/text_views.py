"""Read-only views of code, output and prose."""

import math
from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from pygments.token import Comment, Keyword, Name, Number, String
from PySide6.QtCore import QEvent, QSize, QUrl
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextOption,
)
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy, QTextBrowser

from thrice_desktop.theme import Tone, colours, monospace
from thrice_desktop.widgets.feedback import confirm
from thrice_desktop.widgets.markdown import markdown_to_html, prose_style

if TYPE_CHECKING:
    from pygments.lexer import Lexer

_TOKEN_TONES: list[tuple[tuple[str, ...], Tone]] = [
    (Comment, "muted"),
    (Keyword, "accent"),
    (Name.Builtin, "accent"),
    (String, "good"),
    (Number, "warn"),
]
_LONGEST_COLOURED_LINE = 400
_LONGEST_MARKDOWN = 50_000


def import_renderers() -> None:
    """For a worker, so that the first answer and the first script do not stall the window."""
    import_module("markdown_it")
    import_module("pygments.lexers").find_lexer_class_for_filename("script.py")


@cache
def _lexer(file_name: str) -> "Lexer | None":
    # Not at the top, where it would delay the first picture.
    from pygments.lexers import get_lexer_for_filename
    from pygments.util import ClassNotFound

    try:
        return get_lexer_for_filename(file_name) if file_name else None
    except ClassNotFound:
        return None


class _Highlighter(QSyntaxHighlighter):
    lexer: "Lexer | None" = None

    def highlightBlock(self, text: str) -> None:
        # Qt counts in UTF-16 units, so a line beyond that plane would be coloured askew.
        if not self.lexer or len(text) > _LONGEST_COLOURED_LINE or max(text, default="") > "\uffff":
            return
        for start, token, piece in self.lexer.get_tokens_unprocessed(text + "\n"):
            for family, tone in _TOKEN_TONES:
                if token[: len(family)] == family:
                    self.setFormat(start, len(piece), colours().of(tone))


class CodeView(QPlainTextEdit):
    """Monospace text, coloured as `file_name` suggests, as tall as it is up to `max_lines`."""

    def __init__(
        self, name: str, text: str = "", file_name: str = "", max_lines: int | None = 14
    ) -> None:
        super().__init__()
        self.setProperty("role", "code")
        self.setAccessibleName(name)
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setFont(monospace())
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self._max_lines = max_lines
        self._highlighter = _Highlighter(self.document())
        self._highlighter.lexer = _lexer(file_name)
        if max_lines:
            self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.setPlainText(text)

    def sizeHint(self) -> QSize:
        if not self._max_lines:
            return super().sizeHint()
        self.ensurePolished()
        document = self.document()
        layout, lines = document.documentLayout(), 0
        line_height = float(self.fontMetrics().lineSpacing())
        for number in range(min(self.blockCount(), self._max_lines)):
            block = document.findBlockByNumber(number)
            layout.blockBoundingRect(block)  # lays it out
            lines += max(1, block.lineCount())
            if block.layout().lineCount():
                line_height = max(line_height, block.layout().lineAt(0).height())
        frame = 2 * (self.frameWidth() + int(document.documentMargin())) + 2
        return QSize(200, min(lines, self._max_lines) * math.ceil(line_height) + frame)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 24)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._max_lines and event.size().width() != event.oldSize().width():
            self.updateGeometry()  # its lines wrap anew

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and hasattr(self, "_highlighter"):
            self._highlighter.rehighlight()


class ProseView(QTextBrowser):
    """Wrapped text that is as tall as it is. It loads nothing, and asks before a link opens."""

    _html = ""
    _markdown = ""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setProperty("role", "bare")
        self.setAccessibleName(name)
        self._pictures: Mapping[str, QImage] = {}
        self.setOpenLinks(False)
        self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(22)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)
        self.anchorClicked.connect(self._offer_link)

    def set_markdown(self, text: str) -> None:
        self._markdown = text
        if len(text) > _LONGEST_MARKDOWN:
            self.setPlainText(text)
        else:
            self.document().setDefaultStyleSheet(prose_style())
            self.setHtml(markdown_to_html(text))

    def set_page(self, html: str, pictures: Mapping[str, QImage]) -> None:
        """`html` is the window's own, with every text in it escaped."""
        self._html, self._pictures = html, pictures
        self.document().setDefaultStyleSheet(prose_style())
        self.setHtml(html)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.StyleChange and self._markdown:
            self.set_markdown(self._markdown)
        elif event.type() == QEvent.Type.StyleChange and self._html:
            self.set_page(self._html, self._pictures)

    def loadResource(self, kind: int, name: QUrl | str) -> QImage:
        if (picture := self._pictures.get(QUrl(name).toString())) is not None:
            return picture
        # Anything less than a real picture makes Qt load the file itself.
        blank = QImage(1, 1, QImage.Format.Format_ARGB32)
        blank.fill(0)
        return blank

    def sizeHint(self) -> QSize:
        return QSize(200, math.ceil(self.document().size().height()) + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 16)

    def _offer_link(self, url: QUrl) -> None:
        if url.scheme() in ("http", "https"):
            question, address = self.tr("Open this address?"), url.toDisplayString()
            confirm(self, question, address, self.tr("Open"), lambda: QDesktopServices.openUrl(url))
