"""Computing formulas, so that a program that only reads a workbook finds their results."""

import re
from collections.abc import Iterator
from typing import NamedTuple

import formualizer
from lxml import etree
from openpyxl.utils import coordinate_to_tuple, range_boundaries, rows_from_range

from thrice.errors import InputError
from thrice.messages import msg
from thrice.office.package import MAIN, Element, Package, remove

_ERRORS = {
    "Div": "#DIV/0!", "Na": "#N/A", "Name": "#NAME?", "Null": "#NULL!", "Num": "#NUM!",
    "Ref": "#REF!", "Value": "#VALUE!",
}  # fmt: skip
# A file names the functions that came after 2007 with a prefix. Without it Excel shows #NAME?.
_NEWER = re.compile(
    r'"[^"]*"|(?<![\w.])(CHOOSE(?:COLS|ROWS)|CONCAT|DAYS|DROP|[HV]STACK|IFNA|IFS|ISFORMULA'
    r"|ISOWEEKNUM|M(?:AX|IN)IFS|NUMBERVALUE|SEQUENCE|SORTBY|SWITCH|TAKE|TO(?:COL|ROW)|UNIQUE"
    r"|TEXT(?:AFTER|BEFORE|JOIN|SPLIT)|UNICHAR|UNICODE|XLOOKUP|XMATCH|XOR|FILTER|SORT"
    r"|(?:STDEV|VAR|COVARIANCE)\.[SP]|RANK\.(?:EQ|AVG)|MODE\.SNGL|(?:CEILING|FLOOR)\.MATH"
    r"|(?:PERCENTILE|QUARTILE|PERCENTRANK)\.(?:INC|EXC))\(",
    re.IGNORECASE,
)
_SIZE = re.compile(
    r'"[^"]*"|(?<![\w.])(ROWS?|COLUMNS?)\((\$?[A-Z]+\$?\d+(?::\$?[A-Z]+\$?\d+)?)\)', re.IGNORECASE
)


class Result(NamedTuple):
    kind: str  # a cell's `t`
    text: str
    spill: str | None = None  # the area that an array of results fills


