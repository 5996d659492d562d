"""Everything that happens in a run. Goals, rounds and attempts count from 1."""

from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    JsonValue,
    TypeAdapter,
    WrapValidator,
    model_validator,
)
from pydantic_core import to_json

from thrice.messages import Translatable, with_messages, with_templates
from thrice.text import storable

Mode = Literal["do", "ask", "review"]
Status = Literal["verified", "unverified", "failed", "stopped"]
Changes = Literal["none", "pending", "applied", "rejected", "conflict", "undone", "superseded"]
UNAPPLIED: tuple[Changes, ...] = ("pending", "conflict", "superseded")  # and not turned down
Phase = Literal["loading", "reading", "writing", "running", "checking", "recognising"]
Approval = Literal["each_step", "final_diff", "continuous"]
InputKind = Literal["step", "external", "unconfined", "question", "repeat"]
FindingSource = Literal["user_check", "built_in", "hint", "agreement", "rule", "review", "user"]
# To find a fact, calculate a figure or reply in prose; to process files by a script, edit a text
# or write a new one.
Work = Literal["find", "calculate", "reply", "process", "edit", "write"]
# Why an attempt is made: it is the first, the last one failed, it tries another way after a
# failure, a hint spoke against the last one, or it is to confirm a result.
Reason = Literal["first", "retry", "switch", "improve", "confirm"]
# A field that may hold a message. Pydantic would make plain text of it.
Words = Annotated[
    str, WrapValidator(lambda text, check: text if isinstance(text, Translatable) else check(text))
]


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True)

    def to_record(self) -> dict[str, Any]:
        """For storing as JSON. `with_messages` undoes it, which a `Recorded` does by itself."""
        return with_templates(self.model_dump(mode="json"), self.model_dump())

    def to_stored_json(self) -> str:
        return to_json(self.to_record(), inf_nan_mode="null").decode()


class Recorded(Frozen):
    @model_validator(mode="before")
    @classmethod
    def _as_text(cls, value: object) -> object:
        """A file's name may hold bytes that JSON cannot."""
        return _storable_within(with_messages(value) if isinstance(value, dict) else value)


