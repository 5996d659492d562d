"""Knowing a forgotten passage again without keeping its text.

An edit moves the cuts between passages, so it is the sentences that are recognised.
"""

import hashlib
import re
from collections.abc import Iterable

_SENTENCE = re.compile(r".+?(?:[.!?]+(?=\s)|[。！？]+|$)\s*", re.MULTILINE)
_HASH_BYTES = 6


def hash_sentences(text: str) -> bytes:
    return b"".join(_hash(sentence) for sentence in _SENTENCE.findall(text))


def unpack(packed: Iterable[bytes]) -> set[bytes]:
    return {
        hashes[start : start + _HASH_BYTES]
        for hashes in packed
        for start in range(0, len(hashes), _HASH_BYTES)
    }


def without(text: str, forgotten: set[bytes]) -> str:
    if not forgotten:
        return text
    return _SENTENCE.sub(
        lambda found: "" if _hash(found[0]) in forgotten else found[0], text
    ).strip()


def _hash(sentence: str) -> bytes:
    words = " ".join(sentence.split()).encode(errors="replace")
    return hashlib.blake2b(words, digest_size=_HASH_BYTES).digest()
