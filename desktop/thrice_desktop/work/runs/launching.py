"""Starts runs and follows them, on the bridge's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from thrice.agent.execution.request import RunOptions
from thrice.agent.loop.review import CODE_ANGLES
from thrice.agent.runs.run import Run
from thrice.app import Thrice
from thrice.events import RunResumed, RunStarted
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Report
from thrice_desktop.state import Draft
from thrice_desktop.widgets import Action
from thrice_desktop.work.thread.turn_history import thread_of

Begin = Callable[[RunOptions], Run]


@dataclass(frozen=True)
class Launch:
    """`begin` is given what every run from the window needs. `begun` runs on the GUI thread."""

    begin: Begin
    begun: Action | None = None
    allow_large: bool = False


def follow(
    thrice: Thrice, begin: Begin, allow_large: bool, report: Report, stop: StopSignal
) -> None:
    """Reports the `Run`, its `Thread`, and each event until it has ended."""
    report(run := begin({"attended": True, "allow_large": allow_large}))
    with stop.interrupting(run.stop):
        for number, event in enumerate(run):
            if number == 0:
                report(thread_of(thrice, run.id))
                if isinstance(event, RunResumed):
                    report([each for each in thrice.events(run.id) if each.seq < event.seq])
            report(event)


def whole_text(draft: Draft) -> str:
    """Only Do takes goals one by one. The other modes read all the boxes as one text."""
    return "\n".join(filter(str.strip, draft.goals))


def start_draft(thrice: Thrice, draft: Draft, folder: Path | None, given: RunOptions) -> Run:
    chosen = {"files", "quick", "temperature", "cache", "memory", "approval"}
    options: dict[str, Any] = {**draft.model_dump(include=chosen), **given}
    goals = [goal for goal in draft.goals if goal.strip()]
    if draft.mode == "review":
        own = filter(None, map(str.strip, whole_text(draft).splitlines()))
        options |= {"diff": draft.diff, "angles": [*draft.angles, *own]}
    elif draft.mode == "ask":
        goals = [whole_text(draft)] if goals else []
    else:
        options |= {"done_when": draft.done_when, "protect": draft.protect}
    if draft.agent:
        agent = thrice.agents.get(draft.agent).changed(mode=draft.mode)
        if draft.mode == "review":
            names = ", ".join(Path(file).name for file in draft.files)
            goals = [f"Review {names or ('the diff' if draft.diff else 'the folder')}"]
        return thrice.agents.run(agent, goals, folder, **options)
    if draft.mode == "review":
        return thrice.review(folder, **options)
    if draft.mode == "ask":
        return thrice.ask(whole_text(draft), folder, **options)
    return thrice.run(goals or [""], folder, **options)


def draft_of(started: RunStarted) -> Draft:
    """What the composer would have held to start this run."""
    known = {key: value for key, value in started.request.items() if key in Draft.model_fields}
    known |= {"mode": started.mode, "goals": [*started.goals], "agent": agent_of(started)}
    draft = Draft.model_validate(known)
    usual = tuple(angle for angle in draft.angles if angle in CODE_ANGLES)
    own = "\n".join(angle for angle in draft.angles if angle not in CODE_ANGLES)
    goals = (own,) if draft.mode == "review" else draft.goals
    return draft.model_copy(update={"goals": goals, "angles": usual})


def agent_of(started: RunStarted) -> str | None:
    persona = started.request.get("persona")
    return str(persona["name"]) if isinstance(persona, dict) else None
