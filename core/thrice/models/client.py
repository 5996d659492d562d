"""A language model served by Ollama."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from thrice.errors import BadReply, ModelUnavailable
from thrice.models.base import Message, ModelInfo, Reply, Request, ToolCall
from thrice.models.failures import explain_refusal
from thrice.models.installed import InstalledModel, Inventory, Placement, default_model
from thrice.models.server import OllamaServer
from thrice.models.transport import Json, Refused
from thrice.stopping import StopSignal
from thrice.text import storable

KEEP_LOADED = "15m"
_BOUNDS = ("minLength", "maxLength", "minItems", "maxItems")
_LARGEST_BOUND = 1000  # the grammar fails to compile at about 2,000 repetitions


class OllamaModel:
    def __init__(self, server: OllamaServer, name: str | None, context_tokens: int) -> None:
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
            context_tokens=model.window(self._context_tokens),
            billions=model.billions,
            has_tools="tools" in model.capabilities,
            can_think="thinking" in model.capabilities,
        )

    def placement(self) -> Placement | None:
        """Known only while the model is loaded."""
        return self._inventory.placement(self._model().name)

    def is_loaded(self) -> bool:
        """With another window it would be loaded afresh, so that does not count."""
        model = self._model()
        placement = self._inventory.placement(model.name)
        window = model.window(self._context_tokens)
        return placement is not None and placement.context_tokens in (0, window)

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
        # Stop words that come with a prefill assume that the reply begins with it.
        plain = replace(request, stop_at=()) if request.prefill else request
        body = self._shared_fields(model, plain)
        body["messages"] = [_message_json(message) for message in request.messages]
        if request.tools:
            body["tools"] = list(request.tools)
        prefill = request.prefill if _can_prefill(model, request) else ""
        if prefill or self._chat_drops_schema(model, request):
            # A server that does not know this field answers as usual, and that is the reply.
            body["_debug_render_only"] = True
        chat = _Stream(on_text)
        self._server.stream("POST", "/api/chat", chat.take, stop, json=body)
        if chat.rendered is None:
            return chat.reply()
        if not chat.rendered:
            chat = _Stream(on_text)
            del body["_debug_render_only"]
            self._server.stream("POST", "/api/chat", chat.take, stop, json=body)
            return chat.reply()
        raw = _Stream(on_text, prefill)
        body = self._shared_fields(model, request if prefill else plain)
        body |= {"raw": True, "prompt": chat.rendered + storable(prefill)}
        self._server.stream("POST", "/api/generate", raw.take, stop, json=body)
        return replace(raw.reply(), prefilled=bool(prefill))

    def _shared_fields(self, model: InstalledModel, request: Request) -> Json:
        """`num_ctx` and `shift` never vary, as a change reloads the model and loses its cache."""
        options: Json = {
            "num_ctx": model.window(self._context_tokens),
            "num_predict": max(1, request.max_tokens),
            "temperature": request.temperature,
            "seed": request.seed,
        }
        if request.may_repeat:
            options["repeat_penalty"] = 1.0  # releases differ, and code and JSON repeat themselves
        if request.stop_at:
            options["stop"] = [*request.stop_at, *model.stop_words]  # it replaces the model's own
        fields = {
            "model": self._server.local_name(model.name),
            "stream": True,
            "truncate": False,
            "shift": False,
            "think": _thinking(model, request),
            "keep_alive": KEEP_LOADED,
            "options": options,
        }
        return fields | ({"format": _compilable(request.schema)} if request.schema else {})

    def _chat_drops_schema(self, model: InstalledModel, request: Request) -> bool:
        """Older chat routes start the grammar when thinking ends, so never if it is off."""
        return (
            request.schema is not None
            and "thinking" in model.capabilities
            and _thinking(model, request) is False
            and not self._server.is_at_least(0, 31, 2)
        )


class _Stream:
    """Gathers the parts of a reply from the chat route or the generate route."""

    def __init__(self, on_text: Callable[[str], None], prefill: str = "") -> None:
        self.rendered: str | None = None
        self._on_text = on_text
        self._unsent = prefill
        self._text: list[str] = []
        self._thinking: list[str] = []
        self._calls: list[Json] = []
        self._last: Json = {}

    def take(self, part: Json) -> None:
        self._last = part
        if "_debug_info" in part:
            self.rendered = part["_debug_info"].get("rendered_template", "")
            return
        message = part.get("message") or {}
        self._thinking.append(message.get("thinking") or "")
        self._calls += message.get("tool_calls") or []
        if text := self._unsent + (message.get("content") or part.get("response") or ""):
            self._unsent = ""
            self._text.append(text)
            self._on_text(text)

    def reply(self) -> Reply:
        last = self._last
        if last.get("done") is not True:
            raise BadReply(
                "The model's reply broke off, as it does when a model keeps repeating itself.",
                "Try again, or choose a larger model.",
            )
        return Reply(
            text="".join(self._text),
            thinking="".join(self._thinking),
            tool_calls=tuple(map(_tool_call, self._calls)),
            cut_off=last.get("done_reason") == "length",
            prompt_tokens=last.get("prompt_eval_count", 0),
            output_tokens=last.get("eval_count", 0),
            prompt_seconds=last.get("prompt_eval_duration", 0) / 1e9,
            output_seconds=last.get("eval_duration", 0) / 1e9,
        )


def _can_prefill(model: InstalledModel, request: Request) -> bool:
    """A raw prompt bypasses what parses thinking and tool calls, and a grammar starts afresh."""
    parsed = model.has_parser or "thinking" in model.capabilities
    return not (parsed or request.schema or request.tools)


def _thinking(model: InstalledModel, request: Request) -> bool | str:
    if "thinking" not in model.capabilities:
        return False
    if model.family in ("gptoss", "gpt-oss"):  # it ignores true and false
        return "medium" if request.think else "low"
    return request.think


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
