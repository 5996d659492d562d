"""For formats whose pages depend on the printer, paragraphs count as lines."""

from collections.abc import Sequence

from thrice.documents.document import Block, Section, under_headings


def numbered_sections(
    body: Sequence[Block], head: Sequence[Block] = (), foot: Sequence[Block] = ()
) -> list[Section]:
    """`head` and `foot` are the pages' headers and footers, which shift no paragraph's number."""
    blocks = [block._replace(line=1) for block in dict.fromkeys(head) if block.text]
    filled = [block for block in (*body, *dict.fromkeys(foot)) if block.text]
    return under_headings(blocks + [b._replace(line=line) for line, b in enumerate(filled, 1)])


def page_section(blocks: Sequence[Block], page: int | None, heading: str = "") -> Section:
    blocks = [block for block in blocks if block.text]
    headers = [block.header for block in blocks]
    text = "\n".join(block.text for block in blocks)
    return Section(text, page, (), heading, headers if any(headers) else ())
