"""Whether a newer correction is about the same matter as an older one on the same task."""

import re
from collections.abc import Sequence

from thrice.agent.checks.user.demand_reading import demands_in
from thrice.agent.goal.languages import is_chinese

# Two rules on one of these seldom share a word: "in miles", then "go metric".
_MATTERS = {
    "ending": r"sign[- ]?off|signature|\b(?:end|close|finish)\b.* with|结尾|落款|署名",
    "beginning": r"greeting|prefix|\b(?:start|begin|open)s?\b.* with|开头|称呼",
    "length": r"\b(?:short(?:er)?|long(?:er)?|brief|concise|detailed)\b|简短|太[长短]|详细|简洁",
    "tone": r"\b(?:tone|(?:in)?formal|casual|friendl|businesslike|warmer|polite|relaxed|playful)"
    r"|语气|正式|随意|口语|书面|轻松|亲切",
    "language": r"\b(?:british|american|english|german|french|spanish|chinese)\b"
    r"|[中英日]文|[简繁]体",
    "units": r"\b(?:metric|imperial|miles?|kilomet\w+|km|grams?|ounces?|cups?|inches|feet)\b"
    r"|[公英][制里寸]",
    "temperature": r"celsius|fahrenheit|°[CF]|[摄华]氏",
    "currency": r"\b(?:currency|euros?|dollars?|yen|yuan|francs?|eur|usd|gbp|chf)\b"
    r"|[€£]|[美欧日]元|人民币",
    "date format": r"YY|\bDD\b|\biso\b|(?:day|month|year) first|date format|日期格式",
    "clock": r"\b(?:12|24)[- ]hour|\bam/pm|小时制",
    "layout": r"\b(?:bullets?|numbered|prose|as a (?:table|list)|paragraphs?)\b|列表|表格|分点",
    "indentation": r"\b(?:indent\w*|tabs|\w+ spaces)\b|缩进",
    "naming": r"(?:snake|camel|kebab|pascal)[_ -]?case|驼峰",
    "rounding": r"\b(?:round(?:ed)?|decimals?|whole numbers?)\b|小数|取整",
    "order": r"\b(?:sort(?:ed)?|ascending|descending|alphabetical\w*)\b|[排升降]序",
}
_SAME_MATTER = 0.5  # on the embedder's scale
_CHANGE = re.compile(
    r"(?i)(?<!from )\bnow\b|\b(?:instead|again|switched|moved|changed|no longer|any ?more)\b"
    r"|改[用成为]|换[成用]|不再|现在"
)
_BESIDES = re.compile(r"(?i)\b(?:also|as well|in addition)\b|\btoo\W*$|另外|还要|也要")


def matters_of(rule: str) -> set[str]:
    kinds = {"ends": "ending", "begins": "beginning", "length": "length"}
    demands = demands_in(rule)
    for demand in demands:
        rule = rule.replace(demand.text, "…") if demand.kind in ("ends", "begins") else rule
    named = {name for name, pattern in _MATTERS.items() if re.search(pattern, rule, re.I)}
    return named | {kinds[demand.kind] for demand in demands if demand.kind in kinds}


def outdated_by(new: str, older: Sequence[str], closeness: Sequence[float] | None) -> list[int]:
    """The places of the older rules that the new one takes back. They come newest first. Asked,
    a small model takes back half of the rules that should stay, so code decides."""
    verdicts = [_replaces(new, old) for old in older]
    sure = [place for place, verdict in enumerate(verdicts) if verdict]
    unclear = [place for place, verdict in enumerate(verdicts) if verdict is None]
    if sure or not unclear:
        return sure
    # The embedder finds any two short Chinese sentences close.
    close = closeness if closeness and not is_chinese(new) else [0] * len(older)
    nearest = max(unclear, key=close.__getitem__)
    return [nearest] if _CHANGE.search(new) or close[nearest] >= _SAME_MATTER else []


def _replaces(new: str, old: str) -> bool | None:
    """An older rule that says more than the newer one takes back stays, and yields only there."""
    mine, theirs = matters_of(new), matters_of(old)
    if mine & theirs:
        return theirs <= mine
    if any(a.clashes_with(b) for a in demands_in(new) for b in demands_in(old) if a != b):
        return len(theirs) < 2
    # A length or a fixed phrase is taken back only by another.
    fixed = {"ending", "beginning", "length"} & (mine | theirs)
    return False if fixed or (mine and theirs) or _BESIDES.search(new) else None
