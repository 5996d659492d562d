"""Finding a cited passage in its file as it is now."""

from typing import NamedTuple

from thrice.documents import Box, Document

_REACH = 15_000  # characters on each side; a text view is slow to lay out a whole book


class Excerpt(NamedTuple):
    before: str
    cited: str  # empty if no place was cited, or the passage is no longer there
    after: str
    page: int | None = None
    line: int | None = None
    boxes: tuple[Box, ...] = ()  # of the cited lines, on the page turned by `turn`
    turn: float = 0


def find_excerpt(
    document: Document, quote: str, page: int | None, line: int | None, page_title: str
) -> Excerpt:
    """The `quote` nearest to where it was, or else that page or line. `page_title` has a {0}."""
    lines: list[str] = []
    places: list[tuple[int | None, int | None]] = []
    boxes: dict[int, tuple[Box, float]] = {}
    for section in document.sections:
        if section.page and (not places or places[-1][0] != section.page):
            title = [""] * bool(lines) + [page_title.format(section.page)]
            lines += title
            places += [(None, None)] * (len(title) - 1) + [(section.page, None)]
        own = section.text.split("\n")
        boxes |= {at: (box, section.turn) for at, box in enumerate(section.boxes, len(lines))}
        lines += own
        places += [(section.page, n) for n in section.lines] or [(section.page, None)] * len(own)
    text = "\n".join(lines)
    header, _, rows = quote.partition("\n")
    if quote not in text and any(header in section.headers for section in document.sections):
        quote = rows  # the header was put before rows from further down its table
    near = min(
        range(len(lines)),
        key=lambda at: (places[at][0] != page, abs((places[at][1] or 0) - (line or 0))),
    )
    start = sum(len(above) + 1 for above in lines[:near])
    length = len(lines[near]) if (page or line) and not quote else 0
    hits = (text.find(quote, start), text.rfind(quote, 0, start + len(quote))) if quote else ()
    if found := [hit for hit in hits if hit >= 0]:
        start, length = min(found, key=lambda hit: abs(hit - start)), len(quote)
    end = start + min(length, _REACH)
    first, last = max(0, start - _REACH), end + _REACH
    cited = range(text.count("\n", 0, start), text.count("\n", 0, end) + bool(length))
    marked = [boxes[at] for at in cited if at in boxes]
    turn = next((boxes[at][1] for at in (*cited, near + 1) if at in boxes), 0)
    return Excerpt(
        "…" * (first > 0) + text[first:start],
        text[start:end],
        text[end:last] + "…" * (last < len(text)),
        *(places[text.count("\n", 0, start)] if length else (None, None)),
        boxes=tuple(box for box, _ in marked),
        turn=turn,
    )
