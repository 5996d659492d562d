"""Bytes to text and back, keeping the encoding, its mark and the line ends."""

import codecs
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from thrice.documents import limits
from thrice.errors import InputError, UnreadableFile

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
# Pages and mail that declare the first are written in the second.
_SUPERSETS = {"iso8859-1": "cp1252", "ascii": "utf-8", "gb2312": "gb18030", "gbk": "gb18030"}
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")
_CONFIDENT = 0.2
_WESTERN_LEAD = 0.015  # a lone £ or µ is no evidence for anything, and then Western is likeliest


@dataclass(frozen=True)
class Decoded:
    text: str  # its lines end in \n, unless the file mixes line ends
    encoding: str = "utf-8"
    newline: str = "\n"
    mark: bytes = b""
    note: str = ""  # names the encoding, if that is a weak guess
    # Shift JIS and Big5 have two codes for some characters. These lines use the rarer.
    spellings: Mapping[str, bytes] = field(default_factory=dict, compare=False)

    def encode(self, text: str) -> bytes:
        """`text` as this file would store it."""
        if self.newline != "\n":
            text = text.replace("\r\n", "\n").replace("\n", self.newline)
        lines = re.split(r"([\r\n])", text) if self.spellings else [text]
        try:
            parts = [self.spellings.get(line) or line.encode(self.encoding) for line in lines]
        except UnicodeEncodeError as error:
            raise InputError(
                f"The file is in {self.encoding}, which has no {error.object[error.start]!r}.",
                "Leave that character out, or save the file as UTF-8 first.",
            ) from error
        return b"".join([self.mark, *parts])


def read_text(path: Path) -> str:
    return decode_text(limits.read_bytes(path, limits.TEXT_BYTES), path.name).text


def decode_text(data: bytes, name: str = "", declared: str = "utf-8") -> Decoded:
    """A byte-order mark decides, then `declared` if the bytes fit it, and then chardet."""
    name = name or "The file"
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    body = data[len(mark) :]
    encoding, confidence = (_MARKS[mark], 1.0) if mark else _encoding(body, declared)
    try:
        text = body.decode(encoding or "latin-1")
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UnreadableFile(
            f"{name} is {encoding.upper()}, but line {line} is cut off or in another encoding.",
            "Save it as UTF-8.",
        ) from error
    is_binary = len(_CONTROL.findall(text, 0, 10_000)) > 1 + min(len(text), 10_000) // 50
    if "\0" in text and not is_binary:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableFile(
            f"{name} has binary data, a zero byte, on line {line}.", "If it is text, remove that."
        )
    if is_binary or not encoding:
        raise UnreadableFile(
            f"{name} is a binary file, not text.", "Save it as text, PDF, DOCX or XLSX."
        )
    note = ""
    if confidence < _CONFIDENT:
        note = f"The encoding was taken to be {encoding}. If letters look wrong, save it as UTF-8."
    spellings = {}
    if not encoding.startswith("utf") and text.encode(encoding, "replace") != body:
        spellings = {line.decode(encoding, "replace"): line for line in body.splitlines()}
    newline = _newline(text)
    return Decoded(text.replace(newline, "\n"), encoding, newline, mark, note, spellings)


def _encoding(body: bytes, declared: str) -> tuple[str, float]:
    with suppress(LookupError, ValueError):
        encoding = codecs.lookup(declared).name
        encoding = _SUPERSETS.get(encoding, encoding)
        if "\0" not in body.decode(encoding) and not encoding.startswith(("utf-16", "utf-32")):
            return encoding, 1.0
    import chardet

    guesses = chardet.detect_all(
        body,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        max_bytes=len(body) or 1,
        prefer_superset=True,
        compat_names=False,
    )
    best = max(guesses, key=lambda g: g["confidence"] + _WESTERN_LEAD * (g["encoding"] == "cp1252"))
    return best["encoding"] or "", best["confidence"]


def _newline(text: str) -> str:
    """Mixed line ends are left as they are, so that an edit changes no other line."""
    returns, feeds = text.count("\r"), text.count("\n")
    if returns and returns == feeds == text.count("\r\n"):
        return "\r\n"
    return "\r" if returns and not feeds else "\n"


def with_plain_newlines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)
