"""Figures as web pages and reports print them: 1,204[3] and 12 km and $1.2 million."""

import re

from thrice.documents.values.numbers import Number, parse_number

_KNOWN_UNIT = re.compile(
    r"°[CF]?|‰|[kMGTmcdµμn]?(?:[gmslLVWJ]|Wh|Pa|Hz|B)[²³23]?(?:/\w{1,3})?"
    r"|(?i:t|h|hrs?|hours?|mins?|minutes?|secs?|seconds?|days?|weeks?|months?|years?|lbs?|oz|ft"
    r"|in|mi|miles?|sq (?:ft|mi|km|m)|ha|acres?|mph|kn|hp|cc|kcal|pcs|pts?|ppm|rpm)"
    r"|[个件吨米人]|公[斤里]|千[克米]"
)
_NOTE_MARKS = re.compile(r"(?:\s*(?:\[[^\[\]]{1,20}\]|[*†‡§♦]))+$|^[*†‡](?=\d)")
_RAISED_MARK = re.compile(r"(?<=[\d.,%]{3})⁽?[⁰¹²³⁴-⁹]+⁾?$")  # but 10³ is a power
_QUANTITY = re.compile(
    r"(?P<number>\D{0,5}\d[\d.,' ]*?)(?P<gap>\s*)"
    r"(?:(?P<multiple>thousand|million|billion|trillion|bn|mn)\b\s*)?"
    r"(?P<unit>[^\d\s.,'()\[\]+–-][^\s()]{0,11}(?: (?:ft|mi|km|m))?)?"
    r"(?P<converted>\s*\([^\d()]{0,3}[\d.,]+\s*[^\d\s()][^()]{0,11}\))?"
)
_MULTIPLES = {"thousand": 3, "million": 6, "mn": 6, "billion": 9, "bn": 9, "trillion": 12}


def without_note_marks(text: str) -> str:
    return _RAISED_MARK.sub("", _NOTE_MARKS.sub("", text))


def parse_quantity(text: str, any_unit: bool = False) -> Number | None:
    """A number, perhaps with note marks or a unit. `any_unit` admits any word in lower case."""
    if (number := parse_number(text)) or len(text) > 80 or not re.search(r"\d", text):
        return number
    bare = without_note_marks(text)
    if bare != text and (number := parse_number(bare)):
        return number
    match = _QUANTITY.fullmatch(bare)
    if not match or not (number := parse_number(match["number"])) or number.is_code:
        return None
    unit = match["unit"] or ""
    is_word = any_unit and match["gap"] and unit.isalpha() and unit.islower()
    is_decade = unit == "s" and not match["gap"] and bare.endswith("0s")
    is_label = len(unit) == 1 and unit.isupper() and not match["gap"]  # class 4B, or 5M
    is_known = _KNOWN_UNIT.fullmatch(unit) and not (is_decade or is_label)
    if (number.unit or not (is_word or is_known)) if unit else not match["multiple"]:
        return None
    power = _MULTIPLES.get(match["multiple"], 0)
    point, comma = (None if value is None else value.scaleb(power) for value in number[:2])
    unit = unit.removesuffix("s") if len(unit) > 2 and "/" not in unit else unit
    return Number(point, comma, number.unit or unit)
