"""Which of many tools suit a goal, by shared words and by meaning."""

import json
import threading
from collections.abc import Sequence
from typing import Any

from thrice.errors import Stopped, ThriceError
from thrice.matching import TfIdf
from thrice.memory import Memory
from thrice.memory.terms import terms_of
from thrice.stopping import StopSignal
from thrice.text import cut_middle, estimate_tokens
from thrice.tools.base import Tool
from thrice.tools.schemas import shorten

MOST_TOOLS = 4
MOST_TOKENS = 700  # for their schemas together
_SHARE_OF_BEST = 0.3
# On memory's scale a note that answers gets 1, and an unrelated one seldom passes 0. A description
# holds no answer, so it lies lower.
_LEAST_MEANING = -0.3
_EMPTY_VERBS = frozenset(terms_of("get tell find give return"))


class Ranker:
    def __init__(self, memory: Memory) -> None:
        self._memory = memory
        self._lock = threading.Lock()
        self._vectors: dict[tuple[str, str], Any] = {}
        self._scales: dict[str, tuple[float, float]] = {}

    def relevant(self, goal: str, tools: Sequence[Tool], stop: StopSignal) -> list[Tool]:
        """The best first."""
        if not tools:
            return []
        texts = [_text_of(tool) for tool in tools]
        goal = cut_middle(goal, 200)
        by_words, by_meaning = _by_words(goal, texts), self._by_meaning(goal, texts, stop)
        scores = [
            words + meaning + 2 * is_named(tool, goal)
            for tool, words, meaning in zip(tools, by_words, by_meaning, strict=True)
        ]
        floor = max(scores) * _SHARE_OF_BEST
        ranked = sorted(zip(scores, tools, strict=True), key=lambda pair: -pair[0])
        return [tool for score, tool in ranked if score > 0 and score >= floor][:MOST_TOOLS]

    def _by_meaning(self, goal: str, texts: list[str], stop: StopSignal) -> list[float]:
        if (embedder := self._memory.embedder) is None:
            return [0] * len(texts)
        from thrice.memory.index.relevance import measure_scale, unit_vectors

        try:
            with self._lock:
                if (name := embedder.name) not in self._scales:
                    self._scales[name] = measure_scale(embedder, stop)
                if new := [(name, text) for text in texts if (name, text) not in self._vectors]:
                    vectors = unit_vectors(embedder.embed([text for _, text in new], stop))
                    self._vectors.update(zip(new, vectors, strict=True))
                (asked,) = unit_vectors(embedder.embed([goal], stop, query=True))
        except Stopped:
            raise
        except ThriceError:
            return [0] * len(texts)  # the words still serve
        unrelated, related = self._scales[name]
        cosines = [float(asked @ self._vectors[name, text]) for text in texts]
        scaled = [(cosine - unrelated) / (related - unrelated) for cosine in cosines]
        return [max(meaning - _LEAST_MEANING, 0) for meaning in scaled]


def is_named(tool: Tool, goal: str) -> bool:
    """By a name that is no ordinary word."""
    return not tool.name.isalpha() and tool.name.casefold() in goal.casefold()


def fitting(tools: Sequence[Tool], tokens: int = MOST_TOKENS) -> list[Tool]:
    """In order, as many as the ceiling allows."""
    kept = []
    for tool in tools:
        if (cost := schema_tokens(tool)) <= tokens:
            kept.append(tool)
            tokens -= cost
    return kept


def schema_tokens(tool: Tool) -> int:
    """Punctuation runs together in a tokenizer, so JSON costs less than the estimate."""
    return estimate_tokens(json.dumps(tool.schema, ensure_ascii=False)) * 2 // 3


def _text_of(tool: Tool) -> str:
    named = " ".join([tool.name, ":", shorten(tool.description, 100)])
    arguments = ", ".join(tool.parameters.get("properties", ()))
    return f"{named} ({arguments})".replace("_", " ")


def _by_words(goal: str, texts: list[str]) -> list[float]:
    own, *theirs = (dict.fromkeys({*terms_of(t)} - _EMPTY_VERBS, 1.0) for t in (goal, *texts))
    return TfIdf(theirs).cosines(own)
