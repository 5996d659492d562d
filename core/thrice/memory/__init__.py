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
from thrice.memory.memory import Memory
from thrice.memory.standing import is_learned, needs_approval
from thrice.memory.transfer import is_export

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
