"""Every version of every file that a scratch copy has held, by digest."""

import os
import shutil
import stat
import sys
import threading
from contextlib import suppress
from pathlib import Path

from thrice.workspace.entries import Entry, digest_of, digest_of_file, link_target, plain_mode

_PACKED_BYTES = 256 * 1024
_FICLONE = 0x40049409


class Contents:
    """Small files share one pack, which saves creating each twice. Large ones are cloned."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self._folder = folder
        self._pack = (folder / "pack").open("w+b")
        self._places: dict[str, tuple[int, int]] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        with suppress(OSError):  # a full disk cannot take what is buffered, and nothing needs it
            self._pack.close()

    def add(self, path: Path, status: os.stat_result) -> Entry:
        if stat.S_ISLNK(status.st_mode):
            digest = self._add_packed(link_target(path))
        elif status.st_size <= _PACKED_BYTES:
            digest = self._add_packed(path.read_bytes())
        else:
            incoming = self._folder / "incoming"
            _clone(path, incoming)
            digest = digest_of_file(incoming)
            incoming.replace(self._folder / digest)
        return Entry(plain_mode(status.st_mode), digest, status.st_mtime_ns)

    def size(self, entry: Entry) -> int:
        if entry.is_folder:
            return 0
        place = self._places.get(entry.digest)
        return place[1] if place else (self._folder / entry.digest).stat().st_size

    def read(self, entry: Entry) -> bytes:
        if entry.is_folder:
            return b""
        if entry.digest not in self._places:
            return (self._folder / entry.digest).read_bytes()
        offset, size = self._places[entry.digest]
        with self._lock:
            self._pack.seek(offset)
            return self._pack.read(size)

    def write(self, path: Path, entry: Entry) -> None:
        """Create `path`, which must not exist."""
        if entry.is_link:
            path.symlink_to(os.fsdecode(self.read(entry)))
            return
        if entry.digest in self._places:
            path.write_bytes(self.read(entry))
        else:
            _clone(self._folder / entry.digest, path)
        if entry.mtime_ns is not None:
            os.utime(path, ns=(entry.mtime_ns, entry.mtime_ns))
        path.chmod(stat.S_IMODE(entry.mode))

    def _add_packed(self, content: bytes) -> str:
        digest = digest_of(content)
        with self._lock:
            if digest not in self._places:
                offset = self._pack.seek(0, os.SEEK_END)
                self._pack.write(content)
                self._places[digest] = (offset, len(content))
        return digest


def _clone(source: Path, target: Path) -> None:
    """Copy a file. On Btrfs, XFS and APFS the two share their blocks until one changes."""
    if sys.platform == "linux":
        import fcntl

        with source.open("rb") as reader, target.open("wb") as writer, suppress(OSError):
            fcntl.ioctl(writer, _FICLONE, reader.fileno())
            return
    elif sys.platform == "darwin":
        import ctypes

        if ctypes.CDLL(None).clonefile(bytes(source), bytes(target), 0) == 0:
            return
    shutil.copyfile(source, target)
