"""Reads a `.ts` file, Qt's list of texts and their translations."""

from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

FOLDER = Path(__file__).parent
CORE_CONTEXT = "core"  # templates of the core's sentences
SHIPPED_CONTEXT = "shipped"  # the words of the agents and tools that come with Thrice


class Message(NamedTuple):
    context: str
    source: str
    comment: str  # tells two uses of one text apart
    forms: tuple[str, ...]  # one for each plural form; none while it is unfinished
    is_plural: bool


def catalogue_of(code: str) -> Path:
    return FOLDER / f"thrice_{code}.ts"


def read_messages(file: Path) -> list[Message]:
    messages = []
    for context in ElementTree.parse(file).iter("context"):
        name = context.findtext("name", "")
        for message in context.iter("message"):
            source, comment = (message.findtext(tag, "") for tag in ("source", "comment"))
            is_plural = message.get("numerus") == "yes"
            written = message.findall("translation/numerusform" if is_plural else "translation")
            forms = tuple(each.text or "" for each in written)
            is_done = all(forms) and message.find("translation[@type]") is None
            messages.append(Message(name, source, comment, forms if is_done else (), is_plural))
    return messages
