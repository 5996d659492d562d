"""A run's changes, hunk by hunk."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from thrice.cli.common import AsJson, opened, print_json, say
from thrice.cli.run import RunId
from thrice.cli.run_output import DIFF_STYLES
from thrice.errors import InputError
from thrice.text import storable

if TYPE_CHECKING:
    from thrice.app import Thrice


def diff(run_id: RunId, as_json: AsJson = False) -> None:
    """Show a run's changes, with the names that `apply --hunk` takes."""
    with opened() as thrice:
        print_json(list(_described(thrice, run_id))) if as_json else show_changes(thrice, run_id)


def show_changes(thrice: "Thrice", run_id: str) -> None:
    changes, applied = thrice.changes(run_id), thrice.applied(run_id)
    for line in changes.overview():
        say(line, None if line.startswith("moved") else "bold red")
    for change in changes.edits:
        placed = applied.get(change.path, [])
        labels = (
            f"  {change.path}:{hunk.index}{' (applied)' if hunk.index in placed else ''}"
            for hunk in change.hunks
        )
        for line in change.unified().removesuffix("\n").split("\n"):
            label = next(labels, "") if line.startswith("@@") else ""
            say(line.removesuffix("\r") + label, DIFF_STYLES.get(line[:1]))
    if not changes:
        say(f"Run {run_id} has no changes.")


def _described(thrice: "Thrice", run_id: str) -> Iterator[dict[str, object]]:
    changes, applied = thrice.changes(run_id), thrice.applied(run_id)
    targets, lost = dict(changes.moves), dict(changes.lost)
    sources = {new: old for old, new in changes.moves}
    for change in changes:
        placed = applied.get(change.path, [])
        yield {
            "path": storable(change.path),
            "kind": change.kind,
            "moved_to": storable(targets.get(change.path, "")) or None,
            "moved_from": storable(sources.get(change.path, "")) or None,
            "lost": lost.get(change.path),
            "applied": change.path in applied and len(placed) == len(change.hunks),
            "diff": change.unified(),
            "hunks": [
                {"index": hunk.index, "text": hunk.text, "applied": hunk.index in placed}
                for hunk in change.hunks
            ],
        }


def parse_hunks(names: list[str] | None) -> dict[str, list[int]] | None:
    hunks: dict[str, list[int]] = {}
    for name in names or ():
        path, _, index = name.rpartition(":")
        if not (path and index.isdecimal() and len(index) < 10):
            raise InputError(f"{name!r} names no hunk.", "Write PATH:N, as `thrice diff` shows it.")
        hunks.setdefault(path, []).append(int(index))
    return hunks or None
