"""Which files a script's listings of folders can reach, judged from its source."""

import ast
import posixpath
from collections import Counter
from fnmatch import fnmatchcase

from thrice.agent.checks.python_source import parsed

_UNKNOWN = "**"
_BELOW = {"listdir": "*", "scandir": "*", "iterdir": "*", "walk": "**"}


class Listings:
    """What cannot be told from the source is taken to reach every file."""

    def __init__(self, script: str) -> None:
        nodes = list(ast.walk(parsed(script) or ast.parse("")))
        bound = Counter(n.arg for n in nodes if isinstance(n, ast.arg))
        bound.update(n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Store)
        self._values = {
            target.id: node.value
            for node in nodes
            if isinstance(node, ast.Assign)
            for target in node.targets
            if isinstance(target, ast.Name) and bound[target.id] == 1
        }
        self._moves = "chdir(" in script or "root_dir" in script
        self._patterns = [p for n in nodes if isinstance(n, ast.Call) and (p := self._pattern(n))]

    def reach(self, path: str) -> bool:
        return any(self._matches(path.casefold(), each.casefold()) for each in self._patterns)

    def _matches(self, path: str, pattern: str) -> bool:
        pattern = posixpath.normpath(pattern.replace("\\", "/"))
        if self._moves or pattern.startswith(("/", "..")):
            pattern = _UNKNOWN + posixpath.basename(pattern)
        is_at_its_depth = _UNKNOWN in pattern or path.count("/") == pattern.count("/")
        return is_at_its_depth and fnmatchcase(path, pattern.replace("**/", "*"))

    def _pattern(self, call: ast.Call) -> str:
        name, parts = _name_of(call), []
        if name not in (*_BELOW, "glob", "iglob", "rglob"):
            return ""
        if isinstance(call.func, ast.Attribute):
            owner = call.func.value
            if not (isinstance(owner, ast.Name) and owner.id in ("os", "glob")):
                parts.append(self._text(owner, self._values))
        if given := [*call.args, *(keyword.value for keyword in call.keywords)]:
            parts += [_UNKNOWN] if name == "rglob" else []
            parts.append(self._text(given[0], self._values))
        return posixpath.join(".", *parts, _BELOW.get(name, ""))

    def _text(self, node: ast.expr, values: dict[str, ast.expr]) -> str:
        match node:
            case ast.Constant(str(text)):
                return text
            case ast.Name(name) if name in values:
                return self._text(values[name], {k: v for k, v in values.items() if k != name})
            case ast.BinOp(left, ast.Add() | ast.Div(), right):
                joint = "/" if isinstance(node.op, ast.Div) else ""
                return self._text(left, values) + joint + self._text(right, values)
            case ast.JoinedStr(pieces):
                return "".join(self._text(piece, values) for piece in pieces)
            case ast.FormattedValue(value, format_spec=None):
                return self._text(value, values)
            case ast.Call(args=parts) if _name_of(node) in ("Path", "join"):
                return posixpath.join(".", *(self._text(part, values) for part in parts))
        return _UNKNOWN


def _name_of(call: ast.Call) -> str:
    return str(getattr(call.func, "attr", None) or getattr(call.func, "id", ""))
