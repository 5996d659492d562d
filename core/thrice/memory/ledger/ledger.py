"""The part of memory that needs only the journal."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from pydantic import JsonValue

from thrice.errors import InputError
from thrice.journal import Database
from thrice.memory.entries import (
    SHARED,
    Choice,
    Entry,
    EntryConflict,
    EntrySource,
    ImportReport,
    Kind,
    NewEntry,
    Revision,
    Selection,
    Standing,
    State,
    Use,
    WriteResult,
)
from thrice.memory.ledger import episodes, releasing, revising, standing, transfer, writing
from thrice.memory.ledger.store import EntryStore
from thrice.messages import msg
from thrice.settings import Settings

EVERYTHING = Selection()


class Ledger:
    """Writing, listing and revising entries. These are quick, and load no index or embedder."""

    def __init__(self, database: Database, settings: Settings) -> None:
        self.settings = settings
        self._store = EntryStore(database)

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

    def require(self, entry_id: str) -> Entry:
        return self._store.require(entry_id)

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
            raise InputError(objection, msg("The memory is unchanged."))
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

    def release_guessed(self) -> int:
        return releasing.release_guessed(self._store)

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

    def export(self, path: Path, selection: Selection = EVERYTHING) -> int:
        """Write JSON Lines, and return the number of entries."""
        return transfer.export(self._store, path, selection)

    def import_export(self, path: Path, namespace: str | None = None) -> ImportReport:
        """Read what `export` wrote. Entries keep their namespace unless one is given."""
        return transfer.import_export(self._store, path, namespace)
