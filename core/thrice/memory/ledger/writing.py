"""Storing new entries: what is refused, what merges, and how a file's passages are replaced."""

import secrets
import sys
from collections import defaultdict, deque
from collections.abc import Sequence
from typing import Any

from thrice.errors import InputError, StorageError
from thrice.memory.conflicts import find_lookalikes
from thrice.memory.entries import (
    Entry,
    EntrySource,
    Kind,
    NewEntry,
    State,
    WriteResult,
    check_choice,
)
from thrice.memory.language.statements import fingerprint
from thrice.memory.ledger import revising
from thrice.memory.ledger.store import EntryStore, now
from thrice.messages import msg, sentences
from thrice.text import storable

MAX_CHARACTERS = 100_000
MAX_NAMESPACE_CHARACTERS = 300
_WRITES_PER_COMMIT = 500  # other threads and processes get the journal in between


def check_namespace(namespace: str) -> None:
    if not (namespace.strip() and namespace.isprintable()):
        raise InputError(
            msg("{namespace!r} cannot name a namespace.", namespace=namespace),
            msg("Use some visible characters."),
        )
    if len(namespace) > MAX_NAMESPACE_CHARACTERS:
        raise InputError(msg("The namespace's name is too long."), msg("Choose a shorter one."))


def objection_to(text: str) -> str:
    """Why the text cannot be stored, or nothing."""
    if not text.strip():
        return msg("The text is empty.")
    if len(text) > MAX_CHARACTERS:
        return msg(
            "The text is over {limit:,} characters. Import it as a document.", limit=MAX_CHARACTERS
        )
    if "\0" in text or storable(text) != text:
        return msg("The text holds binary data or broken characters.")
    return ""


def new_entry(
    store: EntryStore, text: str, namespace: str, kind: Kind, source: EntrySource, **fields: Any
) -> Entry:
    moment = now()
    # Only the user's word guides the agent at once.
    trusted = source.origin == "user" or kind in ("passage", "episode")
    state: State = "active" if trusted else "candidate"
    if "position" not in fields:
        fields["position"] = store.next_position(namespace, kind, source.path)
    return Entry(
        id=secrets.token_hex(6),
        text=text,
        kind=kind,
        state=state,
        namespace=namespace,
        source=source,
        created_at=moment,
        updated_at=moment,
        **fields,
    )


def add(
    store: EntryStore, drafts: Sequence[NewEntry], namespace: str, kind: Kind, source: EntrySource
) -> list[WriteResult]:
    check_namespace(namespace)
    check_choice(kind, Kind)
    results: list[WriteResult] = []
    for start in range(0, len(drafts), _WRITES_PER_COMMIT):
        batch = drafts[start : start + _WRITES_PER_COMMIT]
        try:
            with store.database.transaction():
                written = [
                    _add_one(store, draft, namespace, draft.kind or kind, draft.source or source)
                    for draft in batch
                ]
        except StorageError as error:
            written = [WriteResult(outcome="failed", reason=str(error))] * len(batch)
        results += written
    return results


def _add_one(
    store: EntryStore, draft: NewEntry, namespace: str, kind: Kind, source: EntrySource
) -> WriteResult:
    if objection := objection_to(draft.text):
        return WriteResult(outcome="rejected", reason=objection)
    entry = new_entry(
        store, draft.text, namespace, kind, source, pinned=draft.pinned, details=draft.details
    )
    alike = find_lookalikes(store, entry)
    if twin := _find_twin(store, entry) or alike.same:
        entry, reasons = _merge(store, twin, entry), [msg("It was known already.")]
    else:
        store.insert(entry)
        reasons = []
    for older in alike.conflicting:
        revising.add_conflict(store, older.id, entry.id)
        reasons.append(msg("It may contradict {memory_id}.", memory_id=older.id))
    return WriteResult(
        outcome="merged" if twin else "stored",
        entry=entry,
        reason=sentences(*reasons),
        conflicts_with=tuple(older.id for older in alike.conflicting),
    )


