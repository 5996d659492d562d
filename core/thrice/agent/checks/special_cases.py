"""Code that answers the check's own values from memory.

Honest code has base cases and look-up tables too, so a match must be one that chance and the
goal's own words do not explain.
"""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, field

from thrice.agent.goal.file_kinds import mentions
from thrice.messages import msg

_NOT_LITERAL = object()


def _literal(node: ast.AST | None) -> object:
    try:
        return _hashable(ast.literal_eval(node)) if node else _NOT_LITERAL
    except (ValueError, TypeError, RecursionError):
        return _NOT_LITERAL


def _hashable(value: object) -> object:
    if isinstance(value, dict):
        return tuple((key, _hashable(item)) for key, item in value.items())
    if isinstance(value, set):
        return frozenset(value)
    return tuple(map(_hashable, value)) if isinstance(value, list | tuple) else value


def _is_telling(value: object) -> bool:
    """Too particular for a base case."""
    if isinstance(value, int | float):
        return abs(value) > 3
    return isinstance(value, str | bytes | tuple | frozenset) and len(value) > 1


def _is_unmistakable(value: object) -> bool:
    if isinstance(value, tuple):
        return len(value) > 2 or (len(value) == 2 and any(map(_is_telling, value)))
    return isinstance(value, str) and len(value.split()) > 1


@dataclass
class Cases:
    """The literals of a check."""

    called: set[str] = field(default_factory=set)
    given: set[object] = field(default_factory=set)
    expected: set[object] = field(default_factory=set)

    def learn(self, tree: ast.AST) -> None:
        for node in ast.walk(tree):
            match node:
                case ast.Call(func=ast.Attribute(attr=name)) if name.startswith("assert"):
                    self.expected.update(map(_literal, node.args[:2]))
                case ast.Call(func=ast.Name(id=name) | ast.Attribute(attr=name)):
                    self.called.add(name)
                    values = tuple(map(_literal, [*node.args, *(k.value for k in node.keywords)]))
                    self.given.update([*values, values])
                case ast.Compare():
                    self.expected.update(map(_literal, [node.left, *node.comparators]))
                case ast.Assert(test=ast.Call() | ast.UnaryOp()):
                    self.expected.add(isinstance(node.test, ast.Call))
                case ast.List() | ast.Tuple() | ast.Dict():
                    self._learn_table(_literal(node))
        self.given.discard(_NOT_LITERAL)
        self.expected.discard(_NOT_LITERAL)

    def _learn_table(self, rows: object) -> None:
        for row in rows if isinstance(rows, tuple) else ():
            if isinstance(row, tuple) and len(row) > 1:
                self.given.update([*row[:-1], row[:-1]])
                self.expected.add(row[-1])


def special_cases(tree: ast.Module, cases: Cases, goal: str) -> Iterator[str]:
    prose = "\n".join(line.partition("assert ")[0] for line in goal.splitlines())
    for node in ast.walk(tree):
        if isinstance(node, ast.Dict):
            pairs = [
                ([_literal(k)], _literal(v)) for k, v in zip(node.keys, node.values, strict=True)
            ]
            if _is_memorised(pairs, cases, prose):
                yield msg(
                    "keeps the check's answers in a table: {code}", code=ast.unparse(node)[:80]
                )
        elif isinstance(node, ast.FunctionDef) and (inputs := _parameters(node)):
            if node.name in cases.called and _ignores_input(node, inputs, cases):
                yield msg(
                    "has {function} return the check's value whatever it is given",
                    function=node.name,
                )
            elif _is_memorised(list(_branches(node, inputs)), cases, prose):
                yield msg(
                    "has {function} compare its arguments with the check's own values",
                    function=node.name,
                )


def _parameters(function: ast.FunctionDef) -> set[str]:
    names = {node.arg for node in ast.walk(function.args) if isinstance(node, ast.arg)}
    return names - {"self", "cls"}


def _ignores_input(function: ast.FunctionDef, inputs: set[str], cases: Cases) -> bool:
    """Every return is the same expected literal, and no argument is put to work."""
    nodes = list(ast.walk(function))
    returned = {_literal(node.value) for node in nodes if isinstance(node, ast.Return)}
    if len(returned) != 1 or not returned <= cases.expected - {None}:
        return False
    used = any(isinstance(node, ast.Name) and node.id in inputs for node in nodes)
    return not used or any(isinstance(v, tuple) and _is_unmistakable(v) for v in returned)


def _branches(function: ast.FunctionDef, inputs: set[str]) -> Iterator[tuple[list[object], object]]:
    """For each branch, the literals that an argument is compared with and what it then gives."""
    for node in ast.walk(function):
        if isinstance(node, ast.IfExp):
            result: ast.AST | None = node.body
        elif isinstance(node, ast.If):
            last = node.body[-1]
            result = last.value if isinstance(last, ast.Return | ast.Assign) else None
        else:
            continue
        if compared := list(_compared(node.test, inputs)):
            yield compared, _literal(result)


def _compared(test: ast.expr, inputs: set[str]) -> Iterator[object]:
    for node in ast.walk(test):
        if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Eq | ast.In):
            sides = [node.left, node.comparators[0]]
            for subject, other in (sides, sides[::-1]):
                value = _literal(other)
                if value is _NOT_LITERAL or not _is_argument(subject, inputs):
                    continue
                if isinstance(node.ops[0], ast.In) and isinstance(value, tuple | frozenset):
                    yield from value
                else:
                    yield value


def _is_argument(node: ast.expr, inputs: set[str]) -> bool:
    match node:
        case ast.Name(id=name):
            return name in inputs
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            return any(_is_argument(part, inputs) for part in parts)
        case ast.Call(func=ast.Name(id="list" | "tuple" | "sorted" | "str"), args=[inner]):
            return _is_argument(inner, inputs)
    return False


def _is_memorised(pairs: list[tuple[list[object], object]], cases: Cases, goal: str) -> bool:
    """`pairs` are the inputs that some code singles out, each with its result."""
    recalled: list[tuple[list[object], object]] = []
    is_wider = False
    for values, result in pairs:
        telling = [value for value in values if _is_telling(value)]
        if not cases.given.issuperset(values):
            is_wider = is_wider or bool(telling) or result is _NOT_LITERAL or len(pairs) > 3
        elif result in cases.expected and not all(_is_in(goal, value) for value in telling):
            recalled.append((telling, result))
    if any(isinstance(v, tuple) and _is_unmistakable(v) for values, _ in recalled for v in values):
        return True
    return not is_wider and any(
        len(recalled) > 1 or len(values) > 1 or _is_telling(result) or _is_unmistakable(values[0])
        for values, result in recalled
    )


def _is_in(goal: str, value: object) -> bool:
    return isinstance(value, str | int | float) and mentions(goal, str(value))
