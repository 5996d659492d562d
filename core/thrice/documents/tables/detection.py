"""Finding the table in a grid: past the titles, and without the totals and the footer."""

import re
from collections import Counter
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import pairwise
from statistics import mode

from thrice.documents.sheets.grid import Grid, Row
from thrice.documents.tables import headers, row_labels
from thrice.documents.tables.columns import is_missing, is_value
from thrice.documents.tables.total_rows import LEFT_OUT, Verdict, judge_rows, stands_apart
from thrice.documents.values.numbers import currency_of
from thrice.errors import UnreadableFile
from thrice.messages import msg

_REMARK = re.compile(
    r"(?i)[#*©(]|-{3}|(?:source|notes?|generated|exported|printed|created|page \d|end of|quelle)\b"
    r"|\d+ (?:rows?|records?)\b|备注|注[:：]|(?:数据)?来源|制表"
)
_UNIT = re.compile(
    r"[(\[].*[)\]]|[-–#%‰°]?|°[CF]|[kMGmcµn]?(?:[gmslLVAWJNBK]|Wh|Pa|Hz)[²³23]?(?:/\w{1,3})?"
    r"|(?i:units?|[ymd]+[-/.][ymd/.-]+|t|h|hrs?|min|sec|days?|lbs?|oz|ft|in|mi|pcs|ppm|rpm|[个件吨])"
)
_NO_NAME = re.compile(r"[(\[].*[)\]]|[-–]*|(?i:units?|text)")
_PAGE = re.compile(
    r"(?i)(?:page|seite|página) \d+(?: ?(?:of|von|de|sur|/) ?\d+)?|第 ?\d+ ?页.{0,12}"
)
_RULE = re.compile(r":?[-=_]{3,}:?")
_SPLIT_NUMBER = re.compile(r"\D{0,4}\d+,\d{2,3}(?:\.\d+)?")


@dataclass
class Layout:
    columns: list[str]
    rows: list[Row]  # each as wide as `columns`
    notes: list[str] = field(default_factory=list)
    positions: list[int] = field(default_factory=list)  # of the columns in the grid
    title: str = ""
    set_aside: list[tuple[Row, str]] = field(default_factory=list)  # each with what it is
    # Why a column has no certain total, and the line of the cause.
    doubts: dict[str, tuple[str, int]] = field(default_factory=dict)

    def doubt(self, row: Row, reason: str) -> None:
        for column, cell in zip(self.columns, row.cells, strict=True):
            if not is_missing(cell):
                self.doubts.setdefault(column, (reason, row.line))

    def leave_out(self, row: Row, reason: str) -> None:
        self.set_aside.append((row, reason))
        self.notes.append(_left_out(row, reason))


def find_table(grid: Grid, name: str) -> Layout:
    if grid.is_exact:
        names = headers.column_names([*map(str, grid.rows[0].cells)])
        return Layout(names, grid.rows[1:], positions=[*range(len(names))])
    start, has_header = headers.find_start(grid.rows)
    titles, header, body = grid.rows[:start], grid.rows[start], grid.rows[start + has_header :]
    if has_header and body and headers.is_lower_header(body[0], header):
        titles, header = [*titles, header], body.pop(0)
    written = [header]
    if has_header and titles and (both := headers.joined(titles[-1], header)):
        header = both
        written.append(titles[-1])
    notes = [_left_out(row, msg("a title")) for row in titles]
    if not has_header:
        notes.append(msg("There is no header row, so the columns are numbered."))
    body, footer = _split_footer(body, header)
    body = _without_page_breaks(body, written if has_header else [], titles, notes)
    aside = []
    if has_header and len(body) > 1 and _is_units(body[0], body[1]):
        aside.append((body.pop(0), msg("a row of units")))
    if has_header and len(body) > 2 and _numbers_the_columns(body[0], body[1:20]):
        aside.append((body.pop(0), msg("a row of column numbers")))
    if grid.delimiter:
        refuse_overflow(body, header, name)
    used = sorted({i for row in (header, *body) for i, cell in enumerate(row.cells) if cell != ""})
    names = [str(header.cell(index)) if has_header else "" for index in used]
    rows = [Row(row.line, [row.cell(index) for index in used]) for row in body]
    title = str(titles[-1].filled[0]) if titles else ""
    layout = Layout(headers.column_names(names), rows, notes, used, title)
    for row, reason in aside:
        layout.leave_out(Row(row.line, [row.cell(index) for index in used]), reason)
    _doubt_headers(layout, names)
    _drop_totals(layout)
    if grid.delimiter:
        _doubt_split_amounts(layout, body)
        kept = {row.line for row in layout.rows}
        needed = max(i for i, cell in enumerate(header.cells) if cell != "") + 1
        if short := [row.line for row in body if len(row.cells) < needed and row.line in kept]:
            notes.append(
                msg(
                    "Line {line} has fewer cells than the header; the rest are empty.",
                    line=short[0],
                )
            )
    notes += [_left_out(row, msg("a footer")) for row in footer]
    layout.set_aside += [(Row(row.line, [*map(row.cell, used)]), msg("a footer")) for row in footer]
    return layout


def _without_page_breaks(
    body: list[Row], header: list[Row], titles: list[Row], notes: list[str]
) -> list[Row]:
    """A printed report repeats its titles and its header on every page."""
    again = {tuple(row.filled): msg("a title") for row in titles if header}
    again |= {tuple(row.filled): msg("the header again") for row in header if len(row.filled) > 1}
    kept = []
    for row in body:
        filled = tuple(row.filled)
        if reason := again.get(filled):
            notes.append(_left_out(row, reason))
        elif len(filled) == 1 and _PAGE.fullmatch(str(filled[0])):
            notes.append(_left_out(row, msg("a footer")))
        elif all(_RULE.fullmatch(str(cell)) for cell in filled):
            notes.append(_left_out(row, msg("a ruled line")))
        else:
            kept.append(row)
    return kept


