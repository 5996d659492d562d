"""Judging the user's checks that look at a file."""

import re
import unicodedata
from decimal import Decimal

from thrice.agent.checks.figures import numbers_in
from thrice.agent.checks.user.kinds import (
    FileCheck,
    FileContains,
    FileExists,
    FileLacks,
    HasColumns,
    HasRows,
    LengthLimit,
    TotalMatches,
    length_in_words,
)
from thrice.agent.goal.file_kinds import UNSPACED, suffix_of
from thrice.documents import Table, decode_text, parse_table, read_document
from thrice.errors import InputError, UnreadableFile
from thrice.messages import msg
from thrice.text import cut_middle
from thrice.workspace import Snapshot, Workspace

_HALF_A_CENT = Decimal("0.005")
_SENTENCE_END = re.compile(r"(?<=\w\w)[.!?]+[\"”)]?\s+(?![a-z])|[。！？]")
_WORD = re.compile(rf"[{UNSPACED}]|[^\s{UNSPACED}]*?[^\W{UNSPACED}][^\s{UNSPACED}]*")


def problem_with(check: FileCheck, workspace: Workspace, start: Snapshot, answer: str) -> str:
    """What happened instead, or "" if the check holds. Raises InputError if it never could."""
    if isinstance(check, TotalMatches) and workspace.read(check.source, start) is not None:
        _table(workspace, check.source, start).total(check.source_column)
    if check.path:
        workspace.read(check.path, start)  # refuses a path that leads outside
    try:
        return _judge(check, workspace, start, answer)
    except InputError as error:
        return str(error) if "no column" in error.cause else error.cause


def _judge(check: FileCheck, workspace: Workspace, start: Snapshot, answer: str) -> str:
    match check:
        case FileExists(path=path):
            return "" if workspace.exists(path) else msg("{path} does not exist.", path=path)
        case FileContains(path=path, text=wanted):
            text = _text(workspace, path)
            if _plain(wanted) in text:
                return ""
            return (
                msg("{path} holds: {text}", path=path, text=cut_middle(text, 60))
                if text
                else msg("{name} is empty.", name=path)
            )
        case FileLacks(path=path, text=unwanted):
            before, found, _ = _text(workspace, path).partition(_plain(unwanted))
            line = before.count("\n") + 1
            return (
                msg('"{text}" is on line {line} of {path}.', text=unwanted, line=line, path=path)
                if found
                else ""
            )
        case HasColumns(path=path, columns=columns):
            table = _table(workspace, path)
            for column in columns:
                table.index(column)
            return ""
        case HasRows(path=path, rows=wanted_rows):
            rows = len(_table(workspace, path).rows)
            return (
                ""
                if rows == wanted_rows
                else msg("{path} has {count:row|rows}.", path=path, count=rows)
            )
        case TotalMatches():
            return _total_problem(check, workspace, start)
        case LengthLimit(path=limited, unit=unit):
            length = length_of(_text(workspace, limited) if limited else answer, unit)
            if length == 0:
                return (
                    msg("{name} is empty.", name=limited)
                    if limited
                    else msg("The answer is empty.")
                )
            if length <= check.at_most:
                return ""
            return msg("It has {length}.", length=length_in_words(length, unit))


def _total_problem(check: TotalMatches, workspace: Workspace, start: Snapshot) -> str:
    # The input counts as it was at the start, so that altering it cannot make the totals agree.
    at = start if workspace.read(check.source, start) is not None else None
    wanted = Decimal(str(_table(workspace, check.source, at).total(check.source_column)))
    if check.column is None:
        text = _text(workspace, check.path)
        if any(abs(number - wanted) <= _HALF_A_CENT for number in numbers_in(text)):
            return ""
        return msg(
            "The input's total is {wanted}, but {path} holds: {text}",
            wanted=wanted,
            path=check.path,
            text=cut_middle(text, 40),
        )
    total = Decimal(str(_table(workspace, check.path).total(check.column)))
    if abs(total - wanted) <= _HALF_A_CENT:
        return ""
    return msg("The total is {total}, but the input's is {wanted}.", total=total, wanted=wanted)


def _content(workspace: Workspace, path: str, at: Snapshot | None = None) -> bytes:
    if (content := workspace.read(path, at)) is None:
        raise UnreadableFile(msg("{path} does not exist.", path=path))
    return content


def _table(workspace: Workspace, path: str, at: Snapshot | None = None) -> Table:
    return parse_table(_content(workspace, path, at), path)


def _text(workspace: Workspace, path: str) -> str:
    content = _content(workspace, path)
    if suffix_of(path) in ("pdf", "docx", "xlsx"):
        return _plain(read_document(workspace.source(path)).text)
    return _plain(decode_text(content, path).text) if content else ""


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n")


def length_of(text: str, unit: str) -> int:
    """A Chinese or Japanese character counts as a word, as it does in word processors."""
    text = text.strip()
    if unit == "words":
        return len(_WORD.findall(text))
    if unit == "sentences":
        return sum(bool(_WORD.search(part)) for part in _SENTENCE_END.split(text))
    return len(text.splitlines() if unit == "lines" else text)
