"""The state that a scratch copy starts in: which files are read now, and which only if needed."""

import os
import stat
from collections.abc import Collection, Mapping
from itertools import accumulate

from thrice.privacy import Privacy
from thrice.stopping import StopSignal
from thrice.workspace.contents import Contents
from thrice.workspace.path_entries import PathEntry, plain_mode
from thrice.workspace.survey import Survey

# Enough for most folders to be read whole, in a second or so.
READ_FILES, READ_BYTES, LARGEST_READ = 5000, 16 * 2**20, 4 * 2**20


def hidden_in(found: Survey, privacy: Privacy) -> set[str]:
    return {p for p, s in found.copied.items() if privacy.hides(p, stat.S_ISDIR(s.st_mode))}


def smallest(sizes: Mapping[str, int], most_bytes: int) -> list[str]:
    paths = sorted(sizes, key=lambda path: (sizes[path], path))
    totals = accumulate(sizes[path] for path in paths)
    return [path for path, total in zip(paths, totals, strict=True) if total <= most_bytes]


def first_state(
    privacy: Privacy, found: Survey, hidden: Collection[str], contents: Contents, stop: StopSignal
) -> dict[str, PathEntry]:
    """A file that cannot be read is noted in `found` and left out."""
    if (folder := privacy.folder) is None:
        return {}
    sizes = {
        path: status.st_size
        for path, status in found.copied.items()
        if stat.S_ISREG(status.st_mode) and status.st_size <= LARGEST_READ and path not in hidden
    }
    read = {p for p in smallest(sizes, READ_BYTES)[:READ_FILES] if not privacy.leaves_out(p)}
    entries = {}
    for path, status in found.copied.items():
        stop.raise_if_set()
        try:
            if stat.S_ISDIR(status.st_mode):
                entries[path] = PathEntry(plain_mode(status.st_mode) | stat.S_IRWXU)
            elif path in read or stat.S_ISLNK(status.st_mode) or sizes.get(path) == 0:
                entries[path] = contents.add(folder / path, status)
            elif os.access(f"{folder}/{path}", os.R_OK):
                entries[path] = contents.refer(path, status)
            else:
                found.unreadable.append(path)
        except (PermissionError, FileNotFoundError):
            found.unreadable.append(path)
    return entries
