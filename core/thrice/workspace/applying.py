"""Planning and making a change to the user's folder."""

import glob
import os
import stat
from collections.abc import Callable, Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from unicodedata import normalize

from thrice.errors import Conflict, InputError
from thrice.files import flush_folder, write_atomically
from thrice.workspace.entries import (
    Entry,
    digest_of,
    digest_of_file,
    link_target,
    parents_of,
    plain_mode,
    rewrite,
)
from thrice.workspace.links import follow, target_on_disk
from thrice.workspace.survey import UNTRACKED_NAMES

Step = tuple[Entry | None, Entry | None]  # what is at a path, and what is to be
Plan = dict[str, Step]
ReadContent = Callable[[Entry], bytes]


def on_disk(folder: Path, path: str) -> Entry | None:
    """What is at `path`. No link is followed, so there is nothing below one."""
    if any((folder / parent).is_symlink() for parent in parents_of(path)):
        return None
    try:
        status = (folder / path).lstat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    if not all(_is_spelled_so(folder / part) for part in (path, *parents_of(path))):
        return None
    digest = ""
    if stat.S_ISLNK(status.st_mode):
        digest = digest_of(link_target(folder / path))
    elif stat.S_ISREG(status.st_mode):
        digest = digest_of_file(folder / path)
    return Entry(plain_mode(status.st_mode), digest, status.st_mtime_ns)


def _is_spelled_so(path: Path) -> bool:
    """macOS and Windows also find notes.txt under the name Notes.txt."""
    if (
        not os.path.lexists(path.with_name(path.name.swapcase()))
        or path.name == path.name.swapcase()
    ):
        return True
    names = (normalize("NFC", child.name) for child in path.parent.iterdir())
    return normalize("NFC", path.name) in names


def plan(folder: Path, wishes: Mapping[str, Step], vacated: Collection[str], remedy: str) -> Plan:
    """The steps that grant `wishes`, folders included. Raises Conflict if the files moved on."""
    steps: Plan = {}
    conflicts = set()
    for path, (expected, wanted) in wishes.items():
        _refuse_odd_path(path)
        found = on_disk(folder, path)
        if found and found.is_folder and expected is None and path in vacated:
            expected = found
        if not (_same_content(found, expected) or _same_content(found, wanted)):
            conflicts.add(path)
        elif found and expected and wanted and expected.mode == wanted.mode:
            wanted = replace(wanted, mode=found.mode)  # the user may have changed it since
        stays = found and wanted and found.is_folder and wanted.is_folder
        steps[path] = (found, found if stays else wanted)
    conflicts |= _taken_in_another_case(folder, steps)
    conflicts |= _add_parents(folder, steps)
    conflicts |= _settle_folders(folder, steps, vacated)
    if conflicts:
        names = sorted(conflicts)
        listed = ", ".join(names[:5]) + (f" and {len(names) - 5} more" if len(names) > 5 else "")
        raise Conflict(f"{listed} changed in the meantime, so nothing was touched.", remedy)
    for path in wishes.keys() - steps.keys():  # a folder that stays, as it is not empty
        steps[path] = (on_disk(folder, path),) * 2
    return steps


def _same_content(one: Entry | None, other: Entry | None) -> bool:
    return (one and (one.type, one.digest)) == (other and (other.type, other.digest))


def _refuse_odd_path(path: str) -> None:
    parts = (path.replace("\\", "/") if os.name == "nt" else path).casefold().split("/")
    has_drive = os.name == "nt" and PureWindowsPath(path).drive
    if has_drive or not ({"", ".", ".."} | UNTRACKED_NAMES).isdisjoint(parts):
        raise InputError(f"Thrice does not write to {path}.", "Apply the other files alone.")


def _taken_in_another_case(folder: Path, steps: Plan) -> set[str]:
    freed = {path.casefold() for path, (old, new) in steps.items() if old and not new}
    return {
        path
        for path, (old, new) in steps.items()
        if new
        and not old
        and path.casefold() not in freed
        and not any((folder / parent).is_symlink() for parent in parents_of(path))
        and os.path.lexists(folder / path)
    }


