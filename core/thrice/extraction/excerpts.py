"""One document's values, and the excerpts in which they are looked for."""

import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from thrice.documents import Document
from thrice.extraction.finding import places_of
from thrice.messages import msg
from thrice.text import estimate_tokens, words

_LONGEST_LINE = 400  # characters
_HEAD_LINES, _TAIL_LINES = 12, 6  # where a paper says whose it is, and what it comes to


class Line(NamedTuple):
    text: str
    page: int | None
    number: int

    @property
    def place(self) -> str:
        return f"page {self.page}, line {self.number}" if self.page else f"line {self.number}"


@dataclass(frozen=True)
class Cell:
    text: str  # as the document spells it
    line: Line
    value: str | date | Decimal
    unit: str = ""
    doubt: str = ""


@dataclass
class Record:
    path: str
    cells: dict[str, Cell] = field(default_factory=dict)  # a field that was not found has none
    text: str = ""  # what was read of it
    unread: str = ""  # why nothing was
    is_partial: bool = False  # a part was not read


def excerpts(
    document: Document, tokens: int, rank: Callable[[Sequence[str]], Sequence[int]]
) -> list[list[Line]]:
    """All its lines, in batches of `tokens`. The first has its start, its end and the lines around
    those that `rank` picks."""
    lines = list(_lines(document))
    places = range(len(lines))
    picked = (at + step for at in rank([line.text for line in lines]) for step in (0, 1, -1))
    order = [*places[:_HEAD_LINES], *places[-_TAIL_LINES:], *picked, *places]
    batches: list[list[int]] = []
    room = 0
    for at in dict.fromkeys(at for at in order if at in places):
        if (cost := estimate_tokens(lines[at].text) + 1) > room:
            batches.append([])
            room = tokens
        batches[-1].append(at)
        room -= cost
    return [[lines[at] for at in sorted(batch)] for batch in batches]


def text_of(excerpt: Sequence[Line]) -> str:
    return "\n".join(line.text for line in excerpt)


def grounded(
    claims: Mapping[str, str], excerpt: Sequence[Line], document: Document
) -> dict[str, Cell]:
    """The claimed values that the excerpt states. Any other is dropped."""
    text, cells = text_of(excerpt), {}
    for name, claim in claims.items():
        claim = claim.strip()
        if claim.casefold().startswith((f"{name.casefold()} ", f"{name.casefold()}:")):
            claim = claim[len(name) :].lstrip(": \t")
        found = [
            (" ".join(text[start:end].split()), excerpt[text.count("\n", 0, start)])
            for start, end in places_of(claim, text)
        ]
        if found and words(claim) != words(name):
            # A total may also be the price of the only item.
            spelling, line = max(found, key=lambda f: len({*words(name)} & {*words(f[1].text)}))
            cells[name] = Cell(spelling, line, spelling, doubt=_weak(spelling, line, document))
    return cells


def _weak(spelling: str, line: Line, document: Document) -> str:
    is_weak = any(
        doubt.page in (None, line.page)
        and doubt.figure in line.text
        and (doubt.figure in spelling or spelling in doubt.figure)
        for doubt in document.doubts
    )
    return msg("hard to make out in the scan") if is_weak else ""


def _lines(document: Document) -> Iterator[Line]:
    for section in document.sections:
        for index, text in enumerate(section.text.split("\n")):
            number = section.lines[index] if section.lines else index + 1
            for piece in textwrap.wrap(" ".join(text.split()), _LONGEST_LINE):
                yield Line(piece, section.page, number)
