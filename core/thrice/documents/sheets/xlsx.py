"""The cells of an XLSX file, as the spreadsheet shows them.

Each sheet is read in one pass. openpyxl needs two for a formula and its result, a third for
merged cells, and opens no Strict file; calamine tells no formats and takes errors for blanks.
"""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils import column_index_from_string, range_boundaries
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel, from_ISO8601
from openpyxl.utils.escape import unescape

from thrice.documents.archive import RELATIONSHIP, Archive, Element, tag_of
from thrice.documents.formats import marks
from thrice.documents.formats.drawingml import paragraphs
from thrice.documents.sheets.grid import (
    HIDDEN_ROWS,
    Cell,
    Grid,
    Merge,
    Row,
    Uncalculated,
    as_cell,
    sheet_rows,
)
from thrice.messages import msg

_ON = ("1", "true")
_MERGE = re.compile(rb"<(?:\w+:)?mergeCell ref=[\"']([A-Z]+\d+:[A-Z]+\d+)")
# Chinese, Japanese and Korean versions have dates of their own.
_FORMATS = {
    **BUILTIN_FORMATS,
    **dict.fromkeys((*range(27, 37), *range(50, 59)), "yyyy-mm-dd"),
    44: "$0.00",  # openpyxl lacks its semicolons
}


def xlsx_grids(archive: Archive, name: str) -> list[Grid]:
    return _Workbook(archive).grids(name)


def dated(number: float, number_format: str, epoch: datetime) -> Cell:
    """A spreadsheet keeps a date as a number, which only its format tells from an amount."""
    is_date, is_duration = _kind(number_format)
    if is_date:
        with suppress(OverflowError, ValueError):
            return as_cell(from_excel(number, epoch, is_duration))
    return as_cell(number, number_format)


@cache
def _kind(number_format: str) -> tuple[bool, bool]:
    return is_date_format(number_format), is_timedelta_format(number_format)


