"""Benchmarks are run by hand, so nothing else notices when a name that they use is gone."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
IMPORT_EACH = """import importlib, sys
for name in sys.argv[1:]:
    try:
        importlib.import_module(f"tests.bench.{name}")
    except ModuleNotFoundError as error:
        if error.name.startswith(("thrice", "tests")):  # a rival need not be installed
            raise
"""


def test_every_benchmark_can_be_imported():
    names = [file.stem for file in ROOT.glob("tests/bench/*.py")]
    command = [sys.executable, "-c", IMPORT_EACH, *names]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert (len(names) > 10, done.returncode) == (True, 0), done.stderr
