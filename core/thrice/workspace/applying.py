"""Planning a change to the user's folder, and refusing one that is not safe."""

import glob
import os
import stat
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PureWindowsPath

from thrice.errors import ChangedInput, InputError, ReadOnlyFile
from thrice.messages import msg
from thrice.privacy import Privacy
from thrice.workspace.changes import ChangeSet
from thrice.workspace.comparing import changed_meanwhile, listed
from thrice.workspace.disk import Disk, same_content
from thrice.workspace.links import follow, target_on_disk
from thrice.workspace.path_entries import PathEntry, Step, name_of, parent_of, parents_of
from thrice.workspace.survey import UNTRACKED_NAMES

Steps = dict[str, Step]


@dataclass(frozen=True)
class Wishes:
    steps: Steps  # what each path is expected to hold, and what it is to hold
    moves: Mapping[str, str] = field(default_factory=dict)
    folder_moves: Mapping[str, str] = field(default_factory=dict)  # those that this completes
    vacated: Collection[str] = ()


@dataclass(frozen=True)
class WritePlan:
    """The steps start from what is on disk, and include the folders."""

    steps: Steps
    moves: Mapping[str, str]
    folder_moves: Mapping[str, str]
    carried: Mapping[str, str]  # what a moved folder holds besides, such as its .git

    @property
    def own_steps(self) -> Steps:
        others = {*self.carried, *self.carried.values()}
        return {path: step for path, step in self.steps.items() if path not in others}


def plan(folder: Path, wishes: Wishes, remedy: str) -> WritePlan:
    """Raises Conflict if the files have moved on."""
    disk, conflicts = Disk(folder), set()
    steps: Steps = {}
    for path, (expected, wanted) in wishes.steps.items():
        _refuse_odd_path(path)
        found = disk.at(path, expected, wanted)
        if found and found.is_folder and expected is None and path in wishes.vacated:
            expected = found
        if not (same_content(found, expected) or same_content(found, wanted)):
            conflicts.add(path)
        elif found and expected and wanted and expected.mode == wanted.mode:
            wanted = replace(wanted, mode=found.mode)  # the user may have changed it since
        stays = found and wanted and found.is_folder and wanted.is_folder
        steps[path] = (found, found if stays else wanted)
    moves = _moves_to_make(wishes, steps)
    conflicts |= _taken_in_another_case(disk, steps)
    carried: dict[str, str] = {}
    for old, new in wishes.folder_moves.items():
        _carry_the_rest(disk, old, new, wishes.vacated, steps, carried)
    conflicts |= _add_parents(disk, steps)
    conflicts |= _settle_folders(disk, steps, wishes.vacated)
    if conflicts:
        raise changed_meanwhile(conflicts, remedy)
    for path in wishes.steps.keys() - steps.keys():  # a folder that stays, as it is not empty
        steps[path] = (disk.at(path),) * 2
    return WritePlan(steps, moves | carried, wishes.folder_moves, carried)


def _moves_to_make(wishes: Wishes, steps: Steps) -> dict[str, str]:
    """The user may have made some already. A moved file keeps the mode that it has now."""
    moves = {}
    for old, new in wishes.moves.items():
        if old not in steps or new not in steps:
            continue
        (found, next_there), (in_the_way, wanted) = steps[old], steps[new]
        is_due = not (same_content(found, next_there) or same_content(in_the_way, wanted))
        if found and wanted and found.content == wanted.content and is_due:
            moves[old] = new
            if wishes.steps[old][0] == wishes.steps[new][1]:
                steps[new] = (in_the_way, found)
    return moves


def _carry_the_rest(
    disk: Disk, old: str, new: str, vacated: Collection[str], steps: Steps, carried: dict[str, str]
) -> None:
    for path in disk.children(old) if disk.is_real_folder(old) else ():
        target = f"{new}/{name_of(path)}"
        is_taken = target in steps or disk.at(target) is not None
        if disk.is_real_folder(path) and (path in steps or path in vacated or is_taken):
            if disk.is_real_folder(target) or not disk.at(target):
                steps.setdefault(path, (disk.at(path), None))
                _carry_the_rest(disk, path, target, vacated, steps, carried)
        elif path not in steps and not is_taken:
            whole = PathEntry(stat.S_IFREG, f"all of {path}")  # never looked into
            steps[path], steps[target], carried[path] = (whole, None), (None, whole), target


