"""A durable SQLite connection that threads share, with its format version."""

import sqlite3
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from importlib import resources
from pathlib import Path
from typing import Any

from thrice.errors import StorageError

# Version N is made by the scripts in schema/N. Those of a released version never change.
FORMAT_VERSION = 2


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explaining_errors():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not path.exists():
                path.touch(mode=0o600)
            self._connection = sqlite3.connect(
                path, timeout=30, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    def _prepare(self) -> None:
        self._connection.row_factory = sqlite3.Row
        version = self._version()
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{self.path} was written by a newer Thrice (format {version}).",
                "Upgrade Thrice, or set THRICE_HOME to another folder.",
            )
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=1", "foreign_keys=1"):
            self.query(f"PRAGMA {pragma}")
        if version < FORMAT_VERSION:
            self._migrate()

    def _version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def _migrate(self) -> None:
        with self.transaction() as connection:
            # Read again under the lock: another process may have been first.
            for version in range(self._version() + 1, FORMAT_VERSION + 1):
                for statement in _statements(version):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {version}")

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when the block ends. An inner block joins the outer."""
        with self._lock, self._explaining_errors():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection

    def query(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> list[sqlite3.Row]:
        with self._lock, self._explaining_errors():
            return self._connection.execute(sql, values).fetchall()

    def scrub(self) -> None:
        """Empty the write-ahead log, where erased text would linger."""
        self.query("PRAGMA wal_checkpoint(TRUNCATE)")

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError):
            raise
        except (sqlite3.OperationalError, OSError) as error:
            raise StorageError(
                f"The journal {self.path} cannot be used: {error}.",
                "Free some disk space, correct the folder's permissions, or set THRICE_HOME.",
            ) from error
        except sqlite3.DatabaseError as error:
            raise StorageError(
                f"The journal {self.path} is damaged: {error}.",
                "Restore it from a backup, or move it aside to start afresh.",
            ) from error


def _statements(version: int) -> Iterator[str]:
    """`executescript` would commit first, so scripts are run a statement at a time."""
    folder = resources.files("thrice.journal") / "schema" / str(version)
    for script in sorted(folder.iterdir(), key=lambda file: file.name):
        statement = ""
        for line in script.read_text(encoding="utf-8").splitlines(keepends=True):
            statement += line
            if sqlite3.complete_statement(statement):
                yield statement
                statement = ""
