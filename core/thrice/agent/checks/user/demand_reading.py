"""The checks that a rule in English or Chinese suggests. They bind only once accepted."""

import re
from collections.abc import Iterator
from functools import lru_cache

from thrice.agent.checks.user.demands import Demand, DemandKind
from thrice.agent.goal.names import quotations

_LONGEST_RULE = 2000  # characters
# A quotation becomes one private-use character, so that its words do not count as the rule's.
_FIRST_MARK = 0xE000
_QUOTE = re.compile("[\ue000-\uf8ff]")
_SENTENCE_END = re.compile(r"[.!?;](?:\s+|$)|[。！？；\n]")
_CLAUSE_END = re.compile(
    r"[,，:：]\s*(?![\s\ue000-\uf8ff])| (?:and|but) (?![\ue000-\uf8ff])"
    r"| (?=instead of |rather than |not [\ue000-\uf8ff])|(?=而不是)"
)
_CONDITION = re.compile(r"(?i)\b(?:if|unless|except|sometimes|maybe)\b|如果|除非|有时")
_NEGATION = re.compile(
    r"(?i)\b(?:never|not|don['’]t|no longer|no more(?! than)|avoid|stop|without|drop|remove"
    r"|instead of|rather than)\b|^no |不要|不许|不准|不能|不用|不再|不是|别|禁止|避免|去掉"
)
_SECOND_VERB = re.compile(r" \w+ to |.{0,2}[了记]")  # which may turn the negation round
_REPLACES = re.compile(r"(?i)\b(?:replace|change|swap)\b|[把将].*[改换][成为]")
_ENDS = re.compile(
    r"(?i)\b(?:ends?|ending|close|closing|finish|conclude|sign(?:ed|ature)?)\b|结尾|末尾|落款|署名|最后"
)
_BEGINS = re.compile(r"(?i)\b(?:starts?|starting|begins?|beginning|open|prefix(?:ed)?)\b|开头|前缀")
_REQUIRES = re.compile(
    r"(?i)\b(?:always|must|include|mention|say|use|call|add|with|as)\b|必须|一定|加上|写上|提到|[用称叫]"
)
_ILLUSTRATES = re.compile(r"(?i)\b(?:like|such as|example|format|style|form)\b|e\.g|例如|比如|格式")
_PATTERN = re.compile(r"YY|DD|HH|XX|[<{…]|\.\.\.|^[\d\W]*\d[\d\W]*$")
_FIXED_WORDS = re.compile(
    r"\bwith (?:the (?:words?|tag|line|phrase|prefix) )?(?P<words>[A-Z\[#@]\S*(?: \S+){0,5})$"
)
_SIGNS = {"exclamation": "!", "感叹号": "!", "semicolon": ";", "em dash": "—", "破折号": "—"}
_ENGLISH_NUMBERS = "one two three four five six seven eight nine ten".split()  # noqa: SIM905
_TENS = {"fifteen": 15, "twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "a hundred": 100}
_NUMBERS = {word: n for n, word in enumerate(_ENGLISH_NUMBERS, 1)} | _TENS | {"a single": 1}
_UNITS = {"字": "words", "句": "sentences", "行": "lines"}
_AMOUNT = (
    rf"(?P<count>\d{{1,6}}|\b(?:{'|'.join(_NUMBERS)})|[一二两三四五六七八九十百]{{1,5}})"
    r"[ 个-]*(?:short )?(?P<unit>word|sentence|line|character|字|句|行)s?"
)
_LIMITS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:at most|(?:more|longer|less|fewer) than|under|below|within|up to|exceed|\bin"
        rf"|\bonly|\bjust|max(?:imum)?(?: of)?|超过|最多|只[用写要]|用) *{_AMOUNT}",
        rf"{_AMOUNT}话? ?(?:or (?:less|fewer)|at most|max|only|[以之]?内)",
    )
]
_NOT_THE_WHOLE = re.compile(
    r"(?i)\b(?:(?:each|every|per) (?:sentence|line|paragraph|bullet|item)|subject|titles?|headings?"
    r"|(?<!no )(?<!not )(?<!never )be (?:more|longer)|at least)\b"
    r"|\b(?:keep|wrap) (?:\w+ )?(?:sentences|lines|paragraphs)\b|每[句行段]|标题|至少"
)


