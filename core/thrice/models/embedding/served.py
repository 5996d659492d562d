"""An embedding model served by Ollama, which runs it on the GPU where there is one."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from thrice.errors import ModelUnavailable
from thrice.messages import msg
from thrice.models.embedder import OLLAMA_PREFIX
from thrice.models.serving.model_server import ModelServer
from thrice.models.serving.server_errors import explain_refusal
from thrice.models.serving.transport import Refused
from thrice.stopping import StopSignal
from thrice.text import storable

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
        self._server.require_ollama()
        names = (self._model.casefold(), f"{self._model}:latest".casefold())
        for model in self._server.look_up("/api/tags").get("models") or []:
            if model["name"].casefold() in names:
                return f"{OLLAMA_PREFIX}{model['name']} {model.get('digest', '')}"
        raise ModelUnavailable(
            msg("Ollama has no model {model}.", model=self._model),
            msg("`thrice models pull {model}` gets it.", model=self._model),
        )

    def embed(self, texts: Sequence[str], stop: StopSignal, *, query: bool = False) -> "Vectors":
        import numpy as np

        families = (pair for family, pair in _PREFIXES.items() if family in self._model)
        prefix = next(families, ("", ""))[0 if query else 1]
        vectors: list[Sequence[float]] = []
        for start in range(0, len(texts), _TEXTS_A_REQUEST):
            batch = [prefix + storable(text) for text in texts[start : start + _TEXTS_A_REQUEST]]
            vectors += self._embed(batch, stop)
        return np.array(vectors, dtype=np.float32)

    def _embed(self, texts: list[str], stop: StopSignal) -> Sequence[Sequence[float]]:
        """A text longer than the model's window is embedded by its start."""
        name = self._server.local_name(self._model)
        try:
            answer = self._server.with_ollama(lambda client: client.embed(name, texts), stop)
        except Refused as refusal:
            raise explain_refusal(refusal, self._model, self._server.endpoint(stop)) from None
        if len(answer.embeddings) != len(texts):
            raise ModelUnavailable(
                msg("{model} gave no vectors.", model=self._model),
                msg("Choose an embedding model."),
            )
        return answer.embeddings

    def close(self) -> None:
        """Ollama unloads the model by itself."""
