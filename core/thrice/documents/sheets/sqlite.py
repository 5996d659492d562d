"""The tables of an SQLite file. The file itself is never opened as a database, so nothing locks
it and no journal appears beside it."""

import sqlite3
import tempfile
from contextlib import closing
from itertools import chain
from pathlib import Path

from thrice.documents import limits
from thrice.documents.sheets.grid import Cell, Grid, Row, as_cell, kept_rows
from thrice.messages import msg


def with_recent_changes(data: bytes, path: Path) -> bytes:
    """While a program has the database open, its latest rows are in a second file."""
    log = path.with_name(f"{path.name}-wal")
    if not log.is_file():
        return data
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "copy").write_bytes(data)
        Path(folder, "copy-wal").write_bytes(limits.read_bytes(log, limits.FILE_BYTES))
        with closing(sqlite3.connect(Path(folder, "copy"))) as connection:
            return connection.serialize()


def database_grids(data: bytes, name: str) -> list[Grid]:
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.deserialize(data[:18] + b"\1\1" + data[20:])  # memory has no write-ahead log
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.text_factory = lambda text: text.decode(errors="replace")
        listed = connection.execute(
            "SELECT name, type, rootpage FROM sqlite_master WHERE type IN ('table', 'view') "
            r"AND name NOT LIKE 'sqlite\_%' ESCAPE '\'"
        ).fetchall()
        # A search index keeps its workings in tables that are named after it.
        workings = tuple(
            f"{table}_" for table, kind, root in listed if kind == "table" and not root
        )
        grids = []
        for table, kind, _ in listed:
            if kind == "view":
                grids.append(
                    Grid(
                        [],
                        sheet=table,
                        unread=[msg("The view {table!r} was not run.", table=table)],
                    )
                )
            elif not table.startswith(workings):
                grids.append(_grid(connection, table, name))
        return grids


def _grid(connection: sqlite3.Connection, table: str, name: str) -> Grid:
    """Its first row is on line 1, and its header on line 0."""
    try:
        found = connection.execute('SELECT * FROM "{}"'.format(table.replace('"', '""')))
    except sqlite3.OperationalError as error:
        return Grid(
            [],
            sheet=table,
            unread=[msg("The table {table!r} cannot be read: {error}.", table=table, error=error)],
        )
    rows = chain([[column[0] for column in found.description]], found)
    numbered = (Row(line, [*map(_cell, values)]) for line, values in enumerate(rows))
    return Grid(kept_rows(numbered, name), sheet=table, is_exact=True)


def _cell(value: object) -> Cell:
    return f"[{len(value):,} bytes]" if isinstance(value, bytes) else as_cell(value)
