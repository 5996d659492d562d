"""A file's text in sections, and those cut into passages that know where they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from thrice.text import estimate_tokens

_BLOCK_CHARACTERS = 200_000  # the splitter's time grows with the square of a text's breaks
_SCRAP_CHARACTERS = 80

Box = tuple[float, float, float, float]  # left, top, right and bottom


@dataclass(frozen=True)
class Passage:
    text: str
    page: int | None = None
    line: int | None = None
    heading: str = ""


class Section(NamedTuple):
    """A page, a sheet, or what stands under one heading. No passage spans two."""

    text: str
    page: int | None = None
    lines: Sequence[int] = ()  # for each line of `text`, its line in the file
    heading: str = ""
    headers: Sequence[str] = ()  # for each line that is a table's row, the table's header
    boxes: Sequence[Box] = ()  # for each line, where it is on the page, from 0 to 1
    turn: float = 0  # the degrees, anticlockwise, that set the page upright


class Doubt(NamedTuple):
    """A figure that text recognition may have got wrong."""

    figure: str  # as it stands in the text
    page: int | None
    text: str


@dataclass(frozen=True)
class Document:
    name: str
    sections: Sequence[Section]
    notes: Sequence[str] = ()  # what could not be read
    doubts: Sequence[Doubt] = ()

    @property
    def text(self) -> str:
        return "\n".join(section.text for section in self.sections)

    def passages(self, max_tokens: int) -> list[Passage]:
        """One that starts inside a table gets the table's header as its first line."""
        found = []
        for text, page, lines, heading, headers, *_ in self.sections:
            costs = {header: estimate_tokens(header) + 1 for header in set(headers) if header}
            costs = {header: cost for header, cost in costs.items() if cost * 2 <= max_tokens}
            line = counted = 0
            for offset, piece in _joined(text, max_tokens - max(costs.values(), default=0)):
                line += text.count("\n", counted, offset)
                counted = offset
                # The rows may follow a page's running head.
                header = next(filter(None, headers[line : line + piece.count("\n") + 1]), "")
                if header in costs and (headers[line] or header not in piece):
                    piece = f"{header}\n{piece}"
                found.append(Passage(piece, page, lines[line] if lines else None, heading))
        return found


def _joined(text: str, max_tokens: int) -> list[tuple[int, str]]:
    """A scrap, such as a heading, goes with what follows it if there is room."""
    pieces: list[tuple[int, str]] = []
    for start, piece in _pieces(text, max_tokens):
        if pieces and len(pieces[-1][1]) < _SCRAP_CHARACTERS:
            both = text[pieces[-1][0] : start + len(piece)]
            if estimate_tokens(both) <= max_tokens:
                start, piece = pieces.pop()[0], both
        pieces.append((start, piece))
    return pieces


def _pieces(text: str, max_tokens: int) -> Iterator[tuple[int, str]]:
    """Cut at the largest break that fits: blank lines, then lines, sentences and words."""
    if len(text) > max(_BLOCK_CHARACTERS, max_tokens * 100):
        middle = _break_near_middle(text)
        yield from _pieces(text[:middle], max_tokens)
        yield from ((middle + at, piece) for at, piece in _pieces(text[middle:], max_tokens))
        return
    tokens = estimate_tokens(text)
    if tokens <= max_tokens or len(text) == 1:
        if piece := text.strip():
            yield text.index(piece), piece
        return
    from semantic_text_splitter import TextSplitter

    # Counting characters is many times faster than calling back for tokens.
    characters = max(1, len(text) * max_tokens * 9 // (tokens * 10))
    for start, chunk in TextSplitter(characters).chunk_indices(text):
        for offset, piece in _pieces(chunk, max_tokens):
            yield start + offset, piece


def _break_near_middle(text: str) -> int:
    middle = len(text) // 2
    breaks = (text.find(mark, middle, middle * 3 // 2) for mark in ("\n\n", "\n", ". ", "。", " "))
    return next((at + 1 for at in breaks if at > 0), middle)


class Block(NamedTuple):
    """A paragraph, list item or table row. A heading has a level from 1."""

    text: str
    line: int
    level: int = 0
    header: str = ""  # of the table that it is a row of


def under_headings(blocks: Sequence[Block]) -> list[Section]:
    """One section for each heading that has text of its own, named by its chain of headings."""
    sections: list[Section] = []
    chain: list[Block] = []
    pending: list[Block] = []

    def close() -> None:
        text = "\n".join(block.text for block in pending)
        lines = [b.line + offset for b in pending for offset in range(b.text.count("\n") + 1)]
        heading = " › ".join(b.text.split("\n")[0].strip("# ")[:100] for b in chain)
        headers = [b.header for b in pending for _ in range(b.text.count("\n") + 1)]
        sections.append(Section(text, None, lines, heading, headers if any(headers) else ()))
        pending.clear()

    has_body = False
    for block in blocks:
        if block.level:
            if has_body:
                close()
            has_body = False
            chain = [*(above for above in chain if above.level < block.level), block]
        elif block.text.strip():
            has_body = True
        pending.append(block)
    if pending:
        close()
    return sections
