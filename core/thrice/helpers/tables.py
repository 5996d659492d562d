"""Files as Thrice reads them, for a script to compute on."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from thrice import documents
from thrice.helpers.rows import Rows
from thrice.helpers.sql import Database, rows_named

File = str | os.PathLike[str]


def read_text(path: File) -> str:
    """The text of any file that Thrice reads, whatever its encoding or format."""
    file = Path(path)
    if documents.is_packed(file):
        return documents.read_document(file).text
    return documents.decode_text(file.read_bytes(), file.name).text


def read_table(path: File, sheet_name: str | int = 0) -> Any:
    """A pandas DataFrame without titles, totals and empty rows, in which numbers are numbers."""
    tables = documents.read_tables(_existing(path))
    return frame_of(
        tables[sheet_name] if isinstance(sheet_name, int) else _sheet(tables, sheet_name)
    )


def query(sql: str, /, *paths: File, **named: File) -> Rows:
    """Run one SELECT. Each file is a table that goes by the file's name, or by its keyword."""
    database = Database()
    for name, path in [*(("", path) for path in paths), *named.items()]:
        database.add(os.fspath(path), documents.read_tables(_existing(path)), name)
    return database.run(sql)[1]


def frame_of(table: documents.Table, labels: Sequence[str] = ()) -> Any:
    """`labels` bring back the rows that were set aside under them."""
    import pandas

    return pandas.DataFrame([*table.rows, *rows_named(table, labels)], columns=table.columns)


def _sheet(tables: list[documents.Table], name: str) -> documents.Table:
    for table in tables:
        if name.casefold() in ((table.sheet or name).casefold(), (table.part or "").casefold()):
            return table
    raise KeyError(f"There is no sheet {name!r}. There are: {', '.join(tables[0].sheets)}.")


def _existing(path: File) -> Path:
    Path(path).stat()  # a script's author expects FileNotFoundError
    return Path(path)
