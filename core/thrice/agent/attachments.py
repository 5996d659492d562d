"""Files from outside the folder, which a run may read but does not bring into it."""

import shutil

from thrice.agent.desk import Desk
from thrice.errors import InputError
from thrice.workspace import ChangeSet


def attach(desk: Desk) -> None:
    for name, path in desk.request.attachments.items():
        try:
            shutil.copyfile(path, desk.workspace.resolve(name))
        except OSError as error:
            raise InputError(
                f"{path} cannot be read: {error.strerror}.", "Leave it out."
            ) from error


def without_attachments(desk: Desk) -> ChangeSet:
    """The copy's changes. An edited attachment is offered as a new file of the folder."""
    changes, attached = desk.workspace.changes(), desk.request.attachments
    kept = [
        c for c in changes if c.path not in attached or c.after != attached[c.path].read_bytes()
    ]
    return ChangeSet(kept, changes.vacated)
