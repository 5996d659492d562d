"""Kill Thrice at random moments, and count what is lost. The model is the scripted server.

python -m tests.bench.crashes results.jsonl [--kills 18] [--scene run]...
"""

import argparse
import multiprocessing
import os
import random
import shutil
import tempfile
import time
import traceback
from collections import Counter
from contextlib import suppress
from pathlib import Path

from tests.bench.crash_scenes import SCENES, Lost, opened
from tests.bench.results import Results
from tests.scripted_ollama import MODEL, ScriptedOllama

# Each victim is forked with Thrice imported, so that the kills fall on work and not on imports.
_processes = multiprocessing.get_context("forkserver")
# LanceDB itself cannot be forked.
_processes.set_forkserver_preload(
    [
        *("tests.bench.crash_scenes", "thrice.app", "ollama"),
        *("lance_namespace", "pyarrow.dataset", "pandas"),
    ]
)


def _victim(scene, root, environment, pipe):
    os.environ.update(environment)
    pipe.send(None)
    scene.work(root, pipe.send)
    pipe.send(StopIteration)
    time.sleep(600)


def _run_until(scene, root, seconds, starts):
    """The clock starts at the victim's `starts`-th None. Returns what it told, and the seconds
    that it took if it finished."""
    ours, theirs = _processes.Pipe(duplex=False)
    victim = _processes.Process(target=_victim, args=(scene, root, dict(os.environ), theirs))
    victim.start()
    theirs.close()
    told = [ours.recv() for _ in range(starts)]
    began = time.monotonic()
    while (left := began + seconds - time.monotonic()) > 0 and told[-1] is not StopIteration:
        if ours.poll(left):
            if (word := ours.recv()) is None:
                began = time.monotonic()
            told.append(word)
    took = time.monotonic() - began
    victim.kill()
    victim.join()
    with ours, suppress(EOFError):
        while ours.poll():
            told.append(ours.recv())
    return told, took if StopIteration in told else None


def kills(name, folder, ollama, chance):
    """Yields a row for each kill that fell before the work was done."""
    scene, root, saved = SCENES[name](), folder / "root", folder / "saved"
    root.mkdir()
    scene.prepare(root, ollama)
    shutil.copytree(root, saved)
    told, duration = _run_until(scene, root, 600, 1)
    starts = told.count(None)
    while True:
        shutil.rmtree(root)
        shutil.copytree(saved, root)
        share = chance.random()
        told, took = _run_until(scene, root, share * duration, starts)
        if took is not None:
            duration = took
            continue
        told = [word for word in told if word is not None]
        yield {"scene": name, "at": round(share, 3), "told": len(told)} | _judge(scene, root, told)


def _judge(scene, root, told):
    notices = []
    try:
        with opened(root) as thrice:
            notices = thrice.notices
            thrice.journal.database.check()
            assert all(run.status for run in thrice.runs()), "a run is left running"
            scene.check(thrice, root, told)
        with opened(root) as thrice:
            assert not thrice.notices
    except Exception as error:
        verdict = "lost" if isinstance(error, Lost) else "faulty"
        return {"verdict": verdict, "notices": notices, "why": traceback.format_exc()}
    return {"verdict": "whole", "notices": notices}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("results", type=Results)
    parser.add_argument("--kills", type=int, default=18, help="for each scene")
    parser.add_argument("--scene", action="append", choices=SCENES)
    arguments, ollama = parser.parse_args(), ScriptedOllama()
    results = arguments.results
    for name in arguments.scene or SCENES:
        with tempfile.TemporaryDirectory() as folder:
            os.environ.update(
                OLLAMA_HOST=ollama.url, THRICE_MODEL=MODEL, THRICE_MACHINE=f"{folder}/m"
            )
            done = sum(row["scene"] == name for row in results.rows)
            trials = kills(name, Path(folder), ollama, random.Random(f"{name} {done}"))
            for _ in range(arguments.kills - done):
                results.add(next(trials))
        rows = [row for row in results.rows if row["scene"] == name]
        mended, told = sum(bool(row["notices"]) for row in rows), sum(row["told"] for row in rows)
        verdicts = dict(Counter(row["verdict"] for row in rows))
        print(f"{name}: {verdicts}; {told} acknowledged; {mended} mended at opening", flush=True)


if __name__ == "__main__":
    main()
