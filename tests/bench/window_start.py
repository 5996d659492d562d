"""Start to first picture, against an empty Qt window.

python -m tests.bench.window_start [--repeats N]

Each contender is a fresh process that shows a window of 1200×720, saves its picture and exits. They
take turns, and the medians are compared. "ready" also opens the data folder and the Work page, and
then waits 0.3 s. On a busy machine only the processor time says much.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.bench.windows import isolated, load

EMPTY = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMainWindow
app = QApplication([])
window = QMainWindow()
window.resize(1200, 720)
window.show()
QTimer.singleShot(0, lambda: (window.grab().save(sys.argv[-1]), app.quit()))
app.exec()
"""
THRICE = "import sys; from thrice_desktop.main import main; sys.exit(main())"
CONTENDERS = {
    "empty": [EMPTY],
    "first picture": [THRICE, "--screenshot"],
    "ready": [THRICE, "--when-ready", "--screenshot"],
}


def timed(arguments):
    """Wall and processor seconds."""
    wall, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, "-c", *arguments], check=True)
    after = os.times()
    used = after.children_user + after.children_system
    return time.perf_counter() - wall, used - before.children_user - before.children_system


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=7)
    repeats = parser.parse_args().repeats
    times = {name: [] for name in CONTENDERS}
    with tempfile.TemporaryDirectory() as folder, isolated(folder):
        for _ in range(1 + repeats):  # the first fills the caches
            for name, arguments in CONTENDERS.items():
                times[name].append(timed([*arguments, Path(folder, "picture.png")]))
    medians = {
        name: [statistics.median(each) for each in zip(*pairs[1:], strict=True)]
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
