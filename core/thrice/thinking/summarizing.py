"""Any length of text, made to fit a budget: its parts first, then their summaries."""

import re

from thrice.documents import split_text
from thrice.models.base import Reply, Request
from thrice.text import estimate_tokens
from thrice.thinking.mind import Mind, require_between, require_text
from thrice.thinking.prompts import wording

_SENTENCE_END = re.compile(r"[.!?](?=\s|\Z)|[。！？]|(?=\n)")
_WORDS_PER_TOKEN = 0.5  # less than is true, as a small model overshoots
_SHORTEST_PART = 60  # tokens


def summarize(mind: Mind, text: str, tokens: int, focus: str) -> str:
    text = require_text(text, "text")
    require_between(tokens, 10, 1_000_000, "a summary's tokens")
    part_tokens = mind.context_tokens * 2 // 5
    while estimate_tokens(text) > tokens:
        parts = [part.text for part in split_text(text, part_tokens)]
        if len(parts) <= 1:
            return _shorten(mind, text, min(tokens, part_tokens), focus)
        share = max(tokens // len(parts) - 2, _SHORTEST_PART)
        # No part keeps more than half of its length, so the text shrinks in each pass.
        limits = (min(share, estimate_tokens(part) // 2) for part in parts)
        text = "\n".join(
            _shorten(mind, part, limit, focus) if limit >= 10 else part
            for part, limit in zip(parts, limits, strict=True)
        )
    return text


def _shorten(mind: Mind, text: str, tokens: int, focus: str) -> str:
    def read(reply: Reply) -> str:
        if not (summary := trimmed(reply.text.strip(), tokens, reply.cut_off)):
            raise ValueError
        return summary

    words = round(tokens * _WORDS_PER_TOKEN)
    asked = mind.turn(
        wording("summarize", text=text, words=words, focus=focus), focus or text[:400]
    )
    return mind.until_usable("summarize", Request((asked,), tokens), read, "a summary")


def trimmed(text: str, tokens: int, unfinished: bool = False) -> str:
    """The whole sentences that fit, or failing that the start of the first."""
    if not unfinished and estimate_tokens(text) <= tokens:
        return text
    for end in reversed([found.end() for found in _SENTENCE_END.finditer(text)]):
        if estimate_tokens(text[:end]) <= tokens:
            return text[:end].rstrip()
    while estimate_tokens(text) > tokens:
        text = text.rpartition(" ")[0] or text[:-1]
    return text.rstrip()
