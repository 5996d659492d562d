"""Formatting that changes what a text says, put into the text itself."""

import re

from thrice.messages import msg

_PLAIN = "0123456789+-−=()"
_RAISED = str.maketrans(_PLAIN, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
_LOWERED = str.maketrans(_PLAIN, "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎")
_STRIKE, _END_STRIKE = "\ufdd0", "\ufdd1"  # Unicode keeps these for a program's own use
_STRUCK = re.compile(f"{_STRIKE}([^{_STRIKE}{_END_STRIKE}]*){_END_STRIKE}")

TICKED, UNTICKED = "☒", "☐"

# Adobe's Symbol encoding, from the space and from 0xA1.
_SYMBOL = dict(enumerate(
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾"
    "αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼", 0x20,
)) | dict(enumerate(
    "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑", 0xA1,
))  # fmt: skip
FONTS = {
    "symbol": _SYMBOL,
    "wingdings": {
        0x20: " ", 0x28: "☎", 0x2A: "✉", 0x4A: "☺", 0x4C: "☹", 0x6C: "●", 0x6E: "■", 0x6F: "☐",
        0x70: "☐", 0x71: "☐", 0x72: "☐", 0x76: "❖", 0x78: "☒", 0x9F: "•", 0xA1: "○", 0xA4: "◉",
        0xA7: "▪", 0xA8: "☐", 0xAB: "★", 0xD8: "➢", 0xDF: "←", 0xE0: "→", 0xE1: "↑", 0xE2: "↓",
        0xE7: "←", 0xE8: "→", 0xF0: "⇨", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑",
    },
    "wingdings 2": {
        0x20: " ", 0x2A: "☐", 0x4F: "✗", 0x50: "✓", 0x51: "☒", 0x52: "☑", 0x53: "☒", 0x54: "☒",
        0xA3: "☐",
    },
}  # fmt: skip
UNKNOWN_SIGN = "\ufffd"
UNKNOWN_SIGNS = msg(
    "Some of its signs have no Unicode character, and are shown as {sign}.", sign=UNKNOWN_SIGN
)


def marked(text: str, height: int = 0, is_struck: bool = False) -> str:
    """Or a raised 1 after 1200 would read 12001, and a price struck out would still hold.

    `height` is above zero for raised text and below it for lowered. The result needs `tidy`.
    """
    if height and (len(text) < 3 or not re.search(r"[^\W\d]{3}", text)):
        text = text.translate(_RAISED if height > 0 else _LOWERED)
    return f"{_STRIKE}{text}{_END_STRIKE}" if is_struck and text else text


def has_struck(text: str) -> bool:
    return _STRIKE in text


def tidy(text: str) -> str:
    """On one line, with neighbouring struck pieces as one ~~stretch~~."""

    def stretch(match: re.Match[str]) -> str:
        before, after = text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
        left = " " * (before.isalnum() or match[1][:1].isspace())
        right = " " * (after.isalnum() or match[1][-1:].isspace())
        return f"{left}~~{match[1].strip()}~~{right}" if match[1].strip() else " "

    if has_struck(text):
        text = text.replace(_END_STRIKE + _STRIKE, "")
        text = _STRUCK.sub(stretch, text)
    return " ".join(text.replace("\xad", "").split())


def in_font(text: str, font: str) -> str:
    """Symbol fonts draw µ where others have m. Word stores those codes from U+F000."""
    if (signs := FONTS.get(font.lower())) is None:
        return re.sub("[\uf020-\uf0ff]", UNKNOWN_SIGN, text)
    return "".join(
        signs.get(ord(c) & 0xFF, UNKNOWN_SIGN) if ord(c) >> 8 in (0, 0xF0) else c for c in text
    )


def comment(text: str, author: str = "") -> str:
    return f"[Comment{f' by {author}' * bool(author)}: {tidy(text)}]"


def counted(number: int, style: str) -> str:
    """`style` is the first of its kind: 1, 01, a, A, i, I or 一."""
    if style in ("a", "A") and number > 0:
        return chr(ord(style) + (number - 1) % 26) * ((number - 1) // 26 + 1)
    if style in ("i", "I") and 0 < number < 4000:
        numeral = ""
        values = (1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1)
        for value, signs in zip(
            values,
            ["M", "CM", "D", "CD", "C", "XC", "L", "XL", "X", "IX", "V", "IV", "I"],
            strict=True,
        ):
            times, number = divmod(number, value)
            numeral += signs * times
        return numeral if style == "I" else numeral.lower()
    if style == "一" and 0 < number < 100:
        digits = ["", *"一二三四五六七八九"]
        tens = f"{digits[number // 10] * (number > 19)}十" * (number > 9)
        return tens + digits[number % 10]
    return f"{number:02}" if style == "01" else str(number)
