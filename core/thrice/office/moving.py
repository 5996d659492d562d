"""Inserting and deleting rows and columns in a loaded workbook, with all that depends on them."""

from collections.abc import Iterator
from copy import copy
from itertools import count
from typing import Any, Literal

from openpyxl.cell.cell import MergedCell
from openpyxl.formatting.formatting import ConditionalFormattingList
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.worksheet.cell_range import MultiCellRange
from openpyxl.worksheet.formula import ArrayFormula
from openpyxl.worksheet.merge import MergedCellRange
from openpyxl.worksheet.table import TableColumn

from thrice.errors import InputError
from thrice.office.origin import Book, Cell, Sheet, origin_of
from thrice.office.references import Move, Shift, areas_in, copied, follow


def insert(sheet: Sheet, axis: Literal["row", "column"], at: int, amount: int) -> None:
    """Rows right below a header, or right above a total, join the list there."""
    joins_below = axis == "row" and _is_header(sheet, at - 1)
    joins_above = axis == "row" and _is_total(sheet, at)
    shift(sheet, Shift(sheet.title, axis, at, amount, joins_below, joins_above))


def _filled(sheet: Sheet, row: int) -> list[Cell]:
    return [c for (r, _), c in sheet._cells.items() if r == row and c._value is not None]


def _is_header(sheet: Sheet, row: int) -> bool:
    above, below = ({cell.data_type for cell in _filled(sheet, r)} for r in (row, row + 1))
    return above == {"s"} and bool(below - {"s"})


def _is_total(sheet: Sheet, row: int) -> bool:
    return any(
        name == sheet.title and ":" in area and range_boundaries(area)[3] == row - 1
        for cell in _filled(sheet, row)
        if cell.data_type == "f" and isinstance(cell._value, str)
        for name, area in areas_in(cell._value, sheet.title)
    )


def shift(sheet: Sheet, move: Shift) -> None:
    if move.at < 1:
        raise InputError(f"There is no {move.axis} {move.at}.", "They are counted from 1.")
    _anchor_rules(sheet, move)
    redirect(sheet.parent, move)
    _shift_cells(sheet, move)
    _shift_sizes(sheet, move)
    _shift_merges(sheet, move)
    _shift_rules(sheet, move)
    _shift_printing(sheet, move)
    _shift_filter(sheet.auto_filter, move)
    for table in list(sheet.tables.values()):
        _shift_table(sheet, table, move)


def redirect(book: Book, move: Move) -> None:
    """Rewrites every formula for a move that is about to happen."""
    cells = {}
    if origin := origin_of(book):
        origin.moves.append(move)
        cells = origin.cells
    for name in book.defined_names.values():
        name.attr_text = follow(name.attr_text or "", "", [move])
    for sheet in book.worksheets:
        for cell in sheet._cells.values():
            if cell.data_type == "f":
                if isinstance(cell._value, str):
                    old, cell._value = (
                        cell._value,
                        follow(cell._value, sheet.title, [move], cell.row),
                    )
                    if (loaded := cells.get(id(cell))) and loaded.value == old:
                        loaded.value = cell._value
                elif isinstance(cell._value, ArrayFormula) and cell._value.text:
                    cell._value.text = follow(cell._value.text, sheet.title, [move], cell.row)
        for holder, attribute in _formula_holders(sheet):
            if text := getattr(holder, attribute):
                setattr(holder, attribute, follow(text, sheet.title, [move]))
        for formatting in sheet.conditional_formatting:
            for rule in formatting.rules:
                rule.formula = [follow(text, sheet.title, [move]) for text in rule.formula]


def _formula_holders(sheet: Sheet) -> Iterator[tuple[Any, str]]:
    for name in sheet.defined_names.values():
        yield name, "attr_text"
    for validation in sheet.data_validations.dataValidation:
        yield from ((validation, "formula1"), (validation, "formula2"))
    for cell in sheet._cells.values():
        if cell.hyperlink and not cell.hyperlink.target:
            yield cell.hyperlink, "location"
    for table in sheet.tables.values():
        for column in table.tableColumns:
            for formula in filter(None, (column.calculatedColumnFormula, column.totalsRowFormula)):
                yield formula, "attr_text"


