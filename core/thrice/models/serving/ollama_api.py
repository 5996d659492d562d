"""Ollama's own API, which alone can set the window and forbid the cutting of a prompt."""

import json
import math
import re
from contextlib import suppress

from thrice.models.base import Message, Profile, Reply
from thrice.models.serving.chat import (
    TOP_CHOICES,
    Call,
    ReplyBuilder,
    broke_off,
    compilable,
    tool_call,
)
from thrice.models.serving.installed import InstalledModel, Placement, is_named, short_name
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import is_cloud_name, not_installed, refuse_cloud
from thrice.models.serving.transport import Json
from thrice.stopping import StopSignal
from thrice.text import storable

KEEP_LOADED = "15m"


class OllamaApi:
    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._described: dict[tuple[str, str, str], InstalledModel] = {}

    def names(self, stop: StopSignal | None) -> list[str]:
        return [short_name(entry["name"]) for entry in self._entries("/api/tags", stop)]

    def model(self, name: str, stop: StopSignal | None) -> InstalledModel:
        if is_cloud_name(name):
            raise refuse_cloud(name)
        entry, endpoint = self._entry(name, "/api/tags", stop), self._server.endpoint(stop)
        if entry is None:
            raise not_installed(name, endpoint)
        name = short_name(entry["name"])
        if entry.get("remote_host"):
            raise refuse_cloud(name)
        key = (name, entry.get("digest", ""), endpoint.version)
        if key not in self._described:
            shown = self._server.look_up(
                "/api/show", {"model": self._server.local_name(name)}, stop
            )
            if shown.get("remote_host"):
                raise refuse_cloud(name)
            self._described[key] = _described(name, entry, shown, endpoint.is_at_least(0, 31, 2))
        return self._described[key]

    def placement(self, name: str) -> Placement | None:
        entry = self._entry(name, "/api/ps", None)
        if entry is None:
            return None
        share = min(1.0, entry.get("size_vram", 0) / (entry.get("size") or 1))
        context = entry.get("context_length", 0)
        return Placement("CPU" if share == 0 else "GPU" if share == 1 else "split", share, context)

    def chat(self, call: Call, builder: ReplyBuilder, stop: StopSignal) -> Reply:
        last: Json = {}
        functions: list[Json] = []

        def take(part: Json) -> None:
            last.update(part)
            message = part.get("message") or {}
            functions.extend(each.get("function") or {} for each in message.get("tool_calls") or [])
            builder.add(message.get("content"), message.get("thinking"), part.get("logprobs"))

        self._server.stream("POST", "/api/chat", take, stop, json=self._body(call), **call.patience)
        if last.get("done") is not True:
            raise broke_off()
        return builder.reply(
            [tool_call(each.get("name"), each.get("arguments") or {}) for each in functions],
            cut_off=last.get("done_reason") == "length",
            prompt_tokens=last.get("prompt_eval_count", 0),
            output_tokens=last.get("eval_count", 0),
            prompt_seconds=last.get("prompt_eval_duration", 0) / 1e9,
            output_seconds=last.get("eval_duration", 0) / 1e9,
        )

    def _body(self, call: Call) -> Json:
        model, request = call.model, call.request
        # Neither `num_ctx` nor `shift` varies, as a change reloads the model.
        options = call.sampling | {"num_ctx": call.window, "num_predict": request.max_tokens}
        if request.stop_at:
            options["stop"] = [*request.stop_at, *model.stop_words]  # it replaces the model's own
        level = "medium" if request.think else "low"
        body = {
            "model": self._server.local_name(model.name),
            "messages": [_message_json(message) for message in call.messages],
            "stream": True,
            "truncate": False,
            "shift": False,
            "think": level if model.has_thinking_levels else request.think,
            "keep_alive": KEEP_LOADED,
            "options": options,
        }
        if request.schema:
            body["format"] = compilable(request.schema)
        if request.tools:
            body["tools"] = list(request.tools)
        if request.probabilities:
            body |= {"logprobs": True, "top_logprobs": TOP_CHOICES}
        return body

    def _entries(self, path: str, stop: StopSignal | None) -> list[Json]:
        return self._server.look_up(path, stop=stop).get("models") or []

    def _entry(self, name: str, path: str, stop: StopSignal | None) -> Json | None:
        return next((e for e in self._entries(path, stop) if is_named(e["name"], name)), None)


def parameters_of(shown: Json) -> Json:
    """Ollama shows a model's parameters as lines of text, and `stop` once for each word."""
    parameters: Json = {}
    for name, value in re.findall(r"(?m)^(\w+)\s+(.+)$", shown.get("parameters", "")):
        with suppress(ValueError):
            value = json.loads(value)
        parameters[name] = [*parameters.get(name, []), value] if name == "stop" else value
    return parameters


def has_parser(shown: Json) -> bool:
    """Whether Ollama writes the model's prompts and reads its replies with code of its own."""
    return bool(re.search(r"(?m)^(PARSER|RENDERER) ", shown.get("modelfile", "")))


def leaves_last_turn_open(template: str) -> bool:
    """Ollama cuts a template of the old kind at its response. A newer one must see to it itself."""
    if ".Messages" not in template:
        return ".Response" in template
    return re.search(r"if not \$last\b", template) is not None


def _described(name: str, entry: Json, shown: Json, starts_grammar: bool) -> InstalledModel:
    facts, details = shown.get("model_info") or {}, shown.get("details") or {}
    prefix = f"{facts.get('general.architecture')}."
    shape = {key.removeprefix(prefix): v for key, v in facts.items() if isinstance(v, int)}
    capabilities = tuple(shown.get("capabilities", ["completion"]))
    template, is_parsed = shown.get("template", ""), has_parser(shown)
    has_levels = "thinking" in capabilities and details.get("family") in ("gptoss", "gpt-oss")
    is_mlx = details.get("format") == "safetensors"  # whose runner may ignore a schema
    return InstalledModel(
        name=name,
        digest=entry.get("digest", ""),
        capabilities=capabilities,
        profile=Profile(
            continues_prefill=not is_parsed and leaves_last_turn_open(template),
            follows_schema=not is_mlx,
            always_thinks=has_levels,
            gives_probabilities=not is_mlx,
        ),
        size=entry.get("size", 0),
        billions=shape.get("general.parameter_count", 0) / 1e9,
        quantization=details.get("quantization_level", ""),
        trained_context=shape.get("context_length", 0),
        cache_bytes_per_token=_cache_bytes_per_token(shown.get("tensors") or [], shape),
        stop_words=tuple(parameters_of(shown).get("stop", ())),
        has_chat_template=is_parsed or template.strip() != "{{ .Prompt }}",
        has_thinking_levels=has_levels,
        thinks_before_schema="thinking" in capabilities and is_parsed and not starts_grammar,
    )


def _cache_bytes_per_token(tensors: list[Json], shape: dict[str, int]) -> int:
    """A key and a value of 16-bit numbers in each layer that attends. In Qwen 3.5 few do."""
    pattern = r"blk\.\d+\.attn_[kv]\.weight"
    if widths := [t["shape"][-1] for t in tensors if re.fullmatch(pattern, t.get("name", ""))]:
        return 2 * int(sum(widths))
    heads = shape.get("attention.head_count", 0)
    width = shape.get("attention.key_length") or shape.get("embedding_length", 0) // max(heads, 1)
    layers = math.ceil(shape.get("block_count", 0) / (shape.get("full_attention_interval") or 1))
    return 4 * layers * shape.get("attention.head_count_kv", heads) * width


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
