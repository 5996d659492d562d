"""Entries as rows of the journal, which is their master copy."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from sqlite3 import Row
from typing import Any

from thrice.errors import InputError
from thrice.journal import Database
from thrice.memory.entries import Action, Entry, EntrySource, Revision, Selection, Use
from thrice.memory.language.statements import fingerprint, topic_of
from thrice.messages import msg

# One bound JSON array stands for a list of any length.
ANY_OF = "(SELECT value FROM json_each(?))"
CLAIM_KINDS = ("fact", "rule")  # the kinds that can contradict each other
_PAGE = 1000


def now() -> datetime:
    return datetime.now(UTC)


class EntryStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    def where(self, condition: str, values: Sequence[Any] = ()) -> list[Entry]:
        rows = self.database.query(f"SELECT * FROM entries WHERE {condition}", values)
        return [_entry_from(row) for row in rows]

    def get(self, entry_id: str) -> Entry | None:
        return self.by_id([entry_id]).get(entry_id)

    def require(self, entry_id: str) -> Entry:
        if entry := self.get(entry_id):
            return entry
        raise InputError(
            msg("There is no memory {memory_id!r}.", memory_id=entry_id),
            msg("`thrice memory list` shows them."),
        )

    def by_id(self, ids: Iterable[str]) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.where(f"id IN {ANY_OF}", [json.dumps([*ids])])}

    def page(self, selection: Selection, limit: int | None, offset: int) -> list[Entry]:
        condition, values = _condition(selection)
        # Skipping is done in a narrow index, so that the last page is as quick as the first.
        return self.where(
            "number IN (SELECT number FROM entries INDEXED BY entries_for_listing"
            f" WHERE {condition} ORDER BY number DESC LIMIT ? OFFSET ?) ORDER BY number DESC",
            [*values, -1 if limit is None else min(limit, sys.maxsize), min(offset, sys.maxsize)],
        )

    def oldest_first(self, selection: Selection) -> Iterator[Entry]:
        condition, values = _condition(selection)
        for start in range(0, self.last_number(), _PAGE):
            yield from self.where(
                "number IN (SELECT number FROM entries INDEXED BY entries_for_listing"
                f" WHERE number > ? AND number <= ? AND {condition}) ORDER BY number",
                [start, start + _PAGE, *values],
            )

    def pinned(self, selection: Selection) -> list[Entry]:
        condition, values = _condition(selection)
        return self.where(
            "number IN (SELECT number FROM entries INDEXED BY entries_pinned"
            f" WHERE pinned AND {condition}) ORDER BY number DESC",
            values,
        )

    def last_number(self) -> int:
        return int(self.database.query("SELECT coalesce(max(number), 0) FROM entries")[0][0])

    def count(self, selection: Selection, at_most: int = -1) -> int:
        condition, values = _condition(selection)
        sql = f"SELECT count(*) FROM (SELECT 1 FROM entries WHERE {condition} LIMIT ?)"
        return int(self.database.query(sql, [*values, at_most])[0][0])

    def around(self, ids: Iterable[str], reach: int) -> list[Entry]:
        """These entries, and those written up to `reach` places before and after them."""
        return self.where(
            "number IN (SELECT near.number FROM entries AS hit"
            " CROSS JOIN entries AS near INDEXED BY entries_in_order"
            " ON near.namespace = hit.namespace AND near.kind = hit.kind AND near.path IS hit.path"
            " AND near.position BETWEEN hit.position - ? AND hit.position + ?"
            f" WHERE hit.id IN {ANY_OF})",
            [reach, reach, json.dumps([*ids])],
        )

    def next_position(self, namespace: str, kind: str, path: str | None) -> int:
        rows = self.database.query(
            "SELECT coalesce(max(position) + 1, 0) FROM entries"
            " WHERE namespace = ? AND kind = ? AND path IS ?",
            [namespace, kind, path],
        )
        return int(rows[0][0])

    def insert(self, entry: Entry) -> None:
        fields = dict(entry)
        row = _stored(dict(fields.pop("source")) | fields | _keys(entry.text, entry.kind))
        self.execute(
            f"INSERT INTO entries ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})",
            [*row.values()],
        )

    def update(self, entry: Entry, **columns: Any) -> Entry:
        if "text" in columns:
            columns |= _keys(columns["text"], entry.kind)
        row = _stored(columns)
        assignments = ", ".join(f"{column} = ?" for column in row)
        self.execute(f"UPDATE entries SET {assignments} WHERE id = ?", [*row.values(), entry.id])
        return self.require(entry.id)

    def delete(self, ids: Iterable[str]) -> None:
        self.execute(f"DELETE FROM entries WHERE id IN {ANY_OF}", [json.dumps([*ids])])

    def queue_erasure(self, entry: Entry) -> None:
        """The search tables are to lose every trace of what it has said so far."""
        self.execute("INSERT OR IGNORE INTO entry_erasures VALUES (?)", [entry.id])

    def erasures(self) -> list[str]:
        return [entry_id for (entry_id,) in self.database.query("SELECT * FROM entry_erasures")]

    def erased(self, ids: Iterable[str]) -> None:
        keys = [(entry_id,) for entry_id in ids]
        with self.database.transaction() as connection:
            # An entry that lost only a quotation is indexed again.
            connection.executemany("REPLACE INTO entry_changes (entry_id) VALUES (?)", keys)
            connection.executemany("DELETE FROM entry_erasures WHERE entry_id = ?", keys)

    def note(
        self, entry: Entry, action: Action, *, text: str | None = None, other: Entry | None = None
    ) -> None:
        revision = Revision(
            at=now(), action=action, text=text, other_id=other.id if other else None
        )
        self.add_revision(entry.id, revision)

    def add_revision(self, entry_id: str, revision: Revision) -> None:
        values = [entry_id, *_stored(dict(revision)).values()]
        self.execute("INSERT INTO entry_history VALUES (?, ?, ?, ?, ?)", values)

    def revisions(self, entry_id: str) -> list[Revision]:
        sql = "SELECT * FROM entry_history WHERE entry_id = ? ORDER BY rowid"
        return [Revision(**row) for row in self.database.query(sql, [entry_id])]

    def add_use(self, entry_id: str, use: Use) -> bool:
        """False if this run has used the entry before."""
        values = [entry_id, *_stored(dict(use)).values()]
        return self.execute("INSERT OR IGNORE INTO entry_uses VALUES (?, ?, ?, ?)", values) > 0

    def uses(self, entry_id: str) -> list[Use]:
        sql = "SELECT * FROM entry_uses WHERE entry_id = ? ORDER BY rowid"
        return [Use(**row) for row in self.database.query(sql, [entry_id])]

    def execute(self, sql: str, values: Sequence[Any] = ()) -> int:
        """Returns the number of rows changed."""
        with self.database.transaction() as connection:
            return connection.execute(sql, values).rowcount


def _condition(selection: Selection) -> tuple[str, list[str]]:
    allowed = selection.allowed()
    tests = [f"{column} IN ({', '.join('?' * len(allowed[column]))})" for column in allowed]
    return " AND ".join(tests) or "1", [value for values in allowed.values() for value in values]


def _keys(text: str, kind: str) -> dict[str, int | None]:
    return {
        "fingerprint": fingerprint(text),
        "topic": topic_of(text) if kind in CLAIM_KINDS else None,
    }


def _stored(fields: dict[str, Any]) -> dict[str, Any]:
    row = dict(fields)
    for column, value in fields.items():
        if isinstance(value, datetime):
            row[column] = value.astimezone(UTC).isoformat()
        elif isinstance(value, dict):
            row[column] = json.dumps(value)
    return row


def _entry_from(row: Row) -> Entry:
    fields = dict(row)
    fields["details"] = json.loads(fields["details"])
    fields["source"] = EntrySource.model_validate(fields)
    return Entry.model_validate(fields)
