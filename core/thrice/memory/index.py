"""Keeps the search tables in step with the journal, and makes them anew when they are damaged."""

import hashlib
import json
import logging
import shutil
import sqlite3
import threading
import time
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from filelock import FileLock, Timeout

from thrice.errors import Stopped, StorageError, ThriceError
from thrice.memory.entries import Entry, Selection
from thrice.memory.relevance import measure_scale, unit_vectors
from thrice.memory.store import ANY_OF, EntryStore
from thrice.memory.tables import Table, TermTable, VectorTable
from thrice.memory.terms import terms_of
from thrice.models.embedder import Embedder
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.models.embedder import Vectors

Result = TypeVar("Result")
log = logging.getLogger(__name__)

_TERMS_AT_ONCE = 4000
_VECTORS_AT_ONCE = 256
_PATIENCE_SECONDS = 30
_NOT_DAMAGE = ("No space left", "Permission denied", "Read-only", "quota", "Too many open files")


def _is_damage(error: Exception) -> bool:
    elsewhere = isinstance(error, ThriceError | sqlite3.Error | MemoryError)
    return not elsewhere and not any(sign in str(error) for sign in _NOT_DAMAGE)


def _searched_text(entry: Entry) -> str:
    """A passage is also found by its heading and its file's name."""
    if entry.source.path is None:
        return _with_occasion(entry)
    return f"{Path(entry.source.path).name} {entry.source.heading or ''}\n{entry.text}"


def _embedded_text(entry: Entry) -> str:
    heading = entry.source.heading
    if heading and heading not in entry.text:
        return f"{heading}\n{entry.text}"
    return _with_occasion(entry)


def _with_occasion(entry: Entry) -> str:
    """A rule seldom has the words of the tasks that it is for, so those are searched too."""
    when = entry.details.get("when")
    return f"{when}\n{entry.text}" if when and isinstance(when, str) else entry.text