def _shift_cells(sheet: Sheet, move: Shift) -> None:
    cells = {}
    for cell in sheet._cells.values():
        if (index := move.place(getattr(cell, move.axis))) is None:
            continue
        setattr(cell, move.axis, index)
        cells[cell.row, cell.column] = cell
        if cell.hyperlink:
            cell.hyperlink.ref = cell.coordinate
        if cell.data_type == "f" and hasattr(cell._value, "ref"):
            cell._value.ref = move.area(cell._value.ref, grows=False)
    sheet._cells.clear()
    sheet._cells.update(cells)
    sheet._current_row = sheet.max_row if cells else 0


def _shift_sizes(sheet: Sheet, move: Shift) -> None:
    sizes = sheet.row_dimensions if move.axis == "row" else sheet.column_dimensions
    before = list(sizes.values())
    sizes.clear()
    for size in before:
        if move.axis == "row":
            if index := move.place(size.index):
                size.index = index
                sizes[index] = size
            continue
        size.reindex()
        if span := move.span(size.min, size.max):
            size.min, size.max = span
            size.index = get_column_letter(size.min)
            sizes[size.index] = size


def _shift_merges(sheet: Sheet, move: Shift) -> None:
    areas = [move.area(merged.coord, grows=False) for merged in sheet.merged_cells.ranges]
    for place, cell in list(sheet._cells.items()):
        if isinstance(cell, MergedCell):  # it may have become the first of its range
            del sheet._cells[place]
            sheet.cell(*place)._style = copy(cell._style)  # type: ignore[attr-defined]
    sheet.merged_cells = MultiCellRange()
    for area in filter(None, areas):
        merged = MergedCellRange(sheet, area)
        if len(places := list(merged.cells)) > 1:
            sheet.merged_cells.ranges.add(merged)
            for place in places[1:]:
                covered: Cell = MergedCell(sheet, *place)
                covered._style = sheet.cell(*place)._style
                sheet._cells[place] = covered


def _anchor_rules(sheet: Sheet, move: Shift) -> None:
    """A rule's formula is written for the first cell of its area, which must be one that stays."""
    for formatting in sheet.conditional_formatting:
        for rule in formatting.rules:
            rule.formula = [_for_first_left(f, formatting.sqref, move) for f in rule.formula]
    for rule in sheet.data_validations.dataValidation:
        if rule.formula1 and rule.sqref:
            rule.formula1 = _for_first_left(rule.formula1, rule.sqref, move)


def _for_first_left(formula: str, areas: Any, move: Shift) -> str:
    first = min(area.min_row if move.axis == "row" else area.min_col for area in areas.ranges)
    if move.place(first):
        return formula
    step = next(step for step in count(1) if move.place(first + step))
    return copied(formula, step, 0) if move.axis == "row" else copied(formula, 0, step)


def _shift_rules(sheet: Sheet, move: Shift) -> None:
    def anchored(formula: str, areas: str) -> str:
        has_new_top = move.joins_below and min(_bounds(a)[1] for a in areas.split()) == move.at
        return copied(formula, -move.amount, 0) if has_new_top else formula

    kept = ConditionalFormattingList()
    for formatting in sheet.conditional_formatting:
        if areas := move.areas(str(formatting.sqref)):
            for rule in formatting.rules:
                rule.formula = [anchored(text, areas) for text in rule.formula]
                kept.add(areas, rule)
    sheet.conditional_formatting = kept
    validations = sheet.data_validations.dataValidation
    for validation in list(validations):
        if areas := move.areas(str(validation.sqref)):
            if validation.formula1:
                validation.formula1 = anchored(validation.formula1, areas)
            validation.sqref = areas
        else:
            validations.remove(validation)


def _shift_printing(sheet: Sheet, move: Shift) -> None:
    if sheet.print_area:
        areas = (move.area(area) for _, area in areas_in(sheet.print_area, sheet.title))
        sheet.print_area = list(filter(None, areas))
    titles = "print_title_rows" if move.axis == "row" else "print_title_cols"
    if area := getattr(sheet, titles):
        setattr(sheet, titles, move.area(area, grows=False) or area)
    for page_break in (sheet.row_breaks if move.axis == "row" else sheet.col_breaks).brk:
        page_break.id = move.nearest(page_break.id + 1) - 1
    pane = sheet.sheet_view.pane
    if pane is not None and pane.state == "frozen":
        frozen = {"row": int(pane.ySplit or 0), "column": int(pane.xSplit or 0)}
        if move.at <= frozen[move.axis]:
            frozen[move.axis] = (move.span(1, frozen[move.axis]) or (0, 0))[1]
            view = sheet.sheet_view
            view.selection = [type(view.selection[0])()] if view.selection else []
            sheet.freeze_panes = f"{get_column_letter(frozen['column'] + 1)}{frozen['row'] + 1}"


