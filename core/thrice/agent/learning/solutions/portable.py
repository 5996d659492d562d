"""What a script or a check took from one file's data, and must not carry over to the next."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from decimal import Decimal
from pathlib import PurePosixPath

from thrice.agent.checks import Check, CommandPasses, FileContains, HasRows, TotalMatches
from thrice.agent.checks.figures import numbers_in
from thrice.agent.context.file_cache import FileCache
from thrice.agent.learning.solutions.scripts import figures_in, texts_in
from thrice.documents import Table, is_table, parse_table
from thrice.errors import InputError
from thrice.helpers.sql_names import safe_names
from thrice.messages import msg
from thrice.workspace import ChangeSet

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
_CENT = Decimal("0.01")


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


def portable(
    checks: Sequence[Check], goal: str, inputs: Sequence[str], folder: FileCache, changes: ChangeSet
) -> tuple[list[Check], list[str]]:
    """The checks to keep, and a sentence on each that was changed or left out. A figure of this
    data would fail next month's right result, or pass a stale one."""
    kept, notes = [], []
    for check in checks:
        if not _holds_this_data(check, goal, inputs, folder):
            kept.append(check)
        elif total := _as_total(check, inputs, folder, changes):
            kept.append(total)
            notes.append(f"“{check.describe()}” became “{total.describe()}”.")
        else:
            notes.append(
                msg(
                    "“{check}” is left out, as it holds for this data only.", check=check.describe()
                )
            )
    return list(dict.fromkeys(kept)), notes


def renamed_check(check: Check, names: Mapping[str, str]) -> Check:
    if isinstance(check, CommandPasses):
        return CommandPasses(command=_renamed_command(check.command, names))
    paths = {key: path for key in ("path", "source") if (path := getattr(check, key, None))}
    return check.model_copy(update={key: names.get(path, path) for key, path in paths.items()})


def _renamed_command(command: str, names: Mapping[str, str]) -> str:
    def renamed(match: re.Match[str]) -> str:
        # Nothing tells how the shell would quote this place.
        if not re.fullmatch(r"\w[\w./-]*", new := names[match[0]]):
            raise InputError(
                msg(
                    "{new} cannot go into the job's command `{command}`.", new=new, command=command
                ),
                msg("Give the file a name with no spaces or signs."),
            )
        return new

    changed = sorted((old for old, new in names.items() if old != new), key=len, reverse=True)
    pattern = rf"(?<![\w.-])(?:{'|'.join(map(re.escape, changed))})(?![\w-]|\.\w)"
    return re.sub(pattern, renamed, command) if changed else command


def _holds_this_data(check: Check, goal: str, inputs: Sequence[str], folder: FileCache) -> bool:
    match check:
        case HasRows(rows=rows):
            return rows not in numbers_in(goal)
        case FileContains(text=text) if text.casefold() not in goal.casefold():
            cells = (cell for p in inputs for t in folder.tables(p) for r in t.rows for cell in r)
            return bool(numbers_in(text) - numbers_in(goal)) or text in cells
        case CommandPasses(command=command):
            figures = numbers_in(command)
            return any(_is_among(total, figures) for total, _, _ in _totals(inputs, folder))
    return False


def _as_total(
    check: Check, inputs: Sequence[str], folder: FileCache, changes: ChangeSet
) -> TotalMatches | None:
    if not isinstance(check, FileContains):
        return None
    figures = numbers_in(check.text)
    for total, source, source_column in _totals(inputs, folder):
        if _is_among(total, figures):
            written = next((c.after for c in changes if c.path == check.path), None)
            columns: dict[str, Decimal] = {}
            if written and is_table(check.path):
                with suppress(InputError):
                    columns = _sums(parse_table(written, check.path))
            # One row now may be several next time, so a column's sum is the safer form.
            column = next((name for name, own in columns.items() if _is_among(own, {total})), None)
            return TotalMatches(
                path=check.path, column=column, source=source, source_column=source_column
            )
    return None


def _totals(inputs: Sequence[str], folder: FileCache) -> list[tuple[Decimal, str, str]]:
    return [
        (total, path, column)
        for path in inputs
        for table in folder.tables(path)[:1]
        for column, total in _sums(table).items()
    ]


def _sums(table: Table) -> dict[str, Decimal]:
    sums = {}
    for column in table.columns:
        with suppress(InputError):
            sums[column] = Decimal(str(table.total(column)))
    return {column: total for column, total in sums.items() if total}


def _is_among(total: Decimal, figures: set[Decimal]) -> bool:
    return any(abs(abs(figure) - abs(total)) < _CENT for figure in figures)
