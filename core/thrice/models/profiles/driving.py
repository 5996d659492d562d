"""A short test drive: how fast a model is here, and whether it keeps to a schema."""

import json
import time
from contextlib import suppress
from dataclasses import dataclass
from importlib import resources

from thrice.errors import BadReply, Stopped
from thrice.models.base import Message, Request
from thrice.models.client import ServedModel
from thrice.models.serving.inventory import Placement
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

_EXPECTED = {"city": "Lisbon", "nights": 3}
_SCHEMA = {
    "type": "object",
    "properties": {"city": {"type": "string"}, "nights": {"type": "integer"}},
    "required": list(_EXPECTED),
}


@dataclass(frozen=True)
class Speed:
    model: str
    placement: Placement | None
    tokens_per_second: float

    @property
    def label(self) -> str:
        pace = f"{self.tokens_per_second:.1f} tokens a second"
        return f"{self.placement.label}, {pace}" if self.placement else pace


@dataclass(frozen=True)
class Drive:
    speed: Speed
    follows_schema: bool  # its reply had the fields and types that were asked for
    answers_rightly: bool  # and they held what the question said


def measure_speed(model: ServedModel, seconds: float, stop: StopSignal) -> Speed:
    """A model that crawls is timed on the tokens of its first `seconds`."""
    task = Message("user", "Count from one to fifty in words.")
    enough, arrivals = StopSignal(), []

    def note_arrival(_: str) -> None:
        arrivals.append(time.perf_counter())
        if len(arrivals) > 1 and arrivals[-1] - arrivals[0] > seconds:
            enough.set()

    try:
        with stop.interrupting(enough.set):
            reply = model.chat(Request((task,), max_tokens=32), enough, note_arrival)
        pace = reply.output_tokens / reply.output_seconds if reply.output_seconds else 0
    except Stopped:
        if stop.is_set:
            raise
        pace = (len(arrivals) - 1) / (arrivals[-1] - arrivals[0])
    return Speed(model.info().name, model.placement(), pace)


def drive(model: ServedModel, seconds: float, on_progress: OnProgress, stop: StopSignal) -> Drive:
    on_progress(Progress("Loading the model and timing it", 0, 2))
    speed = measure_speed(model, seconds, stop)
    on_progress(Progress("Asking it to fill in a form", 1, 2))
    question = (resources.files("thrice.models.profiles") / "drive.txt").read_text(encoding="utf-8")
    request = Request((Message("user", question.strip()),), max_tokens=60, schema=_SCHEMA)
    filled = None
    with suppress(BadReply, ValueError):
        filled = json.loads(model.chat(request, stop, lambda _: None).text, strict=False)
    if not isinstance(filled, dict):
        return Drive(speed, False, False)
    follows = all(type(filled.get(key)) is type(value) for key, value in _EXPECTED.items())
    return Drive(speed, follows, follows and all(filled[k] == v for k, v in _EXPECTED.items()))
