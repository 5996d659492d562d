"""The difference between two states of a folder."""

import stat
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal, NamedTuple, overload

from thrice.errors import InputError
from thrice.workspace.contents import Contents
from thrice.workspace.diffs import Hunk, separate_hunks, unified_diff, with_hunks
from thrice.workspace.entries import Entry, digest_of, parents_of
from thrice.workspace.moves import Move, file_moves, name_of

MAX_DIFF_BYTES = 2**30  # a diff is held in memory. This is room to rewrite the largest usual folder
_ORDINARY_FILE = stat.S_IFREG | 0o644


# What became of a file's old content, where the changes alone cannot tell.
Fate = Literal["", "survives", "deleted", "overwritten"]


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
    mtime_ns: int | None = field(default=None, compare=False)  # so that a moved file keeps its date
    fate: Fate = field(default="", compare=False)

    @property
    def kind(self) -> Literal["added", "modified", "deleted"]:
        if self.before is None:
            return "added"
        return "deleted" if self.after is None else "modified"

    @property
    def is_file(self) -> bool:
        """False for a link, whose content is its target, and for an empty folder."""
        return stat.S_ISREG(self.before_mode if self.after is None else self.after_mode)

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

    def entries(self) -> tuple[Entry | None, Entry | None]:
        return (
            _entry(self.before, self.before_mode, None),
            _entry(self.after, self.after_mode, self.mtime_ns),
        )


def _entry(content: bytes | None, mode: int, mtime_ns: int | None) -> Entry | None:
    if content is None:
        return None
    return Entry(mode, "" if stat.S_ISDIR(mode) else digest_of(content), mtime_ns)


class ChangeSet(Sequence[FileChange]):
    """Changes in the order of their paths. `vacated` are folders that go with their files."""

    def __init__(self, changes: Iterable[FileChange] = (), vacated: Iterable[str] = ()) -> None:
        self._changes = tuple(sorted(changes, key=lambda change: change.path))
        self.vacated = tuple(sorted(vacated))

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
        return isinstance(other, ChangeSet) and (self._changes, self.vacated) == (
            other._changes,
            other.vacated,
        )

    def __repr__(self) -> str:
        return f"ChangeSet({', '.join(f'{change.kind} {change.path}' for change in self)})"

    @property
    def paths(self) -> list[str]:
        return [change.path for change in self]

    @cached_property
    def moves(self) -> list[Move]:
        """The old and the new path of each file that is moved or renamed."""
        return list(file_moves({change.path: change.entries() for change in self}).items())

    @property
    def edits(self) -> list[FileChange]:
        """The changes that are no part of a move. Only these have content worth reading."""
        moved = {path for move in self.moves for path in move}
        return [change for change in self if change.path not in moved]

    @cached_property
    def lost(self) -> list[Loss]:
        """Deleted files, and those that another was moved or copied onto. An edit is no loss."""
        steps = [(change, *change.entries()) for change in self]
        olds = {old.content for _, old, _ in steps if old}
        news = {new.content for _, _, new in steps if new}
        taken = {name_of(new) for _, new in self.moves}
        moved = dict(self.moves)
        lost = []
        for change, old, new in steps:
            if not old or old.is_folder or change.fate == "survives" or change.path in moved:
                continue
            if change.before and old.content in news:
                continue
            if not new or new.is_folder:
                collided = not change.fate and name_of(change.path) in taken
                lost.append(
                    Loss(change.path, "overwritten" if collided else change.fate or "deleted")
                )
            elif change.before and (
                change.fate == "overwritten" or (change.after and new.content in olds)
            ):
                lost.append(Loss(change.path, "overwritten"))
        return lost

    @property
    def fingerprint(self) -> str:
        """Equal for two attempts that did the same."""
        sides = [
            (change.path, [entry and (entry.mode, entry.digest) for entry in change.entries()])
            for change in self
        ]
        return digest_of(ascii((sides, self.vacated)).encode())

    def unified(self) -> str:
        return "".join(change.unified() for change in self)


def is_too_large(size: int) -> bool:
    return size > MAX_DIFF_BYTES


def refuse_if_too_large(size: int) -> None:
    if is_too_large(size):
        raise InputError(
            f"The task's changes come to {size >> 20:,} MB, and a diff holds at most"
            f" {MAX_DIFF_BYTES >> 20:,} MB.",
            "Your files are untouched. Ask for less output, or work on fewer files at a time.",
        )


def changes_between(
    old: Mapping[str, Entry], new: Mapping[str, Entry], contents: Contents
) -> ChangeSet:
    differing = [path for path in old.keys() | new.keys() if old.get(path) != new.get(path)]
    # By digest, so that a moved file is held once.
    sides = {e.digest: e for path in differing for e in (old.get(path), new.get(path)) if e}
    refuse_if_too_large(sum(map(contents.size, sides.values())))
    held = {digest: contents.read(entry) for digest, entry in sides.items()}
    # A folder that comes or goes with something in it is not a change of its own.
    implied = {parent for path in differing for parent in parents_of(path)}
    changes, vacated = [], []
    olds, news = ({entry.content for entry in state.values()} for state in (old, new))

    def fate_of(before: Entry | None, after: Entry | None) -> Fate:
        if before and contents.size(before) and before.content in news:
            return "survives"
        return "overwritten" if after and contents.size(after) and after.content in olds else ""

    for path in differing:
        before, after = old.get(path), new.get(path)
        if before and after and before.is_folder and after.is_folder:
            continue
        if path in implied and before and before.is_folder:
            vacated.append(path)
            before = None
        if path in implied and after and after.is_folder:
            after = None
        if before or after:
            changes.append(
                FileChange(
                    path,
                    held[before.digest] if before else None,
                    held[after.digest] if after else None,
                    before.mode if before else _ORDINARY_FILE,
                    after.mode if after else _ORDINARY_FILE,
                    after.mtime_ns if after and not before else None,
                    fate_of(before, after),
                )
            )
    return ChangeSet(changes, vacated)
