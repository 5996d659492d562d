"""Storing what was drawn from several memories."""

from collections.abc import Sequence

from pydantic import JsonValue

from thrice.agent.learning.rules import runs_behind
from thrice.errors import StorageError
from thrice.memory import SHARED, Entry, EntrySource, Kind, Memory, NewEntry


def level_of(entry: Entry) -> int:
    level = entry.details.get("level")
    return level if isinstance(level, int) else 1


def generalized(
    memory: Memory, text: str, entries: Sequence[Entry], kind: Kind, *, needs_approval: bool
) -> Entry | None:
    """Store a candidate that was drawn from `entries`. None if it is known already."""
    occasions = [when for entry in entries if isinstance(when := entry.details.get("when"), str)]
    details: dict[str, JsonValue] = {
        "evidence": [*dict.fromkeys(run for entry in entries for run in runs_behind(entry))],
        "premises": [entry.id for entry in entries],
        "level": max(map(level_of, entries)) + 1,
    }
    if occasions:
        details["when"] = "\n".join(dict.fromkeys(occasions))[:600]
    if needs_approval:
        details["needs_approval"] = True
    namespace = next((e.namespace for e in entries if e.namespace != SHARED), SHARED)
    draft = NewEntry(text=text, details=details)
    [written] = memory.add([draft], namespace, kind, EntrySource(origin="run"))
    if written.outcome == "failed":
        raise StorageError(written.reason)
    return written.entry if written.outcome == "stored" else None
