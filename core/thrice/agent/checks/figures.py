"""Figures and quotations in an answer that come from nowhere."""

import re
import unicodedata
from bisect import bisect_left
from decimal import Decimal

from thrice.agent.checks.evidence import Evidence
from thrice.agent.goal.names import quotations
from thrice.messages import msg
from thrice.text import words

_NUMBER = re.compile(r"[0-9]+(?:[.,][0-9]+|[ '’](?=[0-9]{3}(?![0-9]))[0-9]+)*")
_SPELLED = dict(
    zip(
        re.findall(
            r"\w+",
            """thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty
            fifty sixty seventy eighty ninety hundred thousand""",
        ),
        [*range(13, 20), *range(20, 101, 10), 1000],
        strict=True,
    )
)
_SCALES = {"%": -2, "k": 3, "thousand": 3, "万": 4, "m": 6, "million": 6, "亿": 8, "billion": 9}
_UNIT = re.compile(r" ?(%|万|亿|[A-Za-z]+)")
_COUNTABLE = 12  # a reader gets such a figure by counting, or from a month or an hour
_SHORTEST_QUOTATION = 4


def numbers_in(text: str) -> set[Decimal]:
    """The numbers that `text` states, with their signs, in either convention for decimals."""
    text = unicodedata.normalize("NFKC", text)
    return {
        -value
        if re.search(r"(?<!\w)[-−][$€£¥]?$", text[max(0, m.start() - 3) : m.start()])
        else value
        for m in _NUMBER.finditer(text)
        for value in _readings(m[0]) or _parts(m[0])
    }


def is_one_number(text: str) -> bool:
    return bool(re.fullmatch(rf"\W{{0,2}}{_NUMBER.pattern}\W{{0,2}}", text.strip()))


def _readings(figure: str) -> list[Decimal]:
    digits = re.sub("[ '’]", "", figure)
    return [
        Decimal(digits.replace(group, "").replace(mark, "."))
        for group, mark in (",.", ".,")
        if re.fullmatch(rf"([0-9]+|[1-9][0-9]{{0,2}}(\{group}[0-9]{{3}})+)(\{mark}[0-9]+)?", digits)
    ]


def _parts(figure: str) -> list[Decimal]:
    """A run of digits may be several cells of a table."""
    return [value for part in re.split("[, ]", figure) for value in _readings(part)]


def unsupported(evidence: Evidence) -> list[str]:
    if not (evidence.sources and evidence.answer):
        return []
    output = evidence.outcome.output if evidence.outcome else ""
    known = "\n".join([evidence.goal.text, output, *evidence.changes.paths, *evidence.sources])
    known, answer = (unicodedata.normalize("NFKC", text) for text in (known, evidence.answer))
    findings = unsourced_figures(answer, known)
    findings += [
        msg('"{quote}" is in no source.', quote=quote) for quote in _stray_quotations(answer, known)
    ]
    return list(dict.fromkeys(findings))


def unsourced_figures(text: str, known: str) -> list[str]:
    stray = dict.fromkeys(_stray_figures(text, known))
    return [msg("{figure} is in no source.", figure=figure) for figure in stray]


def _stray_figures(answer: str, known: str) -> list[str]:
    figures = set(_NUMBER.findall(known))
    values = {value for figure in figures for value in (*_readings(figure), *_parts(figure))}
    values.update(Decimal(digits) for digits in re.findall("[0-9]+", known))
    for tens, unit in re.findall(r"(?i)\b([a-z]+(?:teen|ty)|hundred|thousand)(-[a-z]+)?", known):
        if base := _SPELLED.get(tens.lower()):
            values.update(map(Decimal, range(base, base + (10 if unit else 1))))
    ordered = sorted(values)

    def is_known(value: Decimal, power: int = 0) -> bool:
        """Allows for rounding to the places that the answer shows."""
        margin = Decimal(5).scaleb(int(value.as_tuple().exponent) - 1 + power)
        index = bisect_left(ordered, value.scaleb(power) - margin)
        return index < len(ordered) and ordered[index] <= value.scaleb(power) + margin

    # List numbers, citations and line numbers are not claims.
    answer = re.sub(r"(?mi)^\s*\d+[.)] |\[\d+\]|\b(?:line|page|row)s? \d+", " ", answer)
    stray = []
    for match in _NUMBER.finditer(answer):
        figure, unit = match[0], _UNIT.match(answer, match.end())
        in_name = re.search(r"[A-Za-z_]-?$", answer[max(0, match.start() - 2) : match.start()])
        if in_name or (figure in known and not _readings(figure)):
            continue
        if figure.isdigit() and int(figure[:9]) <= _COUNTABLE:
            continue
        powers = {0, _SCALES.get(unit[1].lower(), 0) if unit else 0}
        whole = any(is_known(value, power) for value in _readings(figure) for power in powers)
        is_list = _parts(figure) and not _readings(figure)
        if not (whole or (is_list and all(v <= _COUNTABLE or is_known(v) for v in _parts(figure)))):
            stray.append(figure)
    return stray


def _stray_quotations(answer: str, known: str) -> list[str]:
    prose = re.sub(r"```.*?```|`[^`\n]*`", " ", answer, flags=re.DOTALL)
    letters = _letters(known)
    return [
        quote[:120]
        for _, quote in quotations(prose)
        if len(words(quote)) >= _SHORTEST_QUOTATION
        and not all(_letters(part) in letters for part in re.split(r"\.\.\.|\[.*?\]", quote))
    ]


def _letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", text.casefold())
