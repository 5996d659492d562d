"""Recomputing the sums that a model writes out in its reasoning."""

import ast
import operator
import re
from collections.abc import Callable

from thrice.agent.checks.python_source import parsed
from thrice.agent.checks.verdicts import verdict
from thrice.events import CheckResult

_SIGNS = {"\\times": "*", "\\cdot": "*", "×": "*", " x ": " * ", "\\div": "/", "÷": "/"}
_NUMBER = r"\d+(?:\.\d+)?"
# A whole sum, from a colon, an equals sign or a line's start. Part of one would prove nothing.
_SUM = re.compile(
    rf"(?:^|[:=]|\bis\b) *([\d(][\d. ()]*[-+*/][\d. ()*/+-]*?) *= *(?=(-?{_NUMBER})"
    r"(?![\d%]|\.\d| *[-+*/(^]| +\d| +\w+ *[-+*/]))",
    re.MULTILINE,
)
_OPERATORS: dict[type, Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def check_arithmetic(reasoning: str) -> tuple[CheckResult, ...]:
    text = re.sub(r"(?<=\d),(?=\d{3})|\\?\$|\\[\[\]()]", "", reasoning)
    for sign, plain in _SIGNS.items():
        text = text.replace(sign, plain)
    sums = [(left, _value(left), claimed) for left, claimed in _SUM.findall(text)]
    slips = [
        f"{left} is {value:.12g}, not {claimed}."
        for left, value, claimed in sums
        if value is not None and abs(value - float(claimed)) >= _last_place(claimed)
    ]
    expected = "Each sum that is written out gives the stated result."
    return (verdict("The arithmetic is right", " ".join(slips), expected),) if sums else ()


def _last_place(number: str) -> float:
    return 0.999 * 10.0 ** -len(number.partition(".")[2])


def _value(expression: str) -> float | None:
    def evaluate(node: ast.AST) -> float:
        match node:
            case ast.Module(body=[ast.Expr(value=inner)]):
                return evaluate(inner)
            case ast.Constant(value=int(number) | float(number)):
                return float(number)
            case ast.BinOp() if type(node.op) in _OPERATORS:
                return _OPERATORS[type(node.op)](evaluate(node.left), evaluate(node.right))
        raise ArithmeticError

    try:
        return evaluate(parsed(expression) or ast.Pass())
    except (ArithmeticError, RecursionError):
        return None
