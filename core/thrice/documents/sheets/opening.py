"""The grids of a file of any kind. Its content decides, as exports are often misnamed."""

import re
import warnings
from pathlib import Path

from thrice.documents import limits
from thrice.documents.archive import OLD_OFFICE, ZIP, Archive
from thrice.documents.decoding import decode_text
from thrice.documents.sheets.delimited import delimited_grid
from thrice.documents.sheets.grid import Grid, Row, kept_rows
from thrice.errors import UnreadableFile
from thrice.messages import msg

DELIMITED = (".csv", ".tsv")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".xlsb", ".ods")
DATABASES = (".sqlite", ".sqlite3", ".db", ".db3")
SQLITE = b"SQLite format 3\0"

_XLS = (OLD_OFFICE, b"\t\0\4\0", b"\t\2\6\0", b"\t\4\6\0", b"\t\b")  # the oldest have no wrapper
_PAGE = re.compile(r"(?is)\s*<.*?<table\b")


def table_bytes(path: Path) -> bytes:
    data = limits.read_bytes(path, limits.FILE_BYTES)
    if data.startswith(SQLITE):
        from thrice.documents.sheets.sqlite import with_recent_changes

        with limits.parsing(path.name):
            return with_recent_changes(data, path)
    return data


def read_grids(data: bytes, name: str) -> list[Grid]:
    """One grid for each sheet."""
    if not data:
        raise limits.empty(name)
    if data.startswith((ZIP, SQLITE, *_XLS)):
        with limits.parsing(name), warnings.catch_warnings(action="ignore"):
            return _packed_grids(data, name)
    if name.lower().endswith((*WORKBOOKS, *DATABASES)) and not name.lower().endswith(".xls"):
        raise limits.damaged(name)
    decoded = decode_text(data, name)
    if "urn:schemas-microsoft-com:office:spreadsheet" in decoded.text[:1000]:
        raise UnreadableFile(
            msg("{name} is in the XML format of Excel 2003.", name=name), msg("Save it as XLSX.")
        )
    is_page = _PAGE.match(decoded.text)
    grids = _page_grids(data, name) if is_page else [delimited_grid(decoded.text, name)]
    for grid in grids if decoded.note else ():
        grid.unread.append(decoded.note)
    return grids


def _packed_grids(data: bytes, name: str) -> list[Grid]:
    if data.startswith(SQLITE):
        from thrice.documents.sheets.sqlite import database_grids

        return database_grids(data, name)
    if data.startswith(_XLS):
        from thrice.documents.sheets.xls import xls_grids

        return xls_grids(data, name)
    archive = Archive(data, name)
    if "content.xml" in archive:
        from thrice.documents.sheets.ods import ods_grids

        return ods_grids(archive, name)
    if "xl/workbook.bin" in archive:
        from thrice.documents.sheets.xls import binary_grids

        return binary_grids(data, name)
    from thrice.documents.sheets.xlsx import xlsx_grids

    return xlsx_grids(archive, name)


def _page_grids(data: bytes, name: str) -> list[Grid]:
    """Many a bank's "Excel file" is a web page."""
    from thrice.documents.formats.inline_tables import spread
    from thrice.documents.formats.webpage import page_tables

    tables = page_tables(decode_text(data, name, is_page=True).text)
    return [
        Grid(
            kept_rows((Row(n, [*cells]) for n, cells in enumerate(spread(rows, False), 1)), name),
            sheet=f"Table {number}" if len(tables) > 1 else None,
        )
        for number, rows in enumerate(tables, 1)
    ]
