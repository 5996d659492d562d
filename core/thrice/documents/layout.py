"""Finding the table in a grid: past the titles, and without the totals and the footer."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from statistics import median_high

from thrice.documents.dates import parse_date
from thrice.documents.grids import Cell, Grid, Row, Uncalculated
from thrice.documents.numbers import parse_number
from thrice.errors import UnreadableFile

_TOTAL = re.compile(
    r"(?i)\b(?:(?:sub-?)?tota(?:l|ls|le|ux|al)|sum|somme|suma|(?:zwischen|gesamt|end)?summe"
    r"|(?:ins)?gesamt(?:betrag)?|итого)\b|[合总總小共累] ?[计計]|总和|总额"
)
_STATISTIC = re.compile(r"(?i)(?:average|avg|mean|median|count|min|max|durchschnitt|平均值?)\W*")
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


def _is_value(cell: Cell) -> bool:
    return isinstance(cell, Decimal | Uncalculated) or bool(parse_number(cell) or parse_date(cell))


def _repeats(row: Row, header: Row) -> bool:
    return row.cells == header.cells and len(header.filled) > 1


def _is_units(row: Row, below: Row) -> bool:
    """Such as (kg) or $ above the first values, with no name beside it."""
    above_values = [cell for index, cell in enumerate(row.cells) if _is_value(below.cell(index))]
    return (
        any(above_values)
        and not any(map(_is_value, row.filled))
        and all(_UNIT.fullmatch(str(cell)) for cell in above_values)
        and all(_NO_NAME.fullmatch(str(cell)) for cell in row.cells if cell not in above_values)
    )


def _find_start(rows: list[Row]) -> tuple[int, bool]:
    """The table's first row, and whether it is a header."""
    top = rows[:_HEADER_SEARCH]
    widths = [len(row.filled) for row in rows[:200]]
    typical = median_high([width for width in widths if width > 1] or [1])
    if widths.count(1) > 4 * (len(widths) - widths.count(1)) and len(rows[0].cells) == 1:
        typical = 1

    def is_wide(row: Row) -> bool:
        first = str(row.filled[0])
        if first.endswith((":", "：")) and len(row.filled) == 2 and _is_value(row.filled[1]):
            return False
        if first.startswith("# ") and len(row.filled) != typical:
            return False
        # The corner above row labels is often blank.
        return len(row.filled) + (row.cells[0] == "") >= typical and len(row.filled) * 2 >= typical

    def is_labels(row: Row) -> bool:
        return not any(map(_is_value, row.filled))

    wide = [index for index, row in enumerate(top) if is_wide(row)] or [0]
    first = wide[0]
    # A short block that stands apart above a row of labels is a preamble, however wide it is.
    for index in wide[1:6]:
        apart = top[index].line > top[index - 1].line + 1
        values_follow = index + 1 < len(rows) and not is_labels(rows[index + 1])
        if apart and values_follow and is_labels(top[index]) and _starts_anew(rows, first, index):
            return index, True
    if not is_labels(top[first]) and first and len(top[first - 1].filled) > 1:
        above = top[first - 1]
        if is_labels(above) and len(above.cells) * 2 > typical:
            return first - 1, True  # a header with unnamed columns
    if typical == 1:
        values = next((index for index, row in enumerate(top) if not is_labels(row)), 0)
        if values > 1 and not any(map(is_labels, top[values:-1])):
            return values - 1, True
    return first, _is_header(top[first], rows[first + 1 : first + 20])


def _starts_anew(rows: list[Row], first: int, index: int) -> bool:
    """What follows `index` is longer than the block above it, and has its values elsewhere."""
    above, below = ([*map(_is_value, rows[i].cells)] for i in (index - 1, index + 1))
    is_longer = len(rows) - index > index - first
    return is_longer and above != below and rows[index].cells != rows[first].cells


