"""Looking over the user's folder: whether it is usable, what to copy and what to lend."""

import os
import stat
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from thrice.errors import FolderTooLarge, InputError
from thrice.files import expanded
from thrice.messages import msg
from thrice.stopping import StopSignal

MAX_FILES = 500_000
MAX_DEPTH = 100

HISTORY_NAMES = frozenset({".git", ".hg", ".svn"})
_LENT_NAMES = HISTORY_NAMES | {"node_modules", ".tox", ".nox"}
_ENVIRONMENT_MARKS = frozenset({"pyvenv.cfg", "conda-meta"})
_CACHE_NAMES = frozenset(
    {"__pycache__", ".pytest_cache", ".mypy_cache", ".ruff_cache", ".hypothesis"}
)
UNTRACKED_NAMES = _LENT_NAMES | _CACHE_NAMES
UNTRACKED_MARKS = _ENVIRONMENT_MARKS | {"CACHEDIR.TAG"}


@dataclass
class Survey:
    copied: dict[str, os.stat_result] = field(default_factory=dict)  # a folder precedes its files
    lent: list[str] = field(default_factory=list)
    withheld: list[str] = field(default_factory=list)  # Thrice's own data, for the most part
    unreadable: list[str] = field(default_factory=list)
    size: int = 0


def existing_folder(folder: Path, writable: bool) -> Path:
    try:
        real = expanded(folder).resolve(strict=True)
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(
            msg("The folder {folder} does not exist.", folder=folder),
            msg("Check its name, or choose another."),
        ) from error
    except (OSError, RuntimeError, ValueError) as error:
        raise InputError(
            msg("{path} cannot be opened: {reason}.", path=folder, reason=error),
            msg("Choose another."),
        ) from error
    if not real.is_dir():
        raise InputError(
            msg("{folder} is not a folder.", folder=folder), msg("Choose the folder that holds it.")
        )
    if not os.access(real, os.R_OK | os.X_OK):
        raise InputError(
            msg("The folder {folder} cannot be read.", folder=folder),
            msg("Correct its permissions."),
        )
    # The permission bits speak for an administrator, whom `access` lets write anywhere.
    if writable and not (os.access(real, os.W_OK) and real.stat().st_mode & 0o222):
        raise InputError(
            msg("The folder {folder} is read-only, so no change could be applied.", folder=folder),
            msg("Make it writable, or work on a copy of it."),
        )
    return real


def survey(folder: Path, private: Iterable[Path], allow_large: bool, stop: StopSignal) -> Survey:
    """List `folder` without reading a file. A folder that is too large is refused early."""
    own = {path.resolve() for path in private}
    if folder in own:
        raise InputError(
            msg("{folder} holds Thrice's own data.", folder=folder), msg("Choose another folder.")
        )
    found = Survey(
        withheld=[p.relative_to(folder).as_posix() for p in own if p.is_relative_to(folder)]
    )
    waiting = [""]
    while waiting:
        stop.raise_if_set()
        path = waiting.pop()
        try:
            with os.scandir(folder / path) as listing:
                children = {child.name: child for child in listing}
        except OSError:
            found.unreadable.append(path)
            continue
        if path and not UNTRACKED_MARKS.isdisjoint(children):
            del found.copied[path]
            if not _ENVIRONMENT_MARKS.isdisjoint(children):
                found.lent.append(path)
            continue
        if is_too_deep(path):
            raise InputError(
                msg(
                    "{path} has folders nested over {limit} deep.",
                    path=folder / path.partition("/")[0],
                    limit=MAX_DEPTH,
                ),
                msg("Move it away, or choose another folder."),
            )
        for name, child in children.items():
            if _note(found, f"{path}/{name}" if path else name, child):
                waiting.append(f"{path}/{name}" if path else name)
            if not allow_large and len(found.copied) > MAX_FILES:
                raise FolderTooLarge(
                    msg(
                        "The folder {folder} holds more than {limit:,} files, which is slow.",
                        folder=folder,
                        limit=MAX_FILES,
                    ),
                    msg("Choose a smaller folder, or allow it (--allow-large)."),
                )
    return found


def is_too_deep(folder: str) -> bool:
    return folder.count("/") >= MAX_DEPTH


def _note(found: Survey, path: str, child: os.DirEntry[str]) -> bool:
    """Record one name, and say whether it is a folder to look into."""
    if path in found.withheld or child.name in _CACHE_NAMES:
        return False
    if child.name in _LENT_NAMES:
        # A link of that name must not bring some other folder into the sandbox.
        is_genuine = Path(os.path.realpath(child.path)).name == child.name
        (found.lent if is_genuine else found.withheld).append(path)
        return False
    try:
        status = child.stat(follow_symlinks=False)
    except OSError:
        found.unreadable.append(path)
        return False
    if stat.S_IFMT(status.st_mode) in (stat.S_IFREG, stat.S_IFLNK, stat.S_IFDIR):
        found.copied[path] = status
        found.size += status.st_size if stat.S_ISREG(status.st_mode) else 0
    return stat.S_ISDIR(status.st_mode)
