"""Spelling a new value of a CSV file as its column spells the others."""

import re
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from itertools import product
from typing import Any

from thrice.office.column_names import as_date, is_number

Sample = tuple[str, Any]  # a cell as it is written, and its value

_FIGURE = re.compile(r"(?P<before>[^\d]*?)(?P<digits>\d(?:[\d.,'’ \xa0\u202f]*\d)?)(?P<after>\D*)")
_SIGNS = re.compile(r"[-−+()]")
_DAYS = [
    *(
        mark.join(order)
        for mark, day, month, year in product("/.-", ("%d", "{d}"), ("%m", "{m}"), ("%Y", "%y"))
        for order in ((day, month, year), (month, day, year), (year, month, day))
    ),
    *(
        form.replace("M", month).replace("D", day)
        for form in ("D M %Y", "M D, %Y", "M D %Y", "D-M-%Y", "D-M-%y")
        for month, day in product(("%b", "%B"), ("%d", "{d}"))
    ),
    *("%Y%m%d", "%Y年{m}月{d}日", "%Y年%m月%d日"),
]
_TIMES = ("", " %H:%M", " %H:%M:%S", "T%H:%M:%S")


def as_text(text: str) -> str:
    """A spreadsheet program would run some texts as formulas, but not behind an apostrophe."""
    return "'" + text if re.match(r"\s*(?:[=@].|[-+].*[A-Za-z].*[(|!])", text, re.DOTALL) else text


class Spelling:
    def __init__(self, samples: Sequence[Sample], decimal: str = ".") -> None:
        self._figures = [
            (match, value)
            for text, value in samples
            if is_number(value) and (match := _FIGURE.fullmatch(text))
        ]
        self.decimal = next(filter(None, (_marks(*f)[0] for f in self._figures)), decimal)
        self._group = next(filter(None, (_marks(*f)[1] for f in self._figures)), "")
        self._dates = [(text, day) for text, value in samples if (day := as_date(value))]
        self._form: str | None = None

    def of(self, value: Any, replaced: Sample | None = None) -> str:
        """`replaced` is the cell that the value takes the place of, whose unit it keeps."""
        if is_number(value):
            return self._number(value, replaced)
        if (day := as_date(value)) and (form := self._date_form()):
            written = _dated(day, form)
            return written if "%H" in form or type(day) is date else f"{written} {day:%H:%M:%S}"
        return "" if value is None else as_text(str(value))

    def _date_form(self) -> str:
        if self._form is None:
            forms = (day + time for time, day in product(_TIMES, _DAYS))
            dates = self._dates[:50]
            fitting = (f for f in forms if all(_dated(day, f) == text for text, day in dates))
            self._form = next(fitting, "") if dates else ""
        return self._form

    def _number(self, value: float, replaced: Sample | None) -> str:
        own = _FIGURE.fullmatch(replaced[0]) if replaced and is_number(replaced[1]) else None
        like = own or next((match for match, _ in self._figures), None)
        before, after = (_SIGNS.sub("", like[side]) if like else "" for side in ("before", "after"))
        if re.search("[万萬亿億]|[CD][Rr]$", after):
            after = ""
        size = abs(Decimal(str(value))) * (100 if "%" in after else 1)
        places = {len(match["digits"].partition(self.decimal)[2]) for match, _ in self._figures}
        needed = len(format(size.normalize(), "f").partition(".")[2])
        digits = f"{size:,.{max(needed, min(places, default=0) if len(places) == 1 else 0)}f}"
        digits = digits.translate({ord(","): self._group, ord("."): self.decimal})
        return f"{'-' if value < 0 else ''}{before}{digits}{after}"


def _marks(figure: re.Match[str], value: float) -> tuple[str, str]:
    """The decimal mark and the one between thousands, as far as this figure shows them."""
    marks = re.findall(r"\D", figure["digits"])
    whole = int(re.sub(r"\D", "", figure["digits"]))
    size = round(abs(value) * (100 if "%" in figure["after"] else 1), 9)
    decimal = marks.pop() if (marks and whole != size) or (marks and not whole) else ""
    return decimal, marks[0] if marks else ""


def _dated(day: date, form: str) -> str:
    return day.strftime(form.format(d=day.day, m=day.month))
