"""Telling a table's totals from its data.

A label alone proves nothing, as a payee can be called Total, and a sum alone can be chance.
"""

import re
from decimal import Decimal
from typing import Literal

from thrice.documents.columns import is_missing, is_value
from thrice.documents.dates import parse_date
from thrice.documents.grids import Cell, Row, Uncalculated
from thrice.documents.numbers import parse_number

# "stale" is a total that its rows do not add up to. "unsure" could be a total or data.
Verdict = Literal["data", "total", "stale", "unsure"]

TOTAL_LABEL = re.compile(
    r"(?i)\b(?:(?:sub-?)?tota(?:l|ls|le|ux|al)|sum|somme|suma|(?:zwischen|gesamt|end)?summe"
    r"|(?:ins)?gesamt(?:betrag)?|итого)\b|^(?:over)?all$|[合总總小共累] ?[计計]|总和|总额"
)
_STATISTIC = re.compile(
    r"(?i)(?:average|avg|mean|median|count|rows|records|min|maximum|minimum|durchschnitt|平均值?)\W*"
)
_LAST_ROWS = 4
_ROUNDING = Decimal("0.011")


def judge_rows(rows: list[Row]) -> list[Verdict]:
    verdicts: list[Verdict] = []
    data: list[Row] = []
    group_start = 0  # of the rows since the last subtotal
    for index, row in enumerate(rows):
        rows_below = len(rows) - 1 - index
        label = next(filter(_is_total_label, row.cells), None)
        verdict: Verdict = "data"
        if data and label:
            verdict = _judge_labelled(row, str(label), data, group_start, rows_below)
        elif data and rows_below < _LAST_ROWS:
            set_off = verdicts[-1] != "data" or stands_apart(rows, index)
            verdict = _judge_unlabelled(row, data, set_off, rows_below)
        verdicts.append(verdict)
        if verdict in ("data", "unsure"):
            data.append(row)
        else:
            group_start = len(data)
    return verdicts


def stands_apart(rows: list[Row], index: int) -> bool:
    """It has more empty rows above it than the row before has."""

    def space_above(at: int) -> int:
        if at < 1:
            return 0
        above = rows[at - 1]
        return rows[at].line - above.line - 1 - sum(str(c).count("\n") for c in above.cells)

    return space_above(index) > max(0, space_above(index - 1))


def _is_total_label(cell: Cell) -> bool:
    return type(cell) is str and len(cell) < 60 and bool(TOTAL_LABEL.search(cell))


def _judge_labelled(
    row: Row, label: str, data: list[Row], group_start: int, rows_below: int
) -> Verdict:
    is_odd, words = _breaks_pattern(row, data), _words(row)
    leads = row.filled[0] == label and not any(parse_date(str(cell)) for cell in row.cells)
    if not (leads or is_odd) or (len(words) > 2 and rows_below >= _LAST_ROWS):
        return "data"
    is_bare = bool(TOTAL_LABEL.fullmatch(re.sub(r"(?i)grand |\W+$", "", label)))
    if len(words) < 3 and any(isinstance(cell, Uncalculated) for cell in row.cells):
        return "total"
    adds_up = _sum_in(row, data[group_start:]) is not None or (
        rows_below < _LAST_ROWS and _sum_in(row, data) is not None
    )
    if len(words) > 2:
        return "unsure" if adds_up else "data"
    if adds_up and (is_bare or is_odd or len(data) > 1):
        return "total"
    if not (is_bare or rows_below == 0) or not any(map(is_value, row.filled)):
        return "data"
    return "stale" if is_odd and words == [label] else "unsure"


def _judge_unlabelled(row: Row, data: list[Row], set_off: bool, rows_below: int) -> Verdict:
    is_odd, words = _breaks_pattern(row, data), _words(row)
    if len(words) == 1 and _STATISTIC.fullmatch(words[0]):
        is_mean = len(data) > 1 and _sum_in(row, data, times=len(data)) is not None
        return "total" if set_off or is_odd or is_mean else "data"
    if rows_below or len(data) < 2 or len(words) > 1 or (found := _sum_in(row, data)) is None:
        return "data"
    # Small round numbers add up by chance, and a row with a date of its own is an event.
    is_telling = len(found.normalize().as_tuple().digits) > 3
    if any(parse_date(str(cell)) for cell in row.cells):
        return "data"
    if is_odd and (not words or is_telling):
        return "total"
    return "unsure" if is_odd or set_off or is_telling else "data"


def _words(row: Row) -> list[str]:
    return [str(cell) for cell in row.cells if not is_missing(cell) and not is_value(cell)]


def _breaks_pattern(row: Row, data: list[Row]) -> bool:
    """It is blank where the rows above never are, or has its label among their values."""
    for index, cell in enumerate(row.cells):
        above = [other.cells[index] for other in data[-20:]]
        if is_missing(cell) and not any(map(is_missing, above)):
            return True
        if _is_total_label(cell) and all(map(is_value, above)):
            return True
    return False


def _sum_in(total: Row, rows: list[Row], times: int = 1) -> Decimal | None:
    """A figure in `total` that, `times` over, is the sum of its column in `rows`."""
    figures = {i: _readings(cell) for i, cell in enumerate(total.cells) if parse_number(str(cell))}
    all_zero = not any(map(any, figures.values()))
    for index, stated in figures.items():
        if rows and (any(stated) or all_zero):
            sums = map(sum, zip(*(_readings(row.cells[index]) for row in rows), strict=True))
            for found in sums:
                for figure in stated:
                    if abs(found - figure * times) <= _ROUNDING * times:
                        return figure
    return None


def _readings(cell: Cell) -> tuple[Decimal, Decimal]:
    if isinstance(cell, Decimal):
        return cell, cell
    number = parse_number(cell)
    return (number.value("."), number.value(",")) if number else (Decimal(), Decimal())
