"""Columns of good numbers whose sum would still be wrong."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import isclose
from typing import Any

from thrice.documents.tables import row_labels
from thrice.documents.tables.columns import Typed, is_missing, is_value
from thrice.documents.tables.table import Caution
from thrice.documents.values.numbers import currency_of
from thrice.messages import msg

_SAMPLE_ROWS = 300
_ACCOUNTS = 8  # rows back to the same account's last balance, where a file mixes accounts

Columns = dict[str, list[Any]]


def find_cautions(typed: dict[str, Typed], lines: Sequence[int]) -> list[Caution]:
    numbers, texts, dates = (
        {name: column.values for name, column in typed.items() if column.type in kinds}
        for kinds in (("integer", "number"), ("text",), ("date",))
    )
    if not numbers:
        return []
    return [
        *_mixed(numbers, texts, list(typed)),
        *_running(numbers, is_series=bool(dates) and not texts),
        *_wholes(numbers, texts, lines, is_dated=bool(dates)),
        *_parts(numbers, texts, lines),
    ]


def _mixed(numbers: Columns, texts: Columns, order: list[str]) -> Iterator[Caution]:
    for name, cells in texts.items():
        if len(set(cells[:_SAMPLE_ROWS])) > 50 or len(kinds := set(cells)) > 200:
            continue
        words = {cell.casefold(): cell for cell in kinds if cell and not is_missing(cell)}
        words = {key: word for key, word in words.items() if not is_value(word)}
        if len(words) < 2:
            continue
        listed = ", ".join(sorted(words.values())[:6])
        currencies = {currency_of(word) or key for key, word in words.items()}
        if row_labels.CURRENCY.search(name) or sum(map(_is_currency, words.values())) > 1:
            # A column named for one currency has been converted.
            amounts = [n for n in numbers if not any(map(currency_of, re.split(r"[\s_()]+", n)))]
            concerned = amounts if len(currencies) > 1 else []
            text = msg(
                "Column {name!r} names several currencies ({units}), which a total would mix.",
                name=name,
                units=listed,
            )
        elif row_labels.UNIT.fullmatch(name):
            before = [n for n in numbers if order.index(n) < order.index(name)]
            concerned = before[-1:] or list(numbers)[:1]
            text = msg(
                "Column {name!r} names several units ({units}), which a total would mix.",
                name=name,
                units=listed,
            )
        elif row_labels.DIRECTION.fullmatch(name) or all(map(row_labels.SIDE.fullmatch, words)):
            concerned = [n for n in numbers if not any(v and v < 0 for v in numbers[n])]
            text = msg(
                "The amounts have no sign: column {name!r} tells money in from money out,"
                " and a total of all rows would mix them.",
                name=name,
            )
        else:
            continue
        yield from (Caution(column, text, "mixed", split_by=name) for column in concerned)


def _is_currency(word: str) -> bool:
    return bool(currency_of(word) or row_labels.CURRENCY_NAME.fullmatch(word))


def _running(numbers: Columns, is_series: bool) -> Iterator[Caution]:
    top = {name: values[:_SAMPLE_ROWS] for name, values in numbers.items()}
    for name, values in top.items():
        known = [value for value in values if value is not None]
        if len(known) < 2:
            continue
        is_named = bool(row_labels.RUNNING.search(name))
        rises = len(known) > 2 and known == sorted(known)
        others = [column for other, column in top.items() if other != name][:12]
        rows = list(zip(values, *others, strict=True))
        if (
            (is_named and is_series)
            or (rises and row_labels.CUMULATIVE.search(name))
            or any(_steps_by_others(way, is_named) for way in (rows, rows[::-1]))
        ):
            yield Caution(
                name,
                msg(
                    "Column {name!r} is a running balance or total: each value holds the ones"
                    " before it, so the latest one counts and their sum means nothing.",
                    name=name,
                ),
                "running",
            )


def _steps_by_others(rows: list[tuple[Any, ...]], is_named: bool) -> bool:
    """From row to row, the first figure moves by another figure of its row, or by two's gap."""
    rows = [row for row in rows if row[0] is not None]
    steps = []
    for index, (value, *others) in enumerate(rows[1:], 1):
        moves = {round(abs(other), 2) for other in others if other}
        moves |= {round(abs(a - b), 2) for a, b in pairwise(o or 0 for o in others)} - {0}
        earlier = rows[max(0, index - (_ACCOUNTS if is_named else 1)) : index]
        steps += [s for row in earlier if (s := round(abs(value - row[0]), 2)) in moves][:1]
    if is_named:
        return len(steps) * 2 >= len(rows)
    return len(set(steps)) > 2 and len(steps) >= (len(rows) - 1) * 0.9


