"""Making an Ollama model from a GGUF file, a folder of weights or a Hugging Face repository."""

import os
import re
from collections.abc import AsyncIterator, Iterable
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Self

from thrice.errors import InputError, ModelUnavailable, StorageError, UnreadableFile
from thrice.files import expanded
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.transport import Json, Refused
from thrice.models.sources.downloading import (
    DownloadFailed,
    download,
    in_brief,
    read_blocks,
    sha256_of,
    unless_stopped,
)
from thrice.models.sources.mirrors import hub_mirror, hub_token
from thrice.progress import OnProgress, Progress
from thrice.settings import StoredChoices, machine_folder
from thrice.stopping import StopSignal

QUANTIZATION = "q4_K_M"
_BESIDE_WEIGHTS = (
    "config.json",
    "generation_config.json",
    "tokenizer*.json",
    "tokenizer.model",
    "special_tokens_map.json",
    "added_tokens.json",
    "chat_template.jinja",
)
_GGUF_PREFERENCE = ("q4_k_m", "f16", "q4", "q5", "q8", "")
_PART_OF_A_MODEL = r"mmproj|-\d{5}-of-\d{5}"
# The token that ends a turn tells which format a model was trained on: how a turn opens,
# what follows its end, and the role of the model.
_FORMATS = {
    "<|im_end|>": ("<|im_start|>{role}\n", "\n", "assistant"),
    "<|eot_id|>": ("<|start_header_id|>{role}<|end_header_id|>\n\n", "", "assistant"),
    "<end_of_turn>": ("<start_of_turn>{role}\n", "\n", "model"),
}
_HEADER_BYTES = 16 << 20  # a GGUF file's vocabulary and template come first


class Origins(StoredChoices):
    """The repository of each imported model, since many owners use the same names."""

    repositories: dict[str, str] = {}  # noqa: RUF012

    @classmethod
    def current(cls) -> Self:
        return cls.load(machine_folder() / "imports.json")

    @classmethod
    def note(cls, model: str, repository: str) -> None:
        repositories = cls.current().repositories | {model: repository}
        cls(repositories=repositories).save(machine_folder() / "imports.json")


def is_repository(source: str) -> bool:
    looks_like_one = re.fullmatch(r"\w[\w.-]*/\w[\w.-]*", source) and not _is_gguf(source)
    return bool(looks_like_one) and not Path(source).exists()


def name_for(source: str) -> str:
    stem = re.sub(r"[.-]gguf$", "", Path(source).absolute().name.lower())
    return re.sub(r"[^a-z0-9._-]+", "-", stem)[:70].strip("-._") or "imported"


def choose_files(names: Iterable[str], source: str) -> list[str]:
    """One GGUF file if there is any, as it needs no converting; else the safetensors."""
    names = sorted(names)
    whole = [n for n in names if _is_gguf(n) and not re.search(_PART_OF_A_MODEL, n)]
    for mark in _GGUF_PREFERENCE:
        if found := [name for name in whole if mark in name.lower()]:
            return found[:1]
    weights = [name for name in names if name.endswith(".safetensors")]
    if not weights or "config.json" not in names:
        raise InputError(
            f"{source} holds no model that Ollama can import.",
            "It needs one whole GGUF file, or safetensors weights with config.json.",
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
                f"There is no file or folder {source!r}.",
                "Give a GGUF file, a model's folder, or a Hugging Face repository as OWNER/NAME.",
            )
        with path.open("rb") as file:
            is_gguf = file.read(4) == b"GGUF"
    except OSError as error:
        raise _unreadable(error) from error
    if not is_gguf or re.search(_PART_OF_A_MODEL, path.name):
        raise UnreadableFile(
            f"{source} is not a whole model in GGUF format.",
            "Give a single .gguf file, or the folder that holds the safetensors weights.",
        )
    return [path]


