"""Checks for a job: those that would hold for any month's file, under any file's name."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from decimal import Decimal

from thrice.agent.checks import Check, CommandPasses, FileContains, HasRows, TotalMatches
from thrice.agent.checks.figures import numbers_in
from thrice.agent.context.file_cache import FileCache
from thrice.documents import Table, is_table, parse_table
from thrice.errors import InputError
from thrice.workspace import ChangeSet

_CENT = Decimal("0.01")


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
            notes.append(f"“{check.describe()}” is left out, as it holds for this data only.")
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
                f"{new} cannot go into the job's command `{command}`.",
                "Give the file a name with no spaces or signs.",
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
