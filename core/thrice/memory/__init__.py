"""Entries in the journal, and recall over them."""

from thrice.memory.entries import (
    SHARED,
    Choice,
    Entry,
    EntryConflict,
    EntrySource,
    ImportReport,
    Kind,
    MemoryStatus,
    NewEntry,
    Recalled,
    Revision,
    Selection,
    Standing,
    State,
    Use,
    WriteResult,
    namespace_for,
)
from thrice.memory.ledger.standing import is_learned, needs_approval
from thrice.memory.ledger.transfer import is_export
from thrice.memory.memory import Memory

__all__ = [
    "SHARED",
    "Choice",
    "Entry",
    "EntryConflict",
    "EntrySource",
    "ImportReport",
    "Kind",
    "Memory",
    "MemoryStatus",
    "NewEntry",
    "Recalled",
    "Revision",
    "Selection",
    "Standing",
    "State",
    "Use",
    "WriteResult",
    "is_export",
    "is_learned",
    "namespace_for",
    "needs_approval",
]
