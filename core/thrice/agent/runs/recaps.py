"""What a goal is told of the one before it."""

from thrice.events import GoalFinished, RunFinished
from thrice.text import cut_middle

_MOST_CARRIED = 6


def recap(goal: str, answer: str) -> str:
    return f"Asked before: {cut_middle(goal, 60)}\nAnswer: {cut_middle(answer, 200)}"


def files_of(finished: GoalFinished | RunFinished) -> tuple[str, ...]:
    """A goal that names no file is about those that were changed, or else about those read."""
    read = (source.path for source in finished.sources if source.kind == "file" and source.path)
    return (finished.files or tuple(read))[:_MOST_CARRIED]
