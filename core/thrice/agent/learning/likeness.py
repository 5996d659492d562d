"""How alike two goals are, whatever files and values they name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from thrice.agent.learning.topics import without_files
from thrice.agent.learning.worked import Worked
from thrice.matching import Features, TfIdf
from thrice.text import STOP_WORDS, stem, words

NEAR = 0.5
Pattern = tuple[str, ...]
_FILE, _VALUE = "afile", "avalue"


@lru_cache(maxsize=2000)
def pattern(goal: str, values: tuple[str, ...], files: tuple[str, ...]) -> Pattern:
    """Its stems, with one mark for any file and one for any value or number."""
    text = without_files(goal, files, _FILE)
    for value in sorted(values, key=len, reverse=True):
        whole = rf"(?<![a-z\d]){re.escape(value)}(?![a-z\d])"
        text = re.sub(whole, f" {_VALUE} ", text, flags=re.IGNORECASE)
    return tuple(stem(_VALUE if word.isdigit() else word) for word in words(text))


def pattern_of(worked: Worked) -> Pattern:
    return pattern(worked.goal, (*worked.values,), (*worked.inputs,))


def likeness(goal: Pattern, others: Sequence[Pattern]) -> list[float]:
    """From 0 to 1."""
    return TfIdf([*map(_features, others)]).cosines(_features(goal))


def _features(stems: Pattern) -> Features:
    """Small words count a little: "how many" is not "where"."""
    single = {term: 0.5 if term in STOP_WORDS or term == _FILE else 1.0 for term in stems}
    return single | {f"{a} {b}": 0.5 * min(single[a], single[b]) for a, b in pairwise(stems)}
