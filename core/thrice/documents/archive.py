"""The zip archives of XML that Office, OpenDocument and EPUB files are."""

import io
import posixpath
import re
import zipfile
from typing import Any, NamedTuple
from urllib.parse import unquote

from thrice.documents import limits
from thrice.errors import UnreadableFile
from thrice.messages import msg

Element = Any  # lxml has no type annotations

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
RELATIONSHIP = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"

_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(\w+)/")
_LOCKED = "EncryptedPackage".encode("utf-16-le")


class Link(NamedTuple):
    kind: str  # such as "comments" or "image"
    part: str


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        if data.startswith(OLD_OFFICE):
            if is_locked(data):
                raise limits.encrypted(name)
            raise UnreadableFile(
                msg("{name} is in the format of Office 2003.", name=name),
                msg("Save it as DOCX, XLSX or PPTX."),
            )
        self._zip = zipfile.ZipFile(io.BytesIO(data))
        members = self._zip.infolist()
        if (unpacked := sum(member.file_size for member in members)) > limits.UNPACKED_BYTES:
            raise UnreadableFile(
                msg(
                    "{name} is too large: it unpacks to {megabytes:,.0f} MB,"
                    " and the limit is {limit} MB.",
                    name=name,
                    megabytes=unpacked / limits.MEGABYTE,
                    limit=limits.UNPACKED_BYTES // limits.MEGABYTE,
                ),
                limits.SPLIT_IT,
            )
        self._members = {member.filename.replace("\\", "/").lower(): member for member in members}
        if "mimetype" in self and b"encryption-data" in self.read("META-INF/manifest.xml"):
            raise limits.encrypted(name)

    def __contains__(self, part: str) -> bool:
        return part.lower() in self._members

    def read(self, part: str) -> bytes:
        """Nothing, for a part that is not there."""
        return self._zip.read(self._members[part.lower()]) if part in self else b""

    def source(self, part: str) -> bytes:
        """Strict Open XML differs from the usual kind in little but its namespaces."""
        return _STRICT.sub(rb"http://schemas.openxmlformats.org/\1/2006/", self.read(part))

    def xml(self, part: str) -> Element:
        from lxml import etree

        parser = etree.XMLParser(
            resolve_entities=False, remove_comments=True, remove_pis=True, huge_tree=True
        )
        return etree.fromstring(self.source(part), parser)

    def links(self, part: str = "") -> dict[str, Link]:
        """By id, the parts that `part` refers to."""
        folder, name = posixpath.split(part)
        listing = posixpath.join(folder, "_rels", f"{name}.rels")
        return {
            link.get("Id"): Link(link.get("Type").rpartition("/")[2], target)
            for link in (self.xml(listing) if listing in self else ())
            if (target := beside(part, link.get("Target", ""))) in self
        }

    def linked(self, part: str, *kinds: str) -> list[str]:
        return [link.part for link in self.links(part).values() if link.kind in kinds]

    def main_part(self) -> str:
        return self.linked("", "officeDocument")[0]


def is_locked(data: bytes) -> bool:
    """A password wraps a DOCX or XLSX file in the old format."""
    return _LOCKED in data


def beside(part: str, target: str) -> str:
    path = posixpath.join(posixpath.dirname(part), unquote(target).replace("\\", "/"))
    return posixpath.normpath(path).lstrip("/")


def tag_of(element: Element) -> str:
    """Without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element, name: str, default: str = "") -> str:
    """In whichever namespace. `element` may be None."""
    for key, value in element.items() if element is not None else ():
        if key.rpartition("}")[2] == name:
            return str(value)
    return default
