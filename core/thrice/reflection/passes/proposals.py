"""Changes to the memory that only the user may make."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime

from pydantic import JsonValue

from thrice.agent.learning.rules import runs_behind
from thrice.errors import InputError, StorageError
from thrice.journal import Database
from thrice.memory import SHARED, Entry, EntrySource, Kind, Memory, NewEntry
from thrice.reflection.records import Proposal, ProposalKind


class Proposals:
    """A suggested text is a candidate entry, so that forgetting reaches it."""

    def __init__(self, database: Database, memory: Memory) -> None:
        self._database, self._memory = database, memory

    def add(self, kind: ProposalKind, entries: Sequence[Entry], suggested: Entry | None) -> int:
        ids = json.dumps([entry.id for entry in entries])
        with self._database.transaction() as connection:
            (number,) = connection.execute(
                "INSERT INTO reflection_proposals VALUES (NULL, ?, ?, ?, ?) RETURNING id",
                [datetime.now(UTC).isoformat(), kind, ids, suggested and suggested.id],
            ).fetchone()
        return int(number)

    def open(self) -> list[Proposal]:
        """The newest first, without those that the user has settled in some other way."""
        found = []
        for row in self._database.query("SELECT * FROM reflection_proposals ORDER BY id DESC"):
            ids = json.loads(row["entry_ids"])
            entries = [entry for entry in map(self._memory.get, ids) if entry]
            suggested = self._memory.get(row["suggested_id"]) if row["suggested_id"] else None
            gone = any(entry.state in ("superseded", "archived") for entry in entries)
            # A rule outlives its examples, but a fact holds only while its premises do.
            is_rule = row["kind"] == "rule" and not (suggested and suggested.kind == "fact")
            standing = is_rule or (len(entries) == len(ids) and not gone)
            if standing and (suggested is None or suggested.state == "candidate"):
                found.append(Proposal(**row, entries=tuple(entries), suggested=suggested))
        return found

    def get(self, number: int) -> Proposal:
        for proposal in self.open():
            if proposal.id == number:
                return proposal
        raise InputError(f"There is no open proposal {number}.", "Choose one that is listed.")

    def accept(self, number: int, text: str | None) -> Proposal:
        with self._database.transaction():
            proposal = self.get(number)
            entries, suggested = proposal.entries, proposal.suggested
            if suggested:
                suggested = self._memory.adopt(suggested.id, text)
            elif text is not None:
                raise InputError(f"Proposal {number} has no text to reword.", "Accept it as it is.")
            for entry in entries:
                if proposal.kind == "merge" and suggested:
                    self._memory.supersede(entry.id, suggested.id)
                elif proposal.kind == "disable":
                    self._memory.disable(entry.id)
                elif proposal.kind == "contradiction":
                    self._memory.supersede(entry.id, entries[-1].id)
            self._remove(number)
        return proposal.model_copy(update={"suggested": suggested})

    def dismiss(self, number: int) -> Proposal:
        """Its suggestion goes to the archive, where it keeps the same one from coming up again."""
        with self._database.transaction():
            proposal = self.get(number)
            if proposal.suggested:
                self._memory.disable(proposal.suggested.id)
            self._remove(number)
        return proposal

    def _remove(self, number: int) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM reflection_proposals WHERE id = ?", [number])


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
