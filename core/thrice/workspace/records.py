"""How one run's changes are stored."""

import json
import zipfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from thrice.errors import InputError, StorageError
from thrice.files import flush_folder, replacing, write_atomically
from thrice.workspace.applying import Plan, Step
from thrice.workspace.changes import ChangeSet, FileChange
from thrice.workspace.entries import Entry, digest_of

FORMAT_VERSION = 1
CHANGES, APPLIED, UNFINISHED = "changes.zip", "applied.json", "unfinished.json"


class DamagedChanges(StorageError):
    """A file of the record cannot be read."""


@dataclass(frozen=True)
class Applied:
    """What Undo reverses. `hunks` names the files that are applied only in part."""

    steps: Plan = field(default_factory=dict)
    hunks: dict[str, list[int]] = field(default_factory=dict)


class Record:
    """A folder of three files.

    `changes.zip` holds both sides of every change, and so is the backup too. `applied.json` holds
    the steps that Undo reverses. `unfinished.json` exists only while files are being written.
    """

    def __init__(self, path: Path) -> None:
        self.path = path

    def save_changes(self, folder: Path, changes: ChangeSet) -> None:
        manifest = _versioned(
            folder=str(folder),
            steps=_dump({change.path: change.entries() for change in changes}),
            vacated=changes.vacated,
        )
        sides = {side for change in changes for side in (change.before, change.after) if side}
        self.path.mkdir(parents=True, exist_ok=True, mode=0o700)
        with replacing(self.path / CHANGES) as file, zipfile.ZipFile(file, "w") as archive:
            archive.writestr("manifest.json", manifest)
            for content in sides:
                archive.writestr(digest_of(content), content)

    def changes(self) -> tuple[Path, ChangeSet]:
        """The user's folder and the changes to it, each checked against its digest."""
        if not (self.path / CHANGES).exists():
            raise InputError(
                f"No changes are stored for run {self.path.name}.",
                "It made none, or they were rejected or have expired. Run the goal again.",
            )
        with self._reading(), zipfile.ZipFile(self.path / CHANGES) as archive:
            manifest = self._parse(archive.read("manifest.json"))
            steps = _load(manifest["steps"])
            read = cache(archive.read)  # a moved file is held once
            changes = [_change(path, step, read) for path, step in steps.items()]
            return Path(manifest["folder"]), ChangeSet(changes, manifest["vacated"])

    def applied(self) -> Applied:
        if not (self.path / APPLIED).exists():
            return Applied()
        with self._reading():
            stored = self._parse((self.path / APPLIED).read_bytes())
            return Applied(_load(stored["steps"]), stored.get("hunks", {}))

    def begin(self, steps: Plan) -> None:
        applied = self.applied()
        intent = _versioned(steps=_dump(steps), applied=_dump(applied.steps), hunks=applied.hunks)
        write_atomically(self.path / UNFINISHED, intent)

    def unfinished(self) -> tuple[Plan, Applied, int] | None:
        """The steps that were begun, what was applied before them, and when they began."""
        path = self.path / UNFINISHED
        if not path.exists():
            return None
        with self._reading():
            intent = self._parse(path.read_bytes())
            applied = Applied(_load(intent["applied"]), intent.get("hunks", {}))
            return _load(intent["steps"]), applied, path.stat().st_mtime_ns

    def save_applied(self, applied: Applied) -> None:
        stored = _versioned(steps=_dump(applied.steps), hunks=applied.hunks)
        write_atomically(self.path / APPLIED, stored)

    def finish(self, applied: Applied) -> None:
        if applied != self.applied():
            self.save_applied(applied)
        (self.path / UNFINISHED).unlink()
        flush_folder(self.path)

    def _parse(self, content: bytes) -> Any:
        stored = json.loads(content)
        if stored["version"] > FORMAT_VERSION:
            raise StorageError(f"{self.path} is from a newer Thrice.", "Upgrade Thrice.")
        return stored

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            yield
        except (OSError, ValueError, LookupError, TypeError, zipfile.BadZipFile) as error:
            raise DamagedChanges(
                f"The stored changes in {self.path} are damaged: {error}.",
                f"Restore a backup, or erase the run with `thrice runs delete {self.path.name}`.",
            ) from error


def _change(path: str, step: Step, read: Callable[[str], bytes]) -> FileChange:
    def content(entry: Entry | None) -> bytes | None:
        if entry is None:
            return None
        if entry.digest in ("", digest_of(b"")):
            return b""
        if digest_of(stored := read(entry.digest)) != entry.digest:
            raise ValueError(f"{path} does not match its digest")
        return stored

    old, new = step
    return FileChange(
        path,
        content(old),
        content(new),
        old.mode if old else FileChange.before_mode,
        new.mode if new else FileChange.after_mode,
        new.mtime_ns if new else None,
    )


def _versioned(**fields: object) -> bytes:
    return json.dumps({"version": FORMAT_VERSION, **fields}).encode()


def _dump(steps: Mapping[str, Step]) -> dict[str, object]:
    return {
        path: [entry and [entry.mode, entry.digest, entry.mtime_ns] for entry in step]
        for path, step in steps.items()
    }


def _load(stored: Mapping[str, Any]) -> Plan:
    return {path: (old and Entry(*old), new and Entry(*new)) for path, (old, new) in stored.items()}
