"""The one-place variants of Python functions, by the usual operators of mutation testing."""

import ast
import copy
from collections.abc import Callable, Iterator, Sequence

from thrice.agent.strategies.splicing import Function

Node = ast.expr | ast.AugAssign
Operator = Callable[[Node, Function], Iterator[Node]]
_FAMILIES: tuple[tuple[type[ast.AST], ...], ...] = (
    (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq),
    (ast.In, ast.NotIn),
    (ast.Is, ast.IsNot),
    (ast.And, ast.Or),
    (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod),
    (ast.BitAnd, ast.BitOr, ast.BitXor),
    (ast.LShift, ast.RShift),
)
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}


def mutants(source: str, functions: Sequence[Function]) -> Iterator[Iterator[str]]:
    """The texts of each kind of change, the least arbitrary kind first. They are made one at a
    time, as a long function has thousands."""
    seen = {hash(source)}

    def by(operator: Operator) -> Iterator[str]:
        texts = (
            _replaced(source, node, variant)
            for function in functions
            for node in _nodes(function)
            for variant in operator(node, function)
        )
        for text in texts:
            if hash(text) not in seen and text.count("#") == source.count("#"):  # no comment goes
                seen.add(hash(text))
                yield text

    return map(by, (_other_operator, _off_by_one, _swapped, _other_name))


def _other_operator(node: Node, function: Function) -> Iterator[Node]:
    match node:
        case ast.Compare(ops=[only]):
            yield from (_with(node, ops=[other]) for other in _relatives(only))
        case ast.BinOp() | ast.BoolOp() | ast.AugAssign():
            yield from (_with(node, op=other) for other in _relatives(node.op))
        case ast.UnaryOp():
            yield node.operand
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Name(name) if name in _OPPOSITES:
            yield ast.Name(_OPPOSITES[name])


def _off_by_one(node: Node, function: Function) -> Iterator[Node]:
    match node:
        case ast.Constant(int(value)) if not isinstance(value, bool):
            yield from map(ast.Constant, (value + 1, value - 1))
        case ast.BinOp(left, ast.Add() | ast.Sub(), ast.Constant()):
            yield left
        case ast.Name(name, ast.Load()) if name in _locals(function):
            yield from _neighbours(node)
        case ast.Call(ast.Name("len")):
            yield from _neighbours(node)


def _swapped(node: Node, function: Function) -> Iterator[Node]:
    if isinstance(node, ast.BinOp):
        yield _with(node, left=node.right, right=node.left)
    if isinstance(node, ast.IfExp):
        yield _with(node, body=node.orelse, orelse=node.body)
    field = "args" if isinstance(node, ast.Call) else "elts"
    parts = getattr(node, field, [])
    for i in range(len(parts) - 1):
        yield _with(node, **{field: [*parts[:i], parts[i + 1], parts[i], *parts[i + 2 :]]})


def _other_name(node: Node, function: Function) -> Iterator[Node]:
    names = _locals(function)
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load) and node.id in names:
        yield from map(ast.Name, names)


def _nodes(function: Function) -> list[Node]:
    """Not what stands in an assertion, which is a demand, or in an f-string."""
    nodes = [node for statement in function.body for node in ast.walk(statement)]
    fixed = (node for node in nodes if isinstance(node, ast.Assert | ast.JoinedStr))
    kept = {inner for node in fixed for inner in ast.walk(node)}
    return [node for node in nodes if isinstance(node, Node) and node not in kept]


def _locals(function: Function) -> list[str]:
    nodes = list(ast.walk(function))
    bound = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    return list(dict.fromkeys([*(n.arg for n in nodes if isinstance(n, ast.arg)), *bound]))


def _relatives(operator: ast.AST) -> list[ast.AST]:
    families = (family for family in _FAMILIES if type(operator) in family)
    return [kind() for family in families for kind in family if kind is not type(operator)]


def _neighbours(node: ast.expr) -> list[Node]:
    return [ast.BinOp(node, sign, ast.Constant(1)) for sign in (ast.Add(), ast.Sub())]


def _with(node: Node, **fields: object) -> Node:
    variant = copy.copy(node)
    vars(variant).update(fields)
    return variant


def _replaced(source: str, node: Node, variant: Node) -> str:
    """The rest keeps its spelling. A column counts bytes."""
    lines = source.encode().split(b"\n")
    before = b"\n".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]])
    last = node.end_lineno or node.lineno
    after = b"\n".join([lines[last - 1][node.end_col_offset :], *lines[last:]])
    text = ast.unparse(variant)
    if isinstance(variant, ast.Tuple) and not source.encode()[len(before) :].startswith(b"("):
        text = text[1:-1]
    is_an_operand = before.rstrip().endswith((*b"* / % -".split(),)) or after.lstrip().startswith(
        (*b"* / % . [".split(),)
    )
    if is_an_operand and isinstance(variant, ast.BinOp) and not isinstance(node, ast.BinOp):
        text = f"({text})"
    return (before + text.encode() + after).decode()
