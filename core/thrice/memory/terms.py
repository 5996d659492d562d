"""The terms by which a text is found: stems, pairs of Chinese characters, whole identifiers."""

import re
import unicodedata

from thrice.text import STOP_WORDS, UNSPACED, stem, words

_CHINESE_STOP_WORDS = re.compile(
    "为什么|是不是|怎么样|什么|怎么|怎样|如何|多少|哪里|哪个|哪些|请问|我们|你们|他们|一下|一个"
    "|[的了吗呢吧啊是我你]"
)
_ACCENT = re.compile("(?<=[A-Za-z])[\u0300-\u036f]+")
_IDENTIFIER = re.compile(r"\b[a-z0-9]+(?:[-_.:/@]{1,3}[a-z0-9]+)+|\b[a-z]+(?:\+\+|#)", re.ASCII)
_CAMEL_CASE = re.compile(r"\b[A-Za-z][a-z]+(?:[A-Z][a-z]+)+\b", re.ASCII)
_HUMP = re.compile(r"[A-Za-z][a-z]+")
_LONGEST_TERM = 80


def terms_of(text: str) -> list[str]:
    """A change here, or in what it calls, needs a new `bookmarks.FORMAT_VERSION`."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    telling = _CHINESE_STOP_WORDS.sub(" ", text)
    parts = " ".join(_HUMP.findall(" ".join(_CAMEL_CASE.findall(text))))
    found = [word for word in words(f"{telling} {parts}") if word not in STOP_WORDS]
    found += UNSPACED.findall(telling)
    found += _IDENTIFIER.findall(text.lower())
    # "The Who" and "?!" consist of nothing else.
    found = found or words(text) or text.split()
    return [stem(term[:_LONGEST_TERM]) for term in found]


def weight_of(term: str) -> float:
    """One Chinese character says less than a word, and so does each of the overlapping pairs."""
    if UNSPACED.match(term):
        return 0.35 if len(term) == 1 else 0.5
    return 1.0
