"""Checks that the shape of a goal suggests. They count only once the user accepts them."""

import re
from collections.abc import Iterable, Iterator

from thrice.agent.checks.user.kinds import (
    Check,
    FileContains,
    FileExists,
    FileLacks,
    HasColumns,
    LengthLimit,
)
from thrice.agent.goal.file_kinds import is_code, suffix_of
from thrice.agent.goal.names import NamedPath, named_paths, normal_form, quotations
from thrice.documents import is_table

_MOST = 6
_NAME = r"""["'`“]?\w+["'`”]?"""
_COLUMNS = re.compile(
    rf"(?:\b(?:columns?|headers?|fields?|spalten|colonnes|columnas)\b:? *"
    r"|(?:列|表头|字段)[为是：:]+ *)"
    rf"({_NAME}(?:(?: *[,，、] *(?:and )?| (?:and|und|et|y) |和){_NAME})+)",
    re.IGNORECASE,
)
_HEADER = re.compile(r"(?<![\w.,])[^\W\d]\w*(?:,[^\W\d]\w*)+(?![\w,]|\.\w)", re.ASCII)
_LIMIT = re.compile(
    r"(?:at most|no more than|not more than|under|within|up to|maximum(?: of)?|max\.?|不超过|最多)"
    r" *(\d{1,7}) *(word|line|character|个?字|行)|(\d{1,7}) *(word|line|character|字|行)s? ?"
    r"(?:or (?:less|fewer)|at most|以内)",
    re.IGNORECASE,
)
_REMOVAL = re.compile(r"\b(?:remove|delete|drop|strip|without)\b|删除|去掉", re.IGNORECASE)
_REPLACEMENT = re.compile(r"\W*(?:with|to|by|into|->|→|durch|par|por|[替换改成为]+)\W*")


def propose_checks(goal: str, files: Iterable[str]) -> list[Check]:
    text, named = normal_form(goal), named_paths(goal, files)
    new = [name.path for name in named if not name.exists]
    checks: list[Check] = [FileExists(path=path) for path in new]
    # Anything more is proposed only where it is plain which file it is about.
    targets = new or [name.path for name in named]
    if len(targets) == 1:
        target = targets[0]
        if is_table(target):
            checks += _columns(text, target) if new else []
        elif not new or len(named) == 1 or is_code(target):
            checks += _quoted(text, target, named)
        checks += _limits(text, target) if suffix_of(target) != "xlsx" else []
    elif not named:
        checks += _limits(text, None)
    return list(dict.fromkeys(checks))[:_MOST]


def _columns(text: str, table: str) -> Iterator[Check]:
    if listed := _COLUMNS.search(text):
        names = re.split(r" *[,，、] *(?:and )?| (?:and|und|et|y) |和", listed[1])
        yield HasColumns(path=table, columns=tuple(name.strip("\"'`“”") for name in names))
    elif header := _HEADER.search(text):
        yield HasColumns(path=table, columns=tuple(header[0].split(",")))


def _quoted(text: str, target: str, named: list[NamedPath]) -> Iterator[Check]:
    ends = {end for name in named for _, end in name.spans}
    quoted = [(span, words) for span, words in quotations(text) if span[1] not in ends]
    if len(quoted) == 2 and _REPLACEMENT.fullmatch(text[quoted[0][0][1] : quoted[1][0][0]]):
        (_, old), (_, new) = quoted
        yield FileContains(path=target, text=new)
        if old not in new:
            yield FileLacks(path=target, text=old)
        return
    for (start, _), words in quoted:
        if _REMOVAL.search(text, 0, start):
            yield FileLacks(path=target, text=words)
        elif not is_code(target) or words.isidentifier():
            yield FileContains(path=target, text=words)


def _limits(text: str, path: str | None) -> Iterator[Check]:
    if (limit := _LIMIT.search(text)) and (count := int(limit[1] or limit[3])):
        unit = (limit[2] or limit[4]).lower()
        units = {"line": "lines", "行": "lines", "character": "characters"}
        yield LengthLimit.model_validate(
            {"path": path, "at_most": count, "unit": units.get(unit, "words")}
        )
