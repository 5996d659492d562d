"""A relevance from 0 to 1 that means about the same for every embedder, and for none."""

import json
from importlib import resources
from typing import TYPE_CHECKING

import numpy as np

from thrice.models.embedder import Embedder
from thrice.stopping import StopSignal

if TYPE_CHECKING:
    from thrice.models.embedder import Vectors


def unit_vectors(vectors: "Vectors") -> "Vectors":
    vectors = np.nan_to_num(np.asarray(vectors, dtype=np.float32))
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-12), dtype=np.float32)


def measure_scale(embedder: Embedder, stop: StopSignal) -> tuple[float, float]:
    """The cosines that an unrelated note seldom passes, and that the note that answers gets.

    One model puts these at 0.3 and 0.6 and another at 0.8 and 0.9, so no fixed cosine can serve.
    """
    pairs = json.loads((resources.files(__package__) / "probes.json").read_bytes())
    questions = unit_vectors(embedder.embed([*pairs], stop, query=True))
    cosines = questions @ unit_vectors(embedder.embed([*pairs.values()], stop)).T
    answers = np.eye(len(pairs), dtype=bool)
    unrelated = float(cosines[~answers].mean() + 2 * cosines[~answers].std())
    related = float(cosines[answers].mean())
    return unrelated, max(related, unrelated + 0.02)


def relevance_of(meaning: float | None, coverage: float) -> float:
    """`meaning` is a cosine on the embedder's scale; `coverage` is the share of the query found."""
    if meaning is None:
        return min(1.0, coverage * 1.12)
    # An embedder can overlook an identifier in a long text, so the words alone may suffice.
    return min(1.0, max(0.25 + 0.55 * meaning + 0.2 * coverage, 0.6 * coverage))
