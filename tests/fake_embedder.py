"""A quick, deterministic embedder: texts are close when they share words or listed synonyms."""

import zlib

import numpy as np

from thrice.memory.terms import terms_of

SYNONYMS = {"automobil": "car", "汽车": "car", "physician": "doctor", "医生": "doctor"}


class FakeEmbedder:
    def __init__(self, name="fake", dimensions=256):
        self.name = name
        self.dimensions = dimensions
        self.embedded = []  # every text but the queries
        self.error = None  # raised by `embed` while it is set

    def identity(self):
        return self.name

    def embed(self, texts, stop, *, query=False):
        if self.error:
            raise self.error
        if not query:
            self.embedded += texts
        return np.array([self._vector(text) for text in texts], dtype=np.float32)

    def close(self):
        pass

    def _vector(self, text):
        meanings = [SYNONYMS.get(term, term) for term in terms_of(text)] or [text]
        seeds = [zlib.crc32(f"{self.name} {meaning}".encode()) for meaning in meanings]
        return sum(np.random.default_rng(seed).standard_normal(self.dimensions) for seed in seeds)
