"""What a script saw of the user's folder, and what it cannot see."""

import os
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from thrice.workspace.path_entries import State, parent_of, parents_of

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


def series_read(
    state: State, hidden: Collection[str], listed: Collection[str], read: Collection[str]
) -> set[tuple[str, str]]:
    """Each listed folder with a suffix of which every file was read."""

    def kind(path: str) -> tuple[str, str]:
        return parent_of(path), PurePosixPath(path).suffix

    kinds = {each for each in map(kind, read) if each[0] in listed and each[1]}
    unread = (p for p in state if p not in read and p not in hidden) if kinds else ()
    return kinds.difference(map(kind, unread))


def named_in(code: str, state: State) -> set[str]:
    """Nothing reports what another program reads, but it is most often told by name."""
    words = re.findall(r"""[^\s'"<>|;&()=]+""", code) + re.split("""['"]""", code)
    return state.keys() & {word.removeprefix("./") for word in words}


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