def as_stored(formula: str, where: str) -> str:
    """A new formula as a file spells it. One that Excel could not open is refused."""
    try:
        formualizer.parse(formula)
    except Exception as error:  # it has several, with no common base
        raise InputError(
            msg(
                "The formula {formula} in {where} cannot be read: {error}.",
                formula=formula,
                where=where,
                error=error,
            ),
            msg("Write it as in English Excel, with commas between the arguments."),
        ) from None

    def prefixed(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        name = match[1].upper()
        return f"_xlfn._xlws.{name}(" if name in ("FILTER", "SORT") else f"_xlfn.{name}("

    return _NEWER.sub(prefixed, formula)


def cells_of(package: Package, part: str) -> Iterator[Element]:
    yield from package.xml(part).iterfind("{*}sheetData/{*}row/{*}c")


def _is_named_formula(cell: Element) -> bool:
    return cell.find("{*}f") is not None and "r" in cell.attrib


def calculate(data: bytes, package: Package) -> dict[str, dict[str, Result | None]]:
    """The results by sheet and cell. None stands for a formula that depends on itself."""
    formulas = {
        name: [cell.get("r") for cell in cells_of(package, part) if _is_named_formula(cell)]
        for name, part in package.sheets().items()
    }
    if not any(formulas.values()):
        return {}
    data = _with_sizes(data)
    try:
        done = Package(formualizer.recalculate_xlsx_bytes(data)["bytes"])
    except OSError:  # one circular formula makes it refuse the whole file
        return _one_by_one(data, formulas)
    return {name: _results(done, part) for name, part in done.sheets().items() if formulas[name]}


def _with_sizes(data: bytes) -> bytes:
    """ROWS(A$1:A2) in A2 reads no cell, but the engine takes it for circular."""

    def size(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        left, top, right, bottom = (at or 0 for at in range_boundaries(match[2].upper()))
        first, last = (top, bottom) if match[1][0] in "Rr" else (left, right)
        if match[1][-1] in "Ss":
            return str(abs(last - first) + 1)
        return str(first) if first == last else match[0]

    package, found = Package(data), False
    for part in package.sheets().values():
        if re.search(rb"(?i)(?:ROW|COLUMN)S?\([^)]", package.parts[part]):
            found = True
            for formula in package.xml(part).iterfind("{*}sheetData/*/*/{*}f"):
                if formula.text and formula.get("t") != "shared":
                    formula.text = _SIZE.sub(size, formula.text)
    return package.to_bytes() if found else data


def reads_all_its_cells(formula: str) -> bool:
    """Else, as with OFFSET or IF, it may name its own cell and yet not be circular in Excel."""
    return not re.search(r"(?i)\b(?:IFS?|CHOOSE|INDEX|OFFSET|ROWS?|COLUMNS?|CELL)\(", formula)


def _results(done: Package, part: str) -> dict[str, Result | None]:
    cells = {cell.get("r"): cell for cell in cells_of(done, part)}
    results: dict[str, Result | None] = {}
    for name, cell in cells.items():
        if (formula := cell.find("{*}f")) is None:
            continue
        spill = formula.get("ref") if formula.get("t") == "array" else None
        for inner in (place for row in rows_from_range(spill or name) for place in row):
            if inner in cells:
                kind, text = cells[inner].get("t", "n"), cells[inner].findtext("{*}v")
                if text is None:
                    kind, text = "str", "".join(cells[inner].itertext("{*}t"))
                results[inner] = Result(kind, text, spill if inner == name else None)
    return results


def _one_by_one(data: bytes, formulas: dict[str, list[str]]) -> dict[str, dict[str, Result | None]]:
    results: dict[str, dict[str, Result | None]] = {}
    try:
        book = formualizer.Workbook.from_bytes(data)
        book.set_temporal_egress("serial")
        book.evaluate_all()
        for sheet, cells in formulas.items():
            values = ((cell, book.get_value(sheet, *coordinate_to_tuple(cell))) for cell in cells)
            results[sheet] = {cell: _as_result(value) for cell, value in values}
    except Exception as error:
        raise Uncalculable(str(error)) from None
    return results


class Uncalculable(Exception):
    """The engine cannot load the workbook."""


def _as_result(value: object) -> Result | None:
    if isinstance(value, dict):
        kind = str(value.get("kind"))
        return None if kind == "Circ" else Result("e", _ERRORS.get(kind, "#NAME?"))
    if isinstance(value, bool):
        return Result("b", str(int(value)))
    if isinstance(value, int | float | None):
        return Result("n", repr(value or 0).removesuffix(".0"))
    return Result("str", str(value))


def is_complete(results: dict[str, dict[str, Result | None]]) -> bool:
    found = (result for cells in results.values() for result in cells.values())
    return all(result and result.text != "#NAME?" for result in found)


def store(package: Package, part: str, results: dict[str, Result | None]) -> None:
    """A result that Excel stored stays where the engine does not know the function."""
    cells = {cell.get("r"): cell for cell in cells_of(package, part)}
    for name, result in results.items():
        cell = cells[name] if name in cells else _new_cell(package.xml(part), name)
        if result is None or (result.text == "#NAME?" and cell.findtext("{*}v")):
            continue
        for old in (*cell.findall("{*}v"), *cell.findall("{*}is")):
            remove(old)
        etree.SubElement(cell, MAIN + "v").text = result.text
        cell.set("t", result.kind)
        if result.spill:
            cell.find("{*}f").attrib.update({"t": "array", "ref": result.spill})


def _new_cell(sheet: Element, name: str) -> Element:
    number, column = coordinate_to_tuple(name)
    rows = sheet.find("{*}sheetData")
    if (row := rows.find(f"{{*}}row[@r='{number}']")) is None:
        row = etree.Element(MAIN + "row", r=str(number))
        rows.insert(sum(int(other.get("r")) < number for other in rows), row)
    cell = etree.Element(MAIN + "c", r=name)
    row.insert(sum(coordinate_to_tuple(other.get("r"))[1] < column for other in row), cell)
    for size in sheet.findall("{*}dimension"):  # it is optional, and now too small
        remove(size)
    return cell
