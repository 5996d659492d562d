"""What the server says about its models: which there are, what they can do, where they run."""

import json
import os
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from thrice.errors import ModelUnavailable
from thrice.models.base import Profile
from thrice.models.fit.hardware import (
    LEAST_CONTEXT,
    USUAL_CONTEXT,
    Fit,
    detect_hardware,
    memory_needed,
)
from thrice.models.serving.failures import explain_refusal, not_installed
from thrice.models.serving.model_server import ModelServer, is_cloud_name, refuse_cloud
from thrice.models.serving.transport import Json, Refused
from thrice.settings import Machine
from thrice.stopping import StopSignal


@dataclass(frozen=True)
class InstalledModel:
    name: str
    digest: str
    size: int  # in bytes, on disk
    billions: float
    quantization: str
    family: str
    capabilities: tuple[str, ...]
    trained_context: int  # 0 if unknown
    cache_bytes_per_token: int  # 0 if unknown
    stop_words: tuple[str, ...]
    has_parser: bool  # Ollama reads its replies with code of its own
    has_chat_template: bool
    continues_prefill: bool  # as far as its template shows

    @property
    def has_thinking_levels(self) -> bool:
        """Such a model takes "low" and "medium", and cannot be told not to think."""
        return self.family in ("gptoss", "gpt-oss")

    @property
    def wants_template(self) -> bool:
        """It has none, or a plain one that cannot go on from a prefill."""
        is_plain = self.capabilities == ("completion",) and not self.has_parser
        return not self.has_chat_template or (is_plain and not self.continues_prefill)

    @property
    def profile(self) -> Profile:
        return Profile(self.continues_prefill, always_thinks=self.has_thinking_levels)

    @property
    def can_chat(self) -> bool:
        return "completion" in self.capabilities

    def window(self, context_tokens: int) -> int:
        """Ollama silently cuts a window down to the length that the model was trained on."""
        return min(context_tokens, self.trained_context or context_tokens)

    def memory_needed(self, context_tokens: int) -> int:
        return memory_needed(self.size, self.window(context_tokens), self.cache_bytes_per_token)


@dataclass(frozen=True)
class Placement:
    device: Literal["CPU", "GPU", "split"]
    gpu_share: float
    context_tokens: int

    @property
    def label(self) -> str:
        return f"split, {self.gpu_share:.0%} on the GPU" if self.device == "split" else self.device


def default_model() -> str | None:
    return os.environ.get("THRICE_MODEL") or Machine.current().model


def short_name(name: str) -> str:
    return name.strip().removesuffix(":local").removesuffix(":latest")


