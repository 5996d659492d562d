"""Finding the table in a grid: past the titles, and without the totals and the footer."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import median_high

from thrice.documents.columns import is_missing, is_value
from thrice.documents.dates import parse_date
from thrice.documents.grids import Grid, Row
from thrice.documents.totals import TOTAL_LABEL, judge_rows, stands_apart
from thrice.errors import UnreadableFile

_REMARK = re.compile(
    r"(?i)[#*©(]|-{3}|(?:source|notes?|generated|exported|printed|created|page \d|end of|quelle)\b"
    r"|\d+ (?:rows?|records?)\b|备注|注[:：]|(?:数据)?来源|制表"
)
_UNIT = re.compile(r"[(\[].*[)\]]|\S{0,3}|(?i:units?|[ymd]+[-/.][ymd/.-]+)")
_NO_NAME = re.compile(r"[(\[].*[)\]]|[-–]*|(?i:units?|text)")
_HEADER_SEARCH = 40


@dataclass
class Layout:
    columns: list[str]
    rows: list[Row]  # each as wide as `columns`
    notes: list[str] = field(default_factory=list)
    doubt: str = ""  # why no column can be added up with certainty


def find_table(grid: Grid, name: str) -> Layout:
    start, has_header = _find_start(grid.rows)
    header, body = grid.rows[start], grid.rows[start + has_header :]
    notes = [_left_out(row, "a title") for row in grid.rows[:start]]
    if has_header:
        notes += [_left_out(row, "the header again") for row in body if _repeats(row, header)]
        body = [row for row in body if not _repeats(row, header)]
        if len(body) > 1 and _is_units(body[0], body[1]):
            notes.append(_left_out(body.pop(0), "a row of units"))
    else:
        notes.append("There is no header row, so the columns are numbered.")
    body, footer = _split_footer(body, header)
    if grid.delimiter:
        _refuse_overflow(body, header, name)
    used = sorted({i for row in (header, *body) for i, cell in enumerate(row.cells) if cell != ""})
    layout = Layout(
        _column_names([str(header.cell(index)) if has_header else "" for index in used]),
        [Row(row.line, [row.cell(index) for index in used]) for row in body],
        notes,
    )
    _drop_totals(layout)
    if grid.delimiter:
        kept = {row.line for row in layout.rows}
        needed = max(i for i, cell in enumerate(header.cells) if cell != "") + 1
        if short := [row.line for row in body if len(row.cells) < needed and row.line in kept]:
            notes.append(f"Line {short[0]} has fewer cells than the header; the rest are empty.")
    notes += [_left_out(row, "a footer") for row in footer]
    return layout


def _left_out(row: Row, reason: str) -> str:
    return f"Line {row.line} is {reason} and was left out: {' '.join(map(str, row.filled))[:80]}"


def _repeats(row: Row, header: Row) -> bool:
    return row.cells == header.cells and len(header.filled) > 1


def _is_units(row: Row, below: Row) -> bool:
    """Such as (kg) or $ above the first values, with no name beside it."""
    above_values = [cell for index, cell in enumerate(row.cells) if is_value(below.cell(index))]
    return (
        any(above_values)
        and not any(map(is_value, row.filled))
        and all(_UNIT.fullmatch(str(cell)) for cell in above_values)
        and all(_NO_NAME.fullmatch(str(cell)) for cell in row.cells if cell not in above_values)
    )


def _find_start(rows: list[Row]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    width = _usual_width(rows)
    top = rows[:_HEADER_SEARCH]
    wide = [index for index, row in enumerate(top) if _is_wide(row, width)] or [0]
    first = wide[0]
    for index in wide[1:6]:
        if _heads_values(rows, index) and _follows_preamble(rows, first, index):
            return index, True
    if first and not _is_labels(top[first]) and top[first].cells[0] != "":
        above = top[first - 1]
        if len(above.filled) > 1 and _is_labels(above) and len(above.cells) * 2 > width:
            return first - 1, True  # a header with unnamed columns
    if width == 1:
        values = next((index for index, row in enumerate(top) if not _is_labels(row)), 0)
        if values > 1 and not any(map(_is_labels, top[values:-1])):
            return values - 1, True
    return first, _is_header(top[first], rows[first + 1 : first + 20])


def _usual_width(rows: list[Row]) -> int:
    """Rows of one cell are titles and footers, unless nearly all are."""
    widths = [len(row.filled) for row in rows[:200]]
    several = [width for width in widths if width > 1]
    if not several or (len(several) * 5 < len(widths) and len(rows[0].cells) == 1):
        return 1
    return median_high(several)


def _is_wide(row: Row, width: int) -> bool:
    filled = row.filled
    first = str(filled[0])
    if first.endswith((":", "：")) and len(filled) == 2 and is_value(filled[1]):
        return False
    if first.startswith("# ") and len(filled) != width:
        return False
    # The corner above row labels is often blank.
    return len(filled) + (row.cells[0] == "") >= width and len(filled) * 2 >= width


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
    are_years = all(re.fullmatch(r"(?:19|20)\d\d", value) for value in values)
    if not values or (len(values) > 1 and (are_years or all(map(parse_date, values)))):
        return True
    return row.cells[0] == "" or any(
        cell != "" and not is_value(cell) and any(is_value(other.cell(index)) for other in below)
        for index, cell in enumerate(row.cells)
    )


def _split_footer(body: list[Row], header: Row) -> tuple[list[Row], list[Row]]:
    width = len(header.filled)

    def may_be_remark(index: int) -> bool:
        row = body[index]
        first = row.filled[0]
        if isinstance(first, Decimal) or is_value(first):
            return False
        if len(row.filled) == 1 and width > 1:
            return True
        is_unlike_data = len(row.filled) == 1 or len(row.cells) != len(header.cells)
        is_marked = (
            first.endswith((":", "：")) or first.startswith("# ") or stands_apart(body, index)
        )
        return (is_unlike_data or is_marked) and bool(_REMARK.match(first))

    end = len(body)
    while end > 1 and may_be_remark(end - 1):
        end -= 1
    for index in range(end, len(body)):
        row, above = body[index], body[index - 1]
        column = row.cells.index(row.filled[0])
        if (
            stands_apart(body, index)
            or _REMARK.match(str(row.filled[0]))
            or TOTAL_LABEL.match(str(above.filled[0]))
            or is_value(above.cell(column))
        ):
            return body[:index], body[index:]
    return body, []


def _refuse_overflow(body: list[Row], header: Row, name: str) -> None:
    width = len(header.cells)
    for row in body:
        if any(row.cells[width:]):
            raise UnreadableFile(
                f"{name} has {len(row.cells)} cells on line {row.line}, "
                f"but {width} in its header on line {header.line}.",
                "Put quotation marks around a value that contains the separator.",
            )


def _column_names(labels: list[str]) -> list[str]:
    names: dict[str, None] = {}
    for position, label in enumerate(labels, 1):
        name = " ".join(label.split()) or f"column {position}"
        while name in names:
            name = f"{name} ({position})"
        names[name] = None
    return list(names)


def _drop_totals(layout: Layout) -> None:
    rows, layout.rows = layout.rows, []
    for row, verdict in zip(rows, judge_rows(rows), strict=True):
        if verdict in ("data", "unsure"):
            layout.rows.append(row)
        else:
            layout.notes.append(_left_out(row, "a total"))
        if verdict == "stale":
            layout.notes.append(f"The total on line {row.line} is not the sum of its rows.")
        elif verdict == "unsure":
            layout.doubt = (
                f"Line {row.line}, {str(row.filled[0])[:40]!r}, may be a total or a row of data: "
                "its label and its figures disagree."
            )
