"""The user's word on a finished run's changes: apply, reject or undo."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress

from thrice.errors import Conflict, InputError, ThriceError
from thrice.events import Changes, ChangesSettled
from thrice.journal import Journal
from thrice.journal.runs import DamagedRun
from thrice.messages import msg
from thrice.workspace import ChangeSet, ChangeStore
from thrice.workspace.selection import Hunks


class Decisions:
    def __init__(self, journal: Journal, store: ChangeStore) -> None:
        self._journal = journal
        self._store = store
        self.on_settled: list[Callable[[str, ChangesSettled], None]] = []

    def changes(self, run_id: str) -> ChangeSet:
        unchanged = self._journal.run(run_id).changes == "none"
        return ChangeSet() if unchanged else self._store.load(run_id)

    def applied(self, run_id: str) -> dict[str, list[int]]:
        """Each file that is in place now, with the hunks that are. Empty once undo data expired."""
        if not self._store.is_applied(self._journal.run(run_id).id):
            return {}
        paths, partial = set(self._store.applied(run_id)), self._store.partly_applied(run_id)
        return {
            change.path: partial.get(change.path) or [hunk.index for hunk in change.hunks]
            for change in self._store.load(run_id)
            if change.path in paths
        }

    def is_partly_applied(self, run_id: str) -> bool:
        """Whether some of its changes are in place, and others are not."""
        return self._store.is_partly_applied(run_id, self._journal.ending(run_id).files)

    def apply(
        self,
        run_id: str,
        only: Iterable[str] | None,
        hunks: Hunks | None = None,
        force: bool = False,
    ) -> ChangesSettled:
        with self._deciding(run_id, msg("apply")):
            try:
                files = self._store.apply(run_id, only, hunks, force)
                return self._settle(run_id, "applied", files)
            except Conflict:
                if not self._store.is_applied(run_id):
                    self._settle(run_id, "conflict")
                raise

    def reject(self, run_id: str) -> ChangesSettled:
        with self._deciding(run_id, msg("reject")):
            if self._store.is_applied(run_id):
                raise InputError(
                    msg("The changes of run {run_id} are applied.", run_id=run_id),
                    msg("Undo them instead."),
                )
            settled = self._settle(run_id, "rejected")
            self._store.mark_settled(run_id)
            return settled

    def undo(self, run_id: str, only: Iterable[str] | None = None) -> ChangesSettled:
        with self._deciding(run_id, msg("undo")):
            files = tuple(self._store.undo(run_id, only))
            if not self._store.is_applied(run_id):
                return self._settle(run_id, "undone", files)
            # The rest stands, so this is no verdict on the run, and teaches nothing.
            undone = self._journal.append(run_id, ChangesSettled(changes="undone", files=files))
            rest = tuple(self._store.applied(run_id))
            self._journal.append(run_id, ChangesSettled(changes="applied", files=rest))
            return undone

    def recover(self) -> list[str]:
        """Bring folders and journal in line after a crash, and say what that took."""
        notices = [
            msg(
                "An apply or undo of run {run_id} was cut short, and has been taken back.",
                run_id=run_id,
            )
            for run_id in self._store.recover()
        ]
        if self._store.run_ids():
            with self._store.locked():
                notices += filter(None, map(self._catch_up, self._store.run_ids()))
                self._store.expire()
        return notices

    def _catch_up(self, run_id: str) -> str:
        """The files are written first, so the journal may have missed the end."""
        with suppress(ThriceError):  # a damaged record says so when it is used
            try:
                run = self._journal.run(run_id)
            except InputError:  # it was lost with a damaged journal
                self._store.mark_settled(run_id)
                return ""
            if run.status and run.changes not in ("pending", "conflict"):
                self._store.mark_settled(run_id, applied=run.changes == "applied")
            applied = self._store.is_applied(run_id)
            if run.status is None or applied == (run.changes == "applied"):
                return ""
            state: Changes = "applied" if applied else "undone"
            self._settle(run_id, state, self._store.applied(run_id))
            done = msg("applied") if applied else msg("undone")
            return msg(
                "The changes of run {run_id} had just been {done} when Thrice ended.",
                run_id=run_id,
                done=done,
            )
        return ""

    @contextmanager
    def _deciding(self, run_id: str, verb: str) -> Iterator[None]:
        """One lock covers the files and the journal, so that both see the same order."""
        with self._store.locked():
            if self._journal.run(run_id).changes == "none":
                raise InputError(
                    msg("Run {run_id} has no changes to {verb}.", run_id=run_id, verb=verb),
                    msg("See `thrice runs`."),
                )
            yield

    def _settle(self, run_id: str, state: Changes, files: Iterable[str] = ()) -> ChangesSettled:
        settled = self._journal.append(run_id, ChangesSettled(changes=state, files=tuple(files)))
        for listener in self.on_settled if state != "conflict" else ():
            with suppress(DamagedRun):  # it teaches nothing, but the decision stands
                listener(run_id, settled)
        return settled
