"""Files from outside the folder, which a run may read but does not bring into it."""

from collections.abc import Mapping

from thrice.agent.execution.context import RunContext
from thrice.errors import InputError, reason_of
from thrice.messages import msg
from thrice.workspace import ChangeSet


def attach(run: RunContext) -> dict[str, bytes]:
    """Returns each original. An edited one that an earlier task left in the copy stays."""
    originals = {}
    for name, path in run.request.attachments.items():
        try:
            originals[name] = path.read_bytes()
            if not run.workspace.exists(name):
                run.workspace.write(name, originals[name])
        except OSError as error:
            raise InputError(
                msg("{path} cannot be read: {reason}.", path=path, reason=reason_of(error)),
                msg("Leave it out."),
            ) from error
    return originals


def without_attachments(changes: ChangeSet, originals: Mapping[str, bytes]) -> ChangeSet:
    """An edited attachment is offered as a new file of the folder."""
    kept = [c for c in changes if c.path not in originals or c.after != originals[c.path]]
    paths = {change.path for change in kept}
    moves = {old: new for old, new in changes.moves if new in paths}
    return changes.changed(changes=kept, moves=moves)
