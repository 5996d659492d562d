"""Stop, to an idle window and a closed connection; and closing the window in the middle of a run.

python -m tests.bench.window_stop [--repeats N]

The scripted model goes silent before its first token or after some. The window is closed during
such a call, and during a check that would take ten minutes. Each run is then resumed to its end.
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from tests.bench.windows import at_the_window, isolated, load
from tests.desktop.replies import RIGHT_MEDIAN, replying
from tests.scripted_ollama import Scripted
from thrice import Thrice
from thrice_desktop.example_folders import examples, writable_copy

STOPS = {"before the first token": "", "while it writes": "Once upon a time"}


def stop_seconds(ollama, user, text):
    for event in (ollama.hanging, ollama.disconnected):
        event.clear()
    ollama.responder = replying(Scripted(text, ending="hang"), kind="reply")
    user.press("Ctrl+N")
    user.type("Goal 1", "Tell me a story")
    user.click("Start")
    user.wait(lambda: ollama.hanging.is_set() and user.task)
    began = time.perf_counter()
    user.press("Ctrl+.")
    user.wait(lambda: ollama.disconnected.is_set() and user.task.end and not user.window.work.busy)
    assert user.task.end.status == "stopped"
    return time.perf_counter() - began


def close_during_a_call(ollama, folder):
    ollama.responder = replying(Scripted("Once upon", ending="hang"), kind="reply")
    outcome = close(["Tell me a story"], lambda _: ollama.hanging.is_set())
    ollama.responder = replying("Once upon a time there was a fox.", kind="reply")
    return outcome


def close_during_a_check(ollama, folder):
    def is_checking(children):
        return any("waits.py" in " ".join(child.cmdline()) for child in children)

    ollama.responder = replying(RIGHT_MEDIAN)
    project = writable_copy(examples()[0], Path(folder))
    waiting = f"import time\ntime.sleep(600 if time.time() < {time.time() + 45} else 0)\n"
    (project / "waits.py").write_text(f"{waiting}import test_stats\n")
    began = time.monotonic()
    outcome = close(["Fix the median in stats.py", project, "python waits.py"], is_checking)
    time.sleep(max(0, began + 45 - time.monotonic()))  # from then on the check is quick
    return outcome


def close(arguments, is_due):
    """The exit code, the seconds that closing took, and how many processes outlived it."""
    command = [sys.executable, "-m", "tests.desktop.closing", *arguments]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as process:
        while not is_due(children := psutil.Process(process.pid).children(recursive=True)):
            assert process.poll() is None
            time.sleep(0.5)
        began = time.perf_counter()
        process.communicate(b"\n", timeout=60)
    seconds = time.perf_counter() - began
    left = [each for each in children if each.is_running() and each.status() != "zombie"]
    return process.returncode, seconds, f"{len(left)} of {len(children)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=10)
    repeats = parser.parse_args().repeats
    print("| Stop | Median | Worst |\n|---|---|---|")
    with (
        tempfile.TemporaryDirectory() as folder,
        isolated(folder) as ollama,
        at_the_window() as user,
    ):
        for name, text in STOPS.items():
            times = [stop_seconds(ollama, user, text) for _ in range(repeats)]
            print(f"| {name} | {statistics.median(times):.2f} s | {max(times):.2f} s |", flush=True)
    print(
        "\n| Closed during | Exit code | Time | Processes left | Resumed |\n|---|---|---|---|---|"
    )
    for name, scene in {"a call": close_during_a_call, "a check": close_during_a_check}.items():
        with tempfile.TemporaryDirectory() as folder, isolated(folder) as ollama:
            code, seconds, left = scene(ollama, folder)
            with Thrice() as thrice:
                end = thrice.resume(thrice.runs()[0].id, approve=bool).wait()
        print(f"| {name} | {code} | {seconds:.2f} s | {left} | {end.status} |", flush=True)
    print(load())


if __name__ == "__main__":
    main()
