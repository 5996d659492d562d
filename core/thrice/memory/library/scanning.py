"""Which files an import takes in, and why it leaves the others out. It reads none of them."""

import os
import re
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from thrice.documents import is_private, read_text
from thrice.errors import InputError, UnreadableFile
from thrice.memory.library.records import FileState
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

MAX_FILES = 200_000

_IGNORE_FILES = (".gitignore", ".thriceignore")
_GENERATED = re.compile(
    r"(?i)node_modules|__pycache__|site-packages|__MACOSX|thumbs\.db|desktop\.ini|package-lock\.json"
    r"|~\$.*|.*(?:~|\.(?:tmp|swp|part|crdownload|pyc|lock|min\.js|min\.css|egg-info))"
)
_MEDIA = re.compile(
    r"(?i).*\.(?:png|jpe?g|gif|webp|heic|bmp|tiff?|ico|svg|mp[34]|m4a|wav|flac|ogg|mov|mkv|avi|webm)"
)

_Rules = list[tuple[str, "GitIgnoreSpec"]]  # each with the folder that its patterns start from


class Found(NamedTuple):
    path: str
    state: FileState = "waiting"
    reason: str = ""
    size: int = 0
    stamp: str = ""
    is_closed_folder: bool = False  # what it holds is unknown, not gone


class Scanner:
    def __init__(self, include_private: bool, skipped: Collection[str], stop: StopSignal) -> None:
        self._include_private = include_private
        self._skipped = skipped
        self._stop = stop

    def scan(self, root: Path) -> dict[str, Found]:
        """Raises OSError or InputError if `root` itself cannot be looked at."""
        status = root.stat()
        if not stat.S_ISDIR(status.st_mode):
            found = self._private(root.name, str(root)) or _file(str(root), status)
            return {found.path: found}
        files: dict[str, Found] = {}
        folders = [(str(root), [] if self._include_private else _rules_above(root))]
        while folders:
            self._stop.raise_if_set()
            folder, rules = folders.pop()
            try:
                files |= {found.path: found for found in self._list(folder, rules, folders)}
            except (OSError, InputError) as error:
                if folder == str(root):
                    raise
                files[folder] = Found(folder, "unreadable", _why(error), is_closed_folder=True)
            if len(files) > MAX_FILES:
                raise InputError(
                    f"{root} holds more than {MAX_FILES:,} files.", "Add folders inside it instead."
                )
        return files

    def _list(self, folder: str, rules: _Rules, later: list[tuple[str, _Rules]]) -> Iterator[Found]:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if entry.path not in self._skipped]
        if not self._include_private and any(entry.name in _IGNORE_FILES for entry in entries):
            rules = rules + _rules_in(Path(folder))
        for entry in entries:
            if left_out := self._private(entry.name, entry.path) or _unwanted(entry, rules):
                yield left_out
            elif entry.is_dir():
                later.append((entry.path, rules))
            else:
                with suppress(FileNotFoundError):
                    yield _file(entry.path, entry.stat())

    def _private(self, name: str, path: str) -> Found | None:
        if (storable := storable_path(path)) != path:
            return Found(storable, "unreadable", "Its name is not valid text. Rename it.")
        if self._include_private or not is_private(name):
            return None
        reason = "It is hidden." if name.startswith(".") else "Its name suggests secrets."
        return Found(path, "left_out", reason)


def _why(error: OSError | InputError) -> str:
    if isinstance(error, OSError):
        return f"The folder cannot be opened: {error.strerror}. Check its permissions."
    return str(error)


def storable_path(path: str) -> str:
    return path.encode(errors="backslashreplace").decode()


def _file(path: str, status: os.stat_result) -> Found:
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    return Found(path, size=status.st_size, stamp=stamp)


def is_bare_mount_point(root: Path, stamps: Iterable[str]) -> bool:
    """Empty since before the files with these stamps were last changed, so nobody deleted them."""
    changed = max((int(stamp.split()[-1]) for stamp in stamps if stamp), default=None)
    return changed is not None and root.stat().st_mtime_ns < changed and not any(root.iterdir())


def _unwanted(entry: os.DirEntry[str], rules: _Rules) -> Found | None:
    if entry.is_symlink():
        reason = "It is a link, and links are not followed."
    elif (
        _GENERATED.fullmatch(entry.name)
        or entry.name in (".git", ".hg", ".svn")
        or (entry.is_dir() and os.access(Path(entry.path, "pyvenv.cfg"), os.F_OK))
    ):
        reason = "It is temporary, or made by a program for its own use."
    elif _is_ignored(entry.path + os.sep * entry.is_dir(), rules):
        reason = "A .gitignore or .thriceignore file lists it."
    elif _MEDIA.fullmatch(entry.name) and entry.is_file():
        reason = "It is a binary file: a picture, a sound or a video."
    else:
        return None
    return Found(entry.path, "left_out", reason)


def _is_ignored(path: str, rules: _Rules) -> bool:
    """As in git, the nearest file with a matching pattern decides."""
    for folder, patterns in reversed(rules):
        verdict = patterns.check_file(path[len(folder) :].lstrip(os.sep)).include
        if verdict is not None:
            return verdict
    return False


def _rules_in(folder: Path) -> _Rules:
    from pathspec import GitIgnoreSpec

    rules = []
    for file in (folder / name for name in _IGNORE_FILES):
        if not (file.is_symlink() or file.is_file()):
            continue
        try:
            lines = filter(_is_pattern, read_text(file).splitlines())
        except UnreadableFile as error:
            raise InputError(
                f"The folder is left out, because {file} cannot be read.", str(error)
            ) from error
        rules.append((str(folder), GitIgnoreSpec.from_lines(lines)))
    return rules


def _is_pattern(line: str) -> bool:
    from pathspec import GitIgnoreSpec

    try:
        GitIgnoreSpec.from_lines([line])
    except (ValueError, re.error):
        return False
    return True


def _rules_above(root: Path) -> _Rules:
    """Those of the repository around `root`, except any that ignore the chosen folder itself."""
    chain = [root, *root.parents]
    top = next((i for i, folder in enumerate(chain) if os.access(folder / ".git", os.F_OK)), 0)
    rules = [rule for folder in chain[top:0:-1] for rule in _rules_in(folder)]
    return [rule for rule in rules if not _is_ignored(f"{root}{os.sep}", [rule])]
