"""A review step for CI: `python review_step.py origin/main`.

It exits with 0 if the model has no suggestion, 1 if it has one, and 2 if there was no review.
A small model's suggestion is an opinion, so most pipelines should let this step fail softly.
"""

import json
import subprocess
import sys

NO_MODEL = 3  # the exit code of `thrice` when Ollama or the model is missing


def review(base: str) -> int:
    compared = ["git", "diff", "--no-color", "--no-ext-diff", "--end-of-options", f"{base}...HEAD"]
    diff = subprocess.run(compared, stdout=subprocess.PIPE)
    if diff.returncode:
        return 2
    if not diff.stdout.strip():
        print("Nothing to review.")
        return 0

    command = ["thrice", "review", "--diff", "-", "--angle", "correctness", "--json"]
    done = subprocess.run(command, input=diff.stdout, stdout=subprocess.PIPE)
    events = [json.loads(line) for line in done.stdout.splitlines()]
    if done.returncode:
        last = events[-1] if events else {}
        cause = (last.get("problem") or {}).get("cause") or last.get("answer", "")
        hint = " Run `thrice setup --yes` first." if done.returncode == NO_MODEL else ""
        print(f"No review: {cause}{hint}")
        return 2

    suggestions = [event for event in events if event["type"] == "suggestion_made"]
    for each in suggestions:
        # Quoted and on one line, since CI systems read commands from a step's output.
        print(f"- {json.dumps(each['quote'])}: {json.dumps(each['text'])}")
    print(f"Suggestions: {len(suggestions)}")
    return 1 if suggestions else 0


if __name__ == "__main__":
    sys.exit(review(sys.argv[1] if len(sys.argv) > 1 else "origin/main"))
