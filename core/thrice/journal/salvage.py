"""Copying what can still be read from a damaged journal into a new one, and the rest
from its backup."""

import json
import shutil
import sqlite3
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import Any, NamedTuple, get_args

from thrice.errors import StorageError
from thrice.events import Changes, Mode, RunFinished, Status, Usage
from thrice.journal.auto_backups import Backups
from thrice.journal.database import Database
from thrice.journal.runs import Journal

_PAGE = 4096  # SQLite's default, which Thrice never changes
_LEAF = b"\x0d"  # the first byte of a page of rows
_PAGE_COUNT = slice(28, 32)  # in the file's header
_MADE_ANEW = ("journal_identity", "entry_changes", "sqlite_sequence")
_STEPS_OF_ONE = 2000  # more rows than a few pages hold; after that, gaps are jumped
_TIDYING = (
    "DELETE FROM events WHERE NOT json_valid(body)",
    "DELETE FROM runs WHERE id NOT IN (SELECT run_id FROM events WHERE seq = 1)",
    # So that lost passages are read from their files again.
    "UPDATE library_files SET stamp = '', digest = NULL",
)
_SPOILED_RUNS = (
    f"SELECT rowid FROM runs WHERE mode NOT IN {get_args(Mode)}"
    f" OR status NOT IN {get_args(Status)} OR changes NOT IN {get_args(Changes)}"
)
_JSON_COLUMNS = {
    **dict.fromkeys(("plans", "agents", "jobs", "solutions"), "body"),
    **dict.fromkeys(("run_measures", "reflection_passes", "trial_reports"), "body"),
    "entries": "details",
}
_UNREADABLE = (sqlite3.DatabaseError, UnicodeDecodeError)


class Salvaged(NamedTuple):
    memories: int
    runs: int


def spoiled_rows(database: Database, quickly: bool = False) -> Iterator[tuple[str, int]]:
    """Each would break every listing of its table, although SQLite finds no fault with it."""
    yield from (("runs", rowid) for (rowid,) in database.query(_SPOILED_RUNS))
    for table, column in _JSON_COLUMNS.items():
        if quickly and table == "entries" and not database.is_small:
            continue
        sql = f"SELECT rowid, {column} FROM {table} WHERE NOT json_valid({column})"
        for rowid, text in database.query(sql):
            try:
                json.loads(text)  # it takes what it writes, such as Infinity
            except (ValueError, TypeError):
                yield table, rowid


def copy_of_backup(journal: Path, target: Path) -> datetime | None:
    """Copy the newest backup that is sound to `target`, in today's format. Returns its time."""
    for backup in Backups(journal).newest_first():
        with suppress(StorageError), tempfile.TemporaryDirectory(dir=target.parent) as spare:
            with closing(Database(Path(shutil.copy(backup, spare)))) as database:
                database.check()
                if not backup.stat().st_size or any(spoiled_rows(database)):
                    continue
                database.query("UPDATE runs SET process_started = 0 WHERE status IS NULL")
                database.copy_to(target)
            return datetime.fromtimestamp(backup.stat().st_mtime)
    return None


def salvage(damaged: Path, target: Path) -> Salvaged:
    """`damaged` is only read: SQLite gets a copy of it."""
    database = Database(target)
    with tempfile.TemporaryDirectory(dir=target.parent) as spare, closing(database):
        copy = _repaired_copy(damaged, Path(spare))
        database.query("PRAGMA foreign_keys = 0")
        if has_backup := copy_of_backup(damaged, Path(spare, "backup")):
            database.query("ATTACH ? AS backup", [str(Path(spare, "backup"))])
        incomplete: set[str] = set()
        with database.transaction() as new:
            tables = dict(new.execute("SELECT name, sql FROM sqlite_master WHERE type = 'table'"))
            with closing(_connect(copy)) as old:
                for table in tables.keys() - _MADE_ANEW:
                    columns = [c for c in _columns(old, table) if c in _columns(new, table)]
                    _insert(new, table, columns, _rows(old, table, columns, incomplete))
            loose = _memories_by_page(copy, tables["entries"])
            _insert(new, "entries", _columns(new, "entries"), loose)
            for table, rowid in spoiled_rows(database):
                new.execute(f"DELETE FROM {table} WHERE rowid = ?", [rowid])
                incomplete.add(table)
            # What a whole table lacks was deleted since the backup.
            for table in incomplete if has_backup else ():
                new.execute(
                    f'INSERT OR IGNORE INTO main."{table}"'
                    f' SELECT * FROM backup."{table}" AS old WHERE NOT EXISTS'
                    f' (SELECT 1 FROM main."{table}" AS kept WHERE {_same_row(new, table)})'
                )
            for statement in _TIDYING:
                new.execute(statement)
            while orphans := new.execute("PRAGMA foreign_key_check").fetchall():
                for table, rowid, *_ in orphans:
                    new.execute(f'DELETE FROM "{table}" WHERE rowid = ?', [rowid])
            _replace_lost_endings(database)
        counts = (database.query(f"SELECT count(*) FROM {t}")[0][0] for t in ("entries", "runs"))
        return Salvaged(*counts)


