"""A glance at a folder, for the start page. Not for the GUI thread."""

import os
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from thrice.documents import is_picture, is_table, read_table
from thrice.errors import ThriceError
from thrice.secret_names import is_secret_name

_MOST_LISTED = 2000
_LARGEST_READ = 1_000_000  # bytes of a table, to learn its columns
_DOCUMENTS = {".docx", ".pdf", ".md", ".txt", ".odt", ".rtf", ".pptx", ".eml"}


class Columns(NamedTuple):
    amount: str
    group: str


class Glance(NamedTuple):
    folders: tuple[str, ...] = ()
    files: tuple[str, ...] = ()  # the newest first
    columns: Columns | None = None  # of the newest table
    is_whole: bool = False  # or else it has only names

    @property
    def tables(self) -> list[str]:
        return [name for name in self.files if is_table(name)]

    @property
    def documents(self) -> list[str]:
        return [name for name in self.files if Path(name).suffix.lower() in _DOCUMENTS]

    @property
    def pictures(self) -> list[str]:
        return [name for name in self.files if is_picture(name)]


def glance_at(folder: Path) -> Glance:
    glance = names_in(folder)
    columns = _columns(folder / glance.tables[0]) if glance.tables else None
    return glance._replace(columns=columns, is_whole=True)


def names_in(folder: Path) -> Glance:
    """It opens no file."""
    folders, dates = [], {}
    with suppress(OSError), os.scandir(folder) as entries:  # starting a task says what is wrong
        for entry in islice(entries, _MOST_LISTED):
            name = entry.name
            if name.startswith((".", "~$")) or is_secret_name(name) or not name.isprintable():
                continue
            if entry.is_dir(follow_symlinks=False):
                folders.append(name)
            elif entry.is_file(follow_symlinks=False):
                dates[name] = entry.stat().st_mtime
    files = sorted(sorted(dates), key=lambda name: -dates[name])
    return Glance(tuple(sorted(folders)), tuple(files))


def _columns(path: Path) -> Columns | None:
    """Its first column of numbers, and the text column that has the fewest different values."""
    with suppress(OSError, ThriceError):
        if path.stat().st_size <= _LARGEST_READ:
            table = read_table(path)
            kinds = list(zip(table.columns, table.types, strict=True))
            amounts = [n for wanted in ("number", "integer") for n, kind in kinds if kind == wanted]
            counts = {
                name: len({cells[place] for cells in table.rows})
                for place, (name, kind) in enumerate(kinds)
                if kind == "text"
            }
            groups = [name for name, count in counts.items() if 1 < count < len(table.rows)]
            if amounts and groups:
                return Columns(amounts[0], min(groups, key=counts.__getitem__))
    return None
