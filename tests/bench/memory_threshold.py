"""What the default threshold lets into a prompt. The notes and questions are model-written.

python -m tests.bench.memory_threshold [--embedder NAME | none]
"""

import argparse
import itertools
import json
import tempfile
from pathlib import Path

from thrice import Thrice
from thrice.models.embedder import DEFAULT_EMBEDDER


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", default=Path(__file__).with_name("memory_questions.json"))
    parser.add_argument("--embedder", default=DEFAULT_EMBEDDER)
    arguments = parser.parse_args()
    data = json.loads(Path(arguments.data).read_bytes())
    others = itertools.product(*(data["others"][key] for key in ("forms", "who", "thing")))
    notes = [note for _, note in data["answered"]]
    notes += [form.format(who=who, thing=thing) for form, who, thing in others]
    with tempfile.TemporaryDirectory() as home, Thrice(home, embedder=arguments.embedder) as thrice:
        thrice.memorize(notes)
        thrice.memory.catch_up()

        def chosen(question):
            return [each.entry.text for each in thrice.memory.for_prompt(question)]

        missed = [question for question, note in data["answered"] if note not in chosen(question)]
        stray = [question for question in data["unrelated"] if chosen(question)]
    asked = len(data["answered"])
    print(f"{len(notes)} entries. The right note went in for {asked - len(missed)} of {asked}.")
    print(f"Something went in for {len(stray)} of {len(data['unrelated'])} unrelated questions.")
    print("Missed:", missed, "\nStray:", stray)


if __name__ == "__main__":
    main()
