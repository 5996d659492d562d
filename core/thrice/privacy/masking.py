"""Putting a label in place of each secret in a text."""

import re
import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from thrice.documents import read_text
from thrice.errors import InputError
from thrice.privacy.paths import Privacy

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
_LIKELY = re.compile(
    rf"(?P<key>{_KEY})"
    rf"|{_NAME}[\"']?[ \t]*[:=][ \t]*[\"']?"
    r"(?P<assigned>(?=[\w+/-]*\d)(?=[\w+/-]*[A-Za-z])[\w+/-]{16,}=*)(?![\w+/(\[-]|\.\w)"
    r"|://[^\s:/@]{1,64}:(?P<in_address>[^\s/@{}$<>\[\]]{6,})@",
    re.ASCII,
)
_SETTING = re.compile(r"""([\w.-]+)["']?[ \t]*[:=][ \t]*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_SECRET_SETTING = re.compile(r"(?i)secret|token|pass|pwd|key|auth|credential")
_LARGEST_FILE, _MOST_BYTES = 2**16, 2**20  # of the files whose values are learnt
_SHORTEST = 6  # characters; anything shorter is in too many unrelated texts


def holds_secret(text: str) -> bool:
    """A private key, or an access token of a form that cannot be anything else."""
    return bool(_CERTAIN.search(text))


def mask_keys(text: str) -> str:
    """For text that belongs to no folder."""
    return Masker(Privacy(None)).mask(text)


def rule_of(folder: str | None) -> tuple[Privacy | None, "Masker"]:
    """For a stored run. There is no `Privacy` if its folder's ignore files are out of reach."""
    with suppress(InputError, OSError):
        if folder is None or Path(folder).is_dir():
            privacy = Privacy(Path(folder) if folder else None)
            return privacy, Masker(privacy, list(privacy.left_out_files()))
    return None, Masker(Privacy(None))


class Masker:
    """Masks keys that their form gives away, and the values in the folder's secret files.

    The folder is walked once, at first use. What the user revealed is not masked by value.
    """

    def __init__(self, privacy: Privacy, found: Sequence[tuple[str, str]] | None = None) -> None:
        """`found` saves the walk, if `left_out_files` has been called already."""
        self._privacy, self._found = privacy, found
        self._spared: set[str] = set()
        self._labels: dict[str, str] = {}
        self._lock = threading.Lock()

    def spare(self, text: str) -> None:
        """What merely looks like a password in these words of the user's is not masked."""
        self._spared |= _likely_in(text)

    def mask(self, text: str) -> str:
        text = _LIKELY.sub(self._masked_match, text)
        for value in self._values if text else ():
            if value in text:
                text = text.replace(value, self._label(value))
        return text

    def mask_within(self, value: Any) -> Any:
        """Every text in nested lists and dictionaries."""
        if isinstance(value, dict):
            return {key: self.mask_within(item) for key, item in value.items()}
        if isinstance(value, list | tuple):
            return type(value)(self.mask_within(item) for item in value)
        return self.mask(value) if isinstance(value, str) else value

    def mask_output(self, text: str) -> str:
        """For text that may quote hidden files, as the user's check can: their lines go too."""
        for line in self._lines:
            if line in text:
                text = text.replace(line, self._label(line))
        return self.mask(text)

    def unmask(self, text: str, original: str) -> str:
        """`text` was made from the masked `original`, and gets back only the secrets of that."""
        self.mask(original)
        with self._lock:
            labels = list(self._labels.items())
        for value, label in labels:
            if value in original and label not in original:
                text = text.replace(label, value)
        return text

    def _masked_match(self, match: re.Match[str]) -> str:
        start, end = match.span(match.lastgroup or 0)
        text = match.string
        if text[start:end] in self._spared or text[start:end] in self._revealed:
            return match[0]
        return text[match.start() : start] + self._label(text[start:end]) + text[end : match.end()]

    def _label(self, value: str) -> str:
        with self._lock:
            return self._labels.setdefault(value, f"[secret {len(self._labels) + 1}]")

    @cached_property
    def _values(self) -> list[str]:
        found = {value for text in self._texts("secret_name") for value in _values_in(text)}
        return sorted(found, key=lambda value: (-len(value), value))

    @cached_property
    def _lines(self) -> list[str]:
        found = {
            line
            for reason, shortest in (("secret_name", 8), ("thriceignore", 16))
            for text in self._texts(reason)
            for line in map(str.strip, text.splitlines())
            if len(line) >= shortest and any(map(str.isalnum, line))
        }
        return sorted(found, key=lambda line: (-len(line), line))

    @cached_property
    def _hidden(self) -> list[tuple[str, str]]:
        found = self._privacy.left_out_files() if self._found is None else self._found
        return sorted(found, key=lambda each: each[0].count("/"))

    @cached_property
    def _revealed(self) -> set[str]:
        texts = self._texts("secret_name", revealed=True)
        return {value for text in texts for value in _likely_in(text)}

    def _texts(self, reason: str, revealed: bool = False) -> Iterator[str]:
        left = _MOST_BYTES
        for path, why in self._hidden:
            if why != reason or self._privacy.hides(path) == revealed:
                continue
            file = Path(self._privacy.folder or "", path)
            with suppress(OSError, InputError):
                if file.is_file() and (size := file.stat().st_size) <= min(left, _LARGEST_FILE):
                    left -= size
                    yield read_text(file)


def _likely_in(text: str) -> set[str]:
    matches = (match for match in _LIKELY.finditer(text) if not match["key"])
    return {match[match.lastgroup or 0] for match in matches}


def _values_in(text: str) -> Iterator[str]:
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
