"""The text of an ODT or ODP file, as LibreOffice shows it."""

from collections.abc import Iterator
from typing import NamedTuple

from thrice.documents.archive import Archive, Element, attribute, beside, tag_of
from thrice.documents.document import Block, Section
from thrice.documents.formats import marks
from thrice.documents.formats.inline_tables import TableCell, TableRow, table_blocks
from thrice.documents.formats.paragraphs import numbered_sections, page_section
from thrice.documents.formats.source import Source
from thrice.messages import msg

_UNSEEN = {"tracked-changes", "forms", "title", "desc", "number", "hidden-text", "ruby-text"}
_MOST_REPEATS = 100


class _List(NamedTuple):
    style: Element
    counts: list[int]  # one for each level down to this one


def read_opendocument(data: bytes, source: Source) -> list[Section]:
    return _Text(Archive(data, source.name), source).sections()


class _Text:
    def __init__(self, archive: Archive, source: Source) -> None:
        self._archive = archive
        self._source = source
        self._content = archive.xml("content.xml")
        self._shared = archive.xml("styles.xml") if "styles.xml" in archive else self._content
        self._styles = _named_styles(self._shared) | _named_styles(self._content)
        self._outline = _List(self._shared.find(".//{*}outline-style"), [])
        self._last_count: dict[str, int] = {}  # by the id or the style of a list
        controls = self._content.iterfind(".//{*}form/*")
        self._controls = {attribute(control, "id"): control for control in controls}

    def sections(self) -> list[Section]:
        body = self._content.find("{*}body")
        if slides := body.findall("{*}presentation/{*}page"):
            return [page_section(list(self._blocks(s)), n) for n, s in enumerate(slides, 1)]
        blocks = list(self._blocks(body))
        self._styles |= _named_styles(self._shared)
        head, foot = (
            [
                block
                for margin in self._shared.iterfind(".//{*}master-page/*")
                if tag_of(margin).startswith(kind) and attribute(margin, "display") != "false"
                for block in self._blocks(margin)
            ]
            for kind in ("header", "footer")
        )
        return numbered_sections(blocks, head, foot)

    def _blocks(self, element: Element, within: _List | None = None) -> Iterator[Block]:
        for child in element:
            tag = tag_of(child)
            if tag in ("p", "h"):
                yield from self._paragraph(child, is_listed=within is not None)
            elif tag == "list":
                yield from self._list(child, within)
            elif tag == "table":
                yield from table_blocks(list(self._rows(child)))
            elif tag == "annotation":
                yield Block(self._comment(child), 0)
            elif tag == "image" and child.getprevious() is None:
                from thrice.documents.pages.pictures import picture_blocks

                picture = self._archive.read(beside("", attribute(child, "href")))
                yield from picture_blocks(picture, self._source) if picture else ()
            elif tag == "object":
                yield Block(self._object(child), 0)
            elif tag not in _UNSEEN and attribute(child, "display") != "none":
                yield from self._blocks(child)

    def _paragraph(self, paragraph: Element, is_listed: bool) -> Iterator[Block]:
        others: list[Block] = []
        text = marks.tidy("".join(self._inline(paragraph, {}, others)))
        level = int(attribute(paragraph, "outline-level", "1")) if tag_of(paragraph) == "h" else 0
        if level and not is_listed:
            counts = self._outline.counts
            counts[:] = [*counts, *[0] * level][:level]
            counts[-1] += 1
            text = f"{_number(self._outline)} {text}".strip()
        yield Block(text, 0, level)
        yield from others

    def _inline(self, element: Element, look: dict[str, str], others: list[Block]) -> Iterator[str]:
        look = look | self._look(attribute(element, "style-name"))
        position = look.get("text-position", "0").split()[0]
        height = {"super": 1, "sub": -1}.get(position) or int(float(position.rstrip("%")))
        is_struck = look.get("text-line-through-style", "none") != "none"

        def shown(text: str | None) -> str:
            if not text or look.get("display") == "none":
                return ""
            return marks.marked(marks.in_font(text, look.get("font-name", "")), height, is_struck)

        yield shown(element.text)
        for child in element:
            tag = tag_of(child)
            if tag in ("s", "tab", "line-break"):
                yield " "
            elif tag == "note":
                yield (mark := marks.marked(child.findtext("{*}note-citation") or "", 1))
                others.append(Block(f"{mark} {self._joined(child.find('{*}note-body'))}", 0))
            elif tag == "annotation":
                others.append(Block(self._comment(child), 0))
            elif tag == "control":
                yield _field(self._controls.get(attribute(child, "control")))
            elif tag == "frame" and child.find("{*}object") is not None:
                yield self._object(child.find("{*}object"))
            elif tag in ("frame", "custom-shape", "g"):
                others += self._blocks(child)
            elif tag not in _UNSEEN - {"title"}:
                yield from self._inline(child, look, others)
            yield shown(child.tail)

    def _look(self, name: str, depth: int = 0) -> dict[str, str]:
        if (style := self._styles.get(name)) is None or depth > 20:
            return {}
        own = style.find("{*}text-properties")
        found = {} if own is None else {key.rpartition("}")[2]: v for key, v in own.items()}
        return self._look(attribute(style, "parent-style-name"), depth + 1) | found

    def _list(self, items: Element, outer: _List | None) -> Iterator[Block]:
        name = attribute(items, "style-name")
        style = self._styles.get(name, outer.style if outer else None)
        above = outer.counts if outer else []
        count = int(attribute(_level(style, len(above) + 1), "start-value", "1")) - 1
        goes_on = attribute(items, "continue-numbering") == "true"
        if not outer and (earlier := attribute(items, "continue-list") or name * goes_on):
            count = self._last_count.get(earlier, count)
        for item in items:
            is_counted = tag_of(item) == "list-item" and len(item) and tag_of(item[0]) != "list"
            count = int(attribute(item, "start-value") or count + bool(is_counted))
            place = _List(style, [*above, max(count, 1)])
            for index, block in enumerate(self._blocks(item, place)):
                text = f"{_number(place)} {block.text}".strip()
                yield (
                    block._replace(text=text) if is_counted and block.text and not index else block
                )
        if not outer:
            self._last_count |= {name: count, attribute(items, "id"): count}

    def _rows(self, table: Element) -> Iterator[TableRow]:
        for row in table.iter("{*}table-row"):
            if next(row.iterancestors("{*}table")) is not table:
                continue
            cells = []
            for cell in row.iterfind("{*}table-cell"):
                spans = (
                    attribute(cell, f"number-{way}-spanned", "1") for way in ("columns", "rows")
                )
                repeats = min(int(attribute(cell, "number-columns-repeated", "1")), _MOST_REPEATS)
                cells += [TableCell(self._joined(cell), *map(int, spans))] * repeats
            yield TableRow(0, cells, tag_of(row.getparent()) == "table-header-rows")

    def _object(self, element: Element) -> str:
        """A formula as it was typed, or the figures of a chart."""
        part = beside("", f"{attribute(element, 'href')}/content.xml")
        if part not in self._archive:
            self._source.note(msg("An object from another program was not read."))
            return ""
        content = self._archive.xml(part)
        if tag_of(content) == "math":
            return str(content.findtext(".//{*}annotation") or " ".join(content.itertext()))
        return "; ".join(
            block.text for block in self._blocks(content.find("{*}body")) if block.text
        )

    def _comment(self, annotation: Element) -> str:
        return marks.comment(self._joined(annotation), annotation.findtext("{*}creator") or "")

    def _joined(self, element: Element) -> str:
        return " ".join(block.text for block in self._blocks(element) if block.text)


