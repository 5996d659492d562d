"""The scratch copy that attempts work on."""

import os
import shutil
import uuid
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from thrice.errors import InputError, StorageError, reason_of
from thrice.folders import default_home, machine_folder
from thrice.messages import msg
from thrice.privacy import Privacy
from thrice.stopping import StopSignal
from thrice.workspace.areas import claim, remove_abandoned, without_waiting_long
from thrice.workspace.changes import ChangeSet
from thrice.workspace.comparing import changes_between, with_changes
from thrice.workspace.contents import Contents
from thrice.workspace.initial_state import first_state, hidden_in, smallest
from thrice.workspace.links import follow, target_on_disk
from thrice.workspace.moves import steps_between
from thrice.workspace.path_entries import (
    PathEntry,
    State,
    digest_of,
    is_within,
    parent_of,
    parents_of,
    remove,
)
from thrice.workspace.sight import all_but
from thrice.workspace.survey import UNTRACKED_NAMES, Survey, existing_folder, is_too_deep, survey
from thrice.workspace.tracker import Tracker

# For programs that may open any file: fetched before they start, the smallest first.
FETCHED_BYTES, LARGEST_FETCHED = 500 * 2**20, 32 * 2**20


@dataclass(frozen=True)
class Snapshot:
    """One state of a workspace. Two are equal when the files are."""

    entries: Mapping[str, PathEntry]


