"""The cells of an XLSX file, as the spreadsheet shows them."""

import io
import re
import zipfile
from collections.abc import Iterator
from datetime import date, datetime
from decimal import Decimal
from itertools import repeat
from typing import Any

import openpyxl

from thrice.documents.grids import Cell, Row, Uncalculated

_FORMULA_WITHOUT_RESULT = re.compile(rb"(?:</f>|<f [^<>]*/>)(?:<v ?/>|<v></v>)?</c>")
_FORMULA_WITH_ZERO = re.compile(rb"(?:</f>|<f [^<>]*/>)<v>0</v>")
_NEVER_CALCULATED = re.compile(rb'fullCalcOnLoad="(?:1|true)"')


def read_sheets(data: bytes) -> Iterator[tuple[str, bool, Iterator[Row]]]:
    """Each sheet's title, whether it is hidden, and its rows."""
    values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
    no_results = _stand_ins_for_results(data)
    formulas = openpyxl.load_workbook(io.BytesIO(data), read_only=True) if no_results else None
    for sheet in values.worksheets:
        rows = _rows(sheet, formulas[sheet.title] if formulas else None, no_results)
        yield sheet.title, sheet.sheet_state != "visible", rows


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
        return Decimal(value if isinstance(value, int) else f"{value:.15g}")
    if isinstance(value, datetime):
        return value.isoformat().removesuffix("T00:00:00")
    return value.isoformat() if isinstance(value, date) else str(value).replace("\xa0", " ").strip()
