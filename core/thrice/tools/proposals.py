"""Changes to memory that the model asked for. Only the user makes them."""

from typing import Literal

from thrice.errors import InputError
from thrice.journal import Database
from thrice.memory import EntrySource, Memory
from thrice.text import storable
from thrice.tools.records import MemoryProposal

_MOST_IN_A_RUN = 5


class Proposals:
    def __init__(self, database: Database, memory: Memory) -> None:
        self._database = database
        self._memory = memory

    def propose(
        self,
        run_id: str,
        namespace: str,
        action: Literal["add", "change", "delete"],
        text: str = "",
        entry_id: str | None = None,
    ) -> None:
        if action != "delete" and not text.strip():
            raise InputError("The text is empty.", "Say what is to be remembered.")
        wanted = (action, storable(text.strip()), entry_id)
        with self._database.transaction() as connection:
            made = [(p.action, p.text, p.entry_id) for p in self.list() if p.run_id == run_id]
            if wanted in made:
                return
            if len(made) >= _MOST_IN_A_RUN:
                raise InputError(f"A task may propose {_MOST_IN_A_RUN} changes to memory at most.")
            connection.execute(
                "INSERT INTO memory_proposals (run_id, namespace, action, text, entry_id)"
                " VALUES (?, ?, ?, ?, ?)",
                [run_id, namespace, *wanted],
            )

    def list(self) -> list[MemoryProposal]:
        rows = self._database.query(
            "SELECT p.*, coalesce(e.text, '') AS old_text FROM memory_proposals p"
            " LEFT JOIN entries e ON e.id = p.entry_id ORDER BY p.id"
        )
        return [MemoryProposal.model_validate(dict(row)) for row in rows]

    def accept(self, proposal_id: int) -> MemoryProposal:
        """A deleted entry goes to the archive, from where the user can restore or erase it."""
        proposal = self._get(proposal_id)
        if proposal.entry_id is None:
            source = EntrySource(origin="user", run_id=proposal.run_id)
            (written,) = self._memory.add([proposal.text], proposal.namespace, source=source)
            if written.outcome in ("rejected", "failed"):
                raise InputError(f"It was not stored. {written.reason}", "Dismiss the proposal.")
        elif proposal.action == "change":
            self._memory.edit(proposal.entry_id, proposal.text)
        else:
            self._memory.disable(proposal.entry_id)
        return self.dismiss(proposal_id)

    def dismiss(self, proposal_id: int) -> MemoryProposal:
        proposal = self._get(proposal_id)
        self._database.query("DELETE FROM memory_proposals WHERE id = ?", [proposal_id])
        return proposal

    def _get(self, proposal_id: int) -> MemoryProposal:
        for proposal in self.list():
            if proposal.id == proposal_id:
                return proposal
        raise InputError(f"There is no proposal {proposal_id}.", "It may be settled already.")
