"""The user's documents as passages in memory, kept in step with the files."""

from thrice.memory.library.library import Library
from thrice.memory.library.records import FileState, LibraryFile, LibraryItem, LibraryReport

__all__ = ["FileState", "Library", "LibraryFile", "LibraryItem", "LibraryReport"]
