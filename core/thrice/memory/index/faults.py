"""Telling a damaged search table from a disk that refuses, and what to advise."""

import errno
import os
import re
import sqlite3
import sys
import tempfile
from pathlib import Path

from thrice.errors import StorageError, ThriceError
from thrice.messages import msg

# LanceDB passes the system's error on as text. The words are translated, but the number is not.
_NUMBER = re.compile(r"\(os error (\d+)\)|Os \{ code: (\d+)")
_REFUSALS = {errno.EACCES, errno.EPERM, errno.EROFS, errno.ENOSPC, errno.EMFILE, errno.ENFILE}
_REFUSALS |= {errno.EDQUOT, errno.ENOMEM}
# Access denied (also said of a file that is being deleted), shared, locked, mapped.
_WINDOWS_IN_USE = {5, 32, 33, 1224}
# Too many open files, no memory, write-protected, disk full, over the quota.
_WINDOWS_REFUSALS = {4, 8, 19, 39, 112, 1295, 1816, *_WINDOWS_IN_USE}
_ON_WINDOWS = sys.platform == "win32"


def is_damage(error: Exception, folder: Path) -> bool:
    """Whether making the table anew could help."""
    if isinstance(error, ThriceError | sqlite3.Error | MemoryError):
        return False
    if isinstance(error, OSError) and error.errno in _REFUSALS:
        return False
    refusals = _WINDOWS_REFUSALS if _ON_WINDOWS else _REFUSALS
    return _number(error) not in refusals and not _lacks_hard_links(folder)


def is_in_use(error: Exception) -> bool:
    return _ON_WINDOWS and _number(error) in _WINDOWS_IN_USE


def explained(error: Exception, folder: Path) -> StorageError:
    if _lacks_hard_links(folder):
        return StorageError(
            msg(
                "The search index needs hard links, which the disk of {folder} does not have.",
                folder=folder,
            ),
            msg(
                "Move the data folder from exFAT, FAT or a network share to this computer's own"
                " disk, and set THRICE_HOME to it. No memory is lost."
            ),
        )
    cause = msg("The search index in {folder} cannot be used: {error}.", folder=folder, error=error)
    if is_in_use(error):
        return StorageError(
            cause,
            msg(
                "Close any backup, sync or antivirus program that holds the folder,"
                " or correct its permissions. No memory is lost."
            ),
        )
    return StorageError(
        cause, msg("Free some disk space or correct the folder's permissions. No memory is lost.")
    )


def _number(error: Exception) -> int | None:
    if found := _NUMBER.search(str(error)):
        return int(found[1] or found[2])
    return getattr(error, "winerror", None)


def _lacks_hard_links(folder: Path) -> bool:
    """LanceDB commits each write by making one. Each system refuses that with another error."""
    try:
        with tempfile.TemporaryDirectory(dir=folder, prefix="trial-") as trial:
            Path(trial, "file").touch()
            try:
                os.link(Path(trial, "file"), Path(trial, "link"))
            except OSError as error:
                return error.errno not in (errno.ENOSPC, errno.EDQUOT)
    except OSError:
        pass  # nothing can be written there, which is another fault
    return False
