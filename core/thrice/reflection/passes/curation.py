"""Pruning, merging and contradictions. What touches the user's own entries is a proposal."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime, timedelta
from itertools import combinations

from thrice.agent.learning.rules import checks_of
from thrice.errors import BadReply
from thrice.memory import SHARED, Entry, Kind, Selection, is_learned, needs_approval
from thrice.memory.conflicts import negates
from thrice.reflection.passes.cases import is_worth_keeping
from thrice.reflection.passes.current import DEEPEST, ReflectionPass, guidance
from thrice.reflection.passes.generalizing import generalized, level_of
from thrice.text import cut_middle
from thrice.thinking.concluding import abstract
from thrice.thinking.lists import gist

MOST_HELD = {"active": 30, "candidate": 20}  # learned entries in a namespace
_STALE_DAYS = {"active": 90, "candidate": 30, "quarantined": 30}
_USERS_STALE_DAYS = 180
_MOST_COMPARED = 200  # entries
_ALIKE, _RIVALS = 0.4, 0.5  # the share of their words that two entries have in common
_FEWEST_MERGED, _MOST_MERGED = 3, 5


def _ours(entry: Entry) -> bool:
    return is_learned(entry) and entry.source.origin != "user"


def _idle_for(current: ReflectionPass, entry: Entry, days: int) -> bool:
    since = datetime.now(UTC) - timedelta(days=days)
    if (entry.last_used_at or entry.created_at) > since:
        return False
    return current.memory.history(entry.id)[-1].at < since


def prune(current: ReflectionPass) -> None:
    memory = current.memory
    held: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    for entry in filter(_ours, guidance(memory, "active", "candidate", "quarantined")):
        if _idle_for(current, entry, _STALE_DAYS[entry.state]) and current.has_room(entry):
            current.move(entry, "archived", "stale")
        elif entry.state in MOST_HELD and not needs_approval(entry):
            held[entry.namespace, entry.state].append(entry)

    def worth(entry: Entry) -> tuple[float, datetime]:
        standing = memory.standing(entry.id)
        return entry.upvotes + standing.good - standing.bad, entry.last_used_at or entry.created_at

    for (_, state), entries in held.items():
        for entry in sorted(entries, key=worth, reverse=True)[MOST_HELD[state] :][::-1]:
            if current.has_room(entry):
                current.move(entry, "archived", "too_many")


def question_the_users(current: ReflectionPass) -> None:
    """Their rules and facts that keep failing, and their rules that no task has needed."""
    own = current.memory.entries(Selection(None, ("active",), ("fact", "rule", "lesson")), 5000)
    asked = {
        entry.id for proposal in current.proposals.of_reflection() for entry in proposal.entries
    }
    for entry in own:
        if _ours(entry) or entry.pinned or entry.id in asked:
            continue
        failing = entry.failed and current.memory.standing(entry.id).failing
        if failing or (entry.kind != "fact" and _idle_for(current, entry, _USERS_STALE_DAYS)):
            subject = f"disable {entry.id} {entry.failed // 5}"
            if not current.has_seen(subject) and current.may_propose():
                current.propose("disable", entry)
                current.saw(subject)


def merge(current: ReflectionPass) -> None:
    """One group a pass. Only candidates merge unasked, as nothing proven is lost with them."""
    for group in _groups(current):
        subject = f"merge {' '.join(sorted(entry.id for entry in group))}"
        unasked = all(_ours(entry) and entry.state == "candidate" for entry in group)
        possible = current.has_room(*group, new=1) if unasked else current.may_propose()
        if possible and not current.has_seen(subject):
            if current.worth_trying("merging"):
                _merge(current, group, unasked)
                current.saw(subject)
            return


def _merge(current: ReflectionPass, group: Sequence[Entry], unasked: bool) -> None:
    spent, texts = current.budget.meter(), [cut_middle(entry.text, 100) for entry in group]
    try:
        rules = abstract(current.mind, texts, "", 1)
    except BadReply:
        rules = []
    with current.logged():
        merged = None
        intact = all(current.memory.get(entry.id) == entry for entry in group)
        if intact and rules and is_worth_keeping(rules[0], ()) and gist(rules[0]) & _common(group):
            kind: Kind = "lesson" if unasked else "rule"
            merged = generalized(current.memory, rules[0], group, kind, needs_approval=not unasked)
        if merged and unasked:
            current.wrote(merged, "merged")
            for entry in group:
                current.move(entry, "superseded", "merged", by=merged)
        elif merged:
            current.propose("merge", *group, suggested=merged)
        entry_id = merged.id if merged else None
        current.payoffs.record(current.budget.name, "merging", spent(False), entry_id=entry_id)


def _common(group: Sequence[Entry]) -> frozenset[str]:
    return frozenset.intersection(*(gist(entry.text) for entry in group))


def _comparable(current: ReflectionPass) -> dict[str, tuple[Entry, frozenset[str]]]:
    """The oldest first, without those that wait for the user."""
    asked = {
        entry.id for proposal in current.proposals.of_reflection() for entry in proposal.entries
    }
    held = guidance(current.memory, "active", "candidate")[:_MOST_COMPARED]
    free = [entry for entry in held if not (needs_approval(entry) or entry.id in asked)]
    return {entry.id: (entry, gist(entry.text)) for entry in reversed(free)}


def _likeness(first: frozenset[str], second: frozenset[str]) -> float:
    return len(first & second) / max(len(first | second), 1)


def _groups(current: ReflectionPass) -> Iterator[list[Entry]]:
    # A rule's own checks would be lost with it.
    mergeable = [
        (entry, said)
        for entry, said in _comparable(current).values()
        if level_of(entry) < DEEPEST and not (entry.pinned or any(checks_of(entry).values()))
    ]
    for seed, about in mergeable:
        place = seed.namespace, seed.state, _ours(seed)
        group = [
            entry
            for entry, said in mergeable
            if (entry.namespace, entry.state, _ours(entry)) == place
            and _likeness(about, said) >= _ALIKE
        ]
        if len(group) >= _FEWEST_MERGED:
            yield group[:_MOST_MERGED]


def find_contradictions(current: ReflectionPass) -> None:
    """The user's word outweighs a learned one, and among learned ones the better record does."""
    settled = set[str]()
    for (older, a), (newer, b) in combinations(_comparable(current).values(), 2):
        spaces = {older.namespace, newer.namespace}
        if _likeness(a, b) < _RIVALS or len(spaces - {SHARED}) > 1:
            continue
        current.budget.stop.raise_if_set()
        subject = f"compare {older.id} {newer.id}"
        if settled & {older.id, newer.id} or current.has_seen(subject):
            continue
        loser = _weaker(current, older, newer)
        possible = current.has_room(loser) if loser else current.may_propose() and len(spaces) == 1
        if possible and negates(older.text, newer.text):
            settled |= {older.id, newer.id}
            if loser:
                current.move(loser, "quarantined", "contradicted")
            else:
                current.propose("contradiction", older, newer)
            current.saw(subject)


def _weaker(current: ReflectionPass, older: Entry, newer: Entry) -> Entry | None:
    def strength(entry: Entry) -> tuple[bool, float]:
        standing = current.memory.standing(entry.id)
        return entry.state == "active", standing.good - standing.bad

    return min(filter(_ours, (older, newer)), key=strength, default=None)
