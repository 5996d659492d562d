"""Rank a folder's documents for a question, and summarise the best with citations.

    python research.py "Why do heat pumps lose efficiency in winter?" reports out

Code ranks and cites. The model only says what one passage at a time has on the question.
"""

import sys
import tempfile
from pathlib import Path

from thrice import Thrice
from thrice.memory import Recalled

MOST_CITED = 3
LEAST_RELEVANCE = 0.3


def best_passages(thrice: Thrice, question: str, folder: Path) -> list[Recalled]:
    """One for each document, the most relevant first."""
    for file in thrice.library.add(folder).unreadable:
        print(f"Left out {file.path}: {file.reason}", file=sys.stderr)
    thrice.memory.catch_up()
    best: dict[str | None, Recalled] = {}
    for found in sorted(thrice.memory.search(question, limit=200), key=lambda f: -f.relevance):
        best.setdefault(found.entry.source.path, found)
    return list(best.values())


def finding(thrice: Thrice, question: str, passage: Recalled) -> str:
    """Empty if the model's words did not pass the checks against the passage."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "passage.txt").write_text(passage.entry.text, encoding="utf-8")
        goal = f"{question} Answer in one sentence, from passage.txt."
        finished = thrice.ask(goal, folder, memory=False, quick=True).wait()
    if finished.problem:
        sys.exit(finished.answer)
    return "" if finished.status == "failed" else " ".join(finished.answer.split())


def research(question: str, folder: Path, out: Path) -> None:
    def place(found: Recalled) -> str:
        source = found.entry.source
        path = Path(source.path or "").relative_to(folder)
        return str(source.model_copy(update={"path": path.as_posix()}))

    # A data folder of its own keeps these documents out of the user's memory.
    with tempfile.TemporaryDirectory() as home, Thrice(home) as thrice:
        ranked = best_passages(thrice, question, folder)
        worth_reading = [found for found in ranked if found.relevance >= LEAST_RELEVANCE]
        read = [(found, finding(thrice, question, found)) for found in worth_reading[:MOST_CITED]]
    cited = list(enumerate([(found, text) for found, text in read if text], 1))

    ranking = [f"{n}. {place(f)} (relevance {f.relevance:.2f})" for n, f in enumerate(ranked, 1)]
    claims = [f"- {text} [{n}]" for n, (_, text) in cited] or ["The documents do not say."]
    sources = [f"\n[{n}] {place(found)}" for n, (found, _) in cited]
    out.mkdir(parents=True, exist_ok=True)
    for name, lines in [("ranking.md", ranking), ("summary.md", claims + sources)]:
        (out / name).write_text("\n".join([f"# {question}", "", *lines, ""]), encoding="utf-8")
        print(f"Wrote {out / name}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    research(sys.argv[1], Path(sys.argv[2]).resolve(), Path(sys.argv[3]))
