"""The two LanceDB tables, of terms and of vectors. Callers hold the folder's lock.

Each follows the journal at its own pace, so keyword search never waits for an embedder.
"""

import os
import shutil
import time
from collections.abc import Sequence
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
import pyarrow as pa

from thrice.memory.entries import Entry, Selection
from thrice.memory.index.bookmarks import Bookmark
from thrice.messages import msg
from thrice.models.heap import release_free_memory

if TYPE_CHECKING:
    from thrice.models.embedder import Vectors

# LanceDB reads this once. Its warnings are about its own workings, and would fill a terminal.
os.environ.setdefault("LANCEDB_LOG", "error")

import lancedb
from lancedb.expr import col
from lancedb.index import FTS, Bitmap, BTree, IvfSq
from lancedb.query import MatchQuery

_NAME = "entries"
_FILTERED = ("namespace", "state", "kind")
_WRITES_BETWEEN_TIDYING = 16
_ROWS_BETWEEN_TIDYING = 500
_ROWS_WORTH_AN_INDEX = 4000
_PARTITION_ROWS = 1000
_PROBES = 20
_SMALL_FILES = {"target_rows_per_fragment": 8192}  # compacting or erasing rewrites only these
_CACHE_BYTES = 64 * 2**20  # LanceDB's own default is several gigabytes
_AT_ONCE = timedelta(milliseconds=1)  # zero warns of other readers, which our lock rules out


class Match(NamedTuple):
    score: float  # BM25
    terms: list[str]


