"""Event-loop delay while streaming, importing, loading the embedder and scrolling 100,000 memories.

python -m tests.bench.window_delay FOLDER [--only NAME...] [--embedder NAME]

A timer is due every 5 ms, and its lateness is the delay. "idle" shows what the machine adds by
itself. The GUI thread's processor time between two ticks leaves that out, but also any wait for
Python's lock. FOLDER keeps the memories for a second run. The embedder must be downloaded.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path
from unittest import mock

from tests import scripted_ollama
from tests.bench.delays import Delays
from tests.bench.memory_scale import sentence
from tests.bench.windows import at_the_window, isolated, load
from tests.desktop.replies import replying
from thrice import Thrice
from thrice.models.embedder import DEFAULT_EMBEDDER

MEMORIES = 100_000
FILES = 300
TOKENS, TOKENS_A_SECOND = 3000, 200


def idle(delays, options, ollama):
    with at_the_window() as user, delays:
        end = time.monotonic() + 5
        user.wait(lambda: time.monotonic() > end)


def streaming(delays, options, ollama):
    send = scripted_ollama.Handler.line

    def paced(handler, **value):
        time.sleep(1 / TOKENS_A_SECOND)
        send(handler, **value)

    text = "\n\n".join(f"{sentence(number, 30)}." for number in range(TOKENS // 30))
    ollama.responder = replying(text, kind="reply")
    with at_the_window() as user, mock.patch.object(scripted_ollama.Handler, "line", paced):
        user.type("Goal 1", "Tell me a long story")
        with delays:
            user.send()
        assert text[-40:] in user.task.end.answer


def importing(delays, options, ollama):
    with tempfile.TemporaryDirectory() as folder, at_the_window() as user:
        for number in range(FILES):
            paragraphs = (sentence(f"{number} {each}", 120) for each in range(10))
            Path(folder, f"note-{number}.md").write_text("\n\n".join(paragraphs))
        page = user.window.show_page("library")
        user.settle()
        library = user.thrice.library
        with delays:
            page.imports.start(
                lambda show, stop: library.add([folder], on_progress=show, stop=stop)
            )
            user.settle()
        assert user.thrice.memory.count() >= FILES


def embedder(delays, options, ollama):
    os.environ["THRICE_EMBEDDER"] = options.embedder
    with at_the_window() as user:
        user.thrice.memorize(["The car is due for service in May.", "Parcels go to the side door."])
        page = user.window.show_page("memory")
        user.settle()
        with delays:
            user.type("Search memory", "automobile")
            page.refresh()
            user.settle()
        status = user.thrice.memory.status()
        assert status.embedder and not status.problem, status


def scrolling(delays, options, ollama):
    os.environ["THRICE_HOME"] = str(options.folder / "memories")
    with Thrice() as thrice:
        for start in range(thrice.memory.count(), MEMORIES, 5000):
            thrice.memory.add([sentence(number, 25) for number in range(start, start + 5000)])
        thrice.memory.catch_up()
    with at_the_window() as user, delays:
        page = user.window.show_page("memory")
        user.wait(lambda: page.list.total >= MEMORIES)
        bar, chance = page.list.verticalScrollBar(), random.Random(0)
        for step in range(600):  # by the wheel, with a drag of the handle now and then
            bar.setValue(bar.value() + 80 if step % 20 else chance.randrange(bar.maximum()))
            user.wait(lambda: True)
        user.settle()


SCENES = {each.__name__: each for each in (idle, streaming, importing, embedder, scrolling)}


def summary(milliseconds):
    p99 = statistics.quantiles(milliseconds, n=100, method="inclusive")[98]
    return f"{p99:.0f} ms | {max(milliseconds):.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--only", nargs="+", choices=SCENES, default=SCENES)
    parser.add_argument("--embedder", default=DEFAULT_EMBEDDER)
    options = parser.parse_args()
    print(
        "| While | Ticks | p99 | Worst | Processor p99 | Processor worst |"
        + "\n"
        + "|---" * 6
        + "|"
    )
    for name in options.only:
        with tempfile.TemporaryDirectory() as folder, isolated(folder) as ollama:
            SCENES[name](delays := Delays(), options, ollama)
        late, busy = delays.late, delays.busy
        print(f"| {name} | {len(late):,} | {summary(late)} | {summary(busy)} |", flush=True)
    print(load())


if __name__ == "__main__":
    main()
