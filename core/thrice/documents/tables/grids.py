"""The raw cells of a delimited file or a workbook, with their line numbers."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any, NamedTuple

from thrice.documents import limits
from thrice.documents.decoding import decode_text, with_plain_newlines
from thrice.documents.values.numbers import parse_number
from thrice.errors import UnreadableFile

Cell = str | Decimal  # a workbook's numbers need no parsing; "" is an empty cell

_DELIMITERS = "\t;|,"  # a tie goes to the earlier, as commas are common inside cells
_NO_DELIMITER = "\x1f"
_DECLARED = re.compile(r'"?sep=(.)"?[ ,;]*(?=\n)', re.IGNORECASE)
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # around a table pasted from a chat
_AS_TEXT = re.compile(r'="(.*)"|\'([-+=@\d].*)')
_PADDING = " \t\n\f\xa0\u3000\u200b\ufeff\x1a"


class Uncalculated(str):
    """A formula whose result the workbook does not store."""


class Money(Decimal):
    """A workbook's number whose format shows a currency."""

    currency = ""


class Row(NamedTuple):
    line: int
    cells: list[Cell]

    @property
    def filled(self) -> list[Cell]:
        return [cell for cell in self.cells if cell != ""]

    def cell(self, index: int) -> Cell:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass
class Grid:
    rows: list[Row]  # without the empty ones
    delimiter: str = ""
    sheet: str | None = None
    hidden: bool = False
    notes: list[str] = field(default_factory=list)


def is_workbook(name: str) -> bool:
    return name.lower().endswith((".xlsx", ".xlsm"))


def read_grids(data: bytes, name: str) -> list[Grid]:
    """One grid for each sheet."""
    if not data:
        raise limits.empty(name)
    if is_workbook(name) or data.startswith(b"PK\x03\x04"):
        return _workbook_grids(data, name)
    return [_delimited_grid(with_plain_newlines(decode_text(data, name).text), name)]


def _delimited_grid(text: str, name: str) -> Grid:
    csv.field_size_limit(max(csv.field_size_limit(), limits.TEXT_BYTES))
    text = _FENCE.sub("", text) if text.startswith("```") else text
    if declared := _DECLARED.match(text):
        text, delimiter = text[declared.end() :], declared[1]
    else:
        delimiter = _delimiter(text[:100_000], name)
    rows = _within_limit(_delimited_rows(text, delimiter), name)
    if '"' in text and (line := _unclosed_quote(text, rows, delimiter)):
        raise UnreadableFile(
            f"{name} has a quotation mark on line {line} that is never closed.",
            "Close it or remove it.",
        )
    return Grid(rows, delimiter)


def _unclosed_quote(text: str, rows: list[Row], delimiter: str) -> int | None:
    """The line of a quotation mark that swallows the rows below it, up to the next or the end."""
    lines = f"{text}\nend".split("\n")
    padded_quote = re.compile(f'" +(?={re.escape(delimiter)}|$)', re.MULTILINE)
    for start, following in pairwise([*(row.line for row in rows), len(lines) + 1]):
        if following - start > 1:
            written = padded_quote.sub('"', "\n".join(lines[start - 1 : following - 1]))
            lenient = _reader(written, delimiter)
            next(lenient)
            try:
                if lenient.line_num > 1:  # on one line, "Big" sale loses nothing
                    next(_reader(written, delimiter, strict=True))
            except csv.Error:
                return start
    return None


def _reader(text: str, delimiter: str, strict: bool = False) -> Any:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict)


def _delimited_rows(text: str, delimiter: str) -> Iterator[Row]:
    reader = _reader(text, delimiter)
    line = 1
    for cells in reader:
        row = Row(line, [_tidy(cell) for cell in cells])
        if any(row.cells):
            yield row
        line = reader.line_num + 1


def _tidy(cell: str) -> str:
    cell = cell.strip(_PADDING).replace("\xa0", " ")
    match = cell.startswith(("=", "'")) and _AS_TEXT.fullmatch(cell)
    return match[1] or match[2] or "" if match else cell


def _delimiter(sample: str, name: str) -> str:
    lines = [line.strip() for line in sample.split("\n") if line.strip()][:200]
    has_cents = all(map(parse_number, lines[:1])) and re.search(r",0\d", sample)
    if lines[1:] and ("," not in lines[0] or has_cents) and all(map(parse_number, lines[1:])):
        return _NO_DELIMITER  # one column, whose commas are inside numbers

    def agreement(delimiter: str) -> int:
        widths = [len(row.cells) for row in islice(_delimited_rows(sample, delimiter), 200)]
        return max(Counter(width for width in widths if width > 1).values(), default=0)

    best = max(_DELIMITERS, key=agreement)
    if agreement(best) > 1 or (lines and best in lines[0]):
        return best
    return "\t" if name.lower().endswith(".tsv") else ","


def _within_limit(rows: Iterator[Row], name: str) -> list[Row]:
    kept, cells = [], 0
    for row in rows:
        cells += len(row.cells)
        if cells > limits.TABLE_CELLS:
            raise UnreadableFile(
                f"{name} is too large: it has over {limits.TABLE_CELLS:,} cells.", limits.SPLIT_IT
            )
        kept.append(row)
    return kept


def _workbook_grids(data: bytes, name: str) -> list[Grid]:
    limits.check_office_file(data, name)
    from thrice.documents.tables.workbooks import read_sheets

    try:
        with warnings.catch_warnings(action="ignore"):
            return [
                Grid(_within_limit(rows, name), sheet=title, hidden=hidden, notes=notes)
                for title, hidden, notes, rows in read_sheets(data)
            ]
    except (UnreadableFile, MemoryError):
        raise
    except Exception as error:  # openpyxl has no error type of its own
        raise limits.damaged(name) from error
