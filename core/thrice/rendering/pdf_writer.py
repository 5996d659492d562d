"""Blocks as a PDF, with its fonts inside it."""

import io
import threading
from functools import cache
from html import escape
from itertools import groupby
from typing import Any
from unicodedata import bidirectional, east_asian_width

from reportlab import platypus
from reportlab.lib.colors import HexColor
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

from thrice.errors import InputError
from thrice.messages import msg
from thrice.rendering import font_search
from thrice.rendering.blocks import Block, Picture, Span, Table, Text, title_of, words_of

_MARGIN = 64
_WIDTH, _HEIGHT = A4[0] - 2 * _MARGIN - 12, 620  # a frame has 6 points of padding
_LINE = HexColor("#C5CBD3")
_SIDES = {"left": 0, "center": 1, "right": 2}
# East Asian fonts that every PDF reader supplies, for a computer that has none to put in.
_STANDARD = {"STSong-Light": "gbk", "HeiseiKakuGo-W5": "cp932", "HYGothic-Medium": "euc_kr"}
_WRITING = threading.Lock()  # reportlab's fonts belong to the whole process


def pdf_bytes(blocks: list[Block]) -> bytes:
    stream = io.BytesIO()
    margins = dict.fromkeys(("leftMargin", "rightMargin", "topMargin", "bottomMargin"), _MARGIN)
    with _WRITING:
        _register_bundled()
        document = platypus.SimpleDocTemplate(
            stream, pagesize=A4, title=title_of(blocks), author="", subject="", **margins
        )
        document.build([*map(_flowable, blocks)], onLaterPages=_number_page)
    return stream.getvalue()


@cache
def _register_bundled() -> None:
    for family in ("DejaVuSans", "DejaVuSansMono"):
        names = [family + face for face in ("", "-Bold", "-Oblique", "-BoldOblique")]
        for name in names:
            pdfmetrics.registerFont(TTFont(name, str(font_search.BUNDLED / f"{name}.ttf")))
        pdfmetrics.registerFontFamily(family, *names)


@cache
def _embedded(font: font_search.Font) -> str | None:
    try:
        pdfmetrics.registerFont(TTFont(font.name, font.path))
    except TTFError:  # it has PostScript outlines, or may not be embedded
        return None
    pdfmetrics.registerFontFamily(font.name)
    return font.name


@cache
def _font_for(character: str) -> str | None:
    """None if the usual font will do."""
    if not font_search.beyond_bundled(character):
        return None
    for font in font_search.system_fonts():
        if character in font_search.characters_of(font.path) and (name := _embedded(font)):
            return name
    for name, encoding in _STANDARD.items():
        if character.encode(encoding, "ignore"):
            pdfmetrics.registerFont(UnicodeCIDFont(name))
            pdfmetrics.registerFontFamily(name)
            return name
    if character.isalpha():
        raise InputError(
            msg("No font on this computer has {character}.", character=character),
            msg("Install one, or make a Word file."),
        )
    return None


def _markup(span: Span) -> str:
    text = ""
    for font, characters in groupby(span.text, _font_for):
        part = escape("".join(characters).expandtabs(4))
        part = part.replace("  ", "&nbsp;&nbsp;") if span.code else part
        text += f'<font name="{escape(font)}">{part}</font>' if font else part
    text = text.replace("\n", "<br/>")
    for name, wanted in (("b", span.bold), ("i", span.italic), ("strike", span.struck)):
        text = f"<{name}>{text}</{name}>" if wanted else text
    if span.code:
        text = f'<font name="DejaVuSansMono" size="9">{text}</font>'
    return f'<a href="{escape(span.link)}" color="#1A5FB4">{text}</a>' if span.link else text


def _paragraph(spans: list[Span], size: float = 10, bullet: str | None = None, **look: Any) -> Any:
    words = words_of(spans)
    if any(bidirectional(character) in ("R", "AL") for character in words):
        raise InputError(
            msg("A PDF cannot be made of right-to-left text."), msg("Make a Word file.")
        )
    is_wide = any(east_asian_width(character) == "W" and character.isalpha() for character in words)
    look = {"fontName": "DejaVuSans", "bulletFontName": "DejaVuSans", **look}
    style = ParagraphStyle(
        "", fontSize=size, leading=size * 1.45, wordWrap="CJK" if is_wide else None, **look
    )
    return platypus.Paragraph("".join(map(_markup, spans)), style, bullet)


def _flowable(block: Block) -> Any:
    if isinstance(block, Text):
        return _text(block)
    if isinstance(block, Table):
        return _table(block)
    if isinstance(block, Picture):
        return platypus.Image(str(block.path), *block.size(_WIDTH, _HEIGHT))
    return platypus.HRFlowable(width="100%", color=_LINE, spaceBefore=8, spaceAfter=8)


def _text(block: Text) -> Any:
    spans, indent = block.spans, 20 * block.level
    if block.kind == "heading":
        size = (19, 14, 11.5, 10, 10, 10)[block.level - 1]
        look = {"fontName": "DejaVuSans-Bold", "textColor": HexColor("#24487A")}
        return _paragraph(spans, size, None, spaceBefore=14, spaceAfter=6, keepWithNext=1, **look)
    if block.kind == "item":
        bullet = "•◦▪"[(block.level - 1) % 3] if block.number is None else f"{block.number}."
        return _paragraph(
            spans, 10, bullet, leftIndent=indent + 2, bulletIndent=indent - 18, spaceAfter=3
        )
    look = {"leftIndent": indent, "spaceBefore": 7, "spaceAfter": 7}
    if block.kind == "quote":
        look |= {"leftIndent": indent + 20, "textColor": HexColor("#4A5560")}
    elif block.kind == "code":
        look |= {"backColor": HexColor("#F3F5F7"), "borderPadding": 4, "spaceBefore": 10}
    return _paragraph(spans, 10, None, **look)


def _table(block: Table) -> Any:
    size = 9 if len(block.alignments) <= 7 else 7
    rows = [
        [
            _paragraph(
                spans,
                size,
                alignment=_SIDES[side],
                fontName="DejaVuSans" if number else "DejaVuSans-Bold",
            )
            for spans, side in zip(row, block.alignments, strict=True)
        ]
        for number, row in enumerate(block.rows)
    ]
    style: list[Any] = [
        ("GRID", (0, 0), (-1, -1), 0.5, _LINE),
        ("BACKGROUND", (0, 0), (-1, 0), HexColor("#E8EEF6")),
        ("VALIGN", (0, 0), (-1, -1), "TOP"),
        *((side, (0, 0), (-1, -1), size - 4) for side in ("LEFTPADDING", "RIGHTPADDING")),
    ]
    widths = block.widths(_WIDTH)
    return platypus.LongTable(
        rows, widths, style=style, repeatRows=1, splitInRow=1, spaceBefore=6, spaceAfter=10
    )


def _number_page(canvas: Any, document: Any) -> None:
    canvas.setFont("DejaVuSans", 8)
    canvas.drawCentredString(A4[0] / 2, _MARGIN / 2, str(document.page))