class Workspace:
    """A private copy of a folder. Nothing here writes to the folder itself.

    A file is put on disk only when something needs it there, and a large one only as a stand-in.
    """

    def __init__(self, original: Path | None, found: Survey, area: Path, stop: StopSignal) -> None:
        self.original = original
        self.privacy = Privacy(original)
        self.area = area  # holds the copy, and what Thrice keeps beside it
        self.root = area / "copy"  # as far as it is laid out
        self.size = found.size
        self.lent = tuple(sorted(found.lent))  # shown read-only, never copied
        self.read_by_scripts: set[str] = set()
        self.series_read: set[tuple[str, str]] = set()
        self._written: set[tuple[str, str]] = set()
        self._ignored = (*found.lent, *found.withheld)
        self._hidden = hidden_in(found, self.privacy)
        self._compared: tuple[State, State, ChangeSet] = ({}, {}, ChangeSet())
        self._is_watched = False  # somebody holds `path`, and expects the files to be there
        with ExitStack() as cleanup, _storage_errors():
            cleanup.enter_context(claim(area))
            self.root.mkdir()
            self._contents = Contents(area / "contents", original)
            cleanup.callback(self._contents.close)
            entries = first_state(self.privacy, found, self._hidden, self._contents, stop)
            self._tracker = Tracker(
                self.root, self._contents, entries, self._ignored, self._hidden, stop
            )
            self.unreadable = tuple(sorted(found.unreadable))
            self.opened = Snapshot(entries)
            # An edit can keep an unread file's size and date, but not its time of change.
            self._edited_at = sum(
                found.copied[p].st_ctime_ns for p in self._contents.homes.values()
            )
            self._cleanup = cleanup.pop_all()

    @classmethod
    def open(
        cls, folder: Path | None, scratch_root: Path, stop: StopSignal, allow_large: bool = False
    ) -> Self:
        """Work on `folder`, or start empty. `scratch_root` lies directly in the data folder."""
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
        """Raise what `open` would, and return the folder's real path."""
        original = existing_folder(folder, writable)
        if not allow_large:
            survey(original, _data_folders(home or default_home()), allow_large, StopSignal())
        return original

    @staticmethod
    def sweep(scratch_root: Path) -> None:
        """Delete the copies that crashed processes left behind."""
        without_waiting_long(lambda: remove_abandoned(scratch_root))

    def close(self) -> None:
        without_waiting_long(self._cleanup.close)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def path(self) -> Path:
        """The copy, laid out for code that may open any file but the hidden ones."""
        self.prepare(fetch=True)
        self._is_watched = True
        return self.root

    def files(self, at: Snapshot | None = None) -> list[str]:
        """The files now, or in a snapshot. A link counts if it leads to a file in the folder."""
        at = at or self.snapshot()
        entries = at.entries

        def is_file(path: str, entry: PathEntry) -> bool:
            if not entry.is_link:
                return not entry.is_folder
            real = entries.get(target := self._follow(path, at) or "")
            return real is not None and not real.is_folder and target not in self._hidden

        return sorted(path for path, entry in entries.items() if is_file(path, entry))

    def resolve(self, relative: str | Path) -> Path:
        """Where to change a file, which is copied for that, or a folder. It need not exist."""
        path = self._checked(str(relative), None)
        with _storage_errors():
            if (entry := self._unlaid(path)) and not entry.is_folder:
                self._tracker.fetch({path: entry})
            else:
                self._lay_out(path)
        return self.root / path

    def source(self, relative: str) -> Path:
        """Where to read a file as it is now. It may be the user's own, so never write there."""
        path = self._checked(relative, None)
        entry = self._unlaid(path)
        if entry and entry.is_unread:
            original = self._contents.original_of(entry)
            if original.suffix == Path(path).suffix:  # readers go by it
                return original
        return self.resolve(path) if entry and not entry.is_folder else self.root / path

    def exists(self, relative: str) -> bool:
        path = self._checked(relative, None)
        return path in self._tracker.absent or os.path.lexists(self.root / path)

    def read(self, relative: str, at: Snapshot | None = None) -> bytes | None:
        """A file's content now, or in a snapshot such as `opened`. None if it is not a file."""
        path = self._checked(relative, at)
        try:
            if entry := at.entries.get(path) if at else self._unlaid(path):
                return None if entry.is_folder else self._contents.read(entry)
            return (self.root / path).read_bytes() if not at and self._is_file(path) else None
        except OSError:
            return None

    def size_of(self, relative: str, at: Snapshot | None = None) -> int:
        """In bytes, without reading the file. 0 if it is not a file."""
        path = self._checked(relative, at)
        if entry := at.entries.get(path) if at else self._unlaid(path):
            return entry.size
        return (self.root / path).stat().st_size if not at and self._is_file(path) else 0

    def write(self, relative: str, content: bytes) -> None:
        """Create or replace a file of the copy, and the folders above it."""
        path = self._checked(relative, None)
        with _named_errors(msg("{path} cannot be written", path=relative)):
            self._lay_out(path)
            file, hollow = self.root / path, self._tracker.stand_in_at(path)
            file.parent.mkdir(parents=True, exist_ok=True)
            mode = (hollow.mode if hollow else file.stat().st_mode) if file.is_file() else None
            if mode is not None:
                remove(file)  # it may be read-only, which Apply asks about
            file.write_bytes(content)
            self._written.add((path, digest_of(content)))
            if mode is not None:
                file.chmod(mode & 0o777)

    def move(self, old: str, new: str) -> None:
        """Rename a file, a link or a folder. A name that is taken is refused."""
        source, target = self._itself(old), self._itself(new)
        if source.casefold() != target.casefold() and self.exists(new):
            raise InputError(msg("{path} exists already.", path=new), msg("Choose another name."))
        with _named_errors(msg("{old} cannot be moved to {new}", old=old, new=new)):
            self._lay_out(source)
            self._lay_out(target)
            if (self.root / target).exists() and not (self.root / target).samefile(
                self.root / source
            ):
                raise InputError(
                    msg("{path} exists already.", path=new), msg("Choose another name.")
                )
            (self.root / source).lstat()
            (self.root / target).parent.mkdir(parents=True, exist_ok=True)
            (self.root / source).rename(self.root / target)

    def delete(self, relative: str) -> None:
        """Delete a file or a link."""
        path = self._itself(relative)
        with _named_errors(msg("{path} cannot be deleted", path=relative)):
            self._lay_out(path)
            (self.root / path).unlink()

    def reveal(self, paths: Iterable[str]) -> None:
        """What the user's goal names is not hidden from scripts."""
        self.privacy = self.privacy.revealing(paths)
        entries, self._compared = self.opened.entries, ({}, {}, ChangeSet())
        self._hidden -= {
            path
            for path in self._hidden
            if not self.privacy.hides(path, path in entries and entries[path].is_folder)
        }

    def snapshot(self) -> Snapshot:
        with _storage_errors():
            return Snapshot(self._tracker.scan())

    def restore(self, snapshot: Snapshot, only: Iterable[str] | None = None) -> None:
        """Go back to `snapshot`, entirely or for the files and folders in `only`."""
        with _storage_errors():
            present, wanted = self._tracker.scan(discarding=only is None), snapshot.entries
            differing = set(steps_between(present, wanted))
            if only is not None:
                chosen = set(only)
                within = {p for p in differing if not chosen.isdisjoint([p, *parents_of(p)])}
                above = {parent for p in within if p in wanted for parent in parents_of(p)}
                differing &= within | above
            self._tracker.replace({path: wanted.get(path) for path in differing})
            if self._is_watched:
                self._tracker.lay_out(differing - self.hidden_paths(wanted))

    def lay(self, changes: ChangeSet, remedy: str = "") -> None:
        """Make stored changes. Raises `Conflict`, and makes none, if their files have moved on."""
        with _storage_errors():
            wanted = with_changes(self.snapshot().entries, changes, self._contents, remedy)
        self.restore(Snapshot(wanted))
        self.read_by_scripts.update(changes.inputs)
        self.series_read.update(changes.series)

    def changes(self, since: Snapshot | None = None) -> ChangeSet:
        """What differs from a snapshot, or from the user's folder as it was opened."""
        before, now = (since or self.opened).entries, self.snapshot().entries
        if self._compared[:2] != (before, now):  # each check of an attempt asks again
            with _storage_errors():
                changes = changes_between(
                    before,
                    now,
                    self._contents,
                    self._is_hidden,
                    self.read_by_scripts,
                    self._written,
                )
            self._compared = (before, now, changes.changed(series=self.series_read))
        return self._compared[2]

    def inputs(self, others: Iterable[str] = ()) -> dict[str, PathEntry]:
        """The user's files that scripts have read, and these `others`, as they were."""
        entries = self.opened.entries
        paths = {self._follow(path, self.opened) for path in {*self.read_by_scripts, *others}}
        return {p: entries[p] for p in paths if p and p in entries and not entries[p].is_folder}

    def fingerprint(self) -> str:
        listed = sorted((path, e.mode, e.digest) for path, e in self.opened.entries.items())
        return digest_of(ascii((listed, self._edited_at)).encode())

    def prepare(self, fetch: bool = False, with_hidden: bool = False) -> Snapshot:
        """Lay the copy out for a process. `fetch` gives it the smaller unread files whole."""
        state, tracker = self.snapshot(), self._tracker
        hidden = set() if with_hidden else self.hidden_paths(state.entries)
        shown = {path: entry for path, entry in state.entries.items() if path not in hidden}
        unread = {path: entry for path, entry in shown.items() if entry.is_unread}
        with _storage_errors():
            tracker.put_away(hidden)
            if unread and (fetch or not tracker.stand_ins.notices_reads):
                largest = LARGEST_FETCHED if tracker.stand_ins.notices_reads else FETCHED_BYTES
                sizes = {path: e.size for path, e in unread.items() if e.size <= largest}
                tracker.fetch({path: unread[path] for path in smallest(sizes, FETCHED_BYTES)})
            tracker.lay_out(shown)
        tracker.expect_edits()
        return state

    def stand_ins(self) -> dict[int, tuple[str, int]]:
        """By inode: the file of the user's folder that each stands for, and its mode."""
        hollow = self._tracker.stand_ins.entries()
        return {n: (self._contents.homes[e.digest], e.mode & 0o777) for n, e in hollow.items()}

    def stand_ins_locked(self) -> AbstractContextManager[None]:
        return self._tracker.stand_ins.locked()

    def touched_stand_ins(self, errors: str) -> dict[str, PathEntry]:
        """Those that a process used as if they had content, by their path in the user's folder."""
        with _storage_errors():
            return {self._contents.homes[e.digest]: e for e in self._tracker.touched(errors)}

    def fetch(self, files: Collection[PathEntry], most_bytes: int) -> bool:
        """Copy these unread files, wherever they are now. False if they are too large."""
        digests = {entry.digest for entry in files}
        with _storage_errors():
            places = {p: e for p, e in self._tracker.scan().items() if e.digest in digests}
            self._tracker.put_away(places)  # a used stand-in would count as used again
            room = min(most_bytes, shutil.disk_usage(self.area).free // 2)
            if sum(entry.size for entry in files) > room:
                return False
            self._tracker.fetch(places)
        return True

    def out_of_sight(self) -> set[tuple[str, int]]:
        """What a script must not find in the user's folder itself: the hidden, and the new."""
        hidden = {path for path in self._hidden if not self.privacy.leads_to_revealed(path)}
        shown = self.opened.entries.keys() - hidden - set(self.unreadable)
        return all_but(self.original, shown.__contains__) if self.original else set()

    def _is_hidden(self, entry: PathEntry) -> bool:
        return self._contents.homes.get(entry.digest) in self._hidden

    def hidden_paths(self, state: Mapping[str, PathEntry]) -> set[str]:
        """A hidden file stays so under any name."""
        items = state.items() if self._hidden else ()
        return {path for path, entry in items if path in self._hidden or self._is_hidden(entry)}

    def _unlaid(self, path: str) -> PathEntry | None:
        """The entry of a path whose content is not on disk."""
        if path in self._tracker.absent and not os.path.lexists(self.root / path):
            return self._tracker.absent[path]
        return self._tracker.stand_in_at(path)

    def _lay_out(self, path: str) -> None:
        """With the folders above it and all that is below, so that it can be changed on disk."""
        absent = self._tracker.absent
        is_folder = absent[path].is_folder if path in absent else (self.root / path).is_dir()
        below = (
            {p: e for p, e in absent.items() if not path or is_within(p, path)} if is_folder else {}
        )
        self._tracker.lay_out([path, *parents_of(path), *below.keys() - self.hidden_paths(below)])

    def _is_file(self, path: str) -> bool:
        return os.path.isfile(self.root / path)  # noqa: PTH113  (never raises)

    def _itself(self, name: str) -> str:
        """A link is moved or deleted, and not the file that it leads to."""
        real, place = self._checked(name, None), Path(name)
        link = Path(self._checked(str(place.parent), None), place.name).as_posix()
        if not real:
            raise InputError(
                msg("{name} is the folder itself.", name=name), msg("Name something inside it.")
            )
        return real if self._target_of(link, None) is None else link

    def _checked(self, name: str, at: Snapshot | None) -> str:
        if at and (entry := at.entries.get(name)) and not entry.is_link:
            return name  # a search asks this of every file
        path = None if "\0" in name else self._follow(name, at)
        if path is None:
            raise InputError(
                msg("{name} leads outside the folder.", name=name), msg("Use a path inside it.")
            )
        if is_too_deep(parent_of(path)):
            raise InputError(msg("The path has too many folders in it."), msg("Use a shorter one."))
        if not UNTRACKED_NAMES.isdisjoint(path.split("/")) or any(
            is_within(path, ignored) for ignored in self._ignored
        ):
            raise InputError(
                msg("{name} is in a history, environment, cache or data folder.", name=name),
                msg("Use one of the project's own files."),
            )
        return path

    def _follow(self, path: str, at: Snapshot | None) -> str | None:
        roots = [self.root, self.original] if self.original else [self.root]
        return follow(path, roots, lambda link: self._target_of(link, at))

    def _target_of(self, link: str, at: Snapshot | None) -> str | None:
        entry = (at.entries if at else self._tracker.absent).get(link)
        if entry and entry.is_link:
            return os.fsdecode(self._contents.read(entry))
        return None if at else target_on_disk(self.root / link)


def _data_folders(home: Path) -> list[Path]:
    return [home, default_home(), machine_folder()]


@contextmanager
def _storage_errors() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            msg("The scratch copy cannot be kept: {error}.", error=error),
            msg("Free some space, or correct the data folder's permissions."),
        ) from error


@contextmanager
def _named_errors(what: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        remedy = msg("Check the name, or free some space.")
        cause = msg("{failure}: {reason}.", failure=what, reason=reason_of(error))
        raise InputError(cause, remedy) from error
