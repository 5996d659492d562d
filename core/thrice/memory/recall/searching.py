"""From a query to entries: gathering candidates, and choosing what goes into a prompt."""

from collections.abc import Callable
from datetime import date

from thrice.memory.entries import Entry, Recalled, Selection
from thrice.memory.index.search_index import SearchIndex
from thrice.memory.language.periods import periods_asked
from thrice.memory.ledger import revising
from thrice.memory.ledger.store import EntryStore
from thrice.memory.recall.ranking import NEIGHBOURS, Candidate, Query, rank
from thrice.memory.terms import terms_of
from thrice.messages import joined, msg
from thrice.stopping import StopSignal
from thrice.text import cut_middle, estimate_tokens, storable, words

_KEYWORD_MATCHES = 200
_VECTOR_MATCHES = 100
_SEEDS = 30  # of each kind of match, whose neighbours are candidates too
_FAR = -0.3  # on the embedder's scale
_LONGEST_QUERY = 4000
_MOST_TERMS = 128
_MOST_IN_A_PROMPT = 12
_MOST_LESSONS = 3
_FRAME_TOKENS = 4  # the bullet and the line end around an entry in a prompt
_SHORTEST_CUT = 60  # tokens


def for_prompt(
    index: SearchIndex,
    query: str,
    selection: Selection,
    tokens: int,
    threshold: float,
    stop: StopSignal,
    keep: Callable[[Entry], bool],
) -> list[Recalled]:
    found = search(index, query, selection, _MOST_IN_A_PROMPT * 3, stop, threshold)
    found = _few_lessons([each for each in found if keep(each.entry)])[:_MOST_IN_A_PROMPT]
    ids = {each.entry.id for each in found}
    pinned = [
        Recalled(entry=entry, relevance=1, why="pinned")
        for entry in index.store.pinned(selection)
        if entry.id not in ids and keep(entry)
    ]
    # Pins must not crowd out the entry that answers the question.
    chosen = _fit(pinned, tokens // 2 if found else tokens)
    return _fit(found, tokens - sum(_cost(each.entry) for each in chosen)) + chosen


def _few_lessons(found: list[Recalled]) -> list[Recalled]:
    """The lessons in one prompt share its outcome, so many at once would tell nothing of any."""
    surplus = [each for each in found if each.entry.kind == "lesson"][_MOST_LESSONS:]
    return [each for each in found if each not in surplus]


def _cost(entry: Entry) -> int:
    return estimate_tokens(entry.text) + _FRAME_TOKENS


def _fit(found: list[Recalled], tokens: int) -> list[Recalled]:
    """The best is cut to fit if it must be. The others go in whole or not at all."""
    chosen: list[Recalled] = []
    for each in found:
        if any(each.entry.text == earlier.entry.text for earlier in chosen):
            continue
        if not chosen and _cost(each.entry) > tokens >= _SHORTEST_CUT:
            text = cut_middle(each.entry.text, tokens - _FRAME_TOKENS)
            entry = each.entry.model_copy(update={"text": text})
            each = each.model_copy(
                update={"entry": entry, "why": msg("{why}; cut to fit", why=each.why)}
            )
        if (cost := _cost(each.entry)) <= tokens:
            chosen.append(each)
            tokens -= cost
    return chosen


def search(
    index: SearchIndex,
    text: str,
    selection: Selection,
    limit: int,
    stop: StopSignal,
    threshold: float = 0,
) -> list[Recalled]:
    text = storable(text[:_LONGEST_QUERY])
    limit = min(limit, index.store.last_number())  # a huge one would overflow in LanceDB
    repairs = index.folder.repairs
    index.catch_up_briefly(stop)
    ranked = _ranked(index, text, selection, limit, stop)
    if index.folder.repairs != repairs:  # the search met a damaged table, which has to fill again
        index.catch_up_briefly(stop)
        ranked = _ranked(index, text, selection, limit, stop)
    chosen = [each for each in ranked if each.relevance >= threshold][:limit]
    return [
        Recalled(entry=each.entry, relevance=round(each.relevance, 3), why=_why(each, text))
        for each in chosen
    ]


def _ranked(
    index: SearchIndex, text: str, selection: Selection, limit: int, stop: StopSignal
) -> list[Candidate]:
    terms = list(dict.fromkeys(terms_of(text)))[:_MOST_TERMS]
    matches = index.matches(terms, selection, max(limit, _KEYWORD_MATCHES))
    meaning = index.vectors.meaning_of(text, stop)
    nearest = meaning.nearest(selection, max(limit, _VECTOR_MATCHES)) if meaning else []
    hits = {*list(matches)[: max(limit, _SEEDS)], *nearest[: max(limit, _SEEDS)]}
    # The journal has the last word on what exists and who may see it.
    entries = [e for e in index.store.around(hits, max(NEIGHBOURS)) if selection.holds(e)]
    ids = [entry.id for entry in entries]
    terms_by_id = index.terms_by_id(ids)
    meanings = meaning.of([*{*ids, *nearest[-1:]}]) if meaning else {}

    best_match = max((match.score for match in matches.values()), default=0) or 1
    # Closeness runs from the last of a full list of matches, or else from unrelated, to the best.
    last = meanings.get(nearest[-1], _FAR) if len(nearest) >= _VECTOR_MATCHES else _FAR
    floor = max(last, _FAR)
    span = max(max(meanings.values(), default=0) - floor, 0.5)
    candidates = [
        Candidate(
            entry,
            frozenset(terms_by_id.get(entry.id, ())),
            keywords=matches[entry.id].score / best_match if entry.id in matches else 0,
            closeness=max(0, meanings.get(entry.id, floor) - floor) / span,
            meaning=meanings.get(entry.id),
        )
        for entry in entries
    ]
    periods = periods_asked(text, date.today())
    query = Query(terms, periods, (match.terms for match in matches.values()))
    return _newer_first(index.store, selection, rank(query, candidates))


def _newer_first(
    store: EntryStore, selection: Selection, ranked: list[Candidate]
) -> list[Candidate]:
    """Until the user settles a conflict, the later word comes before the earlier."""
    by_id = {each.entry.id: each for each in ranked}
    for conflict in reversed(revising.conflicts(store, by_id)):
        older = by_id.get(conflict.older.id)
        if older is None or conflict.newer.state != "active" or not selection.holds(conflict.newer):
            continue
        older.reasons.append(msg("a later entry may contradict it"))
        newer = by_id.setdefault(conflict.newer.id, Candidate(conflict.newer, frozenset(), 0, 0, 0))
        newer.relevance = max(newer.relevance, older.relevance)
        if newer not in ranked[: ranked.index(older)]:
            ranked = [each for each in ranked if each is not newer]
            ranked.insert(ranked.index(older), newer)
            newer.reasons.append(msg("may correct an earlier entry"))
    return ranked


def _why(each: Candidate, query: str) -> str:
    """Made of the query's words, so that no event holds a word that is only the entry's."""
    shared: list[str] = []
    for word in dict.fromkeys(words(query)):
        if terms_of(word)[0] not in each.terms:
            continue
        if shared and not word.isascii() and shared[-1] + word[1:] in query:
            shared[-1] += word[1:]  # overlapping pairs of Chinese characters join up again
        else:
            shared.append(word)
    reasons = [msg("matches {words}", words=", ".join(shared[:5]))] if shared else []
    if (each.meaning or 0) >= 0.4:
        reasons.append(msg("close in meaning"))
    reasons += dict.fromkeys(each.reasons)
    if not reasons:
        reasons.append(msg("loosely related") if each.fused else msg("next to a match"))
    return joined(msg("; "), reasons)