def _is_header(row: Row, below: list[Row]) -> bool:
    values = [str(cell) for cell in row.filled if _is_value(cell)]
    are_years = all(re.fullmatch(r"(?:19|20)\d\d", value) for value in values)
    if not values or (len(values) > 1 and (are_years or all(map(parse_date, values)))):
        return True
    return row.cells[0] == "" or any(
        cell != "" and not _is_value(cell) and any(_is_value(other.cell(index)) for other in below)
        for index, cell in enumerate(row.cells)
    )


def _split_footer(body: list[Row], header: Row) -> tuple[list[Row], list[Row]]:
    width = len(header.filled)

    def is_sparse(row: Row) -> bool:
        first = row.filled[0]
        if isinstance(first, Decimal) or _is_value(first):
            return False
        if len(row.filled) == 1:
            return width > 1 or bool(_REMARK.match(first))
        labelled = first.endswith((":", "：")) or len(row.cells) < width
        return labelled and bool(_REMARK.match(first))

    end = len(body)
    while end > 1 and is_sparse(body[end - 1]):
        end -= 1
    for index in range(end, len(body)):
        row, above = body[index], body[index - 1]
        column = row.cells.index(row.filled[0])
        if (
            row.line > above.line + 1
            or _REMARK.match(str(row.filled[0]))
            or _TOTAL.match(str(above.filled[0]))
            or _is_value(above.cell(column))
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
    """A label alone proves nothing, as a payee can be called Total: the figures must agree too."""
    kept: list[Row] = []
    group_start = 0
    after_total = False
    for position, row in enumerate(layout.rows, 1 - len(layout.rows)):
        texts = [cell for cell in row.cells if isinstance(cell, str) and cell]
        label = next((text for text in texts if len(text) < 60 and _TOTAL.search(text)), None)
        at_end = position > -4
        if not kept or not (label or at_end):
            kept.append(row)
            continue
        # A total leaves blank the names and dates that the rows above it have.
        has_gaps = any(
            cell == "" and all(above.cells[index] != "" for above in kept[-20:])
            for index, cell in enumerate(row.cells)
        )
        words = [text for text in texts if not parse_number(text) and text[0] != "="]
        is_bare = bool(label and _TOTAL.fullmatch(re.sub(r"(?i)grand |\W+$", "", label)))
        if label and len(words) <= 2 and (has_gaps or words == [label] == row.filled[:1]):
            adds_up = _adds_up(row, kept[group_start:]) or (at_end and _adds_up(row, kept))
            is_formula = any(isinstance(cell, Uncalculated) for cell in row.cells)
            is_total = (adds_up and (is_bare or has_gaps or len(kept) > 1)) or is_formula
            is_total = is_total or (has_gaps and words == [label] and (is_bare or position == 0))
            if is_total and not adds_up and not is_formula:
                layout.notes.append(f"The total on line {row.line} is not the sum of its rows.")
            if not is_total and is_bare:
                layout.doubt = (
                    f"Line {row.line} is labelled {label!r} but is not the sum of the rows above "
                    "it, so it may be a total or a row of data."
                )
        elif not words:
            is_total = position == 0 and has_gaps and len(kept) > 1 and _adds_up(row, kept)
        else:
            is_statistic = len(words) == 1 and bool(_STATISTIC.fullmatch(words[0]))
            is_total = is_statistic and (after_total or (has_gaps and words[0].lower() != "max"))
        after_total = is_total
        if is_total:
            layout.notes.append(_left_out(row, "a total"))
            group_start = len(kept)
        else:
            kept.append(row)
    layout.rows = kept


def _adds_up(total: Row, rows: list[Row]) -> bool:
    figures = {i: _readings(cell) for i, cell in enumerate(total.cells) if parse_number(str(cell))}
    all_zero = not any(map(any, figures.values()))
    for index, stated in figures.items():
        if rows and (any(stated) or all_zero):
            sums = map(sum, zip(*(_readings(row.cells[index]) for row in rows), strict=True))
            if any(abs(found - one) <= Decimal("0.011") for found in sums for one in stated):
                return True
    return False


def _readings(cell: Cell) -> tuple[Decimal, Decimal]:
    if isinstance(cell, Decimal):
        return cell, cell
    number = parse_number(cell)
    return (number.value("."), number.value(",")) if number else (Decimal(), Decimal())
