"""Bytes to text and back, keeping the encoding, its mark and the line ends."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from thrice.documents import limits
from thrice.errors import InputError, UnreadableFile
from thrice.messages import msg

# What computers save in. With every ISO, DOS and Mac set, more short notes are misread.
_ENCODINGS = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32",
    "cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258",
    "cp874", "cp932", "cp949", "euc_jp", "gb18030", "big5", "iso8859-2", "mac_roman",
)  # fmt: skip
# Colours in a log, page breaks and DOS's end of file, for which chardet calls a file binary.
_WITHOUT_CONTROLS = bytes.maketrans(b"\a\b\v\f\x1a\x1b\x1c\x1d\x1e\x1f\x7f", b" " * 11)
_CONFIDENT = 0.2
_MARK = "\ufeff"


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
                msg(
                    "The file is in {encoding}, which has no {character!r}.",
                    encoding=self.encoding,
                    character=error.object[error.start],
                ),
                msg("Leave that character out, or save the file as UTF-8 first."),
            ) from error
        return b"".join([self.mark, *parts])


def read_text(path: Path) -> str:
    return decode_text(limits.read_bytes(path, limits.TEXT_BYTES), path.name).text


def decode_text(data: bytes, name: str = "", is_page: bool = False) -> Decoded:
    """chardet says which encoding it is. A web page may declare any that there is."""
    import chardet

    name = name or msg("The file")
    guesses = chardet.detect_all(
        data.translate(_WITHOUT_CONTROLS),
        ignore_threshold=True,
        max_bytes=len(data) or 1,
        include_encodings=None if is_page else _ENCODINGS,
        prefer_superset=is_page,
        compat_names=False,
    )
    # A lone £ or é is no evidence for anything, and then Western is likeliest.
    guess = max(guesses, key=lambda g: g["confidence"] + 0.015 * (g["encoding"] == "cp1252"))
    if not guess["encoding"]:
        raise UnreadableFile(
            msg("{name} is a binary file, not text.", name=name),
            msg("Save it as text, PDF, DOCX or XLSX."),
        )
    encoding = _for_writing(guess["encoding"], data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise UnreadableFile(
            msg(
                "{name} is {encoding}, but line {line} is cut off or in another encoding.",
                name=name,
                encoding=encoding.upper(),
                line=line,
            ),
            msg("Save it as UTF-8."),
        ) from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise UnreadableFile(
            msg("{name} has binary data, a zero byte, on line {line}.", name=name, line=line),
            msg("If it is text, remove that."),
        )
    note = ""
    if guess["confidence"] < _CONFIDENT and encoding != "utf-8":
        note = msg(
            "The encoding was taken to be {encoding}. If letters look wrong, save it as UTF-8.",
            encoding=encoding,
        )
    mark = _MARK.encode(encoding) if text.startswith(_MARK) else b""
    text, body = text.removeprefix(_MARK), data[len(mark) :]
    spellings = {}
    if not encoding.startswith("utf") and text.encode(encoding, "replace") != body:
        spellings = {line.decode(encoding, "replace"): line for line in body.splitlines()}
    newline = _newline(text)
    return Decoded(text.replace(newline, "\n"), encoding, newline, mark, note, spellings)


def _for_writing(encoding: str, data: bytes) -> str:
    """The codec that keeps the file's byte order, and has room for what an edit adds to ASCII."""
    if encoding in ("utf-16", "utf-32"):
        return encoding + ("-le" if data.startswith(b"\xff") else "-be")
    return "utf-8" if encoding in ("ascii", "utf-8-sig") else encoding


def _newline(text: str) -> str:
    """Mixed line ends are left as they are, so that an edit changes no other line."""
    returns, feeds = text.count("\r"), text.count("\n")
    if returns and returns == feeds == text.count("\r\n"):
        return "\r\n"
    return "\r" if returns and not feeds else "\n"


def with_plain_newlines(text: str) -> str:
    return re.sub(r"\r+\n|\r", "\n", text)
