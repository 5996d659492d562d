"""Renaming or copying one file, which needs no script."""

import re
import shutil
from dataclasses import replace
from pathlib import PurePosixPath

from thrice.agent.approaches.base import Draft, Turn, implausible
from thrice.agent.approaches.scripting import script
from thrice.agent.context.brief import Brief
from thrice.agent.execution.context import RunContext
from thrice.errors import BadReply

# The model's word alone is too little to take a file away against two scripts.
_SAYS_SO = re.compile(r"(?i)\b(?:rename|move) |重命名|改名|移动")


def move(run: RunContext, brief: Brief, _: Turn, *, keep_original: bool) -> Draft:
    old, new = brief.route.named[0], brief.route.new[0]
    source, target = run.workspace.resolve(old), run.workspace.resolve(new)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        if keep_original:
            shutil.copy2(source, target)
        else:
            # A link is renamed itself, and not the file that it leads to.
            place = PurePosixPath(old)
            (run.workspace.resolve(str(place.parent)) / place.name).rename(target)
    except OSError as error:
        raise BadReply(f"{new} cannot be written: {error.strerror}.") from error
    run.recorder.step(f"{'Copied' if keep_original else 'Renamed'} {old} to {new}")
    return Draft()


def rename_by_script(run: RunContext, brief: Brief, turn: Turn) -> Draft:
    """Scripts tend to copy and leave the original, and two of them would outvote the rename."""
    draft = script(run, brief, turn, "plain")
    (source,), (target,) = brief.route.named, brief.route.new
    original = run.workspace.read(source)
    is_copy = original is not None and original == run.workspace.read(target)
    if is_copy and _SAYS_SO.search(brief.goal):
        return replace(draft, suspicions=implausible(f"{source} was copied and not renamed."))
    return draft
