"""Starts runs and follows them, on the bridge's thread."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from thrice.agent.desk import Approve
from thrice.agent.review import CODE_ANGLES
from thrice.agent.run import Run
from thrice.app import Thrice
from thrice.events import RunStarted
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Report
from thrice_desktop.state import Draft

Begin = Callable[[Approve], Run]


@dataclass
class ScriptRequest:
    """A script that would run with no sandbox. The run waits for the answer."""

    script: str
    allowed: bool = False
    answered: threading.Event = field(default_factory=threading.Event)

    def answer(self, allowed: bool) -> None:
        self.allowed = allowed
        self.answered.set()


def follow(begin: Begin, report: Report, stop: StopSignal) -> None:
    """Reports each event and each `ScriptRequest` until the run has ended."""

    def approve(script: str) -> bool:
        request = ScriptRequest(script)
        report(request)
        with stop.interrupting(request.answered.set):
            request.answered.wait()
        stop.raise_if_set()
        return request.allowed

    run = begin(approve)
    with stop.interrupting(run.stop):
        for event in run:
            report(event)


def start_draft(
    thrice: Thrice, draft: Draft, folder: Path | None, allow_large: bool, approve: Approve
) -> Run:
    options: dict[str, Any] = draft.model_dump(
        include={"files", "quick", "temperature", "cache", "memory"}
    )
    options |= {"allow_large": allow_large, "approve": approve}
    if draft.mode == "review":
        own = filter(None, map(str.strip, draft.goals[0].splitlines()))
        return thrice.review(folder, diff=draft.diff, angles=[*draft.angles, *own], **options)
    if draft.mode == "ask":
        return thrice.ask(draft.goals[0], folder, **options)
    goals = [goal for goal in draft.goals if goal.strip()] or [""]
    return thrice.run(goals, folder, done_when=draft.done_when, protect=draft.protect, **options)


def draft_of(started: RunStarted) -> Draft:
    """What the composer would have held to start this run."""
    known = {key: value for key, value in started.request.items() if key in Draft.model_fields}
    draft = Draft.model_validate(known | {"mode": started.mode, "goals": started.goals})
    usual = tuple(angle for angle in draft.angles if angle in CODE_ANGLES)
    own = "\n".join(angle for angle in draft.angles if angle not in CODE_ANGLES)
    goals = (own,) if draft.mode == "review" else draft.goals
    return draft.model_copy(update={"goals": goals, "angles": usual})
