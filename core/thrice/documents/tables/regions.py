"""Cutting a sheet that holds several tables, side by side or one below another."""

from dataclasses import replace
from itertools import pairwise

from thrice.documents.sheets.grid import Grid, Row
from thrice.documents.tables import headers, row_labels
from thrice.documents.tables.columns import is_missing, is_value
from thrice.documents.tables.total_rows import stands_apart
from thrice.documents.values.numbers import parse_number

_SAMPLE_ROWS = 30
_SEARCHED_ROWS = 200


def split_grid(grid: Grid) -> list[Grid]:
    """Cells keep their lines and their positions."""
    return [grid] if grid.is_exact else [replace(grid, rows=rows) for rows in _regions(grid.rows)]


def _regions(rows: list[Row]) -> list[list[Row]]:
    found = []
    for side in _side_by_side(rows):
        if not (cuts := _second_headers(side)):
            found.append(side)
            continue
        # A small table above the main one is often only its preamble.
        main = headers.find_start(side)[0]
        spans = sorted(pairwise([0, *cuts, len(side)]), key=lambda span: span[1] <= main)
        found += [part for start, end in spans for part in _side_by_side(side[start:end])]
    return found


def _side_by_side(rows: list[Row]) -> list[list[Row]]:
    used = {index for row in rows for index, cell in enumerate(row.cells) if cell != ""}
    if len(used) < 4:
        return [rows]
    header = max(rows[:10], key=lambda row: len(row.filled))
    repeats = len(set(header.filled)) < len(header.filled)
    for cut in sorted(used)[2:-1]:
        has_gap = cut - 1 not in used
        if has_gap or (repeats and header.cell(cut) != "" and _is_key(rows, cut)):
            left, right = _between(rows, 0, cut), _between(rows, cut, max(used) + 1)
            if _is_key(right, cut) and _are_apart(left, right, cut, has_gap):
                return [left, *_side_by_side(right)]
        elif _is_key(rows, cut) and _total_meets_entry(rows, cut):
            left, right = _between(rows, 0, cut), _between(rows, cut, max(used) + 1)
            if _are_apart(left, right, cut, has_gap):
                return [left, *_side_by_side(right)]
    return [rows]


def _total_meets_entry(rows: list[Row], cut: int) -> bool:
    """On one line, the left has its total and the right an entry with a name and a figure."""
    for row in rows[2:_SEARCHED_ROWS]:
        left, right = Row(row.line, row.cells[:cut]), Row(row.line, row.cells[cut:])
        if (
            isinstance(name := right.cell(0), str)
            and all(len(side.filled) > 1 for side in (left, right))
            and _is_total(left)
            and not _is_total(right)
            and all(is_value(side.filled[-1]) for side in (left, right))
            and not (is_value(name) or is_missing(name))
            and sum(other.cell(cut) == name for other in rows[:_SEARCHED_ROWS]) == 1
        ):
            return True
    return False


def _between(rows: list[Row], start: int, end: int) -> list[Row]:
    cut = (Row(row.line, [*[""] * start, *row.cells[start:end]]) for row in rows)
    return [row for row in cut if row.filled]


def _is_key(rows: list[Row], column: int) -> bool:
    """It holds names, dates or row numbers, and not more amounts for the names on the left."""
    cells = [str(row.cell(column)) for row in rows[:_SAMPLE_ROWS] if row.cell(column) != ""]
    numbers = [cell for cell in cells if parse_number(cell)]
    counts = all(map(str.isdigit, numbers)) and all(
        int(b) - int(a) == 1 for a, b in pairwise(numbers)
    )
    return len(numbers) * 2 < len(cells) or (len(numbers) > 1 and counts)


def _are_apart(left: list[Row], right: list[Row], cut: int, has_gap: bool) -> bool:
    """An empty column may be only for looks, so the two sides must disagree about their rows."""
    sides = []
    for rows in (left, right):
        start, has_header = headers.find_start(rows)
        if not has_header or len(rows) - start < 2 or len(rows[start].filled) < 2:
            return False
        sides.append(rows[start:])
    left, right = sides
    if has_gap and (left[0].line != right[0].line or {*left[0].filled} & {*right[0].filled}):
        return True
    totals = [{row.line for row in rows if _is_total(row)} for rows in sides]
    named = {row.line for row in right if row.cell(cut) != ""}
    if (totals[0] - totals[1]) & named or totals[1] - totals[0]:
        return True
    # Optional columns have holes, while a shorter table just ends.
    shorter, longer = sorted(([row.line for row in rows] for rows in sides), key=len)
    return 2 < len(shorter) < len(longer) and shorter == longer[: len(shorter)]


def _is_total(row: Row) -> bool:
    return bool(row_labels.ENDS_IN_TOTAL.search(str(row.filled[0]))) and len(row.filled) > 1


def _second_headers(rows: list[Row]) -> list[int]:
    """Where, below a table and an empty row, other names stand above figures, or their title."""
    cuts = [0]
    for index in range(3, len(rows) - 2):
        if rows[index].line == rows[index - 1].line + 1 or not stands_apart(rows, index):
            continue
        at = index + (len(rows[index].filled) == 1)
        if _heads_figures(rows[at : at + 3]):
            above = rows[cuts[-1] : min(index, cuts[-1] + 200)]
            start, has_header = headers.find_start(above)
            is_table = start + 20 < len(above) or _heads_figures(above[start : start + 3])
            if has_header and is_table and above[start].filled != rows[at].filled:
                cuts.append(index)
    return cuts[1:]


def _heads_figures(rows: list[Row]) -> bool:
    names = rows[0].filled
    return (
        len(rows) == 3
        and len(names) > 1
        and not any(is_value(n) or is_missing(n) or str(n).endswith((":", "：")) for n in names)
        and any(
            cell != "" and all(is_value(row.cell(column)) for row in rows[1:])
            for column, cell in enumerate(rows[0].cells)
        )
    )
