"""The forms in which code can hand on the rows of a table."""

from typing import NamedTuple


class Form(NamedTuple):
    ending: str
    chart: str | bool = False  # its kind, or True for the kind that suits the rows
    total_row: bool = False


FORMS = {
    "bar chart": Form("png", "bar"),
    "line chart": Form("png", "line"),
    "pie chart": Form("png", "pie"),
    "scatter": Form("png", "scatter"),
    "histogram": Form("png", "histogram"),
    "workbook": Form("xlsx"),
    "workbook with total": Form("xlsx", total_row=True),
    "workbook with chart": Form("xlsx", chart=True),
    "word table": Form("docx"),
    "csv file": Form("csv"),
}
ENDINGS = ("png", "svg", "xlsx", "docx", "pdf", "csv", "tsv")
