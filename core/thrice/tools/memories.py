"""Tools that search memory and propose changes to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from thrice.errors import InputError
from thrice.memory import SHARED, Memory, Recalled
from thrice.memory.proposals import Proposals
from thrice.tools.base import Tool

PROPOSING = ("add_memory", "change_memory", "delete_memory")
_PROPOSED = "Proposed. Nothing changes until the user approves."


@dataclass(frozen=True)
class MemoryTools:
    memory: Memory
    proposals: Proposals
    search: Callable[[str], Sequence[Recalled]]
    run_id: str
    namespace: str

    def tools(self) -> list[Tool]:
        # A proposal changes nothing, so none of them needs approval.
        every: list[Callable[..., str]] = [
            self.search_memory,
            self.add_memory,
            self.change_memory,
            self.delete_memory,
        ]
        return [Tool(function, "read") for function in every]

    def search_memory(self, query: str) -> str:
        """Find the user's notes, with their ids."""
        lines = [f"{found.entry.id}: {found.entry.text}" for found in self.search(query)]
        return "\n".join(lines) or "Nothing matches."

    def add_memory(self, text: str) -> str:
        """Propose a note to remember."""
        self.proposals.propose(self.run_id, self.namespace, "add", text)
        return _PROPOSED

    def change_memory(self, id: str, text: str) -> str:
        """Propose a new text for a note."""
        self.proposals.propose(self.run_id, self.namespace, "change", text, self._own(id))
        return _PROPOSED

    def delete_memory(self, id: str) -> str:
        """Propose to delete a note."""
        self.proposals.propose(self.run_id, self.namespace, "delete", "", self._own(id))
        return _PROPOSED

    def _own(self, entry_id: str) -> str:
        entry = self.memory.get(entry_id)
        if entry is None or entry.namespace not in (self.namespace, SHARED):
            raise InputError(f"There is no note {entry_id}.", "Take an id from search_memory.")
        if entry.kind == "passage" or entry.details.get("outside"):
            raise InputError("That text is kept elsewhere, and can only be changed there.")
        return entry.id
