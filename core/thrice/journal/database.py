"""A durable SQLite connection that threads share, with its format version."""

import glob
import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from importlib import resources
from pathlib import Path
from typing import Any

from thrice.errors import StorageError
from thrice.files import flush_folder
from thrice.folders import recognised_folder
from thrice.journal.auto_backups import Backups
from thrice.messages import msg

# Version N is made by the scripts in schema/N. Those of a released version never change.
FORMAT_VERSION = 3
_CHECKED_AT_OPENING = 8 * 2**20  # bytes; damage in a larger file shows when it is read
_PATIENCE_SECONDS = 30  # with another writer
_SCRUB_SECONDS = 10  # with a reader. Other writers wait meanwhile, so it is well below theirs


class JournalDamaged(StorageError):
    """The file is corrupt. Opening its data folder sets it aside and saves what can be read."""


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._closed = False
        self.backups = Backups(path)
        self._backed_up = 0  # how many of this connection's changes a backup holds
        self._damage_mark = path.with_name(f"{path.name}-damaged")
        self._scrub_mark = path.with_name(f"{path.name}-erasing")
        with self._explaining_errors():
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not path.exists():
                path.touch(mode=0o600)
            self._file = path.stat()
            self._connection = sqlite3.connect(
                path, timeout=_PATIENCE_SECONDS, isolation_level=None, check_same_thread=False
            )
        try:
            self._prepare()
        except StorageError:
            self.close()
            raise

    @property
    def is_small(self) -> bool:
        return self._file.st_size <= _CHECKED_AT_OPENING

    def _prepare(self) -> None:
        self._connection.row_factory = sqlite3.Row
        version = self._version()
        if version > FORMAT_VERSION:
            raise StorageError(
                msg(
                    "{path} was written by a newer Thrice (format {version}).",
                    path=self.path,
                    version=version,
                ),
                msg("Upgrade Thrice, or set THRICE_HOME to another folder."),
            )
        self._refuse_if_damaged()
        if self.is_small:
            self.check(quickly=True)
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "secure_delete=1", "foreign_keys=1"):
            self.query(f"PRAGMA {pragma}")
        if version < FORMAT_VERSION:
            self._migrate()
        self._finish_scrub()

    def _version(self) -> int:
        return int(self.query("PRAGMA user_version")[0][0])

    def _migrate(self) -> None:
        with self.transaction() as connection:
            # Read again under the lock: another process may have been first.
            present = self._version()
            if 0 < present < FORMAT_VERSION:
                self._keep_old_format(present)
            for version in range(present + 1, FORMAT_VERSION + 1):
                for statement in _statements(version):
                    connection.execute(statement)
                connection.execute(f"PRAGMA user_version = {version}")

    def _keep_old_format(self, version: int) -> None:
        backup = self.path.with_name(f"{self.path.name}.format-{version}")
        partial = backup.with_name(f"{backup.name}.partial")
        try:
            self.copy_to(partial)
            partial.replace(backup)
        finally:
            partial.unlink(missing_ok=True)
        flush_folder(backup.parent)

    def back_up(self) -> None:
        """If there is anything new. A backup that fails is tried again, and stops no work."""
        with suppress(StorageError, OSError, sqlite3.ProgrammingError):
            with self._lock:  # so that no transaction is counted before it is committed
                changes = self._connection.total_changes
            is_new = changes != self._backed_up or not self.backups.newest_first()
            if is_new and self.backups.is_due():
                self._refuse_if_damaged()
                self._refuse_if_gone()
                self.backups.add(self.copy_to)
                self._backed_up = changes

    def drop_old_formats(self, older_than_days: float | None = None) -> None:
        """Delete the copies that were made before migrations."""
        with self._explaining_errors():
            for backup in self.path.parent.glob(f"{glob.escape(self.path.name)}.format-*"):
                with suppress(FileNotFoundError):
                    age = (time.time() - backup.stat().st_mtime) / 86_400
                    if older_than_days is None or age > older_than_days:
                        backup.unlink()

    def copy_to(self, path: Path) -> None:
        """What is committed at this moment, without deleted text. Writers need not wait."""
        with (
            self._explaining_errors(),
            closing(sqlite3.connect(self.path, timeout=_PATIENCE_SECONDS)) as reader,
        ):
            path.unlink(missing_ok=True)
            path.touch(mode=0o600)
            reader.execute("VACUUM INTO ?", [str(path)])
            with path.open("r+b") as file:
                os.fsync(file.fileno())

    def check(self, quickly: bool = False) -> None:
        """Read every page, and raise JournalDamaged if one is wrong."""
        verdict = self.query(f"PRAGMA {'quick' if quickly else 'integrity'}_check(1)")[0][0]
        if verdict != "ok":
            raise self.damaged(verdict.splitlines()[-1])

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk when the block ends. An inner block joins the outer."""
        with self._lock, self._explaining_errors():
            if self._connection.in_transaction:
                yield self._connection
                return
            self._refuse_if_damaged()
            self._refuse_if_gone()
            self._connection.execute("BEGIN IMMEDIATE")
            with self._connection:
                yield self._connection
            self._finish_scrub()

    def query(self, sql: str, values: Sequence[Any] | Mapping[str, Any] = ()) -> list[sqlite3.Row]:
        with self._lock, self._explaining_errors():
            return self._connection.execute(sql, values).fetchall()

    def scrub(self) -> None:
        """Empty the write-ahead log and drop all backups, where erased text would linger."""
        self.drop_old_formats()
        shutil.rmtree(recognised_folder(self.path.parent), ignore_errors=True)
        with self._lock, self._explaining_errors(), self.backups.lock:
            self.backups.drop()
            self._empty_log(0 if self._scrub_mark.exists() else _SCRUB_SECONDS)

    def confirm_scrubbed(self) -> None:
        if self._scrub_mark.exists():
            raise StorageError(
                msg(
                    "What you erased is gone from Thrice, but is still on disk in {path},"
                    " because another program is reading that file.",
                    path=self.path,
                ),
                msg("Close that program. Thrice finishes erasing at its next write or start."),
            )

    def _finish_scrub(self) -> None:
        with suppress(StorageError, OSError):  # the mark stays, for the next chance
            if self._scrub_mark.exists():
                self._empty_log(0)

    def _empty_log(self, seconds: float) -> None:
        """An open read keeps the old pages. The mark then asks every Thrice to try again."""
        with self._lock, self._explaining_errors():
            self.query(f"PRAGMA busy_timeout = {seconds * 1000:.0f}")
            try:
                is_held_up = self.query("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]
            finally:
                self.query(f"PRAGMA busy_timeout = {_PATIENCE_SECONDS * 1000}")
            if is_held_up:
                self._scrub_mark.touch(mode=0o600)
            else:
                self._scrub_mark.unlink(missing_ok=True)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._connection.close()

    def _refuse_if_gone(self) -> None:
        """SQLite would go on writing to a deleted file, and all of that would be lost."""
        if not (self.path.exists() and os.path.samestat(self._file, self.path.stat())):
            raise StorageError(
                msg(
                    "The journal {path} was moved or deleted while Thrice was using it.",
                    path=self.path,
                ),
                msg("Put the data folder back or connect its drive, then start Thrice again."),
            )

    def _refuse_if_damaged(self) -> None:
        if os.path.lexists(self._damage_mark):
            raise self.damaged(msg("a part of it could not be read"))

    def damaged(self, how: object) -> JournalDamaged:
        """The mark stops all writing, in every process, until the journal has been mended."""
        with suppress(OSError):
            self._damage_mark.touch(mode=0o600)
        return JournalDamaged(
            msg("The journal {path} is damaged: {reason}.", path=self.path, reason=how),
            msg("Start Thrice again. It will set the file aside and save what can be read."),
        )

    @contextmanager
    def _explaining_errors(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.ProgrammingError, sqlite3.IntegrityError) as error:
            if self._closed:
                raise StorageError(msg("Thrice has been closed."), msg("Open it again.")) from error
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            name = getattr(error, "sqlite_errorname", "")
            if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise self.damaged(error) from error
            if str(error).startswith(("Could not decode to UTF-8", "unsupported file format")):
                raise self.damaged(msg("it holds bytes that make no sense")) from error
            remedy = msg(
                "Free some disk space, correct the folder's permissions, or set THRICE_HOME."
            )
            if name.startswith("SQLITE_BUSY"):
                remedy = msg("Another program is writing to it. Let that finish, and try again.")
            raise StorageError(
                msg("The journal {path} cannot be used: {error}.", path=self.path, error=error),
                remedy,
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
