"""Exact totals of a table's column, by group and by period."""

import os
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from typing import Any

import pandas as pd

from thrice.documents import Table, read_table
from thrice.errors import InputError, UnreadableFile

BLANK = "(blank)"
_PERIODS: dict[str, Callable[[datetime], str]] = {
    "day": lambda day: f"{day:%Y-%m-%d}",
    "week": lambda day: "{}-W{:02}".format(*day.isocalendar()),
    "month": lambda day: f"{day:%Y-%m}",
    "quarter": lambda day: f"{day.year}-Q{(day.month + 2) // 3}",
    "year": lambda day: f"{day:%Y}",
}


def group_totals(
    table: "str | os.PathLike[str] | pd.DataFrame",
    column: str | Sequence[str] | None = None,
    by: str | Sequence[str] = (),
    *,
    date: str | None = None,
    sheet: str | None = None,
) -> "pd.DataFrame":
    """The sum of `column` for each group, or with no column the number of rows.

    `by` names columns and periods: "day", "week", "month", "quarter" or "year". `date` says which
    column a period is taken from, where several hold dates. Groups that differ only in case or
    spacing are one. Rows without a group are kept as "(blank)", so the totals add up to the whole.
    """
    read = read_table(Path(table), sheet) if isinstance(table, str | os.PathLike) else _table(table)
    summed = [read.columns[read.index(name)] for name in _listed(column or ())]
    groupings = [_grouping(read, name, date) for name in _listed(by)]
    # Amounts in several currencies or directions are sound once they are split by those.
    titles = {title for title, _ in groupings}
    read = replace(read, cautions=[each for each in read.cautions if each.split_by not in titles])
    members: dict[tuple[Any, ...], list[int]] = defaultdict(list, {} if groupings else {(): []})
    for index in range(len(read.rows)):
        members[tuple(labels[index] for _, labels in groupings)].append(index)
    rows = []
    for group in sorted(members, key=lambda group: [_rank(label) for label in group]):
        part = replace(
            read,
            rows=[read.rows[index] for index in members[group]],
            lines=[read.lines[index] for index in members[group]],
        )
        rows.append([*group, *([part.total(name) for name in summed] or [len(part.rows)])])
    return pd.DataFrame(rows, columns=[*(title for title, _ in groupings), *(summed or ["Count"])])


def _listed(names: str | Sequence[str]) -> Sequence[str]:
    return [names] if isinstance(names, str) else names


def _table(frame: "pd.DataFrame") -> Table:
    cells = frame.astype(object).where(frame.notna(), None).values.tolist()
    rows = [[cell.isoformat() if isinstance(cell, date) else cell for cell in row] for row in cells]
    types: list[Any] = ["integer" if dtype.kind in "iu" else "number" for dtype in frame.dtypes]
    lines = list(range(2, len(rows) + 2))
    return Table("The table", [str(name) for name in frame.columns], types, rows, lines)


def _grouping(table: Table, name: str, date_column: str | None) -> tuple[str, list[Any]]:
    """Its title, and each row's group. A column called Month comes before the period."""
    period = _PERIODS.get(name.casefold())
    if period and (date_column or name.casefold() not in map(str.casefold, table.columns)):
        days = _days(table, date_column)
        return name.capitalize(), [period(day) if day else BLANK for day in days]
    index = table.index(name)
    spellings: dict[str, str] = {}

    def label(cell: Any) -> Any:
        if cell is not None and not isinstance(cell, str):
            return cell
        tidy = " ".join((cell or "").split()) or BLANK
        return spellings.setdefault(tidy.casefold(), tidy)

    return table.columns[index], [label(row[index]) for row in table.rows]


def _days(table: Table, column: str | None) -> list[datetime | None]:
    if column is None:
        dated = [
            name
            for index, name in enumerate(table.columns)
            if table.types[index] == "date" or any(_day(row[index]) for row in table.rows)
        ]
        if len(dated) != 1:
            raise InputError(
                f"{table.name} has {len(dated) or 'no'} columns of dates.",
                f"Give date= as one of: {', '.join(dated or table.columns)}.",
            )
        column = dated[0]
    index = table.index(column)
    cannot, remedy = f"{table.name} cannot be split into periods.", "Write dates as 2025-01-31."
    if doubt := table.doubts.get(table.columns[index]):
        raise UnreadableFile(f"{cannot} {doubt}", remedy)
    days = [_day(row[index]) for row in table.rows]
    for day, row, line in zip(days, table.rows, table.lines, strict=True):
        if day is None and row[index] is not None:
            raise UnreadableFile(f"{cannot} {row[index]!r} on line {line} is no date.", remedy)
    return days


def _day(cell: object) -> datetime | None:
    try:
        return datetime.fromisoformat(cell) if isinstance(cell, str) and "-" in cell else None
    except ValueError:
        return None


def _rank(label: Any) -> tuple[bool, bool, Any]:
    """Numbers, then text, then the blank."""
    is_text = isinstance(label, str)
    return label == BLANK, is_text, label.casefold() if is_text else label
