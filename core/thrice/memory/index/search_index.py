"""The search tables as one: both follow the journal, and keywords never wait for vectors."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from thrice.errors import StorageError, ThriceError
from thrice.journal import erasing
from thrice.memory.entries import Selection
from thrice.memory.index import searched
from thrice.memory.index.lance_tables import Match
from thrice.memory.index.table_folder import Result, TableFolder
from thrice.memory.index.vector_index import VectorIndex
from thrice.memory.ledger.store import EntryStore
from thrice.memory.terms import terms_of
from thrice.messages import msg
from thrice.models.embedder import Embedder
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.stopping import StopSignal

_AT_ONCE = 4000  # entries


class SearchIndex:
    def __init__(self, store: EntryStore, path: Path, embedder: Embedder | None) -> None:
        self.store = store
        self.folder = TableFolder(store.database, path)
        self.vectors = VectorIndex(store, self.folder, embedder)
        self._terms = self.folder.term_table()
        self._closing = StopSignal()

    def close(self) -> None:
        self._closing.set()
        self.vectors.close()

    def matches(self, terms: Sequence[str], selection: Selection, limit: int) -> dict[str, Match]:
        """By id, the best first."""
        return self._with_terms(lambda: self._terms.best(terms, selection, limit))

    def terms_by_id(self, ids: Sequence[str]) -> dict[str, list[str]]:
        return self._with_terms(lambda: self._terms.terms(ids))

    def waiting(self) -> int:
        try:
            return self.folder.backlog(self.vectors.table() or self._terms)
        except ThriceError as error:
            self.vectors.problem = str(error)
            return self.store.count(Selection())

    def catch_up(self, on_progress: OnProgress, stop: StopSignal) -> None:
        self.resume_erasing()
        self._with_terms(lambda: self._fill_terms(on_progress, stop))
        self.vectors.catch_up(on_progress, stop)

    def catch_up_briefly(self, stop: StopSignal) -> None:
        self.resume_erasing()
        self._with_terms(lambda: self._fill_terms(ignore_progress, stop))
        self.vectors.catch_up_briefly(stop)

    def discard(self) -> None:
        with self.folder.locked():
            for table in [self._terms, *self.folder.vector_tables()]:
                table.discard()

    def resume_erasing(self) -> None:
        """Complete a forgetting that was cut short, perhaps before the journal was rewritten."""
        if self.store.erasures():
            with suppress(StorageError):  # that takes disk space, and a search must not need any
                erasing.scrub(self.store.database)
            self.finish_erasing()

    def finish_erasing(self) -> None:
        with self.folder.locked():
            if not (ids := self.store.erasures()):
                return
            for table in [self._terms, *self.folder.vector_tables()]:
                # A passage that an edit replaced may hold the same sentences.
                doomed = [*{*ids, *self.folder.deletions(table)}]
                try:
                    table.erase(doomed)
                except Exception:  # removing the whole table erases too
                    table.discard()
            self.vectors.release_table()
            self.store.erased(ids)
        self.store.database.scrub()

    def _with_terms(self, action: Callable[[], Result]) -> Result:
        return self.folder.mending(
            self._terms, action, refill=lambda: self._fill_terms(ignore_progress, self._closing)
        )

    def _fill_terms(self, on_progress: OnProgress, stop: StopSignal) -> None:
        table = self._terms
        self.folder.check(table)
        total, done = self.folder.backlog(table), 0
        while changes := self.folder.changes(table, _AT_ONCE):
            stop.raise_if_set()
            on_progress(Progress(msg("Indexing words"), done, max(total, done)))
            entries = list(self.store.by_id(changes).values())
            terms = [" ".join(terms_of(searched.for_keywords(entry))) for entry in entries]
            table.write([*changes], entries, {"terms": terms}, max(changes.values()))
            done += len(changes)
        table.tidy()
