"""Handing freed memory back to the system."""

import ctypes
import sys


def release_free_memory() -> None:
    """glibc keeps the hundreds of megabytes that loading a model or building an index has freed."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)
