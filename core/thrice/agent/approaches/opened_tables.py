"""The tables that a script may open although the goal does not name them."""

import re
from collections.abc import Collection
from pathlib import PurePosixPath

from thrice.agent.approaches.listings import Listings
from thrice.agent.context.files import FileCache
from thrice.documents import Table, is_table
from thrice.errors import InputError

_PANDAS_READER = re.compile(r"\bread_(?:csv|excel)\b|\bread_table\(")
_TAKES_ROWS_APART = re.compile(
    r"""\b(?:DictReader|reader|StringIO|findall)\(|\.split\(['"](?:[,;]|\\t)['"]"""
)
_OPENS_A_VARIABLE = re.compile(
    r"""\bopen\((?!['"][^'"]*['"][,)]|[^\n]*(?:, ?|=)['"][wa]b?['"][,)])|\.read_text\("""
)
_MOST_BYTES = 30 * 2**20


def read_raw(script: str, paths: Collection[str]) -> list[str]:
    """Those that it may open under a name which it holds in a variable, and take apart itself."""
    if not (_parses_by_itself(script) and _OPENS_A_VARIABLE.search(script)):
        return []
    listings = Listings(script)
    rest = re.sub(r"\bread_(?:csv|excel|table)\([^()]*", "", script)
    return [path for path in paths if listings.reach(path) or _is_named(path, rest)]


def _parses_by_itself(script: str) -> bool:
    return bool(_TAKES_ROWS_APART.search(script) and re.search(r"(?i)[ct]sv", script))


def _is_named(path: str, script: str) -> bool:
    return bool(re.search(rf"""['"/]{re.escape(PurePosixPath(path).name)}['"]""", script))


def awkward_tables(
    folder: FileCache, script: str, known: Collection[str]
) -> tuple[dict[str, list[Table]], dict[str, str]]:
    """Those that the script would misread by itself, and those that cannot be read, with why."""
    if not (_PANDAS_READER.search(script) or _parses_by_itself(script)):
        return {}, {}
    tables, refused, size, listings = {}, {}, 0, Listings(script)
    for path in filter(is_table, folder.files):
        if path in known or not (listings.reach(path) or _is_named(path, script)):
            continue
        if size > _MOST_BYTES:
            refused[path] = f"{path} was not read, as there are too many tables. Name it."
            continue
        size += len(folder.content(path))
        try:
            if (sheets := folder.tables(path)) and not sheets[0].is_plain:
                tables[path] = sheets
        except InputError as error:
            refused[path] = str(error)
    return tables, refused
