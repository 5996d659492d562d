"""Where a table starts, and what its columns are called."""

import re
from collections.abc import Iterator
from itertools import accumulate
from statistics import median_high

from thrice.documents.sheets.grid import Cell, Row
from thrice.documents.tables.columns import is_missing, is_value
from thrice.documents.values.dates import parse_date

_HEADER_SEARCH = 40


def find_start(rows: list[Row]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    width = _usual_width(rows)
    top = rows[:_HEADER_SEARCH]
    left = min(row.cells.index(row.filled[0]) for row in top)
    wide = [index for index, row in enumerate(top) if _is_wide(row, width, left)] or [0]
    first = wide[0]
    for index in wide[1:6]:
        if _heads_values(rows, index) and _follows_preamble(rows, first, index):
            return index, True
    # Among nothing but words, taking a header for data at least loses no row.
    is_wordy = first == 1 and len(top[0].filled) * 2 >= width and all(map(_is_labels, top))
    if first and (is_wordy or not _is_labels(top[first])) and top[first].cells[0] != "":
        above = top[first - 1]
        if len(above.filled) > 1 and _is_labels(above) and len(above.cells) * 2 > width:
            return first - 1, True  # a header with unnamed columns
    if width == 1:
        values = next((index for index, row in enumerate(top) if not _is_labels(row)), 0)
        if values > 1 and not any(map(_is_labels, top[values:-1])):
            return values - 1, True
    if _is_header(top[first], rows[first + 1 : first + 20]):
        return first, True
    while first and _is_sparse_data(top[first - 1], top[first]):
        first -= 1
    return first, False


def _is_sparse_data(row: Row, below: Row) -> bool:
    """Too few of its cells are filled to begin the table, but they are like the ones below."""
    return len(row.filled) > 1 and all(
        is_value(cell) == is_value(below.cell(column))
        for column, cell in enumerate(row.cells)
        if cell != "" and below.cell(column) != ""
    )


def _usual_width(rows: list[Row]) -> int:
    """Rows of one cell are titles and footers, unless nearly all are."""
    widths = [len(row.filled) for row in rows[:200] if not _is_field(row)]
    widths = widths if len(widths) > 1 else [len(row.filled) for row in rows[:200]]
    several = [width for width in widths if width > 1]
    if not several or (len(several) * 5 < len(widths) and len(rows[0].cells) == 1):
        return 1
    return median_high(several)


def _is_field(row: Row) -> bool:
    """Such as Account: and its number."""
    return len(row.filled) == 2 and str(row.filled[0]).endswith((":", "："))


def _is_wide(row: Row, width: int, left: int) -> bool:
    filled = row.filled
    first = str(filled[0])
    if _is_field(row) and is_value(filled[1]):
        return False
    if first.startswith("# ") and len(filled) != width:
        return False
    # The corner above row labels is often blank.
    return len(filled) + (row.cells[left] == "") >= width and len(filled) * 2 >= width


def _is_labels(row: Row) -> bool:
    return not any(map(is_value, row.filled))


def _heads_values(rows: list[Row], index: int) -> bool:
    has_names = _is_labels(rows[index]) and not any(map(is_missing, rows[index].filled))
    return has_names and index + 1 < len(rows) and not _is_labels(rows[index + 1])


def _follows_preamble(rows: list[Row], first: int, index: int) -> bool:
    """The rows from `first` up to `index` are as wide as the table, yet no part of it."""
    if index == first + 1 and (
        not _is_labels(rows[first]) or str(rows[first].cells[0])[:2] == "# "
    ):
        return len(rows[index].filled) > 1  # a title or a comment with a separator in it
    above, below = ([*map(is_value, rows[at].cells)] for at in (index - 1, index + 1))
    return (
        rows[index].line > rows[index - 1].line + 1
        and len(rows) - index > index - first
        and above != below
        and rows[index].cells != rows[first].cells
    )


def _is_header(row: Row, below: list[Row]) -> bool:
    values = [str(cell) for cell in row.filled if is_value(cell)]
    are_years = all(map(is_year, values))
    if not values or (len(values) > 1 and (are_years or all(map(parse_date, values)))):
        return True
    has_corner = row.cells[0] == "" and any(other.cells[0] != "" for other in below)
    names_words = len(below) > 1 and any(
        is_value(cell) and all(not is_missing(c) and not is_value(c) for c in column)
        for index, cell in enumerate(row.cells)
        for column in [[other.cell(index) for other in below]]
    )
    return (
        has_corner
        or names_words
        or any(
            not is_missing(cell)
            and not is_value(cell)
            and any(is_value(other.cell(index)) for other in below)
            for index, cell in enumerate(row.cells)
        )
    )


def column_names(labels: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, label in enumerate(labels, 1):
        name = " ".join(label.split()) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def joined(upper: Row, lower: Row) -> Row | None:
    """One header from two rows, such as Q1 and Q2 above Amount twice, if that is what they are."""
    if lower.line != upper.line + 1 or len(upper.filled) < 2 or not _may_be_names(upper):
        return None
    columns = range(max(len(upper.cells), len(lower.cells)))
    if any(len(set(row.filled)) < len(row.filled) for row in (upper, lower)):
        # A merged cell has its text in its first column only.
        above = [str(upper.cell(column)) for column in columns]
        groups: Iterator[str] = accumulate(above, lambda left, cell: cell or left)
        pairs = zip(groups, (str(lower.cell(column)) for column in columns), strict=True)
        return Row(lower.line, [f"{a} {b}".strip() if b and a != b else a for a, b in pairs])
    if any(upper.cell(column) and not lower.cell(column) for column in columns):
        return Row(lower.line, [lower.cell(column) or upper.cell(column) for column in columns])
    return None


def is_lower_header(row: Row, header: Row) -> bool:
    """Years below a header that does not tell their columns apart."""
    above = [header.cell(column) for column, cell in enumerate(row.cells) if is_year(cell)]
    return (
        row.cells[0] in ("", header.cells[0])
        and _may_be_names(row)
        and len(above) > 1
        and len({*above} - {""}) < len(above)
    )


def may_be_header(row: Row, below: list[Row]) -> bool:
    """Such as Item and 2024, which could as well be Rent and 2000."""
    years = [column for column, cell in enumerate(row.cells) if is_year(cell)]
    return (
        bool(years and below)
        and len(years) < len(row.filled)
        and _may_be_names(row)
        and not all(is_year(other.cell(years[0])) for other in below[:2])
    )


def _may_be_names(row: Row) -> bool:
    return all(is_year(cell) or not is_value(cell) for cell in row.filled)


def is_year(cell: Cell) -> bool:
    return bool(re.fullmatch(r"(?:19|20)\d\d", str(cell)))
