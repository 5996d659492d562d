"""Comparing Word files: paragraphs, their formatting, and what else they hold."""

import re
from collections import Counter
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

from thrice.comparison.report import Features, Report, some
from thrice.messages import msg
from thrice.office.package import Element, Package, tag
from thrice.office.text_runs import WORD, pieces_of, runs_of, text_of

_STORIES = {
    "header": "Headers",
    "footer": "Footers",
    "footnotes": "Footnotes",
    "endnotes": "Endnotes",
    "comments": "Comments",
}
_LOOKS = {
    "b": "bold", "i": "italics", "u": "underline", "strike": "strikethrough", "color": "colour",
    "highlight": "highlight", "sz": "size", "rFonts": "font", "vertAlign": "raised or lowered text",
    "rStyle": "character style", "caps": "capitals", "vanish": "hidden text",
    "pStyle": "style", "numPr": "list", "jc": "alignment", "ind": "indent",
}  # fmt: skip
_FEATURES = {
    "tbl": "table", "pic": "picture", "imagedata": "picture", "chart": "chart",
    "wsp": "text box", "hyperlink": "link", "fldSimple": "field", "instrText": "field",
    "footnoteReference": "footnote", "endnoteReference": "endnote", "commentReference": "comment",
    "bookmarkStart": "bookmark", "sdt": "content control", "oMath": "equation",
    "ins": "tracked change", "del": "tracked change", "object": "embedded object",
}  # fmt: skip

_Look = frozenset[tuple[str, str]]


class _Paragraph(NamedTuple):
    text: str
    look: _Look
    characters: list[_Look]
    features: Features


def compare_documents(report: Report, before: bytes | None, after: bytes | None) -> None:
    (old, had), (new, has) = _read(before), _read(after)
    lost: dict[str, list[str]] = {}
    excused: Features = Counter()
    for story in dict.fromkeys([*old, *new]):
        for was, now in _paired(old.get(story, []), new.get(story, [])):
            if was and now:
                _compare_looks(report, story, was, now, lost)
            elif was:
                excused += was.features
            if not (was and now and was.text == now.text):
                for sign, paragraph in (("-", was), ("+", now)):
                    if paragraph:
                        report.show(story, sign, paragraph.text)
        if after and old.get(story) and not new.get(story) and story != "Text":
            report.lose(story, msg("its {parts} are gone.", parts=story.lower()))
    is_reworded = [p.text for p in old.get("Text", [])] != [p.text for p in new.get("Text", [])]
    for look, texts in lost.items():
        text = msg(
            "{count:passage|passages} lost the {look}: {samples}.",
            count=len(texts),
            look=look,
            samples=some([*map(repr, texts)]),
        )
        report.lose("look", text, certain=is_reworded and len(lost) > 1)
    report.compare_features(msg("The document"), had, has, excused if after else had)


def _read(data: bytes | None) -> tuple[dict[str, list[_Paragraph]], Features]:
    if data is None:
        return {}, Counter()
    package = Package(data)
    parts = [("Text", package.main)]
    parts += [(n, p) for kind, n in _STORIES.items() for p in package.related(package.main, kind)]
    stories: dict[str, list[_Paragraph]] = {}
    features: Features = Counter()
    for story, part in parts:
        root = package.xml(part)
        for twin in list(root.iter("{*}Fallback")):  # the same again, for old programs
            twin.clear()
        paragraphs = map(_paragraph, root.iter("{*}p"))
        stories.setdefault(story, []).extend(p for p in paragraphs if p.text.strip())
        features += _features(root)
    return stories, features


def _features(root: Element) -> Features:
    found = root.iter(*(f"{{*}}{name}" for name in _FEATURES))
    return Counter((_FEATURES[tag(e)], "") for e in found if e.get(WORD + "name") != "_GoBack")


def _paragraph(element: Element) -> _Paragraph:
    runs = runs_of(element) if element.tag.startswith(WORD) else []
    texts = [(text_of(pieces_of([run])), _look(run.find(WORD + "rPr"))) for run in runs]
    looks = [look for text, look in texts for _ in text]
    text = "".join(text for text, _ in texts)
    return _Paragraph(text, _look(element.find(WORD + "pPr")), looks, _features(element))


def _look(properties: Element | None) -> _Look:
    found = set()
    for entry in () if properties is None else properties:
        value = entry.get(WORD + "val") or entry.get(WORD + "ascii") or ""
        if tag(entry) in _LOOKS and value not in ("0", "false", "none", "auto", "Normal"):
            found.add((_LOOKS[tag(entry)], "" if value in ("1", "true") else value))
    return frozenset(found)


def _paired(
    old: list[_Paragraph], new: list[_Paragraph]
) -> list[tuple[_Paragraph | None, _Paragraph | None]]:
    pairs: list[tuple[_Paragraph | None, _Paragraph | None]] = []
    matcher = SequenceMatcher(None, [p.text for p in old], [p.text for p in new])
    for _, a, b, c, d in matcher.get_opcodes():
        waiting = new[c:d]
        for index, was in enumerate(old[a:b]):
            alike = (n for n, now in enumerate(waiting[:5]) if _is_alike(was.text, now.text))
            found = 0 if len(waiting) == b - a - index else next(alike, None)
            if found is None:
                pairs.append((was, None))
            else:
                pairs += [*((None, now) for now in waiting[:found]), (was, waiting[found])]
                del waiting[: found + 1]
        pairs += [(None, now) for now in waiting]
    return pairs


def _is_alike(one: str, other: str) -> bool:
    return SequenceMatcher(None, one, other).quick_ratio() > 0.75


def _compare_looks(
    report: Report, story: str, was: _Paragraph, now: _Paragraph, lost: dict[str, list[str]]
) -> None:
    if was == now:
        return
    spans = [(was.text, was.look, now.look)]
    old, new = ([m.span() for m in re.finditer(r"[a-zA-Z]+|\S", p.text)] for p in (was, now))
    words = [was.text[a:b] for a, b in old], [now.text[a:b] for a, b in new]
    steps = SequenceMatcher(None, *words).get_opcodes()
    # A new word is compared with the first that it replaces.
    twins = [
        (old[a + n], new[c + n])
        for step, a, b, c, d in steps
        for n in range(b - a if step == "equal" else min(1, b - a, d - c))
    ]
    for looks, run in groupby(twins, lambda t: (was.characters[t[0][0]], now.characters[t[1][0]])):
        places = [place for place, _ in run]
        spans.append((was.text[places[0][0] : places[-1][1]], *looks))
    for text, before, after in spans:
        text = text if len(text) <= 40 else text[:39] + "…"
        for sign, changed in (("-", before - after), ("+", after - before)):
            for look in sorted(changed):
                name = " ".join(look).strip()
                report.show(f"{story}, formatting", sign, f"{name[0].upper()}{name[1:]}: {text}")
        for name in sorted(dict(before).keys() - dict(after).keys()):
            lost.setdefault(name, []).append(text)
