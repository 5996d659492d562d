"""Changes as JSON, beside the contents that it names by their digests."""

from collections.abc import Callable, Collection, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from thrice.messages import msg
from thrice.workspace.changes import ChangeSet, FileChange
from thrice.workspace.path_entries import EMPTY, PathEntry, Step, Unread, digest_of


def pack(changes: ChangeSet) -> tuple[dict[str, Any], dict[str, bytes]]:
    """The content of a moved file is left out: it never leaves the user's folder."""
    moves = dict(changes.moves)
    targets, contents = set(moves.values()), {}
    for change in changes:
        sides = zip(change.entries(), (change.before, change.after), (moves, targets), strict=True)
        for entry, content, moved in sides:
            is_needed = entry and (entry.is_link or change.path not in moved)
            if entry and content and is_needed and not isinstance(content, Unread):
                contents[entry.digest] = content
    manifest = {
        "folder": changes.folder and str(changes.folder),
        "steps": dump_steps({change.path: change.entries() for change in changes}),
        "vacated": changes.vacated,
        "fates": {change.path: change.fate for change in changes if change.fate},
        "moves": moves,
        "folder_moves": changes.folder_moves,
        "inputs": {path: _dump(entry) for path, entry in changes.inputs.items()},
        "series": changes.series,
    }
    return manifest, contents


def unpack(
    manifest: Mapping[str, Any], held: Collection[str], read: Callable[[str], bytes]
) -> ChangeSet:
    """Raises ValueError for a content that does not match its digest."""

    @cache
    def checked(digest: str) -> bytes:
        if digest_of(stored := read(digest)) != digest:
            raise ValueError(msg("a file does not match its digest"))
        return stored

    def content(entry: PathEntry | None) -> bytes | None:
        if entry is None or entry.digest in ("", EMPTY):
            return b"" if entry else None
        return checked(entry.digest) if entry.digest in held else Unread(entry.digest, entry.size)

    fates, steps = manifest.get("fates", {}), load_steps(manifest["steps"])
    return ChangeSet(
        (FileChange.of(path, step, content, fates.get(path, "")) for path, step in steps.items()),
        manifest["vacated"],
        moves=manifest.get("moves"),
        folder_moves=manifest.get("folder_moves"),
        inputs={path: PathEntry(*entry) for path, entry in manifest.get("inputs", {}).items()},
        series=((folder, suffix) for folder, suffix in manifest.get("series", ())),
        folder=Path(manifest["folder"]) if manifest["folder"] else None,
    )


def dump_steps(steps: Mapping[str, Step]) -> dict[str, object]:
    return {path: [entry and _dump(entry) for entry in step] for path, step in steps.items()}


def load_steps(stored: Mapping[str, Any]) -> dict[str, Step]:
    return {
        path: (old and PathEntry(*old), new and PathEntry(*new))
        for path, (old, new) in stored.items()
    }


def _dump(entry: PathEntry) -> list[object]:
    return [entry.mode, entry.digest, entry.mtime_ns, entry.size]