def _add_parents(folder: Path, steps: Plan) -> set[str]:
    """Plan the missing folders. Returns the paths where something else is in the way."""
    blocked = set()
    for parent in {p for path, (_, new) in steps.items() if new for p in parents_of(path)}:
        found, wanted = steps.get(parent) or (on_disk(folder, parent),) * 2
        if wanted is None:
            permissions = folder.stat().st_mode & 0o777
            steps[parent] = (found, Entry(stat.S_IFDIR | permissions))
        elif not wanted.is_folder:
            blocked.add(parent)
    return blocked


def _settle_folders(folder: Path, steps: Plan, vacated: Iterable[str]) -> set[str]:
    """A folder goes only with all that is in it. Returns those that are in a file's way."""
    touched = {parent for path in steps for parent in parents_of(path)}
    for path in touched.intersection(vacated).difference(steps):
        if (found := on_disk(folder, path)) and found.is_folder:
            steps[path] = (found, None)
    blocked = set()
    for path in sorted(steps, reverse=True):
        found, wanted = steps[path]
        if found and found.is_folder and not (wanted and wanted.is_folder):
            children = [f"{path}/{child.name}" for child in (folder / path).iterdir()]
            if any(child not in steps or steps[child][1] for child in children):
                del steps[path]
                if wanted:
                    blocked.add(path)
    return blocked


def refuse_outward_links(folder: Path, steps: Plan, read: ReadContent) -> None:
    def target_of(path: str) -> str | None:
        if path not in steps:
            return target_on_disk(folder / path)
        entry = steps[path][1]
        return os.fsdecode(read(entry)) if entry and entry.is_link else None

    for path, (_, new) in steps.items():
        if new and new.is_link and follow(path, [folder], target_of) is None:
            raise InputError(
                f"{path} would be a link that leads outside the folder, so nothing was touched.",
                "Apply the other files alone, or reject the changes.",
            )


def carry_out(folder: Path, steps: Plan, read: ReadContent) -> None:
    def write(path: Path, entry: Entry) -> None:
        if entry.is_link:
            path.unlink(missing_ok=True)
            path.symlink_to(os.fsdecode(read(entry)))
        else:
            _write_file(path, entry, read(entry))

    old = {path: step[0] for path, step in steps.items()}
    rewrite(folder, old, {path: step[1] for path, step in steps.items()}, write)
    for parent in {(folder / path).parent for path in steps}:
        flush_folder(parent)


def _write_file(path: Path, entry: Entry, content: bytes) -> None:
    replaced = path.stat() if path.exists() else None
    write_atomically(path, content, stat.S_IMODE(entry.mode))
    # An edit is dated now, so that build tools see it. A moved or restored file keeps its date.
    if replaced is None and entry.mtime_ns is not None:
        os.utime(path, ns=(entry.mtime_ns, entry.mtime_ns))
    if replaced and hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(path, replaced.st_uid, replaced.st_gid)
    # Python would trust its compiled copy after an edit of the same size in the same second.
    cache = path.with_name("__pycache__")
    if path.suffix == ".py" and not cache.is_symlink():
        with suppress(OSError):
            for compiled in cache.glob(f"{glob.escape(path.stem)}.*.pyc"):
                compiled.unlink()


def roll_back(folder: Path, steps: Plan, read: ReadContent, since_ns: int) -> None:
    """Take back a half-finished plan. A file that the user has edited since is left alone."""
    for parent in {(folder / path).parent for path in steps}:
        for leftover in parent.glob(".thrice-" + "?" * 8):
            if leftover.is_file() and leftover.stat().st_mtime_ns >= since_ns:
                leftover.unlink()
    back: Plan = {}
    for path, (old, new) in steps.items():
        found = on_disk(folder, path)
        if found is None or _same_content(found, new):
            back[path] = (found, old)
    blocked = _add_parents(folder, back) | _settle_folders(folder, back, ())
    free = {path: step for path, step in back.items() if blocked.isdisjoint(parents_of(path))}
    carry_out(folder, free, read)
