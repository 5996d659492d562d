"""Stores each event of a run, and then shows it."""

import threading
from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from pydantic import JsonValue

from thrice.agent.execution.meter import Meter
from thrice.events import (
    AttemptJudged,
    AttemptStarted,
    ContextChosen,
    Event,
    GoalRead,
    GoalStarted,
    Phase,
    PhaseChanged,
    Source,
    StepFinished,
    SuggestionMade,
    TextStreamed,
)
from thrice.journal import Journal
from thrice.journal.runs import AnyEvent
from thrice.messages import with_templates
from thrice.progress import Progress
from thrice.text import cut_middle

Publish = Callable[[Event], None]
_STORED_OUTPUT_TOKENS = 4000
# A weak password, such as "postgres", may also be in the names that a run is found again by.
_NAMES = ("type", "status", "changes", "folder", "namespace", "files")
_STORY = (
    GoalStarted
    | GoalRead
    | ContextChosen
    | AttemptStarted
    | StepFinished
    | AttemptJudged
    | SuggestionMade
)


class Recorder:
    """A resumed run retraces its goal. What `told` holds already is not recorded twice."""

    def __init__(
        self,
        journal: Journal,
        run_id: str,
        publish: Publish,
        meter: Meter,
        redact: Callable[[JsonValue], JsonValue],
        told: Sequence[Event] = (),
    ) -> None:
        self.run_id = run_id
        self.goal = 1
        self.attempt: int | None = None
        self.attempts_made = 0  # at this goal
        self.sources: tuple[Source, ...] = ()  # of this goal
        self._journal, self._publish, self._meter, self._redact = journal, publish, meter, redact
        self._told = Counter(_gist(event) for event in told if isinstance(event, _STORY))
        self._lock = threading.Lock()  # a message is recorded from the user's thread
        self._seq = 0
        self._prompt_id: int | None = None

    def start_goal(self, number: int, text: str) -> None:
        self.goal, self.attempt, self.attempts_made, self.sources = number, None, 0, ()
        self.record(GoalStarted(goal=number, text=text))

    def start_attempt(self) -> int:
        self.attempt = self.attempts_made = self.attempts_made + 1
        return self.attempt

    def tell_again(self) -> None:
        self._told.clear()

    def as_stored(self, event: AnyEvent) -> AnyEvent:
        """Without the user's keys."""
        fields = event.model_dump(mode="json")
        if (safe := self._redact(fields)) == fields:
            return event
        record = with_templates(_with_names(safe, fields), event.model_dump())
        return event.model_validate(record)  # type: ignore[return-value]

    def record(self, event: Event) -> None:
        event = self.as_stored(event)
        if isinstance(event, ContextChosen):
            self.sources = event.sources
        if self._told and self._told[gist := _gist(event)] > 0:
            self._told[gist] -= 1
            return
        if isinstance(event, StepFinished) and event.attempt:
            self._meter.steps += 1
        with self._lock:
            self.show(self._journal.append(self.run_id, event))

    def show(self, stored: Event) -> None:
        self._seq = stored.seq
        self._publish(stored)

    def stream(self, text: str) -> None:
        self._publish(TextStreamed(run_id=self.run_id, seq=self._seq, text=text))

    def phase(self, phase: Phase, estimate_seconds: float | None = None) -> None:
        self.record(PhaseChanged(phase=phase, estimate_seconds=estimate_seconds))

    def recognising(self, page: Progress) -> None:
        pages = page.done or 0, page.total or 1
        self.record(PhaseChanged(phase="recognising", label=page.label, pages=pages))

    def redacted(self, text: str) -> str:
        return str(self._redact(text))

    def keep_prompt(self, text: str) -> int:
        self._prompt_id = self._journal.keep_prompt(self.run_id, self.redacted(text))
        return self._prompt_id

    def step(self, summary: str, *, ok: bool = True, script: str = "", output: str = "") -> None:
        """A step opens to the prompt that led to it, if there was one since the last step."""
        prompt_id, self._prompt_id = self._prompt_id, None
        self.record(
            StepFinished(
                goal=self.goal,
                attempt=self.attempt,
                summary=summary,
                ok=ok,
                script=script,
                output=cut_middle(self.redacted(output), _STORED_OUTPUT_TOKENS),
                prompt_id=prompt_id,
            )
        )


def _with_names(safe: Any, fields: dict[str, Any]) -> dict[str, Any]:
    names = {name: fields[name] for name in _NAMES if name in fields}
    if "request" in fields:
        names["request"] = _with_names(safe["request"], fields["request"])
    return {**safe, **names}


def _gist(event: Event) -> str:
    return event.model_dump_json(exclude={"seq", "run_id", "at", "prompt_id"})