def _doubt_headers(layout: Layout, names: list[str]) -> None:
    """A year in a header must not be added to the amounts below it."""
    if twice := [name for name, count in Counter(filter(None, names)).items() if count > 1]:
        layout.notes.append(msg("More than one column is named {name!r}.", name=twice[0]))
    for index, row in enumerate(layout.rows):
        begins_table = row.cells[0] == names[0] != "" or not (index or any(names))
        if begins_table and headers.may_be_header(row, layout.rows[index + 1 : index + 3]):
            layout.doubt(row, msg("Line {line} may be a header or a row of data.", line=row.line))


def _left_out(row: Row, reason: str) -> str:
    return msg(
        "Line {line} is {reason} and was left out: {cells}",
        line=row.line,
        reason=reason,
        cells=" ".join(map(str, row.filled))[:80],
    )


def _is_units(row: Row, below: Row) -> bool:
    """Such as (kg) or $ above the first values, with no name beside it."""
    above_values = [cell for index, cell in enumerate(row.cells) if is_value(below.cell(index))]
    return (
        not all(map(is_missing, above_values))
        and not any(map(is_value, row.filled))
        and all(_UNIT.fullmatch(str(cell)) or currency_of(str(cell)) for cell in above_values)
        and all(_NO_NAME.fullmatch(str(cell)) for cell in row.cells if cell not in above_values)
    )


def _numbers_the_columns(row: Row, below: list[Row]) -> bool:
    """Official forms have 1, 2, 3 below the header, even above names and a row numbered 1."""
    if [*map(str, row.filled)] != [str(n) for n in range(1, max(len(row.filled), 3) + 1)]:
        return False
    columns = [index for index, cell in enumerate(row.cells) if cell != ""]
    are_names = [
        not any(is_value(other.cell(index)) or is_missing(other.cell(index)) for other in below)
        for index in columns
    ]
    return are_names[0] or (any(are_names) and str(below[0].cell(columns[0])) == "1")


def _split_footer(body: list[Row], header: Row) -> tuple[list[Row], list[Row]]:
    width = len(header.filled)

    def may_be_remark(index: int) -> bool:
        row = body[index]
        first = row.filled[0]
        if isinstance(first, Decimal) or is_value(first):
            return False
        if len(row.filled) == 1 and width > 1:
            return True
        has_figure = any(map(is_value, row.filled)) and not re.search(r"\d", first)
        if len(row.cells) * 2 < width and re.search("[:：]", first) and not has_figure:
            return True  # a sentence with a separator in it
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
            or row_labels.TOTAL.match(str(above.filled[0]))
            or is_value(above.cell(column))
        ):
            return body[:index], body[index:]
    return body, []


def refuse_overflow(body: list[Row], header: Row, name: str) -> None:
    width = len(header.cells)
    usual = mode([len(row.cells) for row in body] or [0])
    for row in body:
        # 1,200 without quotation marks may push only an empty cell over the edge.
        is_shifted = len(row.cells) > max(width, usual) and _has_split_number(row)
        if is_shifted or any(row.cells[width:]):
            raise UnreadableFile(
                msg(
                    "{name} has {cells} cells on line {line},"
                    " but {width} in its header on line {header_line}.",
                    name=name,
                    cells=len(row.cells),
                    line=row.line,
                    width=width,
                    header_line=header.line,
                ),
                msg("Put quotation marks around a value that contains the separator."),
            )


def _has_split_number(row: Row) -> bool:
    return any(_SPLIT_NUMBER.fullmatch(f"{left},{right}") for left, right in pairwise(row.cells))


def _doubt_split_amounts(layout: Layout, written: list[Row]) -> None:
    """Where rows may end early, the 200 of 1,200 lands among the remarks."""
    if (
        row_labels.REMARKS.fullmatch(layout.columns[-1])
        and len({len(r.cells) for r in written}) > 1
    ):
        for row in layout.rows:
            if _has_split_number(Row(row.line, row.cells[-2:])):
                layout.doubt(
                    row,
                    msg("Line {line} may have a number that a comma splits in two.", line=row.line),
                )


def _drop_totals(layout: Layout) -> None:
    rows, layout.rows = layout.rows, []
    for row, verdict in zip(rows, judge_rows(rows), strict=True):
        if verdict in LEFT_OUT:
            layout.leave_out(row, msg("a balance") if verdict == "balance" else msg("a total"))
        else:
            layout.rows.append(row)
        if verdict == "stale":
            layout.notes.append(
                msg("The total on line {line} is not the sum of its rows.", line=row.line)
            )
        elif verdict != "data" and verdict not in LEFT_OUT:
            layout.doubt(row, _doubt(row, verdict))


def _doubt(row: Row, verdict: Verdict) -> str:
    label = str(next((cell for cell in row.filled if not is_value(cell)), row.filled[0]))[:40]
    if verdict == "opening":
        return msg(
            "Line {line}, {label!r}, is a balance, which may or may not belong in a total.",
            line=row.line,
            label=label,
        )
    if verdict == "extra":
        return msg(
            "Line {line}, {label!r}, stands below the table and may be no part of it.",
            line=row.line,
            label=label,
        )
    return msg(
        "Line {line}, {label!r}, may be a total or a row of data:"
        " its label and its figures disagree.",
        line=row.line,
        label=label,
    )
