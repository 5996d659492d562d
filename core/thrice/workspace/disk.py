"""Looking at the user's folder, without reading a file where its size and date tell enough."""

import os
import stat
from dataclasses import replace
from functools import cache
from pathlib import Path
from unicodedata import normalize

from thrice.files import digest_of_file
from thrice.workspace.path_entries import (
    PathEntry,
    digest_of,
    link_target,
    parent_of,
    plain_mode,
)

_SOMETHING_ELSE = "?"


class Disk:
    """For one look: it remembers what it has seen of the folders."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._names = cache(self._names_in)
        self.is_real_folder = cache(self._is_real_folder)

    def at(self, path: str, *likely: PathEntry | None) -> PathEntry | None:
        """What is at `path`. It has the digest of the first of `likely` that it matches, if any.

        No link is followed, so there is nothing below one.
        """
        if not (status := self._status(path)):
            return None
        if stat.S_ISDIR(mode := plain_mode(status.st_mode)):
            return PathEntry(mode)
        found = PathEntry(mode, _SOMETHING_ELSE, status.st_mtime_ns, status.st_size)
        if found.is_link:
            return replace(found, digest=digest_of(link_target(self.folder / path)))
        digest = cache(lambda: digest_of_file(self.folder / path))
        for entry in likely:
            if entry and stat.S_ISREG(entry.mode) and stat.S_ISREG(mode):
                if entry.is_unread:
                    is_it = entry.is_stamp_of(status)
                else:  # older records have no sizes
                    is_it = entry.size in (0, found.size) and entry.digest == digest()
                if is_it:
                    return replace(found, digest=entry.digest)
        return found

    def children(self, path: str) -> list[str]:
        return [f"{path}/{child.name}" for child in (self.folder / path).iterdir()]

    def _status(self, path: str) -> os.stat_result | None:
        if not self.is_real_folder(parent_of(path)):
            return None
        try:
            status = (self.folder / path).lstat()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return status if self._is_spelled_so(self.folder / path) else None

    def _is_real_folder(self, path: str) -> bool:
        return not path or bool((status := self._status(path)) and stat.S_ISDIR(status.st_mode))

    def _is_spelled_so(self, path: Path) -> bool:
        """macOS and Windows also find notes.txt under the name Notes.txt."""
        other = path.name.swapcase()
        if other == path.name or not os.path.lexists(path.with_name(other)):
            return True
        return normalize("NFC", path.name) in self._names(path.parent)

    @staticmethod
    def _names_in(folder: Path) -> set[str]:
        return {normalize("NFC", child.name) for child in folder.iterdir()}


def same_content(one: PathEntry | None, other: PathEntry | None) -> bool:
    return (one and one.content) == (other and other.content)
