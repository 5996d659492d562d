"""The user's language, as far as a goal shows it."""

import re

from thrice.agent.goal.names import quotations
from thrice.text import STOP_WORDS

_HAN = re.compile("[\u3400-\u9fff]")
_KANA = re.compile("[\u3040-\u30ff]")
_CODE_AND_NAMES = re.compile(r"```.*?```|`[^`\n]*`|[\w/-]+\.[A-Za-z]\w*", re.DOTALL | re.ASCII)
_ALSO_FOREIGN = frozenset({"was", "will", "also", "her", "over", "are", "has", "die"})
_NAMES_A_LANGUAGE = re.compile(
    r"(?i)翻译|译[成为]|英[文语]|英語|訳|영어|engli|ingl[eé]s|anglais|англ|übersetz|tradu|перев"
)


def is_chinese(text: str) -> bool:
    own = _own_words(text)
    return len(_HAN.findall(own)) > 2 * len(_english(own)) + 1 and not _KANA.search(own)


def in_another_language(answer: str, goal: str) -> bool:
    """English is what a small model falls back on."""
    own, said = _own_words(goal), _CODE_AND_NAMES.sub(" ", answer)
    foreign = is_chinese(goal) or (not _english(own) and re.search(r"[^\W\x00-\x7f]", own))
    if not foreign or _NAMES_A_LANGUAGE.search(goal):
        return False
    return len(set(_english(said))) >= 2 and len(_english(said)) > len(_HAN.findall(said)) / 4


def names_a_language(text: str) -> bool:
    return bool(_NAMES_A_LANGUAGE.search(text))


def _own_words(text: str) -> str:
    for _, quoted in list(quotations(text)):
        text = text.replace(quoted, " ")
    return _CODE_AND_NAMES.sub(" ", text)


def _english(text: str) -> list[str]:
    found = re.findall(r"\b[a-z]{2,}\b", text.lower())
    common = (w for w in found if w in STOP_WORDS and w not in _ALSO_FOREIGN)
    return [word for word in common if len(word) > 2 or word in ("is", "of", "to", "it")]
