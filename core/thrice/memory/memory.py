"""The one door to memory. Any thread may call it, and several processes may share a folder."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import JsonValue

from thrice.errors import InputError
from thrice.journal import Database
from thrice.memory import episodes, forgetting, revising, standing, transfer, writing
from thrice.memory.entries import (
    SHARED,
    Choice,
    Entry,
    EntryConflict,
    EntrySource,
    ImportReport,
    Kind,
    MemoryStatus,
    NewEntry,
    Recalled,
    Revision,
    Selection,
    Standing,
    State,
    Use,
    WriteResult,
)
from thrice.memory.store import EntryStore
from thrice.models.embedder import Embedder
from thrice.progress import OnProgress, ignore_progress
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice.text import storable

if TYPE_CHECKING:
    from thrice.memory.index import SearchIndex

EVERYTHING = Selection()
_RECALLED_KINDS: tuple[Kind, ...] = ("fact", "rule", "lesson", "example", "passage")


class Memory:
    """Writes, lists and counts touch only the journal. Searching, indexing and forgetting may
    take seconds the first time, so a window calls them from a worker thread."""

    def __init__(
        self, database: Database, folder: Path, embedder: Embedder | None, settings: Settings
    ) -> None:
        self.settings = settings
        self._store = EntryStore(database)
        self._folder = folder
        self._embedder = embedder

    @cached_property
    def _index(self) -> "SearchIndex":
        from thrice.memory.index import SearchIndex

        return SearchIndex(self._store, self._folder, self._embedder)

    @property
    def embedder(self) -> Embedder | None:
        return self._embedder

    def close(self) -> None:
        if index := self.__dict__.pop("_index", None):
            index.close()
        if self._embedder:
            self._embedder.close()

    def add(
        self,
        texts: Sequence[str | NewEntry],
        namespace: str = SHARED,
        kind: Kind = "fact",
        source: EntrySource | None = None,
    ) -> list[WriteResult]:
        """One result for each text, in order. The source is the user unless given."""
        items = [texts] if isinstance(texts, str) else texts
        drafts = [item if isinstance(item, NewEntry) else NewEntry(text=item) for item in items]
        return writing.add(self._store, drafts, namespace, kind, source or EntrySource())

    def add_episode(
        self,
        run_id: str,
        namespace: str,
        text: str,
        score: float,
        *,
        failed: bool = False,
        surprising: bool = False,
        corrected: bool = False,
    ) -> Entry:
        importance = episodes.importance_of(score, failed, surprising, corrected)
        with self._store.database.transaction():
            entry = episodes.add_episode(self._store, run_id, namespace, text, score, importance)
            episodes.retire_old(self._store, namespace, self.settings.episodes_kept)
        return entry

    def passages(self, path: str, namespace: str = SHARED) -> list[Entry]:
        return writing.passages_of(self._store, path, namespace)

    def replace_passages(
        self, path: str, passages: Sequence[NewEntry], namespace: str = SHARED
    ) -> list[WriteResult]:
        """Make these the file's passages, all or nothing. An empty list removes them."""
        return writing.replace_passages(self._store, path, passages, namespace)

    def move_passages(self, path: str, new_path: str, namespace: str = SHARED) -> None:
        writing.move_passages(self._store, path, new_path, namespace)

    def get(self, entry_id: str) -> Entry | None:
        return self._store.get(entry_id)

    def entries(
        self, selection: Selection = EVERYTHING, limit: int | None = None, offset: int = 0
    ) -> list[Entry]:
        """The newest first."""
        return self._store.page(selection, limit, offset)

    def count(self, selection: Selection = EVERYTHING) -> int:
        return self._store.count(selection)

    def history(self, entry_id: str) -> list[Revision]:
        """The oldest first."""
        created = Revision(at=self._store.require(entry_id).created_at, action="created")
        return [created, *self._store.revisions(entry_id)]

    def uses(self, entry_id: str) -> list[Use]:
        return self._store.uses(entry_id)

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
        from thrice.memory import recall

        return recall.search(self._index, query, selection, limit, stop or StopSignal())

    def _could_match(self, query: str, selection: Selection) -> bool:
        return bool(query.strip() and self._store.count(selection, at_most=1))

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
        from thrice.memory import recall

        stop = stop or StopSignal()
        return recall.for_prompt(self._index, query, selection, tokens, threshold, stop, keep)

    def closeness(
        self, text: str, others: Sequence[str], stop: StopSignal | None = None
    ) -> list[float] | None:
        """For each of a few texts, about 0 if it is unrelated and about 1 if it answers `text`.
        None while there is no embedder that works."""
        if not (self._embedder and others):
            return [] if self._embedder else None
        stop = stop or StopSignal()
        self._index.catch_up_briefly(stop)
        return self._index.closeness(storable(text), [*map(storable, others)], stop)

    def on_probation(
        self,
        query: str,
        namespace: str = SHARED,
        stop: StopSignal | None = None,
        keep: Callable[[Entry], bool] = lambda _: True,
    ) -> list[Recalled]:
        """At most one candidate lesson, for a task whose checks will show what it is worth."""
        found = self.search(query, Selection(namespace, ("candidate",), ("lesson",)), 5, stop)
        return [
            each.model_copy(update={"why": f"on probation; {each.why}"})
            for each in found
            if each.relevance >= self.settings.recall_threshold
            and not standing.needs_approval(each.entry)
            and keep(each.entry)
        ][:1]

    def edit(self, entry_id: str, text: str) -> Entry:
        return writing.edit(self._store, entry_id, text)

    def move(self, entry_id: str, namespace: str) -> Entry:
        return writing.move(self._store, entry_id, namespace)

    def pin(self, entry_id: str, pinned: bool = True) -> Entry:
        return revising.pin(self._store, entry_id, pinned)

    def vote(self, entry_id: str, up: bool) -> Entry:
        return standing.vote(self._store, entry_id, up)

    def set_state(self, entry_id: str, state: State) -> Entry:
        with self._store.database.transaction():
            return revising.set_state(self._store, self._store.require(entry_id), state)

    def disable(self, entry_id: str) -> Entry:
        """Move it to the archive, which is out of recall."""
        return self.set_state(entry_id, "archived")

    def restore(self, entry_id: str) -> Entry:
        """Put it in use, from any state. An entry that superseded it stays in use too."""
        return self.set_state(entry_id, "active")

    def promote(self, entry_id: str) -> Entry:
        """Put it in use because it has proved itself."""
        with self._store.database.transaction():
            entry = self._store.require(entry_id)
            return entry if entry.state == "active" else standing.promote(self._store, entry)

    def adopt(self, entry_id: str, text: str | None = None) -> Entry:
        """Make a suggested entry the user's own, and put it in use."""
        if text is not None and (objection := writing.objection_to(text)):
            raise InputError(objection, "The memory is unchanged.")
        return standing.adopt(self._store, entry_id, text)

    def supersede(self, older_id: str, newer_id: str) -> None:
        with self._store.database.transaction():
            older, newer = self._store.require(older_id), self._store.require(newer_id)
            if older.id != newer.id:
                revising.supersede(self._store, older, newer)

    def add_conflict(self, older_id: str, newer_id: str) -> None:
        with self._store.database.transaction():
            older, newer = self._store.require(older_id), self._store.require(newer_id)
            revising.add_conflict(self._store, older.id, newer.id)

    def set_details(self, entry_id: str, details: Mapping[str, JsonValue]) -> Entry:
        """Add to its details, or replace some. `when` is searched along with its text."""
        with self._store.database.transaction():
            entry = self._store.require(entry_id)
            return self._store.update(entry, details={**entry.details, **details})

    def undo_supersession(self, entry_id: str) -> Entry:
        """Put a superseded entry back in place of the one that replaced it."""
        return revising.undo_supersession(self._store, entry_id)

    def conflicts(
        self, namespace: str | None = None, entry_id: str | None = None
    ) -> list[EntryConflict]:
        visible = Selection(namespace).namespaces
        found = revising.conflicts(self._store, None if entry_id is None else [entry_id])
        return [each for each in found if not visible or each.newer.namespace in visible]

    def resolve(self, conflict_id: int, keep: Choice) -> None:
        revising.resolve(self._store, conflict_id, keep)

    def record_use(self, ids: Iterable[str], run_id: str) -> None:
        revising.record_use(self._store, ids, run_id)

    def record_outcome(self, run_id: str, helped: bool) -> None:
        """A lesson that keeps helping is promoted, and one that keeps failing is quarantined."""
        standing.record_outcome(self._store, run_id, helped)

    def standing(self, entry_id: str) -> Standing:
        return standing.standing_of(self._store, self._store.require(entry_id))

    def from_run(self, run_id: str) -> list[Entry]:
        """What was learned from a run, the oldest first."""
        return self._store.where("run_id = ? ORDER BY number", [run_id])

    def forget(self, *entry_ids: str) -> None:
        """Erase the entries from disk, with their history and what quotes them."""
        if entry_ids:
            forgetting.forget(self._store, entry_ids)
            self._index.finish_erasing()

    def forget_files(self, paths: Iterable[str], namespace: str = SHARED) -> None:
        self.forget(*(entry.id for path in paths for entry in self.passages(path, namespace)))

    def forget_run(self, run_id: str) -> None:
        """Erase what Thrice took from a run that is being deleted. The user's own words stay."""
        found = self._store.where(
            "run_id = ? AND (kind = 'episode' OR origin != 'user' AND NOT pinned)", [run_id]
        )
        found += self._store.where(
            "kind IN ('rule', 'lesson') AND origin != 'user' AND NOT pinned"
            " AND ? IN (SELECT value FROM json_each(details, '$.evidence'))",
            [run_id],
        )
        if found:
            forgetting.forget(self._store, [*{entry.id for entry in found}], secret=False)
            self._index.finish_erasing()

    def export(self, path: Path, selection: Selection = EVERYTHING) -> int:
        """Write JSON Lines, and return the number of entries."""
        return transfer.export(self._store, path, selection)

    def import_export(self, path: Path, namespace: str | None = None) -> ImportReport:
        """Read what `export` wrote. Entries keep their namespace unless one is given."""
        return transfer.import_export(self._store, path, namespace)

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
        self.close()
        self._embedder = embedder

    def status(self) -> MemoryStatus:
        return MemoryStatus(
            entries=self.count(),
            conflicts=self._store.database.query("SELECT count(*) FROM entry_conflicts")[0][0],
            embedder=self._embedder.name if self._embedder else None,
            waiting=self._index.waiting(),
            problem=self._index.problem,
        )


def in_use(namespace: str) -> Selection:
    """What a recall chooses from."""
    writing.check_namespace(namespace)
    return Selection(namespace, ("active",), _RECALLED_KINDS)
