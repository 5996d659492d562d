"""What a DOCX file keeps apart from its text: styles, and the numbers of lists and clauses."""

import re
from functools import cache

from thrice.documents.archive import Element, attribute, tag_of
from thrice.documents.formats import marks

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
Properties = dict[str, str]

_COUNTING = {
    "decimalZero": "01", "lowerLetter": "a", "upperLetter": "A", "lowerRoman": "i",
    "upperRoman": "I", "chineseCounting": "一", "chineseCountingThousand": "一",
    "japaneseCounting": "一", "taiwaneseCountingThousand": "一",
}  # fmt: skip


def value(element: Element, path: str, default: str = "") -> str:
    found = element.find(W + path.replace("/", f"/{W}")) if element is not None else None
    return default if found is None else str(found.get(W + "val", "1"))


def is_on(setting: str | None) -> bool:
    return setting not in (None, "", "0", "false", "off")


def properties(element: Element) -> Properties:
    """Those that an rPr or a pPr sets."""
    found: Properties = {}
    for child in element if element is not None else ():
        tag = tag_of(child)
        if tag == "numPr":
            found |= properties(child)
        elif tag != "rFonts":
            found[tag] = child.get(W + "val", "1")
        elif font := attribute(child, "ascii") or attribute(child, "asciiTheme"):
            found[tag] = font
    return found


class Styles:
    def __init__(self, root: Element) -> None:
        styles = root.iterfind(W + "style") if root is not None else ()
        self._styles = {style.get(W + "styleId"): style for style in styles}
        self.of = cache(self._of)

    def _of(self, name: str | None, kind: str) -> Properties:
        """With what it inherits. `kind` is rPr or pPr."""
        chain: list[Element] = []
        while (style := self._styles.get(name)) is not None and style not in chain:
            chain.append(style)
            name = value(style, "basedOn")
        found: Properties = {}
        for style in reversed(chain):
            found |= properties(style.find(W + kind))
            word, _, level = value(style, "name").lower().partition(" ")
            if word == "title" or (word == "heading" and level.isdigit()):
                found["outlineLvl"] = str(int(level) - 1 if level.isdigit() else -1)
        return found


class Numbering:
    def __init__(self, root: Element, styles: Styles) -> None:
        found = [] if root is None else list(root)
        self._lists = {e.get(W + "numId"): e for e in found if e.tag == W + "num"}
        self._kinds = {e.get(W + "abstractNumId"): e for e in found if e.tag == W + "abstractNum"}
        self._styles = styles
        self._counts: dict[Element, dict[int, int]] = {}
        self._restarted: set[Element] = set()

    def next(self, paragraph: Properties) -> str:
        """The number or the bullet that Word draws before the paragraph."""
        items = self._lists.get(paragraph.get("numId"))
        kind = self._kinds.get(value(items, "abstractNumId"))
        if linked := value(kind, "numStyleLink"):
            shared = self._lists.get(self._styles.of(linked, "pPr").get("numId"))
            kind = self._kinds.get(value(shared, "abstractNumId"))
        if items is None or kind is None:
            return ""
        levels = {
            int(e.get(W + "ilvl")): e for e in (*kind.iter(W + "lvl"), *items.iter(W + "lvl"))
        }
        styled = (at for at, e in levels.items() if value(e, "pStyle") == paragraph.get("pStyle"))
        depth = int(paragraph.get("ilvl") or next(styled, 0))
        if (level := levels.get(depth)) is None:
            return ""
        # Lists of one kind count on from each other, unless one restarts.
        counts = self._counts.setdefault(kind, {})
        for above in range(depth):
            counts.setdefault(above, int(value(levels.get(above), "start", "1")))
        counts[depth] = counts.get(depth, int(value(level, "start", "0")) - 1) + 1
        override = items.find(f"{W}lvlOverride[@{W}ilvl='{depth}']")
        if override not in self._restarted and (start := value(override, "startOverride")):
            self._restarted.add(override)
            counts[depth] = int(start)
        for below in [at for at in counts if at > depth]:
            if value(levels.get(below), "lvlRestart") != "0":
                del counts[below]

        def number(match: re.Match[str]) -> str:
            at = int(match[1]) - 1
            style = "" if is_on(value(level, "isLgl")) else value(levels.get(at), "numFmt")
            return marks.counted(counts.get(at, 1), _COUNTING.get(style, "1")) * (style != "none")

        text = value(level, "lvlText")
        if value(level, "numFmt") != "bullet":
            return re.sub(r"%(\d)", number, text)
        bullet = marks.in_font(text, properties(level.find(W + "rPr")).get("rFonts", ""))
        return bullet if bullet in ("☐", "☒", "☑", "✓", "✗") else "•"
