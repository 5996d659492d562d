"""Typing a table's columns. A spelling is settled by evidence or reported, never guessed."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property, lru_cache, partial
from typing import Literal

from thrice.documents.sheets.grid import Cell, Formatted, Uncalculated
from thrice.documents.values.dates import Date, parse_date, parse_date_digits
from thrice.documents.values.formats import unit_of
from thrice.documents.values.numbers import DecimalMark, Number, currency_of, parse_number
from thrice.documents.values.quantities import parse_quantity, without_note_marks
from thrice.messages import msg

ColumnType = Literal["integer", "number", "date", "text"]
Value = int | float | str | None

_MISSING = {
    "",
    "-",
    "--",
    "–",
    "—",
    "―",
    "−",
    "..",
    "…",
    "?",
    "n/a",
    "na",
    "n.a.",
    "nan",
    "null",
    "none",
    "\\n",
    "无",
}
_DATE_LABEL = re.compile(r"(?i:(?<![a-z])date\b|datum|fecha)|Date\b|日期")
_AMOUNT_SO_FAR = re.compile(r"(?i:[a-z][ _-]to[ _-]date)|[a-z]ToDate")  # "Spent to date"
_SHORT_DATE = re.compile(r"(\d\d)[-/.]\d\d[-/.](\d\d)(?!\d)")
_ISO_DATE = re.compile(r"\d{4}-(\d\d)-(\d\d)")
_ISO_TIME = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d:\d\d")
_BARE_NUMBER = re.compile(r"-?[0-9.]*")
_REMEMBERED = 20_000
_FAR_YEAR = re.compile(r"20[3-6]\d")


def is_missing(cell: Cell) -> bool:
    return str(cell).casefold() in _MISSING


def is_value(cell: Cell) -> bool:
    return isinstance(cell, Decimal | Uncalculated) or bool(parse_number(cell) or parse_date(cell))


def is_figure(cell: Cell) -> bool:
    """A value, even with a unit or a note mark. A header may look like that too."""
    return is_value(cell) or bool(parse_quantity(str(cell)))


@dataclass
class Typed:
    type: ColumnType
    values: list[Value]
    doubt: str = ""
    notes: list[str] = field(default_factory=list)
    read: Callable[[str], Value] = lambda cell: cell or None  # for further cells of the column
    read_plain: Callable[[str], Value] | None = None  # much faster, where all are bare numbers


class Column:
    def __init__(self, name: str, cells: list[Cell], lines: list[int]) -> None:
        self._name = name
        self._cells = cells
        self._lines = lines
        self._is_named_as_date = bool(_DATE_LABEL.search(name) and not _AMOUNT_SO_FAR.search(name))
        # Each spelling is parsed once, however often it occurs.
        self._spellings = [cell for cell in dict.fromkeys(cells) if not is_missing(cell)]

    @cached_property
    def _dates(self) -> dict[Cell, Date]:
        parsed = ((cell, _date(str(cell), self._is_named_as_date)) for cell in self._spellings)
        return {cell: date for cell, date in parsed if date}

    @cached_property
    def _numbers(self) -> dict[Cell, Number]:
        parsed = (
            (cell, Number(cell, cell) if isinstance(cell, Decimal) else parse_quantity(cell, True))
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

    def typed(
        self, marks: set[DecimalMark], orders: set[bool], delimiter: str, order_is_given: bool
    ) -> Typed:
        """`marks` and `orders` are what the rest of the file proves, or the caller says."""
        if formula := next((c for c in self._spellings if isinstance(c, Uncalculated)), None):
            return self._as_text(
                msg(
                    "{cell}, a formula whose result is not stored."
                    " Open the workbook in a spreadsheet program and save it.",
                    cell=self._where(formula),
                )
            )
        if not self._spellings:
            return self._as_text()
        if len(self._dates) == len(self._spellings):
            doubt = self._year_may_lead() or ("" if delimiter else self._may_be_swapped())
            if doubt and not order_is_given:
                return self._as_text(doubt)
            return self._as_dates(self.proven_orders or orders)
        if len(self._numbers) == len(self._spellings):
            if any(number.is_code for number in self._numbers.values()):
                return self._as_text()
            return self._as_numbers(self.proven_marks or marks, delimiter)
        amounts = {cell: number for cell, number in self._numbers.items() if not number.is_code}
        numbers = self._numbers if amounts else {}
        for kind, parsed in ((msg("number"), numbers), (msg("date"), self._dates)):
            if sum(cell in parsed for cell in self._cells) * 2 >= len(self._cells):
                odd = next(cell for cell in self._spellings if cell not in parsed)
                return self._as_text(
                    msg("{cell}, which is not a {kind}.", cell=self._where(odd), kind=kind)
                )
        return self._as_text()

    def _as_text(self, doubt: str = "") -> Typed:
        return Typed("text", [str(cell) or None for cell in self._cells], doubt)

    def _year_may_lead(self) -> str:
        """24/01/05 and 24/01/15 are more likely days of one month than ten years apart."""
        short = [match for cell in self._dates if (match := _SHORT_DATE.match(str(cell)))]
        if len(short) < len(self._dates):
            return ""
        first, last = (sorted(int(match[part]) for match in short) for part in (1, 2))
        could_swap = 12 < first[0] < 31 and last[-1] < 32
        if could_swap and first[-1] - first[0] < 3 < last[-1] - last[0]:
            return msg(
                "{cell}, where the day or the year could come first."
                " Write the year with four digits.",
                cell=self._where(self._spellings[0]),
            )
        return ""

    def _may_be_swapped(self) -> str:
        """A spreadsheet that expects the other order swaps what it can. The rest stays text."""
        texts = [cell for cell, date in self._dates.items() if date.proven_day_first is not None]
        taken = [match for cell in self._dates if (match := _ISO_DATE.match(str(cell)))]
        if texts and all(m[2] <= "12" for m in taken) and any(m[1] != m[2] for m in taken):
            return msg(
                "{cell} as text, so the spreadsheet may have swapped day and month in the other"
                " dates. Import them again.",
                cell=self._where(texts[0]),
            )
        return ""

    def _as_dates(self, orders: set[bool]) -> Typed:
        unsure = next((cell for cell, date in self._dates.items() if date.is_ambiguous), None)
        if unsure and len(orders) != 1:
            return self._as_text(
                msg(
                    "{cell}, where the day or the month could come first."
                    " Write the dates as year-month-day.",
                    cell=self._where(unsure),
                )
            )
        values = {cell: date.value(True in orders) for cell, date in self._dates.items()}
        notes = []
        for cell, day in values.items():
            lacks_century = _FAR_YEAR.match(day) and day[:4] not in str(cell)
            if lacks_century or not _date(str(cell), False):
                notes.append(
                    msg("{cell}, which is read as the date {day}.", cell=self._where(cell), day=day)
                )
                break
        read = lru_cache(_REMEMBERED)(partial(_read_date, self._is_named_as_date, True in orders))
        return Typed("date", [values.get(cell) for cell in self._cells], "", notes, read)

    def _as_numbers(self, marks: set[DecimalMark], delimiter: str) -> Typed:
        units = sorted({number.unit for number in self._numbers.values()} - {""})
        unnamed = [u for u in units if not currency_of(u) and not self._names(u)]
        if unnamed and any(not n.unit and n.value(".") for n in self._numbers.values()):
            units.append("plain numbers")
        sides = {n.side or "plain numbers" for n in self._numbers.values() if n.value(".")}
        formats = {unit_of(c.number_format) for c in self._cells if isinstance(c, Formatted)} - {""}
        if mixed := next((kinds for kinds in (units, sorted(formats)) if len(kinds) > 1), None):
            return self._as_text(
                msg("Column {name!r} mixes {units}.", name=self._name, units=" and ".join(mixed))
            )
        if len(sides) > 2:
            return self._as_text(
                msg(
                    "Column {name!r} mixes {sides}.",
                    name=self._name,
                    sides=" and ".join(sorted(sides)),
                )
            )
        notes = [
            msg("Column {name!r} is in {unit}.", name=self._name, unit=unit)
            for unit in units
            if unit != "%"
        ]
        if units == ["%"]:
            notes.append(
                msg("Column {name!r} holds percentages: 50% is read as 0.5.", name=self._name)
            )
        unsure = [cell for cell, number in self._numbers.items() if number.is_ambiguous]
        if unsure and len(marks) != 1:
            if marks or not self._follows_comma_convention(unsure, delimiter):
                number = self._numbers[unsure[0]]
                return self._as_text(
                    msg(
                        "{cell}, which could be {with_point} or {with_comma}."
                        " Write the numbers without thousands separators, or with two decimals.",
                        cell=self._where(unsure[0]),
                        with_point=number.with_point,
                        with_comma=number.with_comma,
                    )
                )
            if "," in str(unsure[0]):
                notes.append(
                    msg(
                        "{cell}: its comma is read as marking thousands.",
                        cell=self._where(unsure[0]),
                    )
                )
        mark: DecimalMark = "," if marks == {","} else "."
        exact = {cell: number.value(mark) for cell, number in self._numbers.items()}
        if sides == {"CR", "plain numbers"}:  # a card's charges, and its refunds
            exact |= {cell: -exact[cell] for cell, number in self._numbers.items() if number.side}
            notes.append(
                msg("In column {name!r}, amounts marked CR are read as negative.", name=self._name)
            )
        elif "DR" in sides:
            notes.append(
                msg("In column {name!r}, amounts marked DR are read as negative.", name=self._name)
            )
        whole = all(value == value.to_integral_value() for value in exact.values())
        values = {cell: int(value) if whole else float(value) for cell, value in exact.items()}
        cells: list[Value] = [values.get(cell) for cell in self._cells]
        if None in cells:
            notes.append(msg("Column {name!r} has no value in some of its rows.", name=self._name))
        if noted := next((c for c in exact if without_note_marks(str(c)) != str(c)), None):
            notes.append(msg("{cell}. Such note marks are left out.", cell=self._where(noted)))
        read = partial(_read_number, mark, whole, sides == {"CR", "plain numbers"})
        typed = Typed(
            "integer" if whole else "number", cells, "", notes, lru_cache(_REMEMBERED)(read)
        )
        if mark == "." and all(_BARE_NUMBER.fullmatch(str(cell)) for cell in set(self._cells)):
            typed.read_plain = int if whole else float
        return typed

    def _names(self, unit: str) -> bool:
        return unit != "%" and unit.casefold() in re.split(r"[\s()\[\],]+", self._name.casefold())

    def _follows_comma_convention(self, unsure: list[Cell], delimiter: str) -> bool:
        """Where commas separate cells, the point is the decimal mark, unless the column hints
        otherwise: 1.200 beside 950 looks like thousands, and 1,200 beside 1500 like decimals."""
        plain = [n.value(".") for n in self._numbers.values() if not n.is_ambiguous]
        with_comma = {"," in str(cell) for cell in unsure}
        if delimiter == ";" or len(with_comma) > 1:
            return False
        if with_comma == {True}:
            return all(abs(value) < 1000 for value in plain)
        # Prices seldom have three decimals, and a workbook would have taken them as numbers.
        if any(self._numbers[cell].unit not in ("", "$", "£", "%") for cell in unsure) or any(
            isinstance(cell, Decimal) for cell in self._spellings
        ):
            return False
        return not any(100 <= abs(value) < 1000 for value in plain)

    def _where(self, cell: Cell) -> str:
        line = self._lines[self._cells.index(cell)]
        return msg(
            "Column {name!r} has {cell!r} on line {line}",
            name=self._name,
            cell=str(cell)[:40],
            line=line,
        )


def _date(text: str, may_be_digits: bool) -> Date | None:
    bare = text if text[-1:].isalnum() else without_note_marks(text)
    return parse_date(bare) or (parse_date_digits(text) if may_be_digits else None)


def _read_date(may_be_digits: bool, day_first: bool, cell: str) -> Value:
    if _ISO_TIME.fullmatch(cell):  # logs have millions, each different
        return cell.replace(" ", "T").removesuffix("T00:00:00")
    date = _date(cell, may_be_digits)
    return date.value(day_first) if date else None if is_missing(cell) else cell


def _read_number(mark: DecimalMark, whole: bool, credits_refund: bool, cell: str) -> Value:
    digits = cell.removeprefix("-").replace(mark, "", 1)
    if digits.isdecimal():
        value = float(cell.replace(",", "."))
    elif number := parse_quantity(cell, True):
        value = float(number.value(mark)) * (-1 if credits_refund and number.side else 1)
    else:
        return None if is_missing(cell) else cell
    return int(value) if whole and value.is_integer() else value
