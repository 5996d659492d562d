"""Pending changes, and the only code that applies or undoes them."""

import re
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from filelock import FileLock

from thrice.errors import InputError, StorageError, ThriceError, reason_of
from thrice.messages import msg
from thrice.workspace import applying
from thrice.workspace.applying import Wishes, WritePlan
from thrice.workspace.changes import ChangeSet
from thrice.workspace.disk import Disk, same_content
from thrice.workspace.path_entries import Unread, remove
from thrice.workspace.selection import Hunks, chosen_paths, to_apply, to_undo
from thrice.workspace.stored_changes import (
    APPLIED,
    CHANGES,
    UNFINISHED,
    Applied,
    DamagedChanges,
    Record,
    StoredContents,
    Unfinished,
)
from thrice.workspace.survey import existing_folder
from thrice.workspace.transaction import Transaction

UNDO_DAYS = 30
REJECTED_BYTES = 2 * 2**30


class ChangeStore:
    """Apply and undo are all or nothing, also across a crash and between processes."""

    def __init__(self, root: Path, undo_days: Callable[[], int] = lambda: UNDO_DAYS) -> None:
        self._root = root
        self._undo_days = undo_days
        self._lock = FileLock(root / ".lock", mode=0o600)

    def keep(self, run_id: str, folder: Path, changes: ChangeSet) -> None:
        with self.locked():
            record = self._record(run_id)
            if record.applied().steps:
                raise InputError(
                    msg("The changes of run {run_id} are applied.", run_id=run_id),
                    msg("Undo them first."),
                )
            (record.path / APPLIED).unlink(missing_ok=True)
            record.save_changes(folder.resolve(), changes)
            self.expire()

    def load(self, run_id: str) -> ChangeSet:
        return self._record(run_id).changes()[1]

    def keep_attempt(
        self, run_id: str, place: tuple[int, int], folder: Path, changes: ChangeSet
    ) -> None:
        """`place` is its goal and its number. It goes with its run, or when undo data does."""
        with self.locked():
            self._record(run_id).path.mkdir(exist_ok=True, mode=0o700)
            self._attempt(run_id, place).save_changes(folder.resolve(), changes)

    def load_attempt(self, run_id: str, place: tuple[int, int]) -> ChangeSet:
        if not ((record := self._attempt(run_id, place)).path / CHANGES).exists():
            raise InputError(msg("That attempt is no longer kept."), msg("Run the task again."))
        return record.changes()[1]

    def is_partly_applied(self, run_id: str, paths: Iterable[str]) -> bool:
        """`paths` are all that it changes, which spares reading its contents."""
        applied = self._record(run_id).applied()
        return bool(applied.steps and (applied.hunks or set(paths) - applied.steps.keys()))

    def run_ids(self) -> list[str]:
        return sorted(path.parent.name for path in self._root.glob(f"*/{CHANGES}"))

    def is_applied(self, run_id: str) -> bool:
        return bool(self._record(run_id).applied().steps)

    def applied(self, run_id: str) -> list[str]:
        """The files that are applied now, wholly or in part."""
        steps = self._record(run_id).applied().steps
        return [path for path in self.load(run_id).paths if path in steps]

    def partly_applied(self, run_id: str) -> dict[str, list[int]]:
        """The files that have some of their hunks in place, with those hunks."""
        return self._record(run_id).applied().hunks

    def delete(self, run_id: str) -> None:
        with self.locked():
            record = self._record(run_id)
            with suppress(DamagedChanges):
                _roll_back(record)
            remove(record.path)

    def purge(self, run_id: str, is_secret: Callable[[Path, str, bytes], bool]) -> None:
        """Drop each secret content that neither Apply nor Undo can need."""

        def secrets_in(record: Record) -> set[str]:
            folder, changes = record.changes()
            sides = ((c.path, side) for c in changes for side in (c.before, c.after) if side)
            held = ((path, side) for path, side in sides if not isinstance(side, Unread))
            return {path for path, side in held if is_secret(folder, path, side)}

        with self.locked():
            record = self._record(run_id)
            for attempt in list(record.path.glob(f"attempt-*/{CHANGES}")):
                if secrets_in(Record(attempt.parent)):
                    remove(attempt.parent)
            if record.unfinished() or not (paths := secrets_in(record)):
                return
            if record.is_turned_down():
                remove(record.path)
                return
            folder, changes = record.changes()
            paths -= record.applied().steps.keys()
            paths &= set(changes.deleted)
            # Apply finds a deleted file in the folder. Saving leaves out the content of moved ones.
            lean = (c.without_before() if c.path in paths else c for c in changes)
            record.save_changes(folder, changes.changed(changes=lean))

    def apply(
        self,
        run_id: str,
        only: Iterable[str] | None = None,
        hunks: Hunks | None = None,
        force: bool = False,
    ) -> list[str]:
        """Apply the files in `only` and these `hunks`, or else all that is still pending.

        `force` goes ahead though an input has changed or a file is read-only.
        """
        with self.locked():
            record, folder, changes = self._open(run_id)
            before = record.applied()
            names = changes.paths if only is None and hunks is None else only or ()
            whole = chosen_paths(run_id, changes, names)
            wishes, partial = to_apply(run_id, changes, before, whole, hunks or {})
            remedy = msg("Run the goal again on the files as they are now.")
            planned = applying.plan(folder, wishes, remedy)
            contents = StoredContents(record, changes, partial, before.hunks)
            applying.refuse_outward_links(folder, planned, contents.read)
            if not force:
                applying.refuse_changed_inputs(folder, changes, {*before.steps, *wishes.steps})
                applying.refuse_read_only(planned)
            applied, waiting = dict(before.steps), set(changes.paths) - wishes.steps.keys()
            for path, (old, new) in planned.own_steps.items():
                if path in applied:
                    old = applied[path][0]
                elif path in waiting:
                    continue  # a folder that was needed, and is not yet the change of its name
                elif path in partial and old == new:  # only whole versions have a backup
                    old = wishes.steps[path][0]
                applied[path] = (old, new)
            _transact(record, folder, planned, contents, Applied(applied, partial), remedy)
            return list(wishes.steps)

    def undo(self, run_id: str, only: Iterable[str] | None = None) -> list[str]:
        """Put back the files in `only`, or all that was applied. They can be applied again."""
        with self.locked():
            record, folder, changes = self._open(run_id)
            before = record.applied()
            chosen = None if only is None else chosen_paths(run_id, changes, only)
            wishes, applied = to_undo(run_id, changes, before, chosen)
            remedy = msg("Undo later runs first, or take back your own edits, and try again.")
            planned = applying.plan(folder, wishes, remedy)
            contents = StoredContents(record, changes, before.hunks)
            _transact(record, folder, planned, contents, applied, remedy)
            return [p for p in changes.paths if p in before.steps and p not in applied.steps]

    def recover(self) -> list[str]:
        """Roll back each apply or undo that a crash cut short, and return those runs."""
        recovered = []
        if any(self._root.glob(f"*/{UNFINISHED}")):
            with self.locked():
                for intent in sorted(self._root.glob(f"*/{UNFINISHED}")):
                    # Its drive may be unplugged. The run's next apply or undo says so.
                    with suppress(ThriceError):
                        if _roll_back(Record(intent.parent)):
                            recovered.append(intent.parent.name)
        return recovered

    def mark_settled(self, run_id: str, applied: bool = False) -> None:
        """Changes that were turned down expire like undo data.

        If they are `applied` and the list of what Undo reverses is lost, it is made anew.
        """
        with self.locked():
            record = self._record(run_id)
            if record.path.exists() and not (record.path / APPLIED).exists():
                changes = record.changes()[1] if applied else ChangeSet()
                record.save_applied(Applied({c.path: c.entries() for c in changes}))

    def expire(self) -> None:
        """Drop undo data by its age alone, and rejected changes by their size too.

        Changes that await the user's word stay.
        """
        if not self._root.exists():
            return
        with self.locked():
            settled = [(p.stat().st_mtime, p.parent) for p in self._root.glob(f"*/{APPLIED}")]
            oldest, newer_bytes = time.time() - self._undo_days() * 86_400, 0
            for at, path in sorted(settled, reverse=True):
                expired = at < oldest
                if not expired and Record(path).is_turned_down():
                    expired = newer_bytes > REJECTED_BYTES
                    newer_bytes += sum(archive.stat().st_size for archive in path.glob(CHANGES))
                if expired and not (path / UNFINISHED).exists():
                    remove(path)
            for attempt in list(self._root.glob("*/attempt-*")):
                if attempt.stat().st_mtime < oldest:
                    remove(attempt)
            for leftover in list(self._root.glob("**/.thrice-*")):  # of a write that was killed
                remove(leftover)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other threads and processes out. The holder may take it again."""
        try:
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
            with self._lock:
                yield
        except OSError as error:
            raise StorageError(
                msg("The changes cannot be stored or compared: {error}.", error=error),
                msg("Free some space, or correct the permissions."),
            ) from error

    def _record(self, run_id: str) -> Record:
        if not re.fullmatch(r"\w[\w.-]{0,100}", run_id):
            raise InputError(
                msg("{run_id!r} is not a run's id.", run_id=run_id), msg("See `thrice runs`.")
            )
        return Record(self._root / run_id)

    def _attempt(self, run_id: str, place: tuple[int, int]) -> Record:
        return Record(self._record(run_id).path / "attempt-{}-{}".format(*place))

    def _open(self, run_id: str) -> tuple[Record, Path, ChangeSet]:
        record = self._record(run_id)
        _roll_back(record)
        folder, changes = record.changes()
        return record, existing_folder(folder, writable=True), changes


def _transact(
    record: Record,
    folder: Path,
    planned: WritePlan,
    contents: StoredContents,
    applied: Applied,
    remedy: str,
) -> None:
    begun = Unfinished(Transaction.of(planned, contents, remedy), record.applied())
    record.save_unfinished(begun)
    try:
        begun.transaction.run(folder, contents)
        record.save_applied(applied)
        record.save_unfinished(replace(begun, is_done=True))
    except BaseException as error:
        _roll_back(record)
        if isinstance(error, OSError):
            raise InputError(
                msg(
                    "{folder} cannot be written ({reason}), so it was left as it was.",
                    folder=folder,
                    reason=reason_of(error),
                ),
                msg("Free some space, correct the permissions or close the file, and try again."),
            ) from error
        raise
    with suppress(OSError):  # the next start tries again
        begun.transaction.clear_away(folder)
        record.finish()


def _roll_back(record: Record) -> bool:
    """Whether there was anything to take back."""
    if (unfinished := record.unfinished()) is None:
        return False
    folder, changes = record.changes()
    folder = existing_folder(folder, writable=True)
    try:
        if unfinished.is_done:
            unfinished.transaction.clear_away(folder)
        else:
            unfinished.transaction.roll_back(folder)
            if unfinished.steps:
                _take_back_steps(record, folder, changes, unfinished)
            if record.applied() != unfinished.applied:
                record.save_applied(unfinished.applied)
        record.finish()
    except OSError as error:
        raise StorageError(
            msg(
                "A half-finished change to {folder} cannot be taken back: {error}.",
                folder=folder,
                error=error,
            ),
            msg("Nothing is lost. Free some space or correct the permissions, and try again."),
        ) from error
    return not unfinished.is_done


def _take_back_steps(record: Record, folder: Path, changes: ChangeSet, begun: Unfinished) -> None:
    """Version 1 wrote the files in place, and holds the old content of each."""
    disk, remedy = Disk(folder), msg("Move them away, and try again.")
    back = {
        path: (found, old)
        for path, (old, new) in begun.steps.items()
        if (found := disk.at(path, new)) is None or same_content(found, new)
    }
    contents = StoredContents(record, changes, begun.applied.hunks)
    transaction = Transaction.of(applying.plan(folder, Wishes(back), remedy), contents, remedy)
    try:
        transaction.run(folder, contents)
    except BaseException:
        transaction.roll_back(folder)
        raise
    transaction.clear_away(folder)
