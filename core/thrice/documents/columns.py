"""Typing a table's columns. A spelling is settled by evidence or reported, never guessed."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property
from typing import Literal

from thrice.documents.dates import Date, parse_date, parse_date_digits
from thrice.documents.grids import Cell, Uncalculated
from thrice.documents.numbers import DecimalMark, Number, parse_number

ColumnType = Literal["integer", "number", "date", "text"]
Value = int | float | str | None

_MISSING = {"", "-", "--", "–", "—", "n/a", "na", "n.a.", "nan", "null", "none", "\\n", "无"}
_DATE_LABEL = re.compile(r"(?i:(?<![a-z])date\b|datum|fecha)|Date\b|日期")
_AMOUNT_SO_FAR = re.compile(r"(?i:[a-z][ _-]to[ _-]date)|[a-z]ToDate")  # "Spent to date"


def is_missing(cell: Cell) -> bool:
    return str(cell).casefold() in _MISSING


def is_value(cell: Cell) -> bool:
    return isinstance(cell, Decimal | Uncalculated) or bool(parse_number(cell) or parse_date(cell))


@dataclass
class Typed:
    type: ColumnType
    values: list[Value]
    doubt: str = ""
    notes: list[str] = field(default_factory=list)


class Column:
    def __init__(self, name: str, cells: list[Cell], lines: list[int]) -> None:
        self._name = name
        self._cells = cells
        self._lines = lines
        # Each spelling is parsed once, however often it occurs.
        self._spellings = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]

    @cached_property
    def _dates(self) -> dict[Cell, Date]:
        named_as_date = _DATE_LABEL.search(self._name) and not _AMOUNT_SO_FAR.search(self._name)
        found = {}
        for cell in self._spellings:
            if date := parse_date(str(cell)) or (named_as_date and parse_date_digits(str(cell))):
                found[cell] = date
        return found

    @cached_property
    def _numbers(self) -> dict[Cell, Number]:
        parsed = (
            (cell, Number(cell, cell) if isinstance(cell, Decimal) else parse_number(cell))
            for cell in self._spellings
        )
        return {cell: number for cell, number in parsed if number}

    @property
    def proven_marks(self) -> set[DecimalMark]:
        if len(self._numbers) < len(self._spellings):
            return set()
        return {mark for number in self._numbers.values() if (mark := number.proven_mark)}

    @property
    def proven_orders(self) -> set[bool]:
        orders = (date.proven_day_first for date in self._dates.values())
        return {order for order in orders if order is not None}

    def typed(self, marks: set[DecimalMark], orders: set[bool], delimiter: str) -> Typed:
        """`marks` and `orders` are what the rest of the file proves, or the caller says."""
        if formula := next((c for c in self._spellings if isinstance(c, Uncalculated)), None):
            return self._as_text(
                f"{self._where(formula)}, a formula whose result is not stored. "
                "Open the workbook in a spreadsheet program and save it."
            )
        if not self._spellings:
            return self._as_text()
        if len(self._dates) == len(self._spellings):
            return self._as_dates(self.proven_orders or orders)
        if len(self._numbers) == len(self._spellings):
            if any(number.is_code for number in self._numbers.values()):
                return self._as_text()
            return self._as_numbers(self.proven_marks or marks, delimiter)
        amounts = {cell: number for cell, number in self._numbers.items() if not number.is_code}
        for kind, parsed in (("number", self._numbers if amounts else {}), ("date", self._dates)):
            if sum(cell in parsed for cell in self._cells) * 2 >= len(self._cells):
                odd = next(cell for cell in self._spellings if cell not in parsed)
                return self._as_text(f"{self._where(odd)}, which is not a {kind}.")
        return self._as_text()

    def _as_text(self, doubt: str = "") -> Typed:
        return Typed("text", [str(cell) or None for cell in self._cells], doubt)

    def _as_dates(self, orders: set[bool]) -> Typed:
        unsure = next((cell for cell, date in self._dates.items() if date.is_ambiguous), None)
        if unsure and len(orders) != 1:
            return self._as_text(
                f"{self._where(unsure)}, where the day or the month could come first. "
                "Write the dates as year-month-day."
            )
        values = {cell: date.value(True in orders) for cell, date in self._dates.items()}
        notes = []
        if digits := next((cell for cell in values if not parse_date(str(cell))), None):
            notes.append(f"{self._where(digits)}, which is read as the date {values[digits]}.")
        return Typed("date", [values.get(cell) for cell in self._cells], notes=notes)

    def _as_numbers(self, marks: set[DecimalMark], delimiter: str) -> Typed:
        units = sorted({number.unit for number in self._numbers.values()} - {""})
        if units == ["%"] and any(not n.unit and n.value(".") for n in self._numbers.values()):
            units.append("plain numbers")
        if len(units) > 1:
            return self._as_text(f"Column {self._name!r} mixes {' and '.join(units)}.")
        notes = [f"Column {self._name!r} is in {unit}." for unit in units if unit != "%"]
        if units == ["%"]:
            notes.append(f"Column {self._name!r} holds percentages: 50% is read as 0.5.")
        unsure = [cell for cell, number in self._numbers.items() if number.is_ambiguous]
        if unsure and len(marks) != 1:
            if marks or not self._follows_comma_convention(unsure, delimiter):
                number = self._numbers[unsure[0]]
                return self._as_text(
                    f"{self._where(unsure[0])}, which could be {number.with_point} or "
                    f"{number.with_comma}. Write the numbers without thousands separators, "
                    "or with two decimals."
                )
            if "," in str(unsure[0]):
                notes.append(f"{self._where(unsure[0])}: its comma is read as marking thousands.")
        mark: DecimalMark = "," if marks == {","} else "."
        exact = {cell: number.value(mark) for cell, number in self._numbers.items()}
        whole = all(value == value.to_integral_value() for value in exact.values())
        values = {cell: int(value) if whole else float(value) for cell, value in exact.items()}
        cells: list[Value] = [values.get(cell) for cell in self._cells]
        if blanks := cells.count(None):
            notes.append(f"Column {self._name!r} has no value in {blanks} of its rows.")
        return Typed("integer" if whole else "number", cells, notes=notes)

    def _follows_comma_convention(self, unsure: list[Cell], delimiter: str) -> bool:
        """Where commas separate cells, the point is the decimal mark, unless the column hints
        otherwise: 1.200 beside 950 looks like thousands, and 1,200 beside 1500 like decimals."""
        plain = [n.value(".") for n in self._numbers.values() if not n.is_ambiguous]
        with_comma = {"," in str(cell) for cell in unsure}
        if delimiter == ";" or len(with_comma) > 1:
            return False
        if with_comma == {True}:
            return all(abs(value) < 1000 for value in plain)
        return not any(100 <= abs(value) < 1000 for value in plain)

    def _where(self, cell: Cell) -> str:
        line = self._lines[self._cells.index(cell)]
        return f"Column {self._name!r} has {str(cell)[:40]!r} on line {line}"
