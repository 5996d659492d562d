"""Fusing keyword and vector scores, then reranking by neighbours, dates, labels and record."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from thrice.memory.entries import Entry
from thrice.memory.index.relevance import relevance_of
from thrice.memory.language.periods import Period, period_of, periods_in
from thrice.memory.terms import terms_of, weight_of
from thrice.messages import msg

# What each signal adds to the score, where the best keyword match counts 1.
MEANING = 0.8
NEIGHBOURS = {-1: 0.3, 1: 0.25, -2: 0.15, 2: 0.1}
ANSWERS_A_QUESTION = 0.3
WORDS_NEARBY = 0.5
LABEL = 0.6
DATE = 0.8
RECORD = 0.2
PINNED = 0.2

# A speaker or a title that opens a text: "Ana: …", "Ana (3 May): …".
_LABEL = re.compile(
    r"\[[^\]\n]{1,40}\] ?|(?P<name>[^:：(（\n]{1,40})(?:[(（][^)）\n]*[)）])? ?(?:: |：)"
)
_ENOUGH_TERMS = 4  # a long goal is not expected to recur whole in one note


@dataclass(eq=False)
class Candidate:
    entry: Entry
    terms: frozenset[str]
    keywords: float  # from 0 to 1, against the other matches
    closeness: float  # likewise, for the vector
    meaning: float | None  # the cosine on the embedder's scale; None with no vector
    score: float = 0
    relevance: float = 0
    reasons: list[str] = field(default_factory=list)

    @property
    def fused(self) -> float:
        return self.keywords + MEANING * self.closeness

    @property
    def asks(self) -> bool:
        return self.entry.kind != "passage" and any(mark in self.entry.text for mark in "?？")

    @cached_property
    def label(self) -> frozenset[str]:
        text = self.entry.text
        if (match := _LABEL.match(text)) and not match["name"]:
            match = _LABEL.match(text, match.end())
        return frozenset(terms_of(match["name"] or "") if match else ())


class Query:
    """A query's terms, each weighed by how rare it is among the keyword matches."""

    def __init__(
        self, terms: Sequence[str], periods: Sequence[Period], matches: Iterable[Iterable[str]]
    ) -> None:
        self.terms = frozenset(terms)
        self.periods = periods
        found = Counter(term for match in matches for term in self.terms.intersection(match))
        # A term that no entry has may be a new name or a mere synonym, so it counts for less.
        self._weights = {
            term: weight_of(term) * (1 - math.log(found[term], 400) if found[term] else 0.7)
            for term in terms
        }
        self._total = sum(self._weights.values())

    def weigh(self, terms: Iterable[str]) -> float:
        return sum(self._weights[term] for term in self.terms.intersection(terms))

    def coverage(self, terms: frozenset[str]) -> float:
        return min(1, self.weigh(terms) / max(min(self._total, _ENOUGH_TERMS), 1e-9))


def rank(query: Query, candidates: Sequence[Candidate]) -> list[Candidate]:
    """Score the candidates, and return those that have any merit, the best first."""
    places = {_place(each.entry): each for each in candidates}
    around = {each: list(_neighbours(each, places)) for each in candidates}
    nearby = {each: _words_nearby(query, each, around[each]) for each in candidates}
    most_nearby = max(nearby.values(), default=0) or 1
    for each in candidates:
        each.relevance = relevance_of(each.meaning, query.coverage(each.terms))
    own_relevance = {each: each.relevance for each in candidates}
    for each in candidates:
        each.score = each.fused + WORDS_NEARBY * nearby[each] / most_nearby
        for step, other, link in around[each]:
            answers = step == -1 and other.asks
            each.score += link * (NEIGHBOURS[step] + ANSWERS_A_QUESTION * answers) * other.fused
            if answers and each.label and own_relevance[other] * 0.9 > each.relevance:
                each.relevance = own_relevance[other] * 0.9
                each.reasons.append(msg("answers a matching question"))
        if each.score > 0:
            _weigh_circumstances(query, each)
    worthy = [each for each in candidates if each.score > 0]
    return sorted(worthy, key=lambda each: (each.score, each.entry.updated_at), reverse=True)


Place = tuple[str, str, str | None, int]
Neighbour = tuple[int, Candidate, float]


def _place(entry: Entry, step: int = 0) -> Place:
    return entry.namespace, entry.kind, entry.source.path, entry.position + step


def _neighbours(each: Candidate, places: dict[Place, Candidate]) -> Iterator[Neighbour]:
    for step in NEIGHBOURS:
        other = places.get(_place(each.entry, step))
        if other and (link := _link(each, other)):
            yield step, other, link


def _link(first: Candidate, second: Candidate) -> float:
    """How far two entries that were written in a row belong together, from 0 to 1."""
    if first.entry.kind == "passage":
        return 0.3  # a passage is long enough to speak for itself
    if abs(first.entry.created_at - second.entry.created_at).total_seconds() > 3600:
        return 0
    if (first.label and second.label) or first.asks or second.asks:
        return 1  # a conversation
    shared = len(first.terms & second.terms)
    return min(0.5, shared / max(len(first.terms), len(second.terms), 1))


def _words_nearby(query: Query, each: Candidate, neighbours: Sequence[Neighbour]) -> float:
    """A question's words are often spread over a few turns."""
    links = dict.fromkeys(query.terms & each.terms, 1.0)
    for _, other, link in neighbours:
        for term in query.terms & other.terms:
            links[term] = max(link, links.get(term, 0))
    return sum(link * query.weigh([term]) for term, link in links.items())


def _weigh_circumstances(query: Query, each: Candidate) -> None:
    entry = each.entry
    if each.label and each.label <= query.terms:
        each.score += LABEL
    if query.periods:
        days = periods_in(entry.text)
        if not days and entry.kind != "passage":
            days = [period_of(entry.created_at.astimezone().date())]
        if fit := max((a.closeness(b) for a in query.periods for b in days), default=0):
            each.score += DATE * fit
            each.reasons.append(msg("fits the date"))
    good, bad = entry.upvotes + entry.helped, entry.downvotes + entry.failed
    each.score *= 1 + RECORD * (good - bad) / (good + bad + 3) + PINNED * entry.pinned
