"""The dates in a sentence, in English or Chinese, and the spans of days that they mean."""

import re
from dataclasses import dataclass
from datetime import date, timedelta

from thrice.documents import ENGLISH_MONTH, parse_date

_MONTH = rf"(?P<month>{ENGLISH_MONTH})\b\.?"
_DAY = r"(?P<day>\d{1,2})(?:st|nd|rd|th)?\b"
_YEAR = r"(?P<year>(?:19|20)\d\d)(?!\d)"
# The most exact first. Alone, "may" and "march" are ordinary words, and 2048 is only a number.
_FORMS = [
    re.compile(form)
    for form in (
        rf"(?<!\d){_YEAR}[-/.](?P<month>\d{{1,2}})[-/.](?P<day>\d{{1,2}})(?!\d)",
        r"(?<![\d.])(?P<whole>\d\d?[-/.]\d\d?[-/.](?:19|20)\d\d)(?!\d)",
        rf"(?:{_YEAR}\s*年\s*)?(?P<month>\d{{1,2}})\s*月(?:\s*(?P<day>\d{{1,2}})\s*[日号])?",
        rf"\b{_DAY} (?:of )?{_MONTH}(?:,? ?{_YEAR})?",
        rf"\b{_MONTH} {_DAY}(?:,? ?{_YEAR})?",
        rf"\b{_MONTH},? (?:of )?{_YEAR}",
        rf"\b(?:in|of|during|since|last|early|late) {_MONTH}",
        rf"\b(?:in|of|during|since) {_YEAR}",
        rf"{_YEAR}\s*年",
    )
]
_DAYS_AGO = {
    r"\btoday\b|今天": (0, 0),
    r"\byesterday\b|昨天": (1, 1),
    r"前天": (2, 2),
    r"\bthis week\b|本周|这周": (6, 0),
    r"\blast week\b|上周|上个?星期": (13, 1),
    r"\bthis month\b|本月|这个月": (30, 0),
    r"\blast month\b|上个?月": (61, 1),
}
_WEEKDAY = r"\b(?:mon|tues|wednes|thurs|fri|satur|sun)days?\b|(?:周|星期|礼拜)[一二三四五六日天]"
_SOME_DAY = re.compile(rf"{_WEEKDAY}|\b(?:today|yesterday|tomorrow)\b|[今昨明前]天")
_DAY_WORD = re.compile(
    rf"{_WEEKDAY}|{_MONTH}|(?:januari|februari|juli|septemb|octob|novemb|decemb)"
)


@dataclass(frozen=True)
class Period:
    """A year, a month or a day. One without a year comes round every year."""

    year: int | None
    month: int | None
    day: int | None

    def closeness(self, other: "Period") -> float:
        """1 if `other` lies inside, less if it is near: things are often told days later."""
        if self.year and other.year and self.year != other.year:
            return 0
        if self.month is None:
            return 0.5 if other.year else 0
        if other.month is None:
            return 0
        apart = (other.month - self.month) * 30.5 + (other.day or 15) - (self.day or 15)
        if self.month == other.month and self.day in (None, other.day):
            return 1
        return 0.5 if abs(apart) <= (7 if self.day else 22) else 0


def periods_in(text: str) -> list[Period]:
    text = text.lower()
    found = []
    for form in _FORMS:
        for match in form.finditer(text):
            found += _periods(**match.groupdict(""))
        text = form.sub(" ", text)
    return found


def _periods(year: str = "", month: str = "", day: str = "", whole: str = "") -> list[Period]:
    """What is not said is filled in for the parser, with a leap year. 1/2/2024 is two periods."""
    written = parse_date(whole or f"{year or 2000}-{month or 1}-{day or 1}")
    days = [date.fromisoformat(reading) for reading in dict.fromkeys(written or ()) if reading]
    if whole:
        return [*map(period_of, days)]
    return [
        Period(d.year if year else None, d.month if month else None, d.day if day else None)
        for d in days
    ]


def periods_asked(query: str, today: date) -> list[Period]:
    """The dates in a question, with "yesterday" and its like worked out."""
    found = periods_in(query)
    for phrase, (first, last) in _DAYS_AGO.items():
        if re.search(phrase, query.lower()):
            found += [period_of(today - timedelta(ago)) for ago in range(last, first + 1)]
    return found


def period_of(day: date) -> Period:
    return Period(day.year, day.month, day.day)


def is_dated(text: str) -> bool:
    return bool(_SOME_DAY.search(text.lower()) or periods_in(text))


def names_a_day(token: str) -> bool:
    """Whether a word, or its stem, is a weekday or a month."""
    return bool(_DAY_WORD.fullmatch(token))
