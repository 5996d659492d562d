"""Numbers as people write them: 1,234.50 and 1.234,50 € and (12.00) and 7%."""

import re
import unicodedata
from decimal import Decimal
from typing import Literal, NamedTuple

DecimalMark = Literal[".", ","]

_CURRENCIES = {
    "$": "$", "US$": "$", "USD": "$", "€": "€", "EUR": "€", "£": "£", "GBP": "£",
    "¥": "¥", "元": "¥", "CNY": "¥", "RMB": "¥", "₹": "₹", "INR": "₹", "Rs": "₹", "Rs.": "₹",
    "Fr.": "CHF", "円": "JPY", "zł": "PLN", "Kč": "CZK", "R$": "BRL", "HK$": "HKD", "kr.": "kr",
    "원": "KRW", "Ł": "£",  # Windows-1250 has Ł where 1252 has £, and figures fit both
}  # fmt: skip
_CODES = (
    "AED ARS AUD BGN BRL CAD CHF CLP CZK DKK EGP HKD HUF IDR ILS ISK JPY KES KRW MXN MYR NGN NOK "
    "NZD PKR PLN RON RUB SAR SEK SGD THB TRY TWD UAH VND ZAR "
    "A$ AU$ C$ CA$ NZ$ S$ kr ₩ ₽ ₺ ₪ ₫ ฿"
)
# The longest first, or Rs.150 would be 0.15 rupees.
_UNIT = "|".join(map(re.escape, sorted([*_CURRENCIES, *_CODES.split()], key=len, reverse=True)))
_MULTIPLES = {"万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_NUMBER = re.compile(
    rf"(?P<sign>[-+])? ?(?P<before>{_UNIT})? ?(?P<open>\()?(?P<inner>[-+])? ?"
    r"(?P<digits>[0-9][0-9.,' ]*?|[.,][0-9]+)(?P<power>[eE][-+]?[0-9]{1,2})?"
    r"(?P<multiple>[万萬亿億])?(?P<close>\))?(?P<trailing>[-+])?"
    rf" ?(?P<after>{_UNIT}|%)? ?(?P<side>CR|DR|Cr|Dr)?"
)
_NO_AMOUNT = re.compile(rf"(?:{_UNIT}) *-|- *(?:{_UNIT})")  # zero, in the accounting format
_DIGITS = {
    mark: re.compile(
        # Groups of three, or the Indian 12,34,567.
        rf"(?P<whole>[0-9]*|[1-9][0-9]{{0,2}}(?P<group>[{group}' ])"
        r"(?:[0-9]{3}(?P=group))*[0-9]{3}"
        rf"|[1-9][0-9]?(?:[{indian}][0-9]{{2}})+,[0-9]{{3}})(?:[{mark}](?P<fraction>[0-9]*))?"
    )
    for mark, group, indian in ((".", ",", ","), (",", ".", "_"))
}
_SIGNS = str.maketrans(
    "−–‒’٫٬٠١٢٣٤٥٦٧٨٩۰۱۲۳۴۵۶۷۸۹",
    "---'.," + "0123456789" * 2,
    "\u200e\u200f\u061c\u202a\u202b\u202c",
)
_EXACT_DIGITS = 15


class Number(NamedTuple):
    """Both readings of a cell. One is None where the spelling rules it out."""

    with_point: Decimal | None
    with_comma: Decimal | None
    unit: str = ""
    is_code: bool = False  # 007, or more digits than a spreadsheet keeps: a name, not an amount
    side: str = ""  # CR, or DR, which makes it negative

    @property
    def proven_mark(self) -> DecimalMark | None:
        if self.with_point is None:
            return ","
        return "." if self.with_comma is None else None

    @property
    def is_ambiguous(self) -> bool:
        return self.proven_mark is None and self.with_point != self.with_comma

    def value(self, mark: DecimalMark) -> Decimal:
        readings = [self.with_point, self.with_comma]
        return next(r for r in (readings if mark == "." else readings[::-1]) if r is not None)


def parse_number(text: str) -> Number | None:
    if len(text) > 60:
        return None
    if not text.isascii():
        if any(unicodedata.category(character) == "No" for character in text):
            return None  # 12², with its footnote, is not 122
        text = unicodedata.normalize("NFKC", text).translate(_SIGNS)
    if _NO_AMOUNT.fullmatch(text):
        return Number(Decimal(), Decimal())
    bracketed = text.startswith("(") and text.endswith(")")
    # 12,- is a round sum in German.
    match = _NUMBER.fullmatch(re.sub(r"(?<=\d[.,])--?", "00", text[1:-1] if bracketed else text))
    if not match or bool(match["open"]) != bool(match["close"]):
        return None
    side = (match["side"] or "").upper()
    signs = [s for s in (*match.group("sign", "inner", "trailing", "open"), bracketed, side) if s]
    digits = match["digits"].rstrip()
    unit = match["after"] or match["before"] or ""  # $5 CAD
    scale = Decimal("0.01" if unit == "%" else _MULTIPLES.get(match["multiple"], 1))
    scale *= 1 if signs in ([], ["+"], ["CR"]) else -1
    point, comma = (_read(digits, match["power"] or "", mark, scale) for mark in ".,")
    if len(signs) > 1 or (point is None and comma is None):
        return None
    if match["trailing"] == "+" and digits.isdigit():
        return None  # 65+ is an age group
    if unit in ("円", "JPY", "원", "KRW", "₩") and point is not None and "," in digits:
        comma = point  # these have no decimals
    is_phone = signs == ["+"] and len(digits) > 9
    is_padded = digits[0] == "0" and len(digits) > 1
    is_article = bool(re.fullmatch(r"\d+E\d+", text))
    is_code = digits.isdigit() and (
        is_padded or len(digits) > _EXACT_DIGITS or is_phone or is_article
    )
    return Number(point, comma, _CURRENCIES.get(unit, unit), is_code, side)


def currency_of(word: str) -> str:
    """The currency that a code or a sign stands for, or nothing."""
    number = parse_number(f"1 {word.upper() if len(word) == 3 else word}")
    return number.unit if number and number.unit != "%" else ""


def _read(digits: str, power: str, mark: str, scale: Decimal) -> Decimal | None:
    match = _DIGITS[mark].fullmatch(digits)
    if not match:
        return None
    whole = "".join(filter(str.isdigit, match["whole"])) or "0"
    fraction = f".{match['fraction']}" if match["fraction"] else ""
    return Decimal(whole + fraction + power) * scale
