"""How alike two goals are, whatever files and values they name."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from thrice.agent.goal.names import named_paths, normal_form
from thrice.agent.learning.worked import Worked
from thrice.text import STOP_WORDS, stem, words

NEAR = 0.5
Pattern = tuple[str, ...]
_FILE, _VALUE = "afile", "avalue"


@lru_cache(maxsize=2000)
def pattern(goal: str, values: tuple[str, ...], files: tuple[str, ...]) -> Pattern:
    """Its stems, with one mark for any file and one for any value or number."""
    text = normal_form(goal)
    spans = {span for name in named_paths(goal, files) for span in name.spans}
    for start, end in sorted(spans, reverse=True):
        text = f"{text[:start]} {_FILE} {text[end:]}"
    for value in sorted(values, key=len, reverse=True):
        whole = rf"(?<![a-z\d]){re.escape(value)}(?![a-z\d])"
        text = re.sub(whole, f" {_VALUE} ", text, flags=re.IGNORECASE)
    return tuple(stem(_VALUE if word.isdigit() else word) for word in words(text))


def pattern_of(worked: Worked) -> Pattern:
    return pattern(worked.goal, (*worked.values,), (*worked.inputs,))


def likeness(goal: Pattern, others: Sequence[Pattern]) -> list[float]:
    """TF-IDF cosines, from 0 to 1. Small words count a little: "how many" is not "where"."""
    own, *theirs = features = [_features(each) for each in (goal, *others)]
    holders = Counter(term for each in theirs for term in each)
    for each in features:
        for term in each:
            each[term] *= 1 + math.log((2 + len(theirs)) / (2 + holders[term]))
    lengths = [math.hypot(*each.values()) or 1 for each in features]
    return [
        sum(weight * each.get(term, 0) for term, weight in own.items()) / lengths[0] / length
        for each, length in zip(theirs, lengths[1:], strict=True)
    ]


def _features(stems: Pattern) -> dict[str, float]:
    single = {term: 0.5 if term in STOP_WORDS or term == _FILE else 1.0 for term in stems}
    return single | {f"{a} {b}": 0.5 * min(single[a], single[b]) for a, b in pairwise(stems)}
