"""From two states of a scratch copy to the changes between them, and back."""

import stat
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache

from thrice.errors import Conflict, InputError
from thrice.messages import msg
from thrice.workspace.changes import ChangeSet, Fate, FileChange
from thrice.workspace.contents import Contents, Lookalikes
from thrice.workspace.moves import file_moves, folder_moves, steps_between
from thrice.workspace.path_entries import (
    FOLDER,
    PathEntry,
    State,
    Step,
    Unread,
    name_of,
    parents_of,
)

MAX_DIFF_BYTES = 2**30  # what is written is held in memory. Moves and deletions do not count
_LARGEST_DELETED_SHOWN = 2**18
_MOST_DELETED_SHOWN = 2**23


def is_too_large(size: int) -> bool:
    return size > MAX_DIFF_BYTES


def refuse_if_too_large(size: int) -> None:
    if is_too_large(size):
        raise InputError(
            msg(
                "The task's changes come to {megabytes:,} MB,"
                " and a diff holds at most {limit:,} MB.",
                megabytes=size >> 20,
                limit=MAX_DIFF_BYTES >> 20,
            ),
            msg("Your files are untouched. Ask for less output, or work on fewer files at a time."),
        )


def changed_meanwhile(paths: set[str], remedy: str) -> Conflict:
    return Conflict(
        msg("{paths} changed in the meantime, so nothing was touched.", paths=listed(paths)), remedy
    )


def listed(paths: set[str]) -> str:
    names = sorted(paths)
    return ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def changes_between(
    old: State,
    new: State,
    contents: Contents,
    is_hidden: Callable[[PathEntry], bool],
    read: Collection[str] = (),
    written: Collection[tuple[str, str]] = (),
) -> ChangeSet:
    """`read` has the files that scripts read, and `written` each path and digest of an edit."""
    steps = steps_between(old, new)
    if not steps:
        return ChangeSet()
    moves = file_moves(steps)
    moved = set(moves.values())
    held = _held(steps, moves, contents, is_hidden)
    # A folder that comes or goes with something in it is not a change of its own.
    implied = {parent for path in steps for parent in parents_of(path)}
    olds, news = ({entry.content for entry in state.values()} for state in (old, new))
    survivors = cache(lambda: Lookalikes(new.items()))

    def is_edit(path: str, before: PathEntry, after: PathEntry) -> bool:
        """Whether it was made from its old content, and only happens to equal another file."""
        if path in moved or not held.keys() >= {before.digest, after.digest}:
            return False
        was, now = (Counter(held[each.digest].split()) for each in (before, after))
        kept, was_read = (was & now).total(), path in read
        was_copied = any(p in old and old[p].content == after.content for p in read)
        if (path, after.digest) in written or (was_read and not was_copied):
            return kept > 0 or was.total() == 1
        return (was_read or not was_copied) and 2 * kept > was.total()

    def fate_of(path: str, before: PathEntry | None, after: PathEntry | None) -> Fate:
        if before is None or not before.size or path in moves:
            return ""
        is_replaced = after and (path in moved or (after.size and after.content in olds))
        if before.content in news or (after and is_replaced and is_edit(path, before, after)):
            return "survives"
        if after is None or is_replaced:
            alike = survivors().of(name_of(path), before.size, before.mtime_ns)
            if any(contents.are_equal(before, other) for other in alike):
                return "survives"
        return "overwritten" if is_replaced or (after and is_hidden(before)) else ""

    def side(entry: PathEntry | None) -> bytes | None:
        if entry is None:
            return None
        return held[entry.digest] if entry.digest in held else Unread(entry.digest, entry.size)

    changes, vacated = [], []
    for path, (before, after) in steps.items():
        if before and after and before.is_folder and after.is_folder:
            continue
        if path in implied and before and before.is_folder:
            vacated.append(path)
            before = None
        if path in implied and after and after.is_folder:
            after = None
        if before or after:
            fate = fate_of(path, before, after)
            changes.append(FileChange.of(path, (before, after), side, fate))
    return ChangeSet(changes, vacated, moves=moves, folder_moves=folder_moves(steps, moves))


def _held(
    steps: Mapping[str, Step],
    moves: Mapping[str, str],
    contents: Contents,
    is_hidden: Callable[[PathEntry], bool],
) -> dict[str, bytes]:
    """An unread file is read if it is edited or copied, or if it is deleted and small."""
    needed: dict[str, PathEntry] = {}
    targets, room = set(moves.values()), _MOST_DELETED_SHOWN
    for path, (before, after) in sorted(steps.items()):
        is_written = after and path not in targets and after.digest != (before and before.digest)
        if after and (is_written or not after.is_unread):
            needed[after.digest] = after
        if before and not before.is_unread:
            needed[before.digest] = before
        elif before and path not in moves:
            if is_written and after and not (after.is_folder or after.is_unread):
                needed[before.digest] = before
            elif not after and before.size <= min(room, _LARGEST_DELETED_SHOWN):
                needed[before.digest], room = before, room - before.size
    refuse_if_too_large(sum(entry.size for entry in needed.values()))
    held = {}
    for digest, entry in needed.items():
        # One that the user changed meanwhile keeps its old stamp, and so stops Apply.
        if not entry.is_unread:
            held[digest] = contents.read(entry)
        elif not is_hidden(entry) and contents.is_intact(entry):
            with suppress(OSError):
                held[digest] = contents.read(entry)
    return held


def with_changes(state: State, changes: ChangeSet, contents: Contents, remedy: str) -> State:
    """Raises `Conflict` if the files are neither as the changes found nor as they left them."""

    def is_as(found: PathEntry | None, entry: PathEntry | None) -> bool:
        if found is None or entry is None:
            return found is entry
        if entry.is_unread:
            is_file = stat.S_ISREG(found.mode)
            return is_file and (found.size, found.mtime_ns) == (entry.size, entry.mtime_ns)
        return contents.are_equal(found, entry)

    new, conflicts = dict(state), set()
    sources = {entry.digest: entry for entry in state.values()}
    pending = []
    for change in changes:
        (before, after), found = change.entries(), state.get(change.path)
        if found and found.is_folder and change.path in changes.vacated:
            found = None
        if is_as(found, before):
            sources |= {before.digest: found} if before and found else {}
            pending.append(change)
        elif not (is_as(found, after) or (found and found.is_folder and not after)):
            conflicts.add(change.path)
    for change in pending:
        new.pop(change.path, None)
        if (after := change.entries()[1]) is None:
            continue
        if after.is_folder:
            new[change.path] = after
        elif not isinstance(change.after, Unread):
            new[change.path] = contents.add_bytes(change.after or b"", after.mode, after.mtime_ns)
        elif source := sources.get(after.digest):
            new[change.path] = replace(source, mode=after.mode)
        else:
            conflicts.add(change.path)
    for path in changes.vacated:
        if path in new and new[path].is_folder:
            del new[path]
    for parent in {parent for path in new for parent in parents_of(path)}:
        was = state.get(parent, FOLDER)
        if not new.setdefault(parent, was if was.is_folder else FOLDER).is_folder:
            conflicts.add(parent)
    if conflicts:
        raise changed_meanwhile(conflicts, remedy)
    return new
