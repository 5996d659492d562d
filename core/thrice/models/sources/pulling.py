"""Getting a model from Ollama's library. Ollama keeps what has arrived, so a new pull resumes."""

import re

from thrice.errors import InputError, ModelUnavailable, StorageError, ThriceError
from thrice.models.serving.model_server import ModelServer, is_cloud_name, refuse_cloud
from thrice.models.serving.transport import Json, Refused
from thrice.models.sources.mirrors import mirrored_name
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal


class LibraryUnreachable(ModelUnavailable):
    """The network, not the name, is at fault. Another source may work."""


def pull(server: ModelServer, name: str, on_progress: OnProgress, stop: StopSignal) -> None:
    if not re.fullmatch(r"\w[\w./:@-]*", name, re.ASCII):
        raise InputError(f"{name!r} is not a model's name.", "Give one such as qwen3.5:4b.")
    if is_cloud_name(name):
        raise refuse_cloud(name)
    layers: dict[str, tuple[int, int]] = {}
    last: Json = {}

    def take(part: Json) -> None:
        last.update(part)
        if "digest" in part:
            layers[part["digest"]] = (part.get("completed") or 0, part.get("total") or 0)
            done, total = map(sum, zip(*layers.values(), strict=True))
            on_progress(Progress(f"Downloading {name}", done, total or None, "bytes"))
        else:
            on_progress(Progress(f"Checking {name}" if layers else f"Looking for {name}"))

    source = mirrored_name(name)
    body: Json = {"model": source, "stream": True}
    if source != name and source.startswith("http://"):
        body["insecure"] = True
    try:
        server.stream("POST", "/api/pull", take, stop, json=body)
    except Refused as refusal:
        raise _explain(refusal.message, name) from None
    if last.get("status") != "success":
        raise ModelUnavailable(
            f"The download of {name} broke off.", "Try again: it goes on where it stopped."
        )
    if source != name:
        _rename(server, source.partition("://")[2], name)


def _rename(server: ModelServer, old: str, new: str) -> None:
    """A copy shares its weights, so nothing is stored twice."""
    server.look_up("/api/copy", {"source": old, "destination": new})
    server.stream("DELETE", "/api/delete", lambda _: None, StopSignal(), json={"model": old})


def _explain(said: str, name: str) -> ThriceError:
    if re.search(r"no space left|not enough space|read-only file|open .*permission denied", said):
        return StorageError(
            f"Ollama cannot store {name}: {said}.",
            "Free some space in its models folder, or move that with OLLAMA_MODELS.",
        )
    if "newer version" in said:
        return ModelUnavailable(f"{name} needs a newer Ollama.", "Upgrade it, or choose another.")
    if re.search(r"does not exist|not found|invalid model name", said):
        return ModelUnavailable(
            f"Ollama's library has no model {name}.",
            "Check the name at https://ollama.com/library, or take the recommended model.",
        )
    return LibraryUnreachable(
        f"Ollama's library is out of reach: {said}.",
        "Check the network, choose a mirror, or import a model with"
        " `thrice setup --from HF_REPO_OR_PATH`.",
    )