def fetch_repository(
    repository: str, folder: Path, on_progress: OnProgress, stop: StopSignal
) -> list[Path]:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    import huggingface_hub as hub
    from huggingface_hub.errors import RepositoryNotFoundError
    from huggingface_hub.utils._headers import build_hf_headers

    on_progress(Progress(f"Looking for {repository} on Hugging Face"))
    mirror, token = hub_mirror(), hub_token()  # the library reads its own variable only once
    listing = hub.HfApi(endpoint=mirror, token=token).list_repo_tree(repository)
    try:
        files = unless_stopped(lambda: [f for f in listing if isinstance(f, hub.RepoFile)], stop)
    except RepositoryNotFoundError as error:
        raise ModelUnavailable(
            f"Hugging Face has no public repository {repository}, and no such folder is here.",
            "Check the name. For a gated model, accept its terms and set HF_TOKEN.",
        ) from error
    except Exception as error:
        stop.raise_if_set()
        raise DownloadFailed(
            f"{repository} is out of reach on Hugging Face: {in_brief(error)}.",
            "Check the name and the network, choose a mirror, or import a file.",
        ) from error
    checksums = {f.path: f.lfs.sha256 if f.lfs else None for f in files if _is_plain(f.path)}
    names = choose_files(checksums, repository)
    # The library's own download starts a file afresh after an interruption, and cannot be stopped.
    for name in names:
        url = hub.hf_hub_url(repository, name, endpoint=mirror)
        headers = build_hf_headers(token=token)
        download(hub.get_session(), url, folder / name, checksums[name], on_progress, stop, headers)
    return [folder / name for name in names]


def create_model(
    server: ModelServer, name: str, files: list[Path], on_progress: OnProgress, stop: StopSignal
) -> None:
    try:
        digests = {path.name: _upload(server, path, on_progress, stop) for path in files}
    except OSError as error:
        raise _unreadable(error) from error
    on_progress(Progress(f"Converting {name}, which can take some minutes"))
    body = {"model": name, "files": digests}
    try:
        try:
            _create(server, body | {"quantize": QUANTIZATION}, stop)
        except Refused as refusal:
            if not re.search(r"only supported for|requantiz", refusal.message):
                raise
            _create(server, body, stop)  # it is quantized already
    except Refused as refusal:
        if "space" in refusal.message:
            raise StorageError(refusal.cause, "Free some space in its models folder.") from None
        if "EOF" in refusal.message:
            raise UnreadableFile("The model's file is incomplete.", "Download it again.") from None
        raise ModelUnavailable(
            f"Ollama cannot import this model: {refusal.message}.",
            "Upgrade Ollama, or import a GGUF file of the same model.",
        ) from None


def add_chat_template(server: ModelServer, name: str, files: list[Path], stop: StopSignal) -> None:
    """An older Ollama gives an import no template, or one that closes a prefilled turn."""
    headers = b""
    for path in files:
        if path.suffix != ".safetensors":
            with path.open("rb") as file:
                headers += file.read(_HEADER_BYTES)
    if end := next((end for end in _FORMATS if end.encode() in headers), None):
        chat = {"template": chat_template(end), "parameters": {"stop": [end]}}
        _create(server, {"model": name, "from": name, **chat}, stop)


def chat_template(end: str) -> str:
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


def _is_gguf(name: str) -> bool:
    return name.lower().endswith(".gguf")


def _is_plain(name: str) -> bool:
    return re.fullmatch(r"\w[\w.+ -]*", name) is not None


def _unreadable(error: OSError) -> UnreadableFile:
    return UnreadableFile(
        f"{error.filename} cannot be read: {error.strerror}.", "Correct its name or permissions."
    )


def _upload(server: ModelServer, path: Path, on_progress: OnProgress, stop: StopSignal) -> str:
    async def blocks() -> AsyncIterator[bytes]:
        for block in read_blocks(path, f"Handing {path.name} to Ollama", on_progress, stop):
            yield block

    digest = f"sha256:{sha256_of(path, on_progress, stop)}"
    route, length = f"/api/blobs/{digest}", {"Content-Length": str(path.stat().st_size)}
    try:
        server.stream("HEAD", route, lambda _: None, stop)
    except Refused:
        server.stream("POST", route, lambda _: None, stop, content=blocks(), headers=length)
    return digest


def _create(server: ModelServer, body: Json, stop: StopSignal) -> None:
    last: Json = {}
    server.stream("POST", "/api/create", last.update, stop, json=body)
    if last.get("status") != "success":
        raise ModelUnavailable("Ollama ended the import early.", "Try again.")
