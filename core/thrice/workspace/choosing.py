"""From the files and hunks that the user chose to what each path is to become."""

from collections.abc import Iterable, Mapping

from thrice.errors import InputError
from thrice.workspace.applying import Plan
from thrice.workspace.changes import ChangeSet, FileChange
from thrice.workspace.records import Applied

Hunks = Mapping[str, Iterable[int]]


def wishes_for(
    run_id: str, changes: ChangeSet, applied: Applied, whole: set[str], hunks: Hunks
) -> tuple[Plan, dict[str, list[int]]]:
    """What each chosen file is and is to be, and the files that will then be applied in part."""
    if unknown := whole.union(hunks).difference(changes.paths):
        raise InputError(f"Run {run_id} did not change {min(unknown)}.", "Choose from its files.")
    wishes, partial = {}, dict(applied.hunks)
    for change in changes:
        path, placed = change.path, applied.hunks.get(change.path)
        chosen = _checked(change, hunks.get(path, ()))
        is_done = path in applied.steps and not placed
        if is_done or not (path in whole or chosen.difference(placed or ())):
            continue
        present = change.with_hunks(placed).entries()[1] if placed else change.entries()[0]
        partial[path] = sorted(chosen.union(placed or ()))
        wanted = change if path in whole else change.with_hunks(partial[path])
        if wanted is change:
            del partial[path]
        wishes[path] = (present, wanted.entries()[1])
    if not wishes:
        raise InputError(
            f"There is nothing to apply: run {run_id} has no such pending changes.",
            "They may be applied already.",
        )
    return wishes, partial


def _checked(change: FileChange, indexes: Iterable[int]) -> set[int]:
    chosen = set(indexes)
    if chosen and (unknown := chosen.difference(range(len(change.hunks)))):
        last = len(change.hunks) - 1
        remedy = f"Choose from 0 to {last}." if change.hunks else "Apply the whole file."
        raise InputError(f"{change.path} has no hunk {unknown.pop()!r}.", remedy)
    return chosen
