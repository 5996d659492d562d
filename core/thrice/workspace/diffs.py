"""Showing one change as a unified diff."""

import io
import stat
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import Match, SequenceMatcher

from thrice.errors import UnreadableFile

_LARGEST_SHOWN = 4 * 2**20
_MOST_COMPARISONS = 1_000_000


def unified_diff(
    path: str, before: bytes | None, after: bytes | None, before_mode: int, after_mode: int
) -> str:
    """What hunks cannot show, such as a mode or a binary file, is told in a line with a `\\`."""
    name = "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in path)
    lines = [
        "--- /dev/null\n" if before is None else f"--- a/{name}\n",
        "+++ /dev/null\n" if after is None else f"+++ b/{name}\n",
    ]
    notes = []
    old, new = _lines(before, path), _lines(after, path)
    if old is None or new is None:
        sizes = [f"{len(side):,} bytes" for side in (before, after) if side is not None]
        notes.append(f"Binary or very large file: {', then '.join(sizes)}")
    elif old != new:
        lines.extend(_hunks(old, new))
    elif before is not None and after is not None and before != after:
        notes.append("The same text in another encoding")

    mode = before_mode if after is None else after_mode
    if before is not None and after is not None:
        if before_mode != after_mode:
            notes.append(f"Mode {stat.filemode(before_mode)}, then {stat.filemode(after_mode)}")
    elif stat.S_ISDIR(mode):
        notes.append("Empty folder")
    elif not (before or after):
        notes.append("Empty file")
    if stat.S_ISLNK(mode):
        notes.append("Symbolic link")
    return "".join([*lines, *(f"\\ {note}\n" for note in notes)])


def _lines(content: bytes | None, path: str) -> list[str] | None:
    if not content:
        return []
    if len(content) > _LARGEST_SHOWN:
        return None
    try:
        text = content.decode()
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        from thrice.documents import decode_text

        try:
            decoded = decode_text(content, path)
        except UnreadableFile:
            return None
        text = decoded.text
    return io.StringIO(text, newline="\n").readlines()


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    quick = len(old) * len(new) > _MOST_COMPARISONS
    matcher = (_AnchoredMatcher if quick else SequenceMatcher)(None, old, new)
    for group in matcher.get_grouped_opcodes():
        first, last = group[0], group[-1]
        yield f"@@ -{_span(first[1], last[2])} +{_span(first[3], last[4])} @@\n"
        for operation, old_start, old_end, new_start, new_end in group:
            yield from _marked(" " if operation == "equal" else "-", old[old_start:old_end])
            if operation != "equal":
                yield from _marked("+", new[new_start:new_end])


def _span(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + 1 if end > start else start},{end - start}"


def _marked(mark: str, lines: Sequence[str]) -> Iterator[str]:
    for line in lines:
        yield mark + line + ("" if line.endswith("\n") else "\n\\ No newline at end of file\n")


class _AnchoredMatcher(SequenceMatcher[str]):
    """Matches outwards from lines that occur once, since difflib takes minutes on a long table."""

    a: list[str]
    b: list[str]

    def get_matching_blocks(self) -> list[Match]:
        old, new = self.a, self.b
        blocks: list[Match] = []
        i = j = 0
        for anchor_i, anchor_j in [(0, 0), *_anchors(old, new), (len(old), len(new))]:
            if anchor_i < i or anchor_j < j:
                continue
            while anchor_i > i and anchor_j > j and old[anchor_i - 1] == new[anchor_j - 1]:
                anchor_i, anchor_j = anchor_i - 1, anchor_j - 1
            i, j = anchor_i, anchor_j
            while i < len(old) and j < len(new) and old[i] == new[j]:
                i, j = i + 1, j + 1
            if i > anchor_i:
                blocks.append(Match(anchor_i, anchor_j, i - anchor_i))
        return [*blocks, Match(len(old), len(new), 0)]


def _anchors(old: list[str], new: list[str]) -> list[tuple[int, int]]:
    """The longest run of unique lines that is in the same order on both sides."""
    in_old, in_new = Counter(old), Counter(new)
    place = {line: j for j, line in enumerate(new) if in_old[line] == in_new[line] == 1}
    ends: list[tuple[int, int]] = []
    previous: dict[tuple[int, int], tuple[int, int] | None] = {}
    for pair in ((i, place[line]) for i, line in enumerate(old) if line in place):
        length = bisect_left(ends, pair[1], key=lambda end: end[1])
        previous[pair] = ends[length - 1] if length else None
        ends[length : length + 1] = [pair]
    run, link = [], ends[-1] if ends else None
    while link:
        run.append(link)
        link = previous[link]
    return run[::-1]
