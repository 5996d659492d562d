"""Cells as a file holds them, with their line numbers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import NamedTuple

from thrice.documents import limits
from thrice.documents.values.numbers import parse_number
from thrice.errors import UnreadableFile
from thrice.messages import msg

Cell = str | Decimal  # a workbook's numbers need no parsing; "" is an empty cell
Merge = tuple[int, int, int]  # down a column: the column from 0, and the first and last line

HIDDEN_ROWS = msg("Rows that are hidden or filtered out in the sheet are included.")


class Uncalculated(str):
    """A formula whose result the workbook does not store."""


class Formatted(Decimal):
    """A workbook's number whose format may show a currency, a percent sign or a unit."""

    number_format = ""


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
    unread: list[str] = field(default_factory=list)  # what may be missing or misread
    remarks: list[tuple[int, str]] = field(default_factory=list)  # comments and text boxes, by line
    is_exact: bool = False  # a database's: the first row is the header, and the rest is data


def as_cell(value: object, number_format: str = "") -> Cell:
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        # Spreadsheets keep 15 digits; the rest is noise from binary arithmetic.
        number = Decimal(value if isinstance(value, int) else f"{value:.15g}")
        if not number.is_finite():
            return str(value)
        if re.fullmatch("00+", number_format) and value == int(value):
            return str(int(value)).zfill(len(number_format))
        if number_format in ("", "General"):
            return number
        formatted = Formatted(number)
        formatted.number_format = number_format
        return formatted
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    if isinstance(value, date | time):
        return value.isoformat()
    return str(value).replace("\xa0", " ").replace("\r\n", "\n").strip()


def kept_rows(rows: Iterable[Row], name: str) -> list[Row]:
    kept, cells = [], 0
    for row in rows:
        if row.cells.count("") == len(row.cells):
            continue
        cells += len(row.cells)
        if cells > limits.TABLE_CELLS:
            raise UnreadableFile(
                msg(
                    "{name} is too large: it has over {limit:,} cells.",
                    name=name,
                    limit=limits.TABLE_CELLS,
                ),
                limits.SPLIT_IT,
            )
        kept.append(row)
    return kept


def sheet_rows(rows: Iterable[Row], merges: Iterable[Merge], name: str) -> list[Row]:
    return kept_rows(_with_merged_labels(rows, merges), name)


def _with_merged_labels(rows: Iterable[Row], merges: Iterable[Merge]) -> Iterator[Row]:
    """A name or a date merged down a column holds for each of its rows. An amount counts once."""
    starting: dict[int, dict[int, int]] = {}
    for column, first, last in merges:
        starting.setdefault(first, {})[column] = last
    running: dict[int, tuple[int, Cell]] = {}
    for row in rows:
        while row.cells and row.cells[-1] == "":
            row.cells.pop()
        if not row.cells:
            continue
        running = {column: merge for column, merge in running.items() if merge[0] >= row.line}
        for column, (_, label) in running.items():
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = label
        for column, last in starting.get(row.line, {}).items():
            if type(label := row.cell(column)) is str and label and not parse_number(label):
                running[column] = last, label
        yield row
