"""Comparing workbooks: sheets, cells, formulas and formatting."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from openpyxl.cell.rich_text import CellRichText
from openpyxl.utils import get_column_letter, range_boundaries

from thrice.comparison.alignment import Alignment, Keys, align
from thrice.comparison.features import book_features, sheet_features
from thrice.comparison.report import Features, Report, counted, some
from thrice.comparison.text_diff import lose_surroundings
from thrice.documents import parse_table
from thrice.errors import InputError
from thrice.messages import msg
from thrice.office.column_names import plain
from thrice.office.package import Package
from thrice.office.references import BROKEN, areas_in, outline
from thrice.office.workbooks import read_book

_Place = tuple[int, int]


class _Cell(NamedTuple):
    value: Any = None
    formula: str = ""
    look: frozenset[tuple[str, str]] = frozenset()
    is_error: bool = False

    def __str__(self) -> str:
        value = "" if self.value is None else str(self.value)
        return f"{self.formula} → {value}" if self.formula and value else self.formula or value


@dataclass
class _Sheet:
    name: str
    cells: dict[_Place, _Cell] = field(default_factory=dict)
    features: Features = field(default_factory=Counter)
    keys: Keys = field(default_factory=dict)

    def row(self, number: int) -> str:
        columns = range(min(self.keys[number]), max(self.keys[number]) + 1)
        return " | ".join(str(self.cells.get((number, column), "")) for column in columns)


def compare_workbooks(report: Report, before: bytes | None, after: bytes | None) -> None:
    (old, old_features), (new, new_features) = _read(before), _read(after)
    shown = report if before and after else Report("")  # a whole file's parts are no losses
    pairs = _pair_sheets(old, new)
    alignments = {name: align(old[name].keys, sheet.keys) for name, sheet in pairs.items()}
    for name, sheet in old.items():
        if name not in pairs:
            shown.lose("sheet", msg("the sheet {name!r} is gone.", name=name))
            _list_sheet(report, sheet, "-")
            continue
        if (now := pairs[name].name) != name:
            report.show("Workbook", "-", f"Sheet: {name}")
            report.show("Workbook", "+", f"Sheet: {now}")
            if now in ("Sheet", "Sheet1"):  # what a library calls a sheet that it makes
                text = msg(
                    "the sheet {old!r} lost its name, and is now {new!r}.", old=name, new=now
                )
                report.lose("name", text)
        _SheetComparison(report, sheet, pairs[name], alignments).run(before or b"")
    for sheet in new.values():
        if all(sheet is not other for other in pairs.values()):
            _list_sheet(report, sheet, "+")
    order = [sheet.name for sheet in pairs.values()]
    if order != [name for name in new if name in order]:
        report.show("Workbook", "-", f"Order: {', '.join(old)}")
        report.show("Workbook", "+", f"Order: {', '.join(new)}")
    shown.compare_features(msg("The workbook"), old_features, new_features)


def _list_sheet(report: Report, sheet: _Sheet, sign: str) -> None:
    place = f"Sheet {sheet.name}"
    report.show(place, sign, "The whole sheet")
    for kind, description in sheet.features.elements():
        report.show(place, sign, f"{kind.capitalize()}: {description}".removesuffix(": "))
    for number in sheet.keys:
        report.show(place, sign, f"Row {number}: {sheet.row(number)}")


def _read(data: bytes | None) -> tuple[dict[str, _Sheet], Features]:
    if data is None:
        return {}, Counter()
    package, book = Package(data), read_book(data, rich_text=True)
    results, sheets = None, {}
    looks: dict[tuple[int, ...], frozenset[tuple[str, str]]] = {}
    for name, part in package.sheets().items():
        sheets[name] = sheet = _Sheet(name, features=sheet_features(package, part))
        if book[name].sheet_state != "visible":
            sheet.features["hidden state", ""] = 1
        for place, cell in sorted(getattr(book[name], "_cells", {}).items()):
            if (style := tuple(cell._style or ())) not in looks:
                looks[style] = _look(cell, book._fonts[0])
            look, formula, value = looks[style], "", cell.value
            if cell.data_type == "f":
                results = results or read_book(data, data_only=True)
                formula = value if isinstance(value, str) else getattr(value, "text", "") or "="
                cell = results[name].cell(*place)
                value = "" if cell.value is None and cell.data_type != "n" else cell.value
            elif isinstance(value, CellRichText):
                look, value = look | {("mixed formatting", "")}, str(value)
            sheet.cells[place] = _Cell(plain(value), formula, look, cell.data_type == "e")
            if value is not None or formula:
                key = outline(formula) if formula else plain(value)
                sheet.keys.setdefault(place[0], {})[place[1]] = key
    return sheets, book_features(package)


def _look(cell: Any, usual: Any) -> frozenset[tuple[str, str]]:
    def colour(of: Any) -> str:
        return "" if of is None else f"#{of.rgb[-6:]}" if of.type == "rgb" else f"no. {of.value}"

    font, fill, sides = cell.font, cell.fill, ("left", "right", "top", "bottom")
    is_coloured = colour(font.color) not in ("", "#000000", colour(usual.color))
    found = {
        "bold": font.b,
        "italics": font.i,
        "underline": font.u and True,
        "strikethrough": font.strike,
        "font": (font.name or usual.name, font.sz or usual.sz) != (usual.name, usual.sz)
        and f"{font.name or usual.name} {font.sz or usual.sz}",
        "font colour": is_coloured and colour(font.color),
        "fill": fill.fill_type and (colour(getattr(fill, "fgColor", None)) or True),
        "border": any(getattr(getattr(cell.border, side), "style", None) for side in sides),
        "number format": cell.number_format != "General" and cell.number_format,
        "alignment": cell.alignment.horizontal != "general" and cell.alignment.horizontal,
        "wrapping": cell.alignment.wrap_text,
    }
    return frozenset((name, "" if how is True else how) for name, how in found.items() if how)


def _pair_sheets(old: dict[str, _Sheet], new: dict[str, _Sheet]) -> dict[str, _Sheet]:
    def values(sheet: _Sheet) -> set[object]:
        return {key for row in sheet.keys.values() for key in row.values()}

    pairs, free = {}, [sheet for name, sheet in new.items() if name not in old]
    for name, sheet in old.items():
        if name in new:
            pairs[name] = new[name]
            continue
        held = values(sheet)
        if renamed := [other for other in free if 2 * len(held & values(other)) >= len(held)]:
            pairs[name] = renamed[0]
            free.remove(renamed[0])
    return pairs


def _named(place: _Place) -> str:
    return f"{get_column_letter(place[1])}{place[0]}"


class _SheetComparison:
    def __init__(
        self, report: Report, old: _Sheet, new: _Sheet, alignments: dict[str, Alignment]
    ) -> None:
        self.report, self.old, self.new, self.alignments = report, old, new, alignments
        self.rows, self.columns = alignments[old.name].rows, alignments[old.name].columns
        self.is_in_order = list(self.rows.values()) == sorted(self.rows.values())
        self.place = f"Sheet {new.name}"
        self.lost: dict[str, list[str]] = defaultdict(list)
        self.restyled: dict[tuple[str, str], list[str]] = defaultdict(list)

    def run(self, before: bytes) -> None:
        report, old, new = self.report, self.old, self.new
        gone = {number: old.row(number) for number in old.keys if number not in self.rows}
        for number, text in gone.items():
            report.show(self.place, "-", f"Row {number}: {text}")
        if not self.is_in_order:
            report.show(self.place, "+", "The rows are in another order")
        if [self.columns[c] for c in sorted(self.columns)] != sorted(self.columns.values()):
            report.show(self.place, "+", "The columns are in another order")
        self._compare_rows()
        self._report_losses()
        # Links, notes and merged cells go with their rows.
        is_smaller = gone or any(c not in self.columns for r in old.keys.values() for c in r)
        kinds = {kind for kind, _ in new.features} & {"link", "note", "merged range", "sparkline"}
        excused = Counter({f: n for f, n in old.features.items() if is_smaller and f[0] in kinds})
        report.compare_features(self.place, old.features, new.features, excused)
        with suppress(InputError):
            lines = parse_table(before, report.path, old.name).lines if gone else []
            lose_surroundings(report, gone, lines)

    def _compare_rows(self) -> None:
        old, new = self.old, self.new
        sources = {now: was for was, now in self.rows.items()}
        origins = {now: was for was, now in self.columns.items()}
        for number in new.keys:
            if (source := sources.get(number)) is None:
                self.report.show(self.place, "+", f"Row {number}: {new.row(number)}")
                for column in new.keys[number]:
                    self._note_error(_Cell(), (number, column))
                continue
            for column in old.keys[source].keys() - self.columns.keys():
                cell = old.cells[source, column]
                self.report.show(self.place, "-", f"{_named((source, column))}: {cell}")
            kept = {self.columns[c] for c in old.keys[source] if c in self.columns}
            for column in sorted(kept | new.keys[number].keys()):
                self._compare_cells((source, origins.get(column, 0)), (number, column))

    def _compare_cells(self, source: _Place, place: _Place) -> None:
        was, now = self.old.cells.get(source, _Cell()), self.new.cells.get(place, _Cell())
        name = _named(place)
        has_followed = self._has_followed(was.formula, now.formula)
        if was.value != now.value or not (has_followed or was.formula == now.formula):
            if str(was):
                self.report.show(self.place, "-", f"{_named(source)}: {was}")
            if str(now):
                self.report.show(self.place, "+", f"{name}: {now}")
        if was.formula and not now.formula and now.value is not None:
            self.lost["formula"].append(name)
        elif was.formula and now.formula and was.value is not None and now.value is None:
            self.lost["result"].append(name)
        if was.formula and was.formula == now.formula and self._is_stale(was, source, place):
            self.lost["reference"].append(f"{name} {now.formula}")
        self._note_error(was, place)
        for sign, looks in (("-", was.look - now.look), ("+", now.look - was.look)):
            for look in sorted(looks) if str(was) else ():
                self.restyled[sign, " ".join(look).strip()].append(name)
        if str(now) and dict(was.look).keys() - dict(now.look).keys():
            self.lost["look"].append(name)

    def _note_error(self, was: _Cell, place: _Place) -> None:
        now = self.new.cells.get(place, _Cell())
        if BROKEN in now.formula and BROKEN not in was.formula:
            self.lost["reference"].append(f"{_named(place)} {now.formula}")
        elif now.formula and now.is_error and not was.is_error:
            self.lost["error"].append(f"{_named(place)} {now.value}")

    def _has_followed(self, was: str, now: str) -> bool:
        """Whether the new formula points at the cells that the old one did."""
        if not (was and now) or outline(was) != outline(now):
            return False
        pairs = zip(areas_in(was, self.old.name), areas_in(now, self.new.name), strict=True)
        return all(self._moved(*old) == range_boundaries(new[1]) for old, new in pairs)

    def _moved(self, sheet: str, area: str) -> tuple[int | None, ...]:
        bounds = range_boundaries(area)
        if not (moves := self.alignments.get(sheet)):
            return bounds
        maps = (moves.columns, moves.rows) * 2
        return tuple(at and where.get(at, at) for at, where in zip(bounds, maps, strict=True))

    def _is_stale(self, cell: _Cell, source: _Place, place: _Place) -> bool:
        """The cell moved with the cells beside it, yet points at where they were."""
        if source == place:
            return False
        for sheet, area in areas_in(cell.formula, self.old.name):
            _, top, _, bottom = bounds = range_boundaries(area)
            is_telling = self.is_in_order or top == bottom == source[0]
            if sheet == self.old.name and is_telling and self._moved(sheet, area) != bounds:
                return True
        return False

    def _report_losses(self) -> None:
        for (sign, look), names in sorted(self.restyled.items(), key=lambda p: p[0][0] == "+"):
            where = some(names) + (f" ({counted(len(names), 'cell')})" if names[4:] else "")
            self.report.show(self.place, sign, f"{look[0].upper()}{look[1:]}: {where}")
        for kind, thing, what, certain in (
            ("formula", "formula", "became a fixed value", False),
            ("result", "formula", "lost the stored result", True),
            ("reference", "formula", "lost track of the cells meant", True),
            ("error", "formula", "gave an error", False),
            ("look", "cell", "lost formatting", False),
        ):
            if names := self.lost[kind]:
                text = f"{counted(len(names), thing)} on {self.new.name} {what}: {some(names)}."
                self.report.lose(kind, text, certain)
