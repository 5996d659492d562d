"""How the Memory page and a watched folder fare at size: `python -m tests.bench.pages`.

The entries are synthetic, and no embedder is loaded. The window is on the current display.
"""

import argparse
import json
import random
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from thrice import Thrice
from thrice.memory import NewEntry
from thrice_desktop.bridge import Bridge
from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.page import MemoryPage
from thrice_desktop.state import StateFile
from thrice_desktop.theme import apply_theme


def milliseconds(action, until=lambda: True):
    started = time.perf_counter()
    action()
    while not until():
        loop = QEventLoop()
        QTimer.singleShot(1, loop.quit)
        loop.exec()
    return 1000 * (time.perf_counter() - started)


def spread(times):
    return {"median": round(statistics.median(times), 1), "worst": round(max(times), 1)}


def measure_page(thrice, entries):
    chance = random.Random(1)
    for file in range(entries // 1000):
        texts = (" ".join(f"w{chance.randrange(9000)}" for _ in range(40)) for _ in range(1000))
        thrice.memory.replace_passages(f"/notes/{file}.md", [NewEntry(text=t) for t in texts])
    thrice.memory.warm_up()
    bridge = Bridge()
    page = MemoryPage(thrice, bridge, Edits(StateFile(thrice.home, bridge), thrice, bridge))
    page.resize(980, 690)
    page.show()
    rows, bar = page.list, page.list.verticalScrollBar()
    figures = {"open_ms": round(milliseconds(page.refresh, lambda: bridge.idle))}
    ticks, pulse = [], QTimer(interval=5)
    pulse.timeout.connect(lambda: ticks.append(time.perf_counter()))
    pulse.start()

    def scroll_to(place):
        bar.setValue(place)
        rows.viewport().repaint()

    def search():
        page.filters.search.setText(f"w{chance.randrange(9000)} w{chance.randrange(9000)}")
        page.refresh()

    def timed(action, times):
        return spread([milliseconds(action, lambda: bridge.idle) for _ in range(times)])

    figures["scroll_step_ms"] = timed(lambda: scroll_to(bar.value() + 60), 200)
    figures["jump_ms"] = timed(lambda: scroll_to(chance.randrange(bar.maximum())), 50)
    figures["select_ms"] = timed(lambda: rows.choose_row(chance.randrange(entries)), 30)
    figures["search_ms"] = timed(search, 20)
    gaps = [1000 * (later - earlier) for earlier, later in pairwise(ticks)]
    figures["gap_between_5_ms_ticks"] = spread(gaps)
    bridge.close()
    return figures


def measure_refresh(thrice, folder, files):
    figures = {
        "nothing_watched_ms": spread([milliseconds(thrice.library.refresh) for _ in range(20)])
    }
    for number in range(files):
        path = folder / str(number // 50) / f"{number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"# Note {number}\nIt is about subject {number % 97}.\n")
    figures["import_ms"] = round(milliseconds(lambda: thrice.library.add([folder], watch=True)))
    figures["unchanged_ms"] = spread([milliseconds(thrice.library.refresh) for _ in range(10)])
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entries", type=int, default=100_000)
    parser.add_argument("--files", type=int, default=5000)
    options = parser.parse_args()
    _app = QApplication([])
    apply_theme("light")
    with tempfile.TemporaryDirectory() as scratch:
        with Thrice(Path(scratch, "one"), embedder="none") as thrice:
            print(json.dumps(measure_refresh(thrice, Path(scratch, "notes"), options.files)))
        with Thrice(Path(scratch, "two"), embedder="none") as thrice:
            print(json.dumps(measure_page(thrice, options.entries)))


if __name__ == "__main__":
    main()
