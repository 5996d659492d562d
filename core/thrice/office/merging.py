"""Laying what a script changed over the original file, so that the rest need not survive openpyxl.

Three packages meet: the original (`kept`), what openpyxl makes of it unchanged (`base`), and what
it makes of the script's workbook (`written`). Where the last two agree, the original stays.
"""

from copy import deepcopy
from typing import NamedTuple

from thrice.office import drawings
from thrice.office.package import MAIN, RELATED, Element, Package, remove, spelled, tag
from thrice.office.styles import merge_styles, place

_SHEET_ORDER = (
    *("sheetPr", "dimension", "sheetViews", "sheetFormatPr", "cols", "sheetData", "sheetCalcPr"),
    *("sheetProtection", "protectedRanges", "scenarios", "autoFilter", "sortState"),
    *("dataConsolidate", "customSheetViews", "mergeCells", "phoneticPr", "conditionalFormatting"),
    *("dataValidations", "hyperlinks", "printOptions", "pageMargins", "pageSetup", "headerFooter"),
    *("rowBreaks", "colBreaks", "customProperties", "cellWatches", "ignoredErrors", "smartTags"),
    *("drawing", "legacyDrawing", "legacyDrawingHF", "drawingHF", "picture", "oleObjects"),
    *("controls", "AlternateContent", "webPublishItems", "tableParts", "extLst"),
)
_BOOK_ORDER = (
    *("workbookProtection", "bookViews", "sheets", "functionGroups", "externalReferences"),
    *("definedNames", "calcPr", "oleSize", "customWorkbookViews", "pivotCaches", "smartTagPr"),
    *("smartTagTypes", "webPublishing", "fileRecoveryPr", "webPublishObjects", "extLst"),
)
_MERGED_APART = ("dimension", "sheetData", "drawing", "legacyDrawing", "tableParts")


class Parts(NamedTuple):
    """One part's name in each of the three packages."""

    kept: str
    base: str
    written: str


