"""Reading and splicing Python source, so that the model writes only the part that changes."""

import ast
import builtins
import collections
import functools
import itertools
import re
import sys
import typing
import warnings
from collections.abc import Collection
from dataclasses import dataclass

_Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
_USUAL_IMPORTS = {
    name: f"from {module.__name__} import {name}"
    for module in (typing, functools, itertools, collections)
    for name in dir(module)
    if not name.startswith("_")
} | {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "Path": "from pathlib import Path",
}


@dataclass(frozen=True)
class Function:
    name: str
    start: int  # lines, counted from 0, the end excluded
    end: int
    text: str  # as indented in the file
    head: str  # decorators, signature and docstring


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def functions(source: str) -> list[Function]:
    """Those at the top level, and methods."""
    tree, lines = parsed(source), source.split("\n")
    top = tree.body if tree else []
    methods = [inner for node in top if isinstance(node, ast.ClassDef) for inner in node.body]
    found = []
    for node in [*top, *methods]:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            start, end = _span(node)
            first = node.body[0]
            head_end = _span(first)[1] if ast.get_docstring(node) else first.lineno - 1
            head = "\n".join(line for line in lines[start:head_end] if line.strip()[:1] != "#")
            found.append(Function(node.name, start, end, "\n".join(lines[start:end]), head))
    return found


def defined_names(source: str) -> list[str]:
    tree = parsed(source)
    return [node.name for node in tree.body if isinstance(node, _Definition)] if tree else []


def names_wanted_from(module: str, check: str) -> list[str]:
    """What a check imports from `module`, or calls without defining."""
    if not (tree := parsed(check)):
        return []
    wanted, free = [], free_names(tree)
    for node in ast.walk(tree):
        match node:
            case ast.ImportFrom(module=str(name)) if name.split(".")[-1] == module:
                wanted += [alias.name for alias in node.names if alias.name != "*"]
            case ast.Call(func=ast.Name(id=name)) if name in free:
                wanted.append(name)
            case ast.Call(func=ast.Attribute(value=ast.Name(id=owner))) if owner == module:
                wanted.append(node.func.attr)  # type: ignore[attr-defined]
    return list(dict.fromkeys(wanted))


def free_names(tree: ast.AST) -> set[str]:
    """Names that are read, and bound nowhere."""
    read, bound = set(), set(dir(builtins))
    for node in ast.walk(tree):
        match node:
            case ast.Name(ctx=ast.Load()):
                read.add(node.id)
            case ast.Name(id=name) | ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
                bound.add(name)
            case ast.alias():
                bound.add(node.asname or node.name.split(".")[0])
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                bound.add(node.name)
    return read - bound


def unused_names(script: str) -> set[str]:
    """Variables that are assigned at the top level, and never read."""
    tree = parsed(script) or ast.Module([], [])
    names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
    targets = [each for node in tree.body if isinstance(node, ast.Assign) for each in node.targets]
    assigned = {name.id for name in names if name in targets}
    return assigned - {name.id for name in names if isinstance(name.ctx, ast.Load)}


def with_missing_imports(source: str) -> str:
    """A forgotten import needs no further call to the model."""
    if not (tree := parsed(source)) or "import *" in source:
        return source
    imports = [
        f"import {name}" if name in sys.stdlib_module_names else _USUAL_IMPORTS.get(name)
        for name in sorted(free_names(tree))
        if name not in sys.stdlib_module_names or re.search(rf"\b{name}\.", source)
    ]
    return _with_imports(source, [line for line in imports if line])


def merged(source: str, reply: str, only: Collection[str] | None = None) -> str:
    """`source` with the definitions of `reply` in place of their namesakes, or after the rest.
    Namesakes that are not in `only` stay as they are."""
    tree, reply_tree = parsed(source), parsed(reply)
    if not tree or not reply_tree:
        return reply
    lines, reply_lines = source.rstrip("\n").split("\n"), reply.split("\n")
    written = {
        node.name: reply_lines[slice(*_span(node))]
        for node in reply_tree.body
        if isinstance(node, _Definition)
    }
    present = [node for node in tree.body if isinstance(node, _Definition)]
    added = [name for name in written if name not in {node.name for node in present}]
    after = _span(present[-1])[1] if present else len(lines)
    lines[after:after] = [line for name in added for line in ["", "", *written[name]]]
    for node in reversed(present):
        if node.name in written and (only is None or node.name in only):
            lines[slice(*_span(node))] = written[node.name]
    return _with_imports("\n".join(lines).lstrip("\n"), imports_of(reply))


def imports_of(source: str) -> list[str]:
    tree = parsed(source)
    nodes = tree.body if tree else []
    return [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def _with_imports(source: str, imports: list[str]) -> str:
    tree = parsed(source)
    missing = [line for line in imports if line not in imports_of(source)]
    if not tree or not tree.body or not missing:
        return source
    heading = [
        *itertools.takewhile(
            lambda node: isinstance(node, ast.Import | ast.ImportFrom) or _is_text(node), tree.body
        )
    ]
    place = _span(heading[-1])[1] if heading else _span(tree.body[0])[0]
    lines = source.split("\n")
    lines[place:place] = missing if heading else [*missing, "", ""]
    return "\n".join(lines)


def printing_its_result(script: str) -> str:
    """Print the last value of a script that was written as if for a notebook."""
    tree = parsed(script)
    if not tree or not tree.body:
        return script
    last, lines = tree.body[-1], script.split("\n")
    if "print(" not in script and isinstance(last, ast.Expr):
        return "\n".join([*lines[: last.lineno - 1], f"print({ast.unparse(last)})"])
    if "print(" not in script and isinstance(last, ast.Assign):
        return f"{script}\nprint({ast.unparse(last.targets[0])})"
    return script


def _is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def _span(node: ast.stmt) -> tuple[int, int]:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return first - 1, node.end_lineno or node.lineno
