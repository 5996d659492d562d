"""The cells of an XLSX file, as the spreadsheet shows them."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import lru_cache
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.utils import column_index_from_string

from thrice.documents.tables.grids import Cell, Money, Row, Uncalculated
from thrice.documents.values.numbers import parse_number

_FORMULA_WITHOUT_RESULT = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>)?</c>")
_FORMULA_WITH_ZERO = re.compile(rb"(?:</f>|<f [^<>]*/>)<v>0</v>")
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')
# openpyxl reports these two only if it holds the whole workbook in memory.
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row [^<>]*\bhidden="(?:1|true)"[^<>/]*>')
_MERGED_DOWN = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]+)(\d+):\1(\d+)"')
_CURRENCY = re.compile(r"\[\$([^-\]]+)|(?<!\[)([$€£¥￥₹])")


def read_sheets(data: bytes) -> Iterator[tuple[str, bool, list[str], Iterator[Row]]]:
    """Each sheet's title, whether it is hidden, notes on it, and its rows."""
    values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    no_results = _stand_ins_for_results(data)
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True) if no_results else None
    for sheet in values.worksheets:
        rows = _rows(sheet, formulas[sheet.title] if formulas else None, no_results)
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            source = archive.read(sheet._worksheet_path)  # type: ignore[attr-defined]
        notes = []
        if b"hidden=" in source and _HIDDEN_ROW.search(source):
            notes.append("Rows that are hidden or filtered out in the sheet are included.")
        yield sheet.title, sheet.sheet_state != "visible", notes, _with_merged_labels(rows, source)


def _with_merged_labels(rows: Iterator[Row], source: bytes) -> Iterator[Row]:
    """A name or a date merged down a column holds for each of its rows. An amount counts once."""
    merges: dict[int, dict[int, int]] = {}
    for letters, first, last in _MERGED_DOWN.findall(source) if b"mergeCell" in source else ():
        column = column_index_from_string(letters.decode()) - 1
        merges.setdefault(int(first), {})[column] = int(last)
    running: dict[int, tuple[int, Cell]] = {}
    for row in rows:
        running = {column: merge for column, merge in running.items() if merge[0] >= row.line}
        for column, (_, label) in running.items():
            row.cells.extend([""] * (column + 1 - len(row.cells)))
            row.cells[column] = label
        for column, last in merges.get(row.line, {}).items():
            if type(label := row.cell(column)) is str and label and not parse_number(label):
                running[column] = last, label
        yield row


def _stand_ins_for_results(data: bytes) -> set[int | None]:
    """Scripts save a formula with no result, or with 0. Finding those takes a second, slow pass."""
    found: set[int | None] = set()
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        books = (name for name in archive.namelist() if name.endswith("workbook.xml"))
        never_calculated = any(_NEVER_CALCULATED.search(archive.read(name)) for name in books)
        for sheet in (archive.read(name) for name in archive.namelist() if "worksheets/" in name):
            if _FORMULA_WITHOUT_RESULT.search(sheet):
                found.add(None)
            if never_calculated and _FORMULA_WITH_ZERO.search(sheet):
                found.add(0)
    return found


def _rows(sheet: Any, formula_sheet: Any, no_results: set[int | None]) -> Iterator[Row]:
    # The size that a sheet declares is often wrong.
    sheet.reset_dimensions()
    formula_rows: Iterator[Any] = repeat(())
    if formula_sheet is not None:
        formula_sheet.reset_dimensions()
        formula_rows = formula_sheet.iter_rows()
    for line, (found, formulas) in enumerate(zip(sheet.iter_rows(), formula_rows, strict=False), 1):
        cells = [_shown(cell) for cell in found]
        for index, formula in enumerate(formulas):
            stored = found[index]
            # A result that is empty text has the type "str", and False would equal 0.
            is_missing = stored.value in no_results and stored.data_type not in ("str", "b")
            if formula.data_type == "f" and is_missing:
                cells[index] = Uncalculated(getattr(formula.value, "text", formula.value))
        while cells and cells[-1] == "":
            cells.pop()
        if cells:
            yield Row(line, cells)


@lru_cache(maxsize=256)
def _currency(number_format: str) -> str:
    match = _CURRENCY.search(number_format)
    sign = match[1] or match[2] if match else ""
    number = parse_number(f"1 {sign}")
    return number.unit if number else sign


def _shown(cell: Any) -> Cell:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int) and re.fullmatch("00+", cell.number_format or ""):
        return str(value).zfill(len(cell.number_format))
    if isinstance(value, int | float):
        # Spreadsheets keep 15 digits; the rest is noise from binary arithmetic.
        digits = value if isinstance(value, int) else f"{value:.15g}"
        if not (currency := _currency(cell.number_format or "")):
            return Decimal(digits)
        money = Money(digits)
        money.currency = currency
        return money
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(abs(value).total_seconds()), 60)
        return f"{'-' * (value.days < 0)}{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return value.isoformat() if isinstance(value, date) else str(value).replace("\xa0", " ").strip()
