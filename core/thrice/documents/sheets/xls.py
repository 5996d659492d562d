"""The cells of Excel's binary files: XLS, and XLSB."""

import io
import re
from datetime import datetime
from typing import Any

import xlrd
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH

from thrice.documents import limits
from thrice.documents.archive import is_locked
from thrice.documents.formats import marks
from thrice.documents.sheets.grid import HIDDEN_ROWS, Cell, Grid, Row, as_cell, sheet_rows
from thrice.documents.sheets.xlsx import dated
from thrice.messages import msg

_NO_FORMATS = msg("Units that only a cell's format shows, comments and error values were not read.")
# A TXO record with some text, and the CONTINUE that holds it. xlrd keeps only those of comments.
_SHAPE_TEXT = re.compile(rb"\xb6\x01\x12\x00.{18}\x3c\x00", re.DOTALL)


def xls_grids(data: bytes, name: str) -> list[Grid]:
    if is_locked(data):
        raise limits.encrypted(name)
    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except MemoryError:
        raise
    except Exception as error:
        if "encrypted" in str(error):
            raise limits.encrypted(name) from error
        # calamine forgives more of what other programs write.
        return binary_grids(data, name)
    codes = {key: found.format_str or "" for key, found in book.format_map.items()}
    formats = [codes.get(style.format_key, "") for style in book.xf_list]
    epoch = MAC_EPOCH if book.datemode else WINDOWS_EPOCH
    grids = [_grid(sheet, formats, epoch, name) for sheet in book.sheets()]
    if len(_SHAPE_TEXT.findall(data)) > sum(len(grid.remarks) for grid in grids):
        grids[0].unread.append(msg("Its text boxes were not read. Save it as XLSX to have them."))
    return grids


def _grid(sheet: Any, formats: list[str], epoch: datetime, name: str) -> Grid:
    def value(cell: Any) -> Cell:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            number_format = "".join(formats[cell.xf_index : cell.xf_index + 1])
            is_local_date = cell.ctype == xlrd.XL_CELL_DATE and not number_format
            return dated(cell.value, "yyyy-mm-dd" if is_local_date else number_format, epoch)
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return str(xlrd.error_text_from_code.get(cell.value, "#N/A"))
        return as_cell(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)

    rows = (Row(at + 1, [*map(value, sheet.row(at))]) for at in range(sheet.nrows))
    merges = [(a, top + 1, end) for top, end, a, b in sheet.merged_cells if b == a + 1]
    comments = sheet.cell_note_map.values()
    return Grid(
        sheet_rows(rows, merges, name),
        sheet=sheet.name,
        hidden=bool(sheet.visibility),
        notes=[HIDDEN_ROWS] * any(row.hidden for row in sheet.rowinfo_map.values()),
        remarks=[(comment.rowx + 1, marks.comment(comment.text)) for comment in comments],
    )


def binary_grids(data: bytes, name: str) -> list[Grid]:
    import python_calamine as calamine

    try:
        book = calamine.load_workbook(io.BytesIO(data))
    except calamine.PasswordError as error:
        raise limits.encrypted(name) from error
    grids = []
    for about in book.sheets_metadata:
        if about.typ == calamine.SheetTypeEnum.WorkSheet:
            values = book.get_sheet_by_name(about.name).to_python(skip_empty_area=False)
            rows = (Row(line, [*map(as_cell, row)]) for line, row in enumerate(values, 1))
            hidden = about.visible != calamine.SheetVisibleEnum.Visible
            grids.append(
                Grid(sheet_rows(rows, (), name), "", about.name, hidden, [], [_NO_FORMATS])
            )
    return grids
