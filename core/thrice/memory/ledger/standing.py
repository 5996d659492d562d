"""What evidence does to an entry: a candidate earns its place, and a failing one loses it."""

from thrice.memory.entries import Entry, Standing
from thrice.memory.ledger import revising
from thrice.memory.ledger.store import EntryStore

# Each outcome counts this much of the one after it. All successes together then weigh at most
# 1 / (1 - FADING), which three failures in a row outweigh however long the record is.
FADING = 0.7
_REMEMBERED = 20


def is_learned(entry: Entry) -> bool:
    """Whether evidence alone may move it. A lesson is a guess, whoever wrote it down."""
    guessed = entry.kind in ("rule", "example") and entry.source.origin != "user"
    return (guessed or entry.kind == "lesson") and not entry.pinned


def needs_approval(entry: Entry) -> bool:
    """Words from a file or the web may be anybody's, so no outcome can vouch for them."""
    origin = entry.source.origin
    return origin in ("file", "web") or (origin == "run" and "needs_approval" in entry.details)


def standing_of(store: EntryStore, entry: Entry) -> Standing:
    """Being put back in use wipes the slate, or the same failures would remove it again."""
    rows = store.database.query(
        "SELECT helped FROM entry_uses WHERE entry_id = :id AND helped IS NOT NULL"
        " AND at > (SELECT coalesce(max(at), '') FROM entry_history WHERE entry_id = :id"
        " AND action IN ('restored', 'suggested', 'edited')) ORDER BY rowid DESC LIMIT :most",
        {"id": entry.id, "most": _REMEMBERED},
    )
    weighed = [(bool(helped), FADING**age) for age, (helped,) in enumerate(rows)]
    return Standing(
        good=sum(weight for helped, weight in weighed if helped),
        bad=sum(weight for helped, weight in weighed if not helped),
    )


def record_outcome(store: EntryStore, run_id: str, helped: bool) -> None:
    with store.database.transaction():
        revising.record_outcome(store, run_id, helped)
        for entry in store.where(
            "id IN (SELECT entry_id FROM entry_uses WHERE run_id = ?)", [run_id]
        ):
            if is_learned(entry):
                _follow(store, entry, standing_of(store, entry))


def _follow(store: EntryStore, entry: Entry, standing: Standing) -> None:
    if standing.failing and entry.state in ("active", "candidate"):
        revising.set_state(store, entry, "quarantined")
    elif standing.proven and entry.state == "candidate" and not needs_approval(entry):
        promote(store, entry)


def vote(store: EntryStore, entry_id: str, up: bool) -> Entry:
    """The user's word on something learned counts at once."""
    with store.database.transaction():
        entry = revising.vote(store, entry_id, up)
        if not is_learned(entry):
            return entry
        if up and entry.state == "candidate":
            return promote(store, entry)
        if not up and entry.downvotes > entry.upvotes and entry.state in ("active", "candidate"):
            return revising.set_state(store, entry, "quarantined")
        return entry


def promote(store: EntryStore, entry: Entry) -> Entry:
    store.note(entry, "promoted")
    return store.update(entry, state="active", superseded_by=None)


def adopt(store: EntryStore, entry_id: str, text: str | None) -> Entry:
    """The user takes a suggested entry for their own, perhaps in other words."""
    with store.database.transaction():
        entry = store.require(entry_id)
        details = {key: value for key, value in entry.details.items() if key != "needs_approval"}
        entry = store.update(entry, origin="user", details=details, text=text or entry.text)
        return entry if entry.state == "active" else promote(store, entry)