@lru_cache(maxsize=500)
def demands_in(rule: str) -> tuple[Demand, ...]:
    if len(rule) > _LONGEST_RULE or _QUOTE.search(rule):
        return ()
    quoted = {}
    for number, ((start, end), words) in enumerate(reversed(list(quotations(rule)))):
        quoted[mark := chr(_FIRST_MARK + number)] = words.strip()
        rule = f"{rule[: start - 1]}{mark}{rule[end + 1 :]}"
    found = [
        demand
        for sentence in _SENTENCE_END.split(rule)
        if not _CONDITION.search(sentence)
        for demand in _in_sentence(sentence.strip(), quoted)
    ]
    wanted = [demand for demand in found if demand.kind != "lacks"]
    usable = (d for d in found if d in wanted or not any(map(d.clashes_with, wanted)))
    return tuple(dict.fromkeys(usable))


def _in_sentence(sentence: str, quoted: dict[str, str]) -> list[Demand]:
    clauses = [clause.strip() for clause in _CLAUSE_END.split(sentence)]
    found = [demand for clause in clauses for demand in _in_clause(clause, quoted)]
    if not any(demand.kind in ("begins", "ends") for demand in found):
        found += _fixed_words(sentence)
    # "Say A, not B" does not mean that every text is about A.
    if any(demand.kind == "lacks" for demand in found) or _ILLUSTRATES.search(sentence):
        found = [demand for demand in found if demand.kind != "has"]
    return found


def _in_clause(clause: str, quoted: dict[str, str]) -> Iterator[Demand]:
    phrases = [quoted[mark] for mark in _QUOTE.findall(clause) if quoted[mark]]
    if limit := _limit(clause):
        yield limit
    elif negation := _NEGATION.search(clause):
        if _SECOND_VERB.match(clause, negation.end()):
            return
        signs = [sign for name, sign in _SIGNS.items() if name in clause.casefold()]
        yield from (Demand("lacks", phrase) for phrase in phrases or signs)
    elif len(phrases) == 2 and _REPLACES.search(clause):
        yield Demand("lacks", phrases[0])
    elif len(phrases) == 1 and not _PATTERN.search(phrases[0]):
        kind = _place(clause) or ("has" if _REQUIRES.search(clause) else None)
        if kind and not _ILLUSTRATES.search(clause):
            yield Demand(kind, phrases[0])


def _place(clause: str) -> DemandKind | None:
    if _NOT_THE_WHOLE.search(clause):
        return None
    return "ends" if _ENDS.search(clause) else "begins" if _BEGINS.search(clause) else None


def _fixed_words(sentence: str) -> Iterator[Demand]:
    """Without quotation marks, a capital or a sign tells them from a description."""
    found = _FIXED_WORDS.search(sentence)
    if found and not (_NEGATION.search(sentence) or _ILLUSTRATES.search(sentence)):
        words = found["words"]
        words = words.split()[0].rstrip(",") if not words[0].isalpha() else words
        if (kind := _place(sentence[: found.start()])) and not _PATTERN.search(words):
            yield Demand(kind, words)


def _limit(clause: str) -> Demand | None:
    found = next(filter(None, (pattern.search(clause) for pattern in _LIMITS)), None)
    if not found or _NOT_THE_WHOLE.search(clause):
        return None
    is_a_floor = re.search(r"(?i)(?<!no )(?:more|longer) than|(?<!不)超过", found.string)
    if is_a_floor and not _NEGATION.search(clause):
        return None
    unit = _UNITS.get(found["unit"], f"{found['unit'].lower()}s")
    count = _number(found["count"].lower())
    return Demand("length", at_most=count, unit=unit) if count else None


def _number(written: str) -> int:
    if written.isascii():
        return _NUMBERS.get(written) or int(written)
    total = digit = 0
    for character in written.replace("两", "二"):
        if scale := {"十": 10, "百": 100}.get(character):
            total, digit = total + (digit or 1) * scale, 0
        else:
            digit = "一二三四五六七八九".find(character) + 1
    return total + digit
