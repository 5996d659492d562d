"""A language model served by Ollama."""

import json
import math
from collections.abc import Callable
from statistics import fmean
from typing import Any

from thrice.errors import BadReply, ModelUnavailable
from thrice.models.base import Message, ModelInfo, Reply, Request, ToolCall
from thrice.models.serving.failures import explain_refusal
from thrice.models.serving.inventory import InstalledModel, Inventory, Placement, default_model
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.transport import Json, Refused
from thrice.stopping import StopSignal
from thrice.text import storable

KEEP_LOADED = "15m"
THINKING_TOKENS = 2048
BUSY_SECONDS = 1.0
# Whatever is left out, a model's own value fills in, such as a presence penalty that ruins code.
_SAMPLING = {"top_p": 0.95, "top_k": 40, "min_p": 0, "presence_penalty": 0, "frequency_penalty": 0}
_BOUNDS = ("minLength", "maxLength", "minItems", "maxItems")
_LARGEST_BOUND = 1000  # the grammar fails to compile at about 2,000 repetitions


class ServedModel:
    def __init__(self, server: ModelServer, name: str | None, context_tokens: int | None) -> None:
        self._server = server
        self._inventory = Inventory(server)
        self._wanted = name and storable(name)
        self._picked: str | None = None
        self._context_tokens = context_tokens
        self._calls: list[StopSignal] = []

    @property
    def name(self) -> str:
        """Asks no server, so with no default it is empty until the first call has picked one."""
        return self._wanted or default_model() or self._picked or ""

    def info(self) -> ModelInfo:
        model = self._model()
        return ModelInfo(
            name=model.name,
            digest=model.digest,
            context_tokens=self._window(model),
            billions=model.billions,
            has_tools="tools" in model.capabilities,
            can_think="thinking" in model.capabilities,
            profile=model.profile,
        )

    def placement(self) -> Placement | None:
        """Known only while the model is loaded."""
        return self._inventory.placement(self._model().name)

    def is_loaded(self) -> bool:
        """With another window it would be loaded afresh, so that does not count."""
        model = self._model()
        placement = self._inventory.placement(model.name)
        return placement is not None and placement.context_tokens in (0, self._window(model))

    def chat(self, request: Request, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        if request.schema and request.tools:
            raise ValueError("A schema's grammar would prevent every tool call.")
        call = StopSignal()
        self._calls.append(call)
        try:
            with stop.interrupting(call.set), self._server.turns.take(request.background, call):
                reply = self._chat(self._model(call), request, call, on_text)
        except Refused as refusal:
            raise explain_refusal(refusal, self.name) from None
        finally:
            self._calls.remove(call)
        if request.schema and not reply.cut_off:
            _require_json(reply.text)  # some engines take a schema and ignore it
        return reply

    def close(self) -> None:
        """Stops the calls that are running or waiting."""
        for call in list(self._calls):
            call.set()

    def _model(self, stop: StopSignal | None = None) -> InstalledModel:
        try:
            model = self._inventory.for_chat(self.name, self._context_tokens, stop)
        except ModelUnavailable:
            self._picked = None
            raise
        self._picked = model.name
        return model

    def _chat(
        self,
        model: InstalledModel,
        request: Request,
        stop: StopSignal,
        on_text: Callable[[str], None],
    ) -> Reply:
        think = self._thinking(model, request)
        thinks = bool(think) or model.profile.always_thinks
        # A grammar starts afresh, and thinking and tool calls come before the answer's text.
        is_plain = not (thinks or request.schema or request.tools)
        prefill = request.prefill if is_plain and model.profile.continues_prefill else ""
        messages = [*request.messages, *([Message("assistant", prefill)] if prefill else [])]
        window = self._window(model)
        options: Json = _SAMPLING | {
            "num_ctx": window,  # neither it nor `shift` varies, as a change reloads the model
            "num_predict": min(max(1, request.max_tokens) + thinks * THINKING_TOKENS, window),
            "temperature": request.temperature,
            "seed": request.seed,
            "repeat_penalty": 1.0 if request.may_repeat else 1.1,
        }
        if prefill and request.stop_at:
            options["stop"] = [*request.stop_at, *model.stop_words]  # it replaces the model's own
        body = {
            "model": self._server.local_name(model.name),
            "messages": [_message_json(message) for message in messages],
            "stream": True,
            "truncate": False,
            "shift": False,
            "think": think,
            "keep_alive": KEEP_LOADED,
            "options": options,
        }
        if request.schema:
            body["format"] = _compilable(request.schema)
        if request.tools:
            body["tools"] = list(request.tools)
        if request.probabilities:
            body |= {"logprobs": True, "top_logprobs": 20}
        chat = _Stream(on_text, prefill)
        try:
            self._server.stream("POST", "/api/chat", chat.take, stop, json=body)
        except Refused as refusal:
            if refusal.status != 503:
                raise
            stop.wait(BUSY_SECONDS)
            self._server.stream("POST", "/api/chat", chat.take, stop, json=body)
        return chat.reply()

    def _window(self, model: InstalledModel) -> int:
        return self._inventory.window(model, self._context_tokens)

    def _thinking(self, model: InstalledModel, request: Request) -> bool | str:
        if "thinking" not in model.capabilities:
            return False
        if model.has_thinking_levels:
            return "medium" if request.think else "low"
        # With a parser of its own, an older Ollama starts the grammar only when thinking ends.
        grammar_waits = model.has_parser and not self._server.is_at_least(0, 31, 2)
        return request.think or (bool(request.schema) and grammar_waits)


class _Stream:
    """Gathers the parts of a reply."""

    def __init__(self, on_text: Callable[[str], None], prefill: str) -> None:
        self._on_text = on_text
        self._prefill = self._unsent = prefill
        self._text: list[str] = []
        self._thinking: list[str] = []
        self._calls: list[Json] = []
        self._tokens: list[Json] = []
        self._last: Json = {}

    def take(self, part: Json) -> None:
        self._last = part
        message = part.get("message") or {}
        self._thinking.append(message.get("thinking") or "")
        self._calls += message.get("tool_calls") or []
        if message.get("content"):
            self._tokens += part.get("logprobs") or []
        if text := self._unsent + (message.get("content") or ""):
            self._unsent = ""
            self._text.append(text)
            self._on_text(text)

    def reply(self) -> Reply:
        last, tokens = self._last, self._tokens
        if last.get("done") is not True:
            raise BadReply(
                "The model's reply broke off, as it does when a model keeps repeating itself.",
                "Try again, or choose a larger model.",
            )
        choices = (tokens[0].get("top_logprobs") or []) if tokens else []
        return Reply(
            text="".join(self._text),
            prefilled=bool(self._prefill),
            thinking="".join(self._thinking),
            tool_calls=tuple(map(_tool_call, self._calls)),
            cut_off=last.get("done_reason") == "length",
            prompt_tokens=last.get("prompt_eval_count", 0),
            output_tokens=last.get("eval_count", 0),
            prompt_seconds=last.get("prompt_eval_duration", 0) / 1e9,
            output_seconds=last.get("eval_duration", 0) / 1e9,
            first_choices=tuple((c["token"], math.exp(c["logprob"])) for c in choices),
            log_probability=fmean(token["logprob"] for token in tokens) if tokens else None,
        )


def _compilable(schema: Any) -> Any:
    """The schema, in its own order, without the bounds that a grammar cannot hold."""
    if isinstance(schema, list):
        return [_compilable(item) for item in schema]
    if not isinstance(schema, dict):
        return schema
    return {
        key: _compilable(value)
        for key, value in schema.items()
        if not (key in _BOUNDS and isinstance(value, int) and value > _LARGEST_BOUND)
    }


def _message_json(message: Message) -> Json:
    fields: Json = {"role": message.role, "content": storable(message.content)}
    if message.tool_calls:
        fields["tool_calls"] = [
            {"function": {"name": call.name, "arguments": call.arguments}}
            for call in message.tool_calls
        ]
        if message.thinking:
            fields["thinking"] = storable(message.thinking)
    if message.tool_name:
        fields["tool_name"] = message.tool_name
    return fields


def _tool_call(call: Json) -> ToolCall:
    function = call.get("function") or {}
    name, arguments = function.get("name"), function.get("arguments") or {}
    if not name or not isinstance(arguments, dict):
        raise BadReply("The model's tool call was malformed.", "Try again.")
    return ToolCall(name, arguments)


def _require_json(text: str) -> None:
    try:
        json.loads(text, strict=False)
    except ValueError:
        raise BadReply(
            "The model's reply is not the JSON that it was asked for.",
            "Try again, or choose another model.",
        ) from None
