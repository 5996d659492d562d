"""Reading a script's constants, and pointing it at other files."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from thrice.agent.checks.python_source import parsed

_SQL_TEXT = re.compile(r"'([^']*)'|\"([^\"]*)\"")
_FIGURE = re.compile(r"(?<![\w.%{:])\d+(?:\.\d+)?(?![\w}])")


def queries_in(script: str) -> list[str]:
    return [str(node.value) for node in _queries(parsed(script))]


def strings_in(script: str) -> set[str]:
    """Those of its SQL too."""
    constants = {node.value for node in _constants(parsed(script)) if isinstance(node.value, str)}
    inner = {a or b for sql in constants for a, b in _SQL_TEXT.findall(sql)}
    return constants | inner


def texts_in(script: str, besides: set[str]) -> Iterator[str]:
    """Its strings, with the names in `besides` blanked out."""
    for node in _constants(parsed(script)):
        if isinstance(text := node.value, str):
            for name in sorted(besides, key=len, reverse=True):
                text = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", " ", text)
            yield text


def figures_in(script: str, besides: set[str]) -> set[float]:
    """Its numbers, and those inside its strings."""
    values = (node.value for node in _constants(parsed(script)))
    plain = {float(v) for v in values if isinstance(v, int | float) and abs(v) < 1e300}
    return plain | {float(f) for text in texts_in(script, besides) for f in _FIGURE.findall(text)}


def reads(script: str, path: str, sql_name: str) -> bool:
    in_sql = sql_name and any(re.search(_table(sql_name), sql) for sql in queries_in(script))
    return bool(in_sql) or path in strings_in(script)


def pointed_at(script: str, paths: Mapping[str, str], tables: Mapping[str, str]) -> str | None:
    """Only whole constants change, so a new name never becomes code. None if an old name is left,
    for the script might then read the old file."""
    if not (tree := parsed(script)):
        return None
    paths = {old: new for old, new in paths.items() if old != new}
    tables = {old.casefold(): new for old, new in tables.items() if old != new}
    if not (paths or tables):
        return script
    queries = list(_queries(tree))
    for node in _constants(tree):
        if not isinstance(text := node.value, str):
            continue
        if node in queries:
            node.value = _with_tables(text, tables)
        elif text in paths:
            node.value = paths[text]
        elif any(PurePosixPath(old).name in text for old in paths):
            return None
    return ast.unparse(tree)


def _with_tables(sql: str, tables: Mapping[str, str]) -> str:
    def renamed(match: re.Match[str]) -> str:
        return f"`{tables[match[0].strip('`').casefold()]}`"

    return re.sub("|".join(map(_table, tables)), renamed, sql) if tables else sql


def _table(name: str) -> str:
    """A column may have the table's name too."""
    word = rf"`?(?<!\w){re.escape(name)}(?!\w)`?"
    return rf"(?i:(?:(?<=FROM )|(?<=JOIN )){word}|(?<!['%]){word}(?=\.))"


def _constants(tree: ast.Module | None) -> Iterator[ast.Constant]:
    return (node for node in (ast.walk(tree) if tree else ()) if isinstance(node, ast.Constant))


def _queries(tree: ast.Module | None) -> Iterator[ast.Constant]:
    for node in ast.walk(tree) if tree else ():
        match node:
            case ast.Call(func=ast.Name(id="query"), args=[ast.Constant(value=str()) as sql]):
                yield sql
