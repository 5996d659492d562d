"""Every version of every file that a scratch copy has held, by digest."""

import os
import stat
import threading
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from itertools import chain, islice
from pathlib import Path

from thrice.files import digest_of_file
from thrice.workspace.copying import clone
from thrice.workspace.path_entries import (
    PathEntry,
    digest_of,
    link_target,
    name_of,
    plain_mode,
)

_PACKED_BYTES = 256 * 1024
_MOST_COMPARED = 8


class Lookalikes:
    """Finds the few files that may have some content, without reading any."""

    def __init__(self, files: Iterable[tuple[str, PathEntry]]) -> None:
        self._by_clue: defaultdict[object, list[PathEntry]] = defaultdict(list)
        for path, entry in files:
            for clue in (entry.mtime_ns, name_of(path), None):
                self._by_clue[entry.size, clue].append(entry)

    def of(self, name: str, size: int, mtime_ns: int | None) -> list[PathEntry]:
        found = (self._by_clue.get((size, clue), ()) for clue in (name, mtime_ns, None))
        return list(dict.fromkeys(islice(chain(*found), _MOST_COMPARED)))


class Contents:
    """Small files share one pack, which saves creating each twice. Large ones are cloned.

    The content of an unread file stays where it is, in the user's folder.
    """

    def __init__(self, folder: Path, original: Path | None) -> None:
        folder.mkdir()
        self._folder, self._original = folder, original or folder
        self._pack = (folder / "pack").open("w+b")
        self._places: dict[str, tuple[int, int]] = {}
        self._lock = threading.Lock()
        self.homes: dict[str, str] = {}  # each unread file's path in the user's folder

    def close(self) -> None:
        with suppress(OSError):  # a full disk cannot take what is buffered, and nothing needs it
            self._pack.close()

    def refer(self, path: str, status: os.stat_result) -> PathEntry:
        entry = PathEntry.unread(path, status)
        self.homes[entry.digest] = path
        return entry

    def add(self, path: Path, status: os.stat_result, alike: Iterable[PathEntry] = ()) -> PathEntry:
        """A file that equals one of the unread ones `alike` is not stored a second time."""
        mode, mtime_ns = plain_mode(status.st_mode), status.st_mtime_ns
        if stat.S_ISLNK(mode):
            return self.add_bytes(link_target(path), mode, mtime_ns)
        for entry in alike:
            if self.is_intact(entry) and _equal_files(self.original_of(entry), path):
                return replace(entry, mode=mode)
        if status.st_size <= _PACKED_BYTES:
            return self.add_bytes(path.read_bytes(), mode, mtime_ns)
        incoming = self._folder / "incoming"
        clone(path, incoming)
        digest = digest_of_file(incoming)
        incoming.replace(self._folder / digest)
        return PathEntry(mode, digest, mtime_ns, status.st_size)

    def add_bytes(self, content: bytes, mode: int, mtime_ns: int | None) -> PathEntry:
        digest = digest_of(content)
        with self._lock:
            if digest not in self._places:
                offset = self._pack.seek(0, os.SEEK_END)
                self._pack.write(content)
                self._places[digest] = (offset, len(content))
        return PathEntry(mode, digest, mtime_ns, len(content))

    def original_of(self, entry: PathEntry) -> Path:
        return self._original / self.homes[entry.digest]

    def is_intact(self, entry: PathEntry) -> bool:
        """Whether the user has left an unread file as it was."""
        try:
            return entry.is_stamp_of(self.original_of(entry).lstat())
        except OSError:
            return False

    def are_equal(self, one: PathEntry, other: PathEntry) -> bool:
        """Either may come from an earlier run, if it is not unread."""
        if one.type != other.type or one.digest == other.digest:
            return one.type == other.type
        unread = [entry for entry in (one, other) if entry.is_unread]
        if one.size != other.size or not unread or not all(map(self.is_intact, unread)):
            return False
        if len(unread) == 2:
            return _equal_files(self.original_of(one), self.original_of(other))
        with suppress(OSError):
            return digest_of_file(self.original_of(unread[0])) in (one.digest, other.digest)
        return False

    def read(self, entry: PathEntry) -> bytes:
        if entry.is_folder:
            return b""
        if entry.digest not in self._places:
            return self._file_of(entry).read_bytes()
        offset, size = self._places[entry.digest]
        with self._lock:
            self._pack.seek(offset)
            return self._pack.read(size)

    def write(self, path: Path, entry: PathEntry) -> None:
        """Create `path`, which must not exist."""
        if entry.is_link:
            path.symlink_to(os.fsdecode(self.read(entry)))
            return
        if entry.digest in self._places:
            path.write_bytes(self.read(entry))
        else:
            clone(self._file_of(entry), path)
        if entry.mtime_ns is not None:
            os.utime(path, ns=(entry.mtime_ns, entry.mtime_ns))
        path.chmod(stat.S_IMODE(entry.mode))

    def _file_of(self, entry: PathEntry) -> Path:
        return self.original_of(entry) if entry.is_unread else self._folder / entry.digest


def _equal_files(one: Path, other: Path) -> bool:
    """Unlike `filecmp`, it remembers nothing, so it sees an edit that keeps the date."""
    with suppress(OSError), one.open("rb") as first, other.open("rb") as second:
        while (block := first.read(2**18)) == second.read(2**18):
            if not block:
                return True
    return False
