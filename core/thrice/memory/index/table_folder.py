"""The folder of the search tables: its lock, and how far each table is behind the journal."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from thrice.errors import ThriceError
from thrice.journal import Database
from thrice.memory.index import faults
from thrice.memory.index.lance_tables import Table, TermTable, VectorTable

Result = TypeVar("Result")
_log = logging.getLogger(__name__)

_IN_USE_SECONDS = 0.5


class TableFolder:
    def __init__(self, database: Database, path: Path) -> None:
        self.path = path
        self.repairs = 0  # how often a table has been emptied for damage
        self._database = database
        self._journal = str(database.query("SELECT token FROM journal_identity")[0][0])
        self._checked: set[Path] = set()
        # Readers take it too, as tidying deletes the files that they would be reading.
        self._lock = FileLock(path / "tables.lock", mode=0o600)

    def term_table(self) -> TermTable:
        return TermTable(self.path / "terms", self._journal)

    def vector_table(self, mark: str) -> VectorTable:
        return VectorTable(self.path / f"vectors-{mark}", self._journal)

    def vector_tables(self) -> list[VectorTable]:
        """Those of earlier embedders too."""
        return [VectorTable(path, self._journal) for path in self.path.glob("vectors-*")]

    @contextmanager
    def locked(self) -> Iterator[None]:
        try:
            self.path.mkdir(parents=True, exist_ok=True, mode=0o700)
            with self._lock.acquire(poll_interval=0.005):
                yield
        except ThriceError:
            raise
        except Exception as error:  # LanceDB raises built-in errors of every kind
            raise faults.explained(error, self.path) from error

    def mending(
        self, table: Table, action: Callable[[], Result], refill: Callable[[], None] = lambda: None
    ) -> Result:
        """Do something with a table. If it proves damaged, empty it and try once more."""
        with self.locked():
            try:
                return action()
            except Exception as error:
                if faults.is_in_use(error):  # a virus scanner holds a new file for a moment
                    time.sleep(_IN_USE_SECONDS)
                    return action()
                if not faults.is_damage(error, self.path):
                    raise
                _log.warning("A search table is damaged, and is being made anew.")
                table.discard()
                self.repairs += 1
                refill()
                return action()

    def changes(self, table: Table, limit: int) -> dict[str, int]:
        """The entries that changed after the table was written, each with its `seq`."""
        sql = "SELECT entry_id, seq FROM entry_changes WHERE seq > ? ORDER BY seq LIMIT ?"
        rows = self._database.query(sql, [table.bookmark().seq, limit])
        return {row["entry_id"]: row["seq"] for row in rows}

    def deletions(self, table: Table) -> list[str]:
        """The entries that are gone from the journal, and may still be in the table."""
        rows = self._database.query(
            "SELECT entry_id FROM entry_changes LEFT JOIN entries ON id = entry_id"
            " WHERE seq > ? AND id IS NULL",
            [table.bookmark().seq],
        )
        return [entry_id for (entry_id,) in rows]

    def backlog(self, table: Table) -> int:
        sql = "SELECT count(*) FROM entry_changes WHERE seq > ?"
        return int(self._database.query(sql, [table.bookmark().seq])[0][0])

    def check(self, table: Table) -> None:
        """Once: a journal restored from a backup does not hold what the table has seen."""
        if table.folder in self._checked:
            return
        seq, rows = table.bookmark().seq, table.count()
        last, unchanged, changed = self._database.query(
            "SELECT (SELECT coalesce(max(seq), 0) FROM entry_changes),"
            " (SELECT count(*) FROM entries) - (SELECT count(*) FROM entry_changes"
            "  CROSS JOIN entries ON id = entry_id WHERE seq > :seq),"
            " (SELECT count(*) FROM entry_changes WHERE seq > :seq)",
            {"seq": seq},
        )[0]
        if seq > last or not unchanged <= rows <= unchanged + changed:
            table.discard()
        self._checked.add(table.folder)
