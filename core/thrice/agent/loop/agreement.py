"""Whether two independent attempts came to the same result."""

import json
import math
import re

from thrice.agent.execution.replies import numbers_in
from thrice.documents import is_table, parse_table
from thrice.errors import InputError
from thrice.text import words
from thrice.workspace import ChangeSet


def same_answer(first: str, second: str) -> bool:
    """The wording may differ, and one may say a little more than the other."""
    figures, other_figures = sorted([numbers_in(first), numbers_in(second)], key=len)
    names, other_names = (set(words(re.sub(r"[\d.,]+", " ", text))) for text in (first, second))
    if figures and len(names) == len(other_names) == 1 and names != other_names:
        return False  # the same figure for two different things
    if figures and "\n" not in first + second:
        return _close(figures[-1], other_figures[-1])
    if figures:
        return all(any(_close(one, other) for other in other_figures) for one in figures)
    fewer, more = sorted([set(words(first)), set(words(second))], key=len)
    return bool(fewer) and fewer <= more and first.count("\n") >= second.count("\n") - 2


def same_changes(first: ChangeSet, second: ChangeSet) -> bool:
    return first.paths == second.paths and all(
        _meaning(one.path, one.after) == _meaning(other.path, other.after)
        for one, other in zip(first, second, strict=True)
    )


def _close(one: float, other: float) -> bool:
    rounded = any(round(a, 2) == b != 0 for a, b in [(one, other), (other, one)])
    return rounded or math.isclose(one, other, rel_tol=1e-9)


def _meaning(path: str, content: bytes | None) -> object:
    """The content without what only its layout decides."""
    if content is None:
        return None
    try:
        if is_table(path):
            table = parse_table(content, path)
            return [[round(c, 6) if isinstance(c, float) else c for c in row] for row in table.rows]
        return json.loads(content)
    except (InputError, ValueError, RecursionError):
        return [line.split() for line in content.splitlines() if line.strip()]
