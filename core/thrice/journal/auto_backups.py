"""The copies that a journal keeps of itself, a few generations deep."""

import shutil
import time
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from thrice.files import flush_folder

FOLDER = "journal-backups"
_ALWAYS_COPIED = 32 * 2**20  # bytes
_BYTES_A_SECOND = 2**17  # a larger journal waits between copies: 100 MB for 13 minutes
_DAY = 86_400 * 10**9


class Backups:
    def __init__(self, journal: Path) -> None:
        self._journal, self._folder = journal, journal.with_name(FOLDER)
        # Held while copying and while erasing, so that no copy in the making outlasts an erasure.
        self.lock = FileLock(journal.with_name(f"{FOLDER}.lock"), mode=0o600)

    def newest_first(self) -> list[Path]:
        found = (path for path in self._folder.glob("*.sqlite3") if path.stem.isdecimal())
        return sorted(found, key=_made_at, reverse=True)

    def is_due(self) -> bool:
        size, held = self._journal.stat().st_size, self.newest_first()
        if shutil.disk_usage(self._journal).free < 3 * size:  # the journal needs the room more
            return False
        age = abs(time.time_ns() - _made_at(held[0])) / 10**9 if held else float("inf")
        return size <= _ALWAYS_COPIED or age > size / _BYTES_A_SECOND

    def add(self, copy_to: Callable[[Path], None]) -> None:
        """The latest two stay, and the first of each of the last two days that have any."""
        with self.lock:
            self._folder.mkdir(exist_ok=True, mode=0o700)
            latest = max(map(_made_at, self.newest_first()), default=0)  # clocks get set back
            partial = self._folder / "partial"
            try:
                copy_to(partial)
                partial.replace(self._folder / f"{max(time.time_ns(), latest + 1)}.sqlite3")
            finally:
                partial.unlink(missing_ok=True)
            flush_folder(self._folder)
            held = self.newest_first()
            first_of_day = {_made_at(path) // _DAY: path for path in held}
            self._keep_only({*held[:2], *list(first_of_day.values())[:2]})

    def drop(self) -> None:
        with self.lock:
            self._keep_only(set())

    def _keep_only(self, kept: set[Path]) -> None:
        for path in set(self._folder.glob("*")) - kept:
            if path.is_file():
                path.unlink()
        flush_folder(self._folder)


def _made_at(backup: Path) -> int:
    return int(backup.stem)
