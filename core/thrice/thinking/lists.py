"""Reading a list out of a reply, and telling its new items from its repeats."""

import re
from collections.abc import Iterable, Sequence

from thrice.models.base import Reply
from thrice.text import STOP_WORDS, estimate_tokens, stem, words

_MARKED = re.compile(
    r"(?P<indent>\s*)(?:[-*•+]\s+|(?:step\s*)?\d{1,3}(?:[.):]\s+|、|[.)](?=[^\W\d])))(?P<text>.*)",
    re.IGNORECASE,
)
_BOLD = re.compile(r"(?<![\w*])\*\*(?=\w)([^*]+)\*\*(?![\w*])")
_NEGATIONS = frozenset({"no", "not", "nor", "t"})
_SAME = 0.75  # the share of their words that two ways to say one thing have in common


def whole_lines(reply: Reply) -> list[str]:
    """The last line of a reply that was cut off is half a thought."""
    lines = reply.text.split("\n")
    return lines[:-1] if reply.cut_off else lines


def items_in(reply: Reply, *, unmarked: bool = False) -> list[str]:
    """The outermost items. With `unmarked`, the lines of a reply that has no list count too."""
    lines = whole_lines(reply)
    marked = [found for line in lines if (found := _MARKED.fullmatch(line))]
    if marked:
        outermost = min(len(found["indent"]) for found in marked)
        texts = [found["text"] for found in marked if len(found["indent"]) <= outermost + 1]
    else:
        texts = [line for line in lines if unmarked and not line.rstrip().endswith(":")]
    plain = (" ".join(_BOLD.sub(r"\1", text).split()).rstrip(": ") for text in texts)
    return [text for text in plain if words(text)]


def gist(text: str) -> frozenset[str]:
    """The words that carry the meaning, without their endings."""
    found = words(text)
    telling = [word for word in found if word not in STOP_WORDS or word in _NEGATIONS]
    return frozenset(map(stem, telling or found))


def says_the_same(first: str, second: str) -> bool:
    a, b = gist(first), gist(second)
    differing = a ^ b
    if differing & _NEGATIONS or any(word[-1].isdigit() for word in differing):
        return False
    return len(a & b) >= _SAME * len(a | b)


def without_repeats(texts: Iterable[str], known: Sequence[str] = ()) -> list[str]:
    kept: list[str] = []
    for text in texts:
        if not any(says_the_same(text, other) for other in (*known, *kept)):
            kept.append(text)
    return kept


def batches(texts: Sequence[str], tokens: int) -> list[list[str]]:
    """In order, each batch within `tokens` unless one text alone is longer."""
    groups: list[list[str]] = []
    room = 0
    for text in texts:
        size = estimate_tokens(text) + 4
        if size > room:
            groups.append([])
            room = tokens
        groups[-1].append(text)
        room -= size
    return groups
