"""Any supported file as a Document."""

import importlib
import io
import re
from pathlib import Path

from thrice.documents import limits
from thrice.documents.decoding import decode_text, with_plain_newlines
from thrice.documents.document import Document, Passage, Section
from thrice.documents.formats.plain import text_sections
from thrice.documents.formats.source import Source
from thrice.documents.sheets.opening import DATABASES, DELIMITED, SQLITE, WORKBOOKS, table_bytes
from thrice.errors import NoText, UnreadableFile
from thrice.messages import msg, sentences
from thrice.progress import OnProgress, ignore_progress

_PICTURES = (".png", ".jpg", ".jpeg", ".tif", ".tiff", ".heic", ".heif", ".webp", ".bmp")
_WEBPAGES = (".html", ".htm", ".xhtml")
# Each reader is imported when it is needed, as most bring a library with them.
_READERS = {
    suffix: reader
    for reader, suffixes in {
        "pages.pdf.read_pdf": (".pdf",),
        "pages.pictures.read_picture": _PICTURES,
        "formats.word.read_word": (".docx", ".docm", ".dotx"),
        "formats.slides.read_slides": (".pptx", ".pptm", ".ppsx"),
        "formats.opendocument.read_opendocument": (".odt", ".odp"),
        "formats.richtext.read_richtext": (".rtf",),
        "formats.epub.read_epub": (".epub",),
        "formats.mail.read_mail": (".eml", ".mbox", ".mht", ".mhtml"),
        "formats.webpage.read_webpage": _WEBPAGES,
        "formats.spreadsheet.read_spreadsheet": (*DELIMITED, *WORKBOOKS, *DATABASES),
    }.items()
    for suffix in suffixes
}
# These hold whatever a file is called: a DOC is often RTF, and a mailbox has no ending.
_SIGNATURES = {
    ".pdf": re.compile(rb"%PDF-\d"),
    ".rtf": re.compile(rb"\{\\rtf"),
    ".db": re.compile(SQLITE),
    ".mbox": re.compile(rb"From \S+ +\w{3} \w{3} .*\d{4}.*\n[\w-]+:"),
    ".eml": re.compile(rb"(?i)(?:\d+ *\n)?(?:[\w-]++:.*+\n(?:[ \t].*+\n)*+)*?MIME-Version: *1"),
}
_SAVE_AS = {
    ".doc": "DOCX", ".pages": "DOCX", ".numbers": "XLSX", ".ppt": "PPTX", ".msg": "EML",
    ".mobi": "EPUB",
}  # fmt: skip
_PICTURE_SIDE = 1800


def read_document(
    path: Path, on_progress: OnProgress = ignore_progress, cache: Path | None = None
) -> Document:
    """Parsed in this process. `DocumentReader` guards against a file that hangs or crashes it."""
    data = table_bytes(path) if is_packed(path) else limits.read_bytes(path, limits.TEXT_BYTES)
    source = Source(path.name, _parse, on_progress, cache)
    sections = _parse(data, source)
    if not any(section.text.strip() for section in sections):
        cause = sentences(msg("{name} holds no text.", name=path.name), *source.notes[:1])
        raise NoText(cause, msg("Check that it is the right file."))
    return Document(path.name, sections, source.notes, source.doubts)


def page_picture(path: Path, page: int = 1, turn: float = 0) -> bytes:
    """A page of a PDF or of a picture as a JPEG, set upright by its section's `turn`."""
    from PIL.Image import Resampling

    from thrice.documents.pages.pdf import pdf_picture
    from thrice.documents.pages.pictures import picture_page

    data = limits.read_bytes(path, limits.FILE_BYTES)
    with limits.parsing(path.name):
        picture = (picture_page if is_picture(path) else pdf_picture)(data, path.name, page)
    picture.thumbnail((_PICTURE_SIDE, _PICTURE_SIDE * 3 // 2))
    picture = picture.rotate(turn, Resampling.BICUBIC, expand=True, fillcolor="white")
    picture.save(saved := io.BytesIO(), "JPEG", quality=90)
    return saved.getvalue()


def is_packed(path: Path | str) -> bool:
    """True for the formats that cannot be read or written as plain text."""
    suffix = Path(path).suffix.lower()
    return suffix in _READERS and suffix not in (*DELIMITED, *_WEBPAGES)


def is_picture(path: Path | str) -> bool:
    """A photo or a scan, whose text takes seconds to recognise."""
    return Path(path).suffix.lower() in _PICTURES


def split_text(text: str, max_tokens: int, name: str = "") -> list[Passage]:
    """The ending of `name` says whether the text is Markdown or code."""
    return Document(name, text_sections(with_plain_newlines(text), name)).passages(max_tokens)


def _parse(data: bytes, source: Source) -> list[Section]:
    name = source.name
    if not data:
        raise limits.empty(name)
    suffix = next((s for s, start in _SIGNATURES.items() if start.match(data)), source.suffix)
    if suffix in _SAVE_AS:
        raise UnreadableFile(
            msg("{name} is in a format that Thrice does not read.", name=name),
            msg("Save it as {kind}.", kind=_SAVE_AS[suffix]),
        )
    if suffix not in _READERS:
        decoded = decode_text(data, name)
        source.note(decoded.note)
        return text_sections(with_plain_newlines(decoded.text), name)
    module, _, function = _READERS[suffix].rpartition(".")
    read = getattr(importlib.import_module(f"thrice.documents.{module}"), function)
    with limits.parsing(name):
        sections: list[Section] = read(data, source)
    return sections
