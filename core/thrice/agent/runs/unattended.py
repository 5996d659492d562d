"""What may be applied with nobody looking: by `--yes`, in continuous mode and by a job."""

import re
from collections import Counter
from collections.abc import Sequence

from thrice.agent.execution.request import RunRequest
from thrice.messages import msg
from thrice.workspace import ChangeSet
from thrice.workspace.comparing import listed
from thrice.workspace.path_entries import name_of


def why_held_back(request: RunRequest, changes: ChangeSet, doubts: Sequence[str]) -> str:
    """Empty if the changes can go through."""
    if doubts:
        return msg("The result has a doubt, so it was not applied.")
    if request.allow_delete:
        return ""
    overwritten = {loss.path for loss in changes.lost if loss.how == "overwritten"}
    going = overwritten.union(changes.deleted)
    text, namesakes = (
        "\n".join([*request.goals, *request.corrections]),
        Counter(map(name_of, going)),
    )
    unnamed = {
        path
        for path in going
        if path not in request.files
        and not _names(text, path)
        and not (namesakes[name_of(path)] == 1 and _names(text, name_of(path)))
    }
    # Naming a file as a move's target does not say that its content may go.
    unnamed |= overwritten.intersection(new for _, new in changes.moves)
    if not unnamed:
        return ""
    return msg("It was not applied, as it deletes or overwrites {paths}.", paths=listed(unnamed))


def _names(text: str, path: str) -> bool:
    """As a whole: `a.txt` is not named by `data.txt`, `old/a.txt` or `a.txt.bak`."""
    text = text.replace("\\", "/")
    whole = rf"(?<![\w./*-])(?:\./)?{re.escape(path)}(?![\w/*-]|\.\w)"
    return path.casefold() in text.casefold() and bool(re.search(whole, text, re.ASCII | re.I))
