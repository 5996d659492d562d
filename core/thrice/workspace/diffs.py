"""One change as a unified diff, and as hunks that can be applied one by one."""

import io
import stat
from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import Match, SequenceMatcher

from thrice.errors import UnreadableFile

_LARGEST_SHOWN = 4 * 2**20
_MOST_COMPARISONS = 1_000_000


@dataclass(frozen=True)
class Hunk:
    """Changed lines and their context. The ranges count lines from 0."""

    index: int
    old: range
    new: range
    text: str  # as in the unified diff, from its @@ line on


@dataclass(frozen=True)
class _Text:
    lines: list[str]  # with their own line ends
    encoding: str = "utf-8"
    mark: bytes = b""

    def stored(self, lines: Sequence[str]) -> bytes | None:
        with suppress(UnicodeEncodeError):
            return self.mark + "".join(lines).encode(self.encoding)
        return None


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
    old, new = _text(before), _text(after)
    if old is None or new is None:
        sizes = [f"{len(side):,} bytes" for side in (before, after) if side is not None]
        notes.append(f"Binary or very large file: {', then '.join(sizes)}")
    elif old.lines != new.lines:
        lines.extend(hunk.text for hunk in _hunks(old.lines, new.lines))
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


def separate_hunks(before: bytes, after: bytes) -> tuple[Hunk, ...]:
    """Empty unless any choice of them can be written without touching another byte."""
    sides = _in_one_encoding(before, after)
    return tuple(_hunks(sides[0].lines, sides[1])) if sides else ()


def with_hunks(before: bytes, after: bytes, chosen: Collection[Hunk]) -> bytes:
    sides = _in_one_encoding(before, after)
    assert sides
    old, new = sides
    lines, position = [], 0
    for hunk in sorted(chosen, key=lambda hunk: hunk.index):
        lines += old.lines[position : hunk.old.start] + new[hunk.new.start : hunk.new.stop]
        position = hunk.old.stop
    return old.stored(lines + old.lines[position:]) or b""


def _in_one_encoding(before: bytes, after: bytes) -> tuple[_Text, list[str]] | None:
    old, new = _text(before), _text(after)
    if old and new:
        for form in (old, new):  # plain ASCII on one side fits the other side's encoding
            if (form.stored(old.lines), form.stored(new.lines)) == (before, after):
                return _Text(old.lines, form.encoding, form.mark), new.lines
    return None


def _text(content: bytes | None) -> _Text | None:
    content = content or b""
    if len(content) > _LARGEST_SHOWN:
        return None
    encoding, mark = "utf-8", b""
    try:
        text = content.decode()
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        from thrice.documents import decode_text

        try:
            decoded = decode_text(content)
        except UnreadableFile:
            return None
        encoding, mark = decoded.encoding, decoded.mark
        text = content[len(mark) :].decode(encoding)
    return _Text(io.StringIO(text, newline="\n").readlines(), encoding, mark)


def _hunks(old: list[str], new: list[str]) -> Iterator[Hunk]:
    quick = len(old) * len(new) > _MOST_COMPARISONS
    matcher = (_AnchoredMatcher if quick else SequenceMatcher)(None, old, new)
    for index, group in enumerate(matcher.get_grouped_opcodes()):
        removed, added = range(group[0][1], group[-1][2]), range(group[0][3], group[-1][4])
        lines = [f"@@ -{_span(removed)} +{_span(added)} @@\n"]
        for operation, old_start, old_end, new_start, new_end in group:
            lines += _marked(" " if operation == "equal" else "-", old[old_start:old_end])
            if operation != "equal":
                lines += _marked("+", new[new_start:new_end])
        yield Hunk(index, removed, added, "".join(lines))


def _span(lines: range) -> str:
    return str(lines.stop) if len(lines) == 1 else f"{lines.start + bool(lines)},{len(lines)}"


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
