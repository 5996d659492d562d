"""Goals typed again for other data, and a saved job, with the real model.

python -m tests.bench.retyped RESULTS.jsonl [--only NAME]...

Each goal runs with its changes applied, and then in another folder on a file with another name and
other rows. Code works out the right results from the rows.
"""

import argparse
import random
import re
import tempfile
from collections import Counter
from pathlib import Path

from tests.bench.results import Results
from thrice import Thrice
from thrice.documents import read_table
from thrice.events import StepFinished


def bank(draw, month):
    payees = ["Grocer", "Rail", "Rent", "Chemist"]
    rows = [
        (f"2025-{month + n % 2:02}-{13 + n}", draw.choice(payees), draw.randint(100, 9000) / 100)
        for n in range(draw.randint(7, 11))
    ]
    return "Date,Payee,Amount", sorted(rows)


def loans(draw, _):
    branches = ["North", "Harbour", "Mill"]
    return "branch,days", [
        (branches[n % 3], draw.randint(1, 40)) for n in range(draw.randint(7, 14))
    ]


def log(draw, _):
    levels = ["WARN", "INFO", "INFO"]
    return "", [(f"{levels[n % 3]} pump {n}",) for n in range(draw.randint(12, 30))]


def poem(draw, _):
    return "", [(word,) for word in draw.sample(["oak", "elm", "yew", "ash", "fir", "box"], 5)]


def says(figure, answer):
    return any(abs(float(n) - figure) < 0.006 for n in re.findall(r"\d+(?:\.\d+)?", answer))


def has_monthly_totals(rows, _, file):
    wanted = Counter()
    for date, _, amount in rows:
        wanted[date[:7]] += amount
    written = sorted(round(row[-1], 2) for row in read_table(file).rows)
    return written == sorted(round(total, 2) for total in wanted.values())


# The data, its file's ending, the goal, the result's ending, and the judge.
TASKS = {
    "monthly": (
        bank,
        "csv",
        "Total the Amount in {input} by month into {output}",
        "xlsx",
        has_monthly_totals,
    ),
    "filtered": (
        loans,
        "csv",
        "How many days in total were the Harbour loans in {input}?",
        "",
        lambda rows, answer, _: says(sum(d for b, d in rows if b == "Harbour"), answer),
    ),
    "counted": (
        log,
        "log",
        "How many lines of {input} contain WARN?",
        "",
        lambda rows, answer, _: says(sum("WARN" in row[0] for row in rows), answer),
    ),
    "sorted": (
        poem,
        "txt",
        "Sort the lines of {input} alphabetically into {output}",
        "txt",
        lambda rows, _, file: file.read_text().split() == sorted(row[0] for row in rows),
    ),
}


def prepared(name, label, month, root):
    make, ending, goal, result, _ = TASKS[name]
    header, rows = make(random.Random(f"{name} {label}"), month)
    folder, file = root / f"{name}-{label}", f"data-{label}.{ending}"
    folder.mkdir()
    lines = [header, *(",".join(map(str, row)) for row in rows)]
    (folder / file).write_text("\n".join(lines).strip() + "\n")
    output = f"result-{label}.{result}"
    return folder, file, output, rows, goal.format(input=file, output=output)


def scored(name, finished, rows, file):
    right = finished.status != "failed" and TASKS[name][-1](rows, finished.answer, file)
    usage = finished.usage
    tokens = usage.prompt_tokens + usage.output_tokens
    return {"solved": right, "status": finished.status, "calls": usage.calls, "tokens": tokens}


def measure(name, root):
    row = {"task": name, "tried": []}
    with Thrice(root / f"home-{name}", embedder="none") as thrice:
        for label, month in [("first", 1), ("again", 3)]:
            folder, file, output, rows, goal = prepared(name, label, month, root)
            checks = [f"total:{output}:Amount={file}:Amount"] if name == "monthly" else []
            run = thrice.run(goal, folder, done_when=checks, yes=True)
            finished = run.wait()
            row["tried"] += [e.script for e in run if isinstance(e, StepFinished) and e.script]
            row[label] = scored(name, finished, rows, folder / output)
            if label == "first" and thrice.jobs.can_save(finished.run_id):
                row["script"] = thrice.jobs.save(finished.run_id, name).script
        if "script" in row:
            folder, file, output, rows, _ = prepared(name, "job", 5, root)
            finished = thrice.jobs.run(name, [file], folder, yes=True).wait()
            row["job"] = scored(name, finished, rows, folder / output)
    return row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results")
    parser.add_argument("--only", action="append", choices=list(TASKS))
    arguments = parser.parse_args()
    results = Results(arguments.results)
    for name in arguments.only or TASKS:
        if not results.has(task=name):
            with tempfile.TemporaryDirectory() as root:
                results.add(measure(name, Path(root)))
    for label in ("first", "again", "job"):
        runs = [row[label] for row in results.rows if label in row]
        solved, tokens = (sum(run[key] for run in runs) for key in ("solved", "tokens"))
        print(f"{label}: {solved} of {len(runs)} solved, {tokens:,} tokens")


if __name__ == "__main__":
    main()
