"""How a query that gives the right answer may begin.

The answer shows which column to select from which rows. The model has to write the rest, and so
a match that has nothing to do with the question comes to nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from thrice.agent.checks.figures import is_one_number, numbers_in
from thrice.helpers.sql import Database, Stored
from thrice.helpers.sql_names import quoted
from thrice.text import STOP_WORDS, stem, words

_MOST_OPENINGS, _MOST_ROWS, _MOST_VALUES, _MOST_CATEGORIES = 4, 5000, 4, 6
_GUESSABLE = 12  # a count up to here is often hit by chance


def is_guessable(answer: str) -> bool:
    figures = numbers_in(answer)
    return len(figures) == 1 and all(abs(n) <= _GUESSABLE and n == int(n) for n in figures)


def openings(
    database: Database,
    goal: str,
    values: Sequence[str],
    answer: str,
    is_stopped: Callable[[], bool] = bool,
) -> tuple[str, ...]:
    """The likeliest first. `values` are the cells that the goal names. Raises `InputError`."""
    asked, is_answer = _stems(goal), _matcher(answer)
    ranks: dict[str, tuple[bool, int, int]] = {}
    for stored in database.tables:
        for where in ("", *_conditions(database, stored, values)):
            source = f"FROM {stored.name}{where}"
            for selected, cells in _selections(database, stored, source, is_stopped):
                column = selected.rpartition("(")[2]
                shared = sum(len(asked & _stems(name)) for name in (stored.name, column))
                if any(map(is_answer, cells)) and (shared or not is_guessable(answer)):
                    ranks[f"SELECT {selected} {source}"] = (not where, -shared, len(cells))
    found = sorted(ranks, key=ranks.__getitem__)
    if not (found or is_guessable(answer)):
        found = _with_a_category(database, values, is_answer, is_stopped)
    return tuple(found[:_MOST_OPENINGS])


def _with_a_category(
    database: Database,
    values: Sequence[str],
    is_answer: Callable[[Any], bool],
    is_stopped: Callable[[], bool],
) -> list[str]:
    """Where different totals or columns give the answer, some do so by chance, and none counts."""
    matches = [
        (sql, reading)
        for stored in database.tables
        for sql, reading, total in _totals_of_parts(database, stored, values, is_stopped)
        if is_answer(total)
    ]
    is_clear = len({reading for _, reading in matches}) == 1
    return [sql for sql, _ in matches] if is_clear else []


def _totals_of_parts(
    database: Database, stored: Stored, values: Sequence[str], is_stopped: Callable[[], bool]
) -> Iterator[tuple[str, tuple[str, str], Any]]:
    """A house rule may keep or leave out one category unsaid. Each query comes with its total's
    name and the category's column, and with its result. A count would match by chance."""
    if not (totals := _totals(stored)):
        return
    named = [*_conditions(database, stored, values)]
    for column, part in _parts(database, stored, is_stopped):
        for where in [f"{each} AND {part}" for each in named] or [f" WHERE {part}"]:
            source = f"FROM {stored.name}{where}"
            sql = f"SELECT {', '.join(totals)} {source}"
            (row,) = database.run(sql, is_stopped=is_stopped)[1].rows
            for total, result in zip(totals, row, strict=True):
                yield f"SELECT {total} {source}", (total, column), result


def _parts(
    database: Database, stored: Stored, is_stopped: Callable[[], bool]
) -> Iterator[tuple[str, str]]:
    for column in stored.names.values():
        counts = f"SELECT {column}, COUNT(*) FROM {stored.name} GROUP BY 1"
        sql = f"{counts} LIMIT {_MOST_CATEGORIES + 1}"
        cells = {row[0]: row[1] for row in database.run(sql, is_stopped=is_stopped)[1].rows}
        if 1 < len(cells) <= min(_MOST_CATEGORIES, sum(cells.values()) // 2):
            other_than = "IS NOT" if None in cells else "!="
            for category in (cell for cell in cells if isinstance(cell, str)):
                yield column, f"{column} = {quoted(category)}"
                yield column, f"{column} {other_than} {quoted(category)}"


def _totals(stored: Stored) -> list[str]:
    kinds = zip(stored.names.values(), stored.table.types, strict=True)
    numeric = [name for name, kind in kinds if kind in ("integer", "number")]
    return [f"{total}({name})" for name in numeric for total in ("SUM", "AVG")]


def _conditions(database: Database, stored: Stored, values: Sequence[str]) -> Iterator[str]:
    for column in stored.names.values():
        for value in values[:_MOST_VALUES]:
            if database.holds(stored, column, value):
                yield f" WHERE {column} = {quoted(value)}"


def _selections(
    database: Database, stored: Stored, source: str, is_stopped: Callable[[], bool]
) -> Iterator[tuple[str, set[Any]]]:
    """Each column and each total, with what it holds for these rows."""
    columns, totals = [*stored.names.values()], ["COUNT(*)", *_totals(stored)]
    for selected in (columns, totals):
        sql = f"SELECT {', '.join(selected)} {source} LIMIT {_MOST_ROWS}"
        rows = database.run(sql, is_stopped=is_stopped)[1].rows
        cells = ({row[place] for row in rows} for place in range(len(selected)))
        # Of a single row, a total is only that cell again.
        is_one_row = selected is totals and rows[0][0] == 1
        yield from [*zip(selected, cells, strict=True)][: 1 if is_one_row else None]


def _matcher(answer: str) -> Callable[[Any], bool]:
    """The user may have rounded a figure."""
    if not is_one_number(answer):
        return lambda cell: isinstance(cell, str) and cell.casefold() == answer.casefold()
    margins = {float(n): 0.5 * 10.0 ** int(n.as_tuple().exponent) for n in numbers_in(answer)}
    return lambda cell: (
        isinstance(cell, int | float)
        and any(abs(cell - figure) <= min(margin, 0.05) for figure, margin in margins.items())
    )


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words(text.replace("_", " ")) if word not in STOP_WORDS}
