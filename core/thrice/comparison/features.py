"""All that a workbook holds beside its cells."""

from collections import Counter
from collections.abc import Iterator

from thrice.comparison.report import Features
from thrice.office.drawings import controls_of, notes_of, words_of
from thrice.office.package import Element, Package

_ON_A_SHEET = {
    "sparkline": "sparkline",
    "cfRule": "conditional format",
    "dataValidation": "validation rule",
    "mergeCell": "merged range",
    "hyperlink": "link",
    "pane": "frozen header",
    "autoFilter": "filter",
    "sheetProtection": "protection",
    "oleObject": "embedded object",
    "oddHeader": "page header",
    "oddFooter": "page footer",
}
_RELATED = {
    "table": "table",
    "pivotTable": "pivot table",
    "slicer": "slicer",
    "timeline": "timeline",
    "threadedComment": "comment thread",
    "vbaProject": "macro project",
    "externalLink": "link to another workbook",
    "connections": "data connection",
    "customXml": "custom part",
}


def book_features(package: Package) -> Features:
    names = package.xml(package.main).iter("{*}definedName")
    found = [("named range", n.get("name")) for n in names if not n.get("name").startswith("_xl")]
    return Counter([*found, *_related(package, package.main)])


def sheet_features(package: Package, part: str) -> Features:
    root, found = package.xml(part), list(_related(package, part))
    for name, kind in _ON_A_SHEET.items():
        found += [(kind, "") for e in root.iter(f"{{*}}{name}") if len(e) or e.attrib or e.text]
    if root.find("{*}cols/{*}col[@customWidth]") is not None:
        found.append(("column width setting", ""))
    found += [("note", words_of(note)) for note in notes_of(package, part).values()]
    found += [("form control", "") for c in controls_of(package, part) if c.get("type")]
    for drawing in package.related(part, "drawing"):
        found += _drawn(package, drawing)
    return Counter(found)


def _related(package: Package, part: str) -> Iterator[tuple[str, str]]:
    return ((_RELATED[r.kind], "") for r in package.relations(part) if r.kind in _RELATED)


def _words(element: Element | None) -> str:
    return "" if element is None else "".join(t.text or "" for t in element.iter("{*}t"))


def _drawn(package: Package, drawing: str) -> Iterator[tuple[str, str]]:
    for chart in (*package.related(drawing, "chart"), *package.related(drawing, "chartEx")):
        yield "chart", _words(package.xml(chart).find("{*}chart/{*}title"))
    root = package.xml(drawing)
    yield from (("picture", "") for _ in root.iter("{*}pic"))
    for shape in root.iter("{*}sp", "{*}cxnSp"):
        if next(shape.iterancestors("{*}Fallback"), None) is None:
            yield "text box" if _words(shape) else "shape", _words(shape)
