"""An exam, lessons with feedback and practice, and the exam again, with the real model.

python -m tests.bench.learning OUT [SPLIT] [--curve 30 60] [--random] [--wrong-thumbs 0.1]

With no SPLIT, the stream is a studio's monthly invoice exports, whose house conventions no column
name gives away. Its exam is on months that were never taught. A SPLIT is a folder with teach.jsonl
and exam.jsonl (`goal`, `expected`) and tables/. An interrupted run goes on where it stopped.
"""

import argparse
import random
import sqlite3
from pathlib import Path

from tests.bench.results import Results, read_lines
from thrice import Thrice
from thrice.agent.learning import showing
from thrice.agent.loop.right_answer import gives

CLIENTS = ["Aldgate", "Bexley", "Camden", "Dalston", "Epping"]
COLUMNS = "invoice,client,kind,gross_eur,net_eur,hours,state"
LIVE = "FROM t WHERE state != 'void'"
# Each question has two wordings. Revenue is net, void invoices never count, a retainer is kind R,
# an invoice is owed while it is sent, and a day has eight hours.
QUESTIONS = [
    (f"sum(net_eur) {LIVE}", "What is the revenue in {f}?", "Give me the total revenue of {f}."),
    (
        f"sum(net_eur) {LIVE} AND client = '{{c}}'",
        "What is the revenue from {c} in {f}?",
        "In {f}, how much revenue did {c} bring?",
    ),
    (
        "sum(gross_eur) FROM t WHERE state = 'sent'",
        "How much are we still owed in {f}?",
        "What are we owed according to {f}?",
    ),
    (
        f"sum(hours) / 8.0 {LIVE} AND client = '{{c}}'",
        "How many days did we work for {c} in {f}?",
        "In {f}, how many days went to {c}?",
    ),
    (
        f"sum(net_eur) {LIVE} AND kind = 'R'",
        "What did retainers bring in {f}?",
        "How much came from retainers in {f}?",
    ),
    (f"count(*) {LIVE}", "How many invoices did we issue in {f}?", "Count our invoices in {f}."),
]


def exports(folder):
    """Writes ten months, and returns the lessons and the exam."""
    chance, tasks = random.Random(0), []
    folder.mkdir(parents=True, exist_ok=True)
    for month in range(1, 11):
        rows = []
        for number in range(30):
            net, state = chance.randrange(20, 400) * 5, ("paid", "sent", "void", "paid")[number % 4]
            client, kind = CLIENTS[number % 5], chance.choice("RP")
            hours = chance.randrange(1, 9) * 4
            rows.append((month * 100 + number, client, kind, net * 6 // 5, net, hours, state))
        chance.shuffle(rows)
        name = f"invoices-{month:02}.csv"
        lines = [COLUMNS, *(",".join(map(str, row)) for row in rows)]
        (folder / name).write_text("\n".join(lines) + "\n")
        database = sqlite3.connect("")
        database.execute(f"CREATE TABLE t ({COLUMNS})")
        database.executemany("INSERT INTO t VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
        for sql, *wordings in QUESTIONS:
            client = chance.choice(CLIENTS)
            (right,) = database.execute(f"SELECT {sql.format(c=client)}").fetchone()
            goal = wordings[month % 2].format(f=name, c=client)
            tasks.append({"goal": goal, "expected": f"{right:g}"})
        database.close()
    return tasks[: 6 * len(QUESTIONS)], tasks[6 * len(QUESTIONS) :]


def sit(thrice, results, phase, tasks, folder, feedback=None):
    for place, task in tasks:
        if not results.has(phase=phase, place=place):
            end = thrice.ask(task["goal"], folder, quick=True, cache=False).wait()
            right = end.status != "failed" and gives(end.answer, task["expected"], task["goal"])
            if feedback:
                feedback(place, task, end.run_id, right)
            tokens = end.usage.prompt_tokens + end.usage.output_tokens
            results.add({"phase": phase, "place": place, "right": right, "tokens": tokens})
    return [row for row in results.rows if row["phase"] == phase]


def compare(name, before, after):
    pairs = [(old["right"], new["right"]) for old, new in zip(before, after, strict=False)]
    costs = [
        sum(row["tokens"] for row in rows) / max(sum(row["right"] for row in rows), 1)
        for rows in (before, after)
    ]
    print(
        f"{name}: {sum(old for old, _ in pairs)} to {sum(new for _, new in pairs)} of {len(pairs)},"
        f" helped {pairs.count((False, True))}, hurt {pairs.count((True, False))},"
        f" tokens for each right answer {costs[0]:.0f} to {costs[1]:.0f}"
    )


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("split", type=Path, nargs="?")
    parser.add_argument("--curve", type=int, nargs="+", help="an exam after so many lessons")
    parser.add_argument("--exam", type=int, help="only its first questions")
    parser.add_argument("--practice", type=float, default=15, help="seconds for each lesson")
    parser.add_argument("--wrong-thumbs", type=float, default=0, help="their share")
    parser.add_argument("--random", action="store_true", help="also with random examples")
    args = parser.parse_args(argv)
    if args.split:
        folder = args.split / "tables"
        lessons, exam = (read_lines(args.split / f"{name}.jsonl") for name in ("teach", "exam"))
    else:
        lessons, exam = exports(folder := args.out / "exports")
    lessons, exam = [*enumerate(lessons)], [*enumerate(exam)][: args.exam]
    results, taught = Results(args.out / "results.jsonl"), 0
    with Thrice(args.out / "home") as thrice:

        def feedback(place, task, run_id, right):
            if random.Random(place).random() < args.wrong_thumbs:
                thrice.rate(run_id, not right)
            else:
                thrice.rate(run_id, right, None if right else task["expected"])

        before = sit(thrice, results, "0", exam, folder)
        for point in args.curve or [len(lessons)]:
            sit(thrice, results, "lesson", lessons[:point], folder, feedback)
            if args.practice and not results.has(phase=str(point)):
                print(thrice.practice(args.practice * (point - taught), on_battery=True).sentence)
            compare(f"After {point}", before, sit(thrice, results, str(point), exam, folder))
            taught = point
        if args.random:
            chosen, chance = showing._chosen, random.Random(0)
            showing._chosen = lambda ranked, brief: chosen(
                chance.sample(ranked, len(ranked)), brief
            )
            compare("Random examples", before, sit(thrice, results, "random", exam, folder))


if __name__ == "__main__":
    main()
