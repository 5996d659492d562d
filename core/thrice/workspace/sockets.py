"""Finding the sockets and pipes in folders that a sandbox shows.

A read-only mount does not stop a process from talking to a server through one.
"""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path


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
