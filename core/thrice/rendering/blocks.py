"""Markdown as the blocks that both a Word file and a PDF are made of."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from thrice.errors import InputError
from thrice.messages import msg

_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_FIGURE = re.compile(r"[-−+(]?[^\w\s]?\s?\d[\d.,' ]*\s?[^\w\s]{0,2}")
_MARKS = {"strong": "bold", "em": "italic", "s": "struck"}


@dataclass(frozen=True)
class Span:
    text: str
    bold: bool = False
    italic: bool = False
    struck: bool = False
    code: bool = False
    link: str = ""


@dataclass
class Text:
    kind: Literal["heading", "paragraph", "quote", "code", "item"]
    spans: list[Span]
    level: int = 0  # of a heading, or how many lists it is in
    number: int | None = None  # of an item in a numbered list
    starts_list: bool = False


@dataclass
class Table:
    rows: list[list[list[Span]]]  # the header first
    alignments: list[str]

    def widths(self, whole: float) -> list[float]:
        """Each column gets room for its longest word, and shares the rest by its need."""
        columns = [[*map(words_of, cells)] for cells in zip(*self.rows, strict=True)]
        least = [min(24, max(_length(w) for t in c for w in [*t.split(), ""])) + 3 for c in columns]
        most = [min(60, max(map(_length, cells))) + 3 for cells in columns]
        room = whole / 5.8  # characters, in points
        share = min(1, max(0, room - sum(least)) / max(1, sum(most) - sum(least)))
        sizes = [low + share * (high - low) for low, high in zip(least, most, strict=True)]
        return [whole * size / sum(sizes) for size in sizes]


@dataclass
class Picture:
    path: Path
    description: str

    def size(self, widest: float, tallest: float) -> tuple[float, float]:
        """In points."""
        from PIL import Image, UnidentifiedImageError

        try:
            with Image.open(self.path) as image:
                width, height = image.size
        except UnidentifiedImageError:
            raise InputError(
                msg("{name} cannot be put into a document.", name=self.path.name),
                msg("Save it as PNG or JPEG."),
            ) from None
        scale = min(0.75, widest / width, tallest / height)
        return width * scale, height * scale


class Rule:
    pass


Block = Text | Table | Picture | Rule


def words_of(spans: list[Span]) -> str:
    return "".join(span.text for span in spans)


def title_of(blocks: list[Block]) -> str:
    headings = (b for b in blocks if isinstance(b, Text) and b.kind == "heading")
    return next((words_of(heading.spans)[:200] for heading in headings), "")


def _length(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(character) in "WF") for character in text)


def read_blocks(markdown: str, folders: Sequence[Path]) -> list[Block]:
    """A line end is kept, as in an address. An indent makes no code: scripts indent their texts."""
    text = textwrap.dedent(_CONTROLS.sub("", markdown.replace("\r\n", "\n"))).strip("\n")
    if not text.strip():
        raise InputError(msg("The document would be empty."), msg("Give its text as Markdown."))
    if wrapped := re.fullmatch(r"```(?:markdown|md)\n(.*)\n```\s*", text, re.DOTALL):
        text = wrapped[1]
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    return list(_blocks(SyntaxTreeNode(parser.disable("code").parse(text)), folders))


def _blocks(parent: SyntaxTreeNode, folders: Sequence[Path], depth: int = 0) -> Iterator[Block]:
    for node in parent.children:
        if node.type == "heading":
            yield Text("heading", list(_spans(node)), int(node.tag[1]))
        elif node.type == "paragraph":
            pictures = [n for n in node.walk() if n.type == "image" and folders and _is_local(n)]
            spans = list(_spans(node, skipped=pictures))
            if words_of(spans).strip():
                yield Text("quote" if parent.type == "blockquote" else "paragraph", spans, depth)
            yield from (_picture(picture, folders) for picture in pictures)
        elif node.type == "fence":
            yield Text("code", [Span(node.content.rstrip("\n"), code=True)], depth)
        elif node.type == "table":
            yield _table(node)
        elif node.type == "hr":
            yield Rule()
        elif node.type in ("bullet_list", "ordered_list"):
            yield from _items(node, folders, depth + 1)
        else:
            yield from _blocks(node, folders, depth)


def _items(node: SyntaxTreeNode, folders: Sequence[Path], depth: int) -> Iterator[Block]:
    start = int(node.attrs.get("start", 1))
    for index, item in enumerate(node.children):
        blocks = list(_blocks(item, folders, depth))
        first = blocks[0] if blocks else None
        spans = []
        if isinstance(first, Text) and first.kind == "paragraph":
            spans, blocks = first.spans, blocks[1:]
        number = start + index if node.type == "ordered_list" else None
        yield Text("item", spans, depth, number, starts_list=not index)
        yield from blocks


def _spans(
    parent: SyntaxTreeNode, look: Span | None = None, skipped: Sequence[SyntaxTreeNode] = ()
) -> Iterator[Span]:
    look = look or Span("")
    for node in parent.children:
        if node.type in ("text", "code_inline"):
            is_code = node.type == "code_inline"
            text = node.content if is_code else re.sub(r"<br ?/?>", "\n", node.content)
            yield replace(look, text=text, code=is_code)
        elif node.type in ("softbreak", "hardbreak"):
            yield replace(look, text="\n")
        elif node.type == "link":
            address = str(node.attrs["href"])
            is_web = address.lower().startswith(("http://", "https://", "mailto:"))
            yield from _spans(node, replace(look, link=address if is_web else ""), skipped)
        elif node not in skipped:
            marks = {_MARKS[node.type]: True} if node.type in _MARKS else {}
            yield from _spans(node, replace(look, **marks), skipped)  # type: ignore[arg-type]


def _table(node: SyntaxTreeNode) -> Table:
    lines = [row.children for part in node.children for row in part.children]
    rows = [[list(_spans(cell)) for cell in line] for line in lines]
    alignments = []
    for index, header in enumerate(lines[0]):
        texts = [text for row in rows[1:] if (text := words_of(row[index]))]
        usual = "right" if index and texts and all(map(_FIGURE.fullmatch, texts)) else "left"
        alignments.append(str(header.attrs.get("style", usual)).removeprefix("text-align:"))
    return Table(rows, alignments)


def _is_local(image: SyntaxTreeNode) -> bool:
    return not str(image.attrs["src"]).startswith(("http:", "https:", "data:"))


def _picture(image: SyntaxTreeNode, folders: Sequence[Path]) -> Picture:
    name = unquote(str(image.attrs["src"]))
    for folder in folders:
        path = (folder / name).resolve()
        if any(path.is_relative_to(other.resolve()) for other in folders) and path.is_file():
            return Picture(path, image.content)
    raise InputError(
        msg("The folder has no picture {name}.", name=name),
        msg("Make it first, as with save_chart."),
    )