def _wholes(
    numbers: Columns, texts: Columns, lines: Sequence[int], is_dated: bool
) -> Iterator[Caution]:
    for name, values in numbers.items() if texts else ():
        known = [value for value in values if value is not None]
        if len(known) < 3:
            continue
        at = values.index(max(known))
        found = [cells for cells in texts.values() if _names_whole(cells[at], cells, is_dated)]
        if found and known.count(values[at]) * 2 < len(known):
            rows = [index for index, cell in enumerate(found[0]) if cell == found[0][at]]
        elif is_dated or min(known) < 0:
            continue
        elif at in (0, len(values) - 1) and _is_near_sum(values[at], known):
            rows = [at]
        elif not (rows := _group_heads(values)):
            continue
        label = (found or list(texts.values()))[0][rows[0]] or ""
        yield Caution(
            name,
            msg(
                "Line {line}, {label!r}, seems to stand for a whole that other rows are parts of,"
                " so a total of all rows would count those twice.",
                line=lines[rows[0]],
                label=label[:40],
            ),
            "row",
            tuple(lines[index] for index in rows),
        )


def _parts(numbers: Columns, texts: Columns, lines: Sequence[int]) -> Iterator[Caution]:
    for cells in list(texts.values())[:2]:
        if rows := [at for at, cell in enumerate(cells) if cell and row_labels.PART.match(cell)]:
            text = msg(
                "Line {line}, {cell!r}, is part of a row above it,"
                " so a total of all rows would count it twice.",
                line=lines[rows[0]],
                cell=cells[rows[0]][:40],
            )
            yield from (
                Caution(name, text, "row", tuple(lines[at] for at in rows)) for name in numbers
            )


def _names_whole(cell: str | None, column: list[Any], is_dated: bool) -> bool:
    """Asia among countries is a whole. Among continents it is not."""
    if not cell or not row_labels.WHOLE.fullmatch(cell):
        return bool(cell and not is_dated and row_labels.ENDS_IN_TOTAL.search(cell))
    others = set(column[:_SAMPLE_ROWS]) - {None, cell}
    is_region = bool(row_labels.REGION.fullmatch(cell))
    regions = sum(bool(row_labels.REGION.fullmatch(other)) for other in others) if is_region else 0
    return regions * 2 < len(others)


def _is_near_sum(value: float, known: list[float]) -> bool:
    """Rounded parts seldom add up exactly. Among a few small figures, nearness is chance."""
    return len(known) > 4 and value >= 50 and isclose(value, sum(known) - value, rel_tol=0.02)


def _group_heads(values: list[Any]) -> list[int]:
    """The whole column is groups, each below a row that holds its sum."""
    heads, index = [], 0
    while index < len(values):
        heads.append(index)
        rest = values[index] or 0
        index += 1
        while rest > 0.005 and index < len(values):
            rest -= values[index] or 0
            index += 1
        if abs(rest) > 0.005 or index - heads[-1] < 2:
            return []
    return heads if len(heads) > 1 and len(values) > 2 * len(heads) + 1 else []
