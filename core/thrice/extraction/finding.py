"""Where a text states a value. The spelling that is found is the text's own."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal

from thrice.documents import Date, Number, parse_date, parse_number
from thrice.text import UNSPACED

Span = tuple[int, int]

_LETTER = rf"(?:(?!{UNSPACED.pattern})[^\W_])"
# Neither a word nor a figure may be cut in two: 20 is not in 120, nor in 20.50.
_START = rf"(?:(?<!{_LETTER})|(?={UNSPACED.pattern}))(?<!\d[.,])"
_END = rf"(?:(?!{_LETTER})|(?<={UNSPACED.pattern}))(?![.,]\d)"
_DATE_START = re.compile(rf"(?<!\d)(?<!\d[-/.:])\d|(?<!{_LETTER})[^\W\d_]")
_DATE_END = re.compile(r"\d[日号]|\d(?![-/.:]\d|\d)")
_LONGEST_DATE = 30
_FIGURE = re.compile(
    r"(?<!\d)(?<!\d[-/:.,])"
    r"(?>\d{1,3}(?:[ \xa0\u202f]\d{3})+,\d\d(?!\d)|\d+(?:[.,'’]\d+)*)(?![-/:]\d)"
)
_AROUND = 5  # characters of a sign and a currency
_LOOSE_DASH = re.compile(r"[-–−+]\s|\s[-–−+]$|^\s|\s$|\n")
_WORD_START, _WORD_END = re.compile(rf"(?<!{_LETTER})"), re.compile(rf"(?!{_LETTER})")


def places_of(value: str, text: str) -> list[Span]:
    """A date or an amount is found however either of the two spells it."""
    if date := parse_date(value):
        days = _days(date)
        return [span for span, other in dates_in(text) if days & _days(other)]
    if (number := parse_number(value)) and not number.is_code:
        sizes = _sizes(number)
        same = [span for span, other in amounts_in(text) if sizes & _sizes(other)]
        return same or _matches(re.escape(value), text)
    folded = _folded(value)
    if not (letters := [re.escape(sign) for sign in folded if sign.isalnum()]):
        return []
    exact = r"\s+".join(map(re.escape, folded.split()))
    return _matches(exact, text) or _matches(r"[\W_]{0,3}".join(letters), text)


def dates_in(text: str) -> Iterator[tuple[Span, Date]]:
    done = 0
    for begun in _DATE_START.finditer(text):
        start = begun.start()
        if start < done:
            continue
        ends = [end.end() for end in _DATE_END.finditer(text, start, start + _LONGEST_DATE)]
        for end in reversed(ends):
            if not text[end : end + 1].isdigit() and (date := parse_date(text[start:end])):
                yield (start, done := end), date
                break


def amounts_in(text: str) -> Iterator[tuple[Span, Number]]:
    """Each with its sign and its currency. The parts of a date or a time are no numbers."""
    for figure in _FIGURE.finditer(text):
        first, last = figure.span()
        starts = [
            at
            for at in range(max(first - _AROUND, 0), first + 1)
            if (at == first or _WORD_START.match(text, at)) and not _has_digit(text[at:first])
        ]
        ends = [
            at
            for at in range(last, min(last + _AROUND, len(text)) + 1)
            if (at == last or _WORD_END.match(text, at)) and not _has_digit(text[last:at])
        ]
        spans = [(start, end) for start in starts for end in ends]
        for start, end in sorted(spans, key=lambda span: span[0] - span[1]):
            spelling = text[start:end]
            is_tidy = not _LOOSE_DASH.search(spelling) and spelling[0] not in ".,"
            if is_tidy and spelling[-1] not in ".," and (number := parse_number(spelling)):
                yield (start, end), number
                break


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _days(date: Date) -> set[str]:
    return {reading[:10] for reading in date if reading}


def _sizes(number: Number) -> set[Decimal]:
    return {abs(each) for each in (number.with_point, number.with_comma) if each is not None}


def _matches(pattern: str, text: str) -> list[Span]:
    return [found.span() for found in re.finditer(f"{_START}{pattern}{_END}", _folded(text))]


def _folded(text: str) -> str:
    """Without case and accents, and as long as it was."""
    return "".join(_plain(sign) for sign in text)


def _plain(sign: str) -> str:
    parts = unicodedata.normalize("NFKD", sign)
    return (parts if all(map(unicodedata.combining, parts[1:])) else sign).lower()[0]
