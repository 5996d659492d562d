"""OpenAI's chat API, as llama-server, LM Studio, Jan and vLLM serve it."""

import json
from collections import defaultdict
from contextlib import suppress

from thrice.models.base import Message, Reply, ToolCall
from thrice.models.serving import openai_models, transport
from thrice.models.serving.chat import (
    LOADING_SECONDS,
    TOP_CHOICES,
    Call,
    ReplyBuilder,
    broke_off,
    compilable,
    tool_call,
)
from thrice.models.serving.endpoint import Kind
from thrice.models.serving.installed import InstalledModel, Placement, is_named
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import not_installed, too_long
from thrice.models.serving.transport import Json
from thrice.stopping import StopSignal
from thrice.text import estimate_tokens, storable


class OpenAiApi:
    def __init__(self, server: ModelServer) -> None:
        self._server = server

    def names(self, stop: StopSignal | None) -> list[str]:
        return list(openai_models.listed(self._server, stop))

    def model(self, name: str, stop: StopSignal | None) -> InstalledModel:
        for served, entry in openai_models.listed(self._server, stop).items():
            if is_named(served, name):
                return openai_models.described(self._server, served, entry, stop)
        raise not_installed(name, self._server.endpoint(stop))

    def placement(self, name: str) -> Placement | None:
        window = self.model(name, None).fixed_context
        is_loaded = window or self._server.endpoint().kind != "LM Studio"
        return Placement(None, 0, window) if is_loaded else None

    def chat(self, call: Call, builder: ReplyBuilder, stop: StopSignal) -> Reply:
        endpoint = self._server.endpoint(stop)
        body = _body(call, endpoint.kind)
        if endpoint.kind == "LM Studio" and call.model.size and not call.model.fixed_context:
            # Left to itself it would choose the window. 0.3, which gives no size, cannot be told.
            wanted = {"model": call.model.name, "context_length": call.window}
            transport.fetch(endpoint, "/api/v1/models/load", stop, wanted, LOADING_SECONDS)
        events = _Events(builder)
        path = "/v1/chat/completions"
        self._server.stream("POST", path, events.take, stop, json=body, **call.patience)
        if _was_cut(call, events.usage):
            raise too_long(call.model.name)
        return events.reply()


class _Events:
    def __init__(self, builder: ReplyBuilder) -> None:
        self.usage: Json = {}
        self._builder = builder
        self._timings: Json = {}
        self._ending: str | None = None
        self._names: dict[int, str] = defaultdict(str)
        self._arguments: dict[int, str] = defaultdict(str)

    def take(self, event: Json) -> None:
        self.usage = event.get("usage") or self.usage
        self._timings = event.get("timings") or self._timings
        for choice in (event.get("choices") or [])[:1]:
            self._ending = choice.get("finish_reason") or self._ending
            delta = choice.get("delta") or {}
            thinking = delta.get("reasoning_content") or delta.get("reasoning")
            tokens = (choice.get("logprobs") or {}).get("content")
            self._builder.add(delta.get("content"), thinking, tokens)
            for piece in delta.get("tool_calls") or []:
                index, function = piece.get("index", 0), piece.get("function") or {}
                self._names[index] += function.get("name") or ""
                self._arguments[index] += function.get("arguments") or ""

    def reply(self) -> Reply:
        if self._ending is None:
            raise broke_off()
        cut_off = self._ending == "length"
        measured = {
            "prompt_tokens": self.usage.get("prompt_tokens") or 0,
            "output_tokens": self.usage.get("completion_tokens") or 0,
        }
        for field, key in (("prompt_seconds", "prompt_ms"), ("output_seconds", "predicted_ms")):
            if self._timings.get(key):
                measured[field] = self._timings[key] / 1000
        calls = [] if cut_off else [self._tool_call(index) for index in self._names]
        return self._builder.reply(calls, cut_off, **measured)

    def _tool_call(self, index: int) -> ToolCall:
        arguments = None
        with suppress(ValueError):
            arguments = json.loads(self._arguments[index] or "{}", strict=False)
        return tool_call(self._names[index], arguments)


def _body(call: Call, kind: Kind) -> Json:
    model, request = call.model, call.request
    # No field forbids a server to cut the prompt or to slide the window, so neither may be needed.
    tools = estimate_tokens(json.dumps(request.tools)) if request.tools else 0
    room = call.window - call.estimated_tokens - tools
    if room < 1:
        raise too_long(model.name)
    body = call.sampling | {
        "model": model.name,
        "messages": _messages_json(call.messages),
        "max_tokens": min(request.max_tokens, room),
        "stream": True,
        "stream_options": {"include_usage": True},
        "chat_template_kwargs": {"enable_thinking": request.think},
    }
    if model.has_thinking_levels:
        level = {"reasoning_effort": "medium" if request.think else "low"}
        body |= level | {"chat_template_kwargs": level}
    elif kind == "LM Studio" and model.can_think:
        body["reasoning_effort"] = "medium" if request.think else "none"
    if kind == "vLLM":
        body["repetition_penalty"] = body.pop("repeat_penalty")
        if request.prefill:
            body |= {"continue_final_message": True, "add_generation_prompt": False}
    if request.stop_at:
        body["stop"] = list(request.stop_at)
    if request.schema:
        schema = {"name": "reply", "schema": compilable(request.schema)}
        body["response_format"] = {"type": "json_schema", "json_schema": schema}
    if request.tools:
        body["tools"] = list(request.tools)
    elif request.probabilities:  # llama-server refuses them beside tools
        body |= {"logprobs": True, "top_logprobs": TOP_CHOICES}
    return body


def _was_cut(call: Call, usage: Json) -> bool:
    """By the server's own count: more than its window holds, or far fewer tokens than words."""
    if not (read := usage.get("prompt_tokens")):
        return False
    words = sum(len(message.content.split()) for message in call.messages)
    return bool(read < 0.8 * words or read > (call.model.fixed_context or read))


def _messages_json(messages: list[Message]) -> list[Json]:
    """A result names its call by id. They come in the same order, so both are counted."""
    converted, asked, answered = [], 0, 0
    for message in messages:
        fields: Json = {"role": message.role, "content": storable(message.content)}
        if message.tool_calls:
            answered = asked
            fields["tool_calls"] = [
                _call_json(call, number) for number, call in enumerate(message.tool_calls, asked)
            ]
            asked += len(message.tool_calls)
            if thinking := storable(message.thinking):
                fields |= {"reasoning_content": thinking, "reasoning": thinking}
        elif message.role == "tool":
            fields["tool_call_id"] = _call_id(answered)
            answered += 1
        converted.append(fields)
    return converted


def _call_json(call: ToolCall, number: int) -> Json:
    arguments = storable(json.dumps(call.arguments, ensure_ascii=False))
    function = {"name": call.name, "arguments": arguments}
    return {"id": _call_id(number), "type": "function", "function": function}


def _call_id(number: int) -> str:
    return f"call{number:05}"  # Mistral's templates want exactly nine letters and digits
