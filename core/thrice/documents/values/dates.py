"""Dates as people write them, turned into ISO 8601 text."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

_MONTH_NAMES = (
    "january januar janvier enero jänner",
    "february februar février febrero",
    "march märz mrz mars marzo",
    "april avril abril",
    "may mai mayo",
    "june juni juin junio",
    "july juli juillet julio",
    "august août agosto",
    "september septembre septiembre",
    "october oktober octobre octubre",
    "november novembre noviembre",
    "december dezember décembre diciembre",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in (3, 4, None)
    if name[:length] != "jui"
}
ENGLISH_MONTH = (
    "|".join(names.split()[0][:length] for length in (None, 3) for names in _MONTH_NAMES) + "|sept"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? ")
_TIME = re.compile(
    r"(?:t|,? (?:at )?)(\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)? ?(?:([ap])\.?m\.?)?"
    r" ?(z|utc|gmt|[-+]\d\d(?::?\d\d)?)?$"
)
_YEAR_FIRST = re.compile(
    r"(\d{4}) ?(?:([-/.]) ?(\d\d?)\2 ?(\d\d?)\.?|年 ?(\d\d?) ?月 ?(\d\d?) ?[日号]?)"
)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)")
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er)?"
_MONTH = r"(?P<month>[^\W\d_]{3,10})"
_GAP = r"[-/., ]*(?:(?:of|de) )?"
_WITH_NAME = (
    re.compile(rf"{_DAY}{_GAP}{_MONTH}{_GAP}(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"{_MONTH}{_GAP}{_DAY}[-/., ]+(?P<year>\d{{4}}|\d\d)"),
    re.compile(rf"(?P<year>\d{{4}}){_GAP}{_MONTH}{_GAP}{_DAY}"),
)


class Date(NamedTuple):
    """Both readings of a cell. One is None where the spelling rules it out."""

    day_first: str | None
    month_first: str | None

    @property
    def proven_day_first(self) -> bool | None:
        if self.month_first is None:
            return True
        return False if self.day_first is None else None

    @property
    def is_ambiguous(self) -> bool:
        return self.proven_day_first is None and self.day_first != self.month_first

    def value(self, day_first: bool) -> str:
        preferred = self.day_first if day_first else self.month_first
        return preferred or self.day_first or self.month_first or ""


def parse_date(text: str) -> Date | None:
    if not 6 <= len(text) <= 50:
        return None
    text = _WEEKDAY.sub("", unicodedata.normalize("NFKC", text).lower())
    clock = ""
    if match := _TIME.search(text):
        try:
            text, clock = text[: match.start()], _clock(*match.groups(""))
        except ValueError:
            return None
    readings = [day and day + clock for day in _readings(text)]
    return Date(*readings) if any(readings) else None


def parse_date_digits(text: str) -> Date | None:
    """20240105, or a spreadsheet's day number such as 45296, in a column named as a date."""
    if re.fullmatch(r"(?:19|20)\d{6}", text):
        return parse_date(f"{text[:4]}-{text[4:6]}-{text[6:]}")
    if re.fullmatch(r"[2-6]\d{4}(?:\.\d+)?", text):
        moment = datetime(1899, 12, 30) + timedelta(seconds=round(float(text) * 86_400))
        return parse_date(moment.isoformat())
    return None


def _readings(text: str) -> tuple[str | None, str | None]:
    if match := _YEAR_LAST.fullmatch(text):
        first, separator, second, year = match.groups()
        day_first, month_first = _iso(year, second, first), _iso(year, first, second)
        if separator != ".":
            return day_first, month_first
        if len(year) == 2 and len(first + second) < 4:
            return None, None  # 1.2.10 is a version
        # Wherever dates have dots, the day comes first.
        return (day_first, day_first) if day_first else (None, month_first)
    day = None
    if match := _YEAR_FIRST.fullmatch(text):
        day = _iso(match[1], match[3] or match[5], match[4] or match[6])
    elif match := next(filter(None, (pattern.fullmatch(text) for pattern in _WITH_NAME)), None):
        day = _iso(match["year"], _MONTHS.get(match["month"], 0), match["day"])
    return day, day


def _iso(year: str, month: str | int, day: str) -> str | None:
    century = 0 if len(year) == 4 else 2000 if int(year) < 69 else 1900
    try:
        return date(century + int(year), int(month), int(day)).isoformat()
    except ValueError:
        return None


def _clock(hour: str, minute: str, second: str, fraction: str, half: str, zone: str) -> str:
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    moment = time(hours, int(minute), int(second or 0), int(fraction.ljust(6, "0")[:6]))
    if not zone:
        return "" if moment == time() else f"T{moment.isoformat()}"
    offset = "+0000" if zone.isalpha() else zone.replace(":", "").ljust(5, "0")
    return f"T{moment.isoformat()}{offset[:3]}:{offset[3:]}"
