"""Putting a model's Python into a file, so that it need write only what changes."""

import ast
import collections
import difflib
import functools
import itertools
import re
import sys
import textwrap
import typing
from collections.abc import Callable, Sequence

from thrice import helpers
from thrice.agent.checks.python_source import Definition, free_names, parsed

Function = ast.FunctionDef | ast.AsyncFunctionDef
_USUAL_IMPORTS = {
    name: f"from {module.__name__} import {name}"
    for module in (typing, functools, itertools, collections)
    for name in dir(module)
    if not name.startswith("_")
} | {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "openpyxl": "import openpyxl",
    "load_workbook": "from openpyxl import load_workbook",
    "Path": "from pathlib import Path",
    "dataclass": "from dataclasses import dataclass",
}
_HELPERS = {name: f"from thrice.helpers import {name}" for name in helpers.__all__}


def with_missing_imports(source: str, *, is_script: bool = True) -> str:
    """A forgotten import needs no further call to the model."""
    known = _USUAL_IMPORTS | _HELPERS if is_script else _USUAL_IMPORTS
    imports = [
        f"import {name}" if name in sys.stdlib_module_names else known.get(name)
        for name in sorted(free_names(source) if "import *" not in source else ())
        if name not in sys.stdlib_module_names or re.search(rf"\b{name}\.", source)
    ]
    return _with_imports(source, [line for line in imports if line])


def without_unused_imports(source: str) -> str:
    """A model makes up names to import, and then does not use them."""
    if not (tree := parsed(source)):
        return source
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)} | {"*"}
    imports = [node for node in tree.body if isinstance(node, ast.Import | ast.ImportFrom)]
    for node in imports:
        node.names = [n for n in node.names if (n.asname or n.name).partition(".")[0] in used]
    tree.body = [node for node in tree.body if getattr(node, "names", True)]
    return source if ast.dump(tree) == ast.dump(ast.parse(source)) else ast.unparse(tree)


def merged(source: str, reply: str, may_drop: Callable[[str], bool]) -> str:
    """`source` with the definitions of `reply` in place of their namesakes. What the reply leaves
    out stays, unless it leaves out nothing else, `may_drop` allows it and nothing uses it."""
    reply = textwrap.dedent(reply)
    tree, new = parsed(source), parsed(reply)
    if not (tree and new and _named(tree.body)):
        return reply
    reply = _with_bodies(reply, new, source, tree)
    new = parsed(reply) or new
    old, written = _named(tree.body), _named(new.body)
    is_whole = old.keys() <= written.keys()
    if is_whole and len(_actions(new)) >= len(_actions(tree)) > 0:
        return reply
    lines = source.rstrip("\n").split("\n")
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    edits = [(*span(old[name]), list[str]()) for name in _dropped(old, written, reply, may_drop)]
    for name, node in written.items():
        text = lines_of(node, reply)
        methods = [_named(owner.body)[name] for owner in classes if name in _named(owner.body)]
        if name in old:
            edits.append(
                (*span(old[name]), text + _methods_kept(old[name], node, source, reply, may_drop))
            )
        elif len(methods) == 1 and isinstance(node, Definition):
            edits.append((*span(methods[0]), _indented(text, methods[0].col_offset)))
        elif classes and re.search(rf"def {name}\(self\b", "".join(text)):
            end = span(classes[-1])[1]
            edits.append((end, end, ["", *_indented(text, classes[-1].body[0].col_offset)]))
        elif isinstance(node, Definition) or _belongs(name, node, new, reply):
            edits.append(_inserted(name, text, tree, source, reply, written))
    # From the bottom up, so that the line numbers of the edits still to come hold.
    for start, end, text in sorted(edits, key=lambda edit: edit[:2])[::-1]:
        lines[start:end] = text
    spliced = _with_imports(re.sub(r"\n{4,}", "\n\n\n", "\n".join(lines)), _imports(new))
    # Where no definition differs, the change lies between them: in a comment, or an import.
    differs = set(reply.split()) - set(source.split()) or _imports(new) != _imports(tree)
    is_between = spliced.split() == source.split() and len(_actions(new)) == len(_actions(tree))
    return reply if is_whole and is_between and differs else spliced


def with_line_ends_of(source: str, text: str) -> str:
    """A model drops the spaces at the ends of lines, which would bury its change in the diff."""
    old, new = source.split("\n"), text.split("\n")
    bare = [[line.rstrip() for line in lines] for lines in (old, new)]
    for a, b, size in difflib.SequenceMatcher(None, bare[0], bare[1], False).get_matching_blocks():
        new[b : b + size] = old[a : a + size]
    return text if source.split() == text.split() else "\n".join(new)


def _named(body: Sequence[ast.stmt]) -> dict[str, ast.stmt]:
    """Definitions and constants. A property's setter goes apart from its getter."""
    named: dict[str, ast.stmt] = {}
    for node in body:
        match node:
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                named[node.name + "'" * (node.name in named)] = node
            case ast.Assign(targets=[ast.Name(name)]) | ast.AnnAssign(target=ast.Name(name)):
                named.setdefault(name, node)
    return named


def _functions(body: Sequence[ast.stmt], owner: str = "") -> dict[tuple[str, str], Function]:
    """By their class and their name."""
    found: dict[tuple[str, str], Function] = {}
    for name, node in _named(body).items():
        if isinstance(node, ast.ClassDef):
            found |= _functions(node.body, name)
        elif isinstance(node, Function):
            found[owner, name] = node
    return found


def _is_stub(function: Function) -> bool:
    return all(map(is_text, function.body)) and ast.unparse(function.body[-1]) == "..."


