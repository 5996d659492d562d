"""What a script took from the data that it was written for, and would carry into other data."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from thrice.agent.checks.figures import numbers_in
from thrice.agent.context.file_cache import FileCache
from thrice.agent.learning.solutions.scripts import figures_in, texts_in
from thrice.documents import Table
from thrice.helpers.sql_names import safe_names

_PLAIN_NUMBER = 12  # up to here, a number is likelier a place or a precision than data
_CONVERSIONS = {24, 60, 100, 365, 1000, 1024, 3600}
_CALENDAR = {*range(28, 32), *range(1950, 2101)}  # a month's length, or a year
_DIVISOR = re.compile(r"/ *(\d+)(?:\.0)?(?![\w.])")
_MONTH = re.compile(
    r"(?<![A-Za-z])(?:May|(?i:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?))(?![A-Za-z])"
    r"|[\d一二三四五六七八九十]{1,2}月"
)
_MONTH_BY_NUMBER = re.compile(
    r"""(?i)(?:month|%m)(?:[^()\n=]{0,24}\)|\([^()\n]*\)|['"\]]*) *==? *\\?['"]?"""
    r"(0?[1-9]|1[0-2])(?![\w.-])"
)


def residue_of(
    script: str, folder: FileCache, names: set[str], goal: str, result: str
) -> str | None:
    """A year, a month, a count or a cell. `names` are those of its files."""
    inputs = [path for path in names if path in folder.files]
    tables = [table for path in inputs for table in folder.tables(path)]
    texts = [folder.text(path) for path in inputs if not folder.tables(path)]
    names = names | {column for table in tables for column in table.columns if not column.isdigit()}
    names |= set(safe_names([*names, *(PurePosixPath(path).stem for path in inputs)]))
    asked = {abs(float(number)) for number in numbers_in(goal)}
    counts = {len(table.rows) for table in tables} | {len(text.splitlines()) for text in texts}
    counts |= {*map(int, _DIVISOR.findall(script))} & {*_group_counts(tables)}
    cells = {abs(c) for t in tables for row in t.rows for c in row if isinstance(c, int | float)}
    cells |= {abs(float(number)) for text in texts for number in numbers_in(text)}
    copied = (
        {abs(float(number)) for number in numbers_in(result)} | _CALENDAR | cells - _CONVERSIONS
    )
    for figure in sorted(figures_in(script, names) - asked):
        telling = figure > _PLAIN_NUMBER or not figure.is_integer()
        if (figure in counts and figure > 2) or (telling and figure in copied):
            return f"{figure:g}"
    return None if _MONTH.search(goal) else _month_in(script, names, asked)


def _group_counts(tables: list[Table]) -> Iterator[int]:
    """How many shops there were, or how many months."""
    for table in tables:
        for place, kind in enumerate(table.types):
            end = len("2000-01") if kind == "date" else None
            yield len({str(row[place])[:end] for row in table.rows})


def _month_in(script: str, names: set[str], asked: set[float]) -> str | None:
    named = sorted({month for text in texts_in(script, names) for month in _MONTH.findall(text)})
    numbered = [number for number in _MONTH_BY_NUMBER.findall(script) if int(number) not in asked]
    # All twelve are a look-up table, which holds for any data.
    return next((found[0] for found in (named, numbered) if 0 < len(found) < 12), None)
