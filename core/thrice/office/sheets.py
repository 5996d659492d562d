"""A sheet as the cells of a table: new ones look like their neighbours, and get their formulas."""

import re
from collections.abc import Sequence
from copy import copy
from typing import Any

from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.worksheet.cell_range import CellRange

from thrice.office.column_names import as_date, is_number
from thrice.office.moving import shift
from thrice.office.origin import Cell, Sheet
from thrice.office.references import Shift, copied, follow, with_rows
from thrice.office.workbooks import book_bytes, load_book

_FAR = 1_000_000  # a row below any table, which every insertion and deletion moves alike


def set_value(cell: Cell, value: Any) -> None:
    """Text stays text, though it begins with = or reads #N/A."""
    if isinstance(value, str):
        cell.value = ILLEGAL_CHARACTERS_RE.sub(" ", value) or None
        cell.data_type = "s" if value else "n"
    else:
        cell.value = value


def _formula(cell: Cell) -> str | None:
    return cell.value if cell.data_type == "f" and isinstance(cell.value, str) else None


class SheetGrid:
    def __init__(self, data: bytes, sheet: str | None) -> None:
        self._book = load_book(data)
        self._sheet: Sheet = self._book[sheet] if sheet else self._book.worksheets[0]
        self._kinds: dict[int, set[str]] = {}
        # Columns such as a running balance, with the formulas of the first row and of the others.
        self._chains: dict[int, list[str | None]] = {}
        self._far = _FAR
        self._width = 0  # not counted yet

    def row_at(self, line: int) -> int:
        return line

    def texts(self, row: int) -> list[str]:
        self._width = self._width or self._sheet.max_column
        cells = (self._sheet._cells.get((row, column)) for column in range(1, self._width + 1))
        return ["" if cell is None or cell.value is None else str(cell.value) for cell in cells]

    def learn(self, column: int, cells: dict[int, Any]) -> None:
        found = [self._sheet.cell(row, column) for row in cells]
        self._kinds[column] = {cell.data_type for cell in found if cell.value is not None}
        formulas = [
            (text := _formula(cell)) and self._rerowed(text, cell.row, self._far) for cell in found
        ]
        later = set(formulas[1:])
        if len(later) == 1 and str(self._far - 1) in (later.pop() or ""):
            self._chains[column] = formulas[:2]

    def _rerowed(self, formula: str, old: int, new: int) -> str:
        return with_rows(formula, self._sheet.title, {old: new, old - 1: new - 1})

    def put(self, row: int, column: int, value: Any, was: Any = None) -> None:
        kinds = self._kinds.get(column, set())
        if isinstance(value, str) and kinds != {"s"}:
            if kinds & {"n", "f"} and re.fullmatch(r"-?(0|[1-9]\d{0,14})(\.\d+)?", value):
                value = float(value) if "." in value else int(value)
            value = as_date(value) or value
        set_value(self._sheet.cell(row, column), value)

    def put_formulas(self, rows: Sequence[int], column: int, first: str) -> None:
        for row in rows:
            self._sheet.cell(row, column).value = copied(first, row - rows[0])

    def retotal(self, row: int, column: int, old: float, new: float) -> None:
        cell = self._sheet._cells.get((row, column))
        if cell and is_number(cell.value) and round(cell.value - old, 6) == 0:
            cell.value = new

    def _shift(self, move: Shift) -> None:
        shift(self._sheet, move)
        self._width = 0
        self._chains = {
            column: [text and follow(text, self._sheet.title, [move]) for text in formulas]
            for column, formulas in self._chains.items()
        }
        if move.axis == "row":
            self._far += move.amount
        else:
            self._kinds = {n: k for c, k in self._kinds.items() if (n := move.place(c))}
            self._chains = {n: f for c, f in self._chains.items() if (n := move.place(c))}

    def insert_rows(self, at: int, amount: int, like: int | None, columns: Sequence[int]) -> None:
        is_first = like is not None and like >= at
        self._shift(Shift(self._sheet.title, "row", at, amount, is_first, not is_first))
        if like is None:
            return
        like += amount * is_first
        for row in range(at, at + amount):
            if like in self._sheet.row_dimensions:
                self._sheet.row_dimensions[row].height = self._sheet.row_dimensions[like].height
            for column in columns:
                model, cell = self._sheet.cell(like, column), self._sheet.cell(row, column)
                cell._style = copy(model._style)
                if formula := _formula(model):
                    cell.value = copied(formula, row - like)

    def delete_rows(self, rows: Sequence[int]) -> None:
        self._shift(Shift(self._sheet.title, "row", rows[0], -len(rows), scattered=tuple(rows)))

    def reorder(self, rows: dict[int, int], columns: Sequence[int]) -> None:
        for cell in [self._sheet.cell(row, column) for row in rows for column in columns]:
            if formula := _formula(cell):
                cell.value = with_rows(formula, self._sheet.title, {cell.row: rows[cell.row]})
            cell.row = rows[cell.row]
            self._sheet._cells[cell.row, cell.column] = cell
            if cell.hyperlink:
                cell.hyperlink.ref = cell.coordinate

    def insert_column(self, at: int, rows: Sequence[int]) -> None:
        sheet = self._sheet
        if any(
            column >= at and cell.value is not None for (_, column), cell in sheet._cells.items()
        ):
            self._shift(Shift(sheet.title, "column", at, 1))
        self._width = 0
        for holder in (*sheet.tables.values(), sheet.auto_filter):
            area = CellRange(holder.ref) if holder.ref else None
            if area and rows and area.max_col == at - 1 and area.min_row == rows[0]:
                area.expand(right=1)
                holder.ref = area.coord
        for row in rows:
            cell = sheet.cell(row, at)
            cell._style = copy(sheet.cell(row, at - 1 or 2)._style)
            cell.number_format = "General"

    def delete_column(self, at: int, rows: Sequence[int]) -> None:
        own = set(rows)
        for (row, column), cell in list(self._sheet._cells.items()):
            is_label = column == at and row not in own and cell.data_type == "s"
            if is_label and self._sheet.cell(row, at + 1).value is None:
                # A title changes places with the empty cell beside it.
                empty = self._sheet._cells[row, at + 1]
                cell.column, empty.column = at + 1, at
                self._sheet._cells.update({(row, at): empty, (row, at + 1): cell})
        self._shift(Shift(self._sheet.title, "column", at, -1))

    def settle(self, rows: Sequence[int]) -> None:
        for column, (first, later) in self._chains.items():
            for index, row in enumerate(rows):
                formula, cell = later if index else first, self._sheet.cell(row, column)
                if formula and (cell.value is None or _formula(cell)):
                    cell.value = self._rerowed(formula, self._far, row)

    def to_bytes(self) -> bytes:
        return book_bytes(self._book)