def _with_bodies(reply: str, new: ast.Module, source: str, tree: ast.Module) -> str:
    """A long file is shown with `...` for most bodies, and the model copies that."""
    lines, old = reply.split("\n"), _functions(tree.body)
    written = sorted(_functions(new.body).items(), key=lambda each: -each[1].lineno)
    for (owner, name), stub in written:
        namesakes = (node for key, node in old.items() if key[1] == name and not owner)
        real = old.get((owner, name)) or next(namesakes, None)
        if not (real and _is_stub(stub)) or _is_stub(real):
            continue
        body = real.body[1:] if len(stub.body) > 1 and ast.get_docstring(real) else real.body
        if not body or body[0].lineno == real.lineno:
            lines[slice(*span(stub))] = _indented(lines_of(real, source), stub.col_offset)
            continue
        text = source.split("\n")[span(body[0])[0] : span(real)[1]]
        place = stub.body[-1].lineno - 1
        head = lines[place].partition("#")[0].rpartition("...")[0].rstrip()  # of a one-line stub
        indent = stub.col_offset + 4 if head else stub.body[-1].col_offset
        text = text if indent == body[0].col_offset else _indented(text, indent)
        lines[place : place + 1] = [head, *text] if head else text
    return "\n".join(lines)


def _actions(tree: ast.Module) -> list[ast.stmt]:
    still = Definition | ast.Import | ast.ImportFrom | ast.Assign | ast.AnnAssign
    return [node for node in tree.body if not (isinstance(node, still) or is_text(node))]


def _dropped(
    old: dict[str, ast.stmt],
    written: dict[str, ast.stmt],
    reply: str,
    may_drop: Callable[[str], bool],
) -> list[str]:
    absent = [
        name for name, node in old.items() if name not in written and isinstance(node, Definition)
    ]
    gone = [name for name in absent if may_drop(name) and not re.search(rf"\b{name}\b", reply)]
    # A reply of new definitions alone adds to the file, unless it gives old ones new names.
    bodies = [_body(node) for node in written.values() if isinstance(node, Definition)]
    only_adds = bodies and not any(isinstance(old.get(name), Definition) for name in written)
    if only_adds and any(_body(old[name]) not in bodies for name in gone):
        return []
    return gone if gone == absent else []


def _body(node: ast.stmt) -> str:
    """Without its texts, and without its own name where it calls itself."""
    assert isinstance(node, Definition)
    code = "\n".join(ast.unparse(part) for part in node.body if not is_text(part))
    return re.sub(rf"\b{node.name}\(", "(", code)


def _methods_kept(
    old: ast.stmt, new: ast.stmt, source: str, reply: str, may_drop: Callable[[str], bool]
) -> list[str]:
    if not (isinstance(old, ast.ClassDef) and isinstance(new, ast.ClassDef)):
        return []
    before, after = _named(old.body), _named(new.body)
    gone, indent = _dropped(before, after, reply, may_drop), new.body[0].col_offset
    kept = [node for name, node in before.items() if name not in after and name not in gone]
    return [line for node in kept for line in ["", *_indented(lines_of(node, source), indent)]]


def _belongs(name: str, variable: ast.stmt, tree: ast.Module, source: str) -> bool:
    """A variable after the definitions that none of them uses is part of an unasked example."""
    definitions = [node for node in tree.body if isinstance(node, Definition)]
    return not definitions or any(
        node.lineno > variable.lineno or name in free_names("\n".join(lines_of(node, source)))
        for node in definitions
    )


def _inserted(
    name: str,
    text: list[str],
    tree: ast.Module,
    source: str,
    reply: str,
    written: dict[str, ast.stmt],
) -> tuple[int, int, list[str]]:
    """Before the first definition that uses it, unless it builds on a later one."""
    old = {key: node for key, node in _named(tree.body).items() if isinstance(node, Definition)}
    needs = free_names("\n".join(text)) if not text[0].startswith("def ") else set()
    earliest = max((span(node)[1] for key, node in old.items() if key in needs), default=0)
    for key, node in old.items():
        now = lines_of(written[key], reply) if key in written else lines_of(node, source)
        if span(node)[0] >= earliest and name in free_names("\n".join(now)):
            return span(node)[0], span(node)[0], [*text, "", ""]
    end = max(span(node)[1] for node in (old or _named(tree.body)).values())
    return end, end, ["", "", *text]


def _indented(lines: list[str], columns: int) -> list[str]:
    return textwrap.indent(textwrap.dedent("\n".join(lines)), " " * columns).split("\n")


def _imports(tree: ast.Module) -> list[str]:
    return [ast.unparse(n) for n in tree.body if isinstance(n, ast.Import | ast.ImportFrom)]


def _with_imports(source: str, imports: list[str]) -> str:
    tree = parsed(source)
    if not (tree and tree.body and (missing := [i for i in imports if i not in _imports(tree)])):
        return source
    heading = [
        *itertools.takewhile(
            lambda node: isinstance(node, ast.Import | ast.ImportFrom) or is_text(node), tree.body
        )
    ]
    place = span(heading[-1])[1] if heading else span(tree.body[0])[0]
    lines = source.split("\n")
    lines[place:place] = missing if heading else [*missing, "", ""]
    return "\n".join(lines)


def is_text(node: ast.stmt) -> bool:
    return isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)


def lines_of(node: ast.stmt, source: str) -> list[str]:
    return source.split("\n")[slice(*span(node))]


def span(node: ast.stmt) -> tuple[int, int]:
    """Its lines, counted from 0, with its decorators and without the end."""
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return first - 1, node.end_lineno or node.lineno
