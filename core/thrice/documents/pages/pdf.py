"""The text of a PDF, page by page. What a page holds only as a picture is recognised."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager

import pypdfium2
from PIL.Image import Image
from pypdfium2 import raw

from thrice.documents import limits
from thrice.documents.document import Block, Box, Section
from thrice.documents.formats import marks
from thrice.documents.formats.paragraphs import page_section
from thrice.documents.formats.source import Source
from thrice.documents.pages.lines import Layout
from thrice.documents.pages.pdf_text import PageText
from thrice.documents.pages.scans import scanned_section, show_progress
from thrice.messages import msg
from thrice.secret_names import is_secret_name

_PDFIUM = threading.RLock()  # it is not thread-safe
_PIXELS = 5_000_000  # A4 at about 230 dots an inch
_PICTURE_SHARE = 0.1  # of the page; less is a logo
_A_STAMP = 400  # characters; a picture with more on top of it is a background
_ILLUSTRATED_PAGES = 3  # a pasted receipt is worth the wait, and a book of maps is not


def read_pdf(data: bytes, source: Source) -> list[Section]:
    sections = []
    layout = Layout(source.note)
    with _opened(data, source.name) as pdf:
        if pdf.get_formtype() == raw.FORMTYPE_XFA_FULL:
            source.note(
                msg("It is an XFA form, whose fields were not read. Print it to PDF first.")
            )
        illustrated = []
        for number in range(1, len(pdf) + 1):
            with closing(pdf[number - 1]) as page:
                text = PageText(pdf, page)
                is_garbled = _is_garbled(text)
                if (text.pieces or text.comments) and not is_garbled:
                    sections.append(_printed(text, layout, number, source))
                share = _unread_share(page, text)
                characters = sum(len(piece.text) for piece in text.pieces)
            if is_garbled or (share and not characters) or (share > 0.5 and characters < _A_STAMP):
                sections.append(_recognised(pdf, number, layout, source, is_garbled))
                if not sections[-1].text:
                    source.note(
                        msg(
                            "Page {number} is a scan or a picture with no legible text.",
                            number=number,
                        )
                    )
            elif share >= _PICTURE_SHARE:
                illustrated.append(number)
        if len(illustrated) > _ILLUSTRATED_PAGES:
            source.note(
                msg(
                    "The pictures on {count} pages, from page {page}, were not searched for text.",
                    count=len(illustrated),
                    page=illustrated[0],
                )
            )
        else:
            sections += [
                _recognised(pdf, number, Layout(source.note), source) for number in illustrated
            ]
        sections.sort(key=lambda section: section.page or 0)
        for index in range(pdf.count_attachments()):
            sections.append(page_section(_attached(pdf.get_attachment(index), source), None))
    return [section for section in sections if section.text]


def pdf_picture(data: bytes, name: str, number: int) -> Image:
    with _opened(data, name) as pdf, closing(pdf[number - 1]) as page:
        return _rendered(page, with_text=True)


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[pypdfium2.PdfDocument]:
    with _PDFIUM:
        try:
            with pypdfium2.PdfDocument(data) as pdf:
                pdf.init_forms()
                yield pdf
        except pypdfium2.PdfiumError as error:
            if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
                raise limits.encrypted(name) from error
            raise


def _printed(text: PageText, layout: Layout, number: int, source: Source) -> Section:
    section = layout.section([piece for piece in text.pieces if piece.text], number, text.size)
    if marks.UNKNOWN_SIGN in section.text:
        source.note(marks.UNKNOWN_SIGNS)
    lines = [*filter(None, [section.text]), *(piece.text for piece in text.comments)]
    return section._replace(
        text="\n".join(lines),
        headers=section.headers and [*section.headers, *[""] * len(text.comments)],
        boxes=[*section.boxes, *[(0, 0, 0, 0)] * len(text.comments)],
        turn=text.turn,
    )


def _recognised(
    pdf: pypdfium2.PdfDocument, number: int, layout: Layout, source: Source, with_text: bool = False
) -> Section:
    show_progress(source, number, len(pdf))
    with closing(pdf[number - 1]) as page:
        picture = _rendered(page, with_text)
    return scanned_section(picture, number, layout, source)


def _attached(attachment: pypdfium2.PdfAttachment, source: Source) -> list[Block]:
    name = attachment.get_name()
    try:
        data = b"" if is_secret_name(name) else bytes(attachment.get_data())
    except pypdfium2.PdfiumError:
        data = b""
    if not data:
        source.note(msg("The attachment {name} was not read.", name=name))
    blocks = source.inner(data, name, 0) if data else []
    return [Block(f"Attachment: {name}", 0), *blocks] if blocks else []


def _is_garbled(text: PageText) -> bool:
    """A font may draw the right letters without saying which they are."""
    printed = "".join(piece.text for piece in text.pieces).replace(" ", "")
    unknown = sum(c == marks.UNKNOWN_SIGN or "\ue000" <= c <= "\uf8ff" for c in printed)
    return unknown > max(5, len(printed) / 5)


def _unread_share(page: pypdfium2.PdfPage, text: PageText) -> float:
    """How much of the page is pictures, or outlines, that its text does not account for."""
    area, outlines = 0.0, 0
    for drawn in page.get_objects():
        if drawn.type == raw.FPDF_PAGEOBJ_PATH:
            outlines += raw.FPDFPath_CountSegments(drawn)
        elif drawn.type == raw.FPDF_PAGEOBJ_IMAGE:
            left, top, right, bottom = box = text.box(*_bounds(drawn))
            over = sum(len(piece.text) for piece in text.pieces if _is_inside(piece[1:5], box))
            area += (right - left) * (bottom - top) * (over < _A_STAMP)
        elif drawn.type == raw.FPDF_PAGEOBJ_TEXT and _is_invisible(drawn):
            return 0  # it has been recognised before
    is_drawn = outlines > 100 and sum(len(piece.text) for piece in text.pieces) < 40
    return max(area / (text.size[0] * text.size[1]), _PICTURE_SHARE * is_drawn)


def _bounds(drawn: pypdfium2.PdfObject) -> Box:
    bounds: Box = drawn.get_bounds()
    while drawn := drawn.container:
        bounds = drawn.get_matrix().on_rect(*bounds)
    return bounds


def _is_inside(inner: Box, outer: Box) -> bool:
    return outer[0] <= inner[0] <= outer[2] and outer[1] <= inner[1] <= outer[3]


def _is_invisible(drawn: pypdfium2.PdfObject) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(drawn) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _rendered(page: pypdfium2.PdfPage, with_text: bool) -> Image:
    """Without the text that has been read, nothing is read twice."""
    for drawn in () if with_text else page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFPageObj_SetIsActive(drawn, False)
    width, height = page.get_size()
    scale = min(300 / 72, (_PIXELS / max(1, width * height)) ** 0.5)
    with closing(page.render(scale, may_draw_forms=with_text, draw_annots=with_text)) as bitmap:
        picture: Image = bitmap.to_pil().convert("RGB")
    return picture
