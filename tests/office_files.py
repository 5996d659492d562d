"""Workbooks and Word files with the parts that libraries drop."""

import io
import zipfile

import docx
import openpyxl
from lxml import etree
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.chart import BarChart, Reference
from openpyxl.comments import Comment
from openpyxl.formatting.rule import FormulaRule
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName

from thrice.office.package import Package
from thrice.office.workbooks import book_bytes

_TEXT_BOX = """<twoCellAnchor xmlns="http://schemas.openxmlformats.org/drawingml/2006/spreadsheetDrawing"
 xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main">
<from><col>0</col><colOff>0</colOff><row>8</row><rowOff>0</rowOff></from>
<to><col>3</col><colOff>0</colOff><row>11</row><rowOff>0</rowOff></to>
<sp><nvSpPr><cNvPr id="9" name="Box"/><cNvSpPr txBox="1"/></nvSpPr><spPr/>
<txBody><a:bodyPr/><a:p><a:r><a:t>Ask Mira</a:t></a:r></a:p></txBody></sp><clientData/>
</twoCellAnchor>"""
_SPARKLINE = """<extLst xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main">
<ext uri="{05C60535-1F16-4fd2-B633-F4F36F0B64E0}">
<sparklineGroups xmlns="http://schemas.microsoft.com/office/spreadsheetml/2009/9/main"
 xmlns:xm="http://schemas.microsoft.com/office/excel/2006/main"><sparklineGroup><sparklines>
<sparkline><xm:f>Order!D2:D4</xm:f><xm:sqref>F3</xm:sqref></sparkline>
</sparklines></sparklineGroup></sparklineGroups></ext></extLst>"""


def order_workbook():
    """Three items that cost 20, 12 and 35, their total, and a sheet that refers to them."""
    book = openpyxl.Workbook()
    sheet = book.active
    sheet.title = "Order"
    sheet.append(["Item", "Qty", "Price", "Cost"])
    for row, item in enumerate([("Rope", 2, 10), ("Nails", 4, 3), ("Wire", 7, 5)], 2):
        sheet.append([*item, f"=B{row}*C{row}"])
        sheet.cell(row, 3).number_format = "0.00"
    sheet.append(["Total", None, None, "=SUM(D2:D4)"])
    for cell in sheet[1]:
        cell.font, cell.fill = Font(bold=True), PatternFill("solid", fgColor="CCDDEE")
    sheet["A3"].comment = Comment("Steel", "Mira")
    sheet["A4"].hyperlink = "https://example.org/wire"
    sheet.column_dimensions["C"].width = 22
    sheet.conditional_formatting.add("D2:D4", FormulaRule(["$D2>30"], font=Font(italic=True)))
    chart = BarChart()
    chart.add_data(Reference(sheet, 4, 2, 4, 4))
    sheet.add_chart(chart, "H2")
    other = book.create_sheet("Summary")
    other.append(["Wire", "=Order!D4"])
    other.append([CellRichText("Pay ", TextBlock(InlineFont(b=True), "soon")), "=SUM(costs)"])
    book.defined_names["costs"] = DefinedName("costs", attr_text="Order!$D$2:$D$4")
    package = Package(book_bytes(book))
    package.xml("xl/drawings/drawing1.xml").append(etree.fromstring(_TEXT_BOX))
    package.xml("xl/worksheets/sheet1.xml").append(etree.fromstring(_SPARKLINE))
    return package.to_bytes()


def workbook_of(*rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book_bytes(book)


def notice_document():
    document = docx.Document()
    document.add_heading("Notice", 1)
    paragraph = document.add_paragraph("Come on ")
    paragraph.add_run("Tues").bold = True
    paragraph.add_run("day").bold = True
    paragraph.add_run(" at noon. ")
    paragraph.add_run("No dogs.").italic = True
    document.add_table(1, 1).cell(0, 0).paragraphs[0].add_run("Tuesday is free").bold = True
    document.sections[0].footer.paragraphs[0].add_run("Valid until Tuesday")
    return saved(document)


def saved(file):
    file.save(stream := io.BytesIO())
    return stream.getvalue()


def opened(data, **options):
    return openpyxl.load_workbook(io.BytesIO(data), **options)


def cells(data, sheet=None, **options):
    book = opened(data, **options)
    return [list(row) for row in (book[sheet] if sheet else book.active).values]


def results(data, sheet=None):
    return cells(data, sheet, data_only=True)


def parts(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def everything(data):
    return b"".join(parts(data).values()).decode(errors="replace")