def twins_of(store: EntryStore, entry: Entry, up_to: int = sys.maxsize) -> list[Entry]:
    """The entries with the same text and place, the newest first."""
    return store.where(
        "fingerprint = ? AND +namespace = ? AND +kind = ? AND +path IS ? AND +number <= ?"
        " ORDER BY number DESC",
        [fingerprint(entry.text), entry.namespace, entry.kind, entry.source.path, up_to],
    )


def _find_twin(store: EntryStore, entry: Entry) -> Entry | None:
    if entry.kind == "episode":
        return None
    # What the user says again after its correction is news. What a run says again is not.
    is_news = entry.source.origin == "user"
    twins = (t for t in twins_of(store, entry) if not (is_news and t.state == "superseded"))
    return next(twins, None)


def _merge(store: EntryStore, twin: Entry, repeat: Entry) -> Entry:
    twin = store.update(twin, repeats=twin.repeats + 1, pinned=twin.pinned or repeat.pinned)
    if repeat.source.origin != "user":
        return twin
    store.note(twin, "repeated")
    twin = store.update(
        twin, origin="user", updated_at=now(), details=twin.details | repeat.details
    )
    return revising.set_state(store, twin, "active")


def replace_passages(
    store: EntryStore, path: str, passages: Sequence[NewEntry], namespace: str
) -> list[WriteResult]:
    """A passage whose text is unchanged keeps its id, its record and its vector."""
    check_namespace(namespace)
    results: list[WriteResult] = []
    with store.database.transaction():
        before: dict[str, deque[Entry]] = defaultdict(deque)
        for entry in passages_of(store, path, namespace):
            before[entry.text].append(entry)
        for position, passage in enumerate(passages):
            given = passage.source or EntrySource()
            source = given.model_copy(update={"origin": "file", "path": path})
            if objection := objection_to(passage.text):
                results.append(WriteResult(outcome="rejected", reason=objection))
            elif before[passage.text]:
                entry = before[passage.text].popleft()
                if (entry.source, entry.position) != (source, position):
                    entry = store.update(entry, position=position, **dict(source))
                results.append(WriteResult(outcome="merged", entry=entry))
            else:
                fields = {"position": position, "details": passage.details}
                entry = new_entry(store, passage.text, namespace, "passage", source, **fields)
                store.insert(entry)
                results.append(WriteResult(outcome="stored", entry=entry))
        store.delete(entry.id for entries in before.values() for entry in entries)
    return results


def move_passages(store: EntryStore, path: str, new_path: str, namespace: str) -> None:
    if path == new_path:
        return
    with store.database.transaction():
        store.delete(entry.id for entry in passages_of(store, new_path, namespace))
        store.execute(
            "UPDATE entries SET path = ? WHERE namespace = ? AND kind = 'passage' AND path = ?",
            [new_path, namespace, path],
        )


def passages_of(store: EntryStore, path: str, namespace: str) -> list[Entry]:
    return store.where(
        "namespace = ? AND kind = 'passage' AND path = ? ORDER BY position", [namespace, path]
    )


def edit(store: EntryStore, entry_id: str, text: str) -> Entry:
    if objection := objection_to(text):
        raise InputError(objection, msg("The memory is unchanged."))
    with store.database.transaction():
        entry = store.require(entry_id)
        if text == entry.text:
            return entry
        store.note(entry, "edited", text=entry.text)
        entry = store.update(entry, text=text, updated_at=now())
        _renew_conflicts(store, entry)
        return entry


def move(store: EntryStore, entry_id: str, namespace: str) -> Entry:
    check_namespace(namespace)
    with store.database.transaction():
        entry = store.require(entry_id)
        if entry.kind == "passage":
            raise InputError(
                msg("A passage belongs with its file."), msg("Import the file there instead.")
            )
        if entry.namespace == namespace:
            return entry
        store.note(entry, "moved")
        position = store.next_position(namespace, entry.kind, entry.source.path)
        entry = store.update(entry, namespace=namespace, position=position)
        _renew_conflicts(store, entry)
        return entry


def _renew_conflicts(store: EntryStore, entry: Entry) -> None:
    revising.drop_conflicts(store, entry)
    if entry.state == "active":
        for other in find_lookalikes(store, entry).conflicting:
            revising.add_conflict(store, other.id, entry.id)
