"""Whether two attempts came to the same result."""

import io
import json
import re
import zipfile
from decimal import Decimal

from thrice.agent.checks.figures import numbers_in
from thrice.agent.checks.python_source import without_style
from thrice.agent.execution.replies import code_block
from thrice.agent.goal.file_kinds import mentions, name_of, suffix_of
from thrice.documents import is_table, parse_tables
from thrice.errors import InputError
from thrice.text import STOP_WORDS, words
from thrice.workspace import ChangeSet, FileChange

_FILLERS = STOP_WORDS - {"no", "not", "nor", "t", "before", "after", "over", "under", "more"}
_TABLE_HEAD = re.compile(r"\A\|.*\n\|[-| ]+\n")


def same_answer(first: str, second: str, goal: str = "") -> bool:
    """The order of the words may differ, and either may repeat words of the goal."""
    texts = [_TABLE_HEAD.sub("", text) for text in (first, second)]
    asked = set(words(goal)) - {"no", "not"}
    figures = [numbers_in(text) for text in texts]
    names = [set(words(re.sub(r"[\d.,]*\d", " ", text))) - _FILLERS for text in texts]
    rows, others = ([line for line in text.splitlines() if line.strip()] for text in texts)
    if all(figures) and len(rows) == len(others) > 1:  # each figure belongs to its row
        return all(
            any(same_answer(row, other, goal) for other in (*others[place:], *others[:place]))
            for place, row in enumerate(rows)
        )
    if all(figures):
        fewer, more = sorted((each - numbers_in(goal) or each for each in figures), key=len)
        less, most = sorted((each - asked for each in names), key=len)
        is_bare = len(fewer) == 1 and "\n" not in first + second
        alike = all(any(_close(one, other) for other in more) for one in fewer)
        return (
            alike
            and (len(fewer) == len(more) or (is_bare and len(more) == 2))
            and less <= most
            and not {"no", "not"} & (most - less)
        )
    if any(figures) and not all(names):
        return False
    fresh = [each - asked for each in names]
    return fresh[0] == fresh[1] if any(fresh) else names[0] == names[1]


def same_changes(first: ChangeSet, second: ChangeSet, goal: str = "") -> bool:
    return _grouped_alike(first, second, goal) or (
        first.paths == second.paths
        and first.moves == second.moves
        and all(_meaning(a) == _meaning(b) for a, b in zip(first.edits, second.edits, strict=True))
    )


def _grouped_alike(first: ChangeSet, second: ChangeSet, goal: str) -> bool:
    """The same files go into folders whose names were left open. If both go by the files'
    types, one may sort more finely. By month and by year, one of them is wrong."""
    one, other = (
        {old: new.rpartition("/")[0] for old, new in each.moves if name_of(old) == name_of(new)}
        for each in (first, second)
    )
    only_sorts = not (first.edits or second.edits) and len(one) == len(first.moves) > 0
    if not (only_sorts and one.keys() == other.keys() and len(other) == len(second.moves)):
        return False
    folders = {*one.values()}, {*other.values()}
    is_open = not any(mentions(goal, name_of(name)) for names in folders for name in names if name)
    pairs = {(one[path], other[path]) for path in one}
    is_by_type = len({(suffix_of(path), one[path], other[path]) for path in one}) == len(
        set(map(suffix_of, one))
    )
    fewer, more = sorted(map(len, folders))
    return is_open and fewer > 1 and len(pairs) == more and (is_by_type or fewer == more)


def _close(one: Decimal, other: Decimal) -> bool:
    """One may be the other, rounded to two places or more."""
    places = max(min(-int(each.as_tuple().exponent) for each in (one, other)), 2)
    return one == other or (
        bool(one and other) and abs(one - other) <= Decimal(5).scaleb(-places - 1)
    )


def _meaning(change: FileChange) -> object:
    """The content without what only its layout decides."""
    if (content := change.after) is None:
        return None
    try:
        if suffix_of(change.path) == "zip":  # archives hold the time at which they were made
            members = zipfile.ZipFile(io.BytesIO(content)).infolist()
            return {(m.filename, m.CRC) for m in members if not m.is_dir()}
        if suffix_of(change.path) == "gz":
            return content[-8:]  # the checksum and the length of what it holds
        if is_table(change.path):
            rows = [row for table in parse_tables(content, change.path) for row in table.rows]
            return [[round(c, 6) if isinstance(c, float) else c for c in row] for row in rows]
        return json.loads(content)
    except (InputError, ValueError, RecursionError, zipfile.BadZipFile):
        return [line.removeprefix(b"./").split() for line in content.splitlines() if line.strip()]


def wording_of(reply: str, script: str) -> str:
    """Equal for a solution that came back in another style, which confirms nothing."""
    code, language = code_block(reply)
    if language == "sql":
        for alias in re.findall(r"(?i)\bAS (\w+)", code):
            code = re.sub(rf"\b{alias}\b", "_", code)
        return "".join(code.split()).rstrip(";")
    return "".join((without_style(script) or reply).split())
