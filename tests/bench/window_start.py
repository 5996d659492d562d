"""Start to a usable Work page, against an empty Qt window.

python -m tests.bench.window_start [--repeats N]

Each contender is a fresh process, with its bytecode cached, that shows a window of 1200×720. They
take turns, and the medians are compared. On a busy machine only the processor time says much.

first picture   The box takes typing and Enter.
usable          The folder's files show too. A goal that is sent now starts once the core is open.
core open       The data folder is open, and the page has its options.
starters        The newest table has been read, for the goals that the page suggests.
task begun      A goal that was sent at "usable" is running and on the screen.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

from tests.bench.windows import isolated, load
from tests.folders import fill
from tests.responders import replying

MARK = """
import os, sys, time
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
def mark(name, window):
    window.repaint()
    print(name, time.time(), time.process_time(), sep="\\t", flush=True)
"""
EMPTY = """
app = QApplication([])
window = QMainWindow()
window.resize(1200, 720)
window.show()
QTimer.singleShot(0, lambda: (mark("empty", window), app.quit()))
app.exec()
"""
THRICE = """
from PySide6.QtWidgets import QPushButton
from thrice_desktop.launcher import Launcher
from thrice_desktop.main import main
def shows(window, name):
    buttons = window.stack.currentWidget().findChildren(QPushButton)
    return any(b.isVisible() and name in b.accessibleName() for b in buttons)
def steps(window):
    mark("first picture", window)
    while not shows(window, "Use bank.csv"): yield
    mark("usable", window)
    if sys.argv[-1] == "send":
        window.focusWidget().insertPlainText("Hello")
        window.focusWidget().sent.emit()
        while not (hasattr(window, "work") and window.work.task): yield
        mark("task begun", window)
    else:
        while not shows(window, "Options"): yield
        mark("core open", window)
        while not shows(window, "total amount"): yield
        mark("starters", window)
    window.close()
def begin(launcher, usual=Launcher.begin):
    watch, timer = steps(launcher.window), QTimer(launcher, interval=20)
    next(watch)
    timer.timeout.connect(lambda: next(watch, None))
    timer.start()
    usual(launcher)
Launcher.begin = begin
sys.exit(main([]))
"""
FILES = {f"note {n}.txt": "A note." for n in range(6)} | {
    "bank.csv": "kind,amount\n" + "Food,2.5\nRent,40\n" * 40
}


def marks(folder, *arguments):
    """Wall and processor seconds, by the name of each moment."""
    fill(folder / "home", {"window.json": json.dumps({"folder": str(folder / "files")})})
    variables = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    began = time.time()
    printed = subprocess.check_output(
        [sys.executable, "-c", *arguments], env=os.environ | variables, text=True, timeout=300
    )
    for name, wall, used in (line.split("\t") for line in printed.splitlines()):
        yield name, (float(wall) - began, float(used))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    repeats = parser.parse_args().repeats
    times = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder, isolated(folder) as ollama:
        ollama.responder = replying("reply", "Hello.")
        fill(Path(folder, "files"), FILES)
        for turn in range(1 + repeats):
            for arguments in ([MARK + EMPTY], [MARK + THRICE], [MARK + THRICE, "send"]):
                for name, pair in marks(Path(folder), *arguments):
                    times[name] += [pair] if turn else []  # the first fills the caches
    medians = {
        name: [statistics.median(each) for each in zip(*pairs, strict=True)]
        for name, pairs in times.items()
    }
    print("| Window | Wall | Processor |\n|---|---|---|")
    for name, pair in medians.items():
        cells = (
            f"{own:.2f} s ({own / empty:.1f}×)"
            for own, empty in zip(pair, medians["empty"], strict=True)
        )
        print(f"| {name} |", " | ".join(cells), "|")
    print(load())


if __name__ == "__main__":
    main()