def _refuse_odd_path(path: str) -> None:
    parts = (path.replace("\\", "/") if os.name == "nt" else path).casefold().split("/")
    has_drive = os.name == "nt" and PureWindowsPath(path).drive
    if has_drive or not ({"", ".", ".."} | UNTRACKED_NAMES).isdisjoint(parts):
        raise InputError(
            msg("Thrice does not write to {path}.", path=path), msg("Apply the other files alone.")
        )


def _taken_in_another_case(disk: Disk, steps: Steps) -> set[str]:
    freed = {path.casefold() for path, (old, new) in steps.items() if old and not new}
    return {
        path
        for path, (old, new) in steps.items()
        if new
        and not old
        and path.casefold() not in freed
        and disk.is_real_folder(parent_of(path))
        and os.path.lexists(disk.folder / path)
    }


def _add_parents(disk: Disk, steps: Steps) -> set[str]:
    """Plan the missing folders. Returns the paths where something else is in the way."""
    blocked = set()
    for parent in {p for path, (_, new) in steps.items() if new for p in parents_of(path)}:
        found, wanted = steps.get(parent) or (disk.at(parent),) * 2
        if wanted is None:
            made = PathEntry(stat.S_IFDIR | disk.folder.stat().st_mode & 0o777)
            steps[parent] = (found, found if found and found.is_folder else made)
        elif not wanted.is_folder:
            blocked.add(parent)
    return blocked


def _settle_folders(disk: Disk, steps: Steps, vacated: Iterable[str]) -> set[str]:
    """A folder goes only with all that is in it. Returns those that are in a file's way."""
    touched = {parent for path in steps for parent in parents_of(path)}
    for path in touched.intersection(vacated).difference(steps):
        if (found := disk.at(path)) and found.is_folder:
            steps[path] = (found, None)
    blocked = set()
    for path in sorted(steps, reverse=True):
        found, wanted = steps[path]
        if not (found and found.is_folder) or (wanted and wanted.is_folder):
            continue
        if any(child not in steps or steps[child][1] for child in disk.children(path)):
            del steps[path]
            if wanted:
                blocked.add(path)
    return blocked


def refuse_outward_links(
    folder: Path, planned: WritePlan, read: Callable[[PathEntry], bytes]
) -> None:
    """A link of the user's own may be moved, wherever it leads."""
    steps, moved = planned.steps, set(planned.moves.values())

    def target_of(path: str) -> str | None:
        if path not in steps:
            return target_on_disk(folder / path)
        entry = steps[path][1]
        return os.fsdecode(read(entry)) if entry and entry.is_link else None

    for path, (_, new) in steps.items():
        if new and new.is_link and path not in moved and follow(path, [folder], target_of) is None:
            raise InputError(
                msg(
                    "{path} would be a link that leads outside the folder, so nothing was touched.",
                    path=path,
                ),
                msg("Apply the other files alone, or reject the changes."),
            )


def refuse_read_only(planned: WritePlan) -> None:
    protected = {
        path
        for path, (old, new) in planned.own_steps.items()
        if old
        and stat.S_ISREG(old.mode)
        and not old.mode & stat.S_IWUSR
        and path not in planned.moves
        and not same_content(old, new)
    }
    if protected:
        raise ReadOnlyFile(
            msg(
                "These changes replace or delete a read-only file: {paths}.",
                paths=listed(protected),
            ),
            msg("Nothing was touched. Leave it out, or apply them anyway (--force)."),
        )


def refuse_changed_inputs(folder: Path, changes: ChangeSet, touched: Collection[str]) -> None:
    """A new file counts too, where a script read all of its kind."""
    disk, privacy, known = Disk(folder), Privacy(folder), {*changes.inputs, *changes.paths}
    inputs = ((path, entry) for path, entry in changes.inputs.items() if path not in touched)
    changed = {path for path, entry in inputs if not same_content(disk.at(path, entry), entry)}
    for parent, suffix in changes.series:
        found = (folder / parent).glob(f"*{glob.escape(suffix)}")
        files = (file for file in found if file.is_file() and not file.is_symlink())
        paths = {file.relative_to(folder).as_posix() for file in files} - known
        changed.update(path for path in paths if not privacy.leaves_out(path))
    if changed:
        raise ChangedInput(
            msg(
                "The result was worked out from {paths}, which changed in the meantime.",
                paths=listed(changed),
            ),
            msg(
                "Nothing was touched. Run the task again, or apply the old result anyway (--force)."
            ),
        )
