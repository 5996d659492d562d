"""The text of a PDF, page by page."""

import threading

import pypdfium2

from thrice.documents import limits
from thrice.documents.decoding import with_plain_newlines
from thrice.documents.document import Document, Section
from thrice.errors import UnreadableFile
from thrice.text import count_of

_PDFIUM = threading.Lock()  # it is not thread-safe
_SOFT_HYPHENS = dict.fromkeys([0x00, 0x02, 0xAD, 0xFFFE])
_RECOGNISE = "Run text recognition (OCR) on it first."


def read_pdf(data: bytes, name: str) -> Document:
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as pdf:
                pages = [_read_page(page) for page in pdf]
        except pypdfium2.PdfiumError as error:
            if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
                raise UnreadableFile(f"{name} is encrypted.", limits.UNLOCK_IT) from error
            raise limits.damaged(name) from error
    sections = [Section(text, number) for number, text in enumerate(pages, 1) if text]
    scans = [number for number, text in enumerate(pages, 1) if text is None]
    if not scans:
        return Document(name, sections)
    if not sections:
        raise UnreadableFile(f"{name} is a scan: it holds pictures and no text.", _RECOGNISE)
    note = f"No text on {count_of(len(scans), 'scanned page')}, from page {scans[0]}. {_RECOGNISE}"
    return Document(name, sections, [note])


def _read_page(page: pypdfium2.PdfPage) -> str | None:
    """None for a page that is only a picture."""
    try:
        text = page.get_textpage().get_text_range().translate(_SOFT_HYPHENS).strip()
        if not text and any(page.get_objects(filter=[pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])):
            return None
        return with_plain_newlines(text)
    finally:
        page.close()
