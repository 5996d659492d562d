"""Import speed against the bare embedder, on the same passages.

python -m tests.bench.memory_import FOLDER_OF_DOCUMENTS results.jsonl [--embedder NAME]

Both sides start with the model loaded. "Bare" is sentence-transformers' `encode` on all the
passages at once, in this process. Processor time includes the child processes.
"""

import argparse
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench.results import Results
from thrice import Thrice
from thrice.memory import Selection
from thrice.models.embedder import DEFAULT_EMBEDDER
from thrice.models.embedding import encoder
from thrice.models.embedding.local import find_on_disk


def clocks():
    own = psutil.Process()
    processor = sum(sum(each.cpu_times()[:4]) for each in [own, *own.children(recursive=True)])
    return time.perf_counter(), processor


def timed(work):
    before = clocks()
    work()
    return [round(end - start, 1) for start, end in zip(before, clocks(), strict=True)]


def measure(documents, embedder, bare):
    with tempfile.TemporaryDirectory() as home, Thrice(home, embedder=embedder) as thrice:
        thrice.memorize("Something to load the embedder with.")
        thrice.memory.warm_up()
        ours = timed(lambda: thrice.library.add(documents))
        assert thrice.memory.status().waiting == 0
        texts = [entry.text for entry in thrice.memory.entries(Selection(kinds=("passage",)))]
    theirs = timed(lambda: bare.encode(texts))
    return {"passages": len(texts), "import_wall_cpu_s": ours, "bare_wall_cpu_s": theirs}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("documents", type=Path)
    parser.add_argument("results")
    parser.add_argument("--embedder", default=DEFAULT_EMBEDDER)
    parser.add_argument("--rounds", type=int, default=2)
    arguments = parser.parse_args()
    results = Results(arguments.results)
    bare = encoder.load(str(find_on_disk(arguments.embedder)))
    bare.encode(["Something to warm it up with."])
    for number in range(arguments.rounds):
        if not results.has(round=number):
            results.add({"round": number} | measure(arguments.documents, arguments.embedder, bare))
    for row in results.rows:
        pairs = zip(row["bare_wall_cpu_s"], row["import_wall_cpu_s"], strict=True)
        wall, processor = (theirs / ours for theirs, ours in pairs)
        print(f"{row}: {wall:.2f} by the clock, {processor:.2f} by processor time")


if __name__ == "__main__":
    main()
