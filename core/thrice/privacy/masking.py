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
from thrice.privacy.secret_forms import LIKELY, likely_in, values_in

_LARGEST_FILE, _MOST_BYTES = 2**16, 2**20  # of the files whose values are learnt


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
        self._spared |= likely_in(text)

    def learn_anew(self) -> None:
        """A secret file may have been edited. What it held before stays masked."""
        values, lines = vars(self).pop("_values", []), vars(self).pop("_lines", [])
        self._values = sorted({*values, *self._values}, key=_longest_first)
        self._lines = sorted({*lines, *self._lines}, key=_longest_first)

    def mask(self, text: str) -> str:
        masked = LIKELY.sub(self._masked_match, text)
        for value in self._values if text else ():
            if value in masked:
                masked = masked.replace(value, self._label(value))
        return text if masked == text else masked  # a message keeps its template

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
        found = {value for text in self._texts("secret_name") for value in values_in(text)}
        return sorted(found, key=_longest_first)

    @cached_property
    def _lines(self) -> list[str]:
        found = {
            line
            for reason in ("secret_name", "thriceignore")
            for text in self._texts(reason)
            for line in map(str.strip, text.splitlines())
            if len(line) >= (8 if reason == "secret_name" or _is_data(line) else 16)
            and any(map(str.isalnum, line))
        }
        found.update(value for text in self._texts("dot_name") for value in values_in(text))
        return sorted(found, key=_longest_first)

    @cached_property
    def _hidden(self) -> list[tuple[str, str]]:
        found = self._privacy.left_out_files() if self._found is None else self._found
        return sorted(found, key=lambda each: each[0].count("/"))

    @cached_property
    def _revealed(self) -> set[str]:
        texts = self._texts("secret_name", revealed=True)
        return {value for text in texts for value in likely_in(text)}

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


def _longest_first(text: str) -> tuple[int, str]:
    return -len(text), text


def _is_data(line: str) -> bool:
    """And not a few common words, which other files have too."""
    return " " not in line or any(map(str.isdigit, line))