class Merger:
    def __init__(self, kept: Package, base: Package, written: Package) -> None:
        self.kept, self.base, self.written = kept, base, written

    def merge(self, former_names: dict[str, str]) -> None:
        """`former_names` has the loaded sheets, by the names that they have now."""
        kept, base, written = self.kept, self.base, self.written
        merge_styles(kept, written)
        old, unchanged, new = kept.sheets(), base.sheets(), written.sheets()
        for name, former in former_names.items():
            if tag(kept.xml(old[former])) != "chartsheet":
                self._merge_sheet(Parts(old[former], unchanged[former], new[name]))
        self._merge_sheet_list(former_names)
        books = Parts(kept.main, base.main, written.main)
        for name in ("workbookProtection", "bookViews", "definedNames", "calcPr"):
            self._merge_elements(books, name, _BOOK_ORDER)
        kept.unrelate(kept.main, kind="calcChain")  # Excel rebuilds it, and rejects a stale one
        self._merge_properties()
        self._number_tables()

    def ask_for_recalculation(self) -> None:
        book = self.kept.xml(self.kept.main)
        if (settings := book.find("{*}calcPr")) is None:
            place(book, settings := book.makeelement(MAIN + "calcPr"), _BOOK_ORDER)
        settings.set("fullCalcOnLoad", "1")

    def _merge_elements(self, parts: Parts, name: str, order: tuple[str, ...]) -> None:
        before = self.base.xml(parts.base).findall(f"{{*}}{name}")
        after = self.written.xml(parts.written).findall(f"{{*}}{name}")
        if _state(self.base, parts.base, before) != _state(self.written, parts.written, after):
            self._take(parts, name, order)

    def _take(self, parts: Parts, name: str, order: tuple[str, ...] = _SHEET_ORDER) -> None:
        root = self.kept.xml(parts.kept)
        extensions = {}  # they tie a rule, such as a data bar, to its other half
        for element in root.findall(f"{{*}}{name}"):
            if name != "sheetData":
                for extension in element.iterfind("{*}cfRule/{*}extLst"):
                    extensions[extension.getparent().get("priority")] = extension
                for inner in element.iter("{*}*"):
                    if relation := inner.get(RELATED + "id"):
                        self.kept.unrelate(parts.kept, id=relation)
            remove(element)
        for element in self.written.xml(parts.written).findall(f"{{*}}{name}"):
            if name == "definedNames" and not len(element):
                continue
            if name != "sheetData":
                self.kept.adopt_within(element, parts.kept, self.written, parts.written)
                for rule in element.iterfind("{*}cfRule"):
                    if rule.get("priority") in extensions:
                        rule.append(extensions[rule.get("priority")])
            place(root, element, order)

    def _merge_sheet(self, parts: Parts) -> None:
        for name in _SHEET_ORDER:
            if name not in _MERGED_APART:
                self._merge_elements(parts, name, _SHEET_ORDER)
        self._take(parts, "dimension")
        self._take(parts, "sheetData")
        self._merge_drawings(parts)
        self._merge_notes(parts)
        self._merge_tables(parts)

    def _merge_drawings(self, parts: Parts) -> None:
        """Only new and changed drawings were written."""
        for made in self.written.related(parts.written, "drawing"):
            if existing := self.kept.related(parts.kept, "drawing"):
                drawings.add_drawn(self.kept, existing[0], self.written, made)
            else:
                self._take(parts, "drawing")

    def _merge_notes(self, parts: Parts) -> None:
        kept, written = self.kept, self.written
        old, new = (
            {cell: drawings.words_of(note) for cell, note in drawings.notes_of(*sheet).items()}
            for sheet in ((kept, parts.kept), (written, parts.written))
        )
        unchanged = drawings.notes_of(self.base, parts.base)
        if old == new or new == {cell: drawings.words_of(n) for cell, n in unchanged.items()}:
            return
        drawings.carry_notes(kept, parts.kept, written, parts.written)
        kept.unrelate(parts.kept, kind="comments")
        for part in kept.related(parts.kept, "threadedComment"):
            for comment in list(kept.xml(part)):
                if old.get(comment.get("ref")) != new.get(comment.get("ref")):
                    remove(comment)
        for relation in written.relations(parts.written):
            if relation.kind == "comments":
                kept.adopt(parts.kept, written, relation)
        if new or not drawings.controls_of(kept, parts.kept):
            self._take(parts, "legacyDrawing")

    def _merge_tables(self, parts: Parts) -> None:
        old, before, after = (
            {package.xml(p).get("name"): p for p in package.related(sheet, "table")}
            for package, sheet in zip((self.kept, self.base, self.written), parts, strict=True)
        )
        for name in old.keys() & before.keys() & after.keys():
            table, new = self.kept.xml(old[name]), self.written.xml(after[name])
            new.set("id", self.base.xml(before[name]).get("id"))
            if spelled(new) != spelled(self.base.xml(before[name])):
                new.set("id", table.get("id"))
                new.extend(map(deepcopy, table.findall("{*}extLst")))
                self.kept.put(old[name], spelled(new))
        if old.keys() == after.keys():
            return
        for name in old.keys() & after.keys():
            self.written.put(after[name], self.kept.content(old[name]))
        self._take(parts, "tableParts")

    def _number_tables(self) -> None:
        tables = [r.part for r in self.kept.below(self.kept.main) if r.kind == "table" and r.part]
        roots = [self.kept.xml(part) for part in sorted(tables, key=list(self.kept.parts).index)]
        free, seen = max((int(root.get("id")) for root in roots), default=0) + 1, set()
        for number, root in enumerate(roots, free):
            if root.get("id") in seen:
                root.set("id", str(number))
            seen.add(root.get("id"))

    def _merge_sheet_list(self, former_names: dict[str, str]) -> None:
        kept, written = self.kept, self.written
        listed = kept.xml(kept.main).find("{*}sheets")
        old = {sheet.get("name"): sheet for sheet in listed}
        free = max(int(sheet.get("sheetId")) for sheet in listed) + 1
        for name in self.base.sheets().keys() - former_names.values():
            kept.unrelate(kept.main, id=old[name].get(RELATED + "id"))
            remove(old[name])
        for number, sheet in enumerate(list(written.xml(written.main).find("{*}sheets")), free):
            name, state = sheet.get("name"), sheet.get("state", "visible")
            if name in former_names:
                sheet = old[former_names[name]]
                sheet.set("name", name)
                if sheet.get("state", "visible") != state:
                    sheet.set("state", state)
            else:
                sheet.set("sheetId", str(number))
                kept.adopt_within(sheet, kept.main, written, written.main)
            listed.append(sheet)

    def _merge_properties(self) -> None:
        """Title, author and the like."""
        for kind in ("core-properties", "custom-properties"):
            before, after = (
                [
                    spelled(entry)
                    for part in package.related("", kind)
                    for entry in package.xml(part)
                    if tag(entry) not in ("created", "modified")
                ]
                for package in (self.base, self.written)
            )
            if before != after:
                self.kept.unrelate("", kind=kind)
                for relation in self.written.relations(""):
                    if relation.kind == kind:
                        self.kept.adopt("", self.written, relation)


def _state(package: Package, part: str, elements: list[Element]) -> list[object]:
    links = package.relations(part) if elements and tag(elements[0]) == "hyperlinks" else []
    targets = [link.element.get("Target") for link in links if link.kind == "hyperlink"]
    return [*map(spelled, elements), *targets]