class SearchIndex:
    def __init__(self, store: EntryStore, folder: Path, embedder: Embedder | None) -> None:
        self.store = store
        self.problem = ""
        self.repairs = 0
        self._folder = folder
        self._embedder = embedder
        self._journal = str(store.database.query("SELECT token FROM journal_identity")[0][0])
        self.terms = TermTable(folder / "terms", self._journal)
        self._vectors: VectorTable | None = None
        self._checked: set[Path] = set()
        # Readers take it too, as tidying deletes the files that they would be reading.
        self._tables_lock = FileLock(folder / "tables.lock", mode=0o600)
        self._embedding_lock = FileLock(folder / "embedding.lock", mode=0o600)
        self._closing = StopSignal()
        self._background: threading.Thread | None = None
        self._patient_until = 0.0

    def close(self) -> None:
        self._closing.set()
        if self._background:
            self._background.join()

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._folder.mkdir(parents=True, exist_ok=True, mode=0o700)
            with self._tables_lock.acquire(poll_interval=0.005):
                yield
        except ThriceError:
            raise
        except Exception as error:  # LanceDB raises built-in errors of every kind
            raise StorageError(
                f"The search index in {self._folder} cannot be used: {error}.",
                "Free some disk space or correct the folder's permissions. No memory is lost.",
            ) from error

    def mending(self, table: Table, action: Callable[[], Result]) -> Result:
        """Do something with a table. If it proves damaged, empty it and try once more."""
        with self._locked():
            try:
                return action()
            except Exception as error:
                if not _is_damage(error):
                    raise
                log.warning("A search table is damaged, and is being made anew.")
                table.discard()
                self.repairs += 1
                if table is self.terms:
                    self._update_terms(ignore_progress, self._closing)
                return action()

    def _changes(self, table: Table, limit: int) -> dict[str, int]:
        sql = "SELECT entry_id, seq FROM entry_changes WHERE seq > ? ORDER BY seq LIMIT ?"
        rows = self.store.database.query(sql, [table.bookmark().seq, limit])
        return {row["entry_id"]: row["seq"] for row in rows}

    def _backlog(self, table: Table) -> int:
        sql = "SELECT count(*) FROM entry_changes WHERE seq > ?"
        return int(self.store.database.query(sql, [table.bookmark().seq])[0][0])

    def waiting(self) -> int:
        try:
            return self._backlog(self._vector_table() or self.terms)
        except ThriceError as error:
            self.problem = str(error)
            return self.store.count(Selection())

    def _vector_table(self) -> VectorTable | None:
        if self._embedder and self._vectors is None:
            mark = hashlib.sha256(self._embedder.identity().encode()).hexdigest()[:16]
            self._vectors = VectorTable(self._folder / f"vectors-{mark}", self._journal)
        return self._vectors

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Stopped:
            raise
        except ThriceError as error:
            if str(error) != self.problem:
                log.warning("Recall goes by keywords for now. %s", error)
            self.problem = str(error)

    def catch_up(self, on_progress: OnProgress, stop: StopSignal) -> None:
        """An embedder's failure is kept in `problem`, since keywords still work."""
        if table := self._all_but_embedding(on_progress, stop):
            self._update_vectors(table, on_progress, stop)

    def catch_up_briefly(self, stop: StopSignal) -> None:
        """Embedding that takes long goes on in a thread, and nobody waits for the rest of it."""
        if not (table := self._all_but_embedding(ignore_progress, stop)):
            return
        thread = self._background
        if not (thread and thread.is_alive()):
            thread = threading.Thread(target=self._embed_until_closed, args=[table], daemon=True)
            self._patient_until = time.monotonic() + _PATIENCE_SECONDS
            thread.start()
            self._background = thread
        while thread.is_alive() and time.monotonic() < self._patient_until:
            stop.raise_if_set()
            thread.join(0.05)

    def _embed_until_closed(self, table: VectorTable) -> None:
        with suppress(Stopped):
            self._update_vectors(table, ignore_progress, self._closing)

    def _all_but_embedding(self, on_progress: OnProgress, stop: StopSignal) -> VectorTable | None:
        """Returns the vector table if it is behind."""
        self.finish_erasing()
        self.mending(self.terms, lambda: self._update_terms(on_progress, stop))
        with self._noting_problems():
            if table := self._vector_table():
                self.mending(table, lambda: self._check(table))
                return table if self._backlog(table) else None
        return None

    def _check(self, table: Table) -> None:
        """Once: a journal restored from a backup does not hold what the table has seen."""
        if table.folder in self._checked:
            return
        seq, rows = table.bookmark().seq, table.count()
        last, unchanged, changed = self.store.database.query(
            "SELECT (SELECT coalesce(max(seq), 0) FROM entry_changes),"
            " (SELECT count(*) FROM entries) - (SELECT count(*) FROM entry_changes"
            "  CROSS JOIN entries ON id = entry_id WHERE seq > :seq),"
            " (SELECT count(*) FROM entry_changes WHERE seq > :seq)",
            {"seq": seq},
        )[0]
        if seq > last or not unchanged <= rows <= unchanged + changed:
            table.discard()
        self._checked.add(table.folder)

    def _update_terms(self, on_progress: OnProgress, stop: StopSignal) -> None:
        self._check(self.terms)
        total, done = self._backlog(self.terms), 0
        while changes := self._changes(self.terms, _TERMS_AT_ONCE):
            stop.raise_if_set()
            on_progress(Progress("Indexing words", done, max(total, done)))
            entries = list(self.store.by_id(changes).values())
            terms = [" ".join(terms_of(_searched_text(entry))) for entry in entries]
            self.terms.write([*changes], entries, {"terms": terms}, max(changes.values()))
            done += len(changes)
        self.terms.tidy()

    def _update_vectors(
        self, table: VectorTable, on_progress: OnProgress, stop: StopSignal
    ) -> None:
        total, repairs = 0, self.repairs
        with self._noting_problems():
            while backlog := self._backlog(table):
                stop.raise_if_set()
                self._closing.raise_if_set()
                if self.repairs > repairs + 2:
                    raise StorageError(
                        f"The vectors in {table.folder} are damaged again and again.",
                        "Check the disk, then run `thrice memory rebuild`.",
                    )
                total = max(total, backlog)
                on_progress(Progress("Embedding", total - backlog, total))
                # Whoever holds the lock is doing this same work.
                with suppress(Timeout), self._embedding_lock.acquire(timeout=0.2):
                    self._embed_some(table, stop)
            self.mending(table, table.tidy)

    def _embed_some(self, table: VectorTable, stop: StopSignal) -> None:
        start = table.bookmark().seq
        changes = self._changes(table, _VECTORS_AT_ONCE)
        entries = self.store.by_id(changes)
        texts = {key: _embedded_text(entry) for key, entry in entries.items()}
        checksums = {key: zlib.crc32(text.encode()) for key, text in texts.items()}
        known = self.mending(table, lambda: table.vectors([*entries]))
        vectors = {key: old for key, (checksum, old) in known.items() if checksum == checksums[key]}
        if missing := [key for key in entries if key not in vectors]:
            fresh = self._embed([texts[key] for key in missing], stop)
            vectors.update(zip(missing, fresh, strict=True))

        def write() -> None:
            if not changes or table.bookmark().seq != start:
                return
            # What changed meanwhile, or was forgotten, comes round again.
            rows = self.store.database.query(
                f"SELECT entry_id FROM entry_changes WHERE seq IN {ANY_OF}",
                [json.dumps([*changes.values()])],
            )
            ids = [key for (key,) in rows if key in entries]
            columns = table.columns([checksums[k] for k in ids], [vectors[k] for k in ids])
            table.write([*changes], [entries[k] for k in ids], columns, max(changes.values()))

        self.mending(table, write)

    def _embed(self, texts: Sequence[str], stop: StopSignal, query: bool = False) -> "Vectors":
        assert self._embedder
        vectors = unit_vectors(self._embedder.embed(texts, stop, query=query))
        self.problem = ""
        return vectors

    def meaning_of(self, query: str, stop: StopSignal) -> "Meaning | None":
        """None while there is no embedder that works."""
        with self._noting_problems():
            if not (self._embedder and (table := self._vector_table())):
                return None
            if not (scale := table.bookmark().scale):
                scale = measure_scale(self._embedder, stop)
                with self._locked():
                    table.bookmark().model_copy(update={"scale": scale}).save(table.folder)
            return Meaning(self, table, self._embed([query], stop, query=True)[0], scale)
        return None

    def closeness(self, text: str, others: Sequence[str], stop: StopSignal) -> list[float] | None:
        with self._noting_problems():
            if meaning := self.meaning_of(text, stop):
                unrelated, related = meaning.scale
                cosines = self._embed(others, stop) @ meaning.vector
                return [(float(cosine) - unrelated) / (related - unrelated) for cosine in cosines]
        return None

    def finish_erasing(self) -> None:
        """Also completes a forgetting that a crash interrupted."""
        if not self.store.database.query("SELECT 1 FROM entry_erasures LIMIT 1"):
            return
        with self._locked():
            ids = [row[0] for row in self.store.database.query("SELECT * FROM entry_erasures")]
            others = [VectorTable(path, self._journal) for path in self._folder.glob("vectors-*")]
            for table in [self.terms, *others]:
                try:
                    table.erase(ids)
                except Exception:  # removing the whole table erases too
                    table.discard()
            self._vectors = None
            with self.store.database.transaction() as connection:
                # An entry that lost only a quotation is indexed again.
                keys = [(key,) for key in ids]
                connection.executemany("REPLACE INTO entry_changes (entry_id) VALUES (?)", keys)
                connection.executemany("DELETE FROM entry_erasures WHERE entry_id = ?", keys)
        self.store.database.scrub()

    def discard(self) -> None:
        with self._locked():
            self.terms.discard()
            for path in self._folder.glob("vectors-*"):
                shutil.rmtree(path)


@dataclass(frozen=True)
class Meaning:
    """A query's vector, and the table in which to look for it."""

    index: SearchIndex
    table: VectorTable
    vector: "Vectors"
    scale: tuple[float, float]

    def nearest(self, selection: Selection, limit: int) -> list[str]:
        table = self.table
        return self.index.mending(table, lambda: table.nearest(self.vector, selection, limit))

    def of(self, ids: Sequence[str]) -> dict[str, float]:
        """About 0 for an unrelated entry, and about 1 for one that answers."""
        unrelated, related = self.scale
        rows = self.index.mending(self.table, lambda: self.table.vectors(ids))
        return {
            key: (float(vector @ self.vector) - unrelated) / (related - unrelated)
            for key, (_, vector) in rows.items()
        }
