"""The cells of an ODS file, which stores each one's value beside the text that it shows."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta

from thrice.documents.archive import Archive, Element, attribute, tag_of
from thrice.documents.formats import marks
from thrice.documents.sheets.grid import (
    HIDDEN_ROWS,
    Cell,
    Grid,
    Merge,
    Row,
    Uncalculated,
    as_cell,
    kept_rows,
    sheet_rows,
)

_SHOWN = re.compile(r"(\D*?)\d(?:[\d.,' \xa0\u202f]*\d)?(\D*)")
_DURATION = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")


def ods_grids(archive: Archive, name: str) -> list[Grid]:
    content = archive.xml("content.xml")
    hidden = {
        attribute(style.getparent(), "name")
        for style in content.iter("{*}table-properties")
        if attribute(style, "display") == "false"
    }
    grids = []
    for table in content.find("{*}body/{*}spreadsheet").iterfind("{*}table"):
        is_hidden = attribute(table, "style-name") in hidden
        grid = Grid([], sheet=attribute(table, "name"), hidden=is_hidden)
        merges: list[Merge] = []
        grid.rows = sheet_rows(kept_rows(_rows(table, grid, merges), name), merges, name)
        grid.remarks += [
            (1, remark) for shapes in table.iterfind("{*}shapes") for remark in _remarks(shapes)
        ]
        grids.append(grid)
    return grids


def _rows(table: Element, grid: Grid, merges: list[Merge]) -> Iterator[Row]:
    line = 1
    for row in table.iter("{*}table-row"):
        cells: list[Cell] = []
        column = 0
        for cell in row:
            about = {key.rpartition("}")[2]: value for key, value in cell.items()}
            repeats = int(about.get("number-columns-repeated", 1))
            if tag_of(cell) == "table-cell" and (value := _value(cell, about)) != "":
                cells += [""] * (column - len(cells)) + [value] * min(repeats, 16_384)
                if (
                    about.get("number-columns-spanned", "1")
                    == "1"
                    != about.get("number-rows-spanned", "1")
                ):
                    merges.append((column, line, line + int(about["number-rows-spanned"]) - 1))
            grid.remarks += [(line, remark) for remark in _remarks(cell)]
            column += repeats
        repeats = int(attribute(row, "number-rows-repeated", "1"))
        if cells:
            grid.notes = grid.notes or [HIDDEN_ROWS] * (
                attribute(row, "visibility", "visible") != "visible"
            )
            yield from (Row(line + index, list(cells)) for index in range(repeats))
        line += repeats


def _value(cell: Element, about: dict[str, str]) -> Cell:
    text, kind = _text(cell), about.get("value-type")
    if kind in ("float", "percentage", "currency") and about.get("value"):
        number = float(about["value"])
        if _is_scaled(number, text):
            return as_cell(number)  # shown in thousands or millions, whose unit is not its own
        return as_cell(number, _number_format(text, kind, about.get("currency", "")))
    if kind == "date":
        return as_cell(datetime.fromisoformat(about["date-value"]))
    if kind == "time" and (match := _DURATION.fullmatch(about["time-value"])):
        hours, minutes, seconds = (float(match[1] + part) for part in match.groups()[1:])
        return as_cell(timedelta(hours=hours, minutes=minutes, seconds=seconds))
    if kind == "boolean":
        return about["boolean-value"].upper()
    if "formula" in about and not kind and len(cell) == 0:
        return Uncalculated(about["formula"].removeprefix("of:"))
    return as_cell(text or about.get("string-value", ""))


def _is_scaled(number: float, shown: str) -> bool:
    digits = re.sub(r"\D", "", shown)
    return bool(digits) and len(digits) < len(f"{abs(number):.0f}")


def _number_format(shown: str, kind: str, currency: str) -> str:
    if re.fullmatch(r"0\d+", shown):
        return "0" * len(shown)
    decimals = "0.00" if re.search(r"[.,]\d\d\D*$", shown) else "0"
    if kind == "percentage":
        return f"{decimals}%"
    before, after = match.groups() if (match := _SHOWN.fullmatch(shown)) else ("", f" {currency}")
    return f'"{before}"{decimals}"{after}"' if (before + after).strip("-−.,() ") else ""


def _remarks(cell: Element) -> Iterator[str]:
    for child in cell:
        if tag_of(child) == "annotation":
            yield marks.comment(_text(child))
        elif tag_of(child) != "p" and (
            text := marks.tidy(" ".join(map(_inline, child.iter("{*}p"))))
        ):
            yield f"[Text box: {text}]"


def _text(cell: Element) -> str:
    return "\n".join(map(_inline, cell.iterfind("{*}p")))


def _inline(element: Element) -> str:
    own = " " if tag_of(element) in ("s", "tab", "line-break") else element.text or ""
    return own + "".join(_inline(child) + (child.tail or "") for child in element)
