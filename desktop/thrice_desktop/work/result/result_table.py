"""A table in a result, with Copy, Save as and Chart."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QFont, QGuiApplication, QImage
from PySide6.QtWidgets import QTableView

from thrice.rendering import render_chart, render_table
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import (
    ROOT,
    STRETCH,
    Banner,
    Button,
    Index,
    Panel,
    Segments,
    column,
    row,
    tooltip,
)
from thrice_desktop.widgets.markdown import Grid
from thrice_desktop.widgets.menus import Entry, pop_up
from thrice_desktop.widgets.picture import Picture
from thrice_desktop.work.result.saving import save_as, write_bytes

_ROW_HEIGHT, _TALLEST = 28, 14
_FIGURE = re.compile(r"-?(\d+|\d{1,3}(,\d{3})+)(\.\d+)?")
_GROUPED = re.compile(r"-?\d{1,3}((,\d{3})+\.\d+|(,\d{3}){2,})")


def data_of(grid: Grid, with_total: bool = True) -> tuple[list[str], list[list[str | None]]]:
    """For `thrice.rendering`. "1,250" is a thousand only where its column shows that it is."""
    rows = grid.rows if with_total or not grid.has_total else grid.rows[:-1]
    columns: list[list[str | None]] = []
    for cells in zip(*rows, strict=True):
        are_figures = all(_FIGURE.fullmatch(cell) for cell in cells if cell)
        is_grouped = are_figures and any(map(_GROUPED.fullmatch, cells))
        columns.append([(cell.replace(",", "") if is_grouped else cell) or None for cell in cells])
    return grid.columns, [list(cells) for cells in zip(*columns, strict=True)]


class _Cells(QAbstractTableModel):
    def __init__(self, grid: Grid, parent: QTableView) -> None:
        super().__init__(parent)
        self._grid = grid
        self.figures = {
            place
            for place, cells in enumerate(zip(*grid.rows[:200], strict=True))
            if any(cells) and all(_FIGURE.fullmatch(cell) for cell in cells if cell)
        }

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._grid.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._grid.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return self._alignment(section)
        return self._grid.columns[section] if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        cell = self._grid.rows[index.row()][index.column()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return cell
            case Qt.ItemDataRole.ToolTipRole:
                return tooltip(cell)
            case Qt.ItemDataRole.TextAlignmentRole:
                return self._alignment(index.column())
            case Qt.ItemDataRole.FontRole if self._grid.has_total:
                font = QFont()
                font.setWeight(QFont.Weight.DemiBold)
                return font if index.row() == len(self._grid.rows) - 1 else None
        return None

    def _alignment(self, place: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if place in self.figures else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


class GridView(QTableView):
    def __init__(self, name: str, grid: Grid) -> None:
        super().__init__()
        self.cells = _Cells(grid, self)
        self.setAccessibleName(name)
        self.setModel(self.cells)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setProperty("role", "answer")
        self.setShowGrid(False)
        self.ensurePolished()
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
        columns = self.horizontalHeader()
        columns.setResizeContentsPrecision(40)
        columns.setFixedHeight(_ROW_HEIGHT)
        columns.setHighlightSections(False)
        self.resizeColumnsToContents()
        for place in range(len(grid.columns)):
            self.setColumnWidth(place, min(280, self.columnWidth(place) + 16))
        columns.setStretchLastSection(True)
        self.setFixedHeight((min(len(grid.rows), _TALLEST) + 1) * _ROW_HEIGHT + 12)


class AnswerTable(Panel):
    def __init__(self, grid: Grid, title: str, bridge: Bridge) -> None:
        super().__init__()
        self._grid, self._title, self._bridge = grid, title, bridge
        self.view, self.banner = GridView(self.tr("Table"), grid), Banner()
        self._copy = Button(self.tr("Copy"), self._copy_cells, icon="copy", kind="quiet")
        self._save = Button(self.tr("Save as"), self._offer_forms, icon="download", kind="quiet")
        self._chart = Button(self.tr("Chart"), self._draw, icon="chart-line", kind="quiet")
        self._chart.setCheckable(True)
        kinds = {"bar": self.tr("Bars"), "line": self.tr("Line"), "pie": self.tr("Pie")}
        self._kind = Segments(self.tr("Kind of chart"), kinds)
        self._kind.changed.connect(self._draw)
        self.picture = Picture(self.tr("Chart of the table"))
        save_chart = Button(self.tr("Save the chart…"), self._save_chart, kind="quiet")
        self._drawn = Panel(column(row(self._kind, STRETCH, save_chart), self.picture))
        buttons = row(self._copy, self._save, self._chart, STRETCH, spacing=0)
        self.setLayout(column(self.view, buttons, self.banner, self._drawn, spacing=4))
        self._chart.setVisible(bool(self.view.cells.figures))
        self._drawn.hide()

    def _copy_cells(self) -> None:
        def copy(cells: bytes) -> None:
            QGuiApplication.clipboard().setText(cells.decode("utf-8-sig"))
            self._copy.set(self.tr("Copied"), "check")

        render = partial(render_table, data_of(self._grid), "tsv")
        self._bridge.call(self, render, copy, self.banner.show_error)

    def _offer_forms(self) -> None:
        forms = {
            "xlsx": self.tr("Excel workbook…"),
            "csv": self.tr("CSV file…"),
            "docx": self.tr("Word document…"),
            "pdf": self.tr("PDF…"),
        }
        entries: list[Entry] = [
            ("", words, partial(self._save_table, form)) for form, words in forms.items()
        ]
        pop_up(self._save, entries)

    def _save_table(self, form: str) -> None:
        data = data_of(self._grid)

        def write(path: Path) -> None:
            write_bytes(path, render_table(data, path.suffix[1:].lower()))

        save_as(self, self._bridge, self.banner, self._title, f".{form}", write)

    def _save_chart(self) -> None:
        data, kind = data_of(self._grid, with_total=False), self._kind.value

        def write(path: Path) -> None:
            write_bytes(path, render_chart(data, path.suffix[1:].lower(), kind=kind))

        save_as(self, self._bridge, self.banner, self._title, ".png", write)

    def _draw(self, _kind: str = "") -> None:
        self.banner.hide()
        self._drawn.setVisible(self._chart.isChecked())
        self.picture.show_image(None)
        if self._chart.isChecked():
            data = data_of(self._grid, with_total=False)
            self._bridge.call(
                self,
                partial(render_chart, data, "png", kind=self._kind.value),
                lambda png: self.picture.show_image(QImage.fromData(png)),
                self.banner.show_error,
                latest="chart",
            )
