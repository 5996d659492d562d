"""With a scripted model: how soon a wrong lesson is out of use, and what many runs do to memory.

python -m tests.bench.long_use [--runs 500] [--seed 0]

Every task fails once and then passes, and the model offers a new lesson whenever it is asked, which
is the worst case for growth. Reflection starts as its default triggers say. The vectors come from
the tests' word-hashing embedder, so recall times leave the embedder out.
"""

import argparse
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

from tests.fake_embedder import FakeEmbedder
from tests.pupil import BAD_LESSON, GOAL, Pupil, plant
from tests.runs import BUGGY
from tests.scripted_ollama import MODEL, ScriptedOllama
from thrice import Thrice
from thrice.events import ModelCalled
from thrice.memory import Selection

WORDS = [a + b + c for a in "bdfgklmnprtvz" for b in "aiou" for c in ("rn", "lt", "sk", "mp")]


def failures_until_out(thrice, pupil, successes=0):
    """How many failed runs are shown a wrong lesson that has this many successes behind it."""
    lesson, pupil.skill = plant(thrice, BAD_LESSON), "right"
    for number in range(successes):
        thrice.memory.record_use([lesson.id], f"earlier{number}")
        thrice.memory.record_outcome(f"earlier{number}", helped=True)
    for failures in range(10):
        if pupil.task(thrice, critique=False).status == "verified":
            return failures
    return 10


def long_use(thrice, pupil, runs, stretch, seed):
    """A row for each `stretch` of runs."""
    chance = random.Random(seed)
    topics, rows, prompts, recalls = chance.sample(WORDS, 60), [], [], []
    for number in range(1, runs + 1):
        about = " ".join(chance.sample(topics, 2))
        goal, pupil.skill = f"{GOAL} for {about}", "second"
        pupil.lesson = lambda: f"Mind the {' '.join(chance.sample(WORDS, 6))} and multiply."
        pupil.forgetful = True
        check = {
            "check": None,
            "done_when": [{"kind": "contains", "path": "shapes.py", "text": "w * h"}],
        }
        finished = pupil.task(thrice, {"shapes.py": BUGGY["shapes.py"]}, goal, **check)
        calls = [each for each in thrice.events(finished.run_id) if isinstance(each, ModelCalled)]
        prompts.append(max(call.prompt_tokens for call in calls))
        pupil.forgetful = False
        if trigger := thrice.reflection.due():
            thrice.reflection.reflect(trigger=trigger)
        began = time.process_time()
        thrice.memory.for_prompt(goal, thrice.namespace)
        recalls.append(time.process_time() - began)
        if number % stretch == 0:
            row = {"runs": number, "longest prompt": max(prompts)}
            for state in ("active", "candidate", "quarantined", "superseded", "archived"):
                row[state] = thrice.memory.count(Selection(None, (state,), ("lesson",)))
            rows.append(row | {"recall CPU ms": round(1000 * statistics.median(recalls), 1)})
            prompts, recalls = [], []
            print(rows[-1], flush=True)
    return rows


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0)
    arguments, ollama = parser.parse_args(), ScriptedOllama()
    os.environ["OLLAMA_HOST"] = ollama.url
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        pupil = Pupil(ollama, folder)
        for successes in (0, 2, 50):
            home = folder / f"planted{successes}"
            with Thrice(home, MODEL, namespace="bench", embedder=FakeEmbedder()) as thrice:
                failures = failures_until_out(thrice, pupil, successes)
                print(f"After {successes} successes, out of use after {failures} failed runs.")
        with Thrice(folder / "long", MODEL, namespace="bench", embedder=FakeEmbedder()) as thrice:
            long_use(thrice, pupil, arguments.runs, max(arguments.runs // 5, 1), arguments.seed)
    ollama.close()


if __name__ == "__main__":
    main()
