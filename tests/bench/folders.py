"""Whole runs on large folders, each against a smaller twin. See docs/benchmarks.md.

python -m tests.bench.folders [--repeats 3] [--only films sorting many table]

The model is scripted, so the time is Thrice's own. Each run has a process and a data folder to
itself. The large files are sparse, with a different first block each.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from tests.responders import replying
from tests.runs import fenced
from tests.scripted_ollama import MODEL, ScriptedOllama

NOTE = "The boiler was serviced on 14 March."
SORT = """import os
for name in os.listdir():
    if os.path.isfile(name):
        os.renames(name, os.path.join(name.rpartition(".")[2], name))
print("Sorted.")"""
TASKS = {
    "question": ("When was the boiler serviced?", "find", f"Quote: {NOTE}\nAnswer: 14 March"),
    "sorting": ("Put the files into subfolders by type", "process", fenced(SORT)),
    "total": (
        "What is the total amount in bank.csv?",
        "calculate",
        fenced("SELECT SUM(amount) FROM bank", "sql"),
    ),
}


def sparse(path, size):
    with path.open("wb") as file:
        file.write(b"\0" + path.name.encode())
        file.truncate(size)


def notes(folder, count, films=0):
    (folder / "boiler.txt").write_text(NOTE)
    for number in range(count):
        (place := folder / f"box{number // 500}").mkdir(exist_ok=True)
        (place / f"note{number}.txt").write_text(f"Order {number} left the depot.")
    for number in range(films):
        sparse(folder / f"film{number}.mkv", 5 * 10**9)


def downloads(folder, size):
    for number in range(2000):
        sparse(folder / f"item{number}.{['mp4', 'zip', 'iso', 'mp3'][number % 4]}", size // 2000)


def bank(folder, size):
    with (folder / "bank.csv").open("w") as file:
        written = file.write("day,payee,amount\n")
        while written < size:
            written += file.write(f"2026-03-{written % 28 + 1:02},Payee {written % 977},2.25\n")


CASES = {
    "films": ("question", partial(notes, count=20), partial(notes, count=20, films=10)),
    "sorting": ("sorting", partial(downloads, size=2 * 10**9), partial(downloads, size=2 * 10**10)),
    "many": ("question", partial(notes, count=10_000), partial(notes, count=100_000)),
    "table": ("total", partial(bank, size=10**7), partial(bank, size=10**8)),
}


def used_by(folder):
    places = (os.path.join(top, name) for top, _, names in os.walk(folder) for name in names)  # noqa: PTH118
    return sum(os.lstat(place).st_blocks * 512 for place in places)


def processor_seconds():
    return sum(os.times()[:4])


def measure(task, folder):
    """In the process of its own."""
    from thrice import Thrice
    from thrice.workspace import Workspace

    goal, work, reply = TASKS[task]
    server, figures, close = ScriptedOllama(), {}, Workspace.close
    server.responder = replying(work, reply)
    os.environ |= {"OLLAMA_HOST": server.url, "THRICE_MODEL": MODEL}

    def weigh_and_close(workspace):
        figures["scratch MB"] = max(figures.get("scratch MB", 0), used_by(workspace.area) / 1e6)
        close(workspace)

    Workspace.close = weigh_and_close
    with Thrice() as thrice:
        started, used = time.perf_counter(), processor_seconds()
        ended = (thrice.run if task == "sorting" else thrice.ask)(goal, folder).wait()
        assert ended.status == "unverified", ended
        if task == "sorting":
            thrice.apply(ended.run_id)
            assert sum(1 for _ in folder.glob("*/*")) == 2000
            figures["history MB"] = used_by(thrice.home / "changes") / 1e6
            figures["history MB"] += (
                sum(p.stat().st_size for p in thrice.home.glob("journal.*")) / 1e6
            )
            thrice.undo(ended.run_id)
        figures |= {"s": time.perf_counter() - started, "processor s": processor_seconds() - used}
        events = thrice.events(ended.run_id)
        tried = [event.approach for event in events if event.type == "attempt_started"]
        print(f"{task}: {', '.join(tried)}", file=sys.stderr)
    server.close()
    peak = max(resource.getrusage(who).ru_maxrss for who in (0, resource.RUSAGE_CHILDREN))
    print(json.dumps(figures | {"memory MB": peak / (1e6 if sys.platform == "darwin" else 1e3)}))


def run_apart(task, folder):
    with tempfile.TemporaryDirectory() as home:
        places = {"THRICE_HOME": f"{home}/data", "THRICE_MACHINE": f"{home}/machine"}
        command = [sys.executable, "-m", __spec__.name, "--measure", task, folder]
        return json.loads(subprocess.check_output(command, env=os.environ | places))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--only", nargs="+", choices=CASES, default=CASES)
    parser.add_argument("--measure", nargs=2, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.measure:
        measure(arguments.measure[0], Path(arguments.measure[1]))
        return
    for name in arguments.only:
        task, *makers = CASES[name]
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            for make, folder in zip(makers, (small, large), strict=True):
                make(Path(folder))
            pairs = [[run_apart(task, f) for f in (small, large)] for _ in range(arguments.repeats)]
        for key in pairs[0][0]:
            one, other = (median(pair[side][key] for pair in pairs) for side in (0, 1))
            ratio = f" ({other / one:.2f} times)" if key.endswith("s") else ""
            print(f"{name}, {key}: {one:.2f}, then {other:.2f}{ratio}", flush=True)


if __name__ == "__main__":
    main()
