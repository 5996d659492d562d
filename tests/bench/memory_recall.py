"""Evidence recall@10 on LoCoMo, through plain `memorize` and `recall` at the default settings.

python -m tests.bench.memory_recall locomo.jsonl results.jsonl [--embedder NAME | none]
"""

import argparse
import statistics
import tempfile
import time

from tests.bench.results import Results, read_lines
from thrice import Thrice
from thrice.models.embedder import DEFAULT_EMBEDDER


def measure(conversation, embedder):
    turns = conversation["turns"]
    texts = [f"{turn['speaker']} ({turn['when']}): {turn['text']}" for turn in turns]
    text_of = {turn["id"]: text for turn, text in zip(turns, texts, strict=True)}
    shares, seconds = [], []
    with tempfile.TemporaryDirectory() as home, Thrice(home, embedder=embedder) as thrice:
        written = thrice.memorize(texts)
        for question in conversation["questions"]:
            started = time.perf_counter()
            found = {entry.text for entry in thrice.recall(question["question"], limit=10)}
            seconds.append(time.perf_counter() - started)
            shares.append(statistics.mean(text_of.get(t) in found for t in question["evidence"]))
        if problem := thrice.memory.status().problem:
            raise SystemExit(problem)
    return {
        "turns": len(turns),
        "eaten": sum(each.outcome != "stored" or bool(each.superseded) for each in written),
        "shares": shares,
        "median_ms": round(1000 * statistics.median(seconds)),
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data")
    parser.add_argument("results")
    parser.add_argument("--embedder", default=DEFAULT_EMBEDDER)
    arguments = parser.parse_args()
    results = Results(arguments.results)
    for conversation in read_lines(arguments.data):
        key = {"embedder": arguments.embedder, "conversation": conversation["id"]}
        if not results.has(**key):
            results.add(key | measure(conversation, arguments.embedder))
    rows = [row for row in results.rows if row["embedder"] == arguments.embedder]
    for row in rows:
        print(
            f"conversation {row['conversation']}: {100 * statistics.mean(row['shares']):.1f} on"
            f" {len(row['shares'])} questions; {row['eaten']} of {row['turns']} turns merged or"
            f" superseded; {row['median_ms']} ms a recall"
        )
    shares = [share for row in rows for share in row["shares"]]
    print(f"recall@10: {100 * statistics.mean(shares):.1f} on {len(shares)} questions")


if __name__ == "__main__":
    main()