class Inventory:
    def __init__(self, server: ModelServer) -> None:
        self._server = server
        self._described: dict[tuple[str, str], InstalledModel] = {}

    def all(self, stop: StopSignal | None = None) -> list[InstalledModel]:
        """The local models. One damaged model does not hide the others."""
        models = []
        for entry in self._entries("/api/tags", stop):
            with suppress(ModelUnavailable, Refused):
                models.append(self._describe(entry, stop))
        return sorted(models, key=lambda model: model.name)

    def get(self, name: str, stop: StopSignal | None = None) -> InstalledModel:
        if is_cloud_name(name):
            raise refuse_cloud(name)
        entry = _named(name, self._entries("/api/tags", stop))
        if entry is None:
            raise not_installed(name)
        return self._describe(entry, stop)

    def has(self, name: str) -> bool:
        return _named(name, self._entries("/api/tags", None)) is not None

    def for_chat(
        self, name: str | None, context_tokens: int | None, stop: StopSignal | None = None
    ) -> InstalledModel:
        """The named model, else the default, else the best that is installed."""
        name = name or default_model()
        model = self.get(name, stop) if name else self.best(context_tokens, stop)
        if not model.can_chat:
            raise ModelUnavailable(
                f"{model.name} cannot write text.", "Choose another from `thrice models list`."
            )
        return model

    def best(self, context_tokens: int | None, stop: StopSignal | None = None) -> InstalledModel:
        """The largest that runs at a good pace here, else the smallest."""
        models = sorted((m for m in self.all(stop) if m.can_chat), key=lambda m: m.size)
        if not models:
            raise ModelUnavailable("No language model is installed.", "Run `thrice setup`.")
        if not self._server.is_local():
            return models[-1]
        hardware = detect_hardware()
        context = context_tokens or LEAST_CONTEXT
        brisk = [m for m in models if hardware.runs_well(m.memory_needed(context))]
        return brisk[-1] if brisk else models[0]

    def window(self, model: InstalledModel, context_tokens: int | None) -> int:
        """The setting, or else what suits the model and this computer."""
        if context_tokens is None and self._server.is_local():
            context_tokens = detect_hardware().context_for(model.memory_needed)
        return model.window(context_tokens or USUAL_CONTEXT)

    def fit(self, model: InstalledModel, context_tokens: int | None) -> Fit | None:
        """None for a server on another computer, whose memory is unknown."""
        needed = model.memory_needed(self.window(model, context_tokens))
        return detect_hardware().fit(needed) if self._server.is_local() else None

    def placement(self, name: str) -> Placement | None:
        entry = _named(name, self._entries("/api/ps", None))
        if entry is None:
            return None
        share = min(1.0, entry.get("size_vram", 0) / (entry.get("size") or 1))
        context = entry.get("context_length", 0)
        return Placement("CPU" if share == 0 else "GPU" if share == 1 else "split", share, context)

    def _entries(self, path: str, stop: StopSignal | None) -> list[Json]:
        return self._server.look_up(path, stop=stop).get("models") or []

    def _describe(self, entry: Json, stop: StopSignal | None) -> InstalledModel:
        name = short_name(entry["name"])
        if entry.get("remote_host"):
            raise refuse_cloud(name)
        key = (name, entry.get("digest", ""))
        if key not in self._described:
            body = {"model": self._server.local_name(name)}
            try:
                shown = self._server.look_up("/api/show", body, stop)
            except Refused as refusal:
                raise explain_refusal(refusal, name) from None
            if shown.get("remote_host"):
                raise refuse_cloud(name)
            self._described[key] = _read_model(name, entry, shown)
        return self._described[key]


def _named(name: str, entries: list[Json]) -> Json | None:
    wanted = short_name(name).lower()
    return next((entry for entry in entries if short_name(entry["name"]).lower() == wanted), None)


def _read_model(name: str, entry: Json, shown: Json) -> InstalledModel:
    facts, details = shown.get("model_info") or {}, shown.get("details") or {}
    prefix = f"{facts.get('general.architecture')}."
    shape = {key.removeprefix(prefix): v for key, v in facts.items() if isinstance(v, int)}
    has_parser = bool(re.search(r"^(PARSER|RENDERER) ", shown.get("modelfile", ""), re.MULTILINE))
    return InstalledModel(
        name=name,
        digest=entry.get("digest", ""),
        size=entry.get("size", 0),
        billions=shape.get("general.parameter_count", 0) / 1e9,
        quantization=details.get("quantization_level", ""),
        family=details.get("family", ""),
        capabilities=tuple(shown.get("capabilities", ["completion"])),
        trained_context=shape.get("context_length", 0),
        cache_bytes_per_token=_cache_bytes_per_token(shape),
        stop_words=tuple(parameters_of(shown).get("stop", ())),
        has_parser=has_parser,
        has_chat_template=has_parser or shown.get("template", "").strip() != "{{ .Prompt }}",
        continues_prefill=not has_parser and _leaves_last_turn_open(shown.get("template", "")),
    )


def _leaves_last_turn_open(template: str) -> bool:
    """Ollama cuts a template of the old kind at its response. A newer one must see to it itself."""
    if ".Messages" not in template:
        return ".Response" in template
    return re.search(r"if not \$last\b", template) is not None


def _cache_bytes_per_token(shape: dict[str, int]) -> int:
    """A key and a value of 16-bit numbers for each head of each layer."""
    heads = shape.get("attention.head_count", 0)
    width = shape.get("attention.key_length") or shape.get("embedding_length", 0) // max(heads, 1)
    return 4 * shape.get("block_count", 0) * shape.get("attention.head_count_kv", heads) * width


def parameters_of(shown: Json) -> Json:
    """Ollama shows a model's parameters as lines of text, and `stop` once for each word."""
    parameters: Json = {}
    for name, value in re.findall(r"(?m)^(\w+)\s+(.+)$", shown.get("parameters", "")):
        with suppress(ValueError):
            value = json.loads(value)
        parameters[name] = [*parameters.get(name, []), value] if name == "stop" else value
    return parameters
