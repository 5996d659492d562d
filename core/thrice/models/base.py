"""What Thrice needs from a language model."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from thrice.stopping import StopSignal


@dataclass(frozen=True)
class ToolCall:
    name: str
    arguments: dict[str, Any]


@dataclass(frozen=True)
class Message:
    role: Literal["system", "user", "assistant", "tool"]
    content: str
    tool_calls: tuple[ToolCall, ...] = ()
    tool_name: str | None = None
    thinking: str = ""  # of an assistant's tool turn, which the model needs back


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    max_tokens: int  # of the answer; room for thinking is added where the model will think
    temperature: float = 0
    seed: int = 0
    stop_at: tuple[str, ...] = ()  # applies only where the prefill is used
    schema: dict[str, Any] | None = None
    tools: tuple[dict[str, Any], ...] = ()  # Ollama's tool schemas; never beside `schema`
    think: bool = False
    prefill: str = ""  # how the answer should begin: a speed-up that a model may not take
    background: bool = False  # waits behind the user's calls
    may_repeat: bool = True  # if not, repetition is penalised
    probabilities: bool = False  # asks for `Reply.first_choices` and `Reply.log_probability`


@dataclass(frozen=True)
class Reply:
    text: str  # begins with the prefill if `prefilled`
    prefilled: bool = False
    thinking: str = ""
    tool_calls: tuple[ToolCall, ...] = ()
    cut_off: bool = False
    prompt_tokens: int = 0
    output_tokens: int = 0
    prompt_seconds: float = 0
    output_seconds: float = 0
    first_choices: tuple[tuple[str, float], ...] = ()  # first tokens after any prefill, best first
    log_probability: float | None = None  # the mean over the answer's tokens


@dataclass(frozen=True)
class Profile:
    """What a test drive saw a model do. The defaults are safe for one that has had none."""

    continues_prefill: bool = False
    follows_schema: bool = True
    calls_tools: bool = False  # it made a right native tool call
    takes_steps: bool = False  # it solved a small task of several tool calls
    always_thinks: bool = False
    gives_probabilities: bool = False
    reading_speed: float | None = None  # in tokens a second
    writing_speed: float | None = None


@dataclass(frozen=True)
class ModelInfo:
    name: str
    digest: str
    context_tokens: int  # the window in force
    billions: float  # of parameters; 0 if unknown
    has_tools: bool
    can_think: bool
    profile: Profile = Profile()


class Model(Protocol):
    @property
    def name(self) -> str: ...

    def info(self) -> ModelInfo:
        """Raises `OllamaUnavailable` or `ModelUnavailable`."""

    def is_loaded(self) -> bool: ...

    def chat(self, request: Request, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        """Raises what `info` does, and `Stopped`, `PromptTooLong` or `BadReply`."""
