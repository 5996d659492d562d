"""A unified diff as lines, with the words that changed within them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import accumulate, groupby, pairwise
from typing import Literal

from thrice_desktop.languages import in_words
from thrice_desktop.widgets import translate

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_SECTION = re.compile(r"@@ (.+) @@")
_WORD = re.compile(r"[A-Za-z0-9_]+|.")
_LONGEST_COMPARED = 400  # characters
_MOST_COMPARED = 100  # pairs of lines, as it is done on the GUI thread


@dataclass(frozen=True)
class Line:
    sign: Literal["+", "-", " ", "@"]  # "@" heads a hunk, or is a remark
    text: str
    number: int | None = None


def parse_unified(diff: str, name_files: bool = True) -> list[Line]:
    return list(_parsed(diff.replace("\r\n", "\n").split("\n"), name_files))


def _parsed(lines: list[str], name_files: bool) -> Iterator[Line]:
    old = new = old_end = new_end = 0
    path, by_content = "", False
    for text, following in pairwise([*lines, ""]):
        inside = old < old_end or new < new_end
        if hunk := _HUNK.match(text):
            old, new = int(hunk[1]), int(hunk[3])
            old_end, new_end = old + int(hunk[2] or 1), new + int(hunk[4] or 1)
            place = translate("CodeDiffView", "Line {0}").format(max(1, new))
            yield Line("@", f"{path} · {place}" if name_files else place)
        elif inside and text.startswith("+"):
            yield Line("+", text[1:], new)
            new += 1
        elif inside and text.startswith("-"):
            yield Line("-", text[1:], old)
            old += 1
        elif inside and text.startswith(" "):
            yield Line(" ", text[1:], new)
            old, new = old + 1, new + 1
        elif section := _SECTION.fullmatch(text):  # a sheet, or a part of a Word file
            by_content, place = True, in_words(section[1])
            yield Line("@", f"{path} · {place}" if name_files else place)
        elif by_content and text[:1] in ("+", "-") and not _heads_a_file(text, following):
            yield Line("+" if text[0] == "+" else "-", text[1:])
        elif text.startswith(("--- ", "+++ ")):
            by_content = False
            path = path if text[4:] == "/dev/null" else re.sub(r"^[ab]/", "", text[4:])
        elif text:
            yield Line("@", in_words(text.removeprefix("\\ ")))


def _heads_a_file(text: str, following: str) -> bool:
    return text.startswith(("--- a/", "--- /dev/null")) and following.startswith("+++ ")


def edited_parts(lines: list[Line]) -> dict[int, list[tuple[int, int]]]:
    """By the index of a line, where it differs from the line that it replaces."""
    blocks = [
        (sign, list(indexes))
        for sign, indexes in groupby(range(len(lines)), lambda index: lines[index].sign)
    ]
    pairs = [
        pair
        for (first, removed), (second, added) in pairwise(blocks)
        if (first, second) == ("-", "+")
        for pair in zip(removed, added, strict=False)
    ]
    parts = defaultdict(list)
    for was, now in pairs[:_MOST_COMPARED]:
        texts = lines[was].text, lines[now].text
        # Qt counts in UTF-16 units, so a line beyond that plane would be marked askew.
        if any(len(text) > _LONGEST_COMPARED or max(text, default="") > "\uffff" for text in texts):
            continue
        old, new = map(_WORD.findall, texts)
        matcher = SequenceMatcher(None, old, new, autojunk=False)
        if matcher.ratio() < 0.6:
            continue
        old_at, new_at = (list(accumulate(map(len, words), initial=0)) for words in (old, new))
        for action, a, b, c, d in matcher.get_opcodes():
            if action != "equal":
                parts[was].append((old_at[a], old_at[b]))
                parts[now].append((new_at[c], new_at[d]))
    return parts


def rival_lines(first: list[Line], second: list[Line]) -> list[Line]:
    """Of the lines that two diffs add, those of the first alone (-) and of the second alone (+)."""
    old, new = ([line for line in lines if line.sign == "+"] for lines in (first, second))
    matcher = SequenceMatcher(None, [line.text for line in old], [line.text for line in new])
    rivals = []
    for action, a, b, c, d in matcher.get_opcodes():
        if action != "equal":
            rivals += [Line("-", line.text, line.number) for line in old[a:b]] + new[c:d]
    return rivals
