"""Taking what was asked for out of a model's reply."""

import difflib
import re

from thrice.errors import BadReply
from thrice.models.base import Reply

_LOOP_CHARACTERS = 100
_OPENING_FENCE = re.compile(r"^[ \t]*(`{3,})[^`\n]*\n", re.MULTILINE)
_NUMBER = re.compile(r"(?<![\w.])-?\d+(?:,\d{3})*(?:\.\d+)?|(?<=[^\x00-\x7f])\d+(?:\.\d+)?")


def finished_text(reply: Reply) -> str:
    if reply.cut_off:
        raise BadReply(
            "The model's reply was cut off, as it grew too long or repeated itself.",
            "Ask for less at a time, or raise the setting context_tokens.",
        )
    if not reply.text.strip():
        raise BadReply("The model's reply was empty.", "Try again, or choose another model.")
    return reply.text


def is_looping(text: str) -> bool:
    return len(text) > _LOOP_CHARACTERS * 4 and text.count(text[-_LOOP_CHARACTERS:]) >= 4


def code_block(text: str, *, may_nest: bool = False) -> str:
    """The first fenced block, or all the text if it has no fence. A stop word eats the closing
    fence, so it may be missing."""
    opening = _OPENING_FENCE.search(text)
    if not opening:
        return text.strip("\n")
    body = text[opening.end() :]
    closings = list(re.finditer(rf"^[ \t]*{opening[1]}[ \t]*$", body, re.MULTILINE))
    if closings:
        body = body[: closings[-1 if may_nest else 0].start()]
    return body.rstrip("\n")


def unwrapped(text: str) -> str:
    """Prose without the line that announces it, and without a fence or quotes around it."""
    text = re.sub(r"\A(?:Sure|Certainly|Here(?: is|'s| are))\b[^\n]*:\s*\n", "", text.strip())
    text = code_block(text, may_nest=True) if text.startswith("```") else text
    return re.sub(r'\A"([^"]*)"\Z', r"\1", text.strip())


def with_spacing_of(old: str, new: str) -> str:
    """Take back a rewrite's stray changes of spacing, unless those are all that it changed."""
    before, after = (re.findall(r"\n[ \t]*|[ \t]+|\w+|.", text) for text in (old, new))
    kept: list[str] = []
    for tag, a, b, c, d in difflib.SequenceMatcher(None, before, after, False).get_opcodes():
        gone, come = before[a:b], after[c:d]
        if tag == "replace" and len(gone) == len(come):
            come = [g if not (g + n).strip(" \t") else n for g, n in zip(gone, come, strict=True)]
        kept += come
    return new if "".join(kept) == old else "".join(kept)


def numbers_in(text: str) -> list[float]:
    return [float(number.replace(",", "")) for number in _NUMBER.findall(text)]


def conclusion(reasoning: str) -> str:
    """The last line that has a figure in it, without typesetting commands."""
    lines = [line for line in reasoning.splitlines() if line.strip()]
    last = next((line for line in reversed(lines) if re.search(r"\d", line)), "".join(lines[-1:]))
    last = re.sub(r"\$?\\(?:boxed|text)\{([^{}]*)\}\$?", r"\1", last)
    return " ".join(re.sub(r"\\[\[\]()]|\*\*|^#+", "", last).replace("\\$", "$").split())


def without_float_noise(text: str) -> str:
    """0.30000000000000004 is 0.3, and 18.0 alone is 18."""
    text = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text)
    noise = r"(?<![\w.])\d+\.\d*?(?:0{7,}|9{7,})\d{1,3}(?![\w.])"
    text = re.sub(noise, lambda match: f"{float(match[0]):.13g}", text)
    return re.sub(r"\A(-?\d+)\.0\Z", r"\1", text)
