"""Putting stored changes into a scratch copy."""

from thrice.workspace import ChangeSet, Workspace, applying
from thrice.workspace.entries import digest_of


def lay(workspace: Workspace, changes: ChangeSet, remedy: str = "") -> None:
    """Raises `Conflict`, and changes nothing, if their files are no longer as they were."""
    wishes = {change.path: change.entries() for change in changes}
    contents = {digest_of(c.after): c.after for c in changes if c.after is not None}
    steps = applying.plan(workspace.path, wishes, changes.vacated, remedy)
    applying.carry_out(workspace.path, steps, lambda entry: contents[entry.digest])
