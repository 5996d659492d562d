"""The words that reflection shows the model."""

from importlib import resources
from string import Template


def wording(name: str, /, **values: object) -> str:
    text = (resources.files(__package__) / f"{name}.txt").read_text(encoding="utf-8")
    return Template(text).substitute(values).strip()