class Table:
    def __init__(self, folder: Path, journal: str) -> None:
        self.folder = folder
        self._journal = journal
        self._handle: Any = None
        self._handle_of = ""

    def bookmark(self) -> Bookmark:
        return Bookmark.read(self.folder, self._journal)

    def discard(self) -> None:
        self._handle = None
        Bookmark.remove(self.folder)
        if self.folder.exists():
            shutil.rmtree(self.folder)

    def _connect(self) -> Any:
        caches = lancedb.Session(_CACHE_BYTES, _CACHE_BYTES // 4)
        return lancedb.connect(self.folder, read_consistency_interval=timedelta(0), session=caches)

    def _open(self) -> Any:
        """None until something was written. Another process may have made the table anew."""
        bookmark = self.bookmark()
        if not bookmark.table:
            return None
        if self._handle is None or self._handle_of != bookmark.table:
            pa.default_memory_pool().release_unused()
            release_free_memory()
            self._handle, self._handle_of = self._connect().open_table(_NAME), bookmark.table
        if self._handle.version < bookmark.table_version:
            raise OSError(msg("The last writes never reached the disk"))
        return self._handle

    def count(self) -> int:
        table = self._open()
        return 0 if table is None else int(table.count_rows())

    def fetch(self, ids: Sequence[str], columns: Sequence[str]) -> Any:
        table = self._open()
        if table is None or not ids:
            return pa.table({name: [] for name in ("id", *columns)})
        query = table.search().where(col("id").isin(ids)).select(["id", *columns])
        return query.limit(None).to_arrow()

    def write(
        self, changed: Sequence[str], entries: Sequence[Entry], columns: dict[str, Any], seq: int
    ) -> None:
        """Replace the rows of the `changed` ids by those of the entries that still exist."""
        fields = {name: [getattr(e, name) for e in entries] for name in ("id", *_FILTERED)}
        table, bookmark = self._open(), self.bookmark()
        if table is not None:
            if present := self.fetch(changed, [])["id"].to_pylist():
                table.delete(col("id").isin(present))
            if entries:
                table.add(pa.table(fields | columns))
        elif entries:
            self.discard()
            self.folder.mkdir(parents=True, mode=0o700)
            table = self._connect().create_table(_NAME, pa.table(fields | columns))
            self._index(table)
            bookmark = bookmark.for_new_table()
        bookmark.seq = seq
        bookmark.untidy_writes += 1
        bookmark.untidy_rows += len(changed)
        self._save(bookmark, table)

    def tidy(self) -> None:
        """Compact and index, once enough has been written to slow searches down."""
        bookmark = self.bookmark()
        due = (
            bookmark.untidy_writes >= _WRITES_BETWEEN_TIDYING
            or bookmark.untidy_rows >= _ROWS_BETWEEN_TIDYING
        )
        if not due or (table := self._open()) is None:
            return
        rows = table.count_rows()
        if rows >= max(_ROWS_WORTH_AN_INDEX, 2 * bookmark.indexed_rows):
            self._index(table)
            bookmark.indexed_rows = rows
        self._compact(table, bookmark)

    def erase(self, ids: Sequence[str]) -> None:
        """Without all of this, a deleted row stays in its file, the indexes and old versions."""
        if (table := self._open()) is None:
            self.discard()
            return
        for start in range(0, len(ids), 1000):
            table.delete(col("id").isin(ids[start : start + 1000]))
        if not table.count_rows():
            self.discard()
            return
        for index in table.list_indices():
            table.drop_index(index.name)
        table.optimize(compaction_options=_SMALL_FILES | {"materialize_deletions_threshold": 0.0})
        self._index(table)
        time.sleep(0.05)  # so that even a coarse clock finds the old versions old
        self._compact(table, self.bookmark())

    def _compact(self, table: Any, bookmark: Bookmark) -> None:
        table.optimize(
            cleanup_older_than=_AT_ONCE, delete_unverified=True, compaction_options=_SMALL_FILES
        )
        bookmark.untidy_writes = bookmark.untidy_rows = 0
        self._save(bookmark, table)
        self._handle = None  # its caches are full of what has just been replaced

    def _index(self, table: Any) -> None:
        if table.count_rows() >= _ROWS_WORTH_AN_INDEX:
            table.create_index("id", config=BTree())
            for column in _FILTERED:
                table.create_index(column, config=Bitmap())

    def _save(self, bookmark: Bookmark, table: Any) -> None:
        bookmark.table_version = 0 if table is None else table.version
        bookmark.save(self.folder)

    @staticmethod
    def _within(query: Any, selection: Selection) -> Any:
        tests = [col(name).isin(values) for name, values in selection.allowed().items()]
        if not tests:
            return query
        condition = tests.pop()
        for test in tests:
            condition &= test
        return query.where(condition, prefilter=True)


class TermTable(Table):
    def _index(self, table: Any) -> None:
        super()._index(table)
        # The terms come ready made, so that ranking sees the same ones as the index.
        config = FTS(
            base_tokenizer="whitespace",
            max_token_length=None,
            lower_case=False,
            stem=False,
            remove_stop_words=False,
            ascii_folding=False,
        )
        table.create_index("terms", config=config)

    def best(self, terms: Sequence[str], selection: Selection, limit: int) -> dict[str, Match]:
        """By id, the best first."""
        if not terms or (table := self._open()) is None:
            return {}
        query = table.search(MatchQuery(" ".join(terms), "terms"), query_type="fts")
        rows = self._within(query, selection).select(["id", "terms", "_score"]).limit(limit)
        return {row["id"]: Match(row["_score"], row["terms"].split()) for row in rows.to_list()}

    def terms(self, ids: Sequence[str]) -> dict[str, list[str]]:
        return {row["id"]: row["terms"].split() for row in self.fetch(ids, ["terms"]).to_pylist()}


class VectorTable(Table):
    def _index(self, table: Any) -> None:
        super()._index(table)
        if (rows := table.count_rows()) >= _ROWS_WORTH_AN_INDEX:
            # The default index, IvfPq, loses most of the true neighbours.
            partitions = rows // _PARTITION_ROWS
            table.create_index(
                "vector", config=IvfSq("l2", num_partitions=partitions, sample_rate=128)
            )

    def nearest(self, vector: "Vectors", selection: Selection, limit: int) -> list[str]:
        if (table := self._open()) is None:
            return []
        # A small namespace may have too few rows in the nearest partitions: then it probes on.
        query = table.search(vector).minimum_nprobes(_PROBES).maximum_nprobes(0)
        rows = self._within(query, selection).select(["id", "_distance"]).limit(limit)
        return list(rows.to_arrow()["id"].to_pylist())

    def vectors(self, ids: Sequence[str]) -> dict[str, tuple[int, "Vectors"]]:
        """For each id, the checksum of the text that was embedded, and its vector."""
        rows = self.fetch(ids, ["checksum", "vector"])
        if not len(rows):
            return {}
        matrix = rows["vector"].combine_chunks().flatten().to_numpy().reshape(len(rows), -1)
        pairs = zip(rows["checksum"].to_pylist(), matrix, strict=True)
        return dict(zip(rows["id"].to_pylist(), pairs, strict=True))

    @staticmethod
    def columns(checksums: Sequence[int], vectors: Sequence["Vectors"]) -> dict[str, Any]:
        if not vectors:
            return {}
        matrix = np.asarray(vectors, dtype=np.float32)
        return {
            "checksum": pa.array(checksums, pa.int64()),
            "vector": pa.FixedSizeListArray.from_arrays(matrix.ravel(), matrix.shape[1]),
        }
