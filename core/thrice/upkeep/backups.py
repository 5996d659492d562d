"""Writing all of a data folder to one ZIP file, while Thrice goes on working."""

import json
import tempfile
import zipfile
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from sqlite3 import connect

from pydantic import computed_field

from thrice.errors import InputError, StorageError, reason_of
from thrice.events import Frozen
from thrice.files import expanded, replacing
from thrice.journal import Database
from thrice.messages import msg
from thrice.text import storable
from thrice.upkeep import folder_layout
from thrice.workspace import ChangeStore
from thrice.workspace.stored_changes import UNFINISHED

FORMAT_VERSION = 1
MANIFEST = "thrice-backup.json"


class Backup(Frozen):
    file: Path
    size: int  # bytes
    memories: int
    runs: int
    left_out: tuple[str, ...]  # files that may hold keys

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentence(self) -> str:
        text = f"Backed up {self.memories:,} memories and {self.runs:,} runs to {self.file}."
        keys = f" Left out, since they may hold keys: {', '.join(self.left_out)}."
        return text + (keys if self.left_out else "")


def back_up(database: Database, store: ChangeStore, file: Path, overwrite: bool = False) -> Backup:
    home, now = database.path.parent, datetime.now(UTC)
    try:
        file = _target(expanded(file).resolve(), home.resolve(), overwrite)
        with (
            # The same lock covers each decision's files and its entry in the journal.
            store.locked(),
            tempfile.TemporaryDirectory(
                prefix=".thrice-", dir=home / folder_layout.CHANGES
            ) as spare,
            replacing(file) as stream,
            zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive,
        ):
            store.recover()
            snapshot = Path(spare, folder_layout.JOURNAL)
            database.copy_to(snapshot)
            memories, runs = count_in(snapshot)
            archive.write(snapshot, folder_layout.JOURNAL)
            for path in _other_files(home):
                archive.write(path, path.relative_to(home).as_posix())
            manifest = {"version": FORMAT_VERSION, "made_at": now.isoformat()}
            archive.writestr(MANIFEST, json.dumps(manifest | {"files": archive.namelist()}))
    except (OSError, StorageError) as error:
        cause = error.__cause__ if isinstance(error.__cause__, OSError) else error
        if not isinstance(cause, OSError):
            raise
        raise StorageError(
            msg(
                "The backup {file} cannot be written: {reason}.", file=file, reason=reason_of(cause)
            ),
            msg("Free some space, or choose another place. Your data is unchanged."),
        ) from error
    left_out = tuple(name for name in folder_layout.HOLDING_KEYS if (home / name).exists())
    size = file.stat().st_size
    return Backup(file=file, size=size, memories=memories, runs=runs, left_out=left_out)


def count_in(journal: Path) -> tuple[int, int]:
    """Its memories and its runs."""
    with closing(connect(journal)) as connection:
        sql = "SELECT (SELECT count(*) FROM entries), (SELECT count(*) FROM runs)"
        memories, runs = connection.execute(sql).fetchone()
    return memories, runs


def _target(file: Path, home: Path, overwrite: bool) -> Path:
    if file.is_dir():
        file /= f"thrice-{datetime.now():%Y-%m-%d-%H%M%S}.zip"
    own = (
        *folder_layout.JOURNAL_FILES,
        *folder_layout.BACKED_UP,
        *folder_layout.HOLDING_KEYS,
        folder_layout.JOURNAL_BACKUPS,
    )
    if any(file.is_relative_to(home / name) for name in own):
        raise InputError(
            msg("{file} is part of the data to back up.", file=file), msg("Choose another place.")
        )
    if file.exists() and not (overwrite and file.is_file()):
        raise InputError(
            msg("{path} exists already.", path=file),
            msg("Choose another name, or allow overwriting."),
        )
    return file


def _other_files(home: Path) -> Iterator[Path]:
    for name in folder_layout.BACKED_UP:
        for path in sorted([home / name, *(home / name).rglob("*")]):
            parts = path.relative_to(home).parts
            passing = any(part.startswith(".") or part == "__pycache__" for part in parts)
            if passing or not path.is_file() or is_unfinished_change(parts):
                continue
            if not all(storable(part) == part for part in parts):
                raise InputError(
                    msg("The name of {path} is not UTF-8.", path=path), msg("Rename it.")
                )
            yield path


def is_unfinished_change(parts: Sequence[str]) -> bool:
    """Once restored, it would be rolled back in a project without anybody's approval."""
    return parts[0] == folder_layout.CHANGES and parts[-1].casefold() == UNFINISHED
