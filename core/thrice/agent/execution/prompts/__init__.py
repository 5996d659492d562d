"""The words that the model is shown. A missing `$value` raises."""

from functools import cache
from importlib import resources
from string import Template

from thrice.models.base import Message


@cache
def _text(name: str) -> str:
    return (resources.files(__package__) / f"{name}.txt").read_text(encoding="utf-8")


def prompt(name: str, /, **values: object) -> str:
    return Template(_text(name)).substitute(values).strip()


def examples(name: str) -> list[Message]:
    """Lines of `question -> answer` as turns. A small model follows turns, but not a list."""
    turns = []
    for line in _text(name).splitlines():
        question, answer = line.split(" -> ")
        turns += [Message("user", question), Message("assistant", answer)]
    return turns


def paragraphs(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)
