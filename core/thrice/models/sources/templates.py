"""A chat template for an import that an older Ollama left without a good one."""

from pathlib import Path

from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.ollama_api import has_parser, leaves_last_turn_open
from thrice.models.sources.creating import create
from thrice.models.sources.weights import is_safetensors
from thrice.stopping import StopSignal

# The token that ends a turn tells which format a model was trained on: how a turn opens,
# what follows its end, and the role of the model.
_FORMATS = {
    "<|im_end|>": ("<|im_start|>{role}\n", "\n", "assistant"),
    "<|eot_id|>": ("<|start_header_id|>{role}<|end_header_id|>\n\n", "", "assistant"),
    "<end_of_turn>": ("<start_of_turn>{role}\n", "\n", "model"),
}
_HEADER_BYTES = 16 << 20  # a GGUF file's vocabulary and template come first


def mend_template(server: ModelServer, name: str, files: list[Path], stop: StopSignal) -> None:
    """Before 0.30 an import gets no template, or a stock one that closes a prefilled turn."""
    shown = server.look_up("/api/show", {"model": name}, stop)
    template = shown.get("template", "")
    is_plain = shown.get("capabilities") == ["completion"] and not has_parser(shown)
    if server.endpoint(stop).is_at_least(0, 30) or not is_plain or leaves_last_turn_open(template):
        return
    marks = template.encode()
    for path in files if template.strip() == "{{ .Prompt }}" else []:
        if not is_safetensors(path.name):
            with path.open("rb") as file:
                marks += file.read(_HEADER_BYTES)
    if end := next((end for end in _FORMATS if end.encode() in marks), None):
        chat = {"template": _chat_template(end), "parameters": {"stop": [end]}}
        create(server, {"model": name, "from": name, **chat}, stop)


def _chat_template(end: str) -> str:
    """In Go's template language. A last turn of the model's own is left open."""
    opening, gap, own = _FORMATS[end]
    gemmas = '{{ if eq .Role "assistant" }}model{{ else }}user{{ end }}'
    return (
        "{{- range $i, $_ := .Messages }}{{ $last := eq (len (slice $.Messages $i)) 1 }}"
        + opening.format(role=gemmas if own == "model" else "{{ .Role }}")
        + "{{ .Content }}{{ if not $last }}"
        + (end + gap)
        + '{{ else if ne .Role "assistant" }}'
        + (end + gap + opening.format(role=own))
        + "{{ end }}{{ end }}"
    )
