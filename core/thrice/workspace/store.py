"""Pending changes, and the only code that applies or undoes them."""

import re
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from thrice.errors import InputError, StorageError, ThriceError
from thrice.workspace import applying
from thrice.workspace.applying import Plan, ReadContent
from thrice.workspace.changes import ChangeSet
from thrice.workspace.entries import digest_of, remove
from thrice.workspace.records import APPLIED, CHANGES, UNFINISHED, Record
from thrice.workspace.survey import existing_folder

UNDO_DAYS = 30
UNDO_BYTES = 2 * 2**30


class ChangeStore:
    """Apply and undo are all or nothing, also across a crash and between processes."""

    def __init__(self, root: Path) -> None:
        self._root = root

    def keep(self, run_id: str, folder: Path, changes: ChangeSet) -> None:
        with self._locked():
            record = self._record(run_id)
            if record.applied():
                raise InputError(f"The changes of run {run_id} are applied.", "Undo them first.")
            (record.path / APPLIED).unlink(missing_ok=True)
            record.save_changes(folder.resolve(), changes)
            self._expire()

    def load(self, run_id: str) -> ChangeSet:
        return self._record(run_id).changes()[1]

    def applied(self, run_id: str) -> list[str]:
        """The files that are applied now: all, some or none."""
        steps = self._record(run_id).applied()
        return [path for path in self.load(run_id).paths if path in steps]

    def delete(self, run_id: str) -> None:
        with self._locked():
            record = self._record(run_id)
            _roll_back(record)
            remove(record.path)

    def apply(self, run_id: str, only: Iterable[str] | None = None) -> list[str]:
        """Apply the files in `only`, or all that are still pending, and return their paths."""
        with self._locked():
            record, folder, changes = self._open(run_id)
            applied = record.applied()
            chosen = set(changes.paths if only is None else only)
            if unknown := chosen.difference(changes.paths):
                raise InputError(
                    f"Run {run_id} did not change {min(unknown)}.", "Choose from its files."
                )
            wishes = {
                change.path: change.entries()
                for change in changes
                if change.path in chosen and change.path not in applied
            }
            if not wishes:
                raise InputError(
                    f"There is nothing to apply: run {run_id} has no such pending changes.",
                    "They may be applied already.",
                )
            remedy = "Run the goal again on the files as they are now."
            steps = applying.plan(folder, wishes, changes.vacated, remedy)
            read = _reader(changes)
            applying.refuse_outward_links(folder, steps, read)
            for path, (old, new) in steps.items():
                applied[path] = (applied[path][0] if path in applied else old, new)
            _transact(record, folder, steps, read, applied)
            return list(wishes)

    def undo(self, run_id: str) -> list[str]:
        """Put back all that was applied. The changes can then be applied again."""
        with self._locked():
            record, folder, changes = self._open(run_id)
            applied = record.applied()
            if not applied:
                raise InputError(
                    f"There is nothing to undo: the changes of run {run_id} are not applied.",
                    "Choose a run whose changes were applied.",
                )
            wishes = {path: (new, old) for path, (old, new) in applied.items()}
            remedy = "Undo later runs first, or take back your own edits, and try again."
            steps = applying.plan(folder, wishes, (), remedy)
            _transact(record, folder, steps, _reader(changes), {})
            return [path for path in changes.paths if path in applied]

    def recover(self) -> list[str]:
        """Roll back each apply or undo that a crash cut short, and return those runs."""
        recovered = []
        if any(self._root.glob(f"*/{UNFINISHED}")):
            with self._locked():
                for intent in sorted(self._root.glob(f"*/{UNFINISHED}")):
                    # Its drive may be unplugged. The run's next apply or undo says so.
                    with suppress(ThriceError):
                        _roll_back(Record(intent.parent))
                        recovered.append(intent.parent.name)
        return recovered

    def _record(self, run_id: str) -> Record:
        if not re.fullmatch(r"\w[\w.-]{0,100}", run_id):
            raise InputError(f"{run_id!r} is not a run's id.", "See `thrice runs`.")
        return Record(self._root / run_id)

    def _open(self, run_id: str) -> tuple[Record, Path, ChangeSet]:
        record = self._record(run_id)
        _roll_back(record)
        folder, changes = record.changes()
        return record, existing_folder(folder, writable=True), changes

    def _expire(self) -> None:
        """Drop old undo data. Changes that were never applied wait for the user's word."""
        settled = [(path.stat().st_mtime, path.parent) for path in self._root.glob(f"*/{APPLIED}")]
        newer_bytes = 0
        for at, path in sorted(settled, reverse=True):
            expired = at < time.time() - UNDO_DAYS * 86_400 or newer_bytes > UNDO_BYTES
            newer_bytes += sum(archive.stat().st_size for archive in path.glob(CHANGES))
            if expired and not (path / UNFINISHED).exists():
                remove(path)

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self._root.mkdir(parents=True, exist_ok=True, mode=0o700)
            with FileLock(self._root / ".lock"):
                yield
        except OSError as error:
            raise StorageError(
                f"The changes cannot be stored or compared: {error}.",
                "Free some space, or correct the permissions.",
            ) from error


def _reader(changes: ChangeSet) -> ReadContent:
    sides = (side for change in changes for side in (change.before, change.after))
    contents = {digest_of(side): side for side in sides if side is not None}
    return lambda entry: contents[entry.digest]


def _transact(record: Record, folder: Path, steps: Plan, read: ReadContent, applied: Plan) -> None:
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
        applying.roll_back(existing_folder(folder, True), steps, _reader(changes), since_ns)
    except OSError as error:
        raise StorageError(
            f"A half-finished change to {folder} cannot be taken back: {error}.",
            "Its backup is safe. Free some space or correct the permissions, and try again.",
        ) from error
    record.finish(applied)
