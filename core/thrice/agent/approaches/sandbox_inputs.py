"""Runs in the sandbox as `inputs`: the files as Thrice read them, for a script to compute on."""

import json
import os
from pathlib import Path
from typing import Any

_READ = json.loads(Path(__file__).with_name("inputs.json").read_text(encoding="utf-8"))


def read_text(path: str) -> str:
    return str(_READ["texts"][os.path.normpath(path)])


def read_rows(path: str, sheet_name: str | int | None = None) -> list[dict[str, Any]]:
    table = _table(path, sheet_name)
    return [dict(zip(table["columns"], row, strict=True)) for row in table["rows"]]


def read_table(path: str, sheet_name: str | int | None = None, **options: Any) -> Any:
    """Stands in for pandas' readers. The options are moot, as the layout is already known."""
    import pandas

    pandas.set_option("display.max_rows", 200, "display.max_columns", 50, "display.width", 200)
    if os.path.normpath(path) not in _READ["tables"]:
        if str(path).lower().endswith((".xlsx", ".xlsm")):
            return pandas.read_excel(path, sheet_name=sheet_name or 0, **options)
        return pandas.read_csv(path, **options)
    table = _table(path, sheet_name)
    return pandas.DataFrame(table["rows"], columns=table["columns"])


def _table(path: str, sheet: str | int | None) -> Any:
    tables = _READ["tables"][os.path.normpath(path)]
    if not isinstance(sheet, str) or len(tables) == 1:
        return tables[sheet if isinstance(sheet, int) else 0]
    return {table["sheet"].casefold(): table for table in tables}[sheet.casefold()]


def _keep_as_text(texts: set[str]) -> None:
    """openpyxl would turn an input's text that begins with "=" into a formula."""
    from openpyxl.cell.cell import Cell

    bind = Cell._bind_value  # type: ignore[attr-defined]

    def bind_as_text(cell: Cell, value: object) -> None:
        bind(cell, value)
        if isinstance(value, str) and value in texts:
            cell.data_type = "s"

    Cell._bind_value = bind_as_text  # type: ignore[attr-defined]


if _READ["like_formulas"]:
    _keep_as_text(set(_READ["like_formulas"]))
