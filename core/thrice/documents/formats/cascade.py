"""What a page's own CSS says about each element: hidden, struck, raised, or in a font of signs."""

import re
from collections import defaultdict
from collections.abc import Iterator

from cssselect import HTMLTranslator, Selector, SelectorError, parse
from lxml import etree

from thrice.documents.archive import Element

Style = dict[str, str]

_TAG_STYLES = {
    "del": {"text-decoration": "line-through"},
    "s": {"text-decoration": "line-through"},
    "strike": {"text-decoration": "line-through"},
    "sup": {"vertical-align": "super"},
    "sub": {"vertical-align": "sub"},
}
_AT_RULE = re.compile(r"/\*.*?\*/|<!--|-->|@([^{};]*)(?:;|\{((?:[^{}]|\{[^{}]*\})*+)\})", re.DOTALL)
_WIDE_SCREEN = re.compile(r"media(?:\s|only|screen|all|and|\(\s*min-width[^)]*\))+")
_DECLARATION = re.compile(
    r"(?<![\w-])(display|visibility|vertical-align|text-decoration|font-family)(?:-line)?"
    r" *: *([^;!]*[^;! ]) *(!?)"
)
_NAME = re.compile(r"\([^()]*\)|\[[^\]]*\]|[.#]([\w-]+)(?![\w\\-])")


class Cascade:
    def __init__(self, root: Element) -> None:
        self._styles: dict[Element, Style] = defaultdict(dict)
        self._important: dict[Element, Style] = defaultdict(dict)
        for selector, body in sorted(_rules(root), key=lambda rule: rule[0].specificity()):
            try:
                found = root.xpath(HTMLTranslator().selector_to_xpath(selector))
            except (SelectorError, etree.XPathError):
                continue
            for name, value, is_important in _declarations(body):
                styles = self._important if is_important else self._styles
                # A page that hides all of itself has a script that shows it.
                for element in (each for each in found if each.tag not in ("html", "body")):
                    styles[element][name] = value

    def of(self, element: Element) -> Style:
        style = dict(_TAG_STYLES.get(element.tag, ()))
        is_closed = element.tag == "dialog" and element.get("open") is None
        if is_closed or element.get("hidden") not in (None, "until-found"):
            style["display"] = "none"
        if face := element.get("face"):
            style["font-family"] = face.lower()
        style |= self._styles.get(element, {})
        style |= {name: value for name, value, _ in _declarations(element.get("style", ""))}
        return style | self._important.get(element, {})


def is_hidden(style: Style) -> bool:
    return style.get("display") == "none" or style.get("visibility") in ("hidden", "collapse")


def _rules(root: Element) -> Iterator[tuple[Selector, str]]:
    """Those for a wide screen. Most of a site's rules name classes that a page does not have."""
    sheets = "\n".join(s.text or "" for s in root.iter("style") if s.get("media") != "print")
    names = (
        {name for value in root.xpath("//@class|//@id") for name in value.split()}
        if sheets
        else set()
    )
    sheets = _AT_RULE.sub(
        lambda at: at[2] or "" if _WIDE_SCREEN.fullmatch(at[1] or "") else "", sheets
    )
    for rule in sheets.split("}"):
        selectors, _, body = rule.partition("{")
        if not _declarations(body):
            continue
        try:
            parsed = parse(selectors)
        except SelectorError:
            continue
        for selector in parsed:
            needed = set(filter(None, _NAME.findall(selector.canonical())))
            if not selector.pseudo_element and needed <= names:
                yield selector, body


def _declarations(text: str) -> list[tuple[str, str, str]]:
    return _DECLARATION.findall(" ".join(text.lower().split())) if text else []
