"""When an earlier run's result can stand in for a new one."""

import hashlib
import json
from collections.abc import Sequence
from importlib.metadata import version

from thrice.agent.desk import Desk
from thrice.memory import Recalled


def cache_key(desk: Desk, memories: Sequence[Sequence[Recalled]]) -> str:
    """Covers all that shapes a result. The cache holds no text: the earlier run has it."""
    ingredients = [
        version("thrice"),
        desk.request.model_dump(mode="json", exclude={"yes", "cache", "allow_large"}),
        desk.workspace.fingerprint(),
        desk.workspace.changes().fingerprint,  # the attachments
        desk.settings.model_dump(mode="json", exclude={"theme"}),
        desk.caller.info.digest,
        [[(found.entry.id, found.entry.text) for found in each] for each in memories],
    ]
    return hashlib.sha256(json.dumps(ingredients, sort_keys=True).encode()).hexdigest()
