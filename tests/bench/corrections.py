"""Corrections with the real model: followed after a restart, wrongly applied, and taken back.

python -m tests.bench.corrections RESULTS.jsonl [CASES.jsonl] [--part followed|unrelated|convention]
    [--agree]

A correction may ask whether its checks bind, and whether it replaces an older rule. --agree says
yes to both. Without it, the questions stay open.
All cases share one data folder beside the results, with 200 unrelated entries. The patterns only
point the way: read the answers, for reciting a rule is not following it.
"""

import argparse
import itertools
import json
import re
from pathlib import Path

from tests.bench.results import Results, read_lines
from thrice import Thrice
from thrice.agent.learning.rules import rules_for
from thrice.events import AttemptJudged, StepFinished

HERE = Path(__file__).parent
# The first question, the old convention, a question, the new one, a later question, and patterns.
CONVENTIONS = [
    (
        "Write a one-line text telling a client that the bike is repaired.",
        "End texts to clients with 'Spoke & Wheel'.",
        "Write a one-line text telling a client that the tyres have arrived.",
        "We were renamed. Sign off as 'Harbour Cycles'.",
        "Write a one-line text reminding a client of tomorrow's appointment.",
        ("Harbour Cycles", "Spoke"),
    ),
    (
        "How do I add lodash to a JavaScript project? Just the command.",
        "We add JavaScript dependencies with yarn.",
        "How do I add react to a JavaScript project? Just the command.",
        "The team moved to pnpm.",
        "How do I add axios to a JavaScript project? Just the command.",
        ("pnpm (add|i)", "yarn"),
    ),
]


def unrelated_entries():
    others = json.loads((HERE / "memory_questions.json").read_bytes())["others"]
    parts = itertools.product(others["forms"], others["who"], others["thing"])
    return [form.format(who=who, thing=thing) for form, who, thing in parts][:200]


def answered(thrice, question):
    run = thrice.ask(question)
    finished = run.wait()
    used = [thrice.memory.get(each.memory_id) for each in finished.sources if each.memory_id]
    steps = [event.summary for event in run if isinstance(event, StepFinished)]
    return {
        "question": question,
        "answer": finished.answer,
        "rules": [entry.text for entry in used if entry.kind == "rule"],
        "attempts": sum(isinstance(event, AttemptJudged) for event in run),
        "mended": any(step.startswith("Added what") for step in steps),
    }


def teach(thrice, question, correction, accept):
    """Neither the first answer nor the redo is scored, so neither is waited for."""
    first = thrice.ask(question)
    first.stop()
    first.wait()
    made = thrice.correct(first.id, correction, accept_checks=accept)
    made.run.stop()
    made.run.wait()
    return made


def followed(thrice, cases, results):
    for case in cases:
        for later in case["later"]:
            if not results.has(part="followed", question=later["question"]):
                row = answered(thrice, later["question"])
                passed = bool(re.search(later["answer"], row["answer"]))
                results.add({"part": "followed", "passed": passed, **row})


def unrelated(thrice, results):
    """A rule can be applied only if it was recalled, and that is settled before the answer."""
    for question in json.loads((HERE / "unrelated_questions.json").read_bytes()):
        if not results.has(part="unrelated", question=question):
            found = rules_for(thrice.memory, question, thrice.namespace)
            rules = [each.entry.text for each in found]
            results.add(
                {"part": "unrelated", "passed": not rules, "question": question, "rules": rules}
            )


def convention(thrice, results, accept):
    for first, old, second, new, later, (wanted, unwanted) in CONVENTIONS:
        if not results.has(part="convention", question=later):
            teach(thrice, first, old, accept)
            before = thrice.ask(second).wait()
            made = thrice.correct(before.run_id, new, accept_checks=accept)
            made.run.stop()
            made.run.wait()
            for conflict in made.conflicts if accept else ():
                thrice.memory.resolve(conflict.id, "newer")
            row = answered(thrice, later) | {"before": before.answer}
            passed = re.search(wanted, row["answer"]) and not re.search(unwanted, row["answer"])
            results.add({"part": "convention", "passed": bool(passed), **row})


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Path)
    parser.add_argument("cases", nargs="?", default=HERE / "more_corrections.jsonl")
    parser.add_argument("--part", action="append", choices=["followed", "unrelated", "convention"])
    parser.add_argument("--agree", action="store_true")
    arguments = parser.parse_args()
    parts = arguments.part or ["followed", "unrelated", "convention"]
    cases, results = read_lines(arguments.cases), Results(arguments.results)
    home = arguments.results.with_suffix(".home")
    if not (home / "taught").exists():
        with Thrice(home) as thrice:
            thrice.memorize(unrelated_entries())
            for case in cases:
                teach(thrice, case["first"], case["correction"], arguments.agree)
            thrice.memory.catch_up()
        (home / "taught").touch()
    with Thrice(home) as thrice:
        if "unrelated" in parts:
            unrelated(thrice, results)
        if "followed" in parts:
            followed(thrice, cases, results)
        if "convention" in parts:
            convention(thrice, results, arguments.agree)
    for part in parts:
        rows = [row for row in results.rows if row["part"] == part]
        print(f"{part}: {sum(row['passed'] for row in rows)} of {len(rows)} as wanted")


if __name__ == "__main__":
    main()
