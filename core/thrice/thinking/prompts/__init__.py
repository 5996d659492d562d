"""The words that the model is shown. A missing `$value` raises."""

from functools import cache
from importlib import resources
from string import Template

from thrice.models.base import Message


@cache
def _text(name: str) -> str:
    return (resources.files(__package__) / f"{name}.txt").read_text(encoding="utf-8")


def wording(name: str, /, **values: object) -> str:
    return Template(_text(name)).substitute(values).strip()


def shown_turns(name: str) -> list[Message]:
    """A worked conversation, its turns divided by lines of `---`."""
    turns = _text(f"{name}_turns").strip().split("\n---\n")
    return [Message("assistant" if n % 2 else "user", turn) for n, turn in enumerate(turns)]
