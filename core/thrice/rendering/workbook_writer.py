"""A table as a sheet that is fit to hand on."""

import re
import unicodedata
from collections.abc import Sequence
from datetime import date, datetime
from typing import Any

from openpyxl import Workbook
from openpyxl.chart import BarChart, LineChart, PieChart, Reference, ScatterChart, Series
from openpyxl.chart.label import DataLabelList
from openpyxl.chart.shapes import GraphicalProperties
from openpyxl.drawing.line import LineProperties
from openpyxl.styles import Alignment, Border, Font, PatternFill, Side
from openpyxl.utils import get_column_letter

from thrice.errors import InputError
from thrice.messages import msg
from thrice.office.column_names import formula_for
from thrice.office.origin import Book, Sheet
from thrice.office.references import copied
from thrice.office.sheets import set_value
from thrice.office.workbooks import book_bytes, load_book
from thrice.rendering.data import Data
from thrice.rendering.plots import COLOURS, chosen_columns, kind_of, title_for

_WIDEST = 60
_ROWS, _CHARACTERS = 1_048_574, 32_767


def workbook_bytes(
    data: Data,
    name: str,
    total: bool | str | Sequence[str],
    chart: str | bool | None,
    title: str,
    into: bytes | None,
) -> bytes:
    texts = (cell for row in data.rows for cell in row if isinstance(cell, str))
    if len(data.rows) > _ROWS or any(len(text) > _CHARACTERS for text in texts):
        raise InputError(
            msg(
                "A sheet holds {rows:,} rows, and a cell {characters:,} characters.",
                rows=_ROWS,
                characters=_CHARACTERS,
            ),
            msg("Save this table as CSV."),
        )
    book: Book = load_book(into) if into else Workbook()
    sheet = _new_sheet(book, name, keep_others=bool(into))
    _fill(sheet, data)
    last = data.total_row(total)
    if last and data.rows:
        _add_total(sheet, data, last)
    _style(sheet, data, last)
    if chart and data.rows:
        _add_chart(sheet, data, None if chart is True else chart, title)
    return book_bytes(book)


def _new_sheet(book: Book, name: str, keep_others: bool) -> Sheet:
    name = re.sub(r"[\\/?*:\[\]]", " ", name).strip("' ")[:31] or "Table"
    index = None
    for sheet in book.worksheets:
        if not keep_others or sheet.title.casefold() == name.casefold():
            index = book.index(sheet)
            book.remove(sheet)
    return book.create_sheet(name, index)


def _fill(sheet: Sheet, data: Data) -> None:
    for number, row in enumerate([data.columns, *data.rows], 1):
        for column, value in enumerate(row, 1):
            set_value(sheet.cell(number, column), value)
    places = {name: number for number, name in enumerate(data.columns, 1)}
    for name, expression in data.formulas.items():
        first = formula_for(expression, places, 2)
        for index in range(len(data.rows)):
            sheet.cell(index + 2, places[name]).value = copied(first, index)


def _add_total(sheet: Sheet, data: Data, last: list[Any]) -> None:
    end = len(data.rows) + 1
    for column, value in enumerate(last, 1):
        cell, letter = sheet.cell(end + 1, column), get_column_letter(column)
        is_sum = isinstance(value, int | float)
        cell.value = f"=SUM({letter}2:{letter}{end})" if is_sum else value
        cell.font = Font(name="Calibri", size=11, bold=True)
        cell.border = Border(top=Side("thin"))


def _format(data: Data, index: int) -> str:
    values = data.values(index)
    if data.has_numbers(index) and not data.is_label(index):
        return f"#,##0.{'0' * data.decimals(index)}".rstrip(".")
    if values and all(isinstance(value, date) for value in values):
        return "yyyy-mm-dd hh:mm" if any(isinstance(v, datetime) for v in values) else "yyyy-mm-dd"
    return ""


def _width(value: object, decimals: int | None) -> int:
    is_figure = decimals is not None and isinstance(value, int | float)
    lines = (f"{value:,.{decimals}f}" if is_figure else str(value)).splitlines() or [""]
    return max(sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines)


