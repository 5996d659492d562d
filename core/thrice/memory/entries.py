"""What memory holds and reports."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from pydantic import AwareDatetime, Field, JsonValue

from thrice.errors import InputError
from thrice.events import Frozen, Words
from thrice.messages import msg
from thrice.text import storable

SHARED = "shared"
_OCCASIONS_KEPT = 4

Kind = Literal["fact", "rule", "lesson", "example", "episode", "passage"]
State = Literal["active", "candidate", "quarantined", "superseded", "archived"]
Action = Literal[
    "created",
    "repeated",
    "edited",
    "moved",
    "pinned",
    "unpinned",
    "restored",
    "promoted",
    "suggested",
    "quarantined",
    "archived",
    "superseded",
    "replaced",
]
Choice = Literal["newer", "older", "both"]


def namespace_for(folder: Path) -> str:
    """A project's namespace: its folder's name, and a mark that tells it from its namesakes."""
    path = folder.expanduser().resolve()
    return f"{path.name or 'root'}-{hashlib.sha256(bytes(path)).hexdigest()[:8]}"


def check_choice(value: str, choices: object) -> None:
    """`choices` is one of the Literal types above."""
    if value not in (allowed := get_args(choices)):
        raise InputError(
            msg("{value!r} is not a choice.", value=value),
            msg("Choose from: {choices}.", choices=", ".join(allowed)),
        )


class EntrySource(Frozen):
    origin: Literal["user", "run", "file", "web"] = "user"
    run_id: str | None = None
    path: str | None = None
    page: int | None = None
    line: int | None = None
    heading: str | None = None

    def __str__(self) -> str:
        if self.path is None:
            return "you" if self.origin == "user" else f"run {self.run_id or ''}".strip()
        if self.page is not None:
            return f"{self.path}, page {self.page}"
        return self.path if self.line is None else f"{self.path}, line {self.line}"


class NewEntry(Frozen):
    """A text to store. What is left None is taken from the call that stores it."""

    text: str
    kind: Kind | None = None
    source: EntrySource | None = None
    pinned: bool = False
    details: dict[str, JsonValue] = Field(default_factory=dict)


class Entry(Frozen):
    id: str
    text: str
    kind: Kind
    state: State
    namespace: str
    source: EntrySource
    created_at: AwareDatetime
    updated_at: AwareDatetime
    last_used_at: AwareDatetime | None = None
    position: int = 0  # among the entries of the same namespace, kind and file
    tier: Literal["medium", "long"] = "long"
    pinned: bool = False
    upvotes: int = 0
    downvotes: int = 0
    repeats: int = 0
    uses: int = 0
    helped: int = 0
    failed: int = 0
    score: float | None = None  # an episode's, from 0 to 1
    importance: float | None = None
    superseded_by: str | None = None
    details: dict[str, JsonValue] = Field(default_factory=dict)


def ids_in(entry: Entry, key: str) -> list[str]:
    listed = entry.details.get(key)
    return [str(each) for each in listed] if isinstance(listed, list) else []


def occasions(rule: Entry) -> list[str]:
    """The goals that were corrected. It applies to those like them."""
    when = rule.details.get("when")
    return when.splitlines() if rule.kind == "rule" and isinstance(when, str) else []


def when_for(goals: Sequence[str]) -> str:
    """The detail `when`, of the latest few of these occasions."""
    return "\n".join(reversed([*dict.fromkeys(reversed(goals))][:_OCCASIONS_KEPT]))


class Revision(Frozen):
    at: AwareDatetime
    action: Action
    text: str | None = None  # what an edit replaced
    other_id: str | None = None  # the other side of "superseded" and "replaced"


class Use(Frozen):
    run_id: str
    at: AwareDatetime
    helped: bool | None = None


class Standing(Frozen):
    """The outcomes of the runs that used an entry. The latest counts 1, and older ones less."""

    good: float = 0
    bad: float = 0

    @property
    def proven(self) -> bool:
        return self.good > 1.5 and self.good > 3 * self.bad

    @property
    def failing(self) -> bool:
        return self.bad > 1.4 and self.bad > 1.5 * self.good


class EntryConflict(Frozen):
    """Two entries that may contradict each other. Both stay in use until the user chooses."""

    id: int
    older: Entry
    newer: Entry


class WriteResult(Frozen):
    outcome: Literal["stored", "merged", "rejected", "failed"]
    entry: Entry | None = None
    reason: Words = ""
    superseded: tuple[str, ...] = ()  # always empty: only the user retires an entry
    conflicts_with: tuple[str, ...] = ()


class Recalled(Frozen):
    entry: Entry  # in a prompt, a text too long for the budget is cut
    relevance: float  # from 0 to 1
    why: Words


class ImportReport(Frozen):
    stored: int = 0
    merged: int = 0
    problems: tuple[Words, ...] = ()  # each names its line


class MemoryStatus(Frozen):
    entries: int
    conflicts: int
    embedder: str | None  # None means that recall goes by keywords alone
    waiting: int  # changes that the search tables have yet to take in
    problem: Words  # why the embedder last failed; empty if it did not


@dataclass(frozen=True)
class Selection:
    """Which entries to list, count or search. An empty or None field selects all."""

    namespace: str | None = None  # that namespace and the shared one
    states: tuple[State, ...] = ()
    kinds: tuple[Kind, ...] = ()

    @property
    def namespaces(self) -> tuple[str, ...]:
        return () if self.namespace is None else (storable(self.namespace), SHARED)

    def allowed(self) -> dict[str, tuple[str, ...]]:
        """The values allowed in each restricted column."""
        columns = {"namespace": self.namespaces, "state": self.states, "kind": self.kinds}
        return {column: values for column, values in columns.items() if values}

    def holds(self, entry: Entry) -> bool:
        return all(getattr(entry, column) in values for column, values in self.allowed().items())
