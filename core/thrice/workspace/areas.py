"""The folders that scratch copies live in, each owned by one process until it is deleted."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from thrice.workspace.path_entries import remove


@contextmanager
def claim(area: Path) -> Iterator[None]:
    """Own `area` until the block ends. The lock tells other processes that it is in use."""
    lock = area.with_suffix(".lock")
    with FileLock(lock, timeout=0, mode=0o600, thread_local=False):
        try:
            area.mkdir(mode=0o700, exist_ok=True)
            yield
        finally:
            with suppress(OSError):  # the next copy to be opened tries again
                remove(area)
    with suppress(OSError):
        lock.unlink()


def without_waiting_long(delete: Callable[[], None]) -> None:
    """Some disks take many seconds over thousands of files. The process still waits at its exit."""
    deleting = threading.Thread(target=delete, name="thrice-cleanup", daemon=False)
    deleting.start()
    deleting.join(0.5)


def remove_abandoned(scratch_root: Path) -> None:
    for area in scratch_root.glob("[0-9a-f]" * 12):
        with suppress(OSError), claim(area):  # a held lock raises TimeoutError
            pass
