"""The text of a DOCX file as Word shows it, with tracked changes accepted."""

from collections.abc import Iterator

from thrice.documents.archive import RELATIONSHIP, Archive, Element, attribute, tag_of
from thrice.documents.document import Block, Section
from thrice.documents.formats import marks
from thrice.documents.formats.drawingml import Drawings
from thrice.documents.formats.equations import equation_text
from thrice.documents.formats.inline_tables import TableCell, TableRow, table_blocks
from thrice.documents.formats.paragraphs import numbered_sections
from thrice.documents.formats.source import Source
from thrice.documents.formats.word_styles import (
    Numbering,
    Properties,
    Styles,
    W,
    is_on,
    properties,
    value,
)
from thrice.messages import msg

_SIGNS = {"tab": " ", "ptab": " ", "br": " ", "cr": " ", "noBreakHyphen": "-"}
# Fallback is the second copy that Word keeps of a text box.
_UNSEEN = {"del", "moveFrom", "Fallback", "pPr", "rPr", "sdtPr", "rt"}
_HEIGHTS = {"superscript": 1, "subscript": -1}


def read_word(data: bytes, source: Source) -> list[Section]:
    return _Word(Archive(data, source.name), source).sections()


class _Word:
    def __init__(self, archive: Archive, source: Source) -> None:
        self._archive = archive
        self._source = source
        self._main = archive.main_part()
        self._styles = Styles(self._part("styles"))
        self._numbering = Numbering(self._part("numbering"), self._styles)
        self._drawings = Drawings(archive, self._main, source)
        comments = self._part("comments")
        self._comments = {} if comments is None else {c.get(W + "id"): c for c in comments}
        self._notes: dict[str, dict[str, str]] = {"footnote": {}, "endnote": {}}  # marks by id

    def _part(self, kind: str) -> Element:
        return next(map(self._archive.xml, self._archive.linked(self._main, kind)), None)

    def sections(self) -> list[Section]:
        document = self._archive.xml(self._main)
        body = list(self._blocks(document.find(W + "body")))
        for kind, numbers in self._notes.items():
            for part in self._archive.linked(self._main, f"{kind}s"):
                for note in self._opened(part):
                    text = " ".join(block.text for block in self._blocks(note))
                    mark = numbers.get(note.get(W + "id"), "")
                    body += [Block(f"{mark} {text}".strip(), 0)] if text.strip() else []
        body += [Block(self._comment(key), 0) for key in list(self._comments)]
        head, foot = (list(self._margins(document, kind)) for kind in ("header", "footer"))
        return numbered_sections(body, head, foot)

    def _opened(self, part: str) -> Element:
        self._drawings = Drawings(self._archive, part, self._source)
        return self._archive.xml(part)

    def _margins(self, document: Element, kind: str) -> Iterator[Block]:
        """Word keeps those for first and even pages after they are switched off."""
        links = self._archive.links(self._main)
        is_used = {
            "first": any(is_on(value(s, "titlePg")) for s in document.iter(W + "sectPr")),
            "even": is_on(value(self._part("settings"), "evenAndOddHeaders")),
        }
        for reference in document.iter(f"{W}{kind}Reference"):
            link = links.get(reference.get(RELATIONSHIP + "id"))
            if link and is_used.get(reference.get(W + "type"), True):
                yield from (b._replace(level=0) for b in self._blocks(self._opened(link.part)))

    def _blocks(self, element: Element) -> Iterator[Block]:
        for child in element:
            tag = tag_of(child)
            if tag == "p":
                yield from self._paragraph(child)
            elif tag == "tbl":
                yield from table_blocks(self._rows(child))
            elif tag == "altChunk":
                yield from self._drawings.blocks(child)
            elif _is_seen(child):
                yield from self._blocks(child)

    def _paragraph(self, paragraph: Element) -> Iterator[Block]:
        own = properties(paragraph.find(W + "pPr"))
        layout = self._styles.of(own.get("pStyle"), "pPr") | own
        look = self._styles.of(own.get("pStyle"), "rPr")
        mark = look | properties(paragraph.find(f"{W}pPr/{W}rPr"))
        is_gone = "del" in mark or "moveFrom" in mark or is_on(mark.get("vanish"))
        beside: list[Block] = []
        text = marks.tidy("".join(self._inline(paragraph, look, beside)))
        if text or not is_gone:
            number = self._numbering.next(layout)
            outline = int(layout.get("outlineLvl", 9))
            yield Block(
                f"{number} {text}".strip() if text else "", 0, (outline + 2) * (outline < 9)
            )
        if marks.UNKNOWN_SIGN in text:
            self._source.note(marks.UNKNOWN_SIGNS)
        yield from beside

    def _inline(self, element: Element, look: Properties, beside: list[Block]) -> Iterator[str]:
        """Comments and text boxes go into `beside`, so that they split no sentence."""
        for child in element:
            tag = tag_of(child)
            if tag == "r":
                own = properties(child.find(W + "rPr"))
                inside = look | self._styles.of(own.get("rStyle"), "rPr") | own
                if (
                    not is_on(inside.get("vanish"))
                    or child.find(W + "commentReference") is not None
                ):
                    yield from self._inline(child, inside, beside)
            elif tag == "t":
                yield _shown(child.text or "", look)
            elif tag == "sym":
                sign = chr(int(attribute(child, "char"), 16))
                yield _shown(sign, look | {"rFonts": attribute(child, "font")})
            elif tag in _SIGNS:
                yield _SIGNS[tag]
            elif tag == "oMath":
                yield equation_text(child)
            elif tag == "ffData":
                yield _field(child)
            elif tag == "control":
                self._source.note(
                    msg("Its ActiveX form fields were not read. Print it to PDF first.")
                )
            elif tag in ("footnoteReference", "endnoteReference"):
                yield self._note_mark(tag.removesuffix("Reference"), child)
            elif tag == "commentReference":
                beside.append(Block(self._comment(child.get(W + "id")), 0))
            elif tag == "txbxContent":
                beside += self._blocks(child)
            elif tag in ("chart", "relIds", "blip", "imagedata", "OLEObject"):
                beside += self._drawings.blocks(child)
            elif _is_seen(child):
                yield from self._inline(child, look, beside)

    def _note_mark(self, kind: str, reference: Element) -> str:
        numbers = self._notes[kind]
        if is_on(reference.get(W + "customMarkFollows")):
            return ""
        count = len(numbers) + 1
        mark = (
            marks.marked(str(count), 1) if kind == "footnote" else f"[{marks.counted(count, 'i')}]"
        )
        return numbers.setdefault(reference.get(W + "id"), mark)

    def _comment(self, key: str) -> str:
        found = self._comments.pop(key, None)
        text = "" if found is None else " ".join(block.text for block in self._blocks(found))
        return marks.comment(text, attribute(found, "author")) if text.strip() else ""

    def _rows(self, table: Element) -> list[TableRow]:
        rows: list[TableRow] = []
        above: dict[int, str] = {}
        for row in _within(table, "tr"):
            if value(row, "trPr/del"):
                continue
            cells = [TableCell("")] * min(int(value(row, "trPr/gridBefore", "0")), 63)
            for cell in _within(row, "tc"):
                column = sum(before.columns for before in cells)
                # A table inside the cell keeps its rows apart.
                texts = [block.text for block in self._blocks(cell) if block.text]
                text = ("; " if cell.find(W + "tbl") is not None else " ").join(texts)
                if value(cell, "tcPr/vMerge", "restart") != "restart":
                    text = above.get(column, "")
                above[column] = text
                cells.append(TableCell(text, int(value(cell, "tcPr/gridSpan", "1"))))
            rows.append(TableRow(0, cells, is_on(value(row, "trPr/tblHeader"))))
        return rows


