"""The Memory page."""

from thrice_desktop.memory.page import MemoryPage

__all__ = ["MemoryPage"]
