"""The user's word on a finished run's changes: apply, reject or undo."""

from collections.abc import Iterable

from thrice.errors import Conflict, InputError
from thrice.events import Changes, ChangesSettled
from thrice.journal import Journal
from thrice.workspace import ChangeSet, ChangeStore


class Decisions:
    def __init__(self, journal: Journal, store: ChangeStore) -> None:
        self._journal = journal
        self._store = store

    def changes(self, run_id: str) -> ChangeSet:
        unchanged = self._journal.run(run_id).changes == "none"
        return ChangeSet() if unchanged else self._store.load(run_id)

    def apply(self, run_id: str, only: Iterable[str] | None) -> ChangesSettled:
        self._require_changes(run_id, "apply")
        try:
            return self._settle(run_id, "applied", self._store.apply(run_id, only))
        except Conflict:
            if not self._store.applied(run_id):
                self._settle(run_id, "conflict")
            raise

    def reject(self, run_id: str) -> ChangesSettled:
        self._require_changes(run_id, "reject")
        if self._store.applied(run_id):
            raise InputError(f"The changes of run {run_id} are applied.", "Undo them instead.")
        return self._settle(run_id, "rejected")

    def undo(self, run_id: str) -> ChangesSettled:
        self._require_changes(run_id, "undo")
        return self._settle(run_id, "undone", self._store.undo(run_id))

    def _require_changes(self, run_id: str, verb: str) -> None:
        if self._journal.run(run_id).changes == "none":
            raise InputError(f"Run {run_id} has no changes to {verb}.", "See `thrice runs`.")

    def _settle(self, run_id: str, state: Changes, files: Iterable[str] = ()) -> ChangesSettled:
        return self._journal.append(run_id, ChangesSettled(changes=state, files=tuple(files)))
