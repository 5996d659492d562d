"""CSV, TSV and XLSX files as typed tables."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path

from thrice.documents import labels, limits
from thrice.documents.columns import Column, ColumnType, Typed, Value, is_missing, is_value
from thrice.documents.grids import Cell, Grid, is_workbook, read_grids
from thrice.documents.layout import Layout, find_table
from thrice.documents.numbers import DecimalMark
from thrice.errors import InputError, UnreadableFile


@dataclass(frozen=True)
class Table:
    name: str
    columns: list[str]
    types: list[ColumnType]
    rows: list[list[Value]]  # dates are ISO text; an empty cell is None
    lines: list[int]  # where each row is in the file
    notes: list[str] = field(default_factory=list)  # what was left out, assumed or doubted
    # Columns that cannot be computed on with certainty, and why. Unclear cells stay as written.
    doubts: dict[str, str] = field(default_factory=dict)
    sheet: str | None = None
    sheets: list[str] = field(default_factory=list)
    is_plain: bool = False  # a script that reads the file by itself would see the same values

    def index(self, column: str) -> int:
        """Case and spacing need not match."""
        for names, wanted in (
            (self.columns, column),
            ([name.casefold() for name in self.columns], " ".join(column.casefold().split())),
        ):
            if wanted in names:
                return names.index(wanted)
        raise InputError(
            f"{self.name} has no column {column!r}.", f"Choose from: {', '.join(self.columns)}."
        )

    def total(self, column: str) -> int | float:
        """The exact sum, or the reason that there is none."""
        index = self.index(column)
        cannot = f"{self.name} cannot be added up."
        if doubt := self.doubts.get(self.columns[index]):
            raise UnreadableFile(f"{cannot} {doubt}", "Correct the file and try again.")
        cells = [(row[index], line) for row, line in zip(self.rows, self.lines, strict=True)]
        if texts := [(value, line) for value, line in cells if isinstance(value, str)]:
            words = (pair for pair in texts if not is_value(pair[0]) and not is_missing(pair[0]))
            text, line = next(words, texts[0])
            raise UnreadableFile(
                f"{cannot} Column {self.columns[index]!r} holds text, "
                f"such as {text[:40]!r} on line {line}.",
                "Choose a column of numbers.",
            )
        total = sum(Decimal(str(value)) for value, _ in cells if value is not None)
        return float(total) if self.types[index] == "number" else int(total)


def is_table(path: Path | str) -> bool:
    return is_workbook(str(path)) or str(path).lower().endswith((".csv", ".tsv"))


def read_table(
    path: Path,
    sheet: str | None = None,
    *,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> Table:
    """`decimal` and `day_first` settle what a column itself leaves open."""
    data = limits.read_bytes(
        path, limits.FILE_BYTES if is_workbook(path.name) else limits.TEXT_BYTES
    )
    return parse_table(data, path.name, sheet, decimal=decimal, day_first=day_first)


def parse_table(
    data: bytes,
    name: str,
    sheet: str | None = None,
    *,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> Table:
    grids = [grid for grid in read_grids(data, name) if grid.rows]
    grid = _choose_sheet(grids, sheet, name)
    layout = find_table(grid, name)
    lines = [row.line for row in layout.rows]
    columns = [
        Column(label, [row.cells[index] for row in layout.rows], lines)
        for index, label in enumerate(layout.columns)
    ]
    marks = {decimal} if decimal else {mark for c in columns for mark in c.proven_marks}
    orders = {o for c in columns for o in c.proven_orders} if day_first is None else {day_first}
    typed = [c.typed(marks, orders, grid.delimiter, day_first is not None) for c in columns]
    doubts = _doubts(layout, typed)
    sheets = [other.sheet for other in grids if other.sheet]
    notes = [*dict.fromkeys(doubts.values()), *layout.notes, *grid.notes]
    notes += [note for column in typed for note in column.notes]
    if len(sheets) > 1:
        notes.append(f"This is the sheet {grid.sheet!r} of: {', '.join(sheets)}.")
    rows = [list(row) for row in zip(*(column.values for column in typed), strict=True)]
    types = [column.type for column in typed]
    is_plain = not notes and all(
        _is_spelled_plainly(cell, value)
        for written, row in zip(layout.rows, rows, strict=True)
        for cell, value in zip(written.cells, row, strict=True)
    )
    if currencies := _varied_column(layout, labels.CURRENCY):
        notes.append(f"Column {currencies!r} names several currencies, which a total would mix.")
    return Table(
        name, layout.columns, types, rows, lines, notes, doubts, grid.sheet, sheets, is_plain
    )


def _doubts(layout: Layout, typed: list[Typed]) -> dict[str, str]:
    direction = _varied_column(layout, labels.DIRECTION)
    doubts = {}
    for label, column in zip(layout.columns, typed, strict=True):
        doubt = column.doubt
        if column.type in ("integer", "number"):
            doubt = layout.doubts.get(label, "")
            if direction and not any(str(value).startswith("-") for value in column.values):
                doubt = doubt or (
                    f"The amounts have no sign: column {direction!r} tells money in from money "
                    "out, and a total of all rows would mix them."
                )
        if doubt:
            doubts[label] = doubt
    return doubts


def _varied_column(layout: Layout, name: re.Pattern[str]) -> str | None:
    """A column of that name with more than one word in it."""
    for index, label in enumerate(layout.columns):
        if name.fullmatch(label):
            cells = {str(row.cells[index]).casefold() for row in layout.rows}
            if sum(not is_missing(cell) and not is_value(cell) for cell in cells) > 1:
                return label
    return None


def _is_spelled_plainly(cell: Cell, value: Value) -> bool:
    try:
        return float(cell) == value if isinstance(value, int | float) else cell == (value or "")
    except ValueError:
        return False


def _choose_sheet(grids: list[Grid], sheet: str | None, name: str) -> Grid:
    if not grids:
        raise limits.empty(name)
    if sheet is None:
        # The first that holds a table, rather than a cover note.
        return min(grids, key=lambda g: (g.hidden, sum(len(r.filled) > 1 for r in g.rows[:50]) < 2))
    for grid in grids:
        if (grid.sheet or "").casefold() == sheet.casefold():
            return grid
    known = ", ".join(grid.sheet for grid in grids if grid.sheet)
    remedy = f"Choose from: {known}." if known else "Name no sheet."
    raise InputError(f"{name} has no sheet {sheet!r} with anything in it.", remedy)
