"""Recall time, index recall and peak memory at 10,000 and 100,000 entries.

python -m tests.bench.memory_scale FOLDER [--embedder NAME]

The entries are made of invented words with Zipf frequencies, and their vectors are synthetic: 384
dimensions, around topics that lie in broader themes. FOLDER keeps the stores, so a second run goes
on from them. Times leave the embedder out, which would only flatter the ratio. The memory figure
includes it: the real one is loaded and embeds long passages and every query.
"""

import argparse
import multiprocessing
import random
import statistics
import threading
import time
import zlib
from pathlib import Path

import numpy as np
import psutil

from tests.bench.results import Results
from thrice.journal import Database
from thrice.memory import Memory
from thrice.memory.memory import in_use
from thrice.models.embedder import DEFAULT_EMBEDDER
from thrice.models.embedding.local import LocalEmbedder
from thrice.settings import Settings
from thrice.stopping import StopSignal

SIZES = (10_000, 100_000)
QUERIES = 100
DIMENSIONS = 384
SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]
WORDS = [a + b + c for a in SYLLABLES for b in SYLLABLES for c in SYLLABLES[:8]]
ZIPF = np.cumsum(1 / np.arange(10, len(WORDS) + 10)).tolist()


def sentence(seed, length):
    return " ".join(random.Random(seed).choices(WORDS, cum_weights=ZIPF, k=length))


class SyntheticEmbedder:
    name = "synthetic"

    def __init__(self):
        normal = np.random.default_rng(0).standard_normal
        self._topics = np.tile(normal((50, DIMENSIONS)), (40, 1)) + normal((2000, DIMENSIONS))

    def identity(self):
        return self.name

    def embed(self, texts, stop, *, query=False):
        seeds = [zlib.crc32(text.encode()) for text in texts]
        noise = [np.random.default_rng(seed).standard_normal(DIMENSIONS) for seed in seeds]
        vectors = self._topics[np.array(seeds) % len(self._topics)] + 1.5 * np.array(noise)
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)).astype(np.float32)

    def close(self):
        pass


def open_memory(folder):
    return Memory(
        Database(folder / "journal.db"), folder / "memory", SyntheticEmbedder(), Settings()
    )


def fill(memory, size):
    for start in range(memory.count(), size, 5000):
        memory.add([sentence(number, 25) for number in range(start, start + 5000)])
        memory.catch_up()
    memory.catch_up()


def timed(work, *arguments):
    """Wall and processor milliseconds. On a busy machine only the second says much."""
    wall, processor = time.perf_counter(), time.process_time()
    work(*arguments)
    return 1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - processor)


def index_recall(memory, size, queries):
    embedder, stop = SyntheticEmbedder(), StopSignal()
    vectors, ids, cosines = embedder.embed(queries, stop), [], []
    for offset in range(0, size, 5000):
        entries = memory.entries(limit=5000, offset=offset)
        ids += [entry.id for entry in entries]
        cosines.append(vectors @ embedder.embed([entry.text for entry in entries], stop).T)
    shares = []
    for query, row in zip(queries, np.hstack(cosines), strict=True):
        exact = {ids[place] for place in np.argsort(-row)[:10]}
        found = memory._index.vectors.meaning_of(query, stop).nearest(in_use("shared"), 10)
        shares.append(len(exact.intersection(found)) / 10)
    return statistics.mean(shares)


class PeakMemory(threading.Thread):
    """The resident memory of this process and its children together."""

    def __init__(self):
        super().__init__(daemon=True)
        self.megabytes = 0
        self.start()

    def run(self):
        own = psutil.Process()
        while True:
            total = sum(each.memory_info().rss for each in [own, *own.children()])
            self.megabytes = max(self.megabytes, round(total / 1e6))
            time.sleep(0.1)


def busy_embedder(name):
    embedder = LocalEmbedder(name)
    embedder.embed([sentence(number, 300) for number in range(16)], StopSignal())
    return embedder


def build(folder, embedder_name):
    peak, embedder = PeakMemory(), busy_embedder(embedder_name)
    for size in SIZES:
        _, processor = timed(fill, open_memory(folder / str(size)), size)
    embedder.close()
    return {"cpu_s": round(processor / 1000), "peak_mb": peak.megabytes}


def search(folder, _):
    memories = {size: open_memory(folder / str(size)) for size in SIZES}
    queries = [sentence(f"query {number}", 6) for number in range(QUERIES)]
    for memory in memories.values():
        memory.warm_up()
    # Turn about, so that both sizes meet the same load on the machine.
    times = np.array([[timed(m.recall, query) for m in memories.values()] for query in queries])
    row = {}
    for (size, memory), medians in zip(memories.items(), np.median(times, axis=0), strict=True):
        last_page = timed(memory.entries, in_use("shared"), 100, size - 100)
        row[size] = {
            "recall_ms": round(float(medians[0]), 1),
            "recall_cpu_ms": round(float(medians[1]), 1),
            "last_page_cpu_ms": round(last_page[1], 1),
            "index_recall": round(index_recall(memory, size, queries), 3),
        }
    return row


def weigh(folder, embedder_name):
    peak, embedder = PeakMemory(), busy_embedder(embedder_name)
    memory = open_memory(folder / str(max(SIZES)))
    for number in range(QUERIES):
        embedder.embed([sentence(number, 6)], StopSignal(), query=True)
        memory.recall(sentence(number, 6))
    recalling = peak.megabytes
    [entry] = memory.entries(limit=1, offset=max(SIZES) // 2)
    _, processor = timed(memory.forget, entry.id)
    memory.add([entry.text])
    return {
        "peak_mb_recalling": recalling,
        "peak_mb_forgetting": peak.megabytes,
        "forget_cpu_s": round(processor / 1000, 1),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--embedder", default=DEFAULT_EMBEDDER)
    arguments = parser.parse_args()
    results = Results(arguments.folder / "results.jsonl")
    for step in (build, search, weigh):
        if not results.has(step=step.__name__):
            # A process each, so that one step's memory is not counted in the next.
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                row = pool.apply(step, (arguments.folder, arguments.embedder))
            results.add({"step": step.__name__} | row)
    print(*results.rows, sep="\n")


if __name__ == "__main__":
    main()
