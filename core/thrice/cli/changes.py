"""A run's changes, hunk by hunk."""

from thrice.cli.common import AsJson, opened, print_json, say
from thrice.cli.run import RunId
from thrice.errors import InputError
from thrice.text import storable

_COLOURS = {"+": "green", "-": "red", "@": "cyan"}


def diff(run_id: RunId, as_json: AsJson = False) -> None:
    """Show a run's changes, with the names that `apply --hunk` takes."""
    with opened() as thrice:
        changes, applied = thrice.changes(run_id), thrice.applied(run_id)
    files = []
    for change in changes:
        placed = applied.get(change.path, [])
        is_whole = change.path in applied and len(placed) == len(change.hunks)
        if as_json:
            hunks = [
                {"index": hunk.index, "text": hunk.text, "applied": hunk.index in placed}
                for hunk in change.hunks
            ]
            about = {"path": storable(change.path), "kind": change.kind, "applied": is_whole}
            files.append(about | {"diff": change.unified(), "hunks": hunks})
            continue
        labels = (
            f"  {change.path}:{hunk.index}{' (applied)' if hunk.index in placed else ''}"
            for hunk in change.hunks
        )
        for line in change.unified().removesuffix("\n").split("\n"):
            label = next(labels, "") if line.startswith("@@") else ""
            say(line.removesuffix("\r") + label, _COLOURS.get(line[:1]))
    if as_json:
        print_json(files)
    elif not changes:
        say(f"Run {run_id} has no changes.")


def parse_hunks(names: list[str] | None) -> dict[str, list[int]] | None:
    hunks: dict[str, list[int]] = {}
    for name in names or ():
        path, _, index = name.rpartition(":")
        if not (path and index.isdecimal() and len(index) < 10):
            raise InputError(f"{name!r} names no hunk.", "Write PATH:N, as `thrice diff` shows it.")
        hunks.setdefault(path, []).append(int(index))
    return hunks or None
