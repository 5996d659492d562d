"""Which files make up a model that can be imported."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path

from thrice.errors import InputError, UnreadableFile, reason_of
from thrice.files import expanded
from thrice.messages import msg

_BESIDE_WEIGHTS = (
    "config.json",
    "generation_config.json",
    "tokenizer*.json",
    "tokenizer.model",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
)
_GGUF_PREFERENCE = ("q4_k_m", "q4", "q5", "q6", "q8", "f16", "")
_PART_OF_A_MODEL = r"mmproj|-\d{5}-of-\d{5}"


def is_repository(source: str) -> bool:
    looks_like_one = re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", source) and not is_gguf_name(source)
    return bool(looks_like_one) and not Path(source).exists()


def name_for(source: str) -> str:
    stem = re.sub(r"[.-]gguf$", "", Path(source).absolute().name.lower())
    return re.sub(r"[^a-z0-9._-]+", "-", stem)[:70].strip("-._") or "imported"


def choose_files(names: Iterable[str], source: str) -> list[str]:
    """One GGUF file if there is any, as it needs no converting; else the safetensors."""
    names = sorted(names)
    whole = [n for n in names if is_gguf_name(n) and not re.search(_PART_OF_A_MODEL, n)]
    for mark in _GGUF_PREFERENCE:
        if found := [name for name in whole if mark in name.lower()]:
            return found[:1]
    weights = [name for name in names if is_safetensors(name)]
    if not weights or "config.json" not in names:
        raise InputError(
            msg("{source} holds no model that Ollama can import.", source=source),
            msg("It needs one whole GGUF file, or safetensors weights with config.json."),
        )
    weights = [name for name in weights if name.startswith("model")] or weights
    return weights + [n for n in names if any(fnmatchcase(n, p) for p in _BESIDE_WEIGHTS)]


def local_files(source: str) -> list[Path]:
    path = expanded(source)
    try:
        if source and path.is_dir():
            names = (child.name for child in path.iterdir() if child.is_file())
            return [path / name for name in choose_files(names, source)]
        if not path.is_file():
            raise InputError(
                msg("There is no file or folder {source!r}.", source=source),
                msg(
                    "Give a GGUF file, a model's folder,"
                    " or a Hugging Face repository as OWNER/NAME."
                ),
            )
        with path.open("rb") as file:
            is_gguf = file.read(4) == b"GGUF"
    except OSError as error:
        raise unreadable(error) from error
    if not is_gguf or re.search(_PART_OF_A_MODEL, path.name):
        raise UnreadableFile(
            msg("{source} is not a whole model in GGUF format.", source=source),
            msg("Give a single .gguf file, or the folder that holds the safetensors weights."),
        )
    return [path]


def is_gguf_name(name: str) -> bool:
    return name.lower().endswith(".gguf")


def is_safetensors(name: str) -> bool:
    return name.endswith(".safetensors")


def unreadable(error: OSError) -> UnreadableFile:
    return UnreadableFile(
        msg("{path} cannot be read: {reason}.", path=error.filename, reason=reason_of(error)),
        msg("Correct its name or permissions."),
    )
