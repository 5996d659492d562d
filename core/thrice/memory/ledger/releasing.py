"""Putting back in use what releases up to format 2 retired on a guess."""

from datetime import timedelta

from thrice.memory.entries import Entry, ids_in, occasions
from thrice.memory.ledger import revising
from thrice.memory.ledger.store import EntryStore

# They retired an entry as its successor was written. The user's own choice came later.
_AT_ONCE = timedelta(seconds=1)
_AT_A_CORRECTION = timedelta(minutes=2)  # the embedder may have had to load in between


def release_guessed(store: EntryStore) -> int:
    """Each becomes a conflict for the user to settle. Returns their number."""
    with store.database.transaction():
        retired = store.where("state = 'superseded' AND origin = 'user'")
        pairs = [(entry, by) for entry in retired if (by := _guessed_successor(store, entry))]
        for rule in store.where("kind = 'rule' AND json_array_length(details, '$.overrides')"):
            pairs += [(shared, rule) for shared in store.by_id(ids_in(rule, "overrides")).values()]
            store.update(rule, details=rule.details | {"overrides": []})
        for older, _ in pairs:
            if older.state == "superseded" and _guessed_successor(store, older):
                revising.set_state(store, store.require(older.id), "active")
        for older, newer in pairs:
            if store.require(older.id).state == store.require(newer.id).state == "active":
                revising.add_conflict(store, older.id, newer.id)
    return len({older.id for older, _ in pairs})


def _guessed_successor(store: EntryStore, entry: Entry) -> Entry | None:
    ends = [step for step in store.revisions(entry.id) if step.action == "superseded"]
    successor = store.get(ends[-1].other_id or "") if ends else None
    if successor is None or "premises" in successor.details:  # a merger that the user accepted
        return None
    repeats = (step.at for step in store.revisions(successor.id) if step.action == "repeated")
    margin = _AT_A_CORRECTION if occasions(successor) and occasions(entry) else _AT_ONCE
    gaps = (ends[-1].at - written for written in (successor.created_at, *repeats))
    is_later = successor.updated_at >= entry.created_at
    return successor if is_later and any(timedelta() <= gap <= margin for gap in gaps) else None
