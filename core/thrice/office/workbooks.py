"""Loading a workbook with openpyxl, and saving it without openpyxl's losses."""

import io
import sys
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from pathlib import Path
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import coordinate_to_tuple
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.writer.excel import ExcelWriter

from thrice.errors import InputError
from thrice.messages import msg
from thrice.office import calculation, drawings
from thrice.office.anchors import follow_formulas, follow_moves
from thrice.office.merging import Merger
from thrice.office.moving import fit_tables, redirect
from thrice.office.origin import Book, Cell, Loaded, Origin, origin_of
from thrice.office.package import Element, Package, remove
from thrice.office.references import Rename, copied, follow, shifts_of


def read_book(data: bytes, **options: Any) -> Book:
    with warnings.catch_warnings(action="ignore"):  # of losses that do not happen here
        reader = ExcelReader(io.BytesIO(data), **options)
        reader.read()
    if not reader.wb.sheetnames:
        raise InputError(
            msg("The workbook is in Strict Open XML, or has no sheet, so it cannot be changed."),
            msg("Save it as an ordinary Excel workbook."),
        )
    _share_formulas(reader.wb, data)
    return reader.wb


def _share_formulas(book: Book, data: bytes) -> None:
    """openpyxl leaves a shared formula empty if its text comes further down in the file."""
    for sheet in book.worksheets:
        if not any(cell.data_type == "f" and cell._value == "=" for cell in sheet._cells.values()):
            continue
        package = Package(data)
        cells = _by_place(package, package.sheets()[sheet.title]).items()
        shared = {place: f for place, cell in cells for f in cell.iterfind("{*}f[@t='shared']")}
        texts = {f.get("si"): (f.text, place) for place, f in shared.items() if f.text}
        for (row, column), formula in shared.items():
            if formula.get("si") in texts:
                text, (top, left) = texts[formula.get("si")]
                sheet._cells[row, column]._value = copied(f"={text}", row - top, column - left)


def load_book(data: bytes, path: Path | None = None, **options: Any) -> Book:
    """A workbook that remembers its file, for `book_bytes`."""
    book = read_book(data, **{**options, "keep_vba": False, "keep_links": True})
    cells = {
        id(cell): Loaded(cell, sheet.title, cell.row, cell.column, cell._value)
        for sheet in book.worksheets
        for cell in sheet._cells.values()
    }
    drawn = {sheet: drawings.drawn_on(sheet) for sheet in book.worksheets}
    book.thrice_origin = Origin(data, path, {s: s.title for s in book._sheets}, cells, drawn)
    return book


def book_bytes(book: Book, path: Path | None = None) -> bytes:
    """The file to store at `path`, with the results of its formulas."""
    origin = origin_of(book)
    if not book._sheets:
        raise InputError(msg("The workbook has no sheet."), msg("Keep or create one."))
    fit_tables(book)
    new_formulas = _spell_new_formulas(book, origin)
    if origin is None:
        data = _written(book)
        package = Package(data)
        _store(package, _results(data, package, new_formulas))
        return package.to_bytes()
    names = {name.casefold() for name in book.sheetnames}
    for sheet in origin.names:
        if sheet not in book._sheets and sheet.title.casefold() not in names:
            redirect(book, Rename(sheet.title, None))
    kept = Package(origin.data)
    with ExitStack() as stack:
        # A copy of the values may be meant. Over the original, it would destroy every formula.
        if book.data_only and path in (origin.path, None):
            stack.enter_context(_formulas_put_back(origin))
        changed = stack.enter_context(_without_unchanged_drawings(book, origin, kept))
        data = _written(book)
        written = Package(data)
        results = _results(data, written, new_formulas)
        is_complete = results is not None and calculation.is_complete(results)
        if results:
            _spare_unaffected(book, origin, kept, results)
        _restore_cells(book, origin, kept, written, results is not None)
    _follow_in_changed(written, changed, origin)
    follow_moves(kept, origin.moves)
    former_names = {s.title: origin.names[s] for s in book._sheets if s in origin.names}
    merger = Merger(kept, _base(origin), written)
    merger.merge(former_names)
    if not is_complete:
        merger.ask_for_recalculation()
    _store(kept, results)
    if path and path != origin.path and path.suffix.lower() == ".xlsx":
        kept.drop_macros()
    return kept.to_bytes()