def _is_seen(element: Element) -> bool:
    """A field's prompt, such as "Click here", is not its value."""
    is_prompt = element.tag == W + "sdt" and is_on(value(element, "sdtPr/showingPlcHdr"))
    return tag_of(element) not in _UNSEEN and not is_prompt


def _within(element: Element, tag: str) -> Iterator[Element]:
    """In a form, a row or a cell may be wrapped in the field that fills it."""
    for child in element:
        yield from [child] if child.tag == W + tag else _within(child, tag)


def _shown(text: str, look: Properties) -> str:
    position = look.get("position", "0")  # in half points
    shift = int(position) if position.removeprefix("-").isdigit() else 0
    height = _HEIGHTS.get(look.get("vertAlign", ""), (shift > 5) - (shift < -5))
    is_struck = is_on(look.get("strike")) or is_on(look.get("dstrike"))
    return marks.marked(marks.in_font(text, look.get("rFonts", "")), height, is_struck)


def _field(field: Element) -> str:
    """A text field's value is in the runs that follow it. These two kinds keep theirs here."""
    if (box := field.find(W + "checkBox")) is not None:
        is_ticked = is_on(value(box, "checked") or value(box, "default"))
        return marks.TICKED if is_ticked else marks.UNTICKED
    options = [option.get(W + "val") for option in field.iter(W + "listEntry")]
    chosen = int(value(field, "ddList/result") or value(field, "ddList/default", "0"))
    return "".join(options[chosen : chosen + 1])
