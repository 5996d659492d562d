"""Changes to the memory that reflection or a task asks for, and that only the user may make."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Literal

from pydantic import computed_field

from thrice.errors import InputError
from thrice.events import Frozen
from thrice.journal import Database
from thrice.memory.entries import Entry, EntrySource
from thrice.memory.memory import Memory
from thrice.messages import msg
from thrice.text import storable

Action = Literal["add", "change", "delete"]  # a task's
ProposalKind = Literal["rule", "merge", "disable", "contradiction"] | Action
_MOST_IN_A_RUN = 5


class Proposal(Frozen):
    """What accepting does: `rule` puts `suggested` in use, be it a rule or a fact; `merge` also
    supersedes `entries`; `disable` and `delete` archive them; `contradiction` lets the second of
    them supersede the first; `add` stores `text`, and `change` gives it to the entry."""

    id: int
    at: datetime
    kind: ProposalKind
    entries: tuple[Entry, ...]
    suggested: Entry | None = None  # a candidate, so that forgetting reaches it
    run_id: str | None = None  # the task that asks; None is reflection
    namespace: str = ""
    text: str = ""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def action(self) -> str:
        return self.kind

    @computed_field  # type: ignore[prop-decorator]
    @property
    def entry_id(self) -> str | None:
        return self.entries[0].id if self.entries else None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def old_text(self) -> str:
        return self.entries[0].text if self.entries else ""

    @property
    def sentence(self) -> str:
        new = self.suggested.text if self.suggested else self.text
        if self.kind == "change":
            return f"Change “{self.old_text}” to “{new}”"
        return f"Remember “{new}”" if new else f"Archive “{self.old_text}”"


class Proposals:
    def __init__(self, database: Database, memory: Memory) -> None:
        self._database, self._memory = database, memory

    def add(self, kind: ProposalKind, entries: Sequence[Entry], suggested: Entry | None) -> int:
        return self._insert(kind, [e.id for e in entries], suggested.id if suggested else None)

    def propose(
        self,
        run_id: str,
        namespace: str,
        action: Action,
        text: str = "",
        entry_id: str | None = None,
    ) -> None:
        if action != "delete" and not text.strip():
            raise InputError(msg("The text is empty."), msg("Say what is to be remembered."))
        text = storable(text.strip())
        with self._database.transaction():
            made = [(p.action, p.text, p.entry_id) for p in self.open() if p.run_id == run_id]
            if (action, text, entry_id) in made:
                return
            if len(made) >= _MOST_IN_A_RUN:
                raise InputError(
                    msg(
                        "A task may propose {limit} changes to memory at most.",
                        limit=_MOST_IN_A_RUN,
                    )
                )
            self._insert(action, [entry_id] if entry_id else [], None, run_id, namespace, text)

    def open(self) -> list[Proposal]:
        """The newest first, without those that the user has settled in some other way."""
        found = []
        sql = "SELECT * FROM proposals WHERE json_valid(entry_ids) ORDER BY id DESC"
        for row in self._database.query(sql):
            ids = json.loads(row["entry_ids"])
            entries = [entry for entry in map(self._memory.get, ids) if entry]
            suggested = self._memory.get(row["suggested_id"]) if row["suggested_id"] else None
            gone = any(entry.state in ("superseded", "archived") for entry in entries)
            # A rule outlives its examples, but a fact holds only while its premises do.
            is_rule = row["kind"] == "rule" and not (suggested and suggested.kind == "fact")
            standing = is_rule or (len(entries) == len(ids) and (row["run_id"] or not gone))
            if standing and (suggested is None or suggested.state == "candidate"):
                found.append(Proposal(**row, entries=tuple(entries), suggested=suggested))
        return found

    def of_reflection(self) -> list[Proposal]:
        return [proposal for proposal in self.open() if not proposal.run_id]

    def list(self) -> list[Proposal]:
        """Those of tasks, in the order that they were made."""
        return [proposal for proposal in reversed(self.open()) if proposal.run_id]

    def get(self, number: int) -> Proposal:
        for proposal in self.open():
            if proposal.id == number:
                return proposal
        raise InputError(
            msg("There is no open proposal {number}.", number=number),
            msg("Choose one that is listed."),
        )

    def accept(self, proposal_id: int, text: str | None = None) -> Proposal:
        """`text` takes the place of the suggested wording."""
        with self._database.transaction():
            proposal = self.get(proposal_id)
            entries, suggested = proposal.entries, proposal.suggested
            if suggested:
                suggested = self._memory.adopt(suggested.id, text)
            elif text is not None:
                raise InputError(
                    msg("Proposal {proposal_id} cannot be reworded.", proposal_id=proposal_id),
                    msg("Accept it as it is."),
                )
            if proposal.kind == "add":
                source = EntrySource(origin="user", run_id=proposal.run_id)
                (written,) = self._memory.add([proposal.text], proposal.namespace, source=source)
                if not written.entry:
                    raise InputError(
                        msg("It was not stored. {reason}", reason=written.reason),
                        msg("Dismiss the proposal."),
                    )
            for entry in entries:
                if proposal.kind == "merge" and suggested:
                    self._memory.supersede(entry.id, suggested.id)
                elif proposal.kind in ("disable", "delete"):
                    self._memory.disable(entry.id)
                elif proposal.kind == "contradiction":
                    self._memory.supersede(entry.id, entries[-1].id)
                elif proposal.kind == "change":
                    self._memory.edit(entry.id, proposal.text)
            self._remove(proposal_id)
        return proposal.model_copy(update={"suggested": suggested})

    def dismiss(self, proposal_id: int) -> Proposal:
        """Its suggestion goes to the archive, where it keeps the same one from coming up again."""
        with self._database.transaction():
            proposal = self.get(proposal_id)
            if proposal.suggested:
                self._memory.disable(proposal.suggested.id)
            self._remove(proposal_id)
        return proposal

    def _insert(
        self,
        kind: ProposalKind,
        entry_ids: Sequence[str],
        suggested_id: str | None,
        run_id: str | None = None,
        namespace: str = "",
        text: str = "",
    ) -> int:
        at, ids = datetime.now(UTC).isoformat(), json.dumps(entry_ids)
        with self._database.transaction() as connection:
            (number,) = connection.execute(
                "INSERT INTO proposals VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                [at, kind, ids, suggested_id, run_id, namespace, text],
            ).fetchone()
        return int(number)

    def _remove(self, number: int) -> None:
        with self._database.transaction() as connection:
            connection.execute("DELETE FROM proposals WHERE id = ?", [number])
