"""Who has a data folder open, so that nothing is swapped under them."""

import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from thrice.errors import StorageError, reason_of
from thrice.messages import msg
from thrice.upkeep.folder_layout import LOCKS, MUST_BE_FILES, MUST_BE_FOLDERS

_PATIENCE_SECONDS = 600  # a large restore or migration in another process


@contextmanager
def gate(home: Path) -> Iterator[None]:
    """One process at a time opens, mends or restores the folder."""
    try:
        home.mkdir(parents=True, exist_ok=True, mode=0o700)
        _refuse_misplaced(home)
        (home / LOCKS).mkdir(exist_ok=True, mode=0o700)
        with FileLock(home / LOCKS / "gate", _PATIENCE_SECONDS, mode=0o600):
            yield
    except Timeout as error:
        raise StorageError(
            msg("Another Thrice is still opening or restoring {folder}.", folder=home),
            msg("Let it finish, or close it."),
        ) from error
    except OSError as error:
        raise StorageError(
            msg(
                "The data folder {folder} cannot be used: {reason}.",
                folder=home,
                reason=reason_of(error),
            ),
            msg(
                "Connect its drive, free some space or correct its permissions."
                " THRICE_HOME chooses another folder."
            ),
        ) from error


def _refuse_misplaced(home: Path) -> None:
    for path in (home / name for name in MUST_BE_FOLDERS):
        if os.path.lexists(path) and not path.is_dir():
            raise StorageError(
                msg("{path} should be a folder, but is a file or a broken link.", path=path),
                msg("Put the folder back, or move that out of the data folder, and try again."),
            )
    for path in (path for pattern in MUST_BE_FILES for path in home.glob(pattern)):
        if path.is_dir():
            raise StorageError(
                msg("{path} should be a file, but is a folder.", path=path),
                msg("Move it out of the data folder, and try again."),
            )


class Presence:
    """A lock that is held from opening to closing. Take it inside the gate."""

    def __init__(self, home: Path) -> None:
        others_present(home)  # clears away what crashes left
        self._path = home / LOCKS / f"{secrets.token_hex(6)}.open"
        self._lock = FileLock(self._path, mode=0o600, thread_local=False)
        self._lock.acquire()

    def close(self) -> None:
        self._lock.release()
        with suppress(OSError):
            self._path.unlink()


def others_present(home: Path) -> bool:
    present = False
    for path in (home / LOCKS).glob("*.open"):
        try:
            with FileLock(path, timeout=0, mode=0o600):
                pass
            path.unlink(missing_ok=True)
        except Timeout:
            present = True
    return present
