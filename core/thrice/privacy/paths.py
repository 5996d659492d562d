"""Which of a folder's files are hidden. Names decide, so only files with a dot name are opened.

A *hidden* file is out of reach of everything but the user's own check. A file that git ignores
is only *left out*: it is not searched, listed or stored, but a script may open it, since it is
as likely to be the data or the logs that a chore is about. So is an ordinary dot file.
"""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePath
from typing import Literal, NamedTuple

from thrice.privacy.ignoring import IgnoreFile, read_ignore_file, verdict
from thrice.privacy.secret_forms import may_hold_secret
from thrice.secret_names import is_secret_name

Reason = Literal["secret_name", "thriceignore", "dot_name", "dot_file", "gitignore"]

_PATH = re.compile(r"(?<![*\w./-])[\w./-]+", re.ASCII)
_LARGEST_DOT_FILE = 2**16
_OF_PROGRAMS = frozenset({".git", ".hg", ".svn", ".tox", ".nox", "node_modules", "site-packages"})


def is_private(relative_path: PurePath | str) -> bool:
    """By its names alone, for a path that has no folder to ask."""
    return any(_by_name(part) for part in PurePath(relative_path).parts if part != "..")


def _by_name(name: str) -> Reason | None:
    if is_secret_name(name):
        return "secret_name"
    return "dot_name" if name.startswith(".") else None


class _Folder(NamedTuple):
    reason: Reason | None  # which all that it holds inherits
    ours: list[IgnoreFile]
    gits: list[IgnoreFile]


class Privacy:
    """Paths are relative to `folder`, with `/` between names. They need not exist.

    `revealed` holds the paths that the user named. Naming a folder lifts what hid that folder,
    and not what hides a file inside it. An ignore file that cannot be read raises InputError.
    """

    def __init__(self, folder: Path | None, revealed: Iterable[str] = ()) -> None:
        self.folder = folder
        self.revealed = frozenset(PurePath(path).as_posix() for path in revealed)
        self._root = "" if folder is None else _as_folder(folder.absolute())
        self._folders: dict[str, _Folder] = {}

    def revealing(self, paths: Iterable[str]) -> "Privacy":
        return Privacy(self.folder, [*self.revealed, *paths])

    def hides(self, path: str, is_folder: bool = False) -> bool:
        """From scripts and tools, and so from everything else."""
        return self.reason(path, is_folder) not in (None, "dot_file", "gitignore")

    def leaves_out(self, path: str, is_folder: bool = False) -> bool:
        """From search, listings and stored inputs. True of all that is hidden."""
        return self.reason(path, is_folder) is not None

    def leads_to_revealed(self, folder: str) -> bool:
        """A walk must enter such a folder even if it is hidden."""
        return any(path.startswith(f"{folder}/") for path in self.revealed)

    def reason(self, path: str, is_folder: bool = False) -> Reason | None:
        if path in self.revealed:
            return None
        parent, _, name = path.rpartition("/")
        around, named = self._folder(parent), _by_name(name)
        if "secret_name" in (named, around.reason):
            return "secret_name"
        whole = f"{self._root}{path}{'/' * is_folder}"
        listed = verdict(whole, around.ours)
        if listed or around.reason == "thriceignore":
            return "thriceignore"
        if listed is False:  # `!name` in .thriceignore is the user's word that it may be read
            return None
        if named and not is_folder and around.reason != "dot_name":
            return self._of_dot_file(whole)
        return named or around.reason or ("gitignore" if verdict(whole, around.gits) else None)

    def left_out_files(self) -> Iterator[tuple[str, Reason]]:
        """Walks the folder, but for installed packages and the depths of what is left out."""
        for place, folders, files in os.walk(self._root) if self.folder else ():
            inner = _as_folder(Path(place))[len(self._root) :]
            is_deep = self._folder(inner[:-1].rpartition("/")[0]).reason
            folders[:] = [name for name in folders if name not in _OF_PROGRAMS and not is_deep]
            for name in files:
                if reason := self.reason(inner + name):
                    yield inner + name, reason

    def followed(self, path: str) -> str:
        """Where a path leads, if it is a link within the folder."""
        root = Path(self._root).resolve()
        real = Path(os.path.realpath(root / path)) if self.folder and "\0" not in path else root
        return real.relative_to(root).as_posix() if root in real.parents else path

    @staticmethod
    def named_in(text: str, files: Iterable[str]) -> set[str]:
        """The paths that are spelt out in `text`. A bare word, such as "secrets", names none."""
        words = (word.rstrip(".").removeprefix("./") for word in _PATH.findall(text))
        named = {word.rstrip("/") for word in words if "." in word or "/" in word}
        for path in files:
            for name in (path, path.rpartition("/")[2]):
                whole = rf"(?<![*\w./-]){re.escape(name)}(?![\w/-]|\.\w)" if name in text else ""
                if whole and "." in name and re.search(whole, text, re.ASCII):
                    named.add(path)
        return named - {"", "."}

    def _of_dot_file(self, file: str) -> Reason:
        """Programs keep their passwords in these, under more names than any list could hold."""
        if file.endswith(("/.thriceignore", "history")):
            return "dot_name"
        try:
            if not (self.folder and os.path.lexists(file)):
                return "dot_file"
            status = Path(file).stat()
            if not stat.S_ISREG(status.st_mode) or status.st_size > _LARGEST_DOT_FILE:
                return "dot_name"
            text = Path(file).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return "dot_name"
        if may_hold_secret(text.replace("\0", " ")):
            return "secret_name"
        return "dot_file" if status.st_mode & stat.S_IROTH or not text else "dot_name"

    def _folder(self, path: str) -> _Folder:
        if path not in self._folders:
            self._folders[path] = self._enter(path)
        return self._folders[path]

    def _enter(self, path: str) -> _Folder:
        place = f"{self._root}{path}/" if path else self._root
        _, ours, gits = self._folder(path.rpartition("/")[0]) if path else self._above()
        reason = self.reason(path, is_folder=True) if path else None
        if not path or path in self.revealed:
            ours, gits = ([file.sparing(place) for file in files] for files in (ours, gits))
        if self.folder is not None:
            ours = read_ignore_file(place, ".thriceignore") + ours
            gits = gits if reason else read_ignore_file(place, ".gitignore") + gits
        return _Folder(reason, ours, gits)

    def _above(self) -> _Folder:
        """Git's files count up to the top of the repository, and ours all the way."""
        chain = [] if self.folder is None else [Path(self._root), *Path(self._root).parents]
        top = next((i for i, folder in enumerate(chain) if os.access(folder / ".git", os.F_OK)), 0)
        places = [_as_folder(folder) for folder in chain[1:]]
        ours = [file for place in places for file in read_ignore_file(place, ".thriceignore")]
        gits = [file for place in places[:top] for file in read_ignore_file(place, ".gitignore")]
        return _Folder(None, ours, gits)


def _as_folder(path: Path) -> str:
    return path.as_posix().rstrip("/") + "/"
