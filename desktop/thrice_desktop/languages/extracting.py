"""Finds the English sentences in the core's source, which knows nothing of Qt."""

import ast
import json
import re
import tomllib
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

import thrice

CORE = Path(thrice.__file__).parent
EXCEPTIONS = Path(__file__).with_name("exceptions.toml")

_PROSE = re.compile(r"[A-Za-z]{2}[,:]? [A-Za-z{]|\} [a-z]{2}|^[A-Z][a-z]+(ing|\.)$|\b[Aa] [a-z]{2}")
_CODE = re.compile(r"\b(SELECT|INSERT|UPDATE|DELETE|PRAGMA|WHERE|AND|IN|BY|LIKE)\b|\\[bdsw]|\(\?")
# What these take is a pattern, a key or a line for the log.
_SILENT_CALLS = {
    *("compile", "search", "match", "fullmatch", "findall", "sub", "split", "execute", "where"),
    *("startswith", "endswith", "removeprefix", "removesuffix", "partition", "rpartition"),
    *("debug", "info", "warning", "exception", "prompt", "Literal"),
}

Piece = str | ast.expr


class Sentence(NamedTuple):
    template: str  # with {0}, {1} where the source has a value
    file: str
    values: tuple[str, ...] = ()  # the source of each, for the translator


def exceptions() -> dict[str, list[str]]:
    return tomllib.loads(EXCEPTIONS.read_text(encoding="utf-8"))


def core_sentences() -> dict[str, Sentence]:
    """Those that the window can show, by template."""
    listed = exceptions()
    found = {each.template: each for each in found_in_core(listed)}
    found |= {text: Sentence(text, EXCEPTIONS.name) for text in listed["composed"]}
    hidden = set(listed["hidden"])
    return {template: each for template, each in found.items() if template not in hidden}


def found_in_core(listed: dict[str, list[str]]) -> Iterator[Sentence]:
    for path in sorted(CORE.rglob("*.py")):
        file = path.relative_to(CORE).as_posix()
        if not file.startswith(tuple(listed["hidden_files"])):
            yield from sentences_in(ast.parse(path.read_text(encoding="utf-8")), file)


def shipped_texts() -> Iterator[str]:
    for file in exceptions()["tool_files"]:
        yield from _tool_descriptions(ast.parse((CORE / file).read_text(encoding="utf-8")))
    for path in sorted(CORE.glob("agents/shipped/*.json")):
        agent = json.loads(path.read_text(encoding="utf-8"))
        yield from (agent["name"], agent["role"], *agent["constraints"], *agent.get("goals", ()))


def sentences_in(tree: ast.AST, file: str = "") -> Iterator[Sentence]:
    yield from (Sentence(template, file) for template in _counts(tree))
    for node in _texts(tree):
        for pieces in _readings(node):
            values = [piece for piece in pieces if not isinstance(piece, str)]
            template = "".join(
                _escaped(piece) if isinstance(piece, str) else f"{{{values.index(piece)}}}"
                for piece in pieces
            ).strip()
            if _PROSE.search(template) and not _CODE.search(template):
                yield Sentence(template, file, tuple(map(ast.unparse, values)))


def _texts(node: ast.AST) -> Iterator[ast.expr]:
    """Each string, f-string or sum of them, but not its parts again."""
    if _is_silent(node):
        return
    if isinstance(node, ast.expr) and _is_text(node):
        yield node
        values = {id(p): p for each in _readings(node) for p in each if not isinstance(p, str)}
        children: list[ast.AST] = list(values.values())
    else:
        children = list(ast.iter_child_nodes(node))
    for child in children:
        yield from _texts(child)


def _is_silent(node: ast.AST) -> bool:
    match node:
        case ast.Expr(ast.Constant()) | ast.Compare() | ast.Assert() | ast.Set():
            return True
        case ast.Call(ast.Attribute(attr=name) | ast.Name(name)):
            return name in _SILENT_CALLS
    return False


def _is_text(node: ast.expr) -> bool:
    match node:
        case ast.Constant(str()) | ast.JoinedStr():
            return True
        case ast.BinOp(left, ast.Add(), right):
            return _is_text(left) or _is_text(right)
    return False


def _readings(node: ast.expr) -> list[list[Piece]]:
    """`f"{n} file{'s' if n > 1 else ''}"` has two."""
    match node:
        case ast.Constant(str(text)):
            return [[text]]
        case ast.FormattedValue(value):
            return _readings(value)
        case ast.IfExp(_, body, other) if _is_text(body) and _is_text(other):
            return _readings(body) + _readings(other)
        case ast.BoolOp(ast.Or(), [value, other]) if _is_text(other):
            return [[value], *_readings(other)]
        case ast.JoinedStr(parts):
            return _in_a_row(parts)
        case ast.BinOp(left, _, right) if _is_text(node):
            return _in_a_row([left, right])
    return [[node]]


def _in_a_row(nodes: list[ast.expr]) -> list[list[Piece]]:
    return [[p for part in parts for p in part] for parts in product(*map(_readings, nodes))]


def _counts(tree: ast.AST) -> Iterator[str]:
    """What `count_of(n, "file")` can give."""
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("count_of"), [_, ast.Constant(str(noun)), *plural]):
                yield f"{{0}} {noun}"
                yield f"{{0}} {ast.literal_eval(plural[0]) if plural else noun + 's'}"


def _tool_descriptions(tree: ast.AST) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(
                name=name, returns=ast.Name("str" | "ToolResult") | ast.Constant()
            ):
                if not name.startswith("_") and (text := ast.get_docstring(node)):
                    yield text


def _escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
