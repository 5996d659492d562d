"""An embedding model served by Ollama, which runs it on the GPU where there is one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thrice.errors import ModelUnavailable
from thrice.models.embedder import OLLAMA_PREFIX
from thrice.models.serving.model_server import ModelServer
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.models.embedder import Vectors

_TEXTS_A_REQUEST = 32
# What these families were trained to find before a query and before a document.
_PREFIXES = {
    "nomic-embed": ("search_query: ", "search_document: "),
    "embeddinggemma": ("task: search result | query: ", "title: none | text: "),
    "mxbai-embed": ("Represent this sentence for searching relevant passages: ", ""),
}


class OllamaEmbedder:
    def __init__(self, server: ModelServer, name: str) -> None:
        self.name = name
        self._server = server
        self._model = name.removeprefix(OLLAMA_PREFIX)

    def identity(self) -> str:
        """With the digest, as pulling a tag again can bring other weights."""
        names = (self._model.casefold(), f"{self._model}:latest".casefold())
        for model in self._server.look_up("/api/tags").get("models") or []:
            if model["name"].casefold() in names:
                return f"{OLLAMA_PREFIX}{model['name']} {model.get('digest', '')}"
        raise ModelUnavailable(
            f"Ollama has no model {self._model}.", f"`thrice models pull {self._model}` gets it."
        )

    def embed(self, texts: Sequence[str], stop: StopSignal, *, query: bool = False) -> "Vectors":
        import numpy as np

        families = (pair for family, pair in _PREFIXES.items() if family in self._model)
        prefix = next(families, ("", ""))[0 if query else 1]
        vectors: list[list[float]] = []
        for start in range(0, len(texts), _TEXTS_A_REQUEST):
            batch = [prefix + text for text in texts[start : start + _TEXTS_A_REQUEST]]
            vectors += self._server.embed(self._model, batch, stop)
        return np.array(vectors, dtype=np.float32)

    def close(self) -> None:
        """Ollama unloads the model by itself."""
