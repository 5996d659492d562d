"""The text of a PPTX file: a page for each slide, with its notes and comments."""

from thrice.documents.archive import RELATIONSHIP, Archive, Element
from thrice.documents.document import Block, Section
from thrice.documents.formats import marks
from thrice.documents.formats.drawingml import Drawings, paragraphs
from thrice.documents.formats.paragraphs import page_section
from thrice.documents.formats.source import Source


def read_slides(data: bytes, source: Source) -> list[Section]:
    archive = Archive(data, source.name)
    main = archive.main_part()
    links = archive.links(main)
    listed = archive.xml(main).iterfind("{*}sldIdLst/{*}sldId")
    parts = [links[slide.get(RELATIONSHIP + "id")].part for slide in listed]
    return [_slide(archive, part, number, source) for number, part in enumerate(parts, 1)]


def _slide(archive: Archive, part: str, number: int, source: Source) -> Section:
    slide = archive.xml(part)
    title = _placeholder(slide, "title", "ctrTitle")
    blocks = list(Drawings(archive, part, source).blocks(slide))
    blocks.sort(key=lambda block: block.text != title)
    if slide.get("show") in ("0", "false"):
        blocks.insert(0, Block("[Hidden slide]", 0))
    for notes in archive.linked(part, "notesSlide"):
        if text := _placeholder(archive.xml(notes), "body"):
            blocks.append(Block(f"[Notes: {text}]", 0))
    for comments in archive.linked(part, "comments"):
        for body in archive.xml(comments).iter("{*}text", "{*}txBody"):
            blocks.append(Block(marks.comment(" ".join(body.itertext())), 0))
    return page_section(blocks, number, title[:100])


def _placeholder(slide: Element, *kinds: str) -> str:
    shapes = (ph.getparent() for ph in slide.iter("{*}ph") if ph.get("type") in kinds)
    bodies = (
        body for nested in shapes for body in nested.getparent().getparent().iter("{*}txBody")
    )
    return " ".join(block.text for body in bodies for block in paragraphs(body))
