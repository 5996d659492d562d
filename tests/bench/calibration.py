"""How often results were right, by the confidence that Thrice gave them.

    python -m tests.bench.calibration RESULTS.jsonl ...

Each file is the `--out` of score.py, with its folder of events beside it.
"""

import sys
from itertools import pairwise
from pathlib import Path

from tests.bench.results import read_lines

BANDS = (0, 0.3, 0.6, 0.8, 1.01)


def offered(path):
    for row in read_lines(path):
        if row["status"] in ("verified", "unverified"):
            last = read_lines(path.with_suffix(".events") / f"{row['id']}.jsonl")[-1]
            yield last["confidence"], row["solved"], row["doubted"]


def main():
    results = [result for name in sys.argv[1:] for result in offered(Path(name))]
    for low, high in pairwise(BANDS):
        band = [right for said, right, _ in results if said is not None and low <= said < high]
        print(f"From {low}: {sum(band)} of {len(band)} right")
    sure = [right for _, right, doubted in results if not doubted]
    every = sum(right for _, right, _ in results)
    print(f"With no doubt: {sum(sure)} of {len(sure)} right, of {every} right ones in all")


if __name__ == "__main__":
    main()
