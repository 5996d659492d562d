"""The difference between two states of a folder."""

import stat
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, Self, overload

from thrice.text import count_of
from thrice.workspace.diffs import Hunk, printable, separate_hunks, unified_diff, with_hunks
from thrice.workspace.moves import Move, carried_to, file_moves
from thrice.workspace.path_entries import PathEntry, Step, Unread, digest_of, name_of, size_of

_ORDINARY_FILE = stat.S_IFREG | 0o644

# What became of a file's old content, where the changes alone cannot tell.
Fate = Literal["", "survives", "overwritten"]


class Loss(NamedTuple):
    """A file whose content would survive nowhere in the folder."""

    path: str
    how: Literal["deleted", "overwritten"]


@dataclass(frozen=True)
class FileChange:
    """One file, link or empty folder. The modes are `st_mode` values and so tell which."""

    path: str
    before: bytes | None = field(repr=False)
    after: bytes | None = field(repr=False)
    before_mode: int = _ORDINARY_FILE
    after_mode: int = _ORDINARY_FILE
    mtimes_ns: tuple[int | None, int | None] = field(default=(None, None), compare=False)
    fate: Fate = field(default="", compare=False)

    @classmethod
    def of(
        cls, path: str, step: Step, content: Callable[[PathEntry | None], bytes | None], fate: Fate
    ) -> Self:
        old, new = step
        modes = (old.mode if old else _ORDINARY_FILE, new.mode if new else _ORDINARY_FILE)
        dates = (old.mtime_ns if old else None, new.mtime_ns if new else None)
        return cls(path, content(old), content(new), *modes, dates, fate)

    @property
    def kind(self) -> Literal["added", "modified", "deleted"]:
        if self.before is None:
            return "added"
        return "deleted" if self.after is None else "modified"

    @property
    def is_file(self) -> bool:
        """False for a link, whose content is its target, and for an empty folder."""
        return stat.S_ISREG(self.before_mode if self.after is None else self.after_mode)

    @property
    def is_held(self) -> bool:
        """Whether `before` and `after` are the content itself, and neither is `Unread`."""
        return not (isinstance(self.before, Unread) or isinstance(self.after, Unread))

    def unified(self) -> str:
        return unified_diff(self.path, self.before, self.after, self.before_mode, self.after_mode)

    @cached_property
    def hunks(self) -> tuple[Hunk, ...]:
        """Empty if it applies only as a whole: new, deleted, binary, a link or encoded anew."""
        both_files = stat.S_ISREG(self.before_mode) and stat.S_ISREG(self.after_mode)
        if self.before is None or self.after is None or not both_files:
            return ()
        return separate_hunks(self.before, self.after)

    def with_hunks(self, indexes: Collection[int]) -> "FileChange":
        """A part of this change. A new mode comes with the last hunk."""
        chosen = [hunk for hunk in self.hunks if hunk.index in indexes]
        if len(chosen) == len(self.hunks):
            return self
        content = with_hunks(self.before or b"", self.after or b"", chosen)
        return replace(self, after=content, after_mode=self.before_mode)

    def without_before(self) -> "FileChange":
        old = self.entries()[0]
        is_file = old is not None and stat.S_ISREG(old.mode)
        return replace(self, before=Unread(old.digest, old.size)) if old and is_file else self

    def entries(self) -> Step:
        return self._entries

    @cached_property
    def _entries(self) -> Step:
        return (
            _entry(self.before, self.before_mode, self.mtimes_ns[0]),
            _entry(self.after, self.after_mode, self.mtimes_ns[1]),
        )


def _entry(content: bytes | None, mode: int, mtime_ns: int | None) -> PathEntry | None:
    if content is None or stat.S_ISDIR(mode):
        return None if content is None else PathEntry(mode)
    digest = content.digest if isinstance(content, Unread) else digest_of(content)
    return PathEntry(mode, digest, mtime_ns, size_of(content))


