"""One change as a unified diff, and as hunks that can be applied one by one."""

import io
import stat
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from thrice.errors import UnreadableFile
from thrice.messages import msg
from thrice.workspace.path_entries import Unread, size_of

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


def printable(path: str) -> str:
    return "".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in path)


def unified_diff(
    path: str, before: bytes | None, after: bytes | None, before_mode: int, after_mode: int
) -> str:
    """What hunks cannot show, such as a mode or a binary file, is told in a line with a `\\`."""
    name = printable(path)
    lines = [
        "--- /dev/null\n" if before is None else f"--- a/{name}\n",
        "+++ /dev/null\n" if after is None else f"+++ b/{name}\n",
    ]
    notes = []
    old, new = _text(before), _text(after)
    if (old is None or new is None) and (described := _by_content(path, before, after)):
        lines.append(described.removesuffix("\n") + "\n")
    elif old is None or new is None:
        sizes = [f"{size_of(side):,} bytes" for side in (before, after) if side is not None]
        is_unread = isinstance(before, Unread) or isinstance(after, Unread)
        kind = "Not read" if is_unread else "Binary or very large file"
        notes.append(f"{kind}: {', then '.join(sizes)}")
    elif old.lines != new.lines:
        lines.extend(hunk.text for hunk in _hunks(old.lines, new.lines))
    elif before is not None and after is not None and before != after:
        notes.append(msg("The same text in another encoding"))

    mode = before_mode if after is None else after_mode
    if before is not None and after is not None:
        if before_mode != after_mode:
            notes.append(f"Mode {stat.filemode(before_mode)}, then {stat.filemode(after_mode)}")
    elif stat.S_ISDIR(mode):
        notes.append(msg("Empty folder"))
    elif not (before or after):
        notes.append(msg("Empty file"))
    if stat.S_ISLNK(mode):
        notes.append(msg("Symbolic link"))
    return "".join([*lines, *(f"\\ {note}\n" for note in notes)])


def _by_content(path: str, before: bytes | None, after: bytes | None) -> str | None:
    """The sheets, cells and paragraphs of a workbook or a Word file."""
    from thrice.comparison import content_diff

    is_unread = isinstance(before, Unread) or isinstance(after, Unread)
    return None if is_unread else content_diff(path, before, after)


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
    if isinstance(content, Unread) or len(content) > _LARGEST_SHOWN:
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
    for index, group in enumerate(_Matcher(None, old, new).get_grouped_opcodes()):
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


class _Matcher(SequenceMatcher[str]):
    """difflib's matches read best, but it takes minutes on a long table."""

    a: list[str]
    b: list[str]

    def get_opcodes(self) -> list[Any]:
        if len(self.a) * len(self.b) <= _MOST_COMPARISONS:
            return super().get_opcodes()
        from rapidfuzz.distance import Levenshtein

        numbers: dict[str, int] = {}
        old, new = (
            [numbers.setdefault(line, len(numbers)) for line in side] for side in (self.a, self.b)
        )
        return Levenshtein.opcodes(old, new, score_hint=64).as_list()
