"""The date, seller and total of 20 made-up scanned receipts into a workbook, by a real model.

python -m tests.bench.receipts [--model NAME] [--first N] [--goal TEXT]
"""

import argparse
import random
import tempfile
from pathlib import Path

import openpyxl

from tests.bench.scans import FACES, FONTS, receipt, scanned
from thrice import Thrice
from thrice.documents import parse_date
from thrice.events import AttemptStarted, StepFinished

GOAL = "Put the date, seller and total of each receipt into a workbook"


def make(folder, count):
    """Each file's right values."""
    chance, right = random.Random(2), {}
    for number in range(count):
        lines, name = receipt(chance), f"scan-{number:02}.jpg"
        face = FONTS / f"{chance.choice(FACES)}.ttf"
        scanned(lines, 3, face, chance).save(folder / name, quality=70)
        day = parse_date(lines[2].partition("\t")[0]).value(day_first=True)
        right[name] = (day, lines[0], float(lines[-1].partition("$")[2].replace(",", "")))
    return right


def rows_of(workbook):
    rows = openpyxl.load_workbook(workbook).active.iter_rows(min_row=2, values_only=True)
    return {
        name: [cell.date().isoformat() if hasattr(cell, "date") else cell for cell in cells[:3]]
        for name, *cells in rows
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model")
    parser.add_argument("--first", type=int, default=20)
    parser.add_argument("--goal", default=GOAL)
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (folder := Path(scratch, "papers")).mkdir()
        right = make(folder, given.first)
        with Thrice(Path(scratch, "home"), given.model) as thrice:
            for event in (run := thrice.run(given.goal, folder)):
                if isinstance(event, AttemptStarted | StepFinished):
                    print(getattr(event, "summary", None) or event.approach, flush=True)
            if (end := run.wait()).changes == "pending":
                thrice.apply(run.id)
        got = next(map(rows_of, folder.glob("*.xlsx")), {})
    pairs = [
        (name, value, cell)
        for name, values in right.items()
        for value, cell in zip(values, [*got.get(name, ()), None, None, None], strict=False)
    ]
    missed = [pair for pair in pairs if pair[1] != pair[2]]
    for name, value, cell in missed:
        print(f"{name}: expected {value!r}, got {cell!r}")
    empty = sum(cell is None for *_, cell in missed)
    print(end.status, *end.doubts, sep="\n")
    print(
        f"{len(pairs) - len(missed)} of {len(pairs)} cells right, {empty} empty,"
        f" {len(missed) - empty} wrong; {end.usage.calls} calls, {end.seconds:.0f} seconds"
    )


if __name__ == "__main__":
    main()
