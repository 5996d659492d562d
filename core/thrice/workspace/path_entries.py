"""What can be at a path."""

import hashlib
import os
import shutil
import stat
import uuid
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True, slots=True)
class PathEntry:
    """A file, link or folder. The content of a link is its target.

    The digest is a SHA-256 of the content or, for a file that Thrice has not read, a stamp of
    the name, size and date that it had in the user's folder.
    """

    mode: int
    digest: str = ""
    mtime_ns: int | None = field(default=None, compare=False)
    size: int = field(default=0, compare=False)

    @classmethod
    def unread(cls, path: str, status: os.stat_result) -> "PathEntry":
        facts = _facts(status)
        stamp = digest_of(ascii((path, facts)).encode())[:20] + facts
        return cls(plain_mode(status.st_mode), stamp, status.st_mtime_ns, status.st_size)

    @property
    def is_unread(self) -> bool:
        return "+" in self.digest

    def is_stamp_of(self, status: os.stat_result) -> bool:
        return stat.S_ISREG(status.st_mode) and self.digest.endswith(_facts(status))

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


class Unread(bytes):
    """In a change, it stands for content that is not held: of a moved, large or hidden file.

    Two are equal if their contents are, and none passes for text.
    """

    digest: str
    size: int

    def __new__(cls, digest: str, size: int) -> "Unread":
        unread = super().__new__(cls, b"\0\xffunread\0" + digest.encode())
        unread.digest, unread.size = digest, size
        return unread

    def __getnewargs__(self) -> tuple[str, int]:  # type: ignore[override]
        return self.digest, self.size


def size_of(content: bytes) -> int:
    return content.size if isinstance(content, Unread) else len(content)


State = Mapping[str, PathEntry]
Step = tuple[PathEntry | None, PathEntry | None]  # what is at a path, and what is to be
EMPTY = hashlib.sha256().hexdigest()
FOLDER = PathEntry(stat.S_IFDIR | 0o755)


def _facts(status: os.stat_result) -> str:
    return f"+{status.st_size}+{status.st_mtime_ns}"


def digest_of(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def plain_mode(mode: int) -> int:
    """Type and permissions. Set-user-ID and its kin never pass from a script to the user."""
    return stat.S_IFLNK | 0o777 if stat.S_ISLNK(mode) else stat.S_IFMT(mode) | mode & 0o777


def link_target(path: Path) -> bytes:
    return os.readlink(os.fsencode(path))  # noqa: PTH115  (Path would tidy the target)


def parents_of(path: str) -> Iterator[str]:
    """The folders above a relative path, nearest first."""
    while path := path.rpartition("/")[0]:
        yield path


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def parent_of(path: str) -> str:
    return path.rpartition("/")[0]


def is_within(path: str, ancestor: str) -> bool:
    return path == ancestor or path.startswith(ancestor + "/")


def open_up(folder: Path) -> None:
    """Give Thrice back the rights that a script took from a folder of the copy."""
    mode = stat.S_IMODE(folder.stat().st_mode)
    if mode & stat.S_IRWXU != stat.S_IRWXU:
        folder.chmod(mode | stat.S_IRWXU)


def remove(path: Path) -> None:
    """Delete anything of Thrice's own, whatever permissions a script left on it."""
    if path.is_symlink() or not path.is_dir():
        try:
            path.unlink(missing_ok=True)
        except PermissionError:
            _unlink(path)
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
