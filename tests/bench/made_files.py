"""Ten goals that ask for a chart, a Word file or a workbook, with a real model.

python -m tests.bench.made_files OUT [--model NAME] [--only N ...]

Nothing scores them: open what each goal leaves in its folder under OUT.
"""

import argparse
import random
from pathlib import Path

from thrice import Thrice

AGENDA = """# Volunteer day

Saturday 14 June, at the allotments.

## Morning
- 9:00 Tea and welcome
- 9:30 Clearing the north beds

## Jobs
| Job | Team | Tools |
|---|---|---|
| Fence | Green | Saws |
| Compost | Blue | Forks |
"""
CALL = """Call with the print shop, 5 May.
They can print the 2,000 catalogues by 20 May if the files arrive by Friday. Matte paper costs
1,840 euros and gloss 2,100. They advise matte, as the photos are dark. Delivery is free within the
city. They want a third paid up front. The cover still lacks its barcode.
"""
GOALS = [
    ("Make a bar chart of revenue by region", "sales.csv"),
    ("Plot the visitors in traffic.csv over time, and save it as visitors.png", "traffic.csv"),
    ("Show each department's share of budget.csv as a pie chart", "budget.csv"),
    ("Turn budget.csv into an Excel workbook with a total row", "budget.csv"),
    ("I need a spreadsheet with the hours per person from timesheet.csv", "timesheet.csv"),
    ("Make a workbook of revenue by month from sales.csv, with a chart", "sales.csv"),
    ("Turn agenda.md into a Word document", "agenda.md"),
    ("Write a letter in Word giving my landlord notice: I leave 12 Mill Lane on 31 March", None),
    ("Sum up call.txt as a short Word memo with bullet points", "call.txt"),
    ("Make a Word report from sales.csv with a table of units sold per product", "sales.csv"),
]


def inputs():
    chance = random.Random(4)
    days = sorted(f"2026-{chance.randint(1, 6):02}-{chance.randint(1, 28):02}" for _ in range(60))
    regions, products = ["North", "South", "East", "West"], ["Lamp", "Desk", "Chair"]
    sales = [
        (day, chance.choice(regions), chance.choice(products), units, units * 45.5)
        for day in days
        for units in [chance.randint(1, 30)]
    ]
    tables = {
        "sales.csv": [("Date", "Region", "Product", "Units", "Revenue"), *sales],
        "traffic.csv": [("Day", "Visitors")]
        + [(f"2026-03-{day:02}", chance.randint(200, 900)) for day in range(1, 32)],
        "budget.csv": [("Department", "Budget")]
        + [(name, chance.randint(20, 90) * 1000) for name in ("Sales", "IT", "Design", "Office")],
        "timesheet.csv": [("Date", "Person", "Hours")]
        + [(day, f"Person {chance.choice('ABC')}", chance.randint(4, 16) / 2) for day in days],
    }
    texts = {
        name: "".join(",".join(map(str, row)) + "\n" for row in rows)
        for name, rows in tables.items()
    }
    return texts | {"agenda.md": AGENDA, "call.txt": CALL}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model")
    parser.add_argument("--only", type=int, nargs="+", default=range(1, len(GOALS) + 1))
    given = parser.parse_args()
    for number in given.only:
        goal, name = GOALS[number - 1]
        (folder := given.out / str(number)).mkdir(parents=True)
        if name:
            (folder / name).write_text(inputs()[name], encoding="utf-8")
        with Thrice(given.out / f"home-{number}", given.model) as thrice:
            with (given.out / f"{number}.jsonl").open("w", encoding="utf-8") as events:
                for event in (run := thrice.run(goal, folder)):
                    print(event.model_dump_json(), file=events, flush=True)
            if (end := run.wait()).changes == "pending":
                thrice.apply(run.id)
        print(number, end.status, f"{end.seconds:.0f} s", end.files, end.doubts, flush=True)


if __name__ == "__main__":
    main()
