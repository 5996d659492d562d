"""What the two chat APIs share: a call as it is to be sent, and the gathering of its reply."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Protocol

from thrice.errors import BadReply
from thrice.messages import msg
from thrice.models.base import Message, Reply, Request, ToolCall
from thrice.models.serving.installed import InstalledModel, Placement
from thrice.models.serving.transport import Json
from thrice.stopping import StopSignal
from thrice.text import estimate_tokens

LOADING_SECONDS = 600  # nothing arrives while a model loads, or waits behind another program
PAUSE_SECONDS = 180
TOP_CHOICES = 10  # LM Studio gives no more
_SLOWEST_READING, _SLOWEST_WRITING = 2, 1  # in tokens a second
_BOUNDS = ("minLength", "maxLength", "minItems", "maxItems")
_LARGEST_BOUND = 1000  # the grammar fails to compile at about 2,000 repetitions
_OPENING, _CLOSING = "<think>", "</think>"


@dataclass(frozen=True)
class Call:
    """A request that has been fitted to its model: whatever it holds is sent."""

    model: InstalledModel
    request: Request
    window: int

    @property
    def messages(self) -> list[Message]:
        prefill = self.request.prefill
        return [*self.request.messages, *([Message("assistant", prefill)] if prefill else [])]

    @property
    def estimated_tokens(self) -> int:
        return sum(estimate_tokens(message.content) for message in self.messages)

    @property
    def sampling(self) -> Json:
        """A model's own value fills in what is left out, such as a penalty that ruins code."""
        return {
            "temperature": self.request.temperature,
            "seed": self.request.seed,
            "top_p": 0.95,
            "top_k": 40,
            "min_p": 0,
            "presence_penalty": 0,
            "frequency_penalty": 0,
            "repeat_penalty": 1.0 if self.request.may_repeat else 1.1,
        }

    @property
    def patience(self) -> Json:
        """How long a server may be silent before it counts as hung."""
        seconds = LOADING_SECONDS + self.estimated_tokens / _SLOWEST_READING
        if self.request.tools:  # a tool call is held back until it is whole
            return {"seconds": seconds + self.request.max_tokens / _SLOWEST_WRITING}
        return {"seconds": seconds, "pause": PAUSE_SECONDS}


class ReplyBuilder:
    def __init__(self, prefill: str, on_text: Callable[[str], None]) -> None:
        self._on_text = on_text
        self._prefill = self._unsent = prefill
        self._text: list[str] = []
        self._thinking: list[str] = []
        self._tokens: list[Json] = []
        self._held: str | None = ""  # until it is clear that the answer has begun
        self._began = time.perf_counter()
        self._first_arrived: float | None = None

    def add(self, text: str | None, thinking: str | None, tokens: list[Json] | None) -> None:
        if text or thinking:
            self._first_arrived = self._first_arrived or time.perf_counter()
        self._thinking.append(thinking or "")
        if text:
            self._tokens += tokens or []
            self._send(self._without_thinking(text))

    def reply(self, tool_calls: list[ToolCall], cut_off: bool, **measured: Any) -> Reply:
        """`measured` are the server's counts and times. This clock stands in for missing times."""
        if self._held and self._held.lstrip().startswith(_OPENING):
            self._thinking.append(self._held.lstrip().removeprefix(_OPENING).replace(_CLOSING, ""))
            self._held, self._tokens = "", []
        self._send(self._held or "", is_last=True)
        now, tokens = time.perf_counter(), self._tokens
        first = self._first_arrived or now
        clocked: Json = {"prompt_seconds": first - self._began, "output_seconds": now - first}
        choices = (tokens[0].get("top_logprobs") or []) if tokens else []
        return Reply(
            text="".join(self._text),
            prefilled=bool(self._prefill),
            thinking="".join(self._thinking),
            tool_calls=tuple(tool_calls),
            cut_off=cut_off,
            first_choices=tuple((c["token"], math.exp(_log_probability(c))) for c in choices),
            log_probability=fmean(map(_log_probability, tokens)) if tokens else None,
            **(clocked | measured),
        )

    def _send(self, text: str, is_last: bool = False) -> None:
        if (text or is_last) and (text := self._unsent + text):
            self._unsent = ""
            self._text.append(text)
            self._on_text(text)

    def _without_thinking(self, text: str) -> str:
        """A server that does not know a model's format leaves the thinking in the text."""
        if self._held is None:
            return text
        self._held += text
        start = self._held.lstrip()
        if start.startswith(_OPENING):
            thinking, _, answer = start.removeprefix(_OPENING).partition(_CLOSING)
            if not answer.strip():
                return ""
            self._thinking.append(thinking.strip())
            self._held, self._tokens = None, self._tokens[-1:]
            return answer.lstrip()
        if _OPENING.startswith(start):
            return ""
        text, self._held = self._held, None
        return text


class ChatApi(Protocol):
    def names(self, stop: StopSignal | None) -> list[str]: ...

    def model(self, name: str, stop: StopSignal | None) -> InstalledModel:
        """Raises `ModelUnavailable` for one that is missing or runs in a cloud."""

    def placement(self, name: str) -> Placement | None:
        """None unless the model is loaded."""

    def chat(self, call: Call, builder: ReplyBuilder, stop: StopSignal) -> Reply: ...


def broke_off() -> BadReply:
    return BadReply(
        msg("The model's reply broke off, as it does when a model keeps repeating itself."),
        msg("Try again, or choose a larger model."),
    )


def tool_call(name: object, arguments: object) -> ToolCall:
    if not name or not isinstance(name, str) or not isinstance(arguments, dict):
        raise BadReply(msg("The model's tool call was malformed."), msg("Try again."))
    return ToolCall(name, arguments)


def compilable(schema: Any) -> Any:
    """The schema, in its own order, without the bounds that a grammar cannot hold."""
    if isinstance(schema, list):
        return [compilable(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: compilable(value)
        for key, value in schema.items()
        if not (key in _BOUNDS and isinstance(value, int) and value > _LARGEST_BOUND)
    }


def _log_probability(token: Json) -> float:
    """JSON has no minus infinity, so that arrives as null."""
    value = token.get("logprob")
    return -100.0 if value is None else max(-100.0, float(value))
