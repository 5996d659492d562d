"""Reading a script's constants, and pointing it at other files."""

import ast
import re
from collections.abc import Iterator, Mapping
from pathlib import PurePosixPath

from thrice.agent.checks.python_source import nodes_of, parsed, strings_in
from thrice.helpers.sql_names import literals_in

_FIGURE = re.compile(r"(?<![\w.%{:])\d+(?:\.\d+)?(?![\w}])")


def queries_in(script: str) -> Iterator[str]:
    for node in nodes_of(script):
        match node:
            case ast.Call(func=ast.Name(id="query"), args=[ast.Constant(str(sql)), *_]):
                yield sql


def literals_of(script: str) -> set[str]:
    """Its strings, and those of its SQL."""
    constants = {str(node.value) for node in strings_in(script)}
    return constants | {literal for sql in constants for literal in literals_in(sql)}


def texts_in(script: str, besides: set[str]) -> Iterator[str]:
    """Its strings, with the names in `besides` blanked out."""
    for node in strings_in(script):
        text = str(node.value)
        for name in sorted(besides, key=len, reverse=True):
            text = re.sub(rf"(?<![A-Za-z]){re.escape(name)}(?![A-Za-z])", " ", text)
        yield text


def figures_in(script: str, besides: set[str]) -> set[float]:
    """Its numbers, and those inside its strings."""
    values = (node.value for node in nodes_of(script) if isinstance(node, ast.Constant))
    plain = {float(v) for v in values if isinstance(v, int | float) and abs(v) < 1e300}
    return plain | {float(f) for text in texts_in(script, besides) for f in _FIGURE.findall(text)}


def pointed_at(script: str, paths: Mapping[str, str]) -> str | None:
    """Only whole constants change, so a new name never becomes code. None if an old name is left,
    for the script might then read the old file."""
    paths = {old: new for old, new in paths.items() if old != new}
    if not (tree := parsed(script)) or not paths:
        return script if tree else None
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(text := node.value, str):
            if text in paths:
                node.value = paths[text]
            elif any(PurePosixPath(old).name in text for old in paths):
                return None
    return ast.unparse(tree)


def with_helpers(script: str, tables: Mapping[str, str]) -> str:
    """A script of stored formats 1 and 2, which imported a module `inputs`, in today's words.
    `tables` gives the file of each table that its queries could use."""
    if not (tree := parsed(script)):
        return script
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module="inputs"):
                names = [each for each in node.names if each.name.startswith(("query", "read_"))]
                node.module, node.names = "thrice.helpers", names or [ast.alias("read_table")]
            case ast.Call(func=ast.Name("query")):
                named = ast.parse(repr(dict(tables)), mode="eval").body
                node.keywords = [ast.keyword(None, named)]
            case ast.Call(func=ast.Name("read_table")):  # it took pandas' options, and ignored them
                node.keywords = [each for each in node.keywords if each.arg == "sheet_name"]
            case ast.Call(func=ast.Name("show") as name, args=[ast.Call(ast.Name("query"))]):
                name.id = "print"
            case ast.Call(ast.Name("save"), [path, ast.Call(ast.Name("query")) as rows, *rest]):
                node.func, node.args = ast.Attribute(rows, "save"), [path, *rest]
    return ast.unparse(tree).replace("\nstand_in()", "")
