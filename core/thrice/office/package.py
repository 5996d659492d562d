"""An Office file as what it is: a zip of parts that point at each other."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import unquote

from lxml import etree

from thrice.errors import UnreadableFile
from thrice.messages import msg

Element = Any  # lxml has no type annotations

MAIN = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}"
RELATED = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_RELATIONS = "http://schemas.openxmlformats.org/package/2006/relationships"
_TYPES = "[Content_Types].xml"
_PLAIN_WORKBOOK = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet.main+xml"
_LARGEST = 512 * 2**20


class Relation(NamedTuple):
    id: str
    kind: str  # the last word of its type: "worksheet", "drawing"
    part: str | None  # None for an address outside the file
    element: Element


def tag(element: Element) -> str:
    """Without its namespace."""
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def spelled(element: Element) -> bytes:
    return bytes(etree.tostring(element))


def remove(element: Element) -> None:
    if (parent := element.getparent()) is not None:
        parent.remove(element)


def _relations_of(part: str) -> str:
    folder, name = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{name}.rels")


class Package:
    """A part that is not changed is written back byte for byte."""

    def __init__(self, data: bytes) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            if sum(member.file_size for member in members) > _LARGEST:
                raise UnreadableFile(
                    msg("The file unpacks to over {megabytes} MB.", megabytes=_LARGEST >> 20),
                    msg("Split it into smaller ones."),
                )
            self.parts = {m.filename.replace("\\", "/"): archive.read(m) for m in members}
        self._trees: dict[str, tuple[Element, int]] = {}
        self._unreached = set(self.parts) - self._reached()

    def xml(self, part: str) -> Element:
        """Changes to the tree are saved."""
        if part not in self._trees:
            # Excel's own VML is not always well-formed.
            parser = etree.XMLParser(resolve_entities=False, recover=part.endswith(".vml"))
            root = etree.fromstring(self.parts[part], parser)
            self._trees[part] = root, hash(spelled(root))
        return self._trees[part][0]

    def put(self, part: str, content: bytes) -> None:
        self.parts[part] = content
        self._trees.pop(part, None)

    @property
    def main(self) -> str:
        return self.related("", "officeDocument")[0]

    def relations(self, part: str) -> list[Relation]:
        if _relations_of(part) not in self.parts:
            return []
        found = []
        for element in self.xml(_relations_of(part)).iterfind("{*}Relationship"):
            target = posixpath.join("/", posixpath.dirname(part), element.get("Target", ""))
            target = posixpath.normpath(target).lstrip("/")
            inside = None if element.get("TargetMode") == "External" else self._named(target)
            kind = element.get("Type", "").rpartition("/")[2]
            found.append(Relation(element.get("Id"), kind, inside, element))
        return found

    def _named(self, target: str) -> str | None:
        if target in self.parts:
            return target
        return next((name for name in self.parts if name.lower() == unquote(target).lower()), None)

    def related(self, part: str, kind: str) -> list[str]:
        return [r.part for r in self.relations(part) if r.kind == kind and r.part]

    def unrelate(self, part: str, *, kind: str = "", id: str = "") -> None:
        for relation in self.relations(part):
            if (kind and relation.kind == kind) or relation.id == id:
                remove(relation.element)

    def sheets(self) -> dict[str, str]:
        """A workbook's sheets, each name with its part."""
        parts = {relation.id: relation.part for relation in self.relations(self.main)}
        listed = self.xml(self.main).iterfind("{*}sheets/{*}sheet")
        return {s.get("name"): part for s in listed if (part := parts.get(s.get(RELATED + "id")))}

    def adopt(self, part: str, source: "Package", relation: Relation) -> str:
        """Gives `part` a relation of another package, with all that it leads to. Returns its id."""
        attributes = dict(relation.element.attrib)
        if relation.part:
            attributes["Target"] = "/" + self._copy(source, relation.part)
        self.parts.setdefault(
            _relations_of(part), f'<Relationships xmlns="{_RELATIONS}"/>'.encode()
        )
        listed = self.xml(_relations_of(part))
        taken = {element.get("Id") for element in listed}
        if attributes["Id"] in taken:
            attributes["Id"] = next(f"rId{n}" for n in count(len(taken)) if f"rId{n}" not in taken)
        etree.SubElement(listed, f"{{{_RELATIONS}}}Relationship", attributes)
        return str(attributes["Id"])

    def adopt_within(self, element: Element, part: str, source: "Package", origin: str) -> None:
        """Brings along what `element`, taken from the source's part `origin`, points at."""
        relations = {relation.id: relation for relation in source.relations(origin)}
        for inner in element.iter(etree.Element):
            for name, value in inner.items():
                if name.startswith(RELATED) and value in relations:
                    inner.set(name, self.adopt(part, source, relations[value]))

    def _copy(self, source: "Package", part: str) -> str:
        stem, ending = posixpath.splitext(part)
        taken = {name.lower() for name in self.parts}
        names = (re.sub(r"\d*$", str(number), stem, count=1) + ending for number in count(1))
        name = next(n for n in names if n.lower() not in taken) if part.lower() in taken else part
        self.parts[name] = source.content(part)
        types = self.xml(_TYPES)
        for stale in types.findall(f"{{*}}Override[@PartName='/{name}']"):
            remove(stale)
        override = types.tag.replace("Types", "Override")
        etree.SubElement(types, override, PartName=f"/{name}", ContentType=source._type(part))
        for relation in source.relations(part):
            self.adopt(name, source, relation)
        return name

    def _type(self, part: str) -> str:
        known = {
            (entry.get("PartName") or entry.get("Extension")): entry.get("ContentType")
            for entry in self.xml(_TYPES)
        }
        return str(known.get(f"/{part}") or known[part.rpartition(".")[2]])

    def drop_macros(self) -> None:
        """Excel does not open an XLSM or a template under the name of a plain workbook."""
        self.unrelate(self.main, kind="vbaProject")
        for entry in self.xml(_TYPES).findall(f"{{*}}Override[@PartName='/{self.main}']"):
            entry.set("ContentType", _PLAIN_WORKBOOK)

    def content(self, part: str) -> bytes:
        if part in self._trees:
            root, as_read = self._trees[part]
            if hash(spelled(root)) != as_read:
                return bytes(
                    etree.tostring(root, encoding="UTF-8", xml_declaration=True, standalone=True)
                )
        return self.parts[part]

    def below(self, part: str) -> Iterator[Relation]:
        """The relations of a part, of the parts that it points at, and so on."""
        seen, waiting = {part}, [part]
        while waiting:
            for relation in self.relations(waiting.pop()):
                if relation.part and relation.part not in seen:
                    seen.add(relation.part)
                    waiting.append(relation.part)
                    yield relation

    def _reached(self) -> set[str]:
        parts = {"", *(relation.part for relation in self.below("") if relation.part)}
        return {_TYPES, *parts, *map(_relations_of, parts)}

    def to_bytes(self) -> bytes:
        """Without the parts that nothing points at any more."""
        dropped = set(self.parts) - self._reached() - self._unreached
        for entry in list(self.xml(_TYPES)):
            if entry.get("PartName", "")[1:] in dropped:
                remove(entry)
        stream = io.BytesIO()
        with zipfile.ZipFile(stream, "w") as archive:
            for part in self.parts:
                if part not in dropped:
                    # Undated, so that equal content gives equal bytes.
                    archive.writestr(
                        zipfile.ZipInfo(part), self.content(part), zipfile.ZIP_DEFLATED
                    )
        return stream.getvalue()
