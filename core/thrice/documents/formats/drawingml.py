"""What DOCX, PPTX and XLSX files share: shapes with text, charts, diagrams and pictures."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath

from thrice.documents.archive import RELATIONSHIP, Archive, Element, Link, tag_of
from thrice.documents.document import Block
from thrice.documents.formats import marks
from thrice.documents.formats.equations import equation_text
from thrice.documents.formats.inline_tables import TableCell, TableRow, table_blocks
from thrice.documents.formats.source import Source
from thrice.documents.values.formats import shown

_LETTERS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}


class Drawings:
    """Those of one part of the file."""

    def __init__(self, archive: Archive, part: str, source: Source) -> None:
        self._archive = archive
        self._links = archive.links(part)
        self._source = source

    def blocks(self, element: Element) -> Iterator[Block]:
        tag = tag_of(element)
        if tag == "txBody":
            yield from paragraphs(element)
        elif tag == "tbl":
            yield from table_blocks([_row(row) for row in element.iterfind("{*}tr")])
        elif tag in ("chart", "relIds", "blip", "imagedata", "OLEObject", "oleObj", "altChunk"):
            for name in ("id", "dm", "embed"):
                if link := self._links.get(element.get(RELATIONSHIP + name)):
                    yield from self._linked(link)
        elif tag == "AlternateContent":
            yield from self.blocks(element[0]) if len(element) else ()
        elif not _is_hidden(element):
            for child in element:
                yield from self.blocks(child)

    def _linked(self, link: Link) -> list[Block]:
        archive = self._archive
        if link.kind == "image":
            from thrice.documents.pages.pictures import picture_blocks

            return picture_blocks(archive.read(link.part), self._source)
        if link.kind == "diagramData":
            return [b for text in archive.xml(link.part).iter("{*}t") for b in paragraphs(text)]
        if link.kind == "chart":
            return _chart(archive.xml(link.part))
        return self._source.inner(archive.read(link.part), PurePosixPath(link.part).name, 0)


def paragraphs(body: Element) -> Iterator[Block]:
    counts: dict[int, int] = {}
    for paragraph in body.iterfind("{*}p"):
        if not (text := marks.tidy("".join(map(_run, paragraph)))):
            continue
        layout, numbering = paragraph.find("{*}pPr"), paragraph.find("{*}pPr/{*}buAutoNum")
        level = 0 if layout is None else int(layout.get("lvl", 0))
        counts = {at: n for at, n in counts.items() if at < level + (numbering is not None)}
        if numbering is not None:
            counts[level] = counts.get(level, int(numbering.get("startAt", 1)) - 1) + 1
            style = _LETTERS.get(numbering.get("type", "")[:7], "1")
            text = f"{marks.counted(counts[level], style)}. {text}"
        yield Block(text, 0)


def _run(run: Element) -> str:
    if tag_of(run) == "br":
        return " "
    if tag_of(run) == "m":
        return equation_text(run)
    text, look = run.findtext("{*}t") or "", run.find("{*}rPr")
    if look is None:
        return text
    if (symbol := look.find("{*}sym")) is not None:
        font = symbol.get("typeface", "")
        text = re.sub("[\uf020-\uf0ff]+", lambda signs: marks.in_font(signs[0], font), text)
    height = int(float(look.get("baseline", "0").rstrip("%")))
    return marks.marked(text, height, look.get("strike", "noStrike") != "noStrike")


def _is_hidden(shape: Element) -> bool:
    properties = shape.find("*/{*}cNvPr") if tag_of(shape) in ("sp", "pic") else None
    return properties is not None and properties.get("hidden") in ("1", "true")


def _row(row: Element) -> TableRow:
    cells = [
        TableCell(
            " ".join(block.text for body in cell.iter("{*}txBody") for block in paragraphs(body)),
            int(cell.get("gridSpan", 1)),
            int(cell.get("rowSpan", 1)),
        )
        for cell in row.iterfind("{*}tc")
        if {cell.get("hMerge"), cell.get("vMerge")}.isdisjoint(("1", "true"))
    ]
    return TableRow(0, cells)


def _chart(chart: Element) -> list[Block]:
    """Its titles, and a line for each series, from the values that it stores."""
    blocks = [block for title in chart.iter("{*}rich") for block in paragraphs(title)]
    for series in chart.iter("{*}ser"):
        labels, values = _points(series, "cat", "xVal"), _points(series, "val", "yVal")
        pairs = (f"{labels.get(at, '')} {value}".strip() for at, value in values.items())
        name = series.findtext("{*}tx//{*}v") or ""
        blocks += [Block(marks.tidy(f"Chart {name}: {', '.join(pairs)}"), 0)] if values else []
    return blocks


def _points(series: Element, *tags: str) -> dict[str, str]:
    points: dict[str, str] = {}
    for axis in (child for child in series if tag_of(child) in tags):
        number_format = axis.findtext(".//{*}formatCode")
        for point in axis.iter("{*}pt"):
            text = point.findtext("{*}v") or ""
            is_number = number_format and re.fullmatch(r"-?[\d.]+(?:E-?\d+)?", text)
            points.setdefault(point.get("idx"), shown(text, number_format) if is_number else text)
    return points
