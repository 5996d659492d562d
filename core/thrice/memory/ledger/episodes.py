"""The medium term: recent episodes, of which the important ones stay when they grow old."""

import math

from thrice.memory.entries import Entry, EntrySource
from thrice.memory.ledger import revising
from thrice.memory.ledger.store import EntryStore
from thrice.memory.ledger.writing import MAX_CHARACTERS, check_namespace, new_entry
from thrice.text import storable

RECENT = 200  # in each namespace
SORTED_TOGETHER = 40


def importance_of(score: float, failed: bool, surprising: bool, corrected: bool) -> float:
    return round(0.4 * corrected + 0.3 * failed + 0.2 * surprising + 0.1 * (1 - score), 3)


def add_episode(
    store: EntryStore, run_id: str, namespace: str, text: str, score: float, importance: float
) -> Entry:
    check_namespace(namespace)
    # A run's record is kept whatever its script printed.
    text = storable(text[:MAX_CHARACTERS].replace("\0", ""))
    source = EntrySource(origin="run", run_id=run_id)
    fields = {"score": score, "importance": importance, "tier": "medium"}
    with store.database.transaction():
        entry = new_entry(store, text.strip() or "(empty)", namespace, "episode", source, **fields)
        store.insert(entry)
    return entry


def retire_old(store: EntryStore, namespace: str, share_kept: float) -> None:
    """Move the important share of the old episodes to the long term, and archive the rest."""
    with store.database.transaction():
        old = store.where(
            "state = 'active' AND namespace = ? AND kind = 'episode' AND tier = 'medium'"
            " AND origin != 'user' AND NOT pinned ORDER BY number DESC LIMIT -1 OFFSET ?",
            [namespace, RECENT],
        )
        if len(old) < SORTED_TOGETHER:
            return
        old.sort(key=lambda entry: (entry.upvotes, entry.importance or 0), reverse=True)
        kept = math.ceil(round(len(old) * share_kept, 6))
        for entry in old[:kept]:
            store.update(entry, tier="long")
        for entry in old[kept:]:
            revising.set_state(store, entry, "archived")