class ChangeSet(Sequence[FileChange]):
    """Changes in the order of their paths. A move has a change at each of its two paths."""

    def __init__(
        self,
        changes: Iterable[FileChange] = (),
        vacated: Iterable[str] = (),
        *,
        moves: Mapping[str, str] | None = None,
        folder_moves: Mapping[str, str] | None = None,
        inputs: Mapping[str, PathEntry] | None = None,
        series: Iterable[tuple[str, str]] = (),
        folder: Path | None = None,
    ) -> None:
        self._changes = tuple(sorted(changes, key=lambda change: change.path))
        self._moves = moves
        self.vacated = tuple(sorted(vacated))  # folders that go with their files
        self.folder_moves = dict(folder_moves or {})  # their files are among the `moves` too
        self.inputs = dict(inputs or {})  # the files that the changes were worked out from
        self.series = sorted(series)  # each folder and suffix of which all files are inputs
        self.folder = folder  # the user's, once the changes are stored

    @overload
    def __getitem__(self, index: int) -> FileChange: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[FileChange]: ...
    def __getitem__(self, index: int | slice) -> FileChange | Sequence[FileChange]:
        return self._changes[index]

    def __iter__(self) -> Iterator[FileChange]:
        return iter(self._changes)

    def __len__(self) -> int:
        return len(self._changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ChangeSet) and self.fingerprint == other.fingerprint

    def __repr__(self) -> str:
        return f"ChangeSet({', '.join(f'{change.kind} {change.path}' for change in self)})"

    def changed(self, **fields: Any) -> "ChangeSet":
        """A copy with other values for some of the constructor's arguments."""
        own = {
            "changes": self._changes,
            "vacated": self.vacated,
            "moves": dict(self.moves),
            "folder_moves": self.folder_moves,
            "inputs": self.inputs,
            "series": self.series,
            "folder": self.folder,
        }
        arguments: dict[str, Any] = own | fields
        return ChangeSet(**arguments)

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self]

    @cached_property
    def moves(self) -> list[Move]:
        """The old and the new path of each file that is moved or renamed."""
        if self._moves is not None:
            return sorted(self._moves.items())
        return list(file_moves({change.path: change.entries() for change in self}).items())

    @cached_property
    def edits(self) -> list[FileChange]:
        """The changes that are no part of a move. Only these have content worth reading."""
        moved = {path for move in self._pairs for path in move}
        return [change for change in self if change.path not in moved]

    @cached_property
    def deleted(self) -> list[str]:
        """The files and links that go without being moved, whether or not a copy survives."""
        paths = set(self.paths)
        return [
            change.path
            for change in self.edits
            if change.before is not None
            and not stat.S_ISDIR(change.before_mode)
            and (change.after is None or stat.S_ISDIR(change.after_mode))
            and carried_to(change.path, self.folder_moves) not in paths  # edited on its way
        ]

    @cached_property
    def lost(self) -> list[Loss]:
        """Files that are deleted, emptied, or replaced by another. An edit is no loss."""
        steps = [(change, *change.entries()) for change in self]
        olds = {old.content for _, old, _ in steps if old}
        news = {new.content for _, _, new in steps if new}
        taken = {name_of(new) for _, new in self.moves}
        moved, deleted = dict(self.moves), set(self.deleted)
        lost = []
        for change, old, new in steps:
            if not old or old.is_folder or change.fate == "survives" or change.path in moved:
                continue
            if old.size and old.content in news:
                continue
            is_replaced = new and (not new.size or new.content in olds)
            if change.path in deleted:
                collided = name_of(change.path) in taken
                lost.append(Loss(change.path, "overwritten" if collided else "deleted"))
            elif old.size and (change.fate == "overwritten" or is_replaced):
                lost.append(Loss(change.path, "overwritten"))
        return lost

    def tied_to(self, paths: Iterable[str]) -> set[str]:
        """These paths, with all that must be applied or undone along with them."""
        tied, waiting = set(), list(paths)
        while waiting:
            if (path := waiting.pop()) not in tied:
                tied.add(path)
                waiting += self._ties.get(path, ())
        return tied

    @cached_property
    def _pairs(self) -> list[Move]:
        """The moved files, and the empty folders that move with or as a whole folder."""
        empty = {change.path for change in self if not change.is_file}
        empty -= {path for move in self.moves for path in move}
        folders = [c.path for c in self if c.after is None and stat.S_ISDIR(c.before_mode)]
        places = ((path, carried_to(path, self.folder_moves)) for path in folders)
        return [*self.moves, *((old, new) for old, new in places if new and new in empty)]

    @cached_property
    def _ties(self) -> dict[str, list[str]]:
        paths = set(self.paths)
        carried = ((path, carried_to(path, self.folder_moves)) for path in paths)
        ties = defaultdict(list)
        for old, new in [*self.moves, *((old, new) for old, new in carried if new in paths)]:
            ties[old].append(new or old)
            ties[new or old].append(old)
        return ties

    @cached_property
    def fingerprint(self) -> str:
        """Equal for two attempts that did the same."""
        sides = [
            (change.path, [entry and (entry.mode, entry.digest) for entry in change.entries()])
            for change in self
        ]
        return digest_of(ascii((sides, self.vacated)).encode())

    @property
    def shown_moves(self) -> list[Move]:
        """A folder's move, written with a `/` at the end, stands for those of its files."""
        folders = [(f"{old}/", f"{new}/") for old, new in self.folder_moves.items()]
        files = [(a, b) for a, b in self.moves if carried_to(a, self.folder_moves) != b]
        return sorted([*folders, *files])

    def overview(self) -> list[str]:
        """The lines that open a diff: what is lost, and then what is moved."""
        lines = []
        if counts := Counter(loss.how for loss in self.lost):
            first, *other = sorted(counts)
            parts = [f"{count_of(counts[first], 'file')} will be {first}"]
            lines.append(", ".join([*parts, *(f"{counts[how]:,} {how}" for how in other)]) + ":")
        lines += [f"  {loss.how} {printable(loss.path)}" for loss in self.lost]
        return lines + [f"moved {printable(a)} → {printable(b)}" for a, b in self.shown_moves]

    def unified(self) -> str:
        notes = (f"\\ {line}\n" for line in self.overview())
        return "".join([*notes, *(change.unified() for change in self.edits)])
