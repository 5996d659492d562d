"""The rule that splits text into words, which Ollama's conversion loses for some models.

Its stand-in cuts signs off the space before them. The model then reads ` =` and ` (` as tokens
that it never met in that order, and writes worse code.
"""

import tempfile
from contextlib import closing
from pathlib import Path

from pydantic import BaseModel, ValidationError

from thrice.errors import StorageError, reason_of
from thrice.messages import msg
from thrice.models.serving.model_server import ModelServer
from thrice.models.sources import creating
from thrice.progress import OnProgress
from thrice.settings import machine_folder
from thrice.stopping import StopSignal

_KEY = "tokenizer.ggml.pre"
# llama.cpp's names. Ollama itself knows only rules that are given as regular expressions.
_RULES: dict[tuple[str, ...], str] = {("ByteLevel",): "gpt-2", ("Digits", "ByteLevel"): "smollm"}


class _Step(BaseModel):
    type: str
    pretokenizers: list["_Step"] = []


class _Tokenizer(BaseModel):
    pre_tokenizer: _Step


def mend_pre_tokenizer(
    server: ModelServer, name: str, files: list[Path], on_progress: OnProgress, stop: StopSignal
) -> None:
    """No route changes a model's metadata, so this needs the server's own file."""
    shown = server.look_up("/api/show", {"model": name}, stop)
    weights, rule = creating.weights_file(server, shown), _rule_of(files)
    if not (weights and rule and shown.get("model_info", {}).get(_KEY) == "default"):
        return
    try:
        machine_folder().mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=machine_folder()) as folder:
            _copy_with_rule(weights, mended := Path(folder, "model.gguf"), rule)
            creating.create_model(server, name, [mended], on_progress, stop)
    except OSError as error:
        raise StorageError(
            msg("{name} could not be finished: {reason}.", name=name, reason=reason_of(error)),
            msg("Free some space, and import it again."),
        ) from error


def _rule_of(files: list[Path]) -> str | None:
    try:
        tokenizer = next(path for path in files if path.name == "tokenizer.json")
        step = _Tokenizer.model_validate_json(tokenizer.read_bytes()).pre_tokenizer
    except (StopIteration, ValidationError):
        return None
    return _RULES.get(tuple(each.type for each in step.pretokenizers or [step]))


def _copy_with_rule(source: Path, target: Path, rule: str) -> None:
    import gguf  # slow to load, and needed once

    reader = gguf.GGUFReader(source)
    fields = {key: field for key, field in reader.fields.items() if not key.startswith("GGUF.")}
    with closing(gguf.GGUFWriter(target, fields.pop("general.architecture").contents())) as writer:
        for key, field in fields.items():
            value = rule if key == _KEY else field.contents()
            writer.add_key_value(key, value, field.types[0], sub_type=field.types[-1])
        for tensor in reader.tensors:
            writer.add_tensor(tensor.name, tensor.data, raw_dtype=tensor.tensor_type)
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_tensors_to_file()
