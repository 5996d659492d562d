"""Changing an entry's state, settling conflicts, and keeping its record."""

import json
from collections.abc import Iterable

from thrice.errors import InputError
from thrice.memory.entries import (
    SHARED,
    Action,
    Choice,
    Entry,
    EntryConflict,
    State,
    Use,
    check_choice,
    ids_in,
    occasions,
    when_for,
)
from thrice.memory.ledger.store import ANY_OF, EntryStore, now
from thrice.messages import msg

_ACTIONS: dict[State, Action] = {
    "active": "restored",
    "candidate": "suggested",
    "quarantined": "quarantined",
    "archived": "archived",
    "superseded": "superseded",
}


def set_state(store: EntryStore, entry: Entry, state: State, by: Entry | None = None) -> Entry:
    check_choice(state, State)
    if entry.state == state:
        return entry
    with store.database.transaction():
        store.note(entry, _ACTIONS[state], other=by)
        if state != "active":
            drop_conflicts(store, entry)
        # An episode that is brought back is not archived a second time.
        return store.update(entry, state=state, superseded_by=by and by.id, tier="long")


def supersede(store: EntryStore, older: Entry, newer: Entry) -> None:
    with store.database.transaction():
        set_state(store, older, "superseded", by=newer)
        store.note(newer, "replaced", other=older)


def undo_supersession(store: EntryStore, entry_id: str) -> Entry:
    with store.database.transaction():
        entry = store.require(entry_id)
        if entry.state != "superseded":
            raise InputError(
                msg("Memory {entry_id} was not superseded.", entry_id=entry_id),
                msg("There is nothing to undo."),
            )
        successor, passed = entry, {entry.id}
        while successor.superseded_by and successor.superseded_by not in passed:
            passed.add(successor.superseded_by)
            successor = store.get(successor.superseded_by) or successor
        entry = set_state(store, entry, "active")
        if successor.state == "active":
            supersede(store, successor, entry)
        return entry


def pin(store: EntryStore, entry_id: str, pinned: bool) -> Entry:
    with store.database.transaction():
        entry = store.require(entry_id)
        if entry.pinned != pinned:
            store.note(entry, "pinned" if pinned else "unpinned")
        return store.update(entry, pinned=pinned)


def vote(store: EntryStore, entry_id: str, up: bool) -> Entry:
    with store.database.transaction():
        entry = store.require(entry_id)
        if up:
            return store.update(entry, upvotes=entry.upvotes + 1)
        return store.update(entry, downvotes=entry.downvotes + 1)


def record_use(store: EntryStore, ids: Iterable[str], run_id: str) -> None:
    use = Use(run_id=run_id, at=now())
    with store.database.transaction():
        for entry in store.by_id(ids).values():
            if store.add_use(entry.id, use):
                store.update(entry, uses=entry.uses + 1, last_used_at=use.at)


def record_outcome(store: EntryStore, run_id: str, helped: bool) -> None:
    """A later verdict on the same run takes the place of the earlier one."""
    with store.database.transaction():
        store.execute("UPDATE entry_uses SET helped = ? WHERE run_id = ?", [helped, run_id])
        store.execute(
            "UPDATE entries SET (helped, failed) = (SELECT sum(used.helped IS 1),"
            " sum(used.helped IS 0) FROM entry_uses AS used WHERE entry_id = entries.id)"
            " WHERE id IN (SELECT entry_id FROM entry_uses WHERE run_id = ?)",
            [run_id],
        )


def add_conflict(store: EntryStore, older_id: str, newer_id: str) -> None:
    store.execute(
        "DELETE FROM entry_conflicts WHERE older_id = ? AND newer_id = ?", [newer_id, older_id]
    )
    store.execute(
        "INSERT OR IGNORE INTO entry_conflicts (older_id, newer_id) VALUES (?, ?)",
        [older_id, newer_id],
    )


def drop_conflicts(store: EntryStore, entry: Entry) -> None:
    store.execute("DELETE FROM entry_conflicts WHERE older_id = ? OR newer_id = ?", [entry.id] * 2)


def conflicts(store: EntryStore, ids: Iterable[str] | None = None) -> list[EntryConflict]:
    """The open conflicts, or those that involve one of `ids`, the newest first."""
    condition, values = "1", []
    if ids is not None:
        condition = f"older_id IN {ANY_OF} OR newer_id IN {ANY_OF}"
        values = [json.dumps([*ids])] * 2
    rows = store.database.query(
        f"SELECT id, older_id, newer_id FROM entry_conflicts WHERE {condition} ORDER BY id DESC",
        values,
    )
    entries = store.by_id(entry_id for row in rows for entry_id in row[1:])
    return [
        EntryConflict(id=number, older=entries[older], newer=entries[newer])
        for number, older, newer in rows
        if older in entries and newer in entries
    ]


def resolve(store: EntryStore, conflict_id: int, keep: Choice) -> None:
    check_choice(keep, Choice)
    with store.database.transaction() as connection:
        rows = connection.execute(
            "DELETE FROM entry_conflicts WHERE id = ? RETURNING older_id, newer_id",
            [str(conflict_id)],  # as text, a number of any size can be bound
        ).fetchall()
        if not rows:
            raise InputError(
                msg("There is no open conflict {conflict_id}.", conflict_id=conflict_id),
                msg("`thrice memory conflicts` lists them."),
            )
        older, newer = map(store.require, rows[0])
        if keep != "both":
            loser, winner = (older, newer) if keep == "newer" else (newer, older)
            _replace(store, loser, set_state(store, winner, "active"))


def _replace(store: EntryStore, loser: Entry, winner: Entry) -> None:
    """A correction holds wherever its loser did. A project's leaves a shared one to the others."""
    if occasions(loser) and occasions(winner):
        is_exception = loser.namespace == SHARED != winner.namespace
        overrides = [*ids_in(winner, "overrides"), *ids_in(loser, "overrides")]
        details = {
            "when": when_for([*occasions(loser), *occasions(winner)]),
            "overrides": [*overrides, *[loser.id] * is_exception] * (winner.namespace != SHARED),
        }
        store.update(winner, details=winner.details | details)
        if is_exception:
            return
    supersede(store, loser, winner)
