"""Rows, in whichever shape a script has them, as one kind of table."""

import math
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, time, timedelta
from itertools import zip_longest
from pathlib import Path
from typing import Any

from thrice.errors import InputError
from thrice.messages import msg
from thrice.office.column_names import as_date, column_named, evaluated, is_number, plain

_NUMBER = re.compile(r"-?(0|[1-9]\d{0,8})(\.\d{1,8})?")


@dataclass
class Data:
    columns: list[str]
    rows: list[list[Any]]  # of text, numbers, dates and None
    formulas: dict[str, str] = field(default_factory=dict)

    def values(self, index: int) -> list[Any]:
        return [row[index] for row in self.rows if row[index] is not None]

    def index(self, name: str) -> int:
        return self.columns.index(column_named(name, self.columns))

    def has_numbers(self, index: int) -> bool:
        return bool(values := self.values(index)) and all(map(is_number, values))

    def is_label(self, index: int) -> bool:
        """Whole numbers that name their rows: years, or a first column that counts them."""
        values = self.values(index)
        if not all(type(value) is int for value in values):
            return False
        is_key = index == 0 and len(self.columns) > 1
        return is_key or (all(1900 <= value <= 2100 for value in values) and len(values) > 1)

    @property
    def amounts(self) -> list[int]:
        numeric = [index for index in range(len(self.columns)) if self.has_numbers(index)]
        return [index for index in numeric if not self.is_label(index)] or numeric[-1:]

    def decimals(self, index: int) -> int:
        """How many to show: two, unless that would hide most of a small number."""
        values = [abs(value) for value in self.values(index) if value % 1]
        if not values:
            return 0
        exact = max(len(f"{value:.10f}".rstrip("0").partition(".")[2]) for value in values)
        return max(2, exact if exact <= 4 else min(exact, 2 - math.floor(math.log10(min(values)))))

    def totalled(self, total: bool | str | Sequence[str]) -> list[int]:
        if isinstance(total, bool):
            return self.amounts if total else []
        indexes = [self.index(name) for name in ([total] if isinstance(total, str) else total)]
        for index in indexes:
            if not all(map(is_number, self.values(index))):
                raise InputError(
                    msg("The column {column!r} holds text.", column=self.columns[index]),
                    msg("Total a column of numbers."),
                )
        return indexes

    def total_row(self, total: bool | str | Sequence[str]) -> list[Any] | None:
        if not (indexes := self.totalled(total)):
            return None
        is_chinese = re.search(r"[\u4e00-\u9fff]", "".join(self.columns))
        row: list[Any] = ["合计" if is_chinese else "Total", *[None] * (len(self.columns) - 1)]
        for index in indexes:
            values = self.values(index)
            row[index] = sum(values) if not self.decimals(index) else plain(math.fsum(values))
        return row

    def with_formulas(self, formulas: dict[str, str]) -> "Data":
        columns, rows = self.columns, self.rows
        for name, expression in formulas.items():
            results = evaluated(expression, columns, rows)
            at = columns.index(name) if name in columns else len(columns)
            columns = [*columns[:at], name, *columns[at + 1 :]]
            rows = [[*r[:at], v, *r[at + 1 :]] for r, v in zip(rows, results, strict=True)]
        return Data(columns, rows, self.formulas | formulas)


def as_data(source: Any, columns: Sequence[str] | None = None) -> Data:
    """From a DataFrame or a Series, dicts, lists under a header, a dict, or a table's file."""
    if isinstance(source, Data):
        return source
    names, rows = _shaped(source, columns)
    width = max([len(names), *map(len, rows)])
    if not width:
        raise InputError(msg("The table is empty."), msg("Give at least one row."))
    names = [*map(str, names), *(f"Column {n + 1}" for n in range(len(names), width))]
    cells = [[*map(_cell, row), *[None] * (width - len(row))] for row in rows]
    typed = [_typed([row[index] for row in cells]) for index in range(width)]
    return Data(names, [list(row) for row in zip(*typed, strict=True)])


def _shaped(source: Any, columns: Sequence[str] | None) -> tuple[Sequence[Any], list[Any]]:
    if isinstance(source, str | os.PathLike):
        from thrice.documents import read_table

        source = read_table(Path(source))
    if hasattr(source, "reset_index"):
        return _framed(source)
    if hasattr(source, "columns") and hasattr(source, "rows"):
        source, columns = source.rows, source.columns
    elif isinstance(source, tuple) and len(source) == 2 and _is_headed(*source):
        columns, source = source
    if isinstance(source, Mapping):
        values = list(source.values())
        if values and all(isinstance(value, Mapping) for value in values):
            source = [{"Name": name, **cells} for name, cells in source.items()]
        elif values and all(map(_is_row, values)):
            return list(source), list(zip_longest(*values))
        else:
            return columns or ["Name", "Value"], list(source.items())
    rows = list(source)
    if rows and all(isinstance(row, Mapping) for row in rows):
        names = columns or list(dict.fromkeys(name for row in rows for name in row))
        return names, [[row.get(name) for name in names] for row in rows]
    if rows and not any(map(_is_row, rows)):
        return columns or ["Value"], [[value] for value in rows]
    rows = [list(row) for row in rows]
    if columns is None and rows and all(isinstance(cell, str) for cell in rows[0]):
        return rows[0], rows[1:]
    return columns or (["Name", "Value"] if rows and len(rows[0]) == 2 else []), rows


def _is_row(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes)


def _is_headed(names: Any, rows: Any) -> bool:
    return _is_row(names) and _is_row(rows) and all(map(_is_row, rows))


def _framed(frame: Any) -> tuple[list[str], list[Any]]:
    """The index is a column if it holds names, as after a groupby."""
    if frame.ndim == 1:
        is_taken = frame.name is None or frame.name in frame.index.names
        frame = frame.to_frame("Value" if is_taken else frame.name)
    if any(frame.index.names) or frame.index.dtype.kind not in "iu":
        labels = [name or "Name" for name in frame.index.names]
        frame = frame.reset_index(names=labels, allow_duplicates=True)
    names = [
        " ".join(str(part) for part in name if part != "") if isinstance(name, tuple) else name
        for name in frame.columns
    ]
    return names, list(frame.itertuples(index=False, name=None))


def _cell(value: Any) -> Any:
    value = plain(value)
    if isinstance(value, int) and abs(value) >= 1e15:
        return str(value)  # a spreadsheet would round it
    if isinstance(value, float) and math.isinf(value):
        return str(value)
    if value is None or isinstance(value, int | float | date | time | timedelta):
        return value
    return str(value) or None


def _typed(values: list[Any]) -> list[Any]:
    """A column of texts that all spell dates, or plain numbers, holds those."""
    texts = [value for value in values if value is not None]
    if not texts or not all(isinstance(text, str) for text in texts):
        return values
    if all(map(as_date, texts)):
        return [as_date(value) for value in values]
    if all(map(_NUMBER.fullmatch, texts)):
        numbers = {text: float(text) if "." in text else int(text) for text in texts}
        if len(set(numbers.values())) == len(numbers):  # not the versions 1.1 and 1.10
            return [numbers.get(value) for value in values]
    return values
