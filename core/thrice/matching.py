"""Matching texts by their words: BM25 to search with a query, TF-IDF to compare like with like."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence

from thrice.text import STOP_WORDS, stem, words

Features = Mapping[str, float]  # a text's terms with their weights; a pair has a space in it

_LONGEST_TERM = 6  # so that "configuration" finds config.yaml
_SHORT_WORD = 3


def scores(query: str, texts: Sequence[str]) -> list[float]:
    """BM25 on word beginnings. Plain substring search, so 5,000 files need no index."""
    folded = [text.casefold() for text in texts]
    average = sum(map(len, folded)) / max(len(folded), 1) or 1
    totals = [0.0] * len(folded)
    for term in _terms(query):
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


def _terms(query: str) -> set[str]:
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


class TfIdf:
    """A few thousand short texts, as vectors of length 1."""

    def __init__(self, texts: Sequence[Features], unknown: float | None = None) -> None:
        """`unknown` is the rarity of a word that no text has. Such words make all less alike."""
        holders = Counter(term for text in texts for term in text)
        self.rarity = {term: math.log(1 + len(texts) / n) for term, n in holders.items()}
        self._unknown = math.log(1 + 2 * len(texts)) if unknown is None else unknown
        self.vectors = [self._vector(text) for text in texts]

    def cosines(self, text: Features) -> list[float]:
        own = self._vector(text)
        return [sum(w * each[t] for t, w in own.items() if t in each) for each in self.vectors]

    def _vector(self, text: Features) -> dict[str, float]:
        known = {term: w * self.rarity[term] for term, w in text.items() if term in self.rarity}
        unknown = [self._unknown for term in text if term not in known and " " not in term]
        length = math.hypot(*known.values(), *unknown) or 1
        return {term: weight / length for term, weight in known.items()}
