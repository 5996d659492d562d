"""Keeping a sheet's charts, pictures, shapes and notes, of which openpyxl rewrites a fraction."""

from copy import deepcopy
from typing import Any

from lxml import etree

from thrice.office.origin import Drawn, Sheet
from thrice.office.package import Element, Package, remove, spelled, tag


def drawn_on(sheet: Sheet) -> list[Drawn]:
    return [Drawn(t, _place_of(t), state_of(t)) for t in (*sheet._charts, *sheet._images)]


def state_of(thing: Any) -> bytes:
    """Differs once a script has changed or moved a chart or a picture."""
    content = spelled(thing._write()) if hasattr(thing, "series") else b""
    return content + repr((_place_of(thing), thing.width, thing.height)).encode()


def _place_of(thing: Any) -> tuple[str, ...]:
    kind = "chart" if hasattr(thing, "series") else "pic"
    if (start := getattr(thing.anchor, "_from", None)) is None:
        return (kind, thing.anchor) if isinstance(thing.anchor, str) else (kind,)
    return kind, *map(str, (start.col, start.colOff, start.row, start.rowOff))


def remove_drawn(package: Package, sheet: str, place: tuple[str, ...]) -> None:
    for part in package.related(sheet, "drawing"):
        for anchor in package.xml(part):
            start = tuple(index.text for index in anchor.iterfind("{*}from/*"))
            if start == place[1:] and anchor.find(f".//{{*}}{place[0]}") is not None:
                remove(anchor)
                left = spelled(package.xml(part))
                for relation in package.relations(part):
                    if f'"{relation.id}"'.encode() not in left:
                        remove(relation.element)
                return


def add_drawn(kept: Package, drawing: str, written: Package, made: str) -> None:
    root = kept.xml(drawing)
    free = max((int(shape.get("id")) for shape in root.iter("{*}cNvPr")), default=0) + 1
    for number, anchor in enumerate(map(deepcopy, written.xml(made)), free):
        kept.adopt_within(anchor, drawing, written, made)
        for shape in anchor.iter("{*}cNvPr"):
            shape.set("id", str(number))
        root.append(anchor)


def notes_of(package: Package, sheet: str) -> dict[str, Element]:
    parts = package.related(sheet, "comments")
    return {note.get("ref"): note for p in parts for note in package.xml(p).iter("{*}comment")}


def words_of(note: Element) -> str:
    return "".join(t.text or "" for t in note.iter("{*}t") if tag(t.getparent()) != "rPh")


def carry_notes(kept: Package, sheet: str, written: Package, made: str) -> None:
    """Gives openpyxl's notes their formatting back, and its shapes the form controls."""
    old = notes_of(kept, sheet)
    for cell, note in notes_of(written, made).items():
        if cell in old and words_of(old[cell]) == words_of(note):
            note.replace(note.find("{*}text"), deepcopy(old[cell].find("{*}text")))
    for shapes in written.related(made, "vmlDrawing"):
        for element in controls_of(kept, sheet):
            written.xml(shapes).append(deepcopy(element))


def controls_of(package: Package, sheet: str) -> list[Element]:
    """Buttons and tick boxes, which share a part with the notes' boxes."""
    return [
        element
        for part in package.related(sheet, "vmlDrawing")
        for element in package.xml(part).iterchildren(etree.Element)
        if element.get("id") == "_x0000_t201" or element.get("type") == "#_x0000_t201"
    ]
