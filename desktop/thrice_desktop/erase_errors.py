"""Tells an erasure that failed from one that is done but has left its text on disk."""

from collections.abc import Callable

from thrice.app import Thrice
from thrice.errors import InputError, StorageError


class StillOnDisk(StorageError):
    """The thing is gone, and the window must show it so. The user must be told all the same."""


def forget(thrice: Thrice, entry_id: str) -> None:
    _erase(lambda: thrice.forget(entry_id), lambda: thrice.memory.get(entry_id) is not None)


def delete_run(thrice: Thrice, run_id: str) -> None:
    def remains() -> bool:
        try:
            thrice.journal.run(run_id)
        except InputError:
            return False
        return True

    _erase(lambda: thrice.delete_run(run_id), remains)


def _erase(work: Callable[[], object], remains: Callable[[], bool]) -> None:
    try:
        work()
    except StorageError as error:
        if remains():
            raise
        raise StillOnDisk(error.cause, error.remedy) from error
