"""A short test drive: how fast a model is here, and which ways of asking work with it."""

import json
import secrets
import time
import tomllib
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache
from importlib import resources
from typing import Any

from thrice.errors import BadReply, ModelUnavailable, Stopped
from thrice.messages import msg
from thrice.models.base import Message, Profile, Reply, Request
from thrice.models.client import ServedModel
from thrice.models.profiles.driven import store_profile
from thrice.models.serving.installed import Placement
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.transport import Refused
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

MEASURING_SECONDS = 10.0  # a model that crawls is timed on its first few tokens
_EXPECTED = {"city": "Lisbon", "nights": 3}
_SCHEMA = {
    "type": "object",
    "properties": {"city": {"type": "string"}, "nights": {"type": "integer"}},
    "required": list(_EXPECTED),
}
_CODE = "4817"
_MOST_STEPS = 4
_MOST_PREFILL_TOKENS = 6  # it has four; closing the turn and opening another adds three or more


@dataclass(frozen=True)
class Speed:
    model: str
    placement: Placement | None
    tokens_per_second: float

    @property
    def label(self) -> str:
        pace = f"{self.tokens_per_second:.1f} tokens a second"
        return ", ".join(filter(None, [self.placement.label if self.placement else "", pace]))


@dataclass(frozen=True)
class Drive:
    speed: Speed
    follows_schema: bool  # its reply had the fields and types that were asked for
    answers_rightly: bool  # and they held what the question said
    profile: Profile


def measure_speed(model: ServedModel, stop: StopSignal, background: bool = False) -> Speed:
    request = Request((Message("user", _texts()["count"]),), max_tokens=32, background=background)
    enough, arrivals = StopSignal(), []

    def note_arrival(_: str) -> None:
        arrivals.append(time.perf_counter())
        if len(arrivals) > 1 and arrivals[-1] - arrivals[0] > MEASURING_SECONDS:
            enough.set()

    try:
        with stop.interrupting(enough.set):
            reply = model.chat(request, enough, note_arrival)
        pace = reply.output_tokens / reply.output_seconds if reply.output_seconds else 0
    except Stopped:
        if stop.is_set:
            raise
        pace = (len(arrivals) - 1) / (arrivals[-1] - arrivals[0])
    return Speed(model.info().name, model.placement(), pace)


def drive(
    server: ModelServer,
    name: str | None,
    context_tokens: int | None,
    on_progress: OnProgress,
    stop: StopSignal,
    background: bool = False,
) -> Drive:
    """Tries each way of asking as though it worked, and stores what did."""
    hoped = Profile(continues_prefill=True, gives_probabilities=True)
    model = ServedModel(server, name, context_tokens, hoped)
    trials = _Trials(model, stop, background)
    on_progress(Progress(msg("Loading the model and timing it"), 0, 4))
    speed = measure_speed(model, stop, background)
    on_progress(Progress(msg("Asking it to fill in a form"), 1, 4))
    filled, reading_speed = trials.form()
    follows = all(type(filled.get(key)) is type(value) for key, value in _EXPECTED.items())
    on_progress(Progress(msg("Beginning a reply for it"), 2, 4))
    gives_probabilities, continues_prefill = trials.gives_probabilities(), trials.goes_on()
    on_progress(Progress(msg("Giving it a tool"), 3, 4))
    # Only Ollama is sure to say that a model takes no tools.
    may_call = model.info().has_tools or server.endpoint(stop).kind != "Ollama"
    calls_tools, takes_steps = trials.steps() if may_call else (False, False)
    info = model.info()
    profile = Profile(
        continues_prefill=continues_prefill,
        follows_schema=follows,
        calls_tools=calls_tools,
        takes_steps=takes_steps,
        always_thinks=info.profile.always_thinks,
        gives_probabilities=gives_probabilities,
        reading_speed=reading_speed,
        writing_speed=speed.tokens_per_second or None,
    )
    store_profile(server, info.digest, profile)
    is_right = follows and all(filled[key] == value for key, value in _EXPECTED.items())
    return Drive(speed, follows, is_right, profile)


class _Trials:
    def __init__(self, model: ServedModel, stop: StopSignal, background: bool) -> None:
        self._model, self._stop, self._background = model, stop, background
        self._count = Request((Message("user", _texts()["count"]),), max_tokens=4)

    def form(self) -> tuple[dict[str, Any], float | None]:
        """What it filled in, and how fast it read."""
        question = _texts()["form"].format(number=secrets.randbelow(10**6))
        reply = self._ask(Request((Message("user", question),), max_tokens=60, schema=_SCHEMA))
        speed = reply.prompt_tokens / reply.prompt_seconds if reply.prompt_seconds else None
        with suppress(ValueError):
            if isinstance(filled := json.loads(reply.text, strict=False), dict):
                return filled, speed or None
        return {}, speed or None

    def gives_probabilities(self) -> bool:
        return bool(self._ask(replace(self._count, probabilities=True)).first_choices)

    def goes_on(self) -> bool:
        """Whether the prefill lengthens the prompt by itself alone, and is not said again."""
        start = _texts()["count_start"]
        plain = self._ask(replace(self._count, max_tokens=1))
        begun = self._ask(replace(self._count, prefill=start))
        rest = begun.text.removeprefix(start).lower()
        is_open = 0 < begun.prompt_tokens - plain.prompt_tokens <= _MOST_PREFILL_TOKENS
        return begun.prefilled and is_open and "three" in rest and "one" not in rest

    def steps(self) -> tuple[bool, bool]:
        """Whether its first call was right, and whether it followed the notes to the answer."""
        named = {"type": "object", "properties": {"name": {"type": "string"}}, "required": ["name"]}
        function = {"name": "read_note", "description": _texts()["tool"], "parameters": named}
        tools, notes = ({"type": "function", "function": function},), _texts()["notes"]
        messages, has_called = [Message("user", _texts()["steps"])], False
        for _ in range(_MOST_STEPS):
            reply = self._ask(Request(tuple(messages), max_tokens=120, tools=tools))
            if not reply.tool_calls:
                return has_called, has_called and _CODE in reply.text
            messages.append(
                Message("assistant", reply.text, reply.tool_calls, thinking=reply.thinking)
            )
            for call in reply.tool_calls:
                note = notes.get(str(call.arguments.get("name")).lower())
                has_called |= call.name == "read_note" and note is not None
                messages.append(Message("tool", note or "No such note.", tool_name=call.name))
        return has_called, False

    def _ask(self, request: Request) -> Reply:
        """A way of asking that the server refuses gets an empty reply."""
        with suppress(BadReply, ModelUnavailable, Refused):
            request = replace(request, background=self._background)
            return self._model.chat(request, self._stop, lambda _: None)
        return Reply("")


@cache
def _texts() -> dict[str, Any]:
    file = resources.files("thrice.models.profiles") / "drive.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))
