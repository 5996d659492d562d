"""From the files and hunks that the user chose to what each path is to become."""

from collections.abc import Collection, Iterable, Mapping

from thrice.errors import InputError
from thrice.messages import msg
from thrice.workspace.applying import Steps, Wishes
from thrice.workspace.changes import ChangeSet, FileChange
from thrice.workspace.path_entries import parents_of
from thrice.workspace.stored_changes import Applied

Hunks = Mapping[str, Iterable[int]]


def chosen_paths(run_id: str, changes: ChangeSet, names: Iterable[str]) -> set[str]:
    """Either end of a move stands for both, and a folder for all that changes in it."""
    paths, names = set(changes.paths), {name.removeprefix("./").rstrip("/") for name in names}
    folders = names - paths
    if unknown := folders.difference(parent for path in paths for parent in parents_of(path)):
        raise InputError(
            msg("Run {run_id} did not change {name}.", run_id=run_id, name=min(unknown)),
            msg("Choose from its files."),
        )
    inside = (path for path in paths if not folders.isdisjoint(parents_of(path)))
    return changes.tied_to([*(names & paths), *inside])


def to_apply(
    run_id: str, changes: ChangeSet, applied: Applied, whole: set[str], hunks: Hunks
) -> tuple[Wishes, dict[str, list[int]]]:
    """Also returns the files that will then be applied in part."""
    if unknown := set(hunks).difference(changes.paths):
        raise InputError(
            msg("Run {run_id} did not change {name}.", run_id=run_id, name=min(unknown)),
            msg("Choose from its files."),
        )
    steps: Steps = {}
    partial, moved = dict(applied.hunks), {path for move in changes.moves for path in move}
    for change in changes:
        path, placed = change.path, applied.hunks.get(change.path)
        chosen = _checked(change, hunks.get(path, ()), path in moved)
        if _is_done(change, applied) or not (path in whole or chosen.difference(placed or ())):
            continue
        present = change.with_hunks(placed).entries()[1] if placed else change.entries()[0]
        partial[path] = sorted(chosen.union(placed or ()))
        wanted = change if path in whole else change.with_hunks(partial[path])
        if wanted is change:
            del partial[path]
        steps[path] = (present, wanted.entries()[1])
    if not steps:
        raise InputError(
            msg(
                "There is nothing to apply: run {run_id} has no such pending changes.",
                run_id=run_id,
            ),
            msg("They may be applied already."),
        )
    waiting = {c.path for c in changes if c.path not in steps and not _is_done(c, applied)}
    # A folder that gives way to a file goes when that file is chosen.
    vacated = set(changes.vacated) - waiting
    folders = _completed(changes.folder_moves, steps, waiting)
    return Wishes(steps, dict(changes.moves), folders, vacated), partial


def to_undo(
    run_id: str, changes: ChangeSet, applied: Applied, only: set[str] | None
) -> tuple[Wishes, Applied]:
    """Also returns what will still be applied."""
    in_place = applied.steps.keys() & set(changes.paths)
    chosen = in_place if only is None else in_place & only
    if not chosen:
        which = msg("the") if only is None else msg("those")
        raise InputError(
            msg(
                "There is nothing to undo: {which} changes of run {run_id} are not applied.",
                which=which,
                run_id=run_id,
            ),
            msg("Choose changes that were applied."),
        )
    staying = in_place - chosen
    above_chosen, above_staying = (
        {parent for path in paths for parent in parents_of(path)} for paths in (chosen, staying)
    )
    undone = chosen | {
        path
        for path, (old, _) in applied.steps.items()
        if path not in in_place and (path not in above_staying or (old and path in above_chosen))
    }
    # A folder that was removed comes back only with something of its own, or at the very end.
    undone -= {p for p in undone - chosen - above_chosen if staying and applied.steps[p][0]}
    steps = {path: (new, old) for path, (old, new) in applied.steps.items() if path in undone}
    wishes = Wishes(
        {path: step for path, step in steps.items() if step[0] != step[1]},
        {new: old for old, new in changes.moves},
        {new: old for old, new in _completed(changes.folder_moves, chosen, staying).items()},
    )
    return wishes, Applied(
        {path: step for path, step in applied.steps.items() if path not in undone},
        {path: placed for path, placed in applied.hunks.items() if path not in undone},
    )


def _is_done(change: FileChange, applied: Applied) -> bool:
    return change.path in applied.steps and change.path not in applied.hunks


def _completed(
    folder_moves: Mapping[str, str], chosen: Collection[str], left: Collection[str]
) -> dict[str, str]:
    touched, held_up = (
        {each for path in paths for each in (path, *parents_of(path))} for paths in (chosen, left)
    )
    return {
        old: new
        for old, new in folder_moves.items()
        if not touched.isdisjoint((old, new)) and held_up.isdisjoint((old, new))
    }


def _checked(change: FileChange, indexes: Iterable[int], is_moved: bool) -> set[int]:
    chosen = set(indexes)
    count = len(change.hunks) if chosen and not is_moved else 0
    if unknown := chosen.difference(range(count)):
        remedy = (
            msg("Choose from 0 to {last}.", last=count - 1)
            if count
            else msg("Apply the whole file.")
        )
        raise InputError(
            msg("{path} has no hunk {hunk!r}.", path=change.path, hunk=unknown.pop()), remedy
        )
    return chosen
