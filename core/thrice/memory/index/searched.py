"""The texts by which an entry is found. They hold more than its own."""

from pathlib import Path

from thrice.memory.entries import Entry


def for_keywords(entry: Entry) -> str:
    """A passage is also found by its heading and its file's name."""
    if entry.source.path is None:
        return _with_occasion(entry)
    return f"{Path(entry.source.path).name} {entry.source.heading or ''}\n{entry.text}"


def for_embedding(entry: Entry) -> str:
    heading = entry.source.heading
    if heading and heading not in entry.text:
        return f"{heading}\n{entry.text}"
    return _with_occasion(entry)


def _with_occasion(entry: Entry) -> str:
    """A rule seldom has the words of the tasks that it is for, so those are searched too."""
    when = entry.details.get("when")
    return f"{when}\n{entry.text}" if when and isinstance(when, str) else entry.text
