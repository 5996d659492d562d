"""Carrying out a plan by renames alone, so that taking it back needs no space and cannot lose.

New files are first written to a holding folder inside the user's. All that leaves its place is
then renamed into that folder, and all that arrives is renamed out of it.
"""

import errno
import glob
import os
import shutil
import stat
import uuid
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import NamedTuple, Protocol

from thrice.files import flush_folder
from thrice.workspace.applying import Steps, WritePlan
from thrice.workspace.comparing import changed_meanwhile
from thrice.workspace.disk import Disk, same_content
from thrice.workspace.path_entries import PathEntry, is_within, name_of, parent_of, remove

_EMPTIED = "emptied"  # exists once all that leaves has left


class Backup(Protocol):
    def holds(self, entry: PathEntry) -> bool: ...
    def keep(self, entry: PathEntry, file: Path) -> None: ...
    def write(self, entry: PathEntry, file: Path) -> None: ...


class Leaving(NamedTuple):
    path: str
    slot: str  # its name in the holding folder. A folder without one is removed, being empty
    mode: int
    digest: str


class Arriving(NamedTuple):
    path: str
    slot: str  # a folder without one is created
    mode: int
    digest: str
    mtime_ns: int | None


@dataclass(frozen=True)
class Transaction:
    """Plain data, which is stored before it is run."""

    holding: str = field(default_factory=lambda: f".thrice-holding-{uuid.uuid4().hex[:8]}")
    leaving: list[Leaving] = field(default_factory=list)
    arriving: list[Arriving] = field(default_factory=list)

    @classmethod
    def of(cls, planned: WritePlan, backup: Backup, remedy: str) -> "Transaction":
        steps, moves = _with_whole_folders(planned)
        self, slots = cls(), dict[str, str]()
        spare: defaultdict[object, list[str]] = defaultdict(list)
        for number, (path, (old, _)) in enumerate(sorted(steps.items(), reverse=True)):
            if old:
                is_kept = path in moves or not old.is_folder
                slots[path] = f"{number} {name_of(path)[-40:]}" if is_kept else ""
                self.leaving.append(Leaving(path, slots[path], old.mode, old.digest))
                if not (path in moves or old.is_folder):
                    spare[old.content].append(slots[path])
        sources = {new: old for old, new in moves.items()}
        for number, (path, (old, new)) in enumerate(sorted(steps.items())):
            if new is None:
                continue
            if path in sources or new.is_folder:
                slot = slots[sources[path]] if path in sources else ""
            elif backup.holds(new):
                slot = f"new {number}"
            elif spare[new.content]:
                slot = spare[new.content].pop()
            else:
                raise changed_meanwhile({path}, remedy)  # the file that was to move there is gone
            # An edit is dated now, so that build tools see it. A restored file keeps its date.
            date = new.mtime_ns if old is None or new.is_unread else None
            self.arriving.append(Arriving(path, slot, new.mode, new.digest, date))
        return self

    def run(self, folder: Path, backup: Backup) -> None:
        holding = folder / self.holding
        holding.mkdir()
        left = {each.slot: each for each in self.leaving if each.slot}
        for new in self.arriving:
            if new.slot and new.slot not in left:
                _stage(new, holding / new.slot, folder / new.path, backup)
        placed = {new.slot for new in self.arriving}
        for old in self.leaving:
            if not old.slot:
                (folder / old.path).rmdir()
                continue
            if old.slot not in placed:
                backup.keep(PathEntry(old.mode, old.digest), folder / old.path)
            _rename(folder / old.path, holding / old.slot)
        (holding / _EMPTIED).touch()
        flush_folder(holding)
        for new in self.arriving:
            if not new.slot:
                _make_folder(folder / new.path, new.mode)
                continue
            _rename(holding / new.slot, folder / new.path)
            if new.slot not in left:
                _drop_compiled(folder / new.path)
            elif new.mode != left[new.slot].mode:
                (folder / new.path).chmod(stat.S_IMODE(new.mode))
        self._flush(folder)

    def roll_back(self, folder: Path) -> None:
        """From wherever `run` got to. A file that the user has edited since is left alone."""
        holding = folder / self.holding
        if not holding.is_dir():
            return
        left = {each.slot: each for each in self.leaving if each.slot}
        disk = Disk(folder)
        for new in reversed(self.arriving) if (holding / _EMPTIED).exists() else ():
            file, entry = folder / new.path, PathEntry(new.mode, new.digest)
            if not new.slot:
                with suppress(OSError):  # it was not made, or holds something of the user's
                    file.rmdir()
            elif os.path.lexists(holding / new.slot) or not (found := disk.at(new.path, entry)):
                continue
            elif new.slot in left or same_content(found, entry):
                if new.slot in left and new.mode != left[new.slot].mode:
                    file.chmod(stat.S_IMODE(left[new.slot].mode))
                _rename(file, holding / new.slot)
        (holding / _EMPTIED).unlink(missing_ok=True)
        for old in reversed(self.leaving):
            if not old.slot and not os.path.lexists(folder / old.path):
                _make_folder(folder / old.path, old.mode)
            elif old.slot and os.path.lexists(holding / old.slot):
                (folder / old.path).parent.mkdir(parents=True, exist_ok=True)
                _rename(holding / old.slot, _free_name(folder / old.path))
        self._flush(folder)
        self.clear_away(folder)

    def clear_away(self, folder: Path) -> None:
        remove(folder / self.holding)

    def _flush(self, folder: Path) -> None:
        paths = [*(old.path for old in self.leaving), *(new.path for new in self.arriving)]
        for parent in set(map(parent_of, paths)):
            flush_folder(folder / parent)


