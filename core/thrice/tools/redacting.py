"""Putting a label in place of each key in a text, and the key back in place of its label."""

import base64
import json
from collections import Counter
from functools import lru_cache
from typing import Any
from urllib.parse import quote, quote_plus

Labels = list[tuple[str, str]]  # each spelling of a key, the longest first, with its label


@lru_cache(maxsize=4)
def labels_for(known: tuple[tuple[str, str], ...]) -> Labels:
    """`known` holds each key with its name. A key may be echoed in several encodings."""
    found = {}
    for value, name in known:
        raw = value.encode(errors="replace")
        escaped = (quote(raw), quote(raw, safe=""), quote_plus(raw), json.dumps(value)[1:-1])
        for spelling in (value, *escaped, base64.b64encode(raw).decode().rstrip("=")):
            found[spelling] = f"[key {name}]"
    return sorted(found.items(), key=lambda pair: -len(pair[0]))


def redacted(value: Any, labels: Labels) -> Any:
    if isinstance(value, dict):
        return {key: redacted(item, labels) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return type(value)(redacted(item, labels) for item in value)
    if isinstance(value, str):
        for spelling, label in labels:
            value = value.replace(spelling, label)
    return value


def restored(text: str, original: str, labels: Labels) -> str:
    """Only a key that `original` held comes back, and only if its label can mean nothing else."""
    held = [(spelling, label) for spelling, label in labels if spelling in original]
    meanings = Counter(label for _, label in held)
    for spelling, label in held:
        if meanings[label] == 1 and label not in original:
            text = text.replace(label, spelling)
    return text
