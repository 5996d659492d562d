"""A Word file as a page that Qt can draw: headings, lists, tables, emphasis and pictures."""

from collections.abc import Iterator
from html import escape
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from thrice.documents import limits
from thrice.documents.archive import RELATIONSHIP, Archive, Element, tag_of
from thrice.documents.formats.word_styles import (
    Numbering,
    Properties,
    Styles,
    W,
    is_on,
    properties,
    value,
)

_LONGEST = 60_000  # characters of HTML
_WIDEST_PICTURE = 900
_SHOWN_WIDTH = 380
_INDENT = 22
_MARKS = {"b": "b", "i": "i", "u": "u", "strike": "s"}
_SIGNS = {"tab": " ", "br": "<br>", "cr": "<br>", "noBreakHyphen": "-"}
_ALIGNMENTS = {"center": "center", "right": "right", "end": "right"}
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "sectPr"}


class WordPage(NamedTuple):
    html: str
    pictures: dict[str, QImage]  # by the name that the HTML gives each
    is_cut: bool


def word_page(content: bytes, name: str) -> WordPage:
    """Not for the GUI thread."""
    with limits.parsing(name):
        return _Word(Archive(content, name)).page()


class _Word:
    def __init__(self, archive: Archive) -> None:
        self._archive, self._main = archive, archive.main_part()
        self._styles = Styles(self._part("styles"))
        self._numbering = Numbering(self._part("numbering"), self._styles)
        self._links = archive.links(self._main)
        self._pictures: dict[str, QImage] = {}
        self._room = _LONGEST

    def page(self) -> WordPage:
        html = "".join(self._blocks(self._archive.xml(self._main).find(W + "body")))
        return WordPage(html, self._pictures, self._room < 0)

    def _part(self, kind: str) -> Element:
        return next(map(self._archive.xml, self._archive.linked(self._main, kind)), None)

    def _blocks(self, element: Element, is_cell: bool = False) -> Iterator[str]:
        for child in element:
            if self._room < 0:
                return
            if (tag := tag_of(child)) == "p":
                self._room -= len(html := self._paragraph(child, is_cell))
                yield html
            elif tag == "tbl":
                rows = (self._row(row) for row in child.iterfind(W + "tr") if self._room >= 0)
                yield f'<table width="100%">{"".join(rows)}</table>'
            elif tag not in _UNSEEN:
                yield from self._blocks(child, is_cell)

    def _row(self, row: Element) -> str:
        tag = "th" if is_on(value(row, "trPr/tblHeader")) else "td"
        cells = (
            f'<{tag} colspan="{int(value(cell, "tcPr/gridSpan", "1"))}">'
            f"{''.join(self._blocks(cell, is_cell=True))}</{tag}>"
            for cell in row.iterfind(W + "tc")
        )
        return f"<tr>{''.join(cells)}</tr>"

    def _paragraph(self, paragraph: Element, is_cell: bool) -> str:
        own = properties(paragraph.find(W + "pPr"))
        style = own.get("pStyle", "")
        layout = self._styles.of(style, "pPr") | own
        text = "".join(self._inline(paragraph, self._styles.of(style, "rPr")))
        number, level = escape(self._numbering.next(layout)), int(layout.get("outlineLvl", 9))
        tag, looks = "p", ["margin-bottom: 0"] if is_cell else []
        if level < 9:
            tag = f"h{min(max(level, 0) + 1, 6)}"
            looks += [
                "margin-top: 12px",
                "margin-bottom: 6px",
                *["font-size: x-large"] * (level < 1),
            ]
        elif number:
            # "List Bullet 2" is a list of its own, which only its indent shows to be nested.
            depth = int(layout.get("ilvl", 0)) or (
                int(style[-1]) - 1 if style[-1:].isdigit() else 0
            )
            looks += [f"margin-left: {_INDENT * (depth + 1)}px", "text-indent: -14px"]
            looks.append("margin-bottom: 4px")
        align = _ALIGNMENTS.get(layout.get("jc", ""), "left")
        lead = f"{number}&nbsp;&nbsp;" if number else ""
        return f'<{tag} align="{align}" style="{"; ".join(looks)}">{lead}{text}</{tag}>'

    def _inline(self, element: Element, look: Properties) -> Iterator[str]:
        for child in element:
            if (tag := tag_of(child)) == "r":
                own = properties(child.find(W + "rPr"))
                inside = look | self._styles.of(own.get("rStyle"), "rPr") | own
                if not is_on(inside.get("vanish")):
                    yield from self._inline(child, inside)
            elif tag == "t":
                text = escape(child.text or "")
                for mark in (_MARKS[each] for each in _MARKS if is_on(look.get(each))):
                    text = f"<{mark}>{text}</{mark}>"
                yield text
            elif tag in _SIGNS:
                yield _SIGNS[tag]
            elif tag == "blip":
                yield self._picture(child)
            elif tag not in _UNSEEN:
                yield from self._inline(child, look)

    def _picture(self, blip: Element) -> str:
        link = self._links.get(blip.get(RELATIONSHIP + "embed"))
        picture = QImage.fromData(self._archive.read(link.part) if link else b"")
        if picture.isNull():
            return ""
        width = min(picture.width(), _WIDEST_PICTURE)
        name = f"picture{len(self._pictures)}"
        smooth = Qt.TransformationMode.SmoothTransformation
        self._pictures[name] = picture.scaledToWidth(width, smooth)
        self._room -= _LONGEST // 20
        return f'<img src="{name}" width="{min(width, _SHOWN_WIDTH)}">'
