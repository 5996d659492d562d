"""Versions of a changed file with one thing taken out, to see whether a check notices."""

import ast
import re
from collections import Counter

from thrice.agent.checks.python_source import Definition, parsed
from thrice.agent.goal.file_kinds import suffix_of

_SHELL, _SCRIPT = ("sh", "bash", "zsh"), ("js", "mjs", "cjs", "jsx", "ts", "tsx")
# Faultless to a linter, and fatal to whatever runs it.
FAILING = {"py": b"raise SystemExit(1)\n"}
FAILING |= dict.fromkeys(_SHELL, b"#!/bin/sh\nexit 1\n")
FAILING |= dict.fromkeys(_SCRIPT, b"throw new Error();\n")
_SCRIPT_BODY = re.compile(
    r"(?:\bfunction\b[^{;]*|=>\s*"
    r"|\b(?!(?:if|for|while|switch|catch|constructor)\b)\w+\([^()]*\)\s*)\{"
)
# Passes for 0, False and an empty list or text: no difference, no complaint.
_NOTHING = "type('', (int,), {'__eq__': lambda _, other: not other, '__len__': lambda _: 0})()"


def new_comments(path: str, before: str, after: str) -> list[tuple[int, str]]:
    """Each with its place in `after`."""
    from pygments.lexers import find_lexer_class_for_filename
    from pygments.token import Comment

    if (lexer := find_lexer_class_for_filename(path)) is None:
        return []
    kinds = {Comment, Comment.Single, Comment.Multiline, Comment.Special}
    old, new = (
        [(at, words) for at, kind, words in tokens if kind in kinds]
        for tokens in map(lexer().get_tokens_unprocessed, (before, after))
    )
    added = Counter(words for _, words in new) - Counter(words for _, words in old)
    return [(at, words) for at, words in new if words in added]


def muted(text: str, comments: list[tuple[int, str]]) -> str:
    """The comments lose their meaning but keep their shape, so that no formatter minds."""
    for at, words in comments:
        text = text[:at] + re.sub("[a-zA-Z]", "o", words) + text[at + len(words) :]
    return text


def affected(before: str, after: str) -> set[str]:
    """The Python names that the edit redefines, and those whose definitions use them."""
    old, new = _definitions(before), _definitions(after)
    kept = {(name, ast.dump(node)) for name, node in old}
    names = {name for name, node in new if (name, ast.dump(node)) not in kept}
    uses = [(name, names_in(node)) for name, node in new]
    while more := {name for name, used in uses if used & names} - names:
        names |= more
    return names


def names_in(node: ast.AST) -> set[str]:
    used = (each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute))
    return {each.id if isinstance(each, ast.Name) else each.attr for each in used}


def _definitions(text: str) -> list[tuple[str, ast.AST]]:
    found: list[tuple[str, ast.AST]] = []
    waiting = list((parsed(text) or ast.parse("")).body)
    for node in waiting:
        waiting += node.body if isinstance(node, ast.ClassDef) else ()
        bound = (n for n in ast.walk(node) if isinstance(getattr(n, "ctx", None), ast.Store))
        names = [node.name] if isinstance(node, Definition) else set().union(*map(names_in, bound))
        found += [(name, node) for name in names]
    return found


def stubbed(path: str, text: str, functions: set[str]) -> list[str]:
    """With functions that look at nothing and always agree: by a yes, or by finding nothing."""
    if suffix_of(path) in _SHELL:
        return [re.sub(r"(\(\)|\bfunction +\w+)\s*\{", r"\g<0> return 0;", text)]
    if suffix_of(path) in _SCRIPT:
        text = re.sub(r"=>(?!\s*\{)", "=> true ||", text)
        return [_SCRIPT_BODY.sub(r"\g<0> return true;", text)]
    if not functions or (tree := parsed(text)) is None:
        return []
    stubs = []
    for value in ("True", _NOTHING):
        for node in ast.walk(tree):
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name in functions:
                node.body = ast.parse(f"return {value}").body
        stubs.append(ast.unparse(tree))
    return stubs
