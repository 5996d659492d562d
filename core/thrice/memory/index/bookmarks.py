"""How far a search table has followed the journal."""

import secrets
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from thrice.files import write_atomically

# A table of any other version is made anew. Raise it when columns or `terms_of` change.
FORMAT_VERSION = 1
_FILE = "bookmark.json"


class Bookmark(BaseModel):
    version: int = FORMAT_VERSION
    journal: str
    seq: int = 0
    table: str = ""  # a random mark of this making of the table; empty while there is none
    table_version: int = 0
    untidy_writes: int = 0
    untidy_rows: int = 0
    indexed_rows: int = 0
    scale: tuple[float, float] | None = None  # see `relevance.measure_scale`

    @classmethod
    def read(cls, folder: Path, journal: str) -> Self:
        """One that is missing, damaged or another journal's starts the table from nothing."""
        try:
            stored = cls.model_validate_json((folder / _FILE).read_bytes())
        except (OSError, ValueError):
            return cls(journal=journal)
        usable = (stored.version, stored.journal) == (FORMAT_VERSION, journal)
        return stored if usable else cls(journal=journal)

    @staticmethod
    def remove(folder: Path) -> None:
        (folder / _FILE).unlink(missing_ok=True)

    def for_new_table(self) -> Self:
        return self.model_copy(update={"table": secrets.token_hex(8)})

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        write_atomically(folder / _FILE, self.model_dump_json().encode())
