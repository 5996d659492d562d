"""Bytes to text and back, keeping the encoding, its mark and the line ends."""

import codecs
import re
from dataclasses import dataclass
from pathlib import Path

from thrice.documents import limits
from thrice.documents.encodings import guess_encoding
from thrice.errors import InputError, UnreadableFile

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    "\ufeff".encode("gb18030"): "gb18030",
}
_CONTROL = re.compile(r"[\x00-\x06\x0e-\x19]")
_SAVE_AS_UTF8 = "Save it as UTF-8."


@dataclass(frozen=True)
class Decoded:
    text: str  # its lines end in \n, unless the file mixes line ends
    encoding: str = "utf-8"
    newline: str = "\n"
    mark: bytes = b""

    def encode(self, text: str) -> bytes:
        """`text` as this file would store it."""
        if self.newline != "\n":
            text = text.replace("\r\n", "\n").replace("\n", self.newline)
        try:
            return self.mark + text.encode(self.encoding)
        except UnicodeEncodeError as error:
            raise InputError(
                f"The file is in {self.encoding}, which has no {text[error.start]!r}.",
                "Leave that character out, or save the file as UTF-8 first.",
            ) from error


def read_text(path: Path) -> str:
    return decode_text(limits.read_bytes(path, limits.TEXT_BYTES), path.name).text


def decode_text(data: bytes, name: str = "") -> Decoded:
    name = name or "The file"
    binary = UnreadableFile(
        f"{name} is a binary file, not text.", "Save it as text, PDF, DOCX or XLSX."
    )
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    body = data[len(mark) :]
    encoding = _MARKS[mark] if mark else guess_encoding(body)
    if encoding is None:
        raise binary
    try:
        text = body.decode(encoding)
    except UnicodeDecodeError as error:
        line = body[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UnreadableFile(
            f"{name} is {encoding.upper()}, but line {line} is cut off or in another encoding.",
            _SAVE_AS_UTF8,
        ) from error
    if len(_CONTROL.findall(text, 0, 10_000)) > 1 + min(len(text), 10_000) // 50:
        raise binary
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableFile(
            f"{name} has binary data, a zero byte, on line {line}.", "If it is text, remove that."
        )
    newline = _newline(text)
    return Decoded(text.replace(newline, "\n"), encoding, newline, mark)


def _newline(text: str) -> str:
    """Mixed line ends are left as they are, so that an edit changes no other line."""
    returns, feeds = text.count("\r"), text.count("\n")
    if returns and returns == feeds == text.count("\r\n"):
        return "\r\n"
    return "\r" if returns and not feeds else "\n"


def with_plain_newlines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)
