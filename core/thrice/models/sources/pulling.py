"""Getting a model from Ollama's library. Ollama keeps what has arrived, so a new pull resumes."""

import re
from typing import TYPE_CHECKING

from thrice.errors import InputError, ModelUnavailable, StorageError, ThriceError
from thrice.messages import msg
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import is_cloud_name, refuse_cloud
from thrice.models.serving.transport import Refused
from thrice.models.sources.mirrors import mirrored_name
from thrice.progress import OnProgress, Progress
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from ollama import AsyncClient


class LibraryUnreachable(ModelUnavailable):
    """The network, not the name, is at fault. Another source may work."""


def pull(server: ModelServer, name: str, on_progress: OnProgress, stop: StopSignal) -> None:
    if not re.fullmatch(r"\w[\w./:@-]*", name, re.ASCII):
        raise InputError(
            msg("{name!r} is not a model's name.", name=name), msg("Give one such as qwen3.5:4b.")
        )
    if is_cloud_name(name):
        raise refuse_cloud(name)
    source = mirrored_name(name)
    is_insecure = source != name and source.startswith("http://")

    async def download(client: "AsyncClient") -> bool:
        layers: dict[str, tuple[int, int]] = {}
        status = None
        async for part in await client.pull(source, insecure=is_insecure, stream=True):
            status = part.status
            if part.digest:
                layers[part.digest] = (part.completed or 0, part.total or 0)
                done, total = map(sum, zip(*layers.values(), strict=True))
                on_progress(
                    Progress(msg("Downloading {name}", name=name), done, total or None, "bytes")
                )
            else:
                on_progress(
                    Progress(
                        msg("Checking {name}", name=name)
                        if layers
                        else msg("Looking for {name}", name=name)
                    )
                )
        return status == "success"

    try:
        is_whole = server.with_ollama(download, stop)
    except Refused as refusal:
        raise _explain(refusal.message, name) from None
    if not is_whole:
        raise ModelUnavailable(
            msg("The download of {name} broke off.", name=name),
            msg("Try again: it goes on where it stopped."),
        )
    if source != name:  # a copy shares its weights, so nothing is stored twice
        mirrored = source.partition("://")[2]
        server.with_ollama(lambda client: client.copy(mirrored, name))
        server.with_ollama(lambda client: client.delete(mirrored))


def _explain(said: str, name: str) -> ThriceError:
    if re.search(r"no space left|not enough space|read-only file|open .*permission denied", said):
        return StorageError(
            msg("Ollama cannot store {name}: {reason}.", name=name, reason=said),
            msg("Free some space in its models folder, or move that with OLLAMA_MODELS."),
        )
    if "newer version" in said:
        return ModelUnavailable(
            msg("{name} needs a newer Ollama.", name=name), msg("Upgrade it, or choose another.")
        )
    if re.search(r"does not exist|not found|invalid model name", said):
        return ModelUnavailable(
            msg("Ollama's library has no model {name}.", name=name),
            msg("Check the name at https://ollama.com/library, or take the recommended model."),
        )
    return LibraryUnreachable(
        msg("Ollama's library is out of reach: {reason}.", reason=said),
        msg(
            "Check the network, choose a mirror,"
            " or import a model with `thrice setup --from HF_REPO_OR_PATH`."
        ),
    )
