"""What a rule asks of a text, where code can tell whether the text obeys."""

import re
from dataclasses import dataclass
from typing import Literal

from thrice.agent.checks.user.file_checks import length_of
from thrice.agent.checks.user.kinds import length_in_words
from thrice.messages import msg

DemandKind = Literal["begins", "ends", "has", "lacks", "length"]

_WRAPPING = " \n\"'`“”‘’*_"
_FULL_STOPS = ".。!！"
_SUBJECT = re.compile(r"\A(?:Subject|主题) ?[:：].*\n+")
_OWN_SIGN_OFF = re.compile(
    r"\s*\n(?:(?:best|kind|warm)?\s*(?:regards|wishes)|best|sincerely|cheers|yours \w+|thanks"
    r"|thank you),[ \t]*(?:\n+.{0,40}){0,3}\Z",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Demand:
    kind: DemandKind
    text: str = ""
    at_most: int = 0
    unit: str = ""

    def describe(self) -> str:
        match self.kind:
            case "begins":
                return msg('Begins with "{text}"', text=self.text)
            case "ends":
                return msg('Ends with "{text}"', text=self.text)
            case "has":
                return msg('Contains "{text}"', text=self.text)
            case "lacks":
                return msg('Does not contain "{text}"', text=self.text)
        return msg("Has at most {limit}", limit=length_in_words(self.at_most, self.unit))

    def problem_with(self, text: str) -> str:
        """What to do about it, in words for the model and the user. Empty if the text obeys."""
        wanted, plain = _plain(self.text), _plain(text)
        match self.kind:
            case "begins":
                starts = (plain, _plain(_SUBJECT.sub("", text.strip())))
                obeys = any(start.lstrip("# ").startswith(wanted.lstrip("# ")) for start in starts)
                return "" if obeys else msg('It must begin with "{text}".', text=self.text)
            case "ends":
                tail = _FULL_STOPS + _WRAPPING
                obeys = plain.rstrip(tail).endswith(wanted.rstrip(tail))
                return "" if obeys else msg('It must end with "{text}".', text=self.text)
            case "has":
                return "" if _holds(plain, wanted) else msg('It must say "{text}".', text=self.text)
            case "lacks":
                return (
                    msg('It must not say "{text}".', text=self.text)
                    if _holds(plain, wanted)
                    else ""
                )
        if (count := length_of(text, self.unit)) <= self.at_most:
            return ""
        length, limit = (length_in_words(each, self.unit) for each in (count, self.at_most))
        return msg("It has {length}. Write at most {limit}.", length=length, limit=limit)

    def mended(self, text: str) -> str:
        """Fixed words at either end need no model. Anything else is left as it is."""
        if self.kind not in ("begins", "ends") or not self.problem_with(text):
            return text
        if self.kind == "begins":
            return f"{self.text} {text.lstrip()}"
        body = _OWN_SIGN_OFF.sub("", text.rstrip())
        return f"{body}\n\n{self.text}" if self.problem_with(body) else body

    def clashes_with(self, other: "Demand") -> bool:
        """Whether the two are about the same thing, so that only the newer can hold."""
        if self.kind == other.kind:
            return self.kind in ("begins", "ends", "length") or self == other
        banned, wanted = (self, other) if self.kind == "lacks" else (other, self)
        return banned.kind == "lacks" and _holds(_plain(wanted.text), _plain(banned.text))


def _plain(text: str) -> str:
    text = re.sub(r"(?m)^```.*$", "", text).replace("！", "!").replace("，", ",").replace("’", "'")
    return " ".join(text.casefold().replace(",", ", ").split()).strip(_WRAPPING)


def _holds(text: str, phrase: str) -> bool:
    """A word counts in the singular and the plural, but not inside another."""
    start = r"(?<![a-z0-9])" if re.match("[a-z0-9]", phrase) else ""
    if re.search(r"[a-z]\Z", phrase):
        stem = phrase.removesuffix("s") if len(phrase) > 4 else phrase
        return bool(re.search(rf"{start}{re.escape(stem)}(?:e?s)?(?![a-z])", text))
    return bool(re.search(start + re.escape(phrase), text))
