"""The text that an HTML page shows, with the source line of each block."""

import re
from html.parser import HTMLParser

from thrice.documents.document import Block, Section, under_headings

_UNSEEN = {"script", "style", "template", "noscript", "svg", "nav", "select", "iframe"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "br", "caption", "dd", "details", "div",
    "dt", "figcaption", "footer", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr", "li", "main",
    "ol", "p", "pre", "section", "summary", "table", "title", "tr", "ul",
}  # fmt: skip


def webpage_sections(html: str) -> list[Section]:
    page = _Page()
    # A browser skips <![anything]>, while HTMLParser raises for a keyword that it does not know.
    page.feed(re.sub(r"<!\[(?!CDATA\[)", "<!", html))
    page.close()
    page.end_block()
    return under_headings(page.blocks)


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.blocks: list[Block] = []
        self._parts: list[str] = []
        self._line = 0
        self._level = 0
        self._unseen: list[str] = []
        self._preformatted = False
        self._in_cell = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _UNSEEN:
            self._unseen.append(tag)
        elif tag in ("td", "th"):
            if self._in_cell or self._parts:
                self.handle_data(" | ")
            self._in_cell = True
        elif tag in _BLOCKS:
            self._break(tag)
            self._preformatted |= tag == "pre"
            if re.fullmatch(r"h\d", tag):
                self._level = int(tag[1])

    def handle_endtag(self, tag: str) -> None:
        if tag in self._unseen:
            del self._unseen[self._unseen.index(tag) :]
        elif tag in _BLOCKS:
            self._break(tag)
            self._preformatted &= tag != "pre"
            self._level = 0

    def handle_data(self, data: str) -> None:
        if self._unseen or not (self._parts or data.strip()):
            return
        if not self._parts:
            blank = data[: len(data) - len(data.lstrip())]
            self._line = self.getpos()[0] + blank.count("\n")
        self._parts.append(data)

    def _break(self, tag: str) -> None:
        """A table's row stays on one line, whatever its cells hold."""
        self._in_cell &= tag not in ("tr", "table")
        if not self._in_cell:
            self.end_block()
        elif self._parts:
            self._parts.append(" ")

    def end_block(self) -> None:
        text = "".join(self._parts)
        text = text.strip() if self._preformatted else " ".join(text.split())
        if text.strip("| "):
            self.blocks.append(Block(text, self._line, self._level))
        self._parts = []
