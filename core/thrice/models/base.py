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


@dataclass(frozen=True)
class Request:
    messages: tuple[Message, ...]
    max_tokens: int
    temperature: float = 0
    seed: int = 0
    stop_at: tuple[str, ...] = ()  # left out along with a prefill that cannot be used
    schema: dict[str, Any] | None = None
    tools: tuple[dict[str, Any], ...] = ()  # Ollama's tool schemas; never beside `schema`
    think: bool = False
    prefill: str = ""  # how the reply should begin, where the model can be started that way
    background: bool = False  # waits behind the user's calls
    may_repeat: bool = True  # if not, the model's own penalty on repetition applies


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


@dataclass(frozen=True)
class ModelInfo:
    name: str
    digest: str
    context_tokens: int  # the window in force
    billions: float  # of parameters; 0 if unknown
    has_tools: bool
    can_think: bool


class Model(Protocol):
    @property
    def name(self) -> str: ...

    def info(self) -> ModelInfo:
        """Raises `OllamaUnavailable` or `ModelUnavailable`."""

    def is_loaded(self) -> bool: ...

    def chat(self, request: Request, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        """Raises what `info` does, and `Stopped`, `PromptTooLong` or `BadReply`."""
