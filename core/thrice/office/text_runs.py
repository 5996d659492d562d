"""Changing the words of a Word paragraph, or of a cell, in the runs that hold their formatting."""

import re
from difflib import SequenceMatcher
from itertools import accumulate

from thrice.office.package import Element, remove, tag

WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_SPACE = "{http://www.w3.org/XML/1998/namespace}space"
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_WORDS = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+|.", re.DOTALL)


def pieces_of(runs: list[Element]) -> list[Element]:
    """The elements that hold text. Page breaks, pictures and field codes are none."""
    return [
        piece
        for run in runs
        for piece in run
        if tag(piece) in ("t", *_SIGNS) and piece.get(WORD + "type") in (None, "textWrapping")
    ]


def runs_of(paragraph: Element) -> list[Element]:
    """Those in links, fields and insertions too, but not those of a text box within it."""
    return [
        run
        for run in paragraph.iter(WORD + "r")
        if next(run.iterancestors(WORD + "p", WORD + "del", WORD + "moveFrom")) is paragraph
    ]


def text_of(pieces: list[Element]) -> str:
    return "".join(_SIGNS.get(tag(piece)) or piece.text or "" for piece in pieces)


def changes(old: str, new: str, offset: int = 0) -> list[tuple[int, int, str]]:
    """What to put where, word by word."""
    before, after = _WORDS.findall(old), _WORDS.findall(new)
    starts = [*accumulate(map(len, before), initial=offset)]
    steps = SequenceMatcher(None, before, after, autojunk=len(before) > 2000).get_opcodes()
    return [(starts[a], starts[b], "".join(after[c:d])) for s, a, b, c, d in steps if s != "equal"]


def replace(pieces: list[Element], old: str, new: str, count: int = -1) -> int:
    places = [match.start() for match in re.finditer(re.escape(old), text_of(pieces))]
    places = places if count < 0 else places[:count]
    apply(pieces, [change for place in places for change in changes(old, new, place)])
    return len(places)


def apply(pieces: list[Element], edits: list[tuple[int, int, str]]) -> None:
    """New words look like the first that they replace, or else like those before them."""
    texts = [text_of([piece]) for piece in pieces]
    owners = [index for index, text in enumerate(texts) for _ in text]
    characters = list("".join(texts))
    for start, end, text in edits:
        if start < end:
            characters[start:end] = [text, *[""] * (end - start - 1)]
        elif start:
            characters[start - 1] += text
        else:
            characters[0] = text + characters[0]
    changed = [""] * len(pieces)
    for owner, text in zip(owners, characters, strict=True):
        changed[owner] += text
    for piece, before, after in zip(pieces, texts, changed, strict=True):
        if before != after:
            _write(piece, after)


def _write(piece: Element, text: str) -> None:
    if not piece.tag.startswith(WORD):
        piece.text = text
        piece.set(_SPACE, "preserve")
        return
    for part in filter(None, re.split(r"([\t\n])", text)):
        made = piece.makeelement(WORD + {"\t": "tab", "\n": "br"}.get(part, "t"))
        if tag(made) == "t":
            made.text = part
            made.set(_SPACE, "preserve")
        piece.addprevious(made)
    remove(piece)
