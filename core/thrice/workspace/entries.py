"""What can be at a path, and how to turn one state of a folder into another."""

import hashlib
import os
import shutil
import stat
import uuid
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Entry:
    """A file, link or folder. The content of a link is its target."""

    mode: int
    digest: str = ""
    mtime_ns: int | None = field(default=None, compare=False)

    @property
    def type(self) -> int:
        return stat.S_IFMT(self.mode)

    @property
    def content(self) -> tuple[int, str]:
        return self.type, self.digest

    @property
    def is_folder(self) -> bool:
        return stat.S_ISDIR(self.mode)

    @property
    def is_link(self) -> bool:
        return stat.S_ISLNK(self.mode)


State = Mapping[str, Entry | None]
Step = tuple[Entry | None, Entry | None]  # what is at a path, and what is to be
EMPTY = hashlib.sha256().hexdigest()


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_of_file(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def plain_mode(mode: int) -> int:
    """Type and permissions. Set-user-ID and its kin never pass from a script to the user."""
    return stat.S_IFLNK | 0o777 if stat.S_ISLNK(mode) else stat.S_IFMT(mode) | mode & 0o777


def link_target(path: Path) -> bytes:
    return os.readlink(os.fsencode(path))  # noqa: PTH115  (Path would tidy the target)


def parents_of(path: str) -> Iterator[str]:
    """The folders above a relative path, nearest first."""
    while path := path.rpartition("/")[0]:
        yield path


def is_within(path: str, ancestor: str) -> bool:
    return path == ancestor or path.startswith(ancestor + "/")


def rewrite(root: Path, old: State, new: State, write_file: Callable[[Path, Entry], None]) -> None:
    """Bring the paths in `new` from their `old` state to their new one.

    `write_file` also writes links, and replaces what is there. A folder that still holds something
    stays.
    """
    paths = sorted(path for path, entry in new.items() if entry != old.get(path))
    for path in reversed(paths):
        present, wanted = old.get(path), new[path]
        if present and (wanted is None or wanted.type != present.type):
            if not present.is_folder:
                (root / path).unlink()
            elif not any((root / path).iterdir()):
                (root / path).rmdir()
    for path in paths:
        wanted = new[path]
        if wanted and wanted.is_folder:
            (root / path).mkdir(exist_ok=True)
            shared_by_group = (root / path).stat().st_mode & stat.S_ISGID
            (root / path).chmod(stat.S_IMODE(wanted.mode) | stat.S_IRWXU | shared_by_group)
        elif wanted:
            write_file(root / path, wanted)


def open_up(folder: Path) -> None:
    """Give Thrice back the rights that a script took from a folder of the copy."""
    mode = stat.S_IMODE(folder.stat().st_mode)
    if mode & stat.S_IRWXU != stat.S_IRWXU:
        folder.chmod(mode | stat.S_IRWXU)


def remove(path: Path) -> None:
    """Delete anything of Thrice's own, whatever permissions a script left on it."""
    if path.is_symlink() or not path.is_dir():
        path.unlink(missing_ok=True)
        return
    with suppress(RecursionError):
        shutil.rmtree(path, ignore_errors=True)
    if not path.exists():
        return
    path.chmod(stat.S_IRWXU)
    while children := list(path.iterdir()):
        for child in children:
            if child.is_symlink() or not child.is_dir():
                _unlink(child)
                continue
            # What a folder holds moves to the top, so that no depth makes a path too long.
            child.chmod(stat.S_IRWXU)
            for inner in list(child.iterdir()):
                if not inner.is_symlink():
                    inner.chmod(stat.S_IRWXU)
                inner.rename(path / uuid.uuid4().hex)
            child.rmdir()
    path.rmdir()


def _unlink(path: Path) -> None:
    if not path.is_symlink():
        path.chmod(stat.S_IRWXU)  # Windows keeps a read-only file
    path.unlink()
