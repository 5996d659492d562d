"""Measuring, cutting and splitting text in any language."""

import math
import re
from functools import lru_cache

from thrice.messages import joined

_CJK = "\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af"
_PIECE = re.compile(r"[A-Za-z]+|\n|[ \t]{2,}|\S")
_LEFT_OUT = "characters left out …]"
_WORD = re.compile(rf"[{_CJK}]+|[^\W_{_CJK}]+")
UNSPACED = re.compile(rf"[{_CJK}]")  # a character of a script that is written without spaces


def estimate_tokens(text: str) -> int:
    """A cautious count, as Ollama has no tokenizer route. Small vocabularies spend a token on
    each digit and about two on a Chinese character."""
    return sum(_piece_tokens(piece) for piece in _PIECE.findall(text))


def _piece_tokens(piece: str) -> int:
    if piece.isascii():
        return math.ceil(len(piece) / 6)
    return len(piece.encode(errors="replace")) - 1


def cut_middle(text: str, tokens: int) -> str:
    """Fit `text` into about `tokens`, keeping its start and its end."""
    if len(text) <= tokens * 12 and estimate_tokens(text) <= tokens:
        return text
    keep = min(len(text) // 2, tokens * 3)
    while True:
        head, tail = text[:keep], text[len(text) - keep :]
        cut = f"{head}\n[… {len(text) - 2 * keep} {_LEFT_OUT}\n{tail}"
        if keep == 0 or estimate_tokens(cut) <= tokens:
            return cut
        keep = keep * 9 // 10


def is_cut(text: str) -> bool:
    """Whether `cut_middle` shortened it."""
    return f" {_LEFT_OUT}\n" in text


def words(text: str) -> list[str]:
    """Lower-case words. Scripts written without spaces give overlapping pairs of characters."""
    found: list[str] = []
    for word in _WORD.findall(text.casefold()):
        if UNSPACED.match(word) and len(word) > 2:
            found.extend(word[i : i + 2] for i in range(len(word) - 1))
        else:
            found.append(word)
    return found


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """An English word without its ending. Memory stores these: see `memory.terms`."""
    if not (word.isascii() and word.isalpha()):
        return word
    import snowballstemmer  # not at the top, as it loads thirty languages

    # A stemmer keeps state, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))


def storable(text: str) -> str:
    """A file name or a command line can bring bytes that are not text."""
    stored = text.encode(errors="replace").decode()
    return text if stored == text else stored  # a message keeps its template


def paragraphs(*parts: str) -> str:
    return joined("\n\n", parts)


def count_of(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


# Memory's search tables are built without these: see `memory.terms`.
STOP_WORDS = frozenset(
    words(
        "a about after again all also am an and any are as at be because been before being both but"
        " by can could d did do does doing don each for from had has have having he her here hers"
        " him his how i if in into is it its just ll m many me might more most much must my no nor"
        " not now of off on once only or other our ours out over please re s shall she should so"
        " some such t than that the their them then there these they this those through to too"
        " under until up us ve very was we were what when where which while who whom whose why will"
        " with would you your yours"
    )
)
