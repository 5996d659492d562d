"""Run by test_faults.py on a small disk of its own: tries each kind of write as space runs out."""

import json
import shutil
import sys
from collections import Counter
from itertools import count
from pathlib import Path

from tests.fake_embedder import FakeEmbedder
from tests.folders import fill, picture
from tests.runs import BUGGY, RIGHT
from thrice import Thrice, ThriceError

DISK = Path(sys.argv[1])
HOME, PROJECT, NOTES = DISK / "data", DISK / "project", DISK / "notes"
numbers, kept, outcomes = count(), set(), Counter()


def leave_free(size):
    (DISK / "filler").unlink(missing_ok=True)
    if size is not None:
        (DISK / "filler").write_bytes(bytes(max(0, shutil.disk_usage(DISK).free - size)))


def opened():
    return Thrice(HOME, embedder=FakeEmbedder(dimensions=16))


def memorize(thrice):
    (result,) = thrice.memorize([f"Crate {next(numbers)} holds lamps."])
    if result.outcome == "failed":
        raise ThriceError(result.reason, result.reason)
    kept.add(result.entry.text)


def run(thrice):
    finished = thrice.run("Fix shapes.py", PROJECT, critique=False, cache=False).wait()
    if finished.status == "failed":
        assert finished.problem, finished.answer
        raise ThriceError(finished.problem.cause, finished.problem.remedy)
    return finished.run_id


def decide(thrice):
    (thrice.undo if thrice.applied(first_run) else thrice.apply)(first_run)


def take_in(thrice):
    thrice.library.add(NOTES, "notes")


def forget(thrice):
    entry = thrice.memory.entries()[0]
    kept.discard(entry.text)
    thrice.forget(entry.id)


ACTIONS = {
    "memorize": memorize,
    "recall": lambda thrice: thrice.recall("lamps"),
    "run": run,
    "decide": decide,
    "import": take_in,
    "forget": forget,
    "configure": lambda thrice: thrice.configure(rounds=next(numbers) % 5 + 1),
    "backup": lambda thrice: thrice.backup(DISK / "backup.zip", overwrite=True),
    "open": lambda _: opened().close(),
}


def attempt(name, thrice):
    try:
        ACTIONS[name](thrice)
        outcomes[f"{name} worked"] += 1
    except ThriceError as error:
        assert "space" in error.remedy.lower(), f"{name}: {error}"
        outcomes[f"{name} refused"] += 1


fill(PROJECT, BUGGY)
with opened() as thrice:
    first_run = run(thrice)
for free in map(int, sys.argv[2:]):
    for name in ACTIONS:
        fill(NOTES, {"note.txt": f"Delivery {next(numbers)} comes by sea."})
        with opened() as thrice:
            memorize(thrice)
            if name == "forget":
                thrice.recall("lamps")
        with opened() as thrice:
            leave_free(free)
            attempt(name, thrice)
            leave_free(None)
            memorize(thrice)  # it works again without a restart
            assert all(each.status for each in thrice.runs()), f"{name}: a run is left running"
        with opened() as thrice:
            assert kept <= {entry.text for entry in thrice.memory.entries()}, name
            applied = next(each.changes for each in thrice.runs(999) if each.id == first_run)
            shapes = RIGHT if applied == "applied" else BUGGY["shapes.py"]
            assert picture(PROJECT) == picture(fill(DISK / "wanted", BUGGY | {"shapes.py": shapes}))
            assert not (HOME / "set-aside").exists(), name
    leave_free(free)
    attempt("open", None)  # with no other Thrice to keep the journal's log in place
    leave_free(None)
    with opened() as thrice:
        assert not thrice.notices
        take_in(thrice)
        assert "sea" in thrice.recall("delivery", namespace="notes")[0].text
        assert {entry.text for entry in thrice.recall("crate lamps", limit=999)} >= kept
print(json.dumps(outcomes))
