"""A goal about all the files of one type."""

import re
from collections.abc import Iterable
from pathlib import PurePosixPath

_ENDING = re.compile(r"(?<![\w.])\.(\w+)|\b(\w+)[ -]?(?:files\b|文件)", re.ASCII)


def files_of_type(goal: str, files: Iterable[str]) -> list[str]:
    """Those with the first ending, such as in "*.jpg" or "JPG files", that the folder has."""
    by_ending: dict[str, list[str]] = {}
    for path in files:
        by_ending.setdefault(PurePosixPath(path).suffix[1:].lower(), []).append(path)
    named = ((dotted or worded).lower() for dotted, worded in _ENDING.findall(goal))
    return next((by_ending[ending] for ending in named if ending in by_ending), [])


def pattern_for(paths: Iterable[str]) -> str:
    """The glob that finds them, however their ending is spelled."""
    endings = {PurePosixPath(path).suffix[1:] for path in paths}
    if len(endings) == 1:
        return f"**/*.{endings.pop()}"
    return "**/*." + "".join(f"[{letter.lower()}{letter.upper()}]" for letter in endings.pop())
