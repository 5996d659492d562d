"""The tables that a script may open although the goal does not name them."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from thrice.agent.context.shelf import Shelf
from thrice.documents import Table, is_table
from thrice.errors import InputError

_LISTS_FILES = re.compile(r"\b(?:i?glob|rglob|listdir|scandir|walk|iterdir)\(")
_PARSES_TABLES = re.compile(r"\bread_(?:csv|excel|table)\(|\bcsv\.(?:DictR|r)eader\(")
_SPLITS_CELLS = re.compile(r"""\.split\(['"](?:[,;]|\\t)['"]""")
_MOST_BYTES = 30 * 2**20


def reads_any_table(script: str) -> bool:
    """Whether it finds its tables by listing a folder, and takes their rows apart."""
    splits = _SPLITS_CELLS.search(script) and re.search(r"(?i)[ct]sv", script)
    return bool(_LISTS_FILES.search(script) and (splits or _PARSES_TABLES.search(script)))


def awkward_tables(
    shelf: Shelf, script: str, known: Collection[str]
) -> tuple[dict[str, list[Table]], dict[str, str]]:
    """Those that the script would misread by itself, and those that cannot be read, with why."""
    tables, refused, size = {}, {}, 0
    any_table = reads_any_table(script)
    for path in filter(is_table, shelf.files):
        if path in known or not (any_table or PurePosixPath(path).name in script):
            continue
        if size > _MOST_BYTES:
            refused[path] = f"{path} was not read, as there are too many tables. Name it."
            continue
        size += len(shelf.content(path))
        try:
            if (sheets := shelf.tables(path)) and not sheets[0].is_plain:
                tables[path] = sheets
        except InputError as error:
            refused[path] = str(error)
    return tables, refused