def _same_row(connection: sqlite3.Connection, table: str) -> str:
    return " AND ".join(f'kept."{c}" IS old."{c}"' for c in _columns(connection, table))


def _replace_lost_endings(database: Database) -> None:
    """Without one, a run's changes could be neither applied nor undone."""
    answer = "The end of this task's record was lost with a damaged journal."
    for run_id, status, changes in database.query(
        "SELECT id, status, changes FROM runs WHERE status IS NOT NULL"
        " AND id NOT IN (SELECT run_id FROM events WHERE type = 'run_finished')"
    ):
        ending = RunFinished(status=status, changes=changes, answer=answer, usage=Usage())
        Journal(database).append(run_id, ending)
        database.query("UPDATE runs SET cache_key = NULL WHERE id = ?", [run_id])


def _repaired_copy(damaged: Path, folder: Path) -> Path:
    """With whole pages and a sound header, since SQLite reads nothing otherwise."""
    copy = Path(shutil.copyfile(damaged, folder / "copy"))
    with suppress(FileNotFoundError):
        shutil.copyfile(f"{damaged}-wal", folder / "copy-wal")
    _overwrite_start(copy, 100)
    return copy


def _overwrite_start(copy: Path, length: int) -> None:
    """Put in that many bytes of an empty database."""
    with closing(sqlite3.connect(":memory:")) as empty:
        empty.executescript("CREATE TABLE t (c); DROP TABLE t; VACUUM")
        start = bytearray(empty.serialize()[:length])
    pages = max(1, -(-copy.stat().st_size // _PAGE))
    start[_PAGE_COUNT] = pages.to_bytes(4, "big")
    with copy.open("r+b") as file:
        file.truncate(pages * _PAGE)
        file.write(start)


def _connect(copy: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(copy, isolation_level=None)
    for pragma in ("writable_schema = 1", "cell_size_check = 1", "synchronous = 0"):
        with suppress(*_UNREADABLE):  # the first also makes it put up with a damaged schema
            connection.execute(f"PRAGMA {pragma}")
    return connection


def _columns(connection: sqlite3.Connection, table: str) -> list[str]:
    with suppress(*_UNREADABLE):
        return [row[1] for row in connection.execute(f'PRAGMA table_info("{table}")')]
    return []


def _listed(columns: Sequence[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)


def _insert(
    new: sqlite3.Connection, table: str, columns: Sequence[str], rows: Iterable[Sequence[Any]]
) -> None:
    places = ", ".join("?" * len(columns))
    for row in rows:
        with suppress(sqlite3.IntegrityError):
            new.execute(f'INSERT INTO "{table}" ({_listed(columns)}) VALUES ({places})', row)


def _rows(
    old: sqlite3.Connection, table: str, columns: Sequence[str], incomplete: set[str]
) -> Iterator[Sequence[Any]]:
    """One at a time, feeling for the next good row after a bad one."""
    sql = f'SELECT rowid, {_listed(columns)} FROM "{table}" WHERE rowid >= ? ORDER BY rowid LIMIT 1'
    position = failures = 0
    if not columns:
        incomplete.add(table)
    while columns and position < 2**62:
        try:
            if (row := old.execute(sql, [position]).fetchone()) is None:
                return
            position, failures = max(position, row[0]) + 1, 0
            yield row[1:]
        except _UNREADABLE:
            incomplete.add(table)
            failures += 1
            position += 2 ** max(0, failures - _STEPS_OF_ONE)


def _memories_by_page(copy: Path, definition: str) -> Iterator[Sequence[Any]]:
    """Read each page of rows as if it were the whole table, which needs no page above it.

    The rows of other tables are too short for a memory, and so fail its NOT NULL columns.
    """
    for log in copy.parent.glob("copy-*"):
        log.unlink()
    _overwrite_start(copy, _PAGE)
    with copy.open("rb") as file:
        pages = enumerate(iter(lambda: file.read(_PAGE), b""), 1)
        leaves = [number for number, page in pages if page.startswith(_LEAF)]
    # Without its constraints the table needs no index.
    definition = definition.replace("UNIQUE", "").replace("AUTOINCREMENT", "")
    with closing(_connect(copy)) as old:
        for leaf in leaves:
            old.execute("PRAGMA writable_schema = 1")
            old.execute(
                "REPLACE INTO sqlite_master (rowid, type, name, tbl_name, rootpage, sql)"
                " VALUES (1, 'table', 'entries', 'entries', ?, ?)",
                [leaf, definition],
            )
            old.execute("PRAGMA writable_schema = RESET")
            with suppress(*_UNREADABLE):
                yield from old.execute("SELECT * FROM entries")
