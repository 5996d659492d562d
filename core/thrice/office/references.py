"""How references change when rows or columns move, or a sheet gets another name."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Literal

from openpyxl.utils import column_index_from_string, get_column_letter, quote_sheetname

BROKEN = "#REF!"
_LAST = {"row": 1_048_576, "column": 16_384}
_CELL = r"\$?[A-Za-z]{1,3}\$?[1-9]\d*"
# Texts and table columns are matched only so that nothing inside them is taken for a reference.
_TOKEN = re.compile(
    rf"""
    "(?:[^"]|"")*"
    | (?<![\w.$\]])
      (?:(?P<sheet>'(?:[^']|'')+'|(?:\[\d+\])?[\w.]+(?::(?!{_CELL}\b)[\w.]+)?)!)?
      (?P<area>{_CELL}(?::{_CELL})?|\$?[A-Za-z]{{1,3}}:\$?[A-Za-z]{{1,3}}|\$?\d+:\$?\d+)
      (?![\w.(\[!])
    | \[(?:'.|[^\[\]']|\[(?:'.|[^\[\]'])*\])*\](?:[\w.]+![\w$:]+)?
    """,
    re.VERBOSE,
)
_CORNER = re.compile(r"(\$?)([A-Za-z]*)(\$?)(\d*)")


@dataclass(frozen=True)
class Shift:
    """Rows or columns put in before `at`, or, if `amount` is negative, taken out from there on."""

    sheet: str
    axis: Literal["row", "column"]
    at: int
    amount: int
    # Unlike in Excel, rows put at the edge of a list belong to the ranges that cover the list.
    joins_below: bool = False
    joins_above: bool = False
    # Of rows taken out here and there, in order. One move for them all saves a pass for each.
    scattered: tuple[int, ...] = ()

    def nearest(self, index: int) -> int:
        """Its new place, or that of the next one that stays."""
        if index < self.at:
            return index
        if self.scattered:
            return index - bisect_left(self.scattered, index)
        return max(self.at, index + self.amount)

    def place(self, index: int) -> int | None:
        new = self.nearest(index)
        return None if index >= self.at and new == self.nearest(index + 1) else new

    def span(self, first: int, last: int) -> tuple[int, int] | None:
        start = self.nearest(first)
        end = last if last == _LAST[self.axis] else self.place(last) or self.nearest(last) - 1
        return (start, min(end, _LAST[self.axis])) if start <= end else None

    def area(self, text: str, *, grows: bool = True, row: int = 0) -> str | None:
        """`text` is such as $A$1:B5, and `row` is where on this sheet it is written."""
        corners = [list(_CORNER.findall(corner)[0]) for corner in text.split(":")]
        slot = 3 if self.axis == "row" else 1
        if not all(corner[slot] for corner in corners):
            return text
        read = int if self.axis == "row" else column_index_from_string
        if any(len(corner[1]) == 3 and corner[1].upper() > "XFD" for corner in corners):
            return text  # a name
        corners.sort(key=lambda corner: read(corner[slot]))
        first, last = read(corners[0][slot]), read(corners[-1][slot])
        if not (span := self.span(first, last)):
            return None
        start, end = span
        is_list = len(corners) == 2 and (first < last or corners[0][1] == corners[1][1])
        if grows and is_list:
            is_running = row == last and not corners[1][2]
            if self.joins_below and first == self.at:
                start = first
            if self.joins_above and last == self.at - 1 and not is_running:
                end = last + self.amount
        if (start, end) == (first, last):
            return text
        write = str if self.axis == "row" else get_column_letter
        corners[0][slot], corners[-1][slot] = write(start), write(end)
        return ":".join("".join(corner) for corner in corners)

    def areas(self, text: str, *, grows: bool = True) -> str:
        """Several, with spaces between them. Empty if none is left."""
        return " ".join(filter(None, (self.area(area, grows=grows) for area in text.split())))


@dataclass(frozen=True)
class Rename:
    sheet: str
    to: str | None  # None if the sheet is deleted


Move = Shift | Rename


def _sheet_of(match: re.Match[str], home: str) -> str:
    name = match["sheet"] or ""
    return name[1:-1].replace("''", "'") if name.startswith("'") else name or home


def areas_in(formula: str, home: str) -> Iterator[tuple[str, str]]:
    """The sheet and the area of each reference."""
    return ((_sheet_of(m, home), m["area"]) for m in _TOKEN.finditer(formula) if m["area"])


def follow(formula: str, home: str, moves: Iterable[Move], row: int = 0) -> str:
    """A formula on the sheet `home`, as it reads after the moves."""
    for move in moves:
        formula = _after(formula, home, move, row)
        if move.sheet == home:
            if isinstance(move, Rename):
                home = move.to or ""
            elif move.axis == "row":
                row = move.place(row) or 0
    return formula


def _after(formula: str, home: str, move: Move, row: int) -> str:
    def changed(match: re.Match[str]) -> str:
        if not match["area"] or _sheet_of(match, home).casefold() != move.sheet.casefold():
            return match[0]
        if isinstance(move, Rename):
            if not match["sheet"]:
                return match[0]
            return f"{quote_sheetname(move.to)}!{match['area']}" if move.to else BROKEN
        area = move.area(match["area"], row=row if home == move.sheet else 0)
        return match[0].removesuffix(match["area"]) + area if area else BROKEN

    return _TOKEN.sub(changed, formula)


def shifts_of(home: str, moves: Iterable[Move]) -> list[Shift]:
    """Those that befell the sheet that was called `home` before them all."""
    found = []
    for move in moves:
        if move.sheet == home:
            if isinstance(move, Shift):
                found.append(move)
            else:
                home = move.to or ""
    return found


def outline(formula: str) -> str:
    """A formula without its references, which stays the same wherever it is moved."""
    return _TOKEN.sub(lambda match: "@" if match["area"] else match[0], formula)


def copied(formula: str, rows: int, columns: int = 0) -> str:
    """As it reads when it is copied that far: what is not held by a $ moves along."""

    def corner(text: str) -> str:
        held, column, held_too, row = _CORNER.findall(text)[0]
        if column and not held and columns:
            index = column_index_from_string(column) + columns
            column = get_column_letter(index) if 0 < index <= _LAST["column"] else BROKEN
        if row and not (held_too if column else held):
            row = str(int(row) + rows) if int(row) + rows > 0 else BROKEN
        return f"{held}{column}{held_too}{row}"

    def changed(match: re.Match[str]) -> str:
        if not match["area"]:
            return match[0]
        area = ":".join(map(corner, match["area"].split(":")))
        return BROKEN if BROKEN in area else match[0].removesuffix(match["area"]) + area

    return _TOKEN.sub(changed, formula)


def with_rows(formula: str, home: str, rows: dict[int, int]) -> str:
    """Its references to these rows of its own sheet point at others, unless a $ holds them."""

    def corner(match: re.Match[str]) -> str:
        return str(rows.get(int(match[0]), match[0]))

    def changed(match: re.Match[str]) -> str:
        if not match["area"] or _sheet_of(match, home) != home:
            return match[0]
        area = re.sub(r"(?<=[A-Za-z])\d+", corner, match["area"])
        return match[0].removesuffix(match["area"]) + area

    return _TOKEN.sub(changed, formula)
