"""The scratch copy that attempts work on."""

import os
import threading
import uuid
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from filelock import FileLock

from thrice.errors import InputError, StorageError
from thrice.folders import default_home, machine_folder
from thrice.privacy import Privacy
from thrice.stopping import StopSignal
from thrice.workspace.changes import ChangeSet, changes_between
from thrice.workspace.contents import Contents
from thrice.workspace.entries import Entry, digest_of, is_within, parents_of, remove, rewrite
from thrice.workspace.links import follow, target_on_disk
from thrice.workspace.survey import UNTRACKED_NAMES, Survey, existing_folder, is_too_deep, survey
from thrice.workspace.tracker import Tracker


@dataclass(frozen=True)
class Snapshot:
    """One state of a workspace. Two are equal when the files are."""

    entries: Mapping[str, Entry]


class Workspace:
    """A private copy of a folder. Nothing here writes to the folder itself."""

    def __init__(self, original: Path | None, found: Survey, area: Path, stop: StopSignal) -> None:
        self.original = original
        self.privacy = Privacy(original)
        self.area = area  # holds the copy, and what Thrice keeps beside it
        self.path = area / "copy"
        self.size = found.size
        self.lent = tuple(sorted(found.lent))  # shown read-only, never copied
        self._ignored = (*found.lent, *found.withheld)
        with ExitStack() as cleanup, _storage_errors():
            cleanup.enter_context(_claim(area))
            self.path.mkdir()
            self._contents = Contents(area / "contents")
            cleanup.callback(self._contents.close)
            self._tracker = Tracker(self.path, self._contents, self._ignored)
            if original:
                self._tracker.fill(original, found, stop)
            self.unreadable = tuple(sorted(found.unreadable))
            self.opened = self.snapshot()
            self._cleanup = cleanup.pop_all()

    @classmethod
    def open(
        cls, folder: Path | None, scratch_root: Path, stop: StopSignal, allow_large: bool = False
    ) -> Self:
        """Copy `folder`, or start empty. `scratch_root` lies directly in the data folder."""
        scratch_root = scratch_root.resolve()
        original, found = None, Survey()
        if folder is not None:
            original = existing_folder(folder, writable=False)
            private = [scratch_root, *_data_folders(scratch_root.parent)]
            found = survey(original, private, allow_large, stop)
        with _storage_errors():
            scratch_root.mkdir(parents=True, exist_ok=True, mode=0o700)
        cls.sweep(scratch_root)
        return cls(original, found, scratch_root / uuid.uuid4().hex[:12], stop)

    @staticmethod
    def inspect(
        folder: Path, allow_large: bool = False, writable: bool = True, home: Path | None = None
    ) -> Path:
        """Raise what `open` would, without copying, and return the folder's real path."""
        original = existing_folder(folder, writable)
        if not allow_large:
            survey(original, _data_folders(home or default_home()), allow_large, StopSignal())
        return original

    @staticmethod
    def sweep(scratch_root: Path) -> None:
        """Delete the copies that crashed processes left behind."""
        _without_waiting_long(lambda: _remove_abandoned(scratch_root))

    def close(self) -> None:
        _without_waiting_long(self._cleanup.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def files(self, at: Snapshot | None = None) -> list[str]:
        """The files now, or in a snapshot. A link counts if it leads to a file in the folder."""
        at = at or self.snapshot()
        entries = at.entries

        def is_file(path: str, entry: Entry) -> bool:
            real = entries.get(self._follow(path, at) or "") if entry.is_link else entry
            return real is not None and not real.is_folder

        return sorted(path for path, entry in entries.items() if is_file(path, entry))

    def resolve(self, relative: str | Path) -> Path:
        """Where a path is in the copy. It need not exist."""
        return self.path / self._checked(str(relative), None)

    def read(self, relative: str, at: Snapshot | None = None) -> bytes | None:
        """A file's content now, or in a snapshot such as `opened`. None if it is not a file."""
        path = self._checked(relative, at)
        if at is not None:
            entry = at.entries.get(path)
            return self._contents.read(entry) if entry and not entry.is_folder else None
        try:
            return (self.path / path).read_bytes() if (self.path / path).is_file() else None
        except OSError:
            return None

    def size_of(self, relative: str, at: Snapshot | None = None) -> int:
        """In bytes, without reading the file. 0 if it is not a file."""
        path = self._checked(relative, at)
        if at is not None:
            return self._contents.size(at.entries[path]) if path in at.entries else 0
        return (self.path / path).stat().st_size if (self.path / path).is_file() else 0

    def write(self, relative: str, content: bytes) -> None:
        """Create or replace a file of the copy, and the folders above it."""
        file = self.resolve(relative)
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            mode = file.stat().st_mode & 0o777 if file.is_file() else None
            if mode is not None:
                remove(file)  # it may be read-only, which Apply asks about
            file.write_bytes(content)
            if mode is not None:
                file.chmod(mode)
        except OSError as error:
            remedy = "Choose another name, or free some space."
            raise InputError(f"{relative} cannot be written: {error.strerror}.", remedy) from error

    def reveal(self, paths: Iterable[str]) -> None:
        """What the user's goal names is not hidden from scripts."""
        self.privacy = self.privacy.revealing(paths)

    def snapshot(self) -> Snapshot:
        with _storage_errors():
            return Snapshot(self._tracker.scan())

    def restore(self, snapshot: Snapshot, only: Iterable[str] | None = None) -> None:
        """Go back to `snapshot`, entirely or for the files and folders in `only`."""
        with _storage_errors():
            present, wanted = self._tracker.scan(discarding=only is None), snapshot.entries
        differing = {p for p in present.keys() | wanted.keys() if present.get(p) != wanted.get(p)}
        if only is not None:
            chosen = set(only)
            within = {p for p in differing if p in chosen or not chosen.isdisjoint(parents_of(p))}
            above = {parent for path in within if path in wanted for parent in parents_of(path)}
            differing &= within | above
        with _storage_errors():
            for path in differing:
                if (entry := present.get(path)) and entry.is_folder and path not in wanted:
                    self._remove_ignored(path)
            rewrite(self.path, present, {path: wanted.get(path) for path in differing}, self._write)

    def changes(self, since: Snapshot | None = None) -> ChangeSet:
        """What differs from a snapshot, or from the user's folder as it was opened."""
        before = (since or self.opened).entries
        return changes_between(before, self.snapshot().entries, self._contents)

    def fingerprint(self) -> str:
        listed = sorted((path, e.mode, e.digest) for path, e in self.opened.entries.items())
        return digest_of(ascii(listed).encode())

    def _checked(self, name: str, at: Snapshot | None) -> str:
        path = None if "\0" in name else self._follow(name, at)
        if path is None:
            raise InputError(f"{name} leads outside the folder.", "Use a path inside it.")
        if is_too_deep(path.rpartition("/")[0]):
            raise InputError("The path has too many folders in it.", "Use a shorter one.")
        if not UNTRACKED_NAMES.isdisjoint(path.split("/")) or any(
            is_within(path, ignored) for ignored in self._ignored
        ):
            raise InputError(
                f"{name} is in a history, environment, cache or data folder.",
                "Use one of the project's own files.",
            )
        return path

    def _follow(self, path: str, at: Snapshot | None) -> str | None:
        def target_of(link: str) -> str | None:
            if at is None:
                return target_on_disk(self.path / link)
            entry = at.entries.get(link)
            return os.fsdecode(self._contents.read(entry)) if entry and entry.is_link else None

        return follow(path, [self.path, self.original] if self.original else [self.path], target_of)

    def _write(self, path: Path, entry: Entry) -> None:
        remove(path)
        self._contents.write(path, entry)

    def _remove_ignored(self, folder: str) -> None:
        for path in self._ignored:
            if path.rpartition("/")[0] == folder:
                remove(self.path / path)


def _data_folders(home: Path) -> list[Path]:
    return [home, default_home(), machine_folder()]


@contextmanager
def _claim(area: Path) -> Iterator[None]:
    """Own `area` until the block ends. The lock tells other processes that it is in use."""
    lock = area.with_suffix(".lock")
    with FileLock(lock, timeout=0, mode=0o600, thread_local=False):
        try:
            area.mkdir(mode=0o700, exist_ok=True)
            yield
        finally:
            with suppress(OSError):  # the next copy to be opened tries again
                remove(area)
    with suppress(OSError):
        lock.unlink()


def _without_waiting_long(delete: Callable[[], None]) -> None:
    """Some disks take many seconds over thousands of files. The process still waits at its exit."""
    deleting = threading.Thread(target=delete, name="thrice-cleanup", daemon=False)
    deleting.start()
    deleting.join(0.5)


def _remove_abandoned(scratch_root: Path) -> None:
    for area in scratch_root.glob("[0-9a-f]" * 12):
        with suppress(OSError), _claim(area):  # a held lock raises TimeoutError
            pass


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"The scratch copy cannot be kept: {error}.",
            "Free some space, or correct the data folder's permissions.",
        ) from error
