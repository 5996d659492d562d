"""A table inside a document as lines of text, in which each figure keeps its column."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from thrice.documents.document import Block
from thrice.documents.tables.columns import is_value
from thrice.documents.tables.headers import is_year

_WIDEST_SPAN = 100


class TableCell(NamedTuple):
    text: str
    columns: int = 1
    rows: int = 1


class TableRow(NamedTuple):
    line: int
    cells: list[TableCell]
    is_header: bool = False  # the file says so


def table_blocks(rows: Sequence[TableRow]) -> list[Block]:
    """A row with gaps names its columns, since a reader easily miscounts bare separators."""
    filled = [pair for pair in zip(rows, spread(rows), strict=True) if any(pair[1])]
    start, end, names = _header(filled)
    header = " | ".join(names).strip()
    blocks = []
    for index, (row, cells) in enumerate(filled):
        is_body = bool(names) and index >= end
        if len(row.cells) == 1 and sum(map(bool, cells)) == 1:
            text = max(cells)
        elif names and start <= index < end:
            text = header if index == start else ""
        elif is_body and len(names) > 2 and "" in cells:
            pairs = zip_longest(names, cells, fillvalue="")
            text = " | ".join(f"{name}: {cell}" if name else cell for name, cell in pairs if cell)
        else:
            text = " | ".join(cells)
        if text:
            blocks.append(Block(" ".join(text.split()), row.line, 0, header * is_body))
    return blocks


def spread(rows: Sequence[TableRow], repeat_figures: bool = True) -> list[list[str]]:
    """A cell merged downwards holds for each of its rows, and one merged across for its first."""
    grid: list[dict[int, str]] = [{} for _ in rows]
    for index, row in enumerate(rows):
        column = 0
        for text, columns, height in row.cells:
            while column in grid[index]:
                column += 1
            repeats = height > 1 and (repeat_figures or not is_value(text))
            for down, taken in enumerate(grid[index : index + max(1, height)]):
                taken.update(dict.fromkeys(range(column, column + min(columns, _WIDEST_SPAN)), ""))
                taken[column] = text if repeats or not down else ""
    return [[row.get(column, "") for column in range(max(row, default=-1) + 1)] for row in grid]


def are_names(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1 and not any(
        cell.endswith((":", "：")) or len(cell) > 80 or (is_value(cell) and not is_year(cell))
        for cell in cells
    )


def _header(rows: list[tuple[TableRow, list[str]]]) -> tuple[int, int, list[str]]:
    """The rows that it takes, below any title, and its names."""
    start = int(len(rows) > 2 and len(rows[0][0].cells) == 1)
    if len(rows) < start + 2:
        return 0, 0, []
    (top, names), (_, second) = rows[start : start + 2]
    if not (are_names(names) or (top.is_header and len(top.cells) > 1)):
        return 0, 0, []
    if len(rows) > start + 2 and any(cell.columns > 1 for cell in top.cells) and are_names(second):
        groups = [c.text for c in top.cells for _ in range(min(c.columns, _WIDEST_SPAN))]
        pairs = zip_longest(groups, second, fillvalue="")
        return start, start + 2, [" ".join(dict.fromkeys(pair)).strip() for pair in pairs]
    # Two columns of words are as often labels with their values, and then have no header.
    has_figures = any(is_value(cell) for _, cells in rows[start + 1 : start + 9] for cell in cells)
    is_long = len(rows) > 8
    is_header = top.is_header or is_long or (has_figures and len(names) > 2)
    return (start, start + 1, names) if is_header else (0, 0, [])
