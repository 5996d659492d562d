"""The Memory page."""

from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.page import MemoryPage

__all__ = ["Edits", "MemoryPage"]
