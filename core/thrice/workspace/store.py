"""Pending changes, and the only code that applies or undoes them."""

import re
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from thrice.errors import InputError, StorageError, ThriceError
from thrice.workspace import applying
from thrice.workspace.applying import Plan, ReadContent
from thrice.workspace.changes import ChangeSet
from thrice.workspace.choosing import Hunks, wishes_for
from thrice.workspace.entries import digest_of, remove
from thrice.workspace.records import APPLIED, CHANGES, UNFINISHED, Applied, DamagedChanges, Record
from thrice.workspace.survey import existing_folder

UNDO_DAYS = 30
UNDO_BYTES = 2 * 2**30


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
                raise InputError(f"The changes of run {run_id} are applied.", "Undo them first.")
            (record.path / APPLIED).unlink(missing_ok=True)
            record.save_changes(folder.resolve(), changes)
            self.expire()

    def load(self, run_id: str) -> ChangeSet:
        return self._record(run_id).changes()[1]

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

    def apply(
        self, run_id: str, only: Iterable[str] | None = None, hunks: Hunks | None = None
    ) -> list[str]:
        """Apply the files in `only` and these `hunks`, or else all that is still pending."""
        with self.locked():
            record, folder, changes = self._open(run_id)
            before = record.applied()
            whole = set(changes.paths if only is None and hunks is None else only or ())
            wishes, partial = wishes_for(run_id, changes, before, whole, hunks or {})
            remedy = "Run the goal again on the files as they are now."
            # A folder that gives way to a file goes when that file is chosen.
            vacated = set(changes.vacated) - (set(changes.paths) - wishes.keys())
            steps = applying.plan(folder, wishes, vacated, remedy)
            read = _reader(changes, partial)
            applying.refuse_outward_links(folder, steps, read)
            applied = dict(before.steps)
            for path, (old, new) in steps.items():
                if path in applied:
                    old = applied[path][0]
                elif path in partial and old == new:  # only whole versions have a backup
                    old = wishes[path][0]
                applied[path] = (old, new)
            _transact(record, folder, steps, read, Applied(applied, partial))
            return list(wishes)

    def undo(self, run_id: str) -> list[str]:
        """Put back all that was applied. The changes can then be applied again."""
        with self.locked():
            record, folder, changes = self._open(run_id)
            applied = record.applied()
            if not applied.steps:
                raise InputError(
                    f"There is nothing to undo: the changes of run {run_id} are not applied.",
                    "Choose a run whose changes were applied.",
                )
            wishes = {path: (new, old) for path, (old, new) in applied.steps.items() if old != new}
            remedy = "Undo later runs first, or take back your own edits, and try again."
            steps = applying.plan(folder, wishes, (), remedy)
            _transact(record, folder, steps, _reader(changes, applied.hunks), Applied())
            return [path for path in changes.paths if path in applied.steps]

    def recover(self) -> list[str]:
        """Roll back each apply or undo that a crash cut short, and return those runs."""
        recovered = []
        if any(self._root.glob(f"*/{UNFINISHED}")):
            with self.locked():
                for intent in sorted(self._root.glob(f"*/{UNFINISHED}")):
                    # Its drive may be unplugged. The run's next apply or undo says so.
                    with suppress(ThriceError):
                        _roll_back(Record(intent.parent))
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
        """Drop old undo data. Changes that await the user's word stay."""
        if not self._root.exists():
            return
        with self.locked():
            settled = [(p.stat().st_mtime, p.parent) for p in self._root.glob(f"*/{APPLIED}")]
            oldest, newer_bytes = time.time() - self._undo_days() * 86_400, 0
            for at, path in sorted(settled, reverse=True):
                expired = at < oldest or newer_bytes > UNDO_BYTES
                newer_bytes += sum(archive.stat().st_size for archive in path.glob(CHANGES))
                if expired and not (path / UNFINISHED).exists():
                    remove(path)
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
                f"The changes cannot be stored or compared: {error}.",
                "Free some space, or correct the permissions.",
            ) from error

    def _record(self, run_id: str) -> Record:
        if not re.fullmatch(r"\w[\w.-]{0,100}", run_id):
            raise InputError(f"{run_id!r} is not a run's id.", "See `thrice runs`.")
        return Record(self._root / run_id)

    def _open(self, run_id: str) -> tuple[Record, Path, ChangeSet]:
        record = self._record(run_id)
        _roll_back(record)
        folder, changes = record.changes()
        return record, existing_folder(folder, writable=True), changes


def _reader(changes: ChangeSet, hunks: Mapping[str, list[int]]) -> ReadContent:
    parts = [change.with_hunks(hunks[change.path]) for change in changes if change.path in hunks]
    sides = (side for change in (*changes, *parts) for side in (change.before, change.after))
    contents = {digest_of(side): side for side in sides if side is not None}
    return lambda entry: contents[entry.digest]


def _transact(
    record: Record, folder: Path, steps: Plan, read: ReadContent, applied: Applied
) -> None:
    record.begin(steps)
    try:
        applying.carry_out(folder, steps, read)
        record.finish(applied)
    except BaseException as error:
        _roll_back(record)
        if isinstance(error, OSError):
            raise InputError(
                f"{folder} cannot be written ({error.strerror}), so it was left as it was.",
                "Free some space, correct the permissions or close the file, and try again.",
            ) from error
        raise


def _roll_back(record: Record) -> None:
    if (unfinished := record.unfinished()) is None:
        return
    steps, applied, since_ns = unfinished
    folder, changes = record.changes()
    try:
        read = _reader(changes, applied.hunks)
        applying.roll_back(existing_folder(folder, True), steps, read, since_ns)
    except OSError as error:
        raise StorageError(
            f"A half-finished change to {folder} cannot be taken back: {error}.",
            "Its backup is safe. Free some space or correct the permissions, and try again.",
        ) from error
    record.finish(applied)
