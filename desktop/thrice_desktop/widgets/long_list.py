"""A list of any length. Only the rows in view are fetched, and never on the GUI thread."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractListModel, QItemSelectionModel, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from thrice.errors import ThriceError
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge, Report
from thrice_desktop.theme import Tone, colours, paint_icon
from thrice_desktop.widgets.items import ROOT, Index

PAGE_ROWS = 50
_PAGES_KEPT = 20
_ROW_HEIGHT = 54


class Face(NamedTuple):
    """How a row looks."""

    key: Hashable  # the selection follows it when the list is loaded again
    icon: str
    title: str
    detail: str
    tone: Tone = "muted"
    mark: str = ""  # a second icon, at the end


class Rows(NamedTuple):
    total: int
    fetch: Callable[[int, int], Sequence[Any]]  # given a limit and an offset

    @classmethod
    def of(cls, items: Sequence[Any]) -> "Rows":
        return cls(len(items), lambda limit, offset: items[offset : offset + limit])

    def pages(self, numbers: set[int]) -> dict[int, Sequence[Any]]:
        return {number: self.fetch(PAGE_ROWS, number * PAGE_ROWS) for number in numbers}


class _Model(QAbstractListModel):
    def __init__(self, parent: QTableView, face_of: Callable[[Any], Face]) -> None:
        super().__init__(parent)
        self.face_of = face_of
        self.rows = Rows.of([])
        self.pages: dict[int, Sequence[Any]] = {}

    def item(self, row: int) -> Any:
        page = self.pages.get(row // PAGE_ROWS, ())
        return page[row % PAGE_ROWS] if row % PAGE_ROWS < len(page) else None

    def face(self, row: int) -> Face | None:
        item = self.item(row)
        return None if item is None else self.face_of(item)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else self.rows.total

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role == Qt.ItemDataRole.AccessibleTextRole and (face := self.face(index.row())):
            return f"{face.title}. {face.detail}"
        return None


class _Painter(QStyledItemDelegate):
    def __init__(self, model: _Model, fetch_missing: Callable[[], None]) -> None:
        super().__init__(model)
        self._model = model
        self._fetch_missing = fetch_missing

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        scheme, state = colours(), option.state
        area = option.rect.adjusted(1, 1, -3, -1)
        selected = bool(state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = state & QStyle.StateFlag.State_HasFocus
        if selected or focused or state & QStyle.StateFlag.State_MouseOver:
            painter.setPen(scheme.of("accent") if focused else Qt.PenStyle.NoPen)
            painter.setBrush(QColor(scheme.accent_soft if selected else scheme.hover))
            painter.drawRoundedRect(area.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
        if face := self._model.face(index.row()):
            _paint_face(painter, area, face, option.font)
        else:
            painter.fillRect(QRect(area.x() + 36, area.y() + 13, 120, 8), QColor(scheme.hover))
            self._fetch_missing()
        painter.restore()


def _paint_face(painter: QPainter, area: QRect, face: Face, font: QFont) -> None:
    paint_icon(painter, QRect(area.x() + 10, area.y() + 9, 16, 16), face.icon, face.tone)
    if face.mark:
        paint_icon(painter, QRect(area.right() - 23, area.y() + 10, 14, 14), face.mark, "accent")
    small = QFont(font)
    small.setPixelSize(12)
    lines: list[tuple[str, QFont, Tone, int, int]] = [
        (face.title, font, "text", 7, 30 if face.mark else 10),
        (face.detail, small, "muted", 26, 10),
    ]
    for text, line_font, tone, top, end in lines:
        line = QRect(area.x() + 36, area.y() + top, area.width() - 36 - end, 20)
        words = " ".join(text[:300].split())
        shown = QFontMetrics(line_font).elidedText(words, Qt.TextElideMode.ElideRight, line.width())
        painter.setFont(line_font)
        painter.setPen(colours().of(tone))
        painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, shown)


class LongList(QTableView):
    """A table of one column, because a list view lays out every row before it shows any."""

    chosen = Signal(object)  # the selected item, again after each load; None if there is none
    loaded = Signal()
    failed = Signal(object)

    def __init__(self, name: str, bridge: Bridge, face_of: Callable[[Any], Face]) -> None:
        super().__init__()
        self._bridge = bridge
        self._model = _Model(self, face_of)
        self._fetching = False
        self._wanted: Hashable = None
        self.setAccessibleName(name)
        self.setModel(self._model)
        self.setItemDelegate(_Painter(self._model, self._fetch_missing))
        self.setProperty("role", "grid")
        self.setShowGrid(False)
        self.setMouseTracking(True)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(_ROW_HEIGHT // 2)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.selectionModel().currentChanged.connect(self._announce)

    @property
    def total(self) -> int:
        return self._model.rows.total

    @property
    def current(self) -> Any:
        index = self.currentIndex()
        return self._model.item(index.row()) if index.isValid() else None

    @property
    def selected_count(self) -> int:
        return sum(span.height() for span in self.selectionModel().selection().toList())

    def allow_several(self) -> None:
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)

    def selection_fetcher(self) -> Callable[[], list[Any]]:
        """For a worker to call, since a selected row may have left the pages that are kept."""
        fetch = self._model.rows.fetch
        known = {index.row(): self._model.item(index.row()) for index in self.selectedIndexes()}
        return lambda: [
            each
            for row, item in sorted(known.items())
            for each in ([item] if item else fetch(1, row))
        ]

    def face(self, row: int) -> Face | None:
        return self._model.face(row)

    def choose_row(self, row: int) -> None:
        only = QItemSelectionModel.SelectionFlag.ClearAndSelect
        self.selectionModel().setCurrentIndex(self._model.index(row), only)

    def load(
        self, find: Callable[[StopSignal], Rows], *, from_top: bool = False, select: Hashable = None
    ) -> None:
        """`find` runs on a worker. What is shown stays until its rows are there."""
        numbers = {0} if from_top else self._pages_in_use()
        self._wanted = select

        def work(_: Report, stop: StopSignal) -> tuple[Rows, dict[int, Sequence[Any]]]:
            rows = find(stop)
            return rows, rows.pages(numbers)

        self._bridge.start(
            self, work, lambda found: self._show(*found, from_top), self._fail, latest="rows"
        )

    def keyboardSearch(self, search: str) -> None:
        """Qt's would visit every row."""

    def _pages_in_use(self) -> set[int]:
        rows = (self.rowAt(0), self.rowAt(self.viewport().height()), self.currentIndex().row())
        last_page = [self.total - 1] if rows[1] < 0 else []
        return {max(0, row) // PAGE_ROWS for row in (*rows, *last_page)}

    def _show(self, rows: Rows, pages: dict[int, Sequence[Any]], from_top: bool) -> None:
        model, row = self._model, max(0, self.currentIndex().row())
        place = 0 if from_top else self.verticalScrollBar().value()
        key = self._wanted or (not from_top and (face := model.face(row)) and face.key)
        model.beginResetModel()
        model.rows, model.pages = rows, pages
        model.endResetModel()
        found = (
            number * PAGE_ROWS + offset
            for number, items in pages.items()
            for offset, item in enumerate(items)
            if key and model.face_of(item).key == key
        )
        self.updateGeometries()
        if rows.total:
            self.choose_row(next(found, 0 if from_top else min(row, rows.total - 1)))
        else:
            self._announce()
        if not self._wanted:
            self.verticalScrollBar().setValue(place)
        self.loaded.emit()

    def _fetch_missing(self) -> None:
        """One fetch at a time, so that the pages which a drag flies past are skipped."""
        rows, missing = self._model.rows, self._pages_in_use() - self._model.pages.keys()
        if missing and not self._fetching:
            self._fetching = True
            self._bridge.call(
                self, lambda: rows.pages(missing), lambda pages: self._take(rows, pages), self._fail
            )

    def _take(self, rows: Rows, pages: dict[int, Sequence[Any]]) -> None:
        self._fetching = False
        if rows is self._model.rows:
            waited = self.current is None
            kept = self._model.pages | pages
            needed = self._pages_in_use() | set(list(kept)[-_PAGES_KEPT:])
            self._model.pages = {number: kept[number] for number in kept if number in needed}
            if waited:
                self._announce()
        self.viewport().update()

    def _fail(self, error: ThriceError) -> None:
        self._fetching = False
        self.failed.emit(error)

    def _announce(self) -> None:
        if self.current is not None or not self.total:
            self.chosen.emit(self.current)
        else:
            self._fetch_missing()
