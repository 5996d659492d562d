"""What an agent takes along to carry on elsewhere: what it learned, and how far it got."""

import json
import tempfile
from pathlib import Path
from typing import Any

from thrice.agent.execution.services import Services
from thrice.agents.agent import Agent, MetGoal
from thrice.errors import InputError
from thrice.events import GoalFinished, GoalStarted
from thrice.memory import SHARED, ImportReport, Kind, Selection
from thrice.messages import msg

_CARRIED: tuple[Kind, ...] = ("fact", "rule", "lesson", "example")


def runs_of(services: Services, agent: Agent) -> list[str]:
    """The newest first."""
    rows = services.journal.database.query(
        "SELECT runs.id FROM runs JOIN events ON run_id = runs.id AND seq = 1"
        " WHERE json_valid(body) AND json_extract(body, '$.request.persona.name') = ?"
        " AND json_extract(body, '$.request.replay') IS NULL ORDER BY started_at DESC",
        [agent.name],
    )
    return [row[0] for row in rows]


def met_goals(services: Services, agent: Agent) -> tuple[MetGoal, ...]:
    """Of its own goals, while some are still open. Unapplied changes do not travel."""
    answers = {each.goal: each.answer for each in agent.met}
    for run_id in runs_of(services, agent)[:1]:
        if services.journal.run(run_id).changes in ("none", "applied"):
            events = services.journal.events_if_sound(run_id)
            texts = {e.goal: e.text for e in events if isinstance(e, GoalStarted)}
            ends = (e for e in events if isinstance(e, GoalFinished))
            answers |= {texts[e.goal]: e.answer for e in ends if e.status.endswith("verified")}
    met = tuple(MetGoal(goal=goal, answer=answers[goal]) for goal in agent.goals if goal in answers)
    return met if len(met) < len(agent.goals) else ()


def memory_of(services: Services, agent: Agent) -> list[dict[str, Any]]:
    """Its own namespace, or else what came of its runs. The rest of memory stays at home."""
    own = None if agent.namespace == SHARED else agent.namespace
    runs = set(runs_of(services, agent))
    with tempfile.TemporaryDirectory(dir=services.home, prefix=".thrice-") as folder:
        path = Path(folder, "memory.jsonl")
        services.memory.export(path, Selection(own, ("active", "candidate"), _CARRIED))
        entries = [json.loads(line) for line in path.read_bytes().splitlines()]
    return [
        entry
        for entry in entries
        if (entry["namespace"] == own if own else entry["source"]["run_id"] in runs)
    ]


def restore_memory(
    services: Services, entries: object, namespace: str, approved: bool
) -> ImportReport:
    """Text from a file is no rule until the user says so: until then, only facts are in use."""
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise InputError(
            msg("The agent's memory is not a list of entries."), msg("Export it again.")
        )
    waiting = {"state": "candidate", "pinned": False, "source": {"origin": "file"}}
    lines = [
        entry | {"used_in": []} | ({} if approved or entry.get("kind") == "fact" else waiting)
        for entry in entries
        if entry.get("kind") in _CARRIED
    ]
    with tempfile.TemporaryDirectory(dir=services.home, prefix=".thrice-") as folder:
        path = Path(folder, "memory.jsonl")
        path.write_text("".join(f"{json.dumps(line, default=str)}\n" for line in lines), "ascii")
        return services.memory.import_export(path, namespace)
