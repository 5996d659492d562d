"""The one door to memory. Any thread may call it, and several processes may share a folder."""

import threading
from collections.abc import Callable, Collection, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from thrice.journal import Database
from thrice.memory.entries import (
    SHARED,
    Entry,
    Kind,
    MemoryStatus,
    Recalled,
    Selection,
)
from thrice.memory.ledger import forgetting, writing
from thrice.memory.ledger.ledger import EVERYTHING, Ledger
from thrice.models.embedder import Embedder
from thrice.progress import OnProgress, ignore_progress
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.text import storable

if TYPE_CHECKING:
    from thrice.memory.index.search_index import SearchIndex

_RECALLED_KINDS: tuple[Kind, ...] = ("fact", "rule", "lesson", "example", "passage")


class Memory(Ledger):
    """The ledger with its search index. Searching, indexing and forgetting may take seconds the
    first time, so a window calls them from a worker thread."""

    def __init__(
        self, database: Database, folder: Path, embedder: Embedder | None, settings: Settings
    ) -> None:
        super().__init__(database, settings)
        self._folder = folder
        self._embedder = embedder
        self._opened: SearchIndex | None = None
        self._opening = threading.RLock()

    @property
    def _index(self) -> "SearchIndex":
        from thrice.memory.index.search_index import (
            SearchIndex,  # not at the top, as LanceDB is slow to load
        )

        with self._opening:
            self._opened = self._opened or SearchIndex(self._store, self._folder, self._embedder)
            return self._opened

    @property
    def embedder(self) -> Embedder | None:
        return self._embedder

    def close(self) -> None:
        with self._opening:
            if index := self._opened:
                self._opened = None
                index.close()
            if self._embedder:
                self._embedder.close()

    def search(
        self,
        query: str,
        selection: Selection = EVERYTHING,
        limit: int = 10,
        stop: StopSignal | None = None,
    ) -> list[Recalled]:
        """The best first, with no threshold. It does not wait long for entries to be embedded."""
        if limit < 1 or not self._could_match(query, selection):
            return []
        from thrice.memory.recall import searching

        return searching.search(self._index, query, selection, limit, stop or StopSignal())

    def recall(self, query: str, namespace: str = SHARED, limit: int = 10) -> list[Entry]:
        """The entries in use that best answer the query. Episodes are found with `search`."""
        selection = in_use(namespace)
        if self._could_match(query, selection):
            self.catch_up()
        return [found.entry for found in self.search(query, selection, limit)]

    def for_prompt(
        self,
        query: str,
        namespace: str = SHARED,
        tokens: int | None = None,
        threshold: float | None = None,
        stop: StopSignal | None = None,
        keep: Callable[[Entry], bool] = lambda _: True,
    ) -> list[Recalled]:
        """What is relevant enough and fits into `tokens`. The defaults are the settings'.
        An entry that `keep` turns down takes no room."""
        tokens = self.settings.recall_tokens if tokens is None else tokens
        threshold = self.settings.recall_threshold if threshold is None else threshold
        selection = in_use(namespace)
        if tokens < 1 or not self._could_match(query, selection):
            return []
        from thrice.memory.recall import searching

        stop = stop or StopSignal()
        return searching.for_prompt(self._index, query, selection, tokens, threshold, stop, keep)

    def closeness(
        self, text: str, others: Sequence[str], stop: StopSignal | None = None
    ) -> list[float] | None:
        """For each of a few texts, about 0 if it is unrelated and about 1 if it answers `text`.
        None while there is no embedder that works."""
        if not (self._embedder and others):
            return [] if self._embedder else None
        stop = stop or StopSignal()
        self._index.catch_up_briefly(stop)
        return self._index.vectors.closeness(storable(text), [*map(storable, others)], stop)

    def forget(self, *entry_ids: str) -> None:
        """Erase the entries from disk, with their history and what quotes them."""
        self._erase([self._store.require(entry_id).id for entry_id in entry_ids], secret=True)

    def forget_files(self, paths: Iterable[str], namespace: str = SHARED) -> None:
        passages = (entry for path in paths for entry in self.passages(path, namespace))
        self._erase([entry.id for entry in passages], secret=True)

    def forget_run(self, run_id: str) -> None:
        """Erase what Thrice took from a run that is being deleted. The user's own words stay."""
        self._erase(forgetting.taken_from_run(self._store, run_id), secret=False)

    def catch_up(
        self, on_progress: OnProgress = ignore_progress, stop: StopSignal | None = None
    ) -> None:
        """Index and embed what was written. A search does so by itself, without progress."""
        if self._store.count(EVERYTHING, at_most=1) or (self._folder / "terms").exists():
            self._index.catch_up(on_progress, stop or StopSignal())

    def warm_up(self, stop: StopSignal | None = None) -> None:
        """Load what the first recall would wait for."""
        self.catch_up(stop=stop)
        self.search("warm up", limit=1, stop=stop)

    def rebuild(
        self, on_progress: OnProgress = ignore_progress, stop: StopSignal | None = None
    ) -> None:
        """Make the search tables anew from the journal."""
        self._index.discard()
        self.catch_up(on_progress, stop)

    def use_embedder(self, embedder: Embedder | None) -> None:
        """The vectors are made anew at the next search or `catch_up`."""
        with self._opening:
            self.close()
            self._embedder = embedder

    def status(self) -> MemoryStatus:
        return MemoryStatus(
            entries=self.count(),
            conflicts=self._store.database.query("SELECT count(*) FROM entry_conflicts")[0][0],
            embedder=self._embedder.name if self._embedder else None,
            waiting=self._index.waiting(),
            problem=self._index.vectors.problem,
        )

    def _could_match(self, query: str, selection: Selection) -> bool:
        """A search that cannot find anything still completes a forgetting that was cut short."""
        if self._store.erasures():
            self._index.resume_erasing()
        return bool(query.strip() and self._store.count(selection, at_most=1))

    def _erase(self, entry_ids: Collection[str], *, secret: bool) -> None:
        """Another program may have been quicker, so an entry that is gone is no error."""
        if entry_ids:
            forgetting.forget(self._store, [*entry_ids], secret=secret)
            self._index.finish_erasing()


def in_use(namespace: str) -> Selection:
    """What a recall chooses from."""
    writing.check_namespace(namespace)
    return Selection(namespace, ("active",), _RECALLED_KINDS)
