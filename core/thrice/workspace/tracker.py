"""Knowing exactly what a scratch copy holds, while reading only the files that changed."""

import os
import stat
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from thrice.stopping import StopSignal
from thrice.workspace.comparing import is_too_large, refuse_if_too_large
from thrice.workspace.contents import Contents, Lookalikes
from thrice.workspace.moves import carried_to, file_moves, folder_moves, steps_between
from thrice.workspace.path_entries import (
    FOLDER,
    PathEntry,
    State,
    name_of,
    open_up,
    parents_of,
    plain_mode,
    remove,
)
from thrice.workspace.stand_ins import StandIns
from thrice.workspace.survey import UNTRACKED_MARKS, UNTRACKED_NAMES, is_too_deep

_Stamp = tuple[int, int, int, int, int]


def _stamp(status: os.stat_result) -> _Stamp:
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode


def _changed_at(stamp: _Stamp) -> int:
    # Windows has no change time: its `ctime` is the time of creation.
    return stamp[1] if os.name == "nt" else stamp[0]


def _is_as_known(status: os.stat_result, stamp: _Stamp) -> bool:
    """Small files cost little to read again, where a stamp can be put back."""
    return _stamp(status) == stamp and not (os.name == "nt" and status.st_size < 2**16)


class Tracker:
    """The copy's state is what lies under `root`, and the `absent` entries.

    All are absent at first, and are laid out when something needs them. Hidden ones are absent
    whenever a model's script runs.
    """

    def __init__(
        self,
        root: Path,
        contents: Contents,
        opened: State,
        ignored: Collection[str],
        hidden: Collection[str],
        stop: StopSignal,
    ) -> None:
        self._root, self._contents, self._opened, self._stop = root, contents, opened, stop
        self._ignored, self._hidden = frozenset(ignored), hidden
        self.absent = dict(opened)
        self.stand_ins = StandIns(root.with_name("pins"))
        self.fetched: set[str] = set()  # the digests of unread files that are laid out whole
        self._present: dict[str, PathEntry] = {}  # as last seen
        self._known: dict[str, tuple[_Stamp, PathEntry]] = {}

    def lay_out(self, paths: Iterable[str]) -> None:
        """Put these on disk with the folders above them, where they are absent."""
        wanted = self.absent.keys() & set(paths)
        wanted |= self.absent.keys() & {parent for path in wanted for parent in parents_of(path)}
        written = {}
        for path in sorted(wanted):
            self._stop.raise_if_set()
            entry, target = self.absent[path], self._root / path
            try:
                if entry.is_folder:
                    target.mkdir(exist_ok=True)
                    target.chmod(stat.S_IMODE(entry.mode))
                elif os.path.lexists(target):
                    pass  # written since the last scan
                elif entry.is_unread and entry.size and entry.digest not in self.fetched:
                    self.stand_ins.make(target, entry)
                else:
                    self._contents.write(target, entry)
                    written[path] = (_stamp(target.lstat()), entry)
            except OSError as error:
                if not entry.is_folder:
                    remove(target)
                if not (entry.is_unread and isinstance(error, FileNotFoundError | PermissionError)):
                    raise
                continue  # the user took it away, which Apply will notice
            self._present[path] = self.absent.pop(path)
        now = self._now() if written else 0
        self._known |= {path: seen for path, seen in written.items() if _changed_at(seen[0]) < now}

    def put_away(self, paths: Iterable[str]) -> None:
        """Make these absent. A folder that holds something else stays."""
        for path in sorted(self._present.keys() & set(paths), reverse=True):
            if self._present[path].is_folder and any((self._root / path).iterdir()):
                continue
            self.stand_ins.forget((self._root / path).lstat().st_ino)
            remove(self._root / path)
            self.absent[path] = self._present.pop(path)

    def fetch(self, files: Mapping[str, PathEntry]) -> None:
        """Lay these out with their real content."""
        self.fetched.update(entry.digest for entry in files.values() if entry.is_unread)
        for path in files:
            if entry := self.stand_in_at(path):
                self._present[path] = entry
                self.put_away([path])
        self.lay_out(files)

    def stand_in_at(self, path: str) -> PathEntry | None:
        with suppress(OSError):
            return self.stand_ins.entry_of((self._root / path).lstat()) if self.stand_ins else None
        return None

    def touched(self, errors: str) -> list[PathEntry]:
        """A locked stand-in gets no mark, but the program that it refused names it in `errors`."""
        if not self.stand_ins:
            return []
        files = self._list()[1]
        named = () if self.stand_ins.notices_reads else (p for p in files if name_of(p) in errors)
        refused = filter(None, map(self.stand_in_at, named))
        return [*self.stand_ins.touched(files.values()), *refused]

    def expect_edits(self) -> None:
        """On Windows an edit can put every part of a stamp back, so the next scan trusts none."""
        if os.name == "nt":
            self._known.clear()

    def replace(self, wanted: Mapping[str, PathEntry | None]) -> None:
        """Change the state that was just scanned. The new entries are absent."""
        for path in sorted(wanted, reverse=True):
            entry, present = wanted[path], self._present.get(path)
            self.absent.pop(path, None)
            if present and present.is_folder and entry and entry.is_folder:
                (self._root / path).chmod(stat.S_IMODE(entry.mode))
                continue
            if self._present.pop(path, None):
                remove(self._root / path)
            if entry:
                self.absent[path] = entry

    def scan(self, discarding: bool = False) -> dict[str, PathEntry]:
        """The copy's state. Caches and special files are deleted, so none outlives an attempt.

        A copy that has grown too much is refused, or emptied if the caller is `discarding` it.
        """
        now = self._now()
        present, files = self._list()
        unknown, hollow = {}, set()
        for path, status in files.items():
            if entry := self.stand_ins.entry_of(status):
                present[path] = entry
                hollow.add(status.st_ino)
            elif (known := self._known.get(path)) and _is_as_known(status, known[0]):
                present[path] = known[1]
            else:
                unknown[path] = status
        self.stand_ins.keep_only(hollow)
        grown = sum(status.st_size for status in files.values())
        grown -= sum(entry.size for entry in self._present.values())
        if discarding and is_too_large(grown):
            for path in unknown:
                remove(self._root / path)
        else:
            refuse_if_too_large(grown)  # before a file is read, and so kept twice
            present |= {path: self._read(path, status, now) for path, status in unknown.items()}
        if self.absent:
            self._keep_absent_in_place(present)
        self._present = present
        return self.absent | present

    def _list(self) -> tuple[dict[str, PathEntry], dict[str, os.stat_result]]:
        """The folders on disk, and the files and links."""
        folders: dict[str, PathEntry] = {}
        files: dict[str, os.stat_result] = {}
        open_up(self._root)
        waiting = [""]
        while waiting:
            folder = waiting.pop()
            with os.scandir(self._root / folder) as listing:
                children = {child.name: child for child in listing}
            if folder and folder not in self._opened and not UNTRACKED_MARKS.isdisjoint(children):
                del folders[folder]
                remove(self._root / folder)
                continue
            for name, child in children.items():
                if (path := f"{folder}/{name}" if folder else name) in self._ignored:
                    continue
                status = os.lstat(child.path)  # on Windows, a listing has no inodes
                kind = 0 if name in UNTRACKED_NAMES else stat.S_IFMT(status.st_mode)
                if kind in (stat.S_IFREG, stat.S_IFLNK):
                    files[path] = status
                elif kind == stat.S_IFDIR and not is_too_deep(path):
                    open_up(self._root / path)
                    folders[path] = PathEntry(plain_mode(status.st_mode) | stat.S_IRWXU)
                    waiting.append(path)
                else:
                    remove(self._root / path)
        return folders, files

    def _read(self, path: str, status: os.stat_result, now: int) -> PathEntry:
        file, last = self._root / path, self._present.get(path)
        alike = [last] if last and last.is_unread and last.size == status.st_size else []
        alike += self._unread.of(name_of(path), status.st_size, status.st_mtime_ns)
        try:
            entry = self._contents.add(file, status, alike)
        except PermissionError:
            file.chmod(stat.S_IRUSR)
            entry = self._contents.add(file, status, alike)
            file.chmod(stat.S_IMODE(status.st_mode))
        # A file changed in this very tick could change again and keep its stamp.
        if _changed_at(_stamp(status)) < now:
            self._known[path] = (_stamp(status), entry)
        return entry

    @cached_property
    def _unread(self) -> Lookalikes:
        unread = ((path, entry) for path, entry in self._opened.items() if entry.is_unread)
        return Lookalikes((path, entry) for path, entry in unread if path not in self._hidden)

    def _keep_absent_in_place(self, present: State) -> None:
        """An absent file goes along with a moved folder, and keeps a deleted one alive."""
        covered = {path: self.absent.pop(path) for path in self.absent.keys() & present.keys()}
        before = self._present | covered
        gone = {
            path
            for path, entry in before.items()
            if entry.is_folder and not (path in present and present[path].is_folder)
        }
        orphans = [path for path in self.absent if gone and not gone.isdisjoint(parents_of(path))]
        if not orphans:
            return
        steps = steps_between(before, present)
        moved = folder_moves(steps, file_moves(steps))
        for path, entry in sorted((path, self.absent.pop(path)) for path in orphans):
            place = carried_to(path, moved) or path
            place = path if place in present else place
            if all(present.get(parent, FOLDER).is_folder for parent in parents_of(place)):
                self.absent[place] = entry
                for parent in parents_of(place):
                    if parent not in present:
                        self.absent.setdefault(parent, before.get(parent, FOLDER))

    def _now(self) -> int:
        """The time by the file system's own clock, which may tick as seldom as every 2 s."""
        clock = self._root.with_name("clock")
        clock.touch()
        return _changed_at(_stamp(clock.stat()))
