"""Services of a goal that a script on a table leaves out. A total cannot show these, for the sum is
the same by day as by month, and two solutions often overlook the same thing."""

import re
from collections.abc import Sequence

from thrice.agent.approaches.base import implausible
from thrice.agent.checks.verdicts import verdict
from thrice.documents import Table
from thrice.events import CheckResult
from thrice.text import STOP_WORDS

NAMED_ROWS = "The goal's rows are picked"
TOTAL = re.compile(r"\b(?:totals?|sum|add up)\b|汇总|合计|求和")
_BY_MONTH = re.compile(r"(?i)\b(?:by|per|each|every) month\b|按月|每个?月")
_TAKES_A_MONTH = re.compile(
    r"(?i)month\w*['\"]? *[(),.]|\.month|month from|%-?[mb]|substr|\[[\d:]*:[\d:]*\]|split\(|left\("
    r"|\[M\]|['\"]1?M[ES]?['\"]|LIKE '"
)
_WIDENS = re.compile(
    r"(?i)\b(?:not|no|non|except|exclud\w+|without|others?|apart|besides|but|includ\w+|too|also)\b"
    r"|n['’]t\b|[不除非]|以外|包[括含]"
)
_MOST_ROWS = 5000
_SHORTEST_VALUE = 3  # bytes


def by_day_not_month(goal: str, script: str, tables: Sequence[Table]) -> tuple[CheckResult, ...]:
    columns = [pair for table in tables for pair in zip(table.columns, table.types, strict=True)]
    has_months = any(re.search(r"(?i)month|period|月", column) for column, _ in columns)
    if has_months or not _BY_MONTH.search(goal):
        return ()
    dates = [column for column, kind in columns if kind == "date"]
    if not dates or _TAKES_A_MONTH.search(script) or all(map(_one_day_a_month, tables)):
        return ()
    result = verdict(
        "Grouped by month",
        f"{dates[0]} holds days. Group by its first 7 characters, which are the month.",
        expected="The rows of one month are taken together.",
    )
    return (result,)


def not_grouped(goal: str, saved: Sequence[Table]) -> tuple[CheckResult, ...]:
    """A mere copy of two columns has the right total too."""
    for table in saved if TOTAL.search(goal.casefold()) else ():
        for place, column in enumerate(table.columns if len(table.columns) == 2 else ()):
            keys = [row[place] for row in table.rows]
            if len(set(keys)) < len(keys) and re.search(
                grouping(re.escape(column.casefold())), goal.casefold()
            ):
                result = verdict(
                    "One row for each group",
                    f"{table.name} repeats a value of {column}. Group by it, and sum.",
                    expected="The rows of one group are taken together.",
                )
                return (result,)
    return ()


def grouping(words: str) -> str:
    return rf"(?:\b(?:by|per|each|every) |按|每个?)(?:{words})(?![a-z])"


def rows_not_picked(
    goal: str, script: str, tables: Sequence[Table], *, changes_files: bool
) -> tuple[CheckResult, ...]:
    """A sign that the goal picks rows which the script does not. Later attempts are told of
    NAMED_ROWS and obey it, so that name is kept for questions that plainly mean those rows."""
    column, values = _unused_values(goal, script, tables)
    if not values:
        return ()
    named = " or ".join(map(repr, values))
    sign = f"It takes every row, and not only those where {column} is {named}."
    if changes_files or _WIDENS.search(goal):
        return implausible(sign)
    return (verdict(NAMED_ROWS, sign, f"Only the rows where {column} is {named} count."),)


def _unused_values(goal: str, script: str, tables: Sequence[Table]) -> tuple[str, list[str]]:
    code = script.casefold()
    for table in tables:
        for place, column in enumerate(table.columns):
            cells = [row[place] for row in table.rows[:_MOST_ROWS]]
            values = {cell for cell in cells if isinstance(cell, str)}
            by_place = re.search(r"iloc|\[\d+\]", script)
            if len(values) < 2 or column.casefold() in code or by_place:
                continue
            named = sorted(value for value in values if _names(goal, value))
            if any(value.casefold() not in code for value in named):
                return column, named
    return "", []


def _names(goal: str, value: str) -> bool:
    if len(value.encode()) < _SHORTEST_VALUE or value.casefold() in STOP_WORDS or value not in goal:
        return False
    return bool(re.search(rf"(?<![\w.]){re.escape(value)}(?!\w|\.\w)", goal, re.ASCII))


def _one_day_a_month(table: Table) -> bool:
    """Then its dates stand for months already."""
    places = [place for place, kind in enumerate(table.types) if kind == "date"]
    days = {str(row[place]) for row in table.rows for place in places if row[place]}
    return len(days) == len({day[:7] for day in days})
