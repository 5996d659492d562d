"""Telling a secret by its form, or by the name that it is given."""

import re
from collections.abc import Iterator

_KEY = (
    r"-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\n)+[A-Za-z0-9+/:, -]{20}"
    # To its last line, or where that was cut off, as far as it looks like a key.
    r"(?:[^\0]{0,8000}?-----END [A-Z ]*-----|(?:(?:\s|\\n)*[A-Za-z0-9+/=]{16,})*)"
    r"|(?<![A-Za-z0-9])(?:(?:AKIA|ASIA)[0-9A-Z]{16}|gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{60,}"
    r"|xox[abp]-[0-9]{8,}-[\w-]{10,}|[sr]k_live_[A-Za-z0-9]{24,}|glpat-[\w-]{20,}"
    r"|sk-(?:(?:proj|ant)-[\w-]{40,}|[A-Za-z0-9]{32,})|AIza[\w-]{35}|hf_[A-Za-z0-9]{34})"
    r"\b(?<!EXAMPLE)"
)
_NAME = r"(?i:secret|token|passw(?:or)?d|(?:api|access|secret|private)[-_ ]?key)"
_CERTAIN = re.compile(_KEY, re.ASCII)
LIKELY = re.compile(
    rf"(?P<key>{_KEY})"
    rf"|{_NAME}[\"']?[ \t]*[:=][ \t]*[\"']?"
    r"(?P<assigned>(?=[\w+/-]*\d)(?=[\w+/-]*[A-Za-z])[\w+/-]{16,}=*)(?![\w+/(\[-]|\.\w)"
    r"|://[^\s:/@]{1,64}:(?P<in_address>[^\s/@{}$<>\[\]]{6,})@",
    re.ASCII,
)
_SETTING = re.compile(r"""([\w.-]+)["']?[ \t]*[:=][ \t]*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_SECRET_SETTING = re.compile(r"(?i)secret|token|pass|pwd|key|auth|credential")
_SHORTEST = 6  # characters; anything shorter is in too many unrelated texts


def holds_secret(text: str) -> bool:
    """A private key, or an access token of a form that cannot be anything else."""
    return bool(_CERTAIN.search(text))


def may_hold_secret(text: str) -> bool:
    """For a file of settings, where a wrong yes costs little."""
    named = any(_SECRET_SETTING.search(name) for name, *_ in _SETTING.findall(text))
    return named or bool(LIKELY.search(text)) or any(values_in(text))


def likely_in(text: str) -> set[str]:
    matches = (match for match in LIKELY.finditer(text) if not match["key"])
    return {match[match.lastgroup or 0] for match in matches}


def values_in(text: str) -> Iterator[str]:
    """Not plain settings, such as a host or a file's name, which other files mention too."""
    for line in text.splitlines():
        settings = _SETTING.findall(line)
        for name, *spellings in settings:
            value = "".join(spellings)
            is_word = value.isalpha() and value.islower() and len(value) < 12
            if len(value) >= _SHORTEST and not is_word and _SECRET_SETTING.search(name):
                yield value
        words = ["".join(spellings) for _, *spellings in settings] or re.split(r"[\s,;\"']+", line)
        yield from filter(_looks_random, words)


def _looks_random(word: str) -> bool:
    is_mixed = any(map(str.isdigit, word)) and any(map(str.isalpha, word))
    return len(word) >= 12 and is_mixed and not re.search(r"\.[A-Za-z]{2,5}\b|//", word)
