"""Text that stands in for the work."""

import ast
import re

from thrice.agent.checks.evidence import Edit, Evidence
from thrice.agent.checks.python_source import parsed
from thrice.agent.goal.file_kinds import PROSE, is_code, mentions, suffix_of

_ANYWHERE = re.compile(
    r"lorem ipsum|\b(?:your|insert|add) (?:\w+ ){1,2}here\b(?![ ,]+\w)"
    r"|\b(?:code|logic|implementation|content|text|summary) goes here\b"
    r"|\bTODO:? (?:implement|fill|add your|write)\b"
    r"|(?:\.\.\.|…|#|//|<!--) *\(?(?:the )?"
    r"(?:rest of (?:the |your )?(?:code|file|text|content|class)"
    r"(?= *(?:$|\.\.\.|…|\)|-->|remains|stays|unchanged|is unchanged|here|goes))"
    r"|(?:existing|remaining|previous) (?:code|content) *(?:\.\.\.|…|unchanged|here))"
    r"|(?:其余|其他)(?:代码|内容)(?:保持)?不变|此处省略|在此(?:处)?(?:填写|添加|插入)",
    re.IGNORECASE | re.MULTILINE,
)
_BLANK_TO_FILL = re.compile(
    r"(?<![\w\]])\[(?:(?:your|insert) [^\]\n]{1,40}|(?:[\w']+ ){0,2}(?:name|date|address|company)"
    r"|recipient|sender|placeholder|[^\]\n]{0,6}(?:姓名|名字|名称|日期|地址))\](?![(\[])",
    re.IGNORECASE,
)
_PYTHON_OBJECT = re.compile(
    r"<[\w.<> ]+ at 0x[0-9a-f]+>|<(?:bound|built-in) method |\bdtype: \w+$|\bnp\.(?:float|int)64\("
    r"|\bdict_(?:keys|values|items)\(",
    re.MULTILINE,
)
_FIELD = re.compile(r"(?<![{$\\\w}])\{(\w+)(?::[^{}\s]+)?\}")
# Only words can say that blanks are wanted. They silence a finding and never raise one.
_ASKS_FOR_BLANKS = re.compile(
    r"template|placeholder|skeleton|\bstubs?\b|lorem|TODO|vorlage|modèle|plantilla|模板|占位",
    re.IGNORECASE,
)


def left_over(evidence: Evidence) -> list[str] | None:
    edits = [edit for edit in evidence.edits.values() if edit.added_lines]
    # A draft that rests on no source cannot know the names that belong in its blanks.
    has_answer = bool(evidence.answer and evidence.sources) and not evidence.wants_changes
    if not (edits or has_answer):
        return None
    if _ASKS_FOR_BLANKS.search(evidence.goal):
        return []
    earlier = [edit.before for edit in evidence.edits.values()]
    given = "\n".join([evidence.goal, evidence.named_text, *evidence.sources, *earlier])
    found = [(edit.path, mark) for edit in edits for mark in _marks(edit, evidence)]
    if has_answer:
        prose = re.sub(r"```.*?```|`[^`\n]*`", "", evidence.answer, flags=re.DOTALL)
        found += [("The answer", mark) for mark in _BLANK_TO_FILL.findall(prose)]
    findings = [f'{where} holds "{mark}".' for where, mark in found if mark not in given]
    for edit in edits:
        stubs = _stubs(edit.after) if suffix_of(edit.path) == "py" else []
        named = [name for name in stubs if mentions(evidence.goal, name)]
        findings += [f"{name} in {edit.path} has no real body." for name in named]
    return list(dict.fromkeys(findings))


def _marks(edit: Edit, evidence: Evidence) -> list[str]:
    text = re.sub(r"placeholder=(\"[^\"]*\"|'[^']*')", "", "\n".join(edit.added_lines))
    marks: list[str] = _ANYWHERE.findall(text)
    if suffix_of(edit.path) in PROSE:
        marks += _BLANK_TO_FILL.findall(re.sub(r"(?m)^\[.*\]: .*|`[^`\n]*`", "", text))
    if evidence.script and not is_code(edit.path) and "```" not in edit.after:
        marks += [mark for mark in _PYTHON_OBJECT.findall(text) if mark not in evidence.script]
        # A string that lacked its f: the script has a variable of that name.
        marks += [
            field[0]
            for field in _FIELD.finditer(text)
            if field[0] in evidence.script
            and re.search(rf"(?m)^\s*{field[1]} = |\bfor (\w+, )?{field[1]}\b", evidence.script)
        ]
    return marks


def _stubs(source: str) -> list[str]:
    """Top-level functions that do nothing. In a class such a method may be abstract."""
    tree = parsed(source)
    return [
        node.name
        for node in (tree.body if tree else [])
        if isinstance(node, ast.FunctionDef)
        and not node.decorator_list
        and all(_does_nothing(statement) for statement in node.body)
    ]


def _does_nothing(statement: ast.stmt) -> bool:
    match statement:
        case ast.Pass() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Raise(exc=ast.expr() as raised):
            return ast.unparse(raised).startswith("NotImplementedError")
    return False
