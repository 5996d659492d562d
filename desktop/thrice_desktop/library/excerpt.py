"""Finding a cited passage in its file as it is now."""

from typing import NamedTuple

from thrice.documents import Document

_REACH = 15_000  # characters on each side; a text view is slow to lay out a whole book


class Excerpt(NamedTuple):
    before: str
    cited: str  # empty if no place was cited, or the passage is no longer there
    after: str
    page: int | None = None
    line: int | None = None


def find_excerpt(
    document: Document, quote: str, page: int | None, line: int | None, page_title: str
) -> Excerpt:
    """The `quote` nearest to where it was, or else that page or line. `page_title` has a {0}."""
    lines: list[str] = []
    places: list[tuple[int | None, int | None]] = []
    for section in document.sections:
        if section.page:
            title = [""] * bool(lines) + [page_title.format(section.page)]
            lines += title
            places += [(None, None)] * (len(title) - 1) + [(section.page, None)]
        own = section.text.split("\n")
        lines += own
        places += [(section.page, n) for n in section.lines] or [(section.page, None)] * len(own)
    text = "\n".join(lines)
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
    return Excerpt(
        "…" * (first > 0) + text[first:start],
        text[start:end],
        text[end:last] + "…" * (last < len(text)),
        *(places[text.count("\n", 0, start)] if length else (None, None)),
    )
