"""How one run's changes are stored."""

import json
import os
import zipfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from thrice.errors import InputError, StorageError
from thrice.files import flush_folder, replacing, write_atomically
from thrice.messages import msg
from thrice.workspace.applying import Steps
from thrice.workspace.changes import ChangeSet
from thrice.workspace.copying import link_or_clone
from thrice.workspace.path_entries import PathEntry, Unread, remove
from thrice.workspace.serializing import dump_steps, load_steps, pack, unpack
from thrice.workspace.transaction import Arriving, Leaving, Transaction

FORMAT_VERSION = 2
CHANGES, APPLIED, UNFINISHED, REMOVED = "changes.zip", "applied.json", "unfinished.json", "removed"


class DamagedChanges(StorageError):
    """A file of the record cannot be read."""


@dataclass(frozen=True)
class Applied:
    """What Undo reverses. `hunks` names the files that are applied only in part."""

    steps: Steps = field(default_factory=dict)
    hunks: dict[str, list[int]] = field(default_factory=dict)


@dataclass(frozen=True)
class Unfinished:
    transaction: Transaction
    applied: Applied  # before it
    is_done: bool = False  # only its holding folder is left to clear away
    steps: Steps = field(default_factory=dict)  # in place of a transaction, in version 1


class Record:
    """A folder in the data folder.

    `changes.zip` holds both sides of each edit. `removed/` holds the unread files that Apply took
    away. `applied.json` holds the steps that Undo reverses. `unfinished.json` exists only while
    the user's folder is being changed.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def save_changes(self, folder: Path, changes: ChangeSet) -> None:
        manifest, contents = pack(changes.changed(folder=folder))
        self.path.mkdir(parents=True, exist_ok=True, mode=0o700)
        with replacing(self.path / CHANGES) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr("manifest.json", _versioned(**manifest))
            for digest, content in contents.items():
                archive.writestr(digest, content)

    def changes(self) -> tuple[Path, ChangeSet]:
        """The user's folder and the changes to it, each checked against its digest."""
        if not (self.path / CHANGES).exists():
            raise InputError(
                msg("No changes are stored for run {name}.", name=self.path.name),
                msg("It made none, or they were rejected or have expired. Run the goal again."),
            )
        with self._reading(), zipfile.ZipFile(self.path / CHANGES) as archive:
            manifest = self._parse(archive.read("manifest.json"))
            return Path(manifest["folder"]), unpack(manifest, set(archive.namelist()), archive.read)

    def applied(self) -> Applied:
        if not (self.path / APPLIED).exists():
            return Applied()
        with self._reading():
            stored = self._parse((self.path / APPLIED).read_bytes())
            return Applied(load_steps(stored["steps"]), stored.get("hunks", {}))

    def is_turned_down(self) -> bool:
        """Settled with nothing applied. It is asked of every record, so it parses no long list."""
        with suppress(DamagedChanges, FileNotFoundError):
            return (self.path / APPLIED).stat().st_size < 100 and not self.applied().steps
        return False

    def save_applied(self, applied: Applied) -> None:
        stored = _versioned(steps=dump_steps(applied.steps), hunks=applied.hunks)
        write_atomically(self.path / APPLIED, stored)

    def save_unfinished(self, unfinished: Unfinished) -> None:
        intent = _versioned(
            **vars(unfinished.transaction),
            applied=dump_steps(unfinished.applied.steps),
            hunks=unfinished.applied.hunks,
            is_done=unfinished.is_done,
        )
        write_atomically(self.path / UNFINISHED, intent)

    def unfinished(self) -> Unfinished | None:
        if not (self.path / UNFINISHED).exists():
            return None
        with self._reading():
            intent = self._parse((self.path / UNFINISHED).read_bytes())
            applied = Applied(load_steps(intent["applied"]), intent.get("hunks", {}))
            if intent["version"] == 1:
                return Unfinished(Transaction(), applied, steps=load_steps(intent["steps"]))
            transaction = Transaction(
                intent["holding"],
                [Leaving(*each) for each in intent["leaving"]],
                [Arriving(*each) for each in intent["arriving"]],
            )
            return Unfinished(transaction, applied, intent["is_done"])

    def finish(self) -> None:
        """A removed file that is back in the user's folder is kept no longer."""
        away = {old.digest for old, _ in self.applied().steps.values() if old}
        for file in self.path.glob(f"{REMOVED}/*"):
            if file.name not in away:
                remove(file)
        (self.path / UNFINISHED).unlink()
        flush_folder(self.path)

    def _parse(self, content: bytes) -> Any:
        stored = json.loads(content)
        if stored["version"] > FORMAT_VERSION:
            raise StorageError(
                msg("{source} is from a newer Thrice.", source=self.path), msg("Upgrade Thrice.")
            )
        return stored

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
            raise DamagedChanges(
                msg(
                    "The stored changes in {path} are damaged: {error}.",
                    path=self.path,
                    error=error,
                ),
                msg(
                    "Restore a backup, or erase the run with `thrice runs delete {name}`.",
                    name=self.path.name,
                ),
            ) from error


class StoredContents:
    """Every content that a record can put into the user's folder."""

    def __init__(self, record: Record, changes: ChangeSet, *hunks: Mapping[str, list[int]]) -> None:
        parts = [c.with_hunks(each[c.path]) for each in hunks for c in changes if c.path in each]
        self._removed = record.path / REMOVED
        self._held = {
            entry.digest: content
            for change in (*changes, *parts)
            for entry, content in zip(change.entries(), (change.before, change.after), strict=True)
            if entry and content is not None and not isinstance(content, Unread)
        }

    def read(self, entry: PathEntry) -> bytes:
        return self._held[entry.digest]

    def holds(self, entry: PathEntry) -> bool:
        return entry.digest in self._held or (self._removed / entry.digest).is_file()

    def keep(self, entry: PathEntry, file: Path) -> None:
        """On the same disk this takes no time and no space, however large the file."""
        if not self.holds(entry):
            self._removed.mkdir(exist_ok=True)
            remove(incoming := self._removed / ".thrice-incoming")
            link_or_clone(file, incoming)
            incoming.replace(self._removed / entry.digest)
            flush_folder(self._removed)

    def write(self, entry: PathEntry, file: Path) -> None:
        if entry.is_link:
            file.symlink_to(os.fsdecode(self.read(entry)))
        elif entry.digest in self._held:
            with file.open("xb") as stream:
                stream.write(self.read(entry))
                stream.flush()
                os.fsync(stream.fileno())
        else:
            link_or_clone(self._removed / entry.digest, file)


def _versioned(**fields: object) -> bytes:
    return json.dumps({"version": FORMAT_VERSION, **fields}).encode()
