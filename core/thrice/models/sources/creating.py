"""Having Ollama make a model from files, with no copy of the weights left over."""

import hashlib
import os
import re
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from thrice.errors import ModelUnavailable, StorageError, ThriceError, UnreadableFile
from thrice.messages import msg
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.transport import Json, Refused
from thrice.models.sources.downloading import read_blocks, sha256_of
from thrice.models.sources.weights import is_safetensors, unreadable
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.stopping import StopSignal

QUANTIZATION = "q4_K_M"
_UNQUANTIZED = ("F16", "BF16", "F32")
_FIND_A_GGUF = msg(
    "Import a GGUF file of the same model, or a repository whose name ends in -GGUF."
    " llama.cpp's convert_hf_to_gguf.py makes one."
)


def require_conversion(server: ModelServer, stop: StopSignal) -> None:
    if not _converts(server):
        version = server.endpoint(stop).version
        raise ModelUnavailable(
            msg("Ollama {version} does not convert safetensors.", version=version), _FIND_A_GGUF
        )


def rehearse(server: ModelServer, name: str, beside: list[Path], stop: StopSignal) -> None:
    """Ollama reads the architecture and the tokenizer before the weights. So an import with empty
    weights fails at their end if the real one would work, and for the real reason if not."""
    empty = f"sha256:{hashlib.sha256().hexdigest()}"
    server.stream("POST", f"/api/blobs/{empty}", lambda _: None, stop, content=b"")
    files = _upload(server, beside, ignore_progress, stop) | {"model.safetensors": empty}
    try:
        create(server, {"model": name, "files": files}, stop)
    except Refused as refusal:
        if "EOF" not in refusal.message:
            raise _explain(refusal) from None
    else:
        server.with_ollama(lambda client: client.delete(name))


def create_model(
    server: ModelServer, name: str, files: list[Path], on_progress: OnProgress, stop: StopSignal
) -> None:
    digests = _upload(server, files, on_progress, stop)
    on_progress(Progress(msg("Converting {name}, which can take some minutes", name=name)))
    try:
        create(server, {"model": name, "files": digests}, stop)
        _finish(server, name, [d for file, d in digests.items() if is_safetensors(file)], stop)
    except Refused as refusal:
        raise _explain(refusal) from None


def create(server: ModelServer, body: Json, stop: StopSignal) -> None:
    last: Json = {}
    server.stream("POST", "/api/create", last.update, stop, json=body)
    if last.get("status") != "success":
        raise ModelUnavailable(msg("Ollama ended the import early."), msg("Try again."))


@contextmanager
def whole_or_deleted(server: ModelServer, name: str) -> Iterator[None]:
    """A half-made model would pass for the finished import."""
    try:
        yield
    except ThriceError:
        with suppress(ThriceError):
            server.with_ollama(lambda client: client.delete(name))
        raise


def weights_file(server: ModelServer, shown: Json) -> Path | None:
    """None if the server is on another computer, or keeps its files to itself."""
    found = re.search(r"(?m)^FROM (.+sha256-\w{64})$", shown.get("modelfile", ""))
    return Path(found[1]) if found and server.is_local() and os.access(found[1], os.R_OK) else None


def _converts(server: ModelServer) -> bool:
    """0.33 is the last release known to convert and quantize."""
    return not server.endpoint().is_at_least(0, 34)


def _finish(server: ModelServer, name: str, sources: list[str], stop: StopSignal) -> None:
    """Ollama deletes the unquantized weights only if a model that it replaces held them."""
    with whole_or_deleted(server, name):
        shown = server.look_up("/api/show", {"model": name}, stop)
        _delete_blobs(server, shown, sources)
        level = (shown.get("details") or {}).get("quantization_level")
        if level in _UNQUANTIZED and _converts(server):
            create(server, {"model": name, "from": name, "quantize": QUANTIZATION}, stop)


def _delete_blobs(server: ModelServer, shown: Json, digests: list[str]) -> None:
    """No route deletes an upload. Where this cannot, Ollama does when it next starts."""
    if weights := weights_file(server, shown):
        for digest in digests:
            with suppress(OSError):
                weights.with_name(digest.replace(":", "-")).unlink()


def _upload(
    server: ModelServer, files: list[Path], on_progress: OnProgress, stop: StopSignal
) -> dict[str, str]:
    """The digests by name."""
    try:
        return {path.name: _upload_one(server, path, on_progress, stop) for path in files}
    except OSError as error:
        raise unreadable(error) from error


def _upload_one(server: ModelServer, path: Path, on_progress: OnProgress, stop: StopSignal) -> str:
    async def blocks() -> AsyncIterator[bytes]:
        for block in read_blocks(
            path, msg("Handing {name} to Ollama", name=path.name), on_progress, stop
        ):
            yield block

    digest = f"sha256:{sha256_of(path, on_progress, stop)}"
    route, length = f"/api/blobs/{digest}", {"Content-Length": str(path.stat().st_size)}
    try:
        server.stream("HEAD", route, lambda _: None, stop)
    except Refused:
        server.stream("POST", route, lambda _: None, stop, content=blocks(), headers=length)
    return digest


def _explain(refusal: Refused) -> ThriceError:
    if "space" in refusal.message:
        return StorageError(refusal.cause, msg("Free some space in its models folder."))
    if "EOF" in refusal.message:
        return UnreadableFile(msg("The model's file is incomplete."), msg("Download it again."))
    return ModelUnavailable(
        msg("Ollama cannot import this model: {message}.", message=refusal.message), _FIND_A_GGUF
    )
