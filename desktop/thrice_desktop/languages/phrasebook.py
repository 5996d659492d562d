"""Recognizes a filled-in English template, and fills in its translation instead.

In a translation `{0}` copies a value, `{0!t}` translates it if it is a known phrase, `{0!k}` fits
only a known phrase, and `{0!n}` only a number. Matching uses `str.find` and never backtracks.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import islice
from string import Formatter
from typing import NamedTuple

_BREAK = re.compile(r"(?<=[.?]) |; |\n")
_NUMBER = re.compile(r"\d[\d,.]*")
_MOST_BREAKS = 10
_DEEPEST = 3
_KEY = 3  # letters by which a template is looked up


class _Reading(NamedTuple):
    text: str
    known: int  # how many characters the templates account for


class _Template:
    def __init__(self, source: str, translation: str) -> None:
        self.literals = [""]
        for literal, field, _, _ in Formatter().parse(source):
            self.literals[-1] += literal
            if field is not None:
                self.literals.append("")
        self.translation = translation

    def values_in(self, text: str) -> list[str] | None:
        first, *middle, last = self.literals
        at, end = len(first), len(text) - len(last)
        if at > end or not (text.startswith(first) and text.endswith(last)):
            return None
        values = []
        for literal in middle:
            if (found := text.find(literal, at, end)) < 0:
                return None
            values.append(text[at:found])
            at = found + len(literal)
        return [*values, text[at:end]]

    def swallows(self, first_value: str) -> bool:
        """`{0} is empty.` is about a name, and not about all that a script printed before it."""
        is_subject = not self.literals[0] and not self.literals[1].startswith("\n")
        is_name = "\n" not in first_value and ": " not in first_value
        return is_subject and not is_name and "{0}" in self.translation


def _fits(value: str, kind: str | None) -> bool:
    return bool(_NUMBER.fullmatch(value)) if kind == "n" else kind != "k"


class Phrasebook:
    def __init__(self, translations: Mapping[str, str]) -> None:
        self._whole: dict[str, str] = {}
        self._by_start: dict[str, list[_Template]] = defaultdict(list)
        self._by_end: dict[str, list[_Template]] = defaultdict(list)
        self._others: list[_Template] = []
        for source, translation in translations.items():
            template = _Template(source, translation)
            first, last = template.literals[0], template.literals[-1]
            if len(template.literals) == 1:
                self._whole[first] = translation.format()
            elif len(first) >= _KEY:
                self._by_start[first[:_KEY]].append(template)
            elif len(last) >= _KEY:
                self._by_end[last[-_KEY:]].append(template)
            else:
                self._others.append(template)

    def translate(self, text: str) -> str:
        """From the first sentence that is not known, the text stays as it is."""
        return self._sentences(text, 0).text

    def _sentences(self, text: str, depth: int) -> _Reading:
        """A value may hold full stops too, so the split that explains most of the text wins."""
        gaps = [found.span() for found in islice(_BREAK.finditer(text), _MOST_BREAKS)]
        gaps.append((len(text), len(text)))
        rests = {len(text): _Reading("", 0)}
        for start in reversed([0, *(after for _, after in gaps[:-1])]):
            rests[start] = _Reading(text[start:], 0)
            for end, after in (gap for gap in gaps if gap[0] > start):
                if not (head := self._sentence(text[start:end], depth)):
                    continue
                rest, gap = rests[after], text[end:after]
                if head.known + rest.known >= rests[start].known:
                    joined = head.text + self._gap(gap, head.text) + rest.text
                    rests[start] = _Reading(joined, head.known + rest.known)
        return rests[0]

    def _gap(self, gap: str, before: str) -> str:
        """Full-width punctuation brings its own space."""
        if gap == " " and before.endswith(("。", "？", "！")):
            return ""
        return self._whole.get(";", gap) if gap == "; " else gap

    def _sentence(self, text: str, depth: int) -> _Reading | None:
        if text in self._whole:
            return _Reading(self._whole[text], len(text))
        return max(self._readings(text, depth), key=lambda each: each.known, default=None)

    def _readings(self, text: str, depth: int) -> Iterator[_Reading]:
        starting, ending = self._by_start.get(text[:_KEY], []), self._by_end.get(text[-_KEY:], [])
        for template in (*starting, *ending, *self._others):
            values = template.values_in(text)
            if not values or template.swallows(values[0]):
                continue
            if reading := self._filled(template, values, depth):
                yield reading

    def _filled(self, template: _Template, values: list[str], depth: int) -> _Reading | None:
        text, known = "", sum(map(len, template.literals))
        for literal, field, _, kind in Formatter().parse(template.translation):
            value = _Reading("" if field is None else values[int(field)], 0)
            if kind in ("t", "k") and depth < _DEEPEST:
                value = self._inner(value.text, depth + 1)
            if not (value.known or _fits(value.text, kind)):
                return None
            text, known = text + literal + value.text, known + value.known
        return _Reading(text, known)

    def _inner(self, text: str, depth: int) -> _Reading:
        """Only the outermost value is split, or the work would multiply with each level."""
        if depth == 1 and len(_BREAK.findall(text, 0, 1000)) < 3:
            return self._sentences(text, depth)
        return self._sentence(text, depth) or _Reading(text, 0)