def _written(book: Book) -> bytes:
    for sheet in book.worksheets:
        for image in sheet._images:  # openpyxl closes a picture's stream as it writes it
            content = image._data()
            image._data = lambda content=content: content
    stream = io.BytesIO()
    ExcelWriter(book, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1)).save()
    return stream.getvalue()


def _base(origin: Origin) -> Package:
    """What openpyxl makes of the original, but for the cells, which would only take time."""
    package = Package(origin.data)
    for part in package.sheets().values():
        for cells in package.xml(part).findall("{*}sheetData"):
            cells.clear()
    book = read_book(package.to_bytes())
    for sheet in book.worksheets:
        sheet._charts, sheet._images, sheet._pivots = [], [], []
    return Package(_written(book))


def _spell_new_formulas(book: Book, origin: Origin | None) -> set[tuple[str, str]]:
    """Returns those of them that are a mistake if the engine finds them circular."""
    new = set()
    for sheet in book.worksheets:
        for cell in sheet._cells.values():
            if cell.data_type == "f" and isinstance(cell._value, str) and _is_new(cell, origin):
                if cell._value.startswith("=="):  # a ruled line, as in == Summary ==
                    cell.data_type = "s"
                    continue
                cell._value = calculation.as_stored(cell._value, f"{sheet.title}!{cell.coordinate}")
                if calculation.reads_all_its_cells(cell._value):
                    new.add((sheet.title, cell.coordinate))
    return new


def _is_new(cell: Cell, origin: Origin | None) -> bool:
    """Whether the cell holds something else than the file gave it."""
    if origin is None or (loaded := origin.cells.get(id(cell))) is None:
        return True
    return type(loaded.value) is not type(cell._value) or bool(loaded.value != cell._value)


_Results = dict[str, dict[str, calculation.Result | None]]


def _results(data: bytes, package: Package, new: set[tuple[str, str]]) -> _Results | None:
    try:
        results = calculation.calculate(data, package)
    except calculation.Uncalculable as error:
        print(
            msg("The formulas are left for Excel to calculate: {error}", error=error),
            file=sys.stderr,
        )
        return None
    for sheet, cell in sorted(new):
        if results.get(sheet, {}).get(cell, ...) is None:
            raise InputError(
                msg(
                    "The formula in {sheet}!{cell} depends on its own result.",
                    sheet=sheet,
                    cell=cell,
                ),
                msg("Leave its own cell out of the range."),
            )
    return results


def _spare_unaffected(book: Book, origin: Origin, kept: Package, results: _Results) -> None:
    """Where a change makes no difference to the engine, Excel's own result is the better one."""
    try:
        before = calculation.calculate(origin.calculated or origin.data, kept)
    except calculation.Uncalculable:
        return
    stored = {name: _by_place(kept, part) for name, part in kept.sheets().items() if name in before}
    for name, cells in results.items():
        for address, result in list(cells.items()):
            cell = book[name]._cells.get(coordinate_to_tuple(address))
            if cell is None or _is_new(cell, origin):
                continue
            loaded = origin.cells[id(cell)]
            was = stored.get(loaded.sheet, {}).get((loaded.row, loaded.column))
            # Programs that cannot calculate store a 0.
            has_result = was is not None and was.findtext("{*}v") not in (None, "", "0")
            if was is not None and has_result and before[loaded.sheet].get(was.get("r")) == result:
                del cells[address]


def _store(package: Package, results: _Results | None) -> None:
    sheets = package.sheets()
    for name, cells in (results or {}).items():
        calculation.store(package, sheets[name], cells)