class _Workbook:
    def __init__(self, archive: Archive) -> None:
        self._archive = archive
        self._main = archive.main_part()
        self._book = archive.xml(self._main)
        is_1904 = any(e.get("date1904") in _ON for e in self._book.iter("{*}workbookPr"))
        self._epoch = MAC_EPOCH if is_1904 else WINDOWS_EPOCH
        # Scripts save a formula with no result, or with 0 and this request.
        self._is_stale = any(e.get("fullCalcOnLoad") in _ON for e in self._book.iter("{*}calcPr"))
        self._strings = [
            _text(item)
            for part in archive.linked(self._main, "sharedStrings")
            for item in _streamed(archive.source(part), "si")
        ]
        self._formats: dict[str, str] = {}
        for styles in map(archive.xml, archive.linked(self._main, "styles")):
            own = styles.iterfind("{*}numFmts/{*}numFmt")
            codes = _FORMATS | {int(e.get("numFmtId")): e.get("formatCode", "") for e in own}
            for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                self._formats[str(index)] = codes.get(int(style.get("numFmtId") or 0), "")

    def grids(self, name: str) -> list[Grid]:
        links, grids = self._archive.links(self._main), []
        for sheet in self._book.iterfind("{*}sheets/{*}sheet"):
            grid = Grid([], sheet=sheet.get("name"), hidden="idden" in sheet.get("state", ""))
            link = links.get(sheet.get(RELATIONSHIP + "id"))
            if link and link.kind == "worksheet":
                source = self._archive.source(link.part)
                grid.rows = sheet_rows(self._rows(source, grid), _merges(source), name)
                grid.remarks = list(self._remarks(link.part))
            elif not link and sheet.get(RELATIONSHIP + "id"):
                grid.unread.append(
                    msg("The sheet {sheet!r} is missing from the file.", sheet=grid.sheet)
                )
            grids.append(grid)
        return grids

    def _rows(self, source: bytes, grid: Grid) -> Iterator[Row]:
        line = 0
        for row in _streamed(source, "row"):
            line = int(row.get("r") or line + 1)
            cells: list[Cell] = []
            column = 0
            for cell in row.iterchildren("{*}c"):
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                if len(cell) and (value := self._value(cell)) != "":
                    cells += [""] * (column - len(cells))
                    cells[column - 1] = value
            if cells and row.get("hidden") in _ON:
                grid.notes = [HIDDEN_ROWS]
            yield Row(line, cells)

    def _value(self, cell: Element) -> Cell:
        kind = cell.get("t", "n")
        stored, formula = "", None
        for child in cell:
            if (tag := child.tag[-2:]) == "is":
                return as_cell(_text(child))
            if tag.endswith("v"):
                stored = child.text or ""
            elif tag.endswith("f"):
                formula = child.text or ""
        if formula is not None and kind == "n" and stored in ("", "0" * self._is_stale):
            return Uncalculated(f"={formula}")
        if not stored:
            return ""
        if kind == "s":
            return as_cell(self._strings[int(stored)])
        if kind == "b":
            return as_cell(stored in _ON)
        with suppress(ValueError):
            if kind == "d":
                return as_cell(from_ISO8601(stored))
            if kind == "n":
                number = int(stored) if stored.lstrip("-").isdigit() else float(stored)
                return dated(number, self._formats.get(cell.get("s", "0"), ""), self._epoch)
        return as_cell(unescape(stored))

    def _remarks(self, sheet: str) -> Iterator[tuple[int, str]]:
        archive, threaded = self._archive, set()
        for part in archive.linked(sheet, "threadedComment") + archive.linked(sheet, "comments"):
            for comment in archive.xml(part).iter("{*}threadedComment", "{*}comment"):
                cell, text = comment.get("ref"), comment.find("{*}text")
                if tag_of(comment) != "comment":
                    threaded.add(cell)
                elif cell in threaded:
                    continue  # its copy for older programs
                if text is not None and (said := text.text if len(text) == 0 else _text(text)):
                    yield range_boundaries(cell)[1] or 0, marks.comment(said)
        for part in archive.linked(sheet, "drawing"):
            for anchor in archive.xml(part):
                line = int(anchor.findtext(".//{*}from/{*}row") or 0) + 1
                blocks = (b for body in anchor.iter("{*}txBody") for b in paragraphs(body))
                if text := " ".join(dict.fromkeys(block.text for block in blocks)):
                    yield line, f"[Text box: {text}]"
                elif anchor.find(".//{*}pic") is not None:
                    yield line, "[A picture, which was not read]"


def _streamed(source: bytes, tag: str) -> Iterator[Element]:
    found = etree.iterparse(
        io.BytesIO(source), tag=f"{{*}}{tag}", resolve_entities=False, remove_comments=True
    )
    for _, element in found:
        yield element
        element.clear()


def _merges(source: bytes) -> Iterator[Merge]:
    for cells in _MERGE.findall(source) if b"mergeCell" in source else ():
        left, top, right, bottom = (n or 0 for n in range_boundaries(cells.decode()))
        if left == right:
            yield left - 1, top, bottom


def _text(item: Element) -> str:
    """Without the pronunciation that Japanese cells carry."""
    parts = []
    for child in item:
        if (tag := tag_of(child)) == "t":
            parts.append(child.text or "")
        elif tag == "r":
            look = {tag_of(e): e.get("val", "1") for e in child.iterfind("{*}rPr/*")}
            height = {"superscript": 1, "subscript": -1}.get(look.get("vertAlign", ""), 0)
            text = marks.in_font(child.findtext("{*}t") or "", look.get("rFont", ""))
            parts.append(marks.marked(text, height, look.get("strike") in _ON))
    text = "".join(parts)
    text = unescape(text) if "_x" in text else text
    return marks.tidy(text) if marks.has_struck(text) else text
