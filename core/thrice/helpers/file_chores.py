"""Finding, moving, copying, renaming and sorting files. Nothing here overwrites one."""

import filecmp
import os
import re
import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from fnmatch import fnmatchcase
from pathlib import Path

from thrice.errors import InputError, UnreadableFile
from thrice.files import digest_of_file

Name = str | os.PathLike[str]
Patterns = str | Iterable[str]

# Nobody who asks about "my files" means what tools keep in these.
_TOOL_FOLDERS = {".git", ".hg", ".svn", "__pycache__", "node_modules"}
_TYPES = {
    "Archives": "7z bz2 gz rar tar tgz xz zip",
    "Audio": "aac flac m4a mp3 ogg opus wav wma",
    "Code": "c cpp cs css go h html java js json py rb rs sh sql toml ts xml yaml yml",
    "Documents": "doc docx epub md odt pages pdf rtf txt",
    "Images": "bmp gif heic jpeg jpg png raw svg tif tiff webp",
    "Presentations": "key odp ppt pptx",
    "Spreadsheets": "csv numbers ods tsv xls xlsm xlsx",
    "Videos": "avi m4v mkv mov mp4 webm wmv",
}
_TYPE_OF = {extension: name for name, known in _TYPES.items() for extension in known.split()}
_SORTINGS: dict[str, Callable[[Path], str]] = {
    "type": lambda path: _TYPE_OF.get(path.suffix[1:].lower(), "Other"),
    "extension": lambda path: path.suffix[1:].lower() or "other",
    "year": lambda path: f"{modified(path):%Y}",
    "month": lambda path: f"{modified(path):%Y-%m}",
    "day": lambda path: f"{modified(path):%Y-%m-%d}",
}


def list_files(folder: Name = ".", *patterns: Patterns, containing: str = "") -> list[Path]:
    """The files directly in `folder` whose name fits any pattern, such as "*.jpg".

    `containing` keeps those with that in their text, documents included. Case never matters.
    """
    return _mentioning(containing, _search(Path(folder), patterns, deep=False))


def find_files(folder: Name = ".", *patterns: Patterns, containing: str = "") -> list[Path]:
    """As `list_files`, in `folder` and in all the folders below it."""
    return _mentioning(containing, _search(Path(folder), patterns, deep=True))


def modified(path: Name) -> datetime:
    """When the file last changed, in local time."""
    return datetime.fromtimestamp(Path(path).stat().st_mtime)


def move_files(files: Name | Iterable[Name], folder: Name) -> list[Path]:
    """Move files or folders into `folder`, which is made if need be. Returns where they are."""
    return [_move(source, target) for source, target in _pairs(files, folder)]


def copy_files(files: Name | Iterable[Name], folder: Name) -> list[Path]:
    """As `move_files`, and the originals stay. A file that is there already is not doubled."""
    return [_copy(source, target) for source, target in _pairs(files, folder)]


def rename_file(path: Name, name: Name) -> Path:
    """A bare name keeps the file in its folder. A path or a name with a folder in it moves it."""
    source = _existing(Path(path))
    is_bare = os.fspath(name) == Path(name).name
    return _move(source, source.parent / name if is_bare else Path(name))


def sort_files(folder: Name = ".", by: str | Callable[[Path], object] = "type") -> list[Path]:
    """Put the loose files of `folder` into subfolders. Hidden files stay, as programs need them.

    `by` is "type", "extension", "year", "month", "day", or a function that names a file's folder.
    """
    subfolder_of = _SORTINGS.get(by.lower()) if isinstance(by, str) else by
    if subfolder_of is None:
        raise InputError(
            f"Files cannot be sorted by {by!r}.",
            f"Choose from {', '.join(_SORTINGS)}, or give a function that names a file's folder.",
        )
    loose = [path for path in list_files(folder) if not path.name.startswith(".")]
    targets = [path.parent / str(subfolder_of(path)) / path.name for path in loose]
    return [_move(source, target) for source, target in zip(loose, targets, strict=True)]


def find_duplicates(folder: Name = ".", *patterns: Patterns) -> list[list[Path]]:
    """Groups of files with the same content, at any depth. Empty files are no one's copies.

    The likely original comes first in its group: copies get longer names and deeper folders.
    """
    same_size = _alike(find_files(folder, *patterns), lambda path: path.stat().st_size)
    groups = [
        sorted(group, key=lambda path: (len(path.name), len(path.parts), modified(path)))
        for candidates in same_size
        if candidates[0].stat().st_size
        for group in _alike(candidates, digest_of_file)
    ]
    return sorted(groups)


def _alike(paths: list[Path], key: Callable[[Path], object]) -> list[list[Path]]:
    groups = defaultdict(list)
    for path in paths:
        groups[key(path)].append(path)
    return [group for group in groups.values() if len(group) > 1]


