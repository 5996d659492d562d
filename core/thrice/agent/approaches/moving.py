"""Renaming or copying one file, which needs no script."""

import shutil
from pathlib import PurePosixPath

from thrice.agent.approaches.base import Draft, Turn
from thrice.agent.context.brief import Brief
from thrice.agent.desk import Desk
from thrice.errors import BadReply


def move(desk: Desk, brief: Brief, _: Turn, *, keep_original: bool) -> Draft:
    old, new = brief.route.named[0], brief.route.new[0]
    source, target = desk.workspace.resolve(old), desk.workspace.resolve(new)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if keep_original:
            shutil.copy2(source, target)
        else:
            # A link is renamed itself, and not the file that it leads to.
            place = PurePosixPath(old)
            (desk.workspace.resolve(str(place.parent)) / place.name).rename(target)
    except OSError as error:
        raise BadReply(f"{new} cannot be written: {error.strerror}.") from error
    desk.recorder.step(f"{'Copied' if keep_original else 'Renamed'} {old} to {new}")
    return Draft()