def _storable_within(value: object) -> object:
    if isinstance(value, dict):
        return {key: _storable_within(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_storable_within(item) for item in value]
    return storable(value) if isinstance(value, str) else value


class Usage(Frozen):
    calls: int = 0
    prompt_tokens: int = 0
    output_tokens: int = 0

    def with_call(self, prompt_tokens: int, output_tokens: int) -> "Usage":
        return Usage(
            calls=self.calls + 1,
            prompt_tokens=self.prompt_tokens + prompt_tokens,
            output_tokens=self.output_tokens + output_tokens,
        )


class CheckResult(Recorded):
    """One cell of the critique grid. One that did not pass is a finding."""

    name: Words
    source: FindingSource
    passed: bool
    expected: Words = ""
    happened: Words = ""


class Source(Recorded):
    """A file that was read, or a memory that was used. A memory's text is looked up by its id."""

    kind: Literal["file", "memory"]
    path: str | None = None
    page: int | None = None
    line: int | None = None
    memory_id: str | None = None
    why: Words = ""


class LeftOut(Recorded):
    path: str
    why: Words


class Coverage(Recorded):
    """How much of the material a result rests on or handled. `left` names the first of the rest."""

    verb: Literal["read", "moved", "edited", "saw"]
    done: int
    total: int
    of: str | None = None  # the file whose parts are counted; without one, files are counted
    left: tuple[str, ...] = ()

    def describe(self) -> str:
        unit = f"parts of {self.of}" if self.of else "files"
        rest = f" Left: {', '.join(self.left)}" if self.left else ""
        more = ", …" if self.total - self.done > len(self.left) else "."
        return f"{self.verb.capitalize()} {self.done} of {self.total} {unit}.{rest}{rest and more}"


class Offer(Recorded):
    """What the result would be if the user chose this attempt."""

    answer: Words
    files: tuple[str, ...] = ()  # the ones that it changed
    sources: tuple[Source, ...] = ()
    doubts: tuple[Words, ...] = ()
    coverage: tuple[Coverage, ...] = ()


class Problem(Recorded):
    """A `ThriceError` that ended a run."""

    kind: str  # the error's class name
    cause: Words
    remedy: Words
    exit_code: int


class BaseEvent(Recorded):
    v: int = 1
    seq: int = 0
    run_id: str = ""
    at: datetime = Field(default_factory=lambda: datetime.now(UTC))


class RunStarted(BaseEvent):
    type: Literal["run_started"] = "run_started"
    goals: tuple[str, ...]
    mode: Mode
    folder: str | None
    namespace: str
    model: str
    checks: tuple[Words, ...] = ()  # the user's, in words
    request: dict[str, JsonValue] = Field(default_factory=dict)  # all it takes to run it again


class RunResumed(BaseEvent):
    """Takes the place of the `RunFinished` that cut the run short."""

    type: Literal["run_resumed"] = "run_resumed"
    goals_finished: int = 0
    after: Words = ""  # why it had ended
    seconds: float = 0  # spent until then


class GoalAmended(BaseEvent):
    """The goal is planned again with the user's words in it. Its rounds start anew."""

    type: Literal["goal_amended"] = "goal_amended"
    goal: int
    text: str
    attempts: int = 0  # made before


class GoalStarted(BaseEvent):
    type: Literal["goal_started"] = "goal_started"
    goal: int
    text: str


class GoalRead(BaseEvent):
    """What Thrice took the goal to mean. The options `work` and `files` overrule it."""

    type: Literal["goal_read"] = "goal_read"
    goal: int
    work: Work
    odds: float  # that it is this work
    files: tuple[str, ...] = ()
    new_files: tuple[str, ...] = ()


class ContextChosen(BaseEvent):
    """What the model is shown. `left_out` names only the first of the other files."""

    type: Literal["context_chosen"] = "context_chosen"
    goal: int
    sources: tuple[Source, ...]
    total_files: int
    left_out: tuple[LeftOut, ...] = ()


class PhaseChanged(BaseEvent):
    type: Literal["phase_changed"] = "phase_changed"
    phase: Phase
    estimate_seconds: float | None = None
    label: Words = ""  # of the scan's page that is being recognised
    pages: tuple[int, int] | None = None  # of that scan: those done, and all


class TextStreamed(BaseEvent):
    """Never stored: it carries the `seq` of the stored event before it."""

    type: Literal["text_streamed"] = "text_streamed"
    text: str


class ModelCalled(BaseEvent):
    type: Literal["model_called"] = "model_called"
    purpose: str
    prompt_id: int  # the erasable text of the prompt and the reply
    prompt_tokens: int
    output_tokens: int
    seconds: float
    tokens_per_second: float | None = None


class AttemptStarted(BaseEvent):
    type: Literal["attempt_started"] = "attempt_started"
    goal: int
    round: int
    attempt: int
    approach: Words
    reason: Reason = "first"


class StepFinished(BaseEvent):
    type: Literal["step_finished"] = "step_finished"
    goal: int
    attempt: int | None  # None before the first attempt
    summary: Words
    ok: bool = True
    script: str = ""
    output: str = ""
    prompt_id: int | None = None


class AttemptJudged(BaseEvent):
    """One column of the critique grid."""

    type: Literal["attempt_judged"] = "attempt_judged"
    goal: int
    round: int
    attempt: int
    results: tuple[CheckResult, ...]
    best_attempt: int
    answer: Words = ""
    diff: str = ""  # unified, and cut if long
    script: str = ""  # Python that does the same again
    offer: Offer | None = None  # only in an attended run, and if no built-in check objects


class SuggestionMade(BaseEvent):
    """The model's opinion of a passage that really is in the text."""

    type: Literal["suggestion_made"] = "suggestion_made"
    goal: int
    angle: Words
    quote: str
    text: str
    path: str | None = None
    line: int | None = None


class GoalFinished(BaseEvent):
    """Goals after a failed one get no events."""

    type: Literal["goal_finished"] = "goal_finished"
    goal: int
    status: Status
    answer: Words
    best_attempt: int | None = None
    sources: tuple[Source, ...] = ()
    doubts: tuple[Words, ...] = ()
    files: tuple[str, ...] = ()  # the ones that it changed
    can_keep_trying: bool = False
    confidence: float | None = None
    coverage: tuple[Coverage, ...] = ()
    fingerprint: str | None = None  # of the run's changes so far


class RunFinished(BaseEvent):
    type: Literal["run_finished"] = "run_finished"
    status: Status
    changes: Changes
    answer: Words
    usage: Usage
    sources: tuple[Source, ...] = ()
    files: tuple[str, ...] = ()  # the changed ones
    read: tuple[str, ...] = ()  # the folder's files that scripts opened or the answer drew on
    held_back: Words = ""  # why changes that were to apply by themselves are pending
    passed_checks: tuple[Words, ...] = ()  # the user's that failed before and pass now
    still_passing: tuple[Words, ...] = ()  # the user's that passed already
    doubts: tuple[Words, ...] = ()  # what stayed unsettled
    confidence: float | None = None  # that it is right, from 0 to 1; None for free prose
    coverage: tuple[Coverage, ...] = ()
    cached_from: str | None = None  # the run whose result this repeats
    can_keep_trying: bool = False
    seconds: float = 0
    peak_memory: int = 0  # bytes, of Thrice and its scripts
    problem: Problem | None = None

    @property
    def can_resume(self) -> bool:
        """It was cut short, by the user, a crash, a limit or an outage."""
        return self.status == "stopped" or self.problem is not None


class ChangesSettled(BaseEvent):
    """The user applied, rejected or undid a finished run's changes."""

    type: Literal["changes_settled"] = "changes_settled"
    changes: Changes
    files: tuple[str, ...] = ()


class InputRequested(BaseEvent):
    """The run waits for `Run.reply`. `detail` is the script, the command or the arguments."""

    type: Literal["input_requested"] = "input_requested"
    request_id: int
    kind: InputKind
    text: Words
    detail: str = ""
    tool: str | None = None
    options: tuple[Words, ...] = ()  # likely answers to a question


class InputGiven(BaseEvent):
    """`text` is the answer to a question, or the reason for a refusal."""

    type: Literal["input_given"] = "input_given"
    request_id: int
    approved: bool
    text: str = ""


class MessageAdded(BaseEvent):
    """What the user said in the middle of a run."""

    type: Literal["message_added"] = "message_added"
    text: str


class ToolCalled(BaseEvent):
    """The intent of an external call, stored before it is made."""

    type: Literal["tool_called"] = "tool_called"
    call_id: int
    tool: str
    arguments: dict[str, JsonValue]


class ToolReturned(BaseEvent):
    type: Literal["tool_returned"] = "tool_returned"
    call_id: int
    ok: bool
    text: str


class FeedbackGiven(BaseEvent):
    """The user's word on a finished run. A correction names its rule and the run that redid it."""

    type: Literal["feedback_given"] = "feedback_given"
    kind: Literal["up", "down", "correction"]
    memory_id: str | None = None
    redone_as: str | None = None
    answer: str | None = None  # the right one; with a `memory_id`, a draft in the user's words


Event = (
    RunStarted
    | RunResumed
    | GoalStarted
    | GoalAmended
    | GoalRead
    | ContextChosen
    | PhaseChanged
    | TextStreamed
    | ModelCalled
    | AttemptStarted
    | StepFinished
    | AttemptJudged
    | SuggestionMade
    | GoalFinished
    | RunFinished
    | ChangesSettled
    | InputRequested
    | InputGiven
    | MessageAdded
    | ToolCalled
    | ToolReturned
    | FeedbackGiven
)

_EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


def parse_event(line: str) -> Event:
    return _EVENT.validate_json(line)
