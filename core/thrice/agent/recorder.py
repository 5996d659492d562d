"""Stores each event of a run, and then shows it."""

from thrice.agent.run import Publish
from thrice.events import Event, Phase, PhaseChanged, StepFinished, TextStreamed
from thrice.journal import Journal
from thrice.text import cut_middle

_STORED_OUTPUT_TOKENS = 4000


class Recorder:
    def __init__(self, journal: Journal, run_id: str, publish: Publish) -> None:
        self.run_id = run_id
        self.goal = 1
        self.attempt: int | None = None
        self._journal = journal
        self._publish = publish
        self._seq = 0
        self._prompt_id: int | None = None

    def record(self, event: Event) -> None:
        stored = self._journal.append(self.run_id, event)
        self._seq = stored.seq
        self._publish(stored)

    def stream(self, text: str) -> None:
        self._publish(TextStreamed(run_id=self.run_id, seq=self._seq, text=text))

    def phase(self, phase: Phase, estimate_seconds: float | None = None) -> None:
        self.record(PhaseChanged(phase=phase, estimate_seconds=estimate_seconds))

    def keep_prompt(self, text: str) -> int:
        self._prompt_id = self._journal.keep_prompt(self.run_id, text)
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
                output=cut_middle(output, _STORED_OUTPUT_TOKENS),
                prompt_id=prompt_id,
            )
        )
