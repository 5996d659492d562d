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
    State,
    Use,
    WriteResult,
    namespace_for,
)
from thrice.memory.memory import Memory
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
    "State",
    "Use",
    "WriteResult",
    "is_export",
    "namespace_for",
]
