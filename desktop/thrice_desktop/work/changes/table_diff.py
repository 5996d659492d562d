"""Changes to a table, cell by cell."""

from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import takewhile, zip_longest
from operator import eq
from string import ascii_uppercase

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFont, QResizeEvent
from PySide6.QtWidgets import QTableView

from thrice.documents.sheets.grid import Row
from thrice_desktop.theme import Tone, colours
from thrice_desktop.widgets import ROOT, Index, tooltip

Pair = tuple[int | None, int | None]  # a row's or column's place before and after
_CONTEXT = 3
_MOST_COMPARISONS = 25_000_000
_ROW_HEIGHT = 26
_TALLEST = 16


@dataclass(frozen=True)
class Cell:
    before: str | None  # None where the row or the column is not there
    after: str | None

    @property
    def changed(self) -> bool:
        return self.before != self.after

    @property
    def words(self) -> str:
        if self.changed and self.before and self.after is not None:
            return f"{self.before} → {self.after}"
        return self.after or self.before or ""


@dataclass(frozen=True)
class SheetDiff:
    name: str
    header: list[Cell]
    rows: list[tuple[str, list[Cell]]]  # each with its number; long unchanged stretches are out
    changed_cells: int
    first_edited_column: int  # in a row that is neither new nor gone
    letters: list[str]  # of a workbook's columns
    header_number: str


def compare_sheets(name: str, before: list[Row], after: list[Row]) -> SheetDiff:
    old, new = _padded(before), _padded(after)
    columns = _aligned([(c,) for c in old[0]] if old else [], [(c,) for c in new[0]] if new else [])
    shared = [(a, b) for a, b in columns if a is not None and b is not None]
    pairs = _aligned(
        [tuple(row[a] for a, _ in shared) for row in old[1:]],
        [tuple(row[b] for _, b in shared) for row in new[1:]],
    )

    def cells(was: int | None, now: int | None) -> list[Cell]:
        return [
            Cell(
                None if was is None or a is None else old[was + 1][a],
                None if now is None or b is None else new[now + 1][b],
            )
            for a, b in columns
        ]

    def row_name(was: int | None, now: int | None) -> str:
        return "−" if now is None else f"{'+ ' if was is None else ''}{after[now + 1].line}"

    rows = [(row_name(was, now), cells(was, now)) for was, now in pairs]
    changed = [i for i, (_, line) in enumerate(rows) if any(cell.changed for cell in line)]
    near = {i + step for i in changed for step in range(-_CONTEXT, _CONTEXT + 1)}
    shown = [line for i, line in enumerate(rows) if i in near or len(rows) <= _TALLEST]
    header = cells(-1, -1)
    count = sum(cell.changed for line in [header, *(line for _, line in shown)] for cell in line)
    edited = (line for _, line in shown if not all(cell.changed for cell in line))
    first = next((place for line in edited for place, cell in enumerate(line) if cell.changed), 0)
    letters = ["−" if now is None else _letters(now) for _, now in columns] if name else []
    return SheetDiff(
        name, header, shown, count, first, letters, str(after[0].line if after else "−")
    )


def _letters(column: int) -> str:
    more, letter = divmod(column, 26)
    return (_letters(more - 1) if more else "") + ascii_uppercase[letter]


def _padded(rows: list[Row]) -> list[list[str]]:
    width = max((len(row.cells) for row in rows), default=0)
    return [[str(row.cell(index)) for index in range(width)] for row in rows]


def _aligned(old: list[tuple[str, ...]], new: list[tuple[str, ...]]) -> list[Pair]:
    if len(old) * len(new) > _MOST_COMPARISONS:
        return _aligned_by_ends(old, new)
    pairs: list[Pair] = []
    for _, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        pairs += zip_longest(range(a, b), range(c, d))
    return pairs


def _aligned_by_ends(old: list[tuple[str, ...]], new: list[tuple[str, ...]]) -> list[Pair]:
    """Rows pair up by position, but for a shared tail."""
    tail = sum(1 for _ in takewhile(bool, map(eq, reversed(old), reversed(new))))
    a, b = len(old) - tail, len(new) - tail
    return [*zip_longest(range(a), range(b)), *((a + i, b + i) for i in range(tail))]


class _SheetModel(QAbstractTableModel):
    def __init__(self, sheet: SheetDiff, parent: QTableView) -> None:
        super().__init__(parent)
        self._rows = [(sheet.header_number, sheet.header), *sheet.rows]
        self._letters = sheet.letters

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._rows[0][1])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> str | None:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        if orientation == Qt.Orientation.Vertical:
            return self._rows[section][0]
        return self._letters[section] if self._letters else None

    def data(self, index: Index, role: int = 0) -> object:
        cell = self._rows[index.row()][1][index.column()]
        removed = cell.changed and cell.after is None
        tone: Tone = "bad" if removed else "good" if cell.before is None else "warn"
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return cell.words
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(cell.words)
            case Qt.ItemDataRole.BackgroundRole if cell.changed:
                return colours().behind(tone)
            case Qt.ItemDataRole.FontRole if removed or index.row() == 0:
                font = QFont()
                font.setStrikeOut(removed)
                font.setWeight(QFont.Weight.Normal if index.row() else QFont.Weight.DemiBold)
                return font
        return None


class SheetDiffView(QTableView):
    def __init__(self, name: str, sheet: SheetDiff) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setModel(_SheetModel(sheet, self))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setProperty("role", "sheet")
        self.ensurePolished()
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.verticalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignCenter)
        columns = self.horizontalHeader()
        columns.setVisible(bool(sheet.letters))
        columns.setFixedHeight(_ROW_HEIGHT)
        columns.setResizeContentsPrecision(40)
        columns.setMaximumSectionSize(280)
        for number in range(min(len(sheet.header), 40)):
            self.setColumnWidth(number, self.sizeHintForColumn(number) + 8)
        columns.setStretchLastSection(True)
        lines = min(len(sheet.rows) + 1, _TALLEST) + bool(sheet.letters)
        self.setFixedHeight(lines * _ROW_HEIGHT + 12)
        self._first_edited_column = sheet.first_edited_column

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scrollTo(self.model().index(self.rowAt(0), self._first_edited_column))
