"""Ranking texts by the words that they share with a query."""

import math
from collections.abc import Sequence

from thrice.text import STOP_WORDS, stem, words

_LONGEST_TERM = 6  # so that "configuration" finds config.yaml
_SHORT_WORD = 3


def scores(query: str, texts: Sequence[str]) -> list[float]:
    """BM25 on word beginnings. Plain substring search, so 5,000 files need no index."""
    folded = [text.casefold() for text in texts]
    average = sum(map(len, folded)) / max(len(folded), 1) or 1
    totals = [0.0] * len(folded)
    for term in terms(query):
        counts = [text.count(term) for text in folded]
        holders = sum(map(bool, counts))
        rarity = math.log(1 + (len(folded) - holders + 0.5) / (holders + 0.5))
        # Short words also hide inside longer ones.
        weight = rarity * (0.2 if term.isascii() and len(term) <= _SHORT_WORD else 1)
        for index, count in enumerate(counts):
            if count:
                damping = 1.2 * (0.5 + 0.5 * len(folded[index]) / average)
                totals[index] += weight * count * 2.2 / (count + damping)
    return totals


def terms(query: str) -> set[str]:
    found = [w for w in words(query) if w not in STOP_WORDS and (len(w) > 2 or not _is_latin(w))]
    return {_beginning(word) if _is_latin(word) else word for word in found}


def _beginning(word: str) -> str:
    """As long as its stem, but "settings" is not cut to "set", which hides in too many words."""
    shortest = min(len(word) - 1, _SHORT_WORD + 1)
    return word[: max(len(stem(word)), shortest)][:_LONGEST_TERM]


def _is_latin(word: str) -> bool:
    return word.isascii() and word.isalpha()


def best_first(query: str, texts: Sequence[str], share_of_best: float = 0.0) -> list[int]:
    """The places of the texts that match, down to a share of the best one's score."""
    found = scores(query, texts)
    floor = max(found, default=0) * share_of_best
    return sorted((i for i, s in enumerate(found) if s and s >= floor), key=lambda i: -found[i])
