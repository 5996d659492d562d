"""When an earlier run's result can stand in for a new one."""

import json
from collections.abc import Sequence
from importlib.metadata import version

from thrice.agent.execution.context import RunContext
from thrice.agent.execution.instructions import instructions_for
from thrice.agent.execution.tooling import may_use_tools
from thrice.memory import Recalled
from thrice.workspace.path_entries import digest_of

_NO_BEARING = {"yes", "allow_delete", "cache", "allow_large", "attended", "approval", "spare"}
_NO_BEARING |= {"thread", "follows"}  # `earlier` holds all that a reply is told


def cache_key(run: RunContext, memories: Sequence[Sequence[Recalled]]) -> str | None:
    """Covers all that shapes a result. The cache holds no text: the earlier run has it."""
    if not run.request.needs_model:
        return None  # its script is as quick as the cache
    if may_use_tools(run):
        return None  # a tool's answer goes stale
    ingredients = [
        version("thrice"),
        run.request.model_dump(mode="json", exclude=_NO_BEARING),
        run.workspace.fingerprint(),
        run.workspace.changes().fingerprint,  # the attachments
        run.settings.model_dump(mode="json", exclude={"theme"}),
        run.caller.info.digest,
        instructions_for(run.services, run.request.folder),
        [
            [(m.entry.id, m.entry.text, m.entry.details.get("checks")) for m in each]
            for each in memories
        ],
    ]
    return digest_of(json.dumps(ingredients, sort_keys=True).encode())
