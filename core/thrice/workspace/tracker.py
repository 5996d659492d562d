"""Knowing exactly what a scratch copy holds, while reading only the files that changed."""

import os
import stat
from collections.abc import Collection
from pathlib import Path

from thrice.stopping import StopSignal
from thrice.workspace.changes import is_too_large, refuse_if_too_large
from thrice.workspace.contents import Contents
from thrice.workspace.entries import Entry, open_up, plain_mode, remove
from thrice.workspace.survey import UNTRACKED_MARKS, UNTRACKED_NAMES, Survey, is_too_deep

_Stamp = tuple[int, int, int, int, int]


def _stamp(status: os.stat_result) -> _Stamp:
    return status.st_ctime_ns, status.st_mtime_ns, status.st_size, status.st_ino, status.st_mode


def _changed_at(stamp: _Stamp) -> int:
    # Windows has no change time: its `ctime` is the time of creation.
    return stamp[1] if os.name == "nt" else stamp[0]


class Tracker:
    def __init__(self, root: Path, contents: Contents, ignored: Collection[str]) -> None:
        self._root = root
        self._contents = contents
        self._ignored = frozenset(ignored)
        self._known: dict[str, tuple[_Stamp, Entry]] = {}
        self._copied_folders = {""}
        self._copied_bytes = 0

    def fill(self, original: Path, found: Survey, stop: StopSignal) -> None:
        """Make the copy. A file that cannot be read is noted in `found` and left out."""
        written = {}
        self._copied_bytes = found.size
        for path, status in found.copied.items():
            stop.raise_if_set()
            target = self._root / path
            if stat.S_ISDIR(status.st_mode):
                self._copied_folders.add(path)
                target.mkdir()
                target.chmod(status.st_mode & 0o777 | stat.S_IRWXU)
                continue
            try:
                entry = self._contents.add(original / path, status)
            except (PermissionError, FileNotFoundError):
                found.unreadable.append(path)
                continue
            self._contents.write(target, entry)
            written[path] = (_stamp(target.lstat()), entry)
        now = self._now()
        self._known = {path: seen for path, seen in written.items() if _changed_at(seen[0]) < now}

    def scan(self, discarding: bool = False) -> dict[str, Entry]:
        """The copy's state. Caches and special files are deleted, so none outlives an attempt.

        A copy that has grown too much is refused, or emptied if the caller is `discarding` it.
        """
        now = self._now()
        entries: dict[str, Entry] = {}
        open_up(self._root)
        waiting, size = [""], 0
        files: dict[str, os.stat_result] = {}
        while waiting:
            folder = waiting.pop()
            with os.scandir(self._root / folder) as listing:
                children = {child.name: child for child in listing}
            if folder not in self._copied_folders and not UNTRACKED_MARKS.isdisjoint(children):
                del entries[folder]
                remove(self._root / folder)
                continue
            prefix = f"{folder}/" if folder else ""
            for name, child in children.items():
                path = prefix + name
                if path in self._ignored:
                    continue
                status = child.stat(follow_symlinks=False)
                if stat.S_ISREG(status.st_mode) and name not in UNTRACKED_NAMES:
                    files[path] = status
                    size += status.st_size
                elif entry := self._read(path, status, now):
                    entries[path] = entry
                    if entry.is_folder:
                        waiting.append(path)
        if discarding and is_too_large(size - self._copied_bytes):
            for path in files:
                remove(self._root / path)
            return entries
        refuse_if_too_large(size - self._copied_bytes)  # before a file is read, and so kept twice
        return entries | {path: e for path, s in files.items() if (e := self._read(path, s, now))}

    def _read(self, path: str, status: os.stat_result, now: int) -> Entry | None:
        if (known := self._known.get(path)) and known[0] == _stamp(status):
            return known[1]
        file = self._root / path
        tracked = stat.S_IFMT(status.st_mode) in (stat.S_IFREG, stat.S_IFLNK, stat.S_IFDIR)
        is_buried = stat.S_ISDIR(status.st_mode) and is_too_deep(path)
        if file.name in UNTRACKED_NAMES or is_buried or not tracked:
            remove(file)
            return None
        if stat.S_ISDIR(status.st_mode):
            open_up(file)
            return Entry(plain_mode(status.st_mode) | stat.S_IRWXU)
        try:
            entry = self._contents.add(file, status)
        except PermissionError:
            file.chmod(stat.S_IRUSR)
            entry = self._contents.add(file, status)
            file.chmod(stat.S_IMODE(status.st_mode))
        # A file changed in this very tick could change again and keep its stamp.
        if _changed_at(_stamp(status)) < now:
            self._known[path] = (_stamp(status), entry)
        return entry

    def _now(self) -> int:
        """The time by the file system's own clock, which may tick as seldom as every 2 s."""
        clock = self._root.with_name("clock")
        clock.touch()
        return _changed_at(_stamp(clock.stat()))
