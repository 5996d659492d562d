"""The text of a DOCX file. Its pages depend on the printer, so paragraphs count as lines."""

import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from thrice.documents import limits
from thrice.documents.document import Block, Document, under_headings

_PARAGRAPH, _ROW, _CELL, _TEXT = qn("w:p"), qn("w:tr"), qn("w:tc"), qn("w:t")
_SIGNS = {qn(f"w:{tag}"): " " for tag in ("tab", "br", "cr", "p")} | {qn("w:noBreakHyphen"): "-"}
# Tracked deletions, and the second copy that Word keeps of a text box.
_UNSEEN = (qn("w:del"), qn("w:moveFrom"), "{*}Fallback")
_RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")
_NOTES = (RELATIONSHIP_TYPE.FOOTNOTES, RELATIONSHIP_TYPE.ENDNOTES)


def read_word(data: bytes, name: str) -> Document:
    limits.check_office_file(data, name)
    try:
        document = docx.Document(io.BytesIO(data))
        levels = {style.style_id: _heading_level(style.name or "") for style in document.styles}
        parts = [link.target_part for link in document.part.rels.values() if link.reltype in _NOTES]
        roots = [document.element.body, *(parse_xml(part.blob) for part in parts)]
        for root in roots:
            for unseen in list(root.iter(*_UNSEEN)):
                unseen.getparent().remove(unseen)
        found = [pair for root in roots for pair in _paragraphs(root, levels) if pair[0]]
    except MemoryError:
        raise
    except Exception as error:  # python-docx has no error type of its own
        raise limits.damaged(name) from error
    blocks = [Block(text, line, level) for line, (text, level) in enumerate(found, 1)]
    return Document(name, under_headings(blocks))


def _heading_level(style: str) -> int:
    kind, _, level = style.lower().partition(" ")
    return int(level) + 1 if kind == "heading" and level.isdigit() else int(kind == "title")


def _paragraphs(element: Any, levels: dict[str, int]) -> Iterator[tuple[str, int]]:
    for child in element:
        if child.tag == _PARAGRAPH:
            yield _text(child), levels.get(child.style, 0)
        elif child.tag == _ROW:
            cells = [_text(cell) for cell in _cells(child)]
            yield " | ".join(cells) if any(cells) else "", 0
        else:
            yield from _paragraphs(child, levels)


def _cells(element: Any) -> Iterator[Any]:
    """In a form, a cell may be wrapped in the field that fills it."""
    for child in element:
        yield from [child] if child.tag == _CELL else _cells(child)


def _as_shown(part: Any) -> str:
    """Or a raised 1 after 1200 would read 12001, and a price struck out would still hold."""
    text, style = part.text or "", getattr(part.getparent(), "rPr", None)
    if style is None or not text.strip():
        return text
    if any(line is not None and line.val for line in (style.strike, style.dstrike)):
        return f"~~{text}~~"
    return text.translate(_RAISED) if style.superscript else text


def _text(element: Any) -> str:
    parts = (_SIGNS.get(part.tag) or _as_shown(part) for part in element.iter(_TEXT, *_SIGNS))
    return " ".join("".join(parts).split())