def _named_styles(root: Element) -> dict[str, Element]:
    return {attribute(style, "name"): style for style in root.iter("{*}style", "{*}list-style")}


def _level(style: Element, depth: int) -> Element:
    levels = () if style is None else style
    return next((level for level in levels if attribute(level, "level") == str(depth)), None)


def _number(place: _List) -> str:
    depth = len(place.counts)
    level = _level(place.style, depth)
    if not attribute(level, "num-format"):
        return "•" if attribute(level, "bullet-char") else ""
    first = max(0, depth - int(attribute(level, "display-levels", "1")))
    numbers = (
        marks.counted(count, attribute(_level(place.style, at), "num-format"))
        for at, count in enumerate(place.counts[first:], first + 1)
    )
    return attribute(level, "num-prefix") + ".".join(numbers) + attribute(level, "num-suffix")


def _field(control: Element) -> str:
    if control is None or tag_of(control) == "password":
        return ""
    if tag_of(control) in ("checkbox", "radio"):
        state = attribute(control, "current-state") or attribute(control, "current-selected")
        return marks.TICKED if state in ("checked", "true") else marks.UNTICKED
    chosen = [attribute(o, "label") for o in control if attribute(o, "current-selected") == "true"]
    return f" {', '.join(chosen) or attribute(control, 'current-value')} "
