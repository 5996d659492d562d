"""The library's rows in the journal."""

import os
from collections.abc import Sequence
from pathlib import Path
from sqlite3 import Row
from typing import Any

from thrice.journal import Database
from thrice.memory.entries import Selection
from thrice.memory.library import fingerprints
from thrice.memory.library.records import FileState, LibraryFile, LibraryItem
from thrice.memory.library.scanning import Found
from thrice.messages import to_column

# A path and all that lies under it, with the values of `_subtree`.
_WITHIN = "(path = ? OR (path >= ? AND path < ?))"
_COUNTED: tuple[FileState, ...] = ("imported", "waiting", "unreadable", "left_out")


def _subtree(path: str) -> list[str]:
    folder = path.rstrip(os.sep)
    return [path, folder + os.sep, folder + chr(ord(os.sep) + 1)]


class Catalogue:
    def __init__(self, database: Database) -> None:
        self.database = database

    def _execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        with self.database.transaction() as connection:
            connection.execute(sql, values)

    def items(self, namespace: str | None = None) -> list[LibraryItem]:
        """Those that `namespace` sees, without their counts."""
        visible = Selection(namespace).namespaces
        rows = self.database.query("SELECT * FROM library_items ORDER BY path")
        return [LibraryItem(**row) for row in rows if not visible or row["namespace"] in visible]

    def item(self, item_id: int) -> LibraryItem | None:
        rows = self.database.query("SELECT * FROM library_items WHERE id = ?", [item_id])
        return LibraryItem(**rows[0]) if rows else None

    def nearest_item(self, path: Path, namespace: str) -> LibraryItem | None:
        """A file belongs to the innermost item around it."""
        sql = "SELECT * FROM library_items WHERE namespace = ? AND path = ?"
        for candidate in (path, *path.parents):
            if rows := self.database.query(sql, [namespace, str(candidate)]):
                return LibraryItem(**rows[0])
        return None

    def counted(self, item: LibraryItem) -> LibraryItem:
        by_state = "SELECT state, count(*) FROM library_files WHERE item_id = ? GROUP BY state"
        files = {row[0]: row[1] for row in self.database.query(by_state, [item.id])}
        counts: dict[str, int] = {state: files.get(state, 0) for state in _COUNTED}
        counts["left_out"] += files.get("removed", 0)
        sql = "SELECT count(entry_id) FROM library_passages WHERE item_id = ?"
        counts["passages"] = self.database.query(sql, [item.id])[0][0]
        return item.model_copy(update=counts)

    def enter(self, path: Path, namespace: str, watch: bool, include_private: bool) -> int:
        """Add an item, or take a second look at one. Returns its id."""
        with self.database.transaction() as connection:
            outer = self.nearest_item(path, namespace)
            watch = watch or bool(outer and outer.watched)
            include_private = include_private or bool(outer and outer.include_private)
            item_id: int = connection.execute(
                "INSERT INTO library_items"
                " (path, namespace, is_folder, watched, include_private, unfinished)"
                " VALUES (?, ?, ?, ?, ?, 1) ON CONFLICT DO UPDATE SET unfinished = 1,"
                " is_folder = excluded.is_folder, include_private = excluded.include_private"
                " RETURNING id",
                [str(path), namespace, path.is_dir(), watch, include_private],
            ).fetchall()[0][0]
            if watch:
                self.set_watched(str(path), namespace, True)
            if outer:  # which hands over the files that now belong to this one
                for table in ("library_files", "library_passages"):
                    sql = f"UPDATE {table} SET item_id = ? WHERE item_id = ? AND {_WITHIN}"
                    connection.execute(sql, [item_id, outer.id, *_subtree(str(path))])
            # Asking again is how a removed or an unreadable file gets another try.
            connection.execute(
                "DELETE FROM library_files WHERE item_id = ?"
                " AND (state IN ('unreadable', 'left_out') OR (state = 'removed' AND path = ?))",
                [item_id, str(path)],
            )
            return item_id

    def set_watched(self, path: str, namespace: str, watched: bool) -> None:
        sql = f"UPDATE library_items SET watched = ? WHERE namespace = ? AND {_WITHIN}"
        self._execute(sql, [watched, namespace, *_subtree(path)])

    def set_problem(self, item: LibraryItem, problem: str) -> None:
        if problem != item.problem:
            sql = "UPDATE library_items SET problem = ? WHERE id = ?"
            self._execute(sql, [to_column(problem), item.id])

    def finish(self, item: LibraryItem) -> None:
        self._execute("UPDATE library_items SET unfinished = 0 WHERE id = ?", [item.id])

    def hold_waiting(self, item: LibraryItem) -> None:
        self._execute(
            "UPDATE library_items SET unfinished = 1 WHERE id = ? AND EXISTS"
            " (SELECT 1 FROM library_files WHERE item_id = id AND state = 'waiting')",
            [item.id],
        )

    def rows(self, item: LibraryItem, state: FileState | None = None) -> dict[str, Row]:
        condition, values = (" AND state = ?", [state]) if state else ("", [])
        sql = f"SELECT * FROM library_files WHERE item_id = ?{condition} ORDER BY path"
        return {row["path"]: row for row in self.database.query(sql, [item.id, *values])}

    def is_waiting(self, item: LibraryItem, path: str) -> bool:
        sql = "SELECT 1 FROM library_files WHERE item_id = ? AND path = ? AND state = 'waiting'"
        return bool(self.database.query(sql, [item.id, path]))

    def files(
        self, item_id: int, states: Sequence[FileState], limit: int | None, offset: int
    ) -> list[LibraryFile]:
        condition = f" AND state IN ({', '.join('?' * len(states))})" if states else ""
        rows = self.database.query(
            "SELECT path, state, reason, size, (SELECT count(entry_id) FROM library_passages AS p"
            " WHERE p.item_id = f.item_id AND p.path = f.path) AS passages FROM"
            f" (SELECT * FROM library_files WHERE item_id = ?{condition}"
            " ORDER BY path LIMIT ? OFFSET ?) AS f",
            [item_id, *states, -1 if limit is None else limit, offset],
        )
        return [LibraryFile(**row) for row in rows]

    def record(self, item: LibraryItem, found: Found, digest: str | None = None) -> None:
        reason = to_column(found.reason)
        self._execute(
            "REPLACE INTO library_files VALUES (?, ?, ?, ?, ?, ?, ?)",
            [item.id, found.path, found.state, reason, found.size, found.stamp, digest],
        )

    def drop_row(self, item: LibraryItem, path: str) -> None:
        self._execute("DELETE FROM library_files WHERE item_id = ? AND path = ?", [item.id, path])

    def forgotten_sentences(self, item: LibraryItem, path: str) -> set[bytes]:
        """A link outlives its forgotten entry. A sentence that another passage has stays in."""
        sql = "SELECT sentences, entry_id FROM library_passages WHERE item_id = ? AND path = ?"
        rows = self.database.query(sql, [item.id, path])
        forgotten = fingerprints.unpack(hashes for hashes, entry_id in rows if not entry_id)
        return forgotten - fingerprints.unpack(hashes for hashes, entry_id in rows if entry_id)

    def link(self, item: LibraryItem, path: str, entry_id: str, text: str) -> None:
        values = [item.id, path, entry_id, fingerprints.hash_sentences(text)]
        self._execute("INSERT INTO library_passages VALUES (?, ?, ?, ?)", values)

    def unlink(self, item: LibraryItem, path: str) -> None:
        """Call before the library deletes passages itself, or they would count as forgotten."""
        self._execute(
            "DELETE FROM library_passages WHERE item_id = ? AND path = ? AND entry_id NOTNULL",
            [item.id, path],
        )

    def relink(self, item: LibraryItem, path: str, new_path: str) -> None:
        sql = "UPDATE library_passages SET path = ? WHERE item_id = ? AND path = ?"
        self._execute(sql, [new_path, item.id, path])

    def share_forgotten(self, item: LibraryItem, path: str, heirs: Sequence[str]) -> None:
        if hashes := b"".join(self.forgotten_sentences(item, path)):
            for heir in heirs:
                sql = "INSERT INTO library_passages VALUES (?, ?, NULL, ?)"
                self._execute(sql, [item.id, heir, hashes])

    def remove(self, path: str, namespace: str) -> int:
        """Drop all that is at or under `path`. Returns how many rows and items there were."""
        mine = "item_id IN (SELECT id FROM library_items WHERE namespace = ?)"
        values = [namespace, *_subtree(path)]
        with self.database.transaction() as connection:
            connection.execute(f"DELETE FROM library_passages WHERE {mine} AND {_WITHIN}", values)
            files = f"DELETE FROM library_files WHERE {mine} AND {_WITHIN}"
            items = f"DELETE FROM library_items WHERE namespace = ? AND {_WITHIN}"
            return sum(connection.execute(sql, values).rowcount for sql in (files, items))

    def queue_erasure(self, path: str, namespace: str, *, subtree: bool = False) -> int:
        """Returns the number of files that have passages to erase."""
        condition, values = (_WITHIN, _subtree(path)) if subtree else ("path = ?", [path])
        with self.database.transaction() as connection:
            return connection.execute(
                "REPLACE INTO library_erasures SELECT DISTINCT namespace, path FROM entries"
                f" WHERE namespace = ? AND kind = 'passage' AND {condition}",
                [namespace, *values],
            ).rowcount

    def erasures(self) -> dict[str, list[str]]:
        """The paths in each namespace."""
        queued: dict[str, list[str]] = {}
        for namespace, path in self.database.query("SELECT * FROM library_erasures"):
            queued.setdefault(namespace, []).append(path)
        return queued

    def erased(self, paths: Sequence[str], namespace: str) -> None:
        with self.database.transaction() as connection:
            sql = "DELETE FROM library_erasures WHERE namespace = ? AND path = ?"
            connection.executemany(sql, [(namespace, path) for path in paths])
