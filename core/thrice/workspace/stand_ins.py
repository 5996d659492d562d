"""Hollow files that take the place of unread ones in a scratch copy.

A stand-in has the name, size, date and mode of its file and takes no space, so a script can list,
move and delete any number of them for nothing. An overlay would copy each file that is renamed.

No result may rest on a stand-in's zeros. Python's `open` is led to the real content (bootstrap.py).
Whatever else reads or writes one leaves a mark on its dates, and the sandbox then fetches the file
and starts again.
"""

import os
import stat
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from thrice.workspace.copying import make_hollow
from thrice.workspace.path_entries import PathEntry, plain_mode, remove

_SHARE_DELETE = 4  # it may still be moved or deleted
_DAY_NS = 86_400 * 10**9


class _Made(NamedTuple):
    entry: PathEntry
    pin: str  # a second name, so that no other file gets its inode
    marks: tuple[int, int, int]


def _marks(status: os.stat_result) -> tuple[int, int, int]:
    return status.st_atime_ns, status.st_mtime_ns, status.st_size


class StandIns:
    def __init__(self, pins: Path) -> None:
        pins.mkdir()
        self._pins = pins
        self._made: dict[int, _Made] = {}  # by inode

    def __bool__(self) -> bool:
        return bool(self._made)

    @cached_property
    def notices_reads(self) -> bool:
        """On a disk that keeps no access times, stand-ins are locked instead.

        Windows keeps them late or not at all.
        """
        if os.name == "nt":
            return False
        trial = self._pins / "trial"
        make_hollow(trial, 1)
        os.utime(trial, ns=(_DAY_NS, 2 * _DAY_NS))
        before = trial.stat().st_atime_ns
        trial.read_bytes()
        return trial.stat().st_atime_ns != before

    def make(self, path: Path, entry: PathEntry) -> None:
        make_hollow(path, entry.size)
        # Linux and macOS note a read only if the last one is older than the content.
        os.utime(path, ns=((entry.mtime_ns or 0) - _DAY_NS, entry.mtime_ns or 0))
        status = path.lstat()
        os.link(path, pin := f"{self._pins}{os.sep}{status.st_ino}")
        path.chmod(0 if self._locks else stat.S_IMODE(entry.mode))
        self._made[status.st_ino] = _Made(entry, pin, _marks(status))

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Windows has no mode that forbids reading, but an open file can refuse to be shared."""
        with ExitStack() as held:
            if sys.platform == "win32":
                import _winapi

                for made in self._made.values():
                    opened = (_winapi.GENERIC_READ, _SHARE_DELETE, 0, _winapi.OPEN_EXISTING, 0, 0)
                    held.callback(_winapi.CloseHandle, _winapi.CreateFile(made.pin, *opened))
            yield

    def entry_of(self, status: os.stat_result) -> PathEntry | None:
        if (made := self._made.get(status.st_ino)) is None:
            return None
        if _marks(status)[1:] != made.marks[1:] and not _has_holes(status):
            return None  # it was written from end to end
        mode = plain_mode(status.st_mode)
        is_as_made = mode == made.entry.mode or (self._locks and not mode & 0o777)
        return made.entry if is_as_made else replace(made.entry, mode=mode)

    def entries(self) -> dict[int, PathEntry]:
        return {inode: made.entry for inode, made in self._made.items()}

    def touched(self, files: Iterable[os.stat_result]) -> list[PathEntry]:
        """Those that were read or written. `cp` copies a hollow file without reading it."""
        copied = {
            status.st_size
            for status in files
            if status.st_ino not in self._made and getattr(status, "st_blocks", 1) == 0
        }
        first = 0 if self.notices_reads else 1  # there, the access time moves without cause
        return [
            made.entry
            for made in self._made.values()
            if made.entry.size in copied or _marks(os.lstat(made.pin))[first:] != made.marks[first:]
        ]

    def keep_only(self, inodes: Collection[int]) -> None:
        for inode in [inode for inode in self._made if inode not in inodes]:
            self.forget(inode)

    def forget(self, inode: int) -> None:
        if made := self._made.pop(inode, None):
            remove(Path(made.pin))

    @property
    def _locks(self) -> bool:
        return not self.notices_reads and os.name != "nt"


def _has_holes(status: os.stat_result) -> bool:
    if os.name == "nt":
        return bool(getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_SPARSE_FILE)
    return getattr(status, "st_blocks", 0) * 512 < status.st_size
