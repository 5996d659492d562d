"""Reading Python source."""

import ast
import builtins
import warnings

Definition = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef


def parsed(source: str) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def nodes_of(source: str) -> list[ast.AST]:
    tree = parsed(source)
    return list(ast.walk(tree)) if tree else []


def defined_names(source: str) -> list[str]:
    """Of the functions and classes at the top level, and of the methods."""
    top = (parsed(source) or ast.parse("")).body
    methods = [inner for node in top if isinstance(node, ast.ClassDef) for inner in node.body]
    return [node.name for node in [*top, *methods] if isinstance(node, Definition)]


def free_names(source: str) -> set[str]:
    """Names that are read, and bound nowhere."""
    read, bound = set(), {*dir(builtins), "__file__"}
    for node in nodes_of(source):
        match node:
            case ast.Name(ctx=ast.Load()):
                read.add(node.id)
            case ast.Name(id=name) | ast.arg(arg=name) | ast.ExceptHandler(name=str(name)):
                bound.add(name)
            case ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                bound.add(name)
            case ast.alias():
                bound.add(node.asname or node.name.split(".")[0])
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                bound.add(node.name)
    return read - bound


def strings_in(source: str) -> list[ast.Constant]:
    constants = (node for node in nodes_of(source) if isinstance(node, ast.Constant))
    return [node for node in constants if isinstance(node.value, str)]


def without_style(source: str) -> str:
    """The same for code that differs only in quotes, comments or the names of its variables."""
    if not (nodes := nodes_of(source)):
        return source
    names = [node for node in nodes if isinstance(node, ast.Name)]
    own = dict.fromkeys(name.id for name in names if isinstance(name.ctx, ast.Store))
    numbered = {name: f"_{number}" for number, name in enumerate(own)}
    for name in names:
        name.id = numbered.get(name.id, name.id)
    try:
        return ast.unparse(nodes[0])
    except RecursionError:
        return source