@contextmanager
def _formulas_put_back(origin: Origin) -> Iterator[None]:
    source = read_book(origin.data)
    swapped = []
    for key, loaded in origin.cells.items():
        cell, was = loaded.cell, source[loaded.sheet]._cells.get((loaded.row, loaded.column))
        if was is None or was.data_type != "f" or key in origin.assigned:
            continue
        formula = was._value
        if isinstance(formula, str):
            formula = follow(formula, loaded.sheet, origin.moves, loaded.row)
        elif isinstance(formula, ArrayFormula):
            formula.text = follow(formula.text or "", loaded.sheet, origin.moves, loaded.row)
            for move in shifts_of(loaded.sheet, origin.moves):
                formula.ref = move.area(formula.ref, grows=False) or formula.ref
        swapped.append((loaded, loaded.value, cell._value, cell.data_type))
        cell._value, cell.data_type = formula, "f"
        loaded.value = formula
    try:
        yield
    finally:
        for loaded, *state in swapped:
            loaded.value, loaded.cell._value, loaded.cell.data_type = state


@contextmanager
def _without_unchanged_drawings(
    book: Book, origin: Origin, kept: Package
) -> Iterator[dict[str, list[int]]]:
    """Takes the changed ones out of `kept`. Yields which of each sheet's charts those are."""
    held = [(s, s._charts, s._images, s._pivots) for s in book.worksheets if s in origin.names]
    parts, changed = kept.sheets(), {}
    for sheet, charts, images, _ in held:
        present = {id(thing) for thing in (*charts, *images)}
        for drawn in origin.drawn[sheet]:
            if id(drawn.thing) in present and drawings.state_of(drawn.thing) == drawn.state:
                present.remove(id(drawn.thing))
            else:
                drawings.remove_drawn(kept, parts[origin.names[sheet]], drawn.place)
        sheet._charts = [chart for chart in charts if id(chart) in present]
        sheet._images = [image for image in images if id(image) in present]
        sheet._pivots = []
        loaded = {id(drawn.thing) for drawn in origin.drawn[sheet]}
        indexes = [n for n, chart in enumerate(sheet._charts) if id(chart) in loaded]
        changed[sheet.title] = indexes
    try:
        yield changed
    finally:
        for sheet, *lists in held:
            sheet._charts, sheet._images, sheet._pivots = lists


def _follow_in_changed(written: Package, changed: dict[str, list[int]], origin: Origin) -> None:
    """A loaded chart that the script changed still has the references that it was loaded with."""
    for name, indexes in changed.items():
        for drawing in written.related(written.sheets()[name], "drawing"):
            for index in indexes:
                chart = written.related(drawing, "chart")[index]
                follow_formulas(written.xml(chart), "", origin.moves)


def _restore_cells(
    book: Book, origin: Origin, kept: Package, written: Package, with_results: bool
) -> None:
    """An unchanged cell gets its own XML back, with its runs of formatting and all its digits."""
    old = {name: _by_place(kept, part) for name, part in kept.sheets().items()}
    for name, part in written.sheets().items():
        for place, element in _by_place(written, part).items():
            cell = book[name]._cells[place]
            if _is_new(cell, origin):
                continue
            loaded = origin.cells[id(cell)]
            was = old[loaded.sheet].get((loaded.row, loaded.column))
            if was is None or (cell.data_type == "f" and not with_results):
                continue
            if was.find("{*}f") is not None and cell.data_type != "f":
                continue
            for child in (*element.findall("{*}v"), *element.findall("{*}is")):
                remove(child)
            element.extend(map(deepcopy, (*was.findall("{*}v"), *was.findall("{*}is"))))
            element.attrib.pop("t", None)
            element.attrib.update({k: v for k, v in was.items() if k in ("t", "cm", "vm", "ph")})


def _by_place(package: Package, part: str) -> dict[tuple[int, int], Element]:
    """Rows and cells need not say where they are."""
    found, row = {}, 0
    for line in package.xml(part).iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 1)), 0
        for cell in line.iterfind("{*}c"):
            column = coordinate_to_tuple(cell.get("r"))[1] if cell.get("r") else column + 1
            found[row, column] = cell
    return found