def _with_whole_folders(planned: WritePlan) -> tuple[Steps, dict[str, str]]:
    """A folder that goes, to a name that is free, is renamed with all that stays in it."""
    steps = {path: step for path, step in planned.steps.items() if step[0] != step[1]}
    moves = dict(planned.moves)
    for old, new in planned.folder_moves.items():
        (found, after), (before, made) = (steps.get(path, (None, None)) for path in (old, new))
        if after or before or not (found and found.is_folder and made and made.is_folder):
            continue
        for path in [path for path in steps if is_within(path, old)]:
            target = new + path[len(old) :]
            entry, wanted = steps[path][0], steps.get(target, (None, None))[1]
            both_folders = entry and wanted and entry.is_folder and wanted.is_folder
            if both_folders or (moves.get(path) == target and entry == wanted):
                del steps[path], steps[target]
                moves.pop(path, None)
        steps[old], steps[new], moves[old] = (found, None), (None, found), new
    return steps, moves


def _stage(new: Arriving, file: Path, place: Path, backup: Backup) -> None:
    backup.write(PathEntry(new.mode, new.digest), file)
    if stat.S_ISLNK(new.mode):
        return
    if new.mtime_ns is not None:
        os.utime(file, ns=(new.mtime_ns, new.mtime_ns))
    if hasattr(os, "chown"):
        with suppress(OSError):
            if place.is_file():
                os.chown(file, place.lstat().st_uid, place.lstat().st_gid)
            elif place.parent.stat().st_mode & stat.S_ISGID:
                os.chown(file, -1, place.parent.stat().st_gid)
    file.chmod(stat.S_IMODE(new.mode))


def _rename(source: Path, target: Path) -> None:
    if os.path.lexists(target):
        raise FileExistsError(errno.EEXIST, os.strerror(errno.EEXIST), str(target))
    try:
        source.rename(target)
    except OSError as error:
        if error.errno != errno.EXDEV:  # another disk is mounted inside the folder
            raise
        try:
            if source.is_dir() and not source.is_symlink():
                shutil.copytree(source, target, symlinks=True)
            else:
                shutil.copy2(source, target, follow_symlinks=False)
        except BaseException:
            remove(target)
            raise
        remove(source)


def _make_folder(path: Path, mode: int) -> None:
    path.mkdir()
    shared_by_group = path.stat().st_mode & stat.S_ISGID
    path.chmod(stat.S_IMODE(mode) | stat.S_IRWXU | shared_by_group)


def _free_name(path: Path) -> Path:
    others = (path.with_name(f"{path.stem} (earlier {n}){path.suffix}") for n in count(1))
    return next(p for p in others if not os.path.lexists(p)) if os.path.lexists(path) else path


def _drop_compiled(path: Path) -> None:
    """Python would trust its compiled copy after an edit of the same size in the same second."""
    cache = path.with_name("__pycache__")
    if path.suffix == ".py" and not cache.is_symlink():
        with suppress(OSError):
            for compiled in cache.glob(f"{glob.escape(path.stem)}.*.pyc"):
                compiled.unlink()
