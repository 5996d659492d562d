"""Making files without writing more blocks than they need."""

import errno
import os
import shutil
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

_FICLONE = 0x40049409
_FSCTL_SET_SPARSE = 0x900C4
_CHUNK = 2**20


def clone(source: Path, target: Path) -> None:
    """Copy a file. Btrfs, XFS and APFS share its blocks, and a sparse file stays sparse."""
    if sys.platform == "linux":
        import fcntl

        with source.open("rb") as reader, target.open("wb") as writer:
            with suppress(OSError):
                fcntl.ioctl(writer, _FICLONE, reader.fileno())
                return
            status = os.fstat(reader.fileno())
            if status.st_blocks * 512 < status.st_size:
                _copy_around_holes(reader.fileno(), writer, status.st_size)
                return
    elif sys.platform == "darwin":
        import ctypes

        if ctypes.CDLL(None).clonefile(bytes(source), bytes(target), 0) == 0:
            return
    shutil.copyfile(source, target)


def link_or_clone(source: Path, target: Path) -> None:
    """For a source that is about to go. One with other names could be edited through those."""
    status = source.stat()
    if status.st_nlink == 1:
        with suppress(OSError):  # another disk, or one without hard links
            os.link(source, target)
            return
    clone(source, target)
    with target.open("rb+") as file:
        os.fsync(file.fileno())
    os.utime(target, ns=(status.st_atime_ns, status.st_mtime_ns))


def make_hollow(path: Path, size: int) -> None:
    """A new file of that size which takes no space."""
    with open(path, "xb", buffering=0) as file:  # noqa: PTH123  (there may be 100,000)
        if sys.platform == "win32":
            import ctypes
            import msvcrt

            handle, count = ctypes.c_void_p(msvcrt.get_osfhandle(file.fileno())), ctypes.c_ulong()
            ctypes.windll.kernel32.DeviceIoControl(
                handle, _FSCTL_SET_SPARSE, None, 0, None, 0, ctypes.byref(count), None
            )
            file.seek(size)  # `truncate` would write the zeros
            ctypes.windll.kernel32.SetEndOfFile(handle)
        else:
            file.truncate(size)


if sys.platform == "linux":

    def _copy_around_holes(reader: int, writer: BinaryIO, size: int) -> None:
        position = 0
        while True:
            try:
                position = os.lseek(reader, position, os.SEEK_DATA)
            except OSError as error:
                if error.errno != errno.ENXIO:  # which says that only a hole follows
                    raise
                break
            writer.seek(position)
            position += writer.write(os.pread(reader, _CHUNK, position))
        writer.truncate(size)
