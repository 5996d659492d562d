"""Numbered records in the journal, of which the latest are kept."""

import json
from contextlib import suppress
from typing import Generic, TypeVar

from thrice.errors import InputError, StorageError
from thrice.journal import Database
from thrice.messages import msg, with_messages
from thrice.reflection.records import Pass, TrialReport

Record = TypeVar("Record", Pass, TrialReport)

VERSION = 1
KEPT = 500


class Log(Generic[Record]):
    def __init__(self, database: Database, table: str, kind: type[Record]) -> None:
        self._database, self._table = database, table
        self._kind: type[Record] = kind

    def save(self, record: Record) -> Record:
        """One without an id gets the next."""
        body = json.dumps({"version": VERSION} | record.to_record())
        with self._database.transaction() as connection:
            (number,) = connection.execute(
                f"REPLACE INTO {self._table} VALUES (?, ?) RETURNING id", [record.id or None, body]
            ).fetchone()
            connection.execute(f"DELETE FROM {self._table} WHERE id <= ?", [number - KEPT])
        return record.model_copy(update={"id": number})

    def latest(self, limit: int) -> list[Record]:
        return self._where("1 ORDER BY id DESC LIMIT ?", min(limit, KEPT))

    def get(self, number: int) -> Record:
        for record in self._where("id = ?", str(number)):
            return record
        raise InputError(
            msg("The log has no number {number}.", number=number), msg("Choose one that it lists.")
        )

    def _where(self, condition: str, value: object) -> list[Record]:
        rows = self._database.query(f"SELECT * FROM {self._table} WHERE {condition}", [value])
        stored = [with_messages(json.loads(body)) | {"id": number} for number, body in rows]
        if any(fields.get("version", VERSION) > VERSION for fields in stored):
            raise StorageError(msg("The log is from a newer Thrice."), msg("Upgrade Thrice."))
        records = []
        for fields in stored:
            with suppress(ValueError):  # a damaged one must not hold up the next
                records.append(self._kind.model_validate(fields))
        return records
