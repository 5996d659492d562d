"""The text that an HTML page shows, with the source line of each block."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree

from thrice.documents.archive import Element
from thrice.documents.decoding import decode_text, with_plain_newlines
from thrice.documents.document import Block, Section, under_headings
from thrice.documents.formats import marks
from thrice.documents.formats.cascade import Cascade, is_hidden
from thrice.documents.formats.equations import mathml_text
from thrice.documents.formats.inline_tables import TableCell, TableRow, table_blocks
from thrice.documents.formats.source import Source
from thrice.errors import UnreadableFile
from thrice.messages import msg

_UNSEEN = {"script", "style", "template", "noscript", "svg", "nav", "iframe", "rp", "datalist"}
_BLOCKS = {
    "address", "article", "aside", "blockquote", "body", "br", "caption", "dd", "details", "div",
    "dt", "fieldset", "figcaption", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header",
    "hr", "legend", "li", "main", "ol", "p", "pre", "section", "summary", "table", "td", "th",
    "dialog", "textarea", "title", "tr", "ul",
}  # fmt: skip


class _Look(NamedTuple):
    height: int = 0
    is_struck: bool = False
    is_preformatted: bool = False
    level: int = 0
    font: str = ""  # if it is one of signs


def read_webpage(data: bytes, source: Source) -> list[Section]:
    decoded = decode_text(data, source.name, is_page=True)
    source.note(decoded.note)
    return under_headings(page_blocks(decoded.text))


def page_blocks(html: str) -> list[Block]:
    root = _parsed(html)
    return _Page(Cascade(root)).blocks(root)


def page_tables(html: str) -> list[list[TableRow]]:
    root = _parsed(html)
    styles = Cascade(root)
    return [list(_rows(table, styles)) for table in root.iter("table") if _holds_data(table)]


def _parsed(html: str) -> Element:
    parser = etree.HTMLParser(
        encoding="utf-8", remove_comments=True, remove_pis=True, huge_tree=True
    )
    # A browser shows what follows </html>, and libxml2 drops it.
    html = re.sub(r"(?i)</(?:html|body)>", "", with_plain_newlines(html))
    root = etree.fromstring(html.encode(errors="replace") + b" ", parser)
    if any(error.type_name == "ERR_RESOURCE_LIMIT" for error in parser.error_log):
        # The rest of the page would be missing.
        raise UnreadableFile(msg("The page nests its tags too deeply."), msg("Print it to PDF."))
    return etree.Element("html") if root is None else root


class _Page:
    def __init__(self, styles: Cascade, look: _Look | None = None) -> None:
        self._styles = styles
        self._looks = [look or _Look()]
        self._blocks: list[Block] = []
        self._parts: list[str] = []
        self._marker = ""  # of a list's item, until its text comes
        self._counts: dict[Element, int] = {}
        self._line = self._position = 1

    def blocks(self, root: Element) -> list[Block]:
        # Not by recursion: tags that are never closed nest without end.
        walk = etree.iterwalk(root, events=("start", "end"))
        skipped = None
        for event, element in walk:
            if event == "end":
                if element is not skipped:
                    self._end_block(element.tag in _BLOCKS)
                    self._looks.pop()
                if element is not root:
                    self._add(element.tail)
            elif not self._enter(element):
                skipped = element
                walk.skip_subtree()
        self._end_block()
        return self._blocks

    def _enter(self, element: Element) -> bool:
        """Whether what is inside it is still to be read."""
        tag, style = element.tag, self._styles.of(element)
        if tag in _UNSEEN or is_hidden(style):
            return False
        self._position = max(self._position, element.sourceline or 0)
        self._end_block(tag in _BLOCKS)
        look = _inside(self._looks[-1], tag, style)
        if tag == "table" and _holds_data(element):
            for caption in element.iterfind("caption"):
                self._blocks += _Page(self._styles).blocks(caption)
            self._blocks += table_blocks(list(_rows(element, self._styles, look)))
            return False
        if tag in ("input", "select"):
            self._add(f" {_field(element)} ")
            return False
        if tag == "math":
            self._add(f" {mathml_text(element)} ")
            return False
        if tag == "li" and element.getparent().tag == "ol":
            self._marker = f"{self._number(element, element.getparent())}. "
        self._looks.append(look)
        self._add(element.text)
        return True

    def _number(self, item: Element, items: Element) -> str:
        step = 1 if items.get("reversed") is None else -1
        first = _integer(items.get("start"), 1 if step > 0 else len(items))
        number = _integer(item.get("value"), self._counts.get(items, first - step) + step)
        self._counts[items] = number
        return marks.counted(number, items.get("type", "1"))

    def _add(self, text: str | None) -> None:
        if not text:
            return
        if self._parts or text.strip():
            if not self._parts:
                self._line = self._position + text.count("\n", 0, len(text) - len(text.lstrip()))
            look = self._looks[-1]
            shown = marks.in_font(re.sub(r"\s", " ", text), look.font) if look.font else text
            self._parts.append(marks.marked(shown, look.height, look.is_struck))
        self._position += text.count("\n")

    def _end_block(self, ends: bool = True) -> None:
        if ends and self._parts:
            look, text = self._looks[-1], "".join(self._parts)
            is_code = look.is_preformatted and not marks.has_struck(text)
            text = text.strip() if is_code else marks.tidy(text)
            self._blocks.append(Block(self._marker + text, self._line, look.level))
            self._parts, self._marker = [], ""


def _inside(look: _Look, tag: str, style: dict[str, str]) -> _Look:
    font = style.get("font-family", look.font).split(",")[0].strip("'\" ")
    return _Look(
        {"super": 1, "sub": -1}.get(style.get("vertical-align", ""), look.height),
        look.is_struck or "line-through" in style.get("text-decoration", ""),
        look.is_preformatted or tag == "pre",
        int(tag[1]) if tag in _BLOCKS and tag[-1].isdigit() else look.level,
        font if font in marks.FONTS else "",
    )


def _field(element: Element) -> str:
    if element.tag == "select":
        chosen = element.findall(".//option[@selected]") or element.findall(".//option")[:1]
        return ", ".join(option.text or "" for option in chosen)
    kind = element.get("type", "text").lower()
    if kind in ("checkbox", "radio"):
        return marks.UNTICKED if element.get("checked") is None else marks.TICKED
    is_shown = kind not in ("hidden", "password", "submit", "button", "reset", "image")
    return str(element.get("value", "")) * is_shown


def _holds_data(table: Element) -> bool:
    """Mail and old pages lay themselves out with tables inside tables."""
    return table.find(".//table") is None and table.find(".//h1") is None


def _rows(table: Element, styles: Cascade, look: _Look | None = None) -> Iterator[TableRow]:
    for row in table.iter("tr"):
        style = styles.of(row)
        if is_hidden(style) or is_hidden(styles.of(row.getparent())):
            continue
        inside = _inside(look or _Look(), "tr", style)
        cells = [c for c in row.iter("td", "th") if styles.of(c).get("display") != "none"]
        texts = (" ".join(block.text for block in _Page(styles, inside).blocks(c)) for c in cells)
        yield TableRow(
            row.sourceline,
            [
                TableCell(
                    text,
                    _integer(cell.get("colspan"), 1),
                    _integer(cell.get("rowspan"), 1) or 1 + len(row.xpath("following-sibling::tr")),
                )
                for cell, text in zip(cells, texts, strict=True)
            ],
            row.getparent().tag == "thead" or all(cell.tag == "th" for cell in cells),
        )


def _integer(text: str | None, default: int) -> int:
    return int(match[0]) if (match := re.match(r"-?\d{1,9}", text or "")) else default
