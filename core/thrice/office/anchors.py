"""Making the parts that openpyxl does not hold follow moved cells: charts, shapes, sparklines."""

from thrice.office.package import Element, Package, remove, tag
from thrice.office.references import Move, Rename, Shift, follow, shifts_of

_FORMULAS = ("{*}f", "{*}formula", "{*}FmlaLink", "{*}FmlaRange")


def follow_moves(package: Package, moves: list[Move]) -> None:
    if not moves:
        return
    for name, part in package.sheets().items():
        shifts = shifts_of(name, moves)
        for child in list(package.xml(part)):
            if tag(child) not in ("sheetData", "dimension", "sheetViews"):
                follow_formulas(child, name, moves)
                _shift_areas(child, shifts)
                shift_anchors(child, shifts)
        for relation in package.relations(part):
            if relation.part is None:
                continue
            if relation.kind in ("comments", "threadedComment", "pivotTable"):
                _shift_areas(package.xml(relation.part), shifts)
            elif relation.kind == "ctrlProp":
                control = package.xml(relation.part)
                for key in {"fmlaLink", "fmlaRange"}.intersection(control.keys()):
                    control.set(key, follow(control.get(key), name, moves))
            elif relation.kind == "vmlDrawing":
                follow_formulas(package.xml(relation.part), name, moves)
                _shift_notes(package.xml(relation.part), shifts)
            elif relation.kind == "drawing":
                shift_anchors(package.xml(relation.part), shifts)
    for relation in package.below(package.main):
        if relation.part and relation.kind in ("chart", "chartEx"):
            follow_formulas(package.xml(relation.part), "", moves)
        elif relation.part and relation.kind == "pivotCacheDefinition":
            _follow_pivot(package.xml(relation.part), moves)


def follow_formulas(root: Element, home: str, moves: list[Move]) -> None:
    for formula in root.iter(*_FORMULAS):
        if formula.text:
            formula.text = follow(formula.text, home, moves)


def _shift_areas(root: Element, shifts: list[Shift]) -> None:
    for move in shifts:
        for element in list(root.iter("{*}*")):
            if tag(element) == "sqref":
                element.text = move.areas(element.text or "")
                if not element.text:
                    _remove_with_empty_parents(element.getparent())
            for key in {"ref", "sqref"}.intersection(element.keys()):
                element.set(key, move.areas(element.get(key), grows=key == "sqref"))
                if not element.get(key):
                    _remove_with_empty_parents(element)


def _remove_with_empty_parents(element: Element) -> None:
    """Excel refuses most lists that have no entry."""
    parent = element.getparent()
    remove(element)
    if parent is None or parent.getparent() is None or tag(parent) == "commentList":
        return
    if tag(parent) == "sparklines" and not len(parent):
        _remove_with_empty_parents(parent.getparent())
    elif not len(parent):
        _remove_with_empty_parents(parent)
    elif "count" in parent.attrib:
        parent.set("count", str(len(parent)))


def shift_anchors(root: Element, shifts: list[Shift]) -> None:
    """A drawing moves with its first cell and keeps its size."""
    for move in shifts:
        name = "{*}row" if move.axis == "row" else "{*}col"
        for start in root.iter("{*}from"):
            anchor = start.getparent()
            if anchor.get("editAs") != "absolute" and (first := start.findtext(name)):
                step = move.nearest(int(first) + 1) - int(first) - 1
                for index in anchor.iterfind(f"*/{name}"):
                    index.text = str(int(index.text) + step)


def _shift_notes(root: Element, shifts: list[Shift]) -> None:
    for move in shifts:
        name, slot = ("{*}Row", 2) if move.axis == "row" else ("{*}Column", 0)
        for data in list(root.iter("{*}ClientData")):
            cell, anchor = data.find(name), data.find("{*}Anchor")
            corners = [int(n) for n in anchor.text.split(",")] if anchor is not None else []
            if cell is None and not corners:
                continue
            index = (corners[slot] if cell is None else int(cell.text)) + 1
            step = move.nearest(index) - index
            if cell is not None:
                cell.text = str(index - 1 + step)
                if move.place(index) is None:
                    remove(data.getparent())
            if corners and step:
                for edge in (slot, slot + 4):
                    corners[edge] = max(0, corners[edge] + step)
                anchor.text = ", ".join(map(str, corners))


def _follow_pivot(cache: Element, moves: list[Move]) -> None:
    source = cache.find("{*}cacheSource/{*}worksheetSource")
    for move in moves if source is not None else []:
        if source.get("sheet") != move.sheet:
            continue
        if isinstance(move, Rename):
            source.set("sheet", move.to or move.sheet)
        elif source.get("ref"):
            source.set("ref", move.area(source.get("ref")) or source.get("ref"))
            cache.set("refreshOnLoad", "1")
