"""The chapters of an EPUB book, in reading order. Paragraphs count as lines."""

from thrice.documents.archive import Archive, beside
from thrice.documents.document import Block, Section
from thrice.documents.formats.paragraphs import numbered_sections
from thrice.documents.formats.source import Source
from thrice.documents.formats.webpage import page_blocks
from thrice.errors import UnreadableFile
from thrice.messages import msg

_LOCKS = "META-INF/encryption.xml"


def read_epub(data: bytes, source: Source) -> list[Section]:
    from lxml import etree

    archive = Archive(data, source.name)
    package = archive.xml("META-INF/container.xml").find(".//{*}rootfile").get("full-path")
    listing = archive.xml(package)
    items = {item.get("id"): beside(package, item.get("href")) for item in listing.iter("{*}item")}
    chapters = [items[entry.get("idref")] for entry in listing.iter("{*}itemref")]
    locks = archive.xml(_LOCKS).iter("{*}CipherReference") if _LOCKS in archive else ()
    if {beside("", lock.get("URI")) for lock in locks} & set(chapters):
        raise UnreadableFile(
            msg("{name} is copy-protected.", name=source.name), msg("Use a copy without DRM.")
        )
    blocks: list[Block] = []
    for chapter in chapters:
        if chapter not in archive:
            source.note(msg("Its chapter {chapter} is missing.", chapter=chapter))
            continue
        # Written out again as HTML, in which <title/> and <a/> would stay open.
        page = etree.fromstring(
            archive.read(chapter), etree.XMLParser(recover=True, resolve_entities=False)
        )
        etree.strip_elements(page, "{*}title", with_tail=False)
        blocks += page_blocks(etree.tostring(page, method="html", encoding="unicode"))
    return numbered_sections(blocks)
