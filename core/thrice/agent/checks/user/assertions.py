"""What a file demands by itself: its assertions and its doctests."""

import ast
import re
from collections.abc import Iterable, Iterator
from difflib import SequenceMatcher
from typing import NamedTuple

from thrice.agent.checks.python_source import nodes_of, parsed

_FAILING = re.compile(r"(?:raise )?(?:\w+\.)?(?:exit|fail|SystemExit|AssertionError)\b")
_IN_ANY_LANGUAGE = re.compile(r"\bassert|\bexpect\(")
_Function = ast.FunctionDef | ast.AsyncFunctionDef


class Assertion(NamedTuple):
    says: str  # the same however it is laid out
    lines: range  # counted from 0; empty where it cannot be put back by itself
    is_doctest: bool = False


def assertions_in(path: str, text: str) -> list[Assertion]:
    if path.endswith(".py") and (tree := parsed(text)):
        return list(_in_python(tree))
    lines = (" ".join(line.split()) for line in text.splitlines() if _IN_ANY_LANGUAGE.search(line))
    return [*(Assertion(line, range(0)) for line in lines), *_doctests(text, range(0))]


def lost_assertions(path: str, before: str, after: str) -> list[Assertion]:
    kept = {each.says for each in assertions_in(path, after)}
    return [each for each in assertions_in(path, before) if each.says not in kept]


def with_assertions_back(path: str, before: str, after: str) -> str:
    """The rest of the edit stays where it can be told apart, so that a true repair counts."""
    old, new = (f"{text.rstrip()}\n".splitlines(keepends=True) for text in (before, after))
    owed = {n for each in assertions_in(path, before) for n in each.lines}
    offered = {n for each in assertions_in(path, after) for n in each.lines}
    merged: list[str] = []
    for _, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        demands = [old[n] for n in range(start, end) if n in owed]
        if old[start:end] == new[first:last] or not demands:
            merged += new[first:last]
        else:
            rest = [new[n] for n in range(first, last) if n not in offered]
            merged += demands + rest if start in owed else rest + demands
    text = "".join(merged)
    return text if parsed(text) and not lost_assertions(path, before, text) else before


def comparisons(nodes: Iterable[ast.AST]) -> Iterator[tuple[ast.expr, ast.expr]]:
    """What is found and what is expected, in their usual order."""
    for node in nodes:
        match node:
            case ast.Compare(left=found, comparators=[expected]):
                yield found, expected
            case ast.Call(func=name, args=[found, expected, *_]) if "assert" in ast.unparse(name):
                yield found, expected


def is_check_script(text: str) -> bool:
    """It asserts, and none of its assertions guards a function's arguments."""
    if (tree := parsed(text)) is None:
        return False
    guards = [node for node in ast.walk(tree) if isinstance(node, _Function) and node.args.args]
    return _asserts(tree) and not any(map(_asserts, guards))


def only_functions_differ(before: str, after: str) -> bool:
    """Nothing differs but imports, and definitions that assert nothing outside their doctests."""
    return _without(before, functions=True) == _without(after, functions=True)


def changes_a_case(before: str, after: str) -> bool:
    """Whether a function differs that takes nothing, and compares what another of them gives."""
    old, new = (
        [node for node in nodes_of(text) if isinstance(node, _Function)] for text in (before, after)
    )
    names, kept = {function.name for function in old}, set(map(ast.dump, new))
    for function in old:
        nodes = list(ast.walk(function))
        called = {ast.unparse(node.func) for node in nodes if isinstance(node, ast.Call)}
        is_a_case = not ast.unparse(function.args) and called & names and any(comparisons(nodes))
        if is_a_case and ast.dump(function) not in kept:
            return True
    return False


def only_constants_differ(before: str, after: str) -> bool:
    return _without(before, functions=False) == _without(after, functions=False)


def _without(text: str, *, functions: bool) -> list[str]:
    def goes(node: ast.stmt) -> bool:
        if not functions:
            return isinstance(node, ast.Assign | ast.AnnAssign)
        is_definition = isinstance(node, _Function | ast.ClassDef | ast.Import | ast.ImportFrom)
        return is_definition and all(each.is_doctest for each in _in_python(node))

    tree = parsed(text)
    return [ast.dump(node) for node in tree.body if not goes(node)] if tree else [text]


def _asserts(tree: ast.AST) -> bool:
    return any(isinstance(node, ast.Assert) for node in ast.walk(tree))


def _in_python(tree: ast.AST) -> Iterator[Assertion]:
    for node in ast.walk(tree):
        match node:
            case ast.Module() | ast.ClassDef() | ast.FunctionDef() | ast.AsyncFunctionDef():
                if text := ast.get_docstring(node):
                    yield from _doctests(text, _lines(node.body[0]))
            case ast.Assert(test=test):
                yield Assertion(f"assert {ast.unparse(test)}", _lines(node))
            case ast.Expr(value=ast.Call(func=name)) if "assert" in ast.unparse(name):
                yield Assertion(ast.unparse(node), _lines(node))
            case ast.If(test=test, body=[*_, last]) if _FAILING.match(ast.unparse(last)):
                if "__name__" not in (condition := ast.unparse(test)):
                    yield Assertion(f"if {condition}: {ast.unparse(last)}", _lines(node))


def _lines(node: ast.stmt) -> range:
    return range(node.lineno - 1, node.end_lineno or node.lineno)


def _doctests(text: str, lines: range) -> list[Assertion]:
    import doctest  # not at the top, as it loads pdb and unittest

    try:
        examples = doctest.DocTestParser().get_examples(text) if ">>>" in text else []
    except ValueError:
        return []
    return [Assertion(f">>> {e.source}{e.want}".strip(), lines, True) for e in examples]
