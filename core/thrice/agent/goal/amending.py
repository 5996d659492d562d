"""Writing the user's later words into a goal, where a small model cannot miss them."""

import re
from collections import defaultdict
from collections.abc import Sequence

from thrice.agent.goal.names import named_paths, normal_form

_IN_ADDITION = re.compile(r"\b(?:also|too|as well|both|and then|another)\b|还|也|另外", re.I)
_EVERY = re.compile(r"\b(?:all|each|every|both|any)\b|所有|每|全部", re.I)


def amended(goal: str, words: str, files: Sequence[str]) -> str:
    """Files are chosen by code from the names in a goal, so a new name has to replace the old."""
    in_goal, in_words = named_paths(goal, files), named_paths(words, files)
    for exists in () if _IN_ADDITION.search(words) else (False, True):
        old = [name.path for name in in_goal if name.exists == exists]
        new = [name.path for name in in_words if name.exists == exists and name.path not in old]
        # An existing file may be a further input, unless the words also turn the old one down.
        turned_down = not exists or "instead" in words.lower() or any(p in words for p in old)
        if len(old) == len(new) == 1 and turned_down:
            goal = renamed(goal, old[0], new[0], files)
            words = renamed(words, old[0], "that", files)
    return f"{_as_sentence(goal)}\n{_as_sentence(words)}"


def clarified(goal: str, about: str, answer: str, files: Sequence[str]) -> str:
    """`answer` says which file the name `about` stands for, or is any other remark."""
    chosen = (
        [answer] if answer in files else [n.path for n in named_paths(answer, files) if n.exists]
    )
    if len(chosen) != 1:
        return amended(goal, answer, files)
    if about and (changed := renamed(goal, about, chosen[0], files)) != goal:
        return changed
    return f"{_as_sentence(goal)}\nThe file is {_quoted(chosen[0])}."


def renamed(text: str, old: str, new: str, files: Sequence[str]) -> str:
    spans = [span for name in named_paths(text, files) if name.path == old for span in name.spans]
    text = normal_form(text) if spans else text
    for start, end in sorted(spans, reverse=True):
        in_quotes = text[start - 1 : start] in tuple("\"'`“‘")
        text = text[:start] + (new if in_quotes else _quoted(new)) + text[end:]
    return text


def rivals(goal: str, files: Sequence[str]) -> list[str]:
    """The files that one name in the goal fits equally well, unless it is about all of them."""
    fitting = defaultdict(list)
    for name in () if _EVERY.search(goal) else named_paths(goal, files):
        fitting[name.spans].append(name.path)
    return next((paths for paths in fitting.values() if len(paths) > 1), [])


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path


def _as_sentence(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() and text[-1].isascii() and "\n" not in text else text
