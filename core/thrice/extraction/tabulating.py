"""Records as a table's file, in which each value says where it came from."""

import posixpath
from collections.abc import Sequence
from decimal import Decimal
from itertools import count
from typing import Any
from urllib.parse import quote

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill

from thrice.extraction.excerpts import Record
from thrice.office.origin import Sheet
from thrice.office.workbooks import book_bytes, load_book
from thrice.rendering import render_table
from thrice.rendering.data import Data

FILE, NOTES, PLACES = "File", "To check", "Found at"
_SHEET = "Documents"
_MARKED = PatternFill("solid", fgColor="FFE9A8")


def note_on(record: Record, name: str) -> str:
    """Why a cell is empty or doubtful, if it is."""
    if cell := record.cells.get(name):
        return cell.doubt
    if record.unread:
        return "the file could not be read"
    return "not found in the parts that were read" if record.is_partial else "not found"


def table_file(
    records: Sequence[Record], fields: Sequence[str], path: str, into: bytes | None = None
) -> bytes:
    """`into` is a workbook that gets the table as a further sheet."""
    form = path.rpartition(".")[2].lower()
    columns: dict[str, list[Any]] = {FILE: [record.path for record in records]}
    for name in fields:
        cells = [record.cells.get(name) for record in records]
        values = [cell and cell.value for cell in cells]
        columns[name] = [float(v) if isinstance(v, Decimal) else v for v in values]
        if len({cell.unit for cell in cells if cell and cell.unit}) > 1:
            columns[f"{name} currency"] = [(cell and cell.unit) or None for cell in cells]
    if any(notes := [_notes(record, fields) for record in records]):
        columns[NOTES] = [note or None for note in notes]
    if form != "xlsx":
        columns[PLACES] = [_places(record, fields) or None for record in records]
    data = Data(list(columns), [list(row) for row in zip(*columns.values(), strict=True)])
    if form != "xlsx":
        return render_table(data, form)
    taken = {title.casefold() for title in load_book(into).sheetnames} if into else set()
    titles = (f"{_SHEET} {number}" if number > 1 else _SHEET for number in count(1))
    title = next(each for each in titles if each.casefold() not in taken)
    book = load_book(render_table(data, sheet=title, into=into))
    for row, record in enumerate(records, 2):
        link = quote(posixpath.relpath(f"/{record.path}", f"/{posixpath.dirname(path)}"))
        book[title].cell(row, 1).hyperlink = link
        for name in fields:
            _annotate(book[title], row, data.columns.index(name) + 1, record, name, link)
    return book_bytes(book)


def _notes(record: Record, fields: Sequence[str]) -> str:
    noted = (f"{name}: {note}" for name in fields if (note := note_on(record, name)))
    return record.unread or "; ".join(noted)


def _places(record: Record, fields: Sequence[str]) -> str:
    return "; ".join(f"{n}: {record.cells[n].line.place}" for n in fields if n in record.cells)


def _annotate(sheet: Sheet, row: int, column: int, record: Record, name: str, link: str) -> None:
    target, said = sheet.cell(row, column), []
    if cell := record.cells.get(name):
        target.hyperlink = link
        said = [f"{record.path}, {cell.line.place}:", cell.line.text]
    if note := note_on(record, name):
        target.fill = _MARKED
        said.append(f"{NOTES}: {note}.")
    text = ILLEGAL_CHARACTERS_RE.sub(" ", "\n".join(said))
    target.comment = Comment(text, "Thrice", height=120, width=360)
