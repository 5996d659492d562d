"""Reading a short English or Chinese sentence as subject, verb and value, with no model."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from functools import lru_cache

from thrice.memory.language.periods import is_dated
from thrice.text import stem

IS = "is"
_LONGEST = 300
_LETTERS = r"[^\W\u3400-\u9fff]+"
_TOKEN = re.compile(
    rf"[\u3400-\u9fff$€£¥]|(?:-(?=\d))?{_LETTERS}(?:(?:[-.:/@+]|,(?=\d{{3}})){_LETTERS})*[+#%]*"
)
_WORD_IN_ONE_CASE = re.compile(r"(?<![A-Za-z])(?:[A-Z][a-z]*|[A-Z]+)(?![A-Za-z])")
_TITLE = re.compile(r"\b(dr|mr|mrs|ms|prof|st)\.")
_NEW = re.compile(r"^([Tt]he |[Mm]y |[Oo]ur )new (?=[a-z])|(?:^|(?<=的))最?新的")
_DEFINITE = re.compile(r"^(?:the|my|our) |'s |[\u3400-\u9fff]")
_NAMED_AFTER_A_DAY = re.compile(r"\b(?:the|my|our) [a-z]+day\b")
_SENTENCE_END = re.compile(r"\n|[.!;]\s|[。；]|[!;](?=[\u3400-\u9fff])")
_OPENING = re.compile(r"^(?:update|correction|actually|更正|更新|其实)\s*[:,]\s*")
_CHANGE = re.compile(
    r"\b(?:from now on|as of today|now|nowadays|these days|currently|any ?more|instead(?! of))\b"
    r"|从现在起|从今以后|从今天起|现在|现已|目前|如今|今后|以后|已经"
)
_BECAME = re.compile(
    r"\b(?:(?:has|have|was|were|is|are) )?(?:been )?"
    r"(?:changed|moved|switched|updated|renamed|rescheduled|postponed|raised|lowered|reset"
    r"|increased|decreased|reduced|extended|upgraded|downgraded|migrated|relocated|corrected)"
    r"(?: from (?P<old>.+?))? to\b"
    r"|已?(?:从(?P<old_chinese>.+?))?(?:[更修]?改|换|变更?|调整|更新|搬|迁移?|升级|增加|减少|提高|降低|推迟|提前)[为成到至]了?"
)
_INSTEAD_OF = re.compile(
    r"(?:,? (?:instead of|rather than)|, not|,?而不是|,不再?是) ?(?P<old>[^,]+)$"
)
_WAS = re.compile(
    r" ?\((?:it )?(?:was|used to be|previously|formerly|原来是|之前是) ?(?P<old>[^)]+)\)"
    r"|\b(?:used to be|was) (?P<old_first>[^,]+?),? but (?:it )?(?=is now)"
)
_COMMAND = re.compile(r"[\0, ]*(?:always (?P<verb>[a-z]+)|(?P<use>use|prefer)) (?P<rest>.+)")
_NO_LONGER = re.compile(r"\bno longer\b|不再")
_NOT = re.compile(r"\b(?:(?:do|does) not|don't|doesn't|not|never)\b|n't\b|不要?|没有?")
_ALSO = re.compile(r"\b(?:also|too|as well|another)\b|也|还")
_PAST = re.compile(r"\b(?:was|were|had|did|used to)\b|曾经|以前|原来|之前|过去")
_FILLER = frozenset(["the", "a", "an", "的", "了", "们"])
_POSSESSIVES = re.compile(r"\b(?:our)\b|我们的")
# A thing has one value for the verbs of the first kind, and may have many for the second.
_ONE_VALUE = (
    "lives?|works?|costs?|prefers?|listens?|starts?|ends?|opens?|closes?|expires?|earns?|weighs?"
    "|reports|住在|位于|住|叫"
)
_MANY_VALUES = (
    "uses?|takes?|runs?|has|have|likes?|needs?|requires?|supports?|owns?|speaks?|accepts?|allows?"
    "|deploys?|meets?|drives?|go(?:es)?|keeps?|stores?|使用|采用|喜欢|需要|支持|用(?!户)|有(?!效)"
)
_VERB = re.compile(
    r"(?P<is>\b(?:is|are|am|equals)\b|=|是|(?<![因认作成])为|定在)"
    rf"|(?<![a-z0-9])(?P<one>{_ONE_VALUE})(?![a-z])|(?<![a-z0-9])(?P<many>{_MANY_VALUES})(?![a-z])"
    r"|(?P<at>在)"
)
_IRREGULAR = {"has": "have", "goes": "go", "使用": "用", "采用": "用", "住在": "住"}
_SETTING = re.compile(r"(?P<name>[^:]+):(?P<value> *[^\s:]*\d\S*(?: \S+)?) *")
_MARK = "\0"  # where a word like "now" or "not" stood


@dataclass(frozen=True)
class Statement:
    subject: tuple[str, ...]
    verb: str
    value: tuple[str, ...]
    wording: str = ""  # the sentence without spaces and words of change
    one_value: bool = False
    definite: bool = False  # "my manager is" gives a value, where "Alice is" may just describe
    negated: bool = False
    is_update: bool = False  # it says that something changed
    became: bool = False  # its verb is one of change, which stands for any other
    old_value: tuple[str, ...] = ()  # what it says it replaces

    @property
    def tokens(self) -> tuple[str, ...]:
        return (*self.subject, self.verb, *self.value)


def _hash(text: str) -> int:
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def fingerprint(text: str) -> int:
    """Equal for texts that differ in spacing, a final stop, or the case of ordinary words."""
    pieces = unicodedata.normalize("NFKC", text).strip().rstrip(".!。").split()
    return _hash(" ".join(_lower_if_ordinary(piece) for piece in pieces) or text)


def _lower_if_ordinary(word: str) -> str:
    # Case matters in a password or a path.
    letters = word.rstrip(",.;:")
    ordinary = letters.isalpha() and (letters.istitle() or letters.isupper())
    return word.lower() if ordinary else word


def topic_of(text: str) -> int | None:
    statement = parse(text)
    return _hash(" ".join(sorted(statement.subject))) if statement else None


def plain(text: str) -> str:
    """In lower case, but for words such as "aBcD", whose case may be what matters."""
    text = unicodedata.normalize("NFKC", text).replace("’", "'").strip(" \n.!。")
    return _TITLE.sub(r"\1", _WORD_IN_ONE_CASE.sub(lambda word: word[0].lower(), text))


def tokens_of(text: str) -> tuple[str, ...]:
    spaced = re.sub("(?<=[a-z0-9])'s\\b", " ", _POSSESSIVES.sub(" ", text))
    return tuple(stem(token) for token in _TOKEN.findall(spaced) if token not in _FILLER)


@lru_cache(maxsize=256)
def parse(text: str) -> Statement | None:
    """None for a question, a story or an account of some day: for all but a present claim."""
    if len(text) > _LONGEST:
        return None
    text, is_new = _NEW.subn(r"\1", text)
    text = plain(text)
    text, corrected = _OPENING.subn("", text)
    text, *rest = _SENTENCE_END.split(text, maxsplit=1)
    if "?" in text:
        return None
    old_value = ""
    if was := _WAS.search(text):
        old_value, text = was["old"] or was["old_first"], text.replace(was[0], "")
    if instead := _INSTEAD_OF.search(text):
        old_value, text = instead["old"], text[: instead.start()]
    text, changed = _CHANGE.subn(_MARK, text.replace("改用", "现在用"))
    text, stopped = _NO_LONGER.subn(_MARK, text)
    text, negations = _NOT.subn(_MARK, text)
    if became := _BECAME.search(text):
        old_value = became["old"] or became["old_chinese"] or old_value
        before, verb, after, one_value = text[: became.start()], IS, text[became.end() :], True
    elif _PAST.search(text) or not (parts := _split(text)):
        return None
    else:
        before, verb, after, one_value = parts
    subject, value = tokens_of(before.lower()), tokens_of(after)
    if not subject or not value or is_dated(_NAMED_AFTER_A_DAY.sub("", before)):
        return None
    is_update = bool(is_new or corrected or changed or stopped or became or old_value)
    if rest and not (is_update and any(map(str.isdigit, after))):
        return None  # people say "now" all the time when they talk
    return Statement(
        subject=subject,
        verb=verb,
        value=value,
        wording="".join("".join([text, *rest]).replace(_MARK, "").split()),
        one_value=one_value,
        definite=verb != IS or bool(_DEFINITE.search(before)),
        negated=bool(stopped or negations),
        is_update=is_update and not _ALSO.search(text),
        became=bool(became),
        old_value=tokens_of(old_value),
    )


def _split(text: str) -> tuple[str, str, str, bool] | None:
    if command := _COMMAND.fullmatch(text):
        order = command["verb"] or command["use"]  # with no subject, it stands for one
        return order, stem(order), command["rest"], False
    for verb in _VERB.finditer(text):
        before, after = text[: verb.start()], text[verb.end() :]
        if tokens_of(before):
            word = IS if verb["is"] else stem(_IRREGULAR.get(verb[0], verb[0]))
            return before, word, after, not verb["many"]
    if setting := _SETTING.fullmatch(text.replace(_MARK, "")):
        return setting["name"], IS, setting["value"], True
    # "Backups now rotate weekly": the verb is unknown, but it follows the word of change.
    before, _, rest = text.partition(_MARK)
    if unknown := _TOKEN.search(rest):
        return before, stem(unknown[0]), rest[unknown.end() :], False
    return None
