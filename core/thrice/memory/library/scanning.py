"""Which files an import takes in, and why it leaves the others out. It reads none of them."""

import os
import re
import stat
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from thrice.documents import is_packed
from thrice.errors import InputError, reason_of
from thrice.memory.library.records import FileState
from thrice.messages import msg
from thrice.privacy import Privacy, Reason
from thrice.stopping import StopSignal

MAX_FILES = 200_000

_GENERATED = re.compile(
    r"(?i)node_modules|__pycache__|site-packages|__MACOSX|thumbs\.db|desktop\.ini|package-lock\.json"
    r"|~\$.*|.*(?:~|\.(?:tmp|swp|part|crdownload|pyc|lock|min\.js|min\.css|egg-info))"
)
_MEDIA = re.compile(r"(?i).*\.(?:gif|ico|svg|mp[34]|m4a|wav|flac|ogg|mov|mkv|avi|webm)")
# Raise it when documents read differently, and those in the library are read again.
_READING = "v2"

_LISTED = msg("A .gitignore or .thriceignore file lists it.")
_WHY: dict[Reason, str] = {
    "secret_name": msg("Its name suggests secrets."),
    "dot_name": msg("It is hidden."),
    "dot_file": msg("It is hidden."),
    "thriceignore": _LISTED,
    "gitignore": _LISTED,
}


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
            found = self._private(Privacy(None), root.name, str(root), False) or _file(
                str(root), status
            )
            return {found.path: found}
        files: dict[str, Found] = {}
        folders, privacy = [str(root)], Privacy(root)
        while folders:
            self._stop.raise_if_set()
            folder = folders.pop()
            try:
                files |= {found.path: found for found in self._list(folder, root, privacy, folders)}
            except (OSError, InputError) as error:
                if folder == str(root):
                    raise
                files[folder] = Found(folder, "unreadable", _why(error), is_closed_folder=True)
            if len(files) > MAX_FILES:
                raise InputError(
                    msg("{root} holds more than {limit:,} files.", root=root, limit=MAX_FILES),
                    msg("Add folders inside it instead."),
                )
        return files

    def _list(self, folder: str, root: Path, privacy: Privacy, later: list[str]) -> Iterator[Found]:
        with os.scandir(folder) as listing:
            entries = [entry for entry in listing if entry.path not in self._skipped]
        inner = "".join(f"{part}/" for part in Path(folder).relative_to(root).parts)
        for entry in entries:
            private = self._private(privacy, inner + entry.name, entry.path, entry.is_dir())
            if left_out := private or _unwanted(entry):
                yield left_out
            elif entry.is_dir():
                later.append(entry.path)
            else:
                with suppress(FileNotFoundError):
                    yield _file(entry.path, entry.stat())

    def _private(self, privacy: Privacy, inner: str, path: str, is_folder: bool) -> Found | None:
        if (storable := storable_path(path)) != path:
            return Found(storable, "unreadable", msg("Its name is not valid text. Rename it."))
        reason = None if self._include_private else privacy.reason(inner, is_folder)
        return Found(path, "left_out", _WHY[reason]) if reason else None


def _why(error: OSError | InputError) -> str:
    if isinstance(error, OSError):
        return msg(
            "The folder cannot be opened: {reason}. Check its permissions.", reason=reason_of(error)
        )
    return str(error)


def storable_path(path: str) -> str:
    return path.encode(errors="backslashreplace").decode()


def _file(path: str, status: os.stat_result) -> Found:
    stamp = f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"
    is_document = is_packed(path) or path.lower().endswith((".html", ".htm"))
    return Found(path, size=status.st_size, stamp=f"{_READING} " * is_document + stamp)


def is_bare_mount_point(root: Path, stamps: Iterable[str]) -> bool:
    """Empty since before the files with these stamps were last changed, so nobody deleted them."""
    changed = max((int(stamp.split()[-1]) for stamp in stamps if stamp), default=None)
    return changed is not None and root.stat().st_mtime_ns < changed and not any(root.iterdir())


def _unwanted(entry: os.DirEntry[str]) -> Found | None:
    if entry.is_symlink():
        reason = msg("It is a link, and links are not followed.")
    elif (
        _GENERATED.fullmatch(entry.name)
        or entry.name in (".git", ".hg", ".svn")
        or (entry.is_dir() and os.access(Path(entry.path, "pyvenv.cfg"), os.F_OK))
    ):
        reason = msg("It is temporary, or made by a program for its own use.")
    elif _MEDIA.fullmatch(entry.name) and entry.is_file():
        reason = msg("It is a binary file: a drawing, a sound or a video.")
    else:
        return None
    return Found(entry.path, "left_out", reason)