def _style(sheet: Sheet, data: Data, last: list[Any] | None) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for index, (header, *cells) in enumerate(sheet.iter_cols()):
        decimals = data.decimals(index) if data.has_numbers(index) else None
        values = [*data.values(index)[:2000], last[index] if last else ""]
        width = max(_width(header.value, None) + 2, *(_width(v, decimals) for v in values)) + 2
        sheet.column_dimensions[header.column_letter].width = min(max(width, 10), _WIDEST)
        header.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        header.fill = PatternFill("solid", fgColor="24487A")
        # The indent leaves room for the filter's button.
        side = {"horizontal": "left"} if decimals is None else {"horizontal": "right", "indent": 2}
        header.alignment = Alignment(vertical="center", **side)
        form = _format(data, index)
        for cell in cells:
            if form:
                cell.number_format = form
            if form.startswith("y"):
                cell.alignment = Alignment(horizontal="left")
            elif width > _WIDEST or "\n" in str(cell.value):
                cell.alignment = wrapped
    sheet.row_dimensions[1].height = 20
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(data.columns))}{len(data.rows) + 1}"
    sheet.print_title_rows = "1:1"
    sheet.sheet_properties.pageSetUpPr.fitToPage = True
    sheet.page_setup.fitToHeight = 0


def _add_chart(sheet: Sheet, data: Data, kind: str | None, title: str) -> None:
    label, drawn = chosen_columns(data)
    kind = kind_of(kind, [] if label is None else data.values(label))
    if kind == "histogram":
        raise InputError(
            msg("A workbook cannot hold a histogram."), msg("Use save_chart for that.")
        )
    drawn = drawn[-1:] if kind == "pie" else drawn
    end = len(data.rows) + 1
    labels = None if label is None else Reference(sheet, label + 1, 2, label + 1, end)
    types = {"line": LineChart, "pie": PieChart, "scatter": ScatterChart}
    chart: Any = types.get(kind, BarChart)()
    for number, index in enumerate(drawn):
        values = Reference(sheet, index + 1, 1, index + 1, end)
        series = Series(values, labels if kind == "scatter" else None, title_from_data=True)
        _colour(series, kind, COLOURS[number % len(COLOURS)])
        chart.series.append(series)
    if labels and kind != "scatter":
        chart.set_categories(labels)
    names = [data.columns[index] for index in drawn]
    x_label = "" if label is None else data.columns[label]
    chart.title = title or title_for(x_label, names)
    chart.title.overlay = chart.roundedCorners = False
    chart.width, chart.height = 18, 10
    if kind == "pie":
        others = ("showVal", "showCatName", "showSerName", "showLegendKey")
        chart.dataLabels = DataLabelList(showPercent=True, **dict.fromkeys(others, False))
    else:
        _add_axes(chart, kind, x_label, names)
    sheet.add_chart(chart, f"{get_column_letter(len(data.columns) + 2)}2")


def _colour(series: Any, kind: str, colour: str) -> None:
    if kind == "line":
        series.graphicalProperties.line = LineProperties(solidFill=colour, w=25_000)
        series.smooth = False
    elif kind == "scatter":
        series.graphicalProperties.line.noFill = True
        series.marker.symbol = "circle"
        series.marker.graphicalProperties.solidFill = colour
    elif kind != "pie":
        series.graphicalProperties.solidFill = colour
        series.invertIfNegative = False


def _add_axes(chart: Any, kind: str, x_label: str, names: list[str]) -> None:
    for axis, title in ((chart.x_axis, x_label), (chart.y_axis, "" if names[1:] else names[0])):
        axis.delete = False  # else Excel hides it
        if title:
            axis.title = title
            axis.title.overlay = False
    chart.x_axis.tickLblPos = "low"
    chart.y_axis.majorGridlines.spPr = GraphicalProperties(ln=LineProperties(solidFill="E4E7EB"))
    chart.varyColors = False
    if len(names) == 1:
        chart.legend = None
    if kind == "barh":
        chart.type, chart.x_axis.scaling.orientation = "bar", "maxMin"
    elif kind == "stacked":
        chart.grouping, chart.overlap = "stacked", 100
