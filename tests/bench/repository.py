"""What the scratch copy of a 5,000-file git project costs, against one `cp -r` of it.

python -m tests.bench.repository [--files 5000] [--repeats 5]

The project gets a real `pip install -e`, so pip must reach a package index.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from tests.folders import picture
from tests.repository import CHECK, MODULE, make_repository
from tests.runs import RIGHT, WRONG
from thrice.stopping import StopSignal
from thrice.workspace import Sandbox, Workspace

timings = defaultdict(list)


@contextmanager
def timed(label):
    started, used = time.perf_counter(), sum(os.times()[:4])
    yield
    timings[label].append((time.perf_counter() - started, sum(os.times()[:4]) - used))


def attempt(workspace, text):
    """All the file work of an attempt, without the model and the check."""
    workspace.restore(workspace.opened)
    (workspace.path / MODULE).write_text(text)
    assert workspace.changes().paths == [MODULE]
    workspace.snapshot()


def measure(project, spare, sandbox):
    stop = StopSignal()
    with timed("cp -r"):
        subprocess.run(["cp", "-r", project, spare / "copy"], check=True)
    with timed("first attempt, with the copy"):
        workspace = Workspace.open(project, spare / "data" / "scratch", stop)
        attempt(workspace, WRONG)
    with workspace:
        assert not sandbox.run(CHECK, workspace, stop, 60).ok
        with timed("second attempt"):
            attempt(workspace, RIGHT)
        assert sandbox.run(CHECK, workspace, stop, 60).ok


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--files", type=int, default=5000)
    parser.add_argument("--repeats", type=int, default=5)
    arguments, chance, sandbox = parser.parse_args(), random.Random(1), Sandbox.probe()
    with tempfile.TemporaryDirectory() as name:
        project = Path(name, "project")
        make_repository(project, arguments.files, lambda _: chance.randbytes(2000).hex())
        subprocess.run(["git", "gc", "-q"], cwd=project, check=True)
        next(project.glob(".venv/lib/*/site-packages/*.pth")).unlink()
        pip = [sys.executable, "-m", "pip", "-q", "--python", project / ".venv/bin/python"]
        subprocess.run([*pip, "install", "-e", project], check=True)
        before = picture(project)
        for repeat in range(arguments.repeats):
            (spare := Path(name, str(repeat))).mkdir()
            measure(project, spare, sandbox)
        assert picture(project) == before
    for label, pairs in timings.items():
        wall, cpu = zip(*pairs, strict=True)
        spread = f"{min(wall):.3f} to {max(wall):.3f}"
        print(f"{label}: {median(wall):.3f} s ({spread}), {median(cpu):.3f} s of processor time")


if __name__ == "__main__":
    main()
