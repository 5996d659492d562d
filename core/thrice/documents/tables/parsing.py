"""From a file to its typed tables."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from thrice.documents import limits
from thrice.documents.sheets.delimited import LargeText
from thrice.documents.sheets.grid import Cell, Grid
from thrice.documents.sheets.opening import DATABASES, DELIMITED, WORKBOOKS, read_grids, table_bytes
from thrice.documents.tables.cautions import find_cautions
from thrice.documents.tables.columns import Column, Typed, Value
from thrice.documents.tables.detection import Layout, find_table
from thrice.documents.tables.large import LargeRows, Survey
from thrice.documents.tables.regions import split_grid
from thrice.documents.tables.table import AsideRow, Caution, Table
from thrice.documents.values.numbers import DecimalMark
from thrice.documents.values.quantities import parse_quantity
from thrice.errors import InputError, UnreadableFile
from thrice.messages import msg


class _Spelling(NamedTuple):
    """What the caller says about the file's numbers and dates."""

    decimal: DecimalMark | None
    day_first: bool | None


def is_table(path: Path | str) -> bool:
    return str(path).lower().endswith((*DELIMITED, *WORKBOOKS, *DATABASES))


def read_table(
    path: Path,
    sheet: str | None = None,
    *,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> Table:
    """`decimal` and `day_first` settle what a column itself leaves open."""
    return parse_table(table_bytes(path), path.name, sheet, decimal=decimal, day_first=day_first)


def parse_table(
    data: bytes,
    name: str,
    sheet: str | None = None,
    *,
    decimal: DecimalMark | None = None,
    day_first: bool | None = None,
) -> Table:
    """The first table of the sheet. `sheet` may also be the `part` of a table."""
    if _is_large(data, name):
        return _large(data, name, _Spelling(decimal, day_first))
    return _one(read_grids(data, name), name, sheet, _Spelling(decimal, day_first))


def read_tables(path: Path) -> list[Table]:
    """Every table of every sheet, beginning with the one that `read_table` gives."""
    return parse_tables(table_bytes(path), path.name)


def parse_tables(data: bytes, name: str) -> list[Table]:
    spelling = _Spelling(None, None)
    if _is_large(data, name):
        return [_large(data, name, spelling)]
    grids = read_grids(data, name)
    return [t for grid in _in_order(grids, name) for t in _tables(grid, grids, name, spelling)]


def _is_large(data: bytes, name: str) -> bool:
    return len(data) > limits.LARGE_TABLE_BYTES and name.lower().endswith(DELIMITED)


def _large(data: bytes, name: str, spelling: _Spelling) -> Table:
    text = LargeText(data, name)
    survey = Survey(text, name)
    sample, typed = _typed(survey.layout, survey.grid, name, [], spelling)
    columns = dict(zip(sample.positions, typed, strict=True))
    return replace(sample, rows=LargeRows(text, survey.lines, columns), lines=survey.lines)


def _one(grids: list[Grid], name: str, sheet: str | None, spelling: _Spelling) -> Table:
    ordered = _in_order(grids, name)
    wanted = (ordered[0].sheet or "" if sheet is None else sheet).casefold()
    for grid in ordered:
        if (grid.sheet or "").casefold() == wanted:
            first, *others = _tables(grid, grids, name, spelling)
            if not others:
                return first
            parts = ", ".join(repr(table.part) for table in (first, *others))
            text = msg(
                "The sheet holds several tables ({parts}), and this is only the first.", parts=parts
            )
            cautions = [*first.cautions, Caution(None, text, "file")]
            return replace(first, notes=[*first.notes, text], cautions=cautions)
    tables = [table for grid in ordered for table in _tables(grid, grids, name, spelling)]
    for table in tables:
        if (table.part or "").casefold() == wanted:
            return table
    known = ", ".join([*tables[0].sheets, *(table.part for table in tables if table.part)])
    remedy = msg("Choose from: {choices}.", choices=known) if known else msg("Name no sheet.")
    raise InputError(
        msg("{name} has no sheet {sheet!r} with anything in it.", name=name, sheet=sheet), remedy
    )


def _in_order(grids: list[Grid], name: str) -> list[Grid]:
    """Those that hold a table come before a cover note."""
    if not (filled := [grid for grid in grids if grid.rows]):
        raise limits.empty(name)
    return sorted(filled, key=lambda g: (g.hidden, sum(len(r.filled) > 1 for r in g.rows[:50]) < 2))


def _tables(grid: Grid, grids: list[Grid], name: str, spelling: _Spelling) -> list[Table]:
    sheets = [other.sheet for other in grids if other.sheet and other.rows]
    layouts = _layouts(grid, name)
    tables = [_typed(layout, grid, name, sheets, spelling)[0] for layout in layouts]
    if len(tables) == 1:
        return tables
    parts: list[str] = []
    for layout in layouts:
        part = layout.title or layout.columns[0]
        parts.append(f"{part} {len(parts) + 1}" if part in parts else part)
    return [replace(t, part=part, is_plain=False) for t, part in zip(tables, parts, strict=True)]


def _layouts(grid: Grid, name: str) -> list[Layout]:
    regions = split_grid(grid)
    try:
        return [find_table(region, name) for region in regions]
    except UnreadableFile:
        if len(regions) == 1:
            raise
        return [find_table(grid, name)]


def _typed(
    layout: Layout, grid: Grid, name: str, sheets: list[str], spelling: _Spelling
) -> tuple[Table, list[Typed]]:
    decimal, day_first = spelling
    lines = [row.line for row in layout.rows]
    cells = [[row.cells[index] for row in layout.rows] for index in range(len(layout.columns))]
    columns = [Column(*pair, lines) for pair in zip(layout.columns, cells, strict=True)]
    marks = {decimal} if decimal else {mark for c in columns for mark in c.proven_marks}
    orders = {o for c in columns for o in c.proven_orders} if day_first is None else {day_first}
    typed = [c.typed(marks, orders, grid.delimiter, day_first is not None) for c in columns]
    cautions = _cautions(layout, dict(zip(layout.columns, typed, strict=True)), lines)
    notes = [*dict.fromkeys(caution.text for caution in cautions), *layout.notes, *grid.notes]
    notes += [note for column in typed for note in column.notes]
    notes += grid.unread
    if len(sheets) > 1:
        notes.append(
            msg(
                "This is the sheet {sheet!r} of: {sheets}.",
                sheet=grid.sheet,
                sheets=", ".join(sheets),
            )
        )
    is_plain = not notes and all(
        all(map(_is_spelled_plainly, written, column.values))
        for written, column in zip(cells, typed, strict=True)
    )
    mark: DecimalMark = "," if marks == {","} else "."
    set_aside = [
        AsideRow(row.line, reason, [_value(c, mark) for c in row.cells])
        for row, reason in sorted(layout.set_aside, key=lambda pair: pair[0].line)
    ]
    rows = [list(row) for row in zip(*(column.values for column in typed), strict=True)]
    types = [column.type for column in typed]
    table = Table(
        name, layout.columns, types, rows, lines, notes, cautions, set_aside,
        sheet=grid.sheet, sheets=sheets, positions=layout.positions, is_plain=is_plain,
    )  # fmt: skip
    return table, typed


def _cautions(layout: Layout, typed: dict[str, Typed], lines: Sequence[int]) -> list[Caution]:
    found = [Caution(name, column.doubt) for name, column in typed.items() if column.doubt]
    found += [
        Caution(name, text, "row", (line,))
        for name, (text, line) in layout.doubts.items()
        if typed[name].type in ("integer", "number")
    ]
    return found + find_cautions(typed, lines)


def _value(cell: Cell, mark: DecimalMark) -> Value:
    if not (number := parse_quantity(str(cell))) or number.is_code:
        return str(cell) or None
    exact = number.value(mark if isinstance(cell, str) else ".")
    return int(exact) if exact == exact.to_integral_value() else float(exact)


def _is_spelled_plainly(cell: Cell, value: Value) -> bool:
    try:
        return float(cell) == value if isinstance(value, int | float) else cell == (value or "")
    except ValueError:
        return False
