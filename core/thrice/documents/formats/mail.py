"""Saved mail: one message (EML) or a mailbox (MBOX), with what is attached."""

import codecs
import email
import email.policy
import mimetypes
import re
from collections.abc import Iterator
from email.message import Message

from thrice.documents.decoding import decode_text, with_plain_newlines
from thrice.documents.document import Block, Section, under_headings
from thrice.documents.formats.marks import tidy
from thrice.documents.formats.source import Source
from thrice.documents.formats.webpage import page_blocks
from thrice.errors import UnreadableFile
from thrice.messages import msg
from thrice.secret_names import is_secret_name

_NEXT_MESSAGE = re.compile(rb"(?m)^From \S+ +\w{3} \w{3} .*\d{4}.*\n")

_FIELDS = ("From", "To", "Cc", "Date")
_SIGNATURES = ("application/pkcs7-signature", "application/x-pkcs7-signature")
_MEANT = {
    "ascii": "", "iso8859-1": "cp1252", "gb2312": "gb18030", "gbk": "gb18030",
    "euc_kr": "cp949", "shift_jis": "cp932",
}  # fmt: skip


def read_mail(data: bytes, source: Source) -> list[Section]:
    """All of a message is cited by the line on which it starts."""
    data = data.removeprefix(b"\xef\xbb\xbf")
    if length := re.match(rb"(\d{1,12}) *\n", data):  # Apple Mail's, before its own data
        data = data[length.end() :][: int(length[1])]
    is_mailbox = data.startswith(b"From ")
    sections, line = [], 1
    for written in _NEXT_MESSAGE.split(data) if is_mailbox else [data]:
        if written.strip():
            content = re.sub(rb"(?m)^>(>*From )", rb"\1", written) if is_mailbox else written
            message = email.message_from_bytes(content.lstrip(), policy=email.policy.default)
            sections += under_headings([b._replace(line=line) for b in _message(message, source)])
            line += written.count(b"\n") + 1
    return sections


def _message(message: Message, source: Source, level: int = 1) -> Iterator[Block]:
    if subject := _field(message, "Subject"):
        yield Block(subject, 0, level)
    for name in _FIELDS:
        if value := _field(message, name):
            yield Block(f"{name}: {value}", 0)
    yield from _part(message, source, level)


def _field(message: Message, name: str) -> str:
    try:
        value = str(message.get(name, ""))
    except (IndexError, AttributeError, ValueError, TypeError):  # a malformed address or date
        value = next((raw for key, raw in message.raw_items() if key.title() == name), "")
    return tidy(value.encode(errors="surrogateescape").decode(errors="replace"))


def _part(part: Message, source: Source, level: int) -> Iterator[Block]:
    kind, name = part.get_content_type(), part.get_filename()
    if part.is_multipart():
        parts = [inner for inner in part.get_payload() if isinstance(inner, Message)]
        if kind == "multipart/alternative":
            # The last is the fullest, and its plain twin has often lost a table's columns.
            bodies = [inner for inner in parts if inner.get_content_type() != "text/calendar"]
            parts = bodies[-1:] + [inner for inner in parts if inner not in bodies]
        read = _message if kind.startswith("message/") else _part
        for inner in parts:
            yield from read(inner, source, level + (read is _message))
        return
    content = part.get_payload(decode=True)
    if not isinstance(content, bytes) or not content or kind in _SIGNATURES:
        return
    if kind.startswith("text/") and not name:
        yield from _body(part, content, source) if kind != "text/css" else ()
        return
    name = tidy(name or f"attachment{mimetypes.guess_extension(kind) or ''}")
    if kind.startswith("image/") and part.get_content_disposition() != "attachment":
        from thrice.documents.pages.pictures import picture_blocks

        yield from picture_blocks(content, source)
        return
    yield Block(f"Attachment: {name}", 0, level + 1)
    if is_secret_name(name):
        source.note(
            msg("The attachment {name} was not read, as its name suggests secrets.", name=name)
        )
    else:
        yield from source.inner(content, name, 0)


def _body(part: Message, content: bytes, source: Source) -> list[Block]:
    is_page, label = part.get_content_subtype() == "html", part.get_content_charset("us-ascii")
    if encoding := _declared(label):
        text = content.decode(encoding, "replace")
        if "\ufffd" in text:
            source.note(
                msg(
                    "A message says that it is {label}, but some of its letters are not.",
                    label=label,
                )
            )
    else:
        try:
            decoded = decode_text(content, "A message", is_page)
        except UnreadableFile as error:
            source.note(error.cause)
            return []
        source.note(decoded.note)
        text = decoded.text
    if is_page:
        return page_blocks(text)
    return [Block(line, 0) for line in with_plain_newlines(text).strip().split("\n")]


def _declared(label: str) -> str:
    """The codec that mail programs mean by a label. ASCII is what they say when they don't know."""
    try:
        name = codecs.lookup(label).name
        b"a".decode(name, "replace")  # base64 and its like are codecs too
    except (LookupError, ValueError):
        return ""
    return _MEANT.get(name, name)