def _bounds(area: str) -> tuple[int, int, int, int]:
    left, top, right, bottom = range_boundaries(area)
    return left or 1, top or 1, right or 1, bottom or 1


def _listed(area: str, move: Shift, has_total: bool = False) -> str | None:
    """The area of a list with its header, which can grow only downwards."""
    joins = move.joins_above and not has_total
    return Shift(move.sheet, move.axis, move.at, move.amount, False, joins).area(area)


def _shift_filter(auto_filter: Any, move: Shift) -> None:
    if not auto_filter or not auto_filter.ref:
        return
    left = _bounds(auto_filter.ref)[0]
    auto_filter.ref = _listed(auto_filter.ref, move)
    auto_filter.sortState = None  # only a record of the last sort
    if move.axis == "column":
        kept = [f for f in auto_filter.filterColumn if move.place(left + f.colId)]
        for column in kept:
            column.colId = move.nearest(left + column.colId) - move.nearest(left)
        auto_filter.filterColumn = kept


def _shift_table(sheet: Sheet, table: Any, move: Shift) -> None:
    left, top, _, _ = _bounds(table.ref)
    area = _listed(table.ref, move, bool(table.totalsRowCount))
    if area is None or (move.axis == "row" and table.headerRowCount and not move.place(top)):
        del sheet.tables[table.name]
        return
    start, top, end, bottom = _bounds(area)
    bottom = max(bottom, top + (table.headerRowCount or 0) + (table.totalsRowCount or 0))
    table.ref = f"{get_column_letter(start)}{top}:{get_column_letter(end)}{bottom}"
    table.sortState = None
    _shift_filter(table.autoFilter, move)
    if move.axis == "column" and table.tableColumns:
        columns = {move.place(left + n): column for n, column in enumerate(table.tableColumns)}
        free = max(column.id for column in table.tableColumns) + 1
        table.tableColumns = [
            columns.get(index) or TableColumn(id=free + index, name=f"Column{free + index}")
            for index in range(start, end + 1)
        ]


def fit_tables(book: Book) -> None:
    """Excel calls a file damaged if a table's column names differ from its header cells."""
    for sheet in book.worksheets:
        for table in sheet.tables.values():
            if table.tableColumns:
                _fit_table(sheet, table)


def _fit_table(sheet: Sheet, table: Any) -> None:
    left, top, right, bottom = _bounds(table.ref)
    columns = list(table.tableColumns)[: right - left + 1]
    while len(columns) <= right - left:
        free = max(column.id for column in columns) + 1
        columns.append(TableColumn(id=free, name=f"Column{free}"))
    table.tableColumns = columns
    if table.autoFilter:
        last = bottom - (table.totalsRowCount or 0)
        table.autoFilter.ref = f"{get_column_letter(left)}{top}:{get_column_letter(right)}{last}"
    origin = origin_of(sheet.parent)
    for index, column in enumerate(columns if table.headerRowCount else [], left):
        cell = sheet.cell(top, index)
        loaded = origin.cells.get(id(cell)) if origin else None
        if loaded and loaded.value == cell.value:
            continue
        cell.value = name = column.name if cell.value is None else str(cell.value)
        if name != column.name:
            _rename_column(sheet.parent, table, column.name, name)
            column.name = name


def _rename_column(book: Book, table: Any, old: str, new: str) -> None:
    def renamed(formula: str) -> str:
        return formula.replace(f"[{old}]", f"[{new}]")

    for sheet in book.worksheets:
        for cell in sheet._cells.values():
            is_formula = cell.data_type == "f" and isinstance(cell._value, str)
            if is_formula and f"{table.displayName}[" in cell._value:
                cell._value = renamed(cell._value)
    for column in table.tableColumns:
        for formula in filter(None, (column.calculatedColumnFormula, column.totalsRowFormula)):
            formula.attr_text = renamed(formula.attr_text or "")
