"""Score contenders with one model on one set of tasks. See docs/benchmarks.md."""

import argparse
import tempfile
import time
from pathlib import Path

from tests.bench import tasks
from tests.bench.contenders import CONTENDERS
from tests.bench.results import Results


def attempt(task, contender, model):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for path, content in task.files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(content)
        start = time.monotonic()
        outcome = CONTENDERS[contender](task, folder, model)
        seconds = round(time.monotonic() - start, 2)
        solved = task.judge(folder, outcome["answer"], outcome["status"])
    return {"contender": contender, "id": task.id, "solved": solved, "seconds": seconds, **outcome}


def summary(rows):
    wrong = [row["status"] for row in rows if not row["solved"]]
    seconds = sum(row["seconds"] for row in rows)
    line = (
        f"solved {len(rows) - len(wrong)}/{len(rows)}, wrongly verified {wrong.count('verified')}, "
        f"wrong and unverified {wrong.count('unverified')}, {seconds:.0f} s, "
        f"{sum(row['usage']['output_tokens'] for row in rows)} tokens written"
    )
    if rows and "own_seconds" in rows[0]:
        line += f", longest first prompt {max(row['first_prompt_tokens'] for row in rows)} tokens"
        line += f", {sum(row['own_seconds'] for row in rows) / seconds:.1%} of the time its own"
    return line


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=["goals", "mbpp", "gsm8k"])
    parser.add_argument("data", type=Path)
    parser.add_argument("--scorer", type=Path, help="score_goals.py, needed for goals")
    parser.add_argument("--out", type=Path, required=True, help="JSON Lines; a rerun goes on")
    parser.add_argument("--model", required=True)
    parser.add_argument("--contenders", nargs="+", choices=CONTENDERS, default=["plain", "thrice"])
    parser.add_argument("--first", type=int, default=40)
    parser.add_argument("--only", nargs="+", metavar="ID")
    args = parser.parse_args()
    if args.kind == "goals" and not args.scorer:
        parser.error("goals need --scorer")
    load = getattr(tasks, args.kind)
    every = load(args.data, args.scorer) if args.kind == "goals" else load(args.data)
    chosen = [task for task in every if not args.only or task.id in args.only][: args.first]
    results, ids = Results(args.out), {task.id for task in chosen}
    for contender in args.contenders:
        for task in chosen:
            if not results.has(contender=contender, id=task.id):
                results.add(attempt(task, contender, args.model))
        rows = [row for row in results.rows if row["contender"] == contender and row["id"] in ids]
        print(f"{contender}: {summary(rows)}", flush=True)


if __name__ == "__main__":
    main()
