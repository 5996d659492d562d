"""What a spreadsheet's number format says that the bare number does not: its unit."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from thrice.documents.values.numbers import currency_of

_TOKEN = re.compile(r'"([^"]*)"|\\(.)|\[\$([^-\]]*)[^\]]*\]|\[[^\]]*\]|[_*].|((?i:General)|.)')


class _Format(NamedTuple):
    before: str = ""
    after: str = ""
    decimals: int = 0
    is_percent: bool = False


def unit_of(number_format: str) -> str:
    """A currency, in one spelling, or a word such as kg."""
    found = _parsed(number_format)
    unit = f"{found.before}{found.after}".strip()
    return "" if found.is_percent else currency_of(unit) or unit


def shown(number: Decimal | str, number_format: str) -> str:
    """With the format's unit and at least its decimals. Digits that it rounds away stay."""
    before, after, decimals, is_percent = _parsed(number_format)
    value = Decimal(f"{float(number):.15g}") if isinstance(number, str) else number
    if not (before or after):
        return f"{value:f}"
    whole, _, fraction = f"{abs(value) * (100 if is_percent else 1):f}".partition(".")
    fraction = fraction.rstrip("0").ljust(decimals, "0")
    return f"{'-' * (value < 0)}{before}{whole}{'.' * bool(fraction)}{fraction}{after}"


@lru_cache(maxsize=256)
def _parsed(number_format: str) -> _Format:
    before = after = digits = ""
    is_percent = False
    for quoted, escaped, currency, sign in _TOKEN.findall(number_format):
        if sign == ";":
            break
        is_percent |= sign == "%"
        if sign in ("0", "#", "?", ".", ",") or len(sign) > 1:
            digits += sign
            if re.search(r"[^\s-]", after):
                return _Format()  # a pattern, such as a date's or a phone number's
        elif digits:
            after += quoted or escaped or currency or sign
        else:
            before += quoted or escaped or currency or sign
    if not digits or digits.endswith(","):  # commas there divide by thousands
        return _Format()
    before, after = (re.sub(r"[-+()]", "", text) for text in (before, after))
    return _Format(before.lstrip(), after.rstrip(), digits.partition(".")[2].count("0"), is_percent)
