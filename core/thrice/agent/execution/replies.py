"""Taking what was asked for out of a model's reply."""

import difflib
import re

from thrice.errors import BadReply
from thrice.messages import msg
from thrice.models.base import Reply

_LOOP_CHARACTERS = 100
_FENCE = re.compile(r"^[ \t]*`{3,}(\w*)[^`\n]*$", re.MULTILINE)


def finished_text(reply: Reply) -> str:
    if reply.cut_off:
        raise BadReply(
            msg("The model's reply was cut off, as it grew too long or repeated itself."),
            msg("Ask for less at a time, or raise the setting context_tokens."),
        )
    if not reply.text.strip():
        raise BadReply(
            msg("The model's reply was empty."), msg("Try again, or choose another model.")
        )
    return reply.text


def is_looping(text: str) -> bool:
    return len(text) > _LOOP_CHARACTERS * 4 and text.count(text[-_LOOP_CHARACTERS:]) >= 4


def joined(start: str, rest: str) -> str:
    """Told to go on, a model may open its code block again, or repeat its last words."""
    if len(_FENCE.findall(start)) % 2 and (again := re.match(r"\s*```\w+\n", rest)):
        rest = rest[again.end() :]
    overlaps = (size for size in range(min(len(rest), 300), 7, -1) if start.endswith(rest[:size]))
    return start + rest[next(overlaps, 0) :]


def code_block(text: str) -> tuple[str, str]:
    """The first fenced block and its language, or all the text if it has no fence. A stop word
    eats the closing fence, so it may be missing."""
    if not (fences := list(_FENCE.finditer(text))):
        return text.strip("\n"), ""
    end = fences[1].start() if len(fences) > 1 else len(text)
    return text[fences[0].end() : end].strip("\n"), fences[0][1].lower()


def file_text(reply: str, before: str = "", *, is_prose: bool = False) -> str:
    """A file's new text, which may hold fences of its own and may come without one around it."""
    fences = list(_FENCE.finditer(reply))
    lead = reply[: fences[0].start()].strip() if fences else ""
    announces = "\n" not in lead and lead.endswith(":") and lead not in before
    if not fences or (lead and is_prose and not announces):
        return reply.strip("\n")
    own = len(_FENCE.findall(before))
    if not (own or is_prose):
        return code_block(reply)[0]
    is_closed = (len(fences) - 1 - own) % 2 == 1
    return reply[fences[0].end() : fences[-1].start() if is_closed else None].strip("\n")


def unwrapped(text: str) -> str:
    """Prose without the line that announces it, and without a fence or quotes around it."""
    text = re.sub(r"\A(?:Sure|Certainly|Here(?: it| is|'s| are))\b[^\n]*:\s*\n", "", text.strip())
    text = file_text(text, is_prose=True) if text.startswith("```") else text
    return re.sub(r'\A"([^"]*)"\Z', r"\1", text.strip())


def field(text: str, label: str) -> str | None:
    """What follows the last `label:` on its line, or on the next if that is empty."""
    found = re.findall(rf"(?im)(?:^|[.!?\"] )[#* ]*(?:final )?{label}[* ]*[:：][*\s]*(.+)", text)
    return found[-1].strip("* ") if found else None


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


def conclusion(reasoning: str) -> str:
    """The stated answer, or else the last line with a figure, without typesetting commands."""
    lines = [line for line in reasoning.splitlines() if line.strip()]
    last = next((line for line in reversed(lines) if re.search(r"\d", line)), "".join(lines[-1:]))
    last = field(reasoning, "Answer") or last
    last = re.sub(r"\$?\\(?:boxed|text)\{([^{}]*)\}\$?", r"\1", last)
    return " ".join(re.sub(r"\\[\[\]()]|\*\*|^#+", "", last).replace("\\$", "$").split())


def without_float_noise(text: str) -> str:
    """0.30000000000000004 is 0.3, and 18.0 alone is 18."""
    text = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", text)
    noise = r"(?<![\w.])\d+\.\d*?(?:0{7,}|9{7,})\d{1,3}(?![\w.])"
    text = re.sub(noise, lambda match: f"{float(match[0]):.13g}", text)
    return re.sub(r"\A(-?\d+)\.0\Z", r"\1", text)
