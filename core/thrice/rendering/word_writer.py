"""Blocks as a Word file, in Word's own styles, so that its outline and its lists work."""

import io
import re
from datetime import UTC, datetime
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm, Pt, RGBColor

from thrice.rendering.blocks import Block, Picture, Span, Table, Text, title_of

_WIDTH, _HEIGHT = 453, 620  # of the text on a page, in points
_DARK = "24487A"


def word_bytes(blocks: list[Block]) -> bytes:
    document: Any = docx.Document()
    _set_up(document, title_of(blocks))
    lists: dict[int, int] = {}  # the numbering that each depth is at
    after_table = False
    for block in blocks:
        if isinstance(block, Table):
            if after_table:  # Word would join the two
                document.add_paragraph()
            _add_table(document, block)
        else:
            paragraph = document.add_paragraph()
            if isinstance(block, Text):
                _fill(document, paragraph, block, lists)
            elif isinstance(block, Picture):
                _add_picture(paragraph, block)
            else:
                borders = _add(paragraph._p.get_or_add_pPr(), "pBdr")
                _add(borders, "bottom", val="single", sz="6", color="C5CBD3")
            if after_table:
                paragraph.paragraph_format.space_before = Pt(14)
        after_table = isinstance(block, Table)
    stream = io.BytesIO()
    document.save(stream)
    return stream.getvalue()


def _add(parent: Any, name: str, **attributes: str) -> Any:
    element = OxmlElement(f"w:{name}", {qn(f"w:{k}"): v for k, v in attributes.items()})
    parent.append(element)
    return element


def _set_up(document: Any, title: str) -> None:
    properties, section, styles = document.core_properties, document.sections[0], document.styles
    properties.title, properties.author, properties.comments = title, "", ""
    properties.created = properties.modified = datetime.now(UTC)
    section.page_width, section.page_height = Mm(210), Mm(297)
    section.left_margin = section.right_margin = Mm(25)
    styles["Normal"].font.name, styles["Normal"].font.size = "Calibri", Pt(11)
    styles["Normal"].paragraph_format.space_after = Pt(8)
    styles["Normal"].paragraph_format.line_spacing = 1.1
    for level, size in enumerate((20, 15, 12.5, 11, 11, 11), 1):
        heading = styles[f"Heading {level}"]
        heading.font.size, heading.font.color.rgb = Pt(size), RGBColor.from_string(_DARK)
        heading.paragraph_format.space_before = Pt(14)
        heading.paragraph_format.space_after = Pt(6)
    styles["Quote"].paragraph_format.left_indent = Pt(24)
    cells = styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH)
    cells.base_style, cells.font.size = styles["Normal"], Pt(10)
    cells.paragraph_format.space_before = cells.paragraph_format.space_after = Pt(3)
    for mode in document.settings.element.xpath(".//w:compatSetting[@w:name='compatibilityMode']"):
        mode.set(qn("w:val"), "15")


def _fill(document: Any, paragraph: Any, block: Text, lists: dict[int, int]) -> None:
    if block.kind == "heading":
        paragraph.style = f"Heading {block.level}"
    elif block.kind == "item":
        depth = f" {min(block.level, 3)}" if block.level > 1 else ""
        paragraph.style = ("List Bullet" if block.number is None else "List Number") + depth
        if block.number is not None:
            if block.starts_list:
                lists[block.level] = _restart(document, paragraph.style, block.number)
            numbering = paragraph._p.get_or_add_pPr().get_or_add_numPr()
            numbering.get_or_add_ilvl().val = 0
            numbering.get_or_add_numId().val = lists[block.level]
    elif block.kind == "quote":
        paragraph.style = "Quote"
    elif block.level:
        paragraph.paragraph_format.left_indent = Pt(18 * block.level)
    _add_spans(paragraph, block.spans)


def _restart(document: Any, style: Any, start: int) -> int:
    """A numbering of its own, or each list would count on from the one before."""
    numberings = document.part.numbering_part.element
    shared = numberings.num_having_numId(style.element.pPr.numPr.numId.val)
    own = numberings.add_num(shared.abstractNumId.val)
    own.add_lvlOverride(ilvl=0).add_startOverride(start)
    return int(own.numId)


def _add_spans(paragraph: Any, spans: list[Span], bold: bool = False) -> None:
    for span in (span for span in spans if span.text):
        run = paragraph.add_run(span.text)
        run.bold, run.italic = span.bold or bold or None, span.italic or None
        run.font.strike = span.struck or None
        if span.code:
            run.font.name, run.font.size = "Consolas", Pt(9.5)
        if span.link:
            run.underline, run.font.color.rgb = True, RGBColor.from_string("1A5FB4")
            target = paragraph.part.relate_to(span.link, RELATIONSHIP_TYPE.HYPERLINK, True)
            link = _add(paragraph._p, "hyperlink")
            link.set(qn("r:id"), target)
            link.append(run._r)
        if re.search(r"[\u4e00-\u9fff]", span.text) and not re.search("[\u3040-\u30ff]", span.text):
            # The template's own East Asian font is a Japanese one.
            properties = run._r.get_or_add_rPr()
            properties.get_or_add_rFonts().set(qn("w:eastAsia"), "Microsoft YaHei")
            _add(properties, "lang", eastAsia="zh-CN")


def _add_picture(paragraph: Any, picture: Picture) -> None:
    width, height = picture.size(_WIDTH, _HEIGHT)
    shape = paragraph.add_run().add_picture(str(picture.path), Pt(width), Pt(height))
    shape._inline.docPr.set("descr", picture.description)
    paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER


def _add_table(document: Any, block: Table) -> None:
    table = document.add_table(0, len(block.alignments), "Table Grid")
    table.autofit = False
    borders = OxmlElement("w:tblBorders")
    table._tbl.tblPr.find(qn("w:tblLayout")).addprevious(borders)
    for side in ("top", "left", "bottom", "right", "insideH", "insideV"):
        _add(borders, side, val="single", sz="4", color="C5CBD3")
    for column, width in zip(table.columns, block.widths(_WIDTH), strict=True):
        column.width = Pt(width)
    style = document.styles["Table Text"].style_id
    for number, cells in enumerate(block.rows):
        row = table.add_row()
        if not number:
            _add(row._tr.get_or_add_trPr(), "tblHeader")
        for cell, spans, alignment in zip(row.cells, cells, block.alignments, strict=True):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style
            paragraph.alignment = getattr(WD_ALIGN_PARAGRAPH, alignment.upper())
            _add_spans(paragraph, spans, bold=not number)
            if not number:
                _add(cell._tc.get_or_add_tcPr(), "shd", val="clear", color="auto", fill="E8EEF6")
