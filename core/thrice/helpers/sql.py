"""Tables in SQLite, where a query can read them and do nothing else."""

import re
import sqlite3
import statistics
import time
import weakref
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import PurePath
from typing import Any

from thrice.documents import Table
from thrice.errors import InputError
from thrice.helpers.rows import Rows
from thrice.helpers.sql_names import (
    for_sqlite,
    literals_in,
    near_miss,
    outside_quotes,
    quoted,
    safe_names,
)
from thrice.messages import msg

_READING = {sqlite3.SQLITE_SELECT, sqlite3.SQLITE_READ, sqlite3.SQLITE_FUNCTION}
_MOST_CELLS = 5_000_000
_LONGEST_VALUE = 10_000_000  # bytes
_MOST_MENDS = 4
_COMPARISON = re.compile(r"(\w+) *(=|!=|<>) *'((?:[^']|'')+)'")
_STATISTICS: dict[str, Callable[..., Any]] = {
    "median": statistics.median,
    "corr": statistics.correlation,
    "stddev_pop": statistics.pstdev,
    "var_pop": statistics.pvariance,
    **dict.fromkeys(("stddev", "stdev", "stddev_samp"), statistics.stdev),
    **dict.fromkeys(("variance", "var_samp"), statistics.variance),
}


@dataclass(frozen=True)
class Stored:
    name: str
    path: str
    names: dict[str, str]  # each column's name in SQL, by its name in the file
    count: int
    table: Table  # without its rows


