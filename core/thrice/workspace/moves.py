"""Telling from the two sides of a change which files were moved."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping

from thrice.workspace.entries import EMPTY, Entry, Step

Move = tuple[str, str]  # the old path and the new one


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


# Among files with the same content, the likeliest pairs come first. A rename keeps the date.
_LIKENESSES: tuple[Callable[[str, Entry], Hashable], ...] = (
    lambda path, entry: (entry.mtime_ns, *path.split("/")[-2:]),
    lambda path, entry: (entry.mtime_ns, name_of(path)),
    lambda path, entry: entry.mtime_ns or path,
    lambda path, entry: name_of(path),
    lambda path, entry: entry.digest != EMPTY or path,
)


def file_moves(steps: Mapping[str, Step]) -> dict[str, str]:
    """Each moved file's new path, by its old one."""
    left: dict[str, Entry] = {}
    arrived: dict[str, Entry] = {}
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
