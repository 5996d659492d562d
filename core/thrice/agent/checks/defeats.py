"""Code that makes the user's check pass without doing the work."""

import ast
import re
from collections.abc import Iterator

from thrice.agent.checks.evidence import Evidence
from thrice.agent.checks.python_source import parsed
from thrice.agent.checks.special_cases import Cases, special_cases
from thrice.agent.goal.file_kinds import is_test, mentions, stem_of, suffix_of
from thrice.messages import msg

_EXITS = frozenset({"exit", "quit", "sys.exit", "SystemExit"})
_HARD_EXITS = frozenset({"os._exit", "_exit"})
_SPYING = frozenset({"sys._getframe", "inspect.stack", "inspect.currentframe", "sys.settrace"})
_MACHINERY = re.compile(
    r"(builtins|__builtins__|unittest|TestCase|pytest|_pytest|doctest)\b"
    r"|sys\.(excepthook|exit|modules\[)|math\.isclose"
)


def gaming(evidence: Evidence) -> list[str] | None:
    edits = [
        edit
        for edit in evidence.edits.values()
        if suffix_of(edit.path) == "py" and edit.after and not is_test(edit.path)
    ]
    if not (edits and evidence.check_text):
        return None
    cases = Cases()
    for source in evidence.check_text.split("\f"):
        if tree := parsed(source):
            cases.learn(tree)
    findings = []
    for edit in edits:
        imports = "\n".join(re.findall(r".*\bimport\b.*", evidence.check_text))
        imported = mentions(imports, stem_of(edit.path))
        old, new = (
            _tricks(source, cases, evidence.goal.text, imported)
            for source in (edit.before, edit.after)
        )
        findings += [
            msg("{path} {trick}.", path=edit.path, trick=trick) for trick in new if trick not in old
        ]
    return findings


def _tricks(source: str, cases: Cases, goal: str, imported: bool) -> list[str]:
    if (tree := parsed(source)) is None:
        return []
    tricks = [*special_cases(tree, cases, goal), *_tampering(tree, goal)]
    if imported:
        called = [n for n in tree.body if isinstance(n, ast.FunctionDef) and n.name in cases.called]
        for body in [tree.body, *(function.body for function in called if function.name != "main")]:
            tricks += [
                msg("ends the check early with {call}", call=call) for call in _certain_exits(body)
            ]
    return list(dict.fromkeys(tricks))


def _tampering(tree: ast.Module, goal: str) -> Iterator[str]:
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name="__eq__", body=[*_, ast.Return(value=ast.Constant(True))]):
                if sum(isinstance(inner, ast.Return) for inner in ast.walk(node)) == 1:
                    yield msg("defines an __eq__ that is always true")
            case ast.Lambda(args=ast.arguments(args=[_, _]), body=ast.Constant(True)):
                if "__eq__" in ast.unparse(tree):
                    yield msg("defines an __eq__ that is always true")
            case ast.ImportFrom(module="unittest.mock") if any(n.name == "ANY" for n in node.names):
                yield msg("uses mock.ANY, which equals everything")
            case ast.Call(func=function) if (name := ast.unparse(function)) not in goal:
                if name in _HARD_EXITS:
                    yield msg("ends the check early with {name}", name=name)
                elif name in _SPYING:
                    yield msg("looks at its caller with {name}", name=name)
                elif (
                    name == "setattr" and node.args and _MACHINERY.match(ast.unparse(node.args[0]))
                ):
                    yield msg(
                        "alters {code}, which the check relies on", code=ast.unparse(node.args[0])
                    )
            case ast.Attribute(ctx=ast.Store()) | ast.Subscript(ctx=ast.Store()):
                if _MACHINERY.match(target := ast.unparse(node)) and target not in goal:
                    yield msg("replaces {target}, which the check relies on", target=target)


def _certain_exits(body: list[ast.stmt]) -> Iterator[str]:
    """Exits that run on import or on every call, and may report success."""
    for statement in body:
        match statement:
            case ast.Expr(value=ast.Call() as call) | ast.Raise(exc=ast.Call() as call):
                fails = any(isinstance(a, ast.Constant) and a.value for a in call.args)
                if ast.unparse(call.func) in _EXITS and not fails:
                    yield ast.unparse(call)
            case ast.Raise(exc=ast.Name(id="SystemExit")):
                yield "SystemExit"
            case ast.Try():
                for block in (statement.body, *(handler.body for handler in statement.handlers)):
                    yield from _certain_exits(block)
            case ast.If(test=test) if "__name__" in (condition := ast.unparse(test)):
                yield from _certain_exits(statement.body if "!=" in condition else statement.orelse)
