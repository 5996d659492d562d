"""Finding the sockets and pipes in folders that a sandbox shows.

A read-only mount does not stop a process from talking to a server through one.
"""

import os
import platform
import struct
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

# The kernel's number for each processor, and those of its calls `socket` and `socketpair`.
_CALLS = {"x86_64": (0xC000003E, 41, 53), "aarch64": (0xC00000B7, 198, 199)}


def socket_filter() -> bytes:
    """A seccomp program that refuses Unix sockets, and so also those that no mask has found."""
    if platform.machine() not in _CALLS:
        return b""
    processor, socket, pair = _CALLS[platform.machine()]
    load, equal, at_least, bits, give = 0x20, 0x15, 0x35, 0x54, 0x06
    allow, refuse = 12, 13
    # Each with the line to go to if it holds, and if it does not. 0 is the next.
    lines = [
        (load, 4, 0, 0),
        (equal, processor, 0, refuse),
        (load, 0, 0, 0),
        (at_least, 2**30, refuse, 0),  # the x32 calls
        (equal, 425, refuse, 0),  # io_uring, which makes sockets of its own
        (equal, socket, 0, 8),
        (load, 16, 0, 0),
        (equal, 1, refuse, allow),  # AF_UNIX
        (equal, pair, 0, allow),
        (load, 24, 0, 0),
        (bits, 0b10, 0, 0),
        (equal, 0, allow, refuse),  # a pair for datagrams can still send elsewhere
        (give, 0x7FFF0000, 0, 0),
        (give, 0x00050001, 0, 0),  # EPERM
    ]
    return b"".join(
        struct.pack("HBBI", code, *(to and to - number for to in jumps), value)
        for number, (code, value, *jumps) in enumerate(lines, 1)
    )


def sockets_in(folders: Iterable[Path]) -> Iterator[Path]:
    """Lists every folder, but looks at no file."""
    waiting = [str(folder) for folder in folders]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as listing:
            for child in listing:
                if child.is_dir(follow_symlinks=False):
                    waiting.append(child.path)
                elif not (child.is_file(follow_symlinks=False) or child.is_symlink()):
                    yield Path(child.path)


def sockets_bound_in(folders: Sequence[Path], but_for: Path) -> list[Path]:
    """By Linux's own list, for installations that are too large to go through."""
    try:
        table = os.fsdecode(Path("/proc/net/unix").read_bytes())
    except OSError:
        return []
    names = {line.split(None, 7)[-1] for line in table.split("\n") if " /" in line}
    real = {Path(os.path.realpath(name)) for name in names}
    shown = {
        folder / socket.relative_to(place)
        for folder, place in ((folder, folder.resolve()) for folder in folders if real)
        for socket in real
        if socket.is_relative_to(place)
    }
    shown = {path for path in shown if not path.is_relative_to(but_for)}
    return sorted(path for path in shown if os.path.exists(path))  # noqa: PTH110  (never raises)
