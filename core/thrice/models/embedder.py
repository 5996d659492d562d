"""Choosing and fetching the model that turns text into vectors."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Protocol

from thrice.progress import OnProgress
from thrice.settings import Machine
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from thrice.models.serving.model_server import ModelServer

    Vectors = NDArray[np.float32]

DEFAULT_EMBEDDER = "ibm-granite/granite-embedding-97m-multilingual-r2"
NO_EMBEDDER = "none"
OLLAMA_PREFIX = "ollama:"


class Embedder(Protocol):
    @property
    def name(self) -> str: ...

    def identity(self) -> str:
        """Differs whenever the vectors would. Raises a `ThriceError` if the model is missing."""

    def embed(self, texts: Sequence[str], stop: StopSignal, *, query: bool = False) -> "Vectors":
        """One row for each text. Raises a `ThriceError`."""

    def close(self) -> None:
        """Free the model. A later call loads it again."""


def open_embedder(name: str | None, server: "ModelServer") -> Embedder | None:
    """`name` is a Hugging Face repository, a folder, "ollama:MODEL" or "none". Loads nothing."""
    name = name or os.environ.get("THRICE_EMBEDDER") or Machine.current().embedder
    if not name or name == NO_EMBEDDER:
        return None
    if name.startswith(OLLAMA_PREFIX):
        from thrice.models.embedding.served import OllamaEmbedder

        return OllamaEmbedder(server, name)
    from thrice.models.embedding.local import LocalEmbedder

    return LocalEmbedder(name)


def download_embedder(name: str | None, on_progress: OnProgress, stop: StopSignal) -> str:
    """Fetch a sentence-transformers model unless it is here, and make it the machine's."""
    from thrice.models.embedding.snapshots import download

    name = name or os.environ.get("THRICE_EMBEDDER") or Machine.current().embedder
    name = name or DEFAULT_EMBEDDER
    if name != NO_EMBEDDER and not name.startswith(OLLAMA_PREFIX):
        name = download(name, on_progress, stop)
    Machine.update(embedder=name)
    return name