class Database:
    def __init__(self) -> None:
        self.tables: list[Stored] = []
        self._connection = connection = sqlite3.connect("", check_same_thread=False)
        weakref.finalize(self, connection.close)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, _LONGEST_VALUE)
        connection.create_function("year", 1, partial(_part_of_date, 0, 4))
        connection.create_function("day", 1, partial(_part_of_date, 8, 10))
        connection.create_function("month", 1, lambda date: date and str(date)[:7])
        for name, compute in _STATISTICS.items():
            connection.create_aggregate(name, -1, partial(_Statistic, compute))

    def add(self, path: str, tables: Sequence[Table], name: str = "") -> None:
        """A file's only table goes by `name`, or else by the file's."""
        labels = [table.part or table.sheet or "" for table in tables]
        labels = labels if len(tables) > 1 else [name or PurePath(path).stem]
        taken = [stored.name for stored in self.tables]
        for label, table in zip(safe_names(labels, taken), tables, strict=True):
            names = dict(zip(table.columns, safe_names(table.columns), strict=True))
            kinds = ["TEXT" if kind in ("text", "date") else "NUMERIC" for kind in table.types]
            typed = (f"{n} {k} COLLATE NOCASE" for n, k in zip(names.values(), kinds, strict=True))
            self._connection.execute(f"CREATE TABLE {label} ({', '.join(typed)})")
            stored = Stored(label, path, names, len(table.rows), replace(table, rows=[], lines=[]))
            self._insert(stored, table.rows)
            self.tables.append(stored)
        self._connection.commit()

    def values(self, stored: Stored, column: str, limit: int) -> list[Any]:
        """A column's first different values. `column` is its name in SQL."""
        sql = f"SELECT DISTINCT {column} FROM {stored.name} WHERE {column} != '' LIMIT {limit}"
        return [value for (value,) in self._connection.execute(sql)]

    def run(
        self, sql: str, seconds: float = 60, is_stopped: Callable[[], bool] = bool
    ) -> tuple[str, Rows]:
        """The query as it ran, with near misses mended, and its rows. Raises `InputError`."""
        names = {real: safe for stored in self.tables for real, safe in stored.names.items()}
        for stored in reversed(self.tables):
            file = PurePath(stored.path)
            names |= dict.fromkeys((stored.path, file.name), stored.name)
            if " " in file.stem:
                names.setdefault(file.stem, stored.name)
        try:
            self._bring_back(literals_in(sql))
            sql = for_sqlite(sql, names, self._is_value)
            for _ in range(_MOST_MENDS):
                try:
                    loosened = _COMPARISON.sub(self._as_spelled, sql)
                    return loosened, self._read(loosened, time.monotonic() + seconds, is_stopped)
                except sqlite3.Error as error:
                    problem = str(error).replace(
                        "interrupted", msg("it took over {seconds:g} s", seconds=seconds)
                    )
                    if (mended := self._mended(sql, problem)) == sql:
                        break
                    sql = mended
            raise InputError(
                msg("The query failed: {problem}.", problem=problem), msg("Correct it.")
            )
        finally:
            self._connection.rollback()

    def _insert(self, stored: Stored, rows: Sequence[Sequence[Any]]) -> None:
        marks = ", ".join("?" * len(stored.names))
        fitting = ([str(c) if isinstance(c, int) and abs(c) >> 63 else c for c in r] for r in rows)
        self._connection.executemany(f"INSERT INTO {stored.name} VALUES ({marks})", fitting)

    def _bring_back(self, literals: Sequence[str]) -> None:
        """A total or a footer is no entry, but a query that names it gets it."""
        for stored in self.tables:
            self._insert(stored, rows_named(stored.table, literals))

    def _read(self, sql: str, deadline: float, is_stopped: Callable[[], bool]) -> Rows:
        connection = self._connection
        allowed = {*_READING, sqlite3.SQLITE_RECURSIVE}
        connection.set_authorizer(lambda action, *_: action not in allowed)
        connection.set_progress_handler(lambda: is_stopped() or time.monotonic() > deadline, 10_000)
        try:
            found = connection.execute(sql)
            if not found.description:
                raise sqlite3.DataError(msg("it selects nothing"))
            rows = found.fetchmany(most := _MOST_CELLS // len(found.description))
            if len(rows) == most:
                raise sqlite3.DataError(msg("it gives too many rows"))
        finally:
            connection.set_authorizer(None)
            connection.set_progress_handler(None, 0)
        real = {safe: name for stored in self.tables for name, safe in stored.names.items()}
        # A total of a column goes by that column's name.
        labels = (
            re.sub(r"(?i)^(?:sum|month|year)\((\w+)\)$", r"\1", c[0]) for c in found.description
        )
        tidy = [[float(f"{c:.13g}") if isinstance(c, float) else c for c in row] for row in rows]
        return Rows([real.get(label, label) for label in labels], tidy)

    def _mended(self, sql: str, problem: str) -> str:
        tables = [stored.name for stored in self.tables]
        columns = [name for stored in self.tables for name in stored.names.values()]
        wrong, right = "", None
        if found := re.fullmatch(r"no such table: (.+)", problem):
            wrong, right = found[1], tables[0] if len(tables) == 1 else near_miss(found[1], tables)
        elif found := re.fullmatch(r"no such column: (?:\w+\.)?(.+)", problem):
            wrong, right = found[1], near_miss(found[1], columns)
            right = right or (quoted(wrong) if self._is_value(wrong) else None)
            if wrong in columns or not right:
                return _COMPARISON.sub(partial(self._by_its_value, wrong), sql)
        elif found := re.fullmatch(r'near "(\w+)": syntax error', problem):
            wrong = found[1]  # a keyword, unless the file has it as a name
            right = next((n for n in tables + columns if n.lower() == f"{wrong.lower()}_"), None)
        if not right or wrong.upper() == "FROM":
            return sql
        bare = re.compile(rf"(?<!\w){re.escape(wrong)}(?!\w| *\(| BY\b)")
        return outside_quotes(sql.replace(f"`{wrong}`", right), partial(bare.sub, right))

    def _by_its_value(self, wrong: str, comparison: re.Match[str]) -> str:
        """A column that the query's one table lacks, compared with what only one of them holds."""
        named = re.findall(r"(?:from|join) +(\w+)", comparison.string.casefold())
        used = [stored for stored in self.tables if stored.name.casefold() in named]
        if comparison[1] != wrong or len(used) != 1:
            return comparison[0]
        value = comparison[3].replace("''", "'")
        holders = [name for name in used[0].names.values() if self.holds(used[0], name, value)]
        return comparison[0].replace(wrong, holders[0], 1) if len(holders) == 1 else comparison[0]

    def _as_spelled(self, comparison: re.Match[str]) -> str:
        """A value that the column lacks may be a part of what it holds, or a near miss."""
        column, sign, value = comparison[1], comparison[2], comparison[3].replace("''", "'")
        holders = [
            stored
            for stored in self.tables
            for name, kind in zip(stored.names.values(), stored.table.types, strict=True)
            if name.casefold() == column.casefold() and kind in ("text", "date")
        ]
        if not holders or any(self.holds(stored, column, value) for stored in holders):
            return comparison[0]
        cells = [str(cell) for stored in holders for cell in self.values(stored, column, 5000)]
        as_a_word = re.compile(rf"(?<!\w){re.escape(value)}(?!\w)", re.IGNORECASE)
        meant = [c for c in cells if as_a_word.search(c)] or [
            *filter(None, [near_miss(value, cells)])
        ]
        listed = ", ".join(map(quoted, meant))
        return (
            f"{column} {'IN' if sign == '=' else 'NOT IN'} ({listed})" if meant else comparison[0]
        )

    def _is_value(self, text: str) -> bool:
        return any(self.holds(s, name, text) for s in self.tables for name in s.names.values())

    def holds(self, stored: Stored, column: str, value: str) -> bool:
        sql = f"SELECT 1 FROM {stored.name} WHERE {column} = ? LIMIT 1"
        return bool(self._connection.execute(sql, [value]).fetchone())


def rows_named(table: Table, texts: Sequence[str]) -> list[list[Any]]:
    """The rows that cleaning set aside, and that have one of `texts` as their label."""
    wanted = {text.strip("%").casefold() for text in texts} - {c.casefold() for c in table.columns}
    return [
        row.cells
        for row in table.set_aside
        if any(isinstance(cell, str) and cell.casefold() in wanted for cell in row.cells)
    ]


def _part_of_date(start: int, end: int, date: object) -> int | None:
    with suppress(ValueError):
        return int(str(date)[start:end])
    return None


class _Statistic:
    def __init__(self, compute: Callable[..., Any]) -> None:
        self._compute = compute
        self._rows: list[tuple[float, ...]] = []

    def step(self, *cells: Any) -> None:
        if all(isinstance(cell, int | float) for cell in cells):
            self._rows.append(cells)

    def finalize(self) -> Any:
        with suppress(statistics.StatisticsError, TypeError):
            return self._compute(*zip(*self._rows, strict=True))
        return None