def _search(folder: Path, patterns: Iterable[Patterns], deep: bool) -> list[Path]:
    wanted = [one for each in patterns for one in ([each] if isinstance(each, str) else each)]
    if _is_pattern(folder):  # "photos/*.jpg" in place of "photos", "*.jpg"
        folder, wanted = folder.parent, [folder.name, *wanted]
    if folder.name == "**":
        folder, deep = folder.parent, True
    if not _existing(folder).is_dir():
        raise InputError(f"{folder} is a file, not a folder.", "Name the folder that it is in.")
    deep = deep or any(pattern.startswith("**/") for pattern in wanted)
    wanted = [pattern.removeprefix("**/").casefold() for pattern in wanted or ["*"]]
    wanted = [f"*{one}" if re.fullmatch(r"\.\w+", one) else one for one in wanted]  # ".jpg"
    fitting = (
        path
        for path in _walk(folder, deep)
        if any(fnmatchcase(path.name.casefold(), pattern) for pattern in wanted)
    )
    return sorted(fitting, key=_natural_order)


def _natural_order(path: Path) -> tuple[list[str], Path]:
    """As a file manager lists them: "part 2" before "Part 10"."""
    padded = [re.sub(r"\d+", lambda digits: digits[0].zfill(20), part) for part in path.parts]
    return [part.casefold() for part in padded], path


def _mentioning(words: str, paths: list[Path]) -> list[Path]:
    if not words:
        return paths
    from thrice.helpers.tables import read_text  # slow to import, and few chores need it

    def mentions(path: Path) -> bool:
        try:
            return words.casefold() in read_text(path).casefold()
        except UnreadableFile:
            return False

    # Recognising the text of every photo would take seconds each.
    return [path for path in paths if _SORTINGS["type"](path) != "Images" and mentions(path)]


def _walk(folder: Path, deep: bool) -> Iterator[Path]:
    """Links are passed over, so that no file is met twice."""
    for path in folder.iterdir():
        if path.is_symlink():
            continue
        if path.is_file():
            yield path
        elif deep and path.is_dir() and not _is_a_tools_folder(path):
            yield from _walk(path, deep)


def _is_a_tools_folder(path: Path) -> bool:
    return path.name in _TOOL_FOLDERS or (path / "pyvenv.cfg").exists()


def _is_pattern(path: Path) -> bool:
    return any(sign in path.name for sign in "*?") and not os.path.lexists(path)


def _existing(path: Path) -> Path:
    if not os.path.lexists(path):
        near = next(parent for parent in (*path.parents, Path()) if parent.is_dir())
        names = ", ".join(sorted(entry.name for entry in near.iterdir())[:20]) or "nothing"
        raise InputError(f"{path} does not exist.", f"The folder '{near}' holds {names}.")
    return path


def _pairs(files: Name | Iterable[Name], folder: Name) -> list[tuple[Path, Path]]:
    """Each source with its target. All are checked before the first is touched."""
    target = Path(folder)
    if not isinstance(files, str | os.PathLike):
        sources = list(dict.fromkeys(_existing(Path(file)) for file in files))
    elif _is_pattern(Path(files)):
        sources = list_files(files)
    else:
        sources = [_existing(Path(files))]
        if sources[0].is_file() and _names_a_file(folder):
            return [(sources[0], target)]
    # "Everything into archive" includes archive itself, and what lies in a folder goes with it.
    chosen = {source for source in sources if source.absolute() != target.absolute()}
    sources = [s for s in sources if s in chosen and chosen.isdisjoint(s.parents)]
    for source in sources:
        if source.is_dir() and target.resolve().is_relative_to(source.resolve()):
            raise InputError(f"{target} lies inside {source}.", "Choose a folder outside it.")
    return [(source, target / source.name) for source in sources]


def _names_a_file(name: Name) -> bool:
    """As "old/notes.txt" does, where a folder was expected."""
    path = Path(name)
    has_extension = path.suffix[1:2].isalpha() and path.suffix[1:].isalnum()
    return has_extension and not path.is_dir() and os.fspath(name).endswith(path.name)


def _move(source: Path, target: Path) -> Path:
    if str(source.absolute()) == str(target.absolute()):  # on Windows, paths are equal in any case
        return target
    # Where the disk ignores case, the new spelling of a name seems taken by the file itself.
    respelled = (
        source.parent == target.parent
        and source.name.casefold() == target.name.casefold()
        and all(entry.name != target.name for entry in source.parent.iterdir())
    )
    return Path(shutil.move(source, target if respelled else _free(source, target)))


def _copy(source: Path, target: Path) -> Path:
    if source.is_file() and target.is_file() and filecmp.cmp(source, target, shallow=False):
        return target
    target = _free(source, target)
    if source.is_dir():
        shutil.copytree(source, target, symlinks=True)
    else:
        shutil.copy2(source, target)
    return target


def _free(source: Path, target: Path) -> Path:
    """`target` with its folder made, and numbered if the name is taken."""
    if blocker := next((parent for parent in target.parents if parent.is_file()), None):
        raise InputError(f"{blocker} is a file, not a folder.", "Choose another folder.")
    target.parent.mkdir(parents=True, exist_ok=True)
    ending = "" if source.is_dir() else target.suffix
    if ending and target.stem.endswith(".tar"):
        ending = f".tar{ending}"
    free, number = target, 1
    while os.path.lexists(free):
        number += 1
        free = target.with_name(f"{target.name.removesuffix(ending)} ({number}){ending}")
    if free != target:
        print(f"{target.as_posix()} exists already, so {source.as_posix()} became {free.name}.")
    return free
