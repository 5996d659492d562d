"""What a script cannot see of the user's folder."""

import os
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from thrice.workspace.path_entries import State, parents_of

EVERYWHERE = "*"  # in place of the folders that were listed, where nothing reports them


class Missed(NamedTuple):
    """Of the files in the folders that a script listed."""

    seen: int = 0
    hidden: tuple[str, ...] = ()


def missed(state: State, hidden: Collection[str], listed: Collection[str]) -> Missed:
    def is_listed(path: str) -> bool:
        shown = next((parent for parent in parents_of(path) if parent not in hidden), "")
        return EVERYWHERE in listed or shown in listed

    if not (hidden and listed):
        return Missed()
    files = [path for path, entry in state.items() if not entry.is_folder and is_listed(path)]
    unseen = tuple(sorted(path for path in files if path in hidden))
    return Missed(len(files) - len(unseen), unseen)


def all_but(folder: Path, is_shown: Callable[[str], bool]) -> set[tuple[str, int]]:
    """The rest of what is in `folder` at this moment, each with its inode."""
    found, waiting = set(), [""]
    while waiting:
        parent = waiting.pop()
        with suppress(OSError), os.scandir(folder / parent) as listing:
            for child in listing:
                is_folder = child.is_dir(follow_symlinks=False)
                is_plain = is_folder or child.is_symlink() or child.is_file()
                if not (is_plain and is_shown(parent + child.name)):
                    found.add((parent + child.name, child.inode()))
                elif is_folder:
                    waiting.append(f"{parent}{child.name}/")
    return found
