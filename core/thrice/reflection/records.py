"""What reflection and trials report. No record holds a text of the user's, only ids."""

from datetime import date, datetime
from typing import Literal

from pydantic import Field, computed_field

from thrice.events import Frozen, Words
from thrice.memory import Entry, State

Trigger = Literal["request", "low_score", "runs", "interval"]
Ending = Literal[
    "done", "gave_way", "out_of_time", "out_of_tokens", "on_battery", "stopped", "failed"
]
Reason = Literal[
    "learned",
    "passed_replay",
    "did_not_help",  # in the replay of the task that it came from
    "passed_retest",
    "failed_retest",
    "merged",
    "stale",
    "too_many",
    "contradicted",
]
Activity = Literal[
    "repair", "agreement", "review", "lessons", "what_if", "merging", "comparing", "inferring"
]
TrialKind = Literal["memory", "critique", "lesson", "models"]
Verdict = Literal["helps", "hurts", "no_difference", "too_few"]
Skip = Literal["files_changed", "not_kept", "own_solution", "could_not_run", "identical"]


class Score(Frozen):
    """All from 0 to 1. A metric that does not apply to the run is left out."""

    run_id: str
    total: float
    parts: dict[str, float]
    weights: dict[str, float]  # as they counted: they add up to 1


class Change(Frozen):
    entry_id: str
    reason: Reason
    before: State | None  # None for a new entry
    after: State


class Pass(Frozen):
    id: int
    at: datetime
    trigger: Trigger
    model: str
    ending: Ending = "stopped"  # which is also what a crash leaves
    problem: Words = ""  # why it failed
    exit_code: int = 0  # the problem's
    depth: int = 0  # of what it wrote: 1 is drawn from a run, 2 from such lessons, 3 from those
    runs: int = 0
    replays: int = 0
    changes: tuple[Change, ...] = ()
    allowed: int = 1  # how many entries it could change
    proposals: tuple[int, ...] = ()
    spared: tuple[Activity, ...] = ()  # left undone, as it has not paid
    tokens: int = 0
    seconds: float = 0
    undone: bool = False


class Decision(Frozen):
    """What an activity has lately cost and gained with a model, and what follows from that."""

    model: str
    activity: Activity
    tries: int
    gains: int
    tokens: int
    seconds: float
    verdict: Literal["too_few", "pays", "reduced"]


class Week(Frozen):
    start: date  # a Monday
    runs: int = 0
    verified: int = 0
    unverified: int = 0
    failed: int = 0
    stopped: int = 0
    # Means for a task; None in a week without any.
    rounds: float | None = None
    seconds: float | None = None
    tokens: float | None = None
    score: float | None = None


class Outcome(Frozen):
    passed: bool
    attempts: int
    tokens: int
    seconds: float
    at_first: bool | None = None  # whether its first attempt passed; older trials do not say
    memories: int = 0  # that it was shown


class Share(Frozen):
    hits: int
    tries: int
    interval: tuple[float, float]  # exact, at 95%


class Solved(Frozen):
    run_id: str  # that went wrong
    example: Entry


class PracticeReport(Frozen):
    """Where practice stands with all the tasks that went wrong, and why it last ended."""

    wrong: int
    solved: tuple[Solved, ...]
    waiting: int  # not yet solved, nor given up
    ending: Ending = "done"
    problem: Words = ""
    exit_code: int = 0
    tokens: int = 0
    seconds: float = 0

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentence(self) -> str:
        if not self.wrong:
            return "There is nothing to practise: no task with a check or an answer went wrong."
        return f"I can now do {len(self.solved)} of the {self.wrong} that I got wrong."


class Pair(Frozen):
    """`on` has the memory, the critique, the lesson or the first model, and `off` does not."""

    run_id: str
    on: Outcome
    off: Outcome


class TrialReport(Frozen):
    id: int = 0
    at: datetime
    kind: TrialKind
    model: str
    other_model: str | None = None
    lesson_id: str | None = None
    pairs: tuple[Pair, ...] = ()
    skipped: dict[str, Skip] = Field(default_factory=dict)  # by run
    complete: bool = True  # False if it was cut short
    helped: int = 0
    hurt: int = 0
    tied: int = 0
    # Exact, at 95%: of the tasks where it makes a difference, the share that it helps.
    interval: tuple[float, float] = (0, 1)
    verdict: Verdict = "too_few"
    first_attempts: tuple[Share, Share] | None = None  # that passed: on, and off

    @computed_field  # type: ignore[prop-decorator]
    @property
    def sentence(self) -> str:
        if not self.pairs and "identical" in self.skipped.values():
            return "Both sides would get the same prompts, so the trial was not run."
        subject = {
            "lesson": "The lesson",
            "models": f"{self.model} in place of {self.other_model}",
        }.get(self.kind, self.kind.capitalize())
        ending = {
            "helps": "it helps",
            "hurts": "it hurts",
            "no_difference": "it makes little or no difference",
            "too_few": "too few to tell",
        }[self.verdict]
        return f"{subject} helped {self.helped}, hurt {self.hurt}, tied {self.tied}: {ending}."
