"""What servers with OpenAI's API say about their models, each in a way of its own."""

import hashlib
import re
from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from thrice.models.base import Profile
from thrice.models.serving.installed import InstalledModel
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import refuse_cloud
from thrice.models.serving.transport import Json, Refused
from thrice.stopping import StopSignal


def listed(server: ModelServer, stop: StopSignal | None) -> dict[str, Json]:
    """The entries by name."""
    if server.endpoint(stop).kind == "LM Studio":
        with suppress(Refused):
            entries = server.look_up("/api/v1/models", stop=stop).get("models") or []
            return {entry["key"]: entry for entry in entries}
        entries = server.look_up("/api/v0/models", stop=stop).get("data") or []
        return {entry["id"]: _from_v0(entry) for entry in entries}
    return {
        entry["id"]: entry for entry in server.look_up("/v1/models", stop=stop).get("data") or []
    }


def described(
    server: ModelServer, name: str, entry: Json, stop: StopSignal | None
) -> InstalledModel:
    kind = server.endpoint(stop).kind
    if entry.get("owned_by") == "remote":  # Jan lists its cloud providers' models too
        raise refuse_cloud(name)
    if kind == "LM Studio":
        return _of_lm_studio(name, entry)
    meta = entry.get("meta") or {}
    model = InstalledModel(
        name=name,
        digest=_digest(name, entry.get("root"), meta.get("size")),
        # Asking a model to think that cannot is harmless here. A test drive finds its tools.
        capabilities=("completion", "thinking"),
        profile=Profile(gives_probabilities=kind == "vLLM"),
        size=meta.get("size") or 0,
        billions=(meta.get("n_params") or 0) / 1e9,
        fixed_context=entry.get("max_model_len") or meta.get("n_ctx") or 0,
    )
    if kind in ("llama.cpp", "Jan"):
        with suppress(Refused):  # as when a server of several models has yet to load this one
            query = urlencode({"model": name, "autoload": "false"})
            return _of_llama_cpp(model, server.look_up(f"/props?{query}", stop=stop))
    return model


def _of_llama_cpp(model: InstalledModel, properties: Json) -> InstalledModel:
    template = properties.get("chat_template") or ""
    abilities = properties.get("chat_template_caps") or {}
    has_tools = abilities.get("supports_tools", "tools" in template)
    has_switch, has_levels = "enable_thinking" in template, "reasoning_effort" in template
    thinks = has_switch or has_levels or "<think>" in template
    slot = properties.get("default_generation_settings") or {}
    return replace(
        model,
        digest=_digest(model.digest, template, properties.get("build_info")),
        capabilities=_capabilities(has_tools, thinks),
        profile=Profile(
            continues_prefill=has_switch or not thinks,
            always_thinks=has_levels and not has_switch,
            gives_probabilities=True,
        ),
        fixed_context=slot.get("n_ctx") or model.fixed_context,  # slots may divide the whole
        has_thinking_levels=has_levels and not has_switch,
    )


def _of_lm_studio(name: str, entry: Json) -> InstalledModel:
    abilities = entry.get("capabilities") or {}
    options = (abilities.get("reasoning") or {}).get("allowed_options") or []
    capabilities = _capabilities(bool(abilities.get("trained_for_tool_use")), bool(options))
    always_thinks = bool(options) and "off" not in options
    windows = [each["config"]["context_length"] for each in entry.get("loaded_instances") or []]
    billions = re.match(r"\d+(\.\d+)?(?=B)", entry.get("params_string") or "")
    return InstalledModel(
        name=name,
        digest=_digest(name, entry.get("size_bytes")),
        capabilities=capabilities if entry.get("type") == "llm" else ("embedding",),
        profile=Profile(always_thinks=always_thinks),
        size=entry.get("size_bytes") or 0,
        billions=float(billions[0]) if billions else 0,
        quantization=(entry.get("quantization") or {}).get("name") or "",
        trained_context=entry.get("max_context_length") or 0,
        fixed_context=min(windows, default=0),
        has_thinking_levels=always_thinks,
    )


def _from_v0(entry: Json) -> Json:
    """LM Studio 0.3's entry, in the form of later releases."""
    window = entry.get("loaded_context_length")
    return {
        "type": "embedding" if entry.get("type") == "embeddings" else "llm",
        "max_context_length": entry.get("max_context_length"),
        "loaded_instances": [{"config": {"context_length": window}}] if window else [],
        "capabilities": {"trained_for_tool_use": "tool_use" in (entry.get("capabilities") or [])},
    }


def _capabilities(has_tools: bool, thinks: bool) -> tuple[str, ...]:
    return ("completion", *["tools"] * has_tools, *["thinking"] * thinks)


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode()).hexdigest()
