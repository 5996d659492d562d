"""Adding the styles that a script made to those that a workbook has."""

from copy import deepcopy

from lxml import etree

from thrice.office.package import MAIN, Element, Package, tag

_ORDER = (
    *("numFmts", "fonts", "fills", "borders", "cellStyleXfs", "cellXfs", "cellStyles", "dxfs"),
    *("tableStyles", "colors", "extLst"),
)


def place(parent: Element, child: Element, order: tuple[str, ...]) -> None:
    """Puts a child where the schema wants it: before the first that must come after it."""
    later = order[order.index(tag(child)) + 1 :]
    following = (n for n, other in enumerate(parent) if tag(other) in later)
    parent.insert(next(following, len(parent)), child)


def merge_styles(kept: Package, written: Package) -> None:
    """openpyxl keeps each list's order and appends to it, but numbers the formats anew."""
    relation = next(r for r in written.relations(written.main) if r.kind == "styles")
    parts = kept.related(kept.main, "styles")
    if not parts or kept.xml(parts[0]).find("{*}cellXfs/{*}xf") is None:
        kept.unrelate(kept.main, kind="styles")
        kept.adopt(kept.main, written, relation)
        return
    old, new = kept.xml(parts[0]), written.xml(str(relation.part))
    for name in ("fonts", "fills", "borders", "dxfs"):
        for entry in _entries(new, name)[len(_entries(old, name)) :]:
            _append(old, name, entry)
    named = _merge_named(old, new)
    for entry in _entries(new, "cellXfs")[len(_entries(old, "cellXfs")) :]:
        _renumber_format(entry, old, new)
        entry.set("xfId", named.get(entry.get("xfId"), "0"))
        for flag in ("applyFont", "applyFill", "applyBorder", "applyNumberFormat"):
            entry.set(flag, "1")
        _append(old, "cellXfs", entry)


def _entries(styles: Element, name: str) -> list[Element]:
    return list(styles.iterfind(f"{{*}}{name}/*"))


def _append(styles: Element, name: str, entry: Element) -> int:
    if (listed := styles.find(f"{{*}}{name}")) is None:
        place(styles, listed := etree.Element(MAIN + name), _ORDER)
    listed.append(deepcopy(entry))
    listed.set("count", str(len(listed)))
    return len(listed) - 1


def _merge_named(old: Element, new: Element) -> dict[str, str]:
    """Returns what each named style's number is in the old list."""
    known = {style.get("name"): style.get("xfId") for style in _entries(old, "cellStyles")}
    numbers = {}
    for style in _entries(new, "cellStyles"):
        number, name = style.get("xfId"), style.get("name")
        if name not in known and name != "Normal":
            entry = _entries(new, "cellStyleXfs")[int(number)]
            _renumber_format(entry, old, new)
            known[name] = str(_append(old, "cellStyleXfs", entry))
            style.set("xfId", known[name])
            _append(old, "cellStyles", style)
        numbers[number] = known.get(name, "0")
    return numbers


def _renumber_format(entry: Element, old: Element, new: Element) -> None:
    made = new.find(f"{{*}}numFmts/*[@numFmtId='{entry.get('numFmtId')}']")
    if made is None:
        return
    code = made.get("formatCode")
    numbers = {f.get("formatCode"): int(f.get("numFmtId")) for f in _entries(old, "numFmts")}
    if code not in numbers:
        used = (int(f.get("numFmtId")) for f in old.iter("{*}numFmt"))
        numbers[code] = max([163, *used]) + 1
        added = etree.Element(MAIN + "numFmt", numFmtId=str(numbers[code]), formatCode=code)
        _append(old, "numFmts", added)
    entry.set("numFmtId", str(numbers[code]))
