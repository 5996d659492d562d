"""Search by meaning: embedding what was written, and a query. An embedder may fail at any time."""

import hashlib
import json
import logging
import threading
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from thrice.errors import Stopped, StorageError, ThriceError
from thrice.memory.entries import Selection
from thrice.memory.index import searched
from thrice.memory.index.lance_tables import VectorTable
from thrice.memory.index.relevance import measure_scale, unit_vectors
from thrice.memory.index.table_folder import TableFolder
from thrice.memory.ledger.store import ANY_OF, EntryStore
from thrice.messages import msg
from thrice.models.embedder import Embedder
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.models.embedder import Vectors

_log = logging.getLogger(__name__)

_AT_ONCE = 256  # entries
_PATIENCE_SECONDS = 30
_MOST_REPAIRS = 2  # in one catching up


@dataclass(frozen=True)
class Meaning:
    """A query's vector, and the table in which to look for it."""

    folder: TableFolder
    table: VectorTable
    vector: "Vectors"
    scale: tuple[float, float]

    def nearest(self, selection: Selection, limit: int) -> list[str]:
        table = self.table
        return self.folder.mending(table, lambda: table.nearest(self.vector, selection, limit))

    def of(self, ids: Sequence[str]) -> dict[str, float]:
        rows = self.folder.mending(self.table, lambda: self.table.vectors(ids))
        return {key: self.closeness(vector) for key, (_, vector) in rows.items()}

    def closeness(self, vector: "Vectors") -> float:
        """About 0 for an unrelated text, and about 1 for one that answers."""
        unrelated, related = self.scale
        return (float(vector @ self.vector) - unrelated) / (related - unrelated)


class VectorIndex:
    """An embedder's failure is kept in `problem` and not raised, since keywords still work."""

    def __init__(self, store: EntryStore, folder: TableFolder, embedder: Embedder | None) -> None:
        self.problem = ""
        self._store = store
        self._folder = folder
        self._embedder = embedder
        self._table: VectorTable | None = None
        self._embedding_lock = FileLock(folder.path / "embedding.lock", mode=0o600)
        self._closing = StopSignal()
        self._background: threading.Thread | None = None
        self._background_lock = threading.Lock()
        self._patient_until = 0.0

    def close(self) -> None:
        self._closing.set()
        with self._background_lock:
            if self._background:
                self._background.join()

    def table(self) -> VectorTable | None:
        """Each embedder has its own. Raises if the embedder cannot say which it is."""
        if self._embedder and self._table is None:
            mark = hashlib.sha256(self._embedder.identity().encode()).hexdigest()[:16]
            self._table = self._folder.vector_table(mark)
        return self._table

    def release_table(self) -> None:
        """Its caches may hold what has been erased."""
        self._table = None

    def meaning_of(self, query: str, stop: StopSignal) -> Meaning | None:
        """None while there is no embedder that works."""
        with self._noting_problems():
            if not (self._embedder and (table := self.table())):
                return None
            if not (scale := table.bookmark().scale):
                scale = measure_scale(self._embedder, stop)
                with self._folder.locked():
                    table.bookmark().model_copy(update={"scale": scale}).save(table.folder)
            return Meaning(self._folder, table, self._embed([query], stop, query=True)[0], scale)
        return None

    def closeness(self, text: str, others: Sequence[str], stop: StopSignal) -> list[float] | None:
        with self._noting_problems():
            if meaning := self.meaning_of(text, stop):
                return [meaning.closeness(vector) for vector in self._embed(others, stop)]
        return None

    def catch_up(self, on_progress: OnProgress, stop: StopSignal) -> None:
        if table := self._table_if_behind():
            self._fill(table, on_progress, stop)

    def catch_up_briefly(self, stop: StopSignal) -> None:
        """Embedding that takes long goes on in a thread, and nobody waits for the rest of it."""
        if (table := self._table_if_behind()) and (thread := self._filling(table)):
            while thread.is_alive() and time.monotonic() < self._patient_until:
                stop.raise_if_set()
                thread.join(0.05)

    def _filling(self, table: VectorTable) -> threading.Thread | None:
        """The one thread that fills the table, which is started if need be."""

        def fill() -> None:
            with suppress(Stopped):
                self._fill(table, ignore_progress, self._closing)

        with self._background_lock:
            if not (self._closing.is_set or (self._background and self._background.is_alive())):
                self._patient_until = time.monotonic() + _PATIENCE_SECONDS
                self._background = threading.Thread(target=fill, name="embedding", daemon=True)
                self._background.start()
            return self._background

    def _table_if_behind(self) -> VectorTable | None:
        with self._noting_problems():
            if table := self.table():
                self._folder.mending(table, lambda: self._folder.check(table))
                return table if self._folder.backlog(table) else None
        return None

    def _fill(self, table: VectorTable, on_progress: OnProgress, stop: StopSignal) -> None:
        total, repairs = 0, self._folder.repairs
        with self._noting_problems():
            while backlog := self._folder.backlog(table):
                stop.raise_if_set()
                self._closing.raise_if_set()
                if self._folder.repairs > repairs + _MOST_REPAIRS:
                    raise StorageError(
                        msg(
                            "The vectors in {folder} are damaged again and again.",
                            folder=table.folder,
                        ),
                        msg("Check the disk, then run `thrice memory rebuild`."),
                    )
                total = max(total, backlog)
                on_progress(Progress(msg("Embedding"), total - backlog, total))
                # Whoever holds the lock is doing this same work.
                with suppress(Timeout), self._embedding_lock.acquire(timeout=0.2):
                    self._embed_some(table, stop)
            self._folder.mending(table, table.tidy)

    def _embed_some(self, table: VectorTable, stop: StopSignal) -> None:
        """The tables are not locked while the embedder works, so searches go on."""
        start = table.bookmark().seq
        changes = self._folder.changes(table, _AT_ONCE)
        entries = self._store.by_id(changes)
        texts = {key: searched.for_embedding(entry) for key, entry in entries.items()}
        checksums = {key: zlib.crc32(text.encode()) for key, text in texts.items()}
        known = self._folder.mending(table, lambda: table.vectors([*entries]))
        vectors = {key: old for key, (checksum, old) in known.items() if checksum == checksums[key]}
        if missing := [key for key in entries if key not in vectors]:
            fresh = self._embed([texts[key] for key in missing], stop)
            vectors.update(zip(missing, fresh, strict=True))

        def write() -> None:
            if not changes or table.bookmark().seq != start:
                return
            # What changed meanwhile, or was forgotten, comes round again.
            rows = self._store.database.query(
                f"SELECT entry_id FROM entry_changes WHERE seq IN {ANY_OF}",
                [json.dumps([*changes.values()])],
            )
            ids = [key for (key,) in rows if key in entries]
            columns = table.columns([checksums[k] for k in ids], [vectors[k] for k in ids])
            table.write([*changes], [entries[k] for k in ids], columns, max(changes.values()))

        self._folder.mending(table, write)

    def _embed(self, texts: Sequence[str], stop: StopSignal, query: bool = False) -> "Vectors":
        assert self._embedder
        vectors = unit_vectors(self._embedder.embed(texts, stop, query=query))
        self.problem = ""
        return vectors

    @contextmanager
    def _noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Stopped:
            raise
        except ThriceError as error:
            if str(error) != self.problem:
                _log.warning("Recall goes by keywords for now. %s", error)
            self.problem = str(error)
