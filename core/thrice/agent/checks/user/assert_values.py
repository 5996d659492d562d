"""Runs inside the sandbox as `sitecustomize`: tells the values behind an `assert` that failed.

It acts only once the check has failed, so it cannot change a verdict. Every Python that a check
starts loads it, so it imports nothing until then.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from types import TracebackType


def _values(trace: "TracebackType") -> "list[str]":
    import ast
    import linecache

    while trace.tb_next:
        trace = trace.tb_next
    frame, line = trace.tb_frame, trace.tb_lineno
    source = "".join(linecache.getlines(frame.f_code.co_filename))
    tree = ast.parse(source or sys.orig_argv[sys.orig_argv.index("-c") + 1])
    scope = {**frame.f_globals, **frame.f_locals}

    def evaluate(node: ast.expr) -> object:
        return eval(compile(ast.Expression(node), "<assert>", "eval"), scope)

    told = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
            parts = _subjects(node.test)
            first = [repr(evaluate(part)) for part in parts]
            # A second look tells the truth only where looking changes nothing.
            if not evaluate(node.test) and first == [repr(evaluate(part)) for part in parts]:
                for index, part in enumerate(parts):
                    told.append(f"{ast.unparse(part)[:200]} gave {first[index][:200]}")
                break
    return told


def _subjects(node: "ast.expr") -> "list[ast.expr]":
    """The calls and variables that an assertion is about."""
    import ast

    if isinstance(node, ast.Call) and ast.unparse(node.func).endswith(("abs", "isclose")):
        parts = node.args
    elif isinstance(node, ast.Call):
        names = [part for part in node.args if isinstance(part, (ast.Name, ast.Starred))]
        return [node, *(part.value if isinstance(part, ast.Starred) else part for part in names)]
    elif isinstance(node, (ast.Name, ast.Attribute, ast.Subscript)):
        return [node]
    elif isinstance(node, (ast.Compare, ast.BinOp, ast.UnaryOp)):
        parts = [part for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr)]
    else:
        parts = []
    return [subject for part in parts for subject in _subjects(part)]


def _explain(
    kind: "type[BaseException]", error: BaseException, trace: "TracebackType | None"
) -> None:
    import contextlib
    import io
    import os
    import threading

    sys.__excepthook__(kind, error, trace)
    if kind is AssertionError and trace and not error.args:
        patience = threading.Timer(2, os._exit, [1])
        patience.start()
        told = []
        with contextlib.suppress(BaseException), contextlib.redirect_stdout(io.StringIO()):
            told = _values(trace)
        patience.cancel()
        sys.stderr.write("".join(line + "\n" for line in told))


def _load_the_shadowed_one() -> None:
    """Debian and Homebrew set Python up in a `sitecustomize` of their own."""
    from importlib import machinery

    others = [folder for folder in sys.path if not __file__.startswith(folder)]
    spec = machinery.PathFinder.find_spec(__name__, others)
    if spec and spec.loader:
        from importlib import util

        spec.loader.exec_module(util.module_from_spec(spec))


if __name__ == "sitecustomize":
    _load_the_shadowed_one()
    sys.excepthook = _explain
