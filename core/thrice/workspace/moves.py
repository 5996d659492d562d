"""Telling from the two sides of a change which files and folders were moved."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Mapping

from thrice.workspace.path_entries import (
    EMPTY,
    PathEntry,
    State,
    Step,
    is_within,
    name_of,
    parent_of,
    parents_of,
)

Move = tuple[str, str]  # the old path and the new one


# Among files with the same content, the likeliest pairs come first. A rename keeps the date.
_LIKENESSES: tuple[Callable[[str, PathEntry], Hashable], ...] = (
    lambda path, entry: (entry.mtime_ns, *path.split("/")[-2:]),
    lambda path, entry: (entry.mtime_ns, name_of(path)),
    lambda path, entry: entry.mtime_ns or path,
    lambda path, entry: name_of(path),
    lambda path, entry: entry.digest != EMPTY or path,
)


def file_moves(steps: Mapping[str, Step]) -> dict[str, str]:
    """Each moved file's new path, by its old one."""
    left: dict[str, PathEntry] = {}
    arrived: dict[str, PathEntry] = {}
    for path, (old, new) in sorted(steps.items()):
        if not (old and new and old.content == new.content):
            left |= {path: old} if old and not old.is_folder else {}
            arrived |= {path: new} if new and not new.is_folder else {}
    moves: dict[str, str] = {}
    for likeness in _LIKENESSES:
        waiting: defaultdict[Hashable, deque[str]] = defaultdict(deque)
        for path in sorted(left, key=lambda path: steps[path][1] is not None):
            waiting[left[path].content, likeness(path, left[path])].append(path)
        for path, entry in list(arrived.items()):
            if sources := waiting.get((entry.content, likeness(path, entry))):
                moves[source := sources.popleft()] = path
                del left[source], arrived[path]
    # A file that is still there was copied and then edited, unless another file took its name.
    targets = set(moves.values())
    for path in [p for p in moves if steps[p][1] and p not in targets]:
        while path in moves and (stays := steps[path][1]) and not stays.is_folder:
            path = moves.pop(path)
    return dict(sorted(moves.items()))


def steps_between(old: State, new: State) -> dict[str, Step]:
    sides = ((path, old.get(path), new.get(path)) for path in old.keys() | new.keys())
    return {path: (a, b) for path, a, b in sides if a is not b and a != b}


def folder_moves(steps: Mapping[str, Step], moves: Mapping[str, str]) -> dict[str, str]:
    """The folders that are gone, with most of their files at the same places in a new one."""
    gone = {path for path, (old, new) in steps.items() if old and old.is_folder and not new}
    come = {path for path, (old, new) in steps.items() if new and new.is_folder and not old}
    files: defaultdict[str, list[str]] = defaultdict(list)
    for path, step in steps.items() if gone and come else ():
        if any(entry and not entry.is_folder for entry in step):
            for parent in parents_of(path):
                files[parent].append(path)
    sources = {target: source for source, target in moves.items()}

    def content(path: str, side: int) -> object:
        return (entry := steps.get(path, (None, None))[side]) and entry.content

    def stays_together(one: str, other: str, side: int, partners: Mapping[str, str]) -> bool:
        return all(
            is_within(partners.get(path, other), other)
            or content(path, side) == content(other + path[len(one) :], 1 - side)
            for path in files[one]
        )

    found: dict[str, str] = {}
    taken: set[str] = set()
    for old, new in _likely_pairs(gone, come, moves):
        if not taken.isdisjoint([old, new, *parents_of(old), *parents_of(new)]):
            continue
        kept = sum(path in moves or new + path[len(old) :] in steps for path in files[old])
        is_most = 2 * kept > len(files[old]) or not (files[old] or files[new])
        if is_most and stays_together(old, new, 0, moves) and stays_together(new, old, 1, sources):
            found[old] = new
            taken |= {old, new}
    # A folder that another one was moved into is a new folder, and not a renamed one.
    around = {parent for new in found.values() for parent in parents_of(new)}
    return {old: new for old, new in found.items() if new not in around}


def _likely_pairs(gone: set[str], come: set[str], moves: Mapping[str, str]) -> list[Move]:
    """Outer folders first. One without a moved file can only be told by its name."""
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for old, new in moves.items():
        while name_of(old) == name_of(new):
            old, new = parent_of(old), parent_of(new)
            if old not in gone or new not in come:
                break
            votes[old][new] += 1
    named = {name_of(path): path for path in sorted(come, reverse=True)}
    return [
        (old, votes[old].most_common(1)[0][0] if old in votes else named[name_of(old)])
        for old in sorted(gone)
        if old in votes or name_of(old) in named
    ]


def carried_to(path: str, folders: Mapping[str, str]) -> str | None:
    """Where `path` is once these folders are moved, if it is one of them or lies in one."""
    old = next((each for each in (path, *parents_of(path)) if each in folders), None)
    return None if old is None else folders[old] + path[len(old) :]
