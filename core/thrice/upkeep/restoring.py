"""Going back to a backup. It is unpacked and checked in full before anything is replaced."""

import json
import os
import shutil
import sqlite3
import zipfile
import zlib
from pathlib import Path

from pydantic import computed_field

from thrice.errors import InputError, StorageError, ThriceError
from thrice.events import Frozen
from thrice.files import expanded, replacing
from thrice.journal import Database
from thrice.messages import msg
from thrice.settings import Settings, default_home
from thrice.upkeep import folder_layout
from thrice.upkeep.backups import FORMAT_VERSION, MANIFEST, count_in, is_unfinished_change
from thrice.upkeep.presence import gate, others_present
from thrice.upkeep.swapping import finish_swap, staging, swap
from thrice.workspace import ChangeStore

_LARGEST_MANIFEST = 64 * 2**20
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, ValueError, LookupError, TypeError)
_UNSUPPORTED = (NotImplementedError, RuntimeError)  # zipfile's words for odd packing and passwords


class Restored(Frozen):
    memories: int
    runs: int
    set_aside: Path | None  # holds what the data folder held before
    plugins: Path | None  # holds the backup's plugins, which are not in use

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentence(self) -> str:
        text = f"Restored {self.memories:,} memories and {self.runs:,} runs."
        if self.set_aside:
            text += f" Your earlier data is kept in {self.set_aside}."
        if self.plugins:
            text += f" To use the plugins in {self.plugins}, move them to {folder_layout.PLUGINS}."
        return text


def restore(file: str | os.PathLike[str], home: str | os.PathLike[str] | None = None) -> Restored:
    """Replace the data folder's contents. No `Thrice` may have it open."""
    folder = expanded(home).absolute() if home else default_home()
    source = expanded(file)
    if not (source.is_file() and os.access(source, os.R_OK)):
        raise InputError(
            msg("{source} is not a file that can be read.", source=source), msg("Check its name.")
        )
    with gate(folder):
        if others_present(folder):
            raise StorageError(
                msg("Thrice is still using {folder}, so nothing was restored.", folder=folder),
                msg("Close its other windows and commands, and try again."),
            )
        finish_swap(folder)
        with staging(folder) as incoming:
            try:
                _unpack(source, incoming)
                _check(source, incoming)
            except (*_DAMAGE, *_UNSUPPORTED, sqlite3.Error) as error:
                raise _unusable(
                    msg(
                        "{source} is damaged, or is not a Thrice backup ({error}).",
                        source=source,
                        error=error,
                    )
                ) from error
            memories, runs = count_in(incoming / folder_layout.JOURNAL)
            has_plugins = (incoming / folder_layout.PLUGINS_RESTORED).exists()
            # No project may be left half changed, with its way back set aside.
            ChangeStore(folder / folder_layout.CHANGES).recover()
            replaced = {
                *folder_layout.JOURNAL_FILES,
                *folder_layout.BACKED_UP,
                *folder_layout.MADE_FROM_THE_JOURNAL,
            }
            aside = swap(folder, replaced - {folder_layout.PLUGINS}, "before-restore")
    plugins = folder / folder_layout.PLUGINS_RESTORED if has_plugins else None
    return Restored(memories=memories, runs=runs, set_aside=aside, plugins=plugins)


def _unpack(source: Path, incoming: Path) -> None:
    with zipfile.ZipFile(source) as archive:
        if any(member.header_offset < 0 for member in archive.infolist()):
            raise ValueError(msg("a part of it is missing"))
        if archive.getinfo(MANIFEST).file_size > _LARGEST_MANIFEST:
            raise ValueError(msg("its list of files is too long"))
        manifest = json.loads(archive.read(MANIFEST))
        if manifest["version"] > FORMAT_VERSION:
            raise InputError(
                msg("{source} is from a newer Thrice.", source=source), msg("Upgrade Thrice.")
            )
        members = [archive.getinfo(name) for name in {folder_layout.JOURNAL, *manifest["files"]}]
        # zipfile never gives more than the stated size.
        if (size := sum(m.file_size for m in members)) > shutil.disk_usage(incoming).free:
            raise StorageError(
                msg(
                    "{source} unpacks to {megabytes:,} MB, which is more than the disk has free.",
                    source=source,
                    megabytes=size >> 20,
                ),
                msg("Free some space. Nothing was changed."),
            )
        for member in members:
            path = incoming
            for part in _place_of(member.filename):
                path.mkdir(exist_ok=True, mode=0o700)
                path /= part
            with archive.open(member) as packed, replacing(path) as stream:
                shutil.copyfileobj(packed, stream)


def _place_of(name: str) -> list[str]:
    top, *below = parts = name.split("/")
    is_plain = all(part.strip(". ") and Path(part).name == part for part in parts)
    is_known = top in (folder_layout.JOURNAL, *folder_layout.BACKED_UP) and bool(below) != (
        "." in top
    )
    if not (is_plain and is_known) or is_unfinished_change(parts):
        raise ValueError(msg("it holds {name!r}", name=name))
    return [folder_layout.PLUGINS_RESTORED if top == folder_layout.PLUGINS else top, *below]


def _check(source: Path, incoming: Path) -> None:
    if not (incoming / folder_layout.JOURNAL).stat().st_size:
        raise ValueError(msg("its journal is empty"))
    try:
        Settings.load(incoming / folder_layout.SETTINGS)
        database = Database(incoming / folder_layout.JOURNAL)
        try:
            database.check()
            # What was running then is not running now.
            database.query("UPDATE runs SET process_started = 0 WHERE status IS NULL")
            database.drop_old_formats()
        finally:
            database.close()
    except ThriceError as error:
        cause = error.cause.replace(f"{incoming}{os.sep}", "").rstrip(".")
        raise _unusable(
            msg("{source} cannot be restored: {cause}.", source=source, cause=cause)
        ) from error


def _unusable(cause: str) -> InputError:
    return InputError(cause, msg("Nothing was changed. Choose another backup."))
