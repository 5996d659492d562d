"""A sentence-transformers model on this computer's disk, run in a child process."""

import threading
import time
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from thrice.errors import ModelUnavailable
from thrice.files import expanded
from thrice.messages import msg
from thrice.models.embedding.child import Worker, WorkerFailed
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.models.embedder import Vectors

_LONGEST_TEXT = 8000  # characters; far more than the model reads
_RETRY_SECONDS = 60  # each failed load costs seconds, which every search would pay
_TEXTS_A_REQUEST = 32  # a query can get its turn in between


def find_on_disk(name: str) -> Path | None:
    """The model's folder: `name` itself, or its whole copy in the Hugging Face cache."""
    folder = expanded(name)
    if not (folder / "config.json").is_file():
        from huggingface_hub import try_to_load_from_cache

        try:
            config = try_to_load_from_cache(name, "config.json")
        except ValueError:
            return None
        if not isinstance(config, str):
            return None
        folder = Path(config).parent
    weights = [*folder.glob("*.safetensors"), *folder.glob("pytorch_model*.bin")]
    return folder.absolute() if weights else None


class LocalEmbedder:
    def __init__(self, name: str) -> None:
        self.name = name
        self._turn = threading.Lock()
        self._next_in_line = threading.Lock()
        self._worker: Worker | None = None
        self._load_error, self._retry_at = "", 0.0

    def _folder(self) -> Path:
        if folder := find_on_disk(self.name):
            return folder
        raise ModelUnavailable(
            msg("The embedder {name} is not on this computer.", name=self.name),
            msg("`thrice memory embedder {name}` downloads it.", name=self.name),
        )

    def identity(self) -> str:
        # In the cache, the folder is named after the revision.
        folder = self._folder()
        sizes = sorted(file.stat().st_size for file in folder.glob("*.safetensors"))
        return f"{self.name} {folder.name} {sizes}"

    def embed(self, texts: Sequence[str], stop: StopSignal, *, query: bool = False) -> "Vectors":
        import numpy as np

        # Texts of like length share a request, so that little of a batch is padding.
        order = sorted(range(len(texts)), key=lambda place: len(texts[place]))
        cut = [texts[place][:_LONGEST_TEXT] for place in order]
        parts = [
            self._ask(cut[start : start + _TEXTS_A_REQUEST], stop, query)
            for start in range(0, len(cut), _TEXTS_A_REQUEST)
        ]
        return np.concatenate(parts, dtype=np.float32)[np.argsort(order)]

    def _ask(self, texts: list[str], stop: StopSignal, query: bool) -> "Vectors":
        with self._next_in_line:  # or a long import would take every turn
            while not self._turn.acquire(timeout=0.1):
                stop.raise_if_set()
        try:
            stop.raise_if_set()
            vectors: Vectors = self._loaded(stop).ask(stop, (texts, query))
            return vectors
        except WorkerFailed as error:
            raise ModelUnavailable(
                msg("The embedder {name} failed: {error}.", name=self.name, error=error),
                msg("Try again, or choose another with `thrice memory embedder NAME`."),
            ) from error
        finally:
            self._turn.release()

    def _loaded(self, stop: StopSignal) -> Worker:
        if (worker := self._worker) and worker.is_alive:
            return worker
        if self._load_error and time.monotonic() < self._retry_at:
            raise WorkerFailed(self._load_error)
        self.close()
        worker = self._worker = Worker("embed", str(self._folder()), HF_HUB_OFFLINE="1")
        try:
            worker.ask(stop)
        except WorkerFailed as error:
            self._load_error, self._retry_at = str(error), time.monotonic() + _RETRY_SECONDS
            raise
        return worker

    def close(self) -> None:
        if worker := self._worker:
            self._worker = None
            worker.close()
