"""The project switcher, the pages and the recent tasks."""

from collections.abc import Collection, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from thrice.journal import RunSummary
from thrice_desktop.theme import Tone, colours, icon, paint_icon
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    ElidedLabel,
    Glyph,
    Index,
    Label,
    Logo,
    Panel,
    Tile,
    column,
    literal,
    row,
    tooltip,
)
from thrice_desktop.wording import Look, changes_look, status_look

ID = Qt.ItemDataRole.UserRole
DETAILS = Qt.ItemDataRole.UserRole + 1


def awaits_decision(run: RunSummary) -> bool:
    return run.changes in ("pending", "conflict")


class _TaskRows(QStyledItemDelegate):
    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, 44)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        title, name, status, tone = index.data(DETAILS)
        x, y, width = option.rect.x() + 10, option.rect.y(), option.rect.width() - 40
        paint_icon(painter, QRect(x, y + 8, 14, 14), name, tone)
        painter.save()
        lines: list[tuple[str, int, Tone, int]] = [(title, 13, "text", 19), (status, 11, tone, 35)]
        for text, size, colour, baseline in lines:
            font = painter.font()
            font.setPixelSize(size)
            painter.setFont(font)
            painter.setPen(colours().of(colour))
            shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)
            painter.drawText(x + 24, y + baseline, shown)
        painter.restore()


class Sidebar(Panel):
    page_chosen = Signal(str)
    project_chosen = Signal(object)  # a folder, or None
    folder_wanted = Signal()
    task_chosen = Signal(str)
    new_task_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(role="sidebar")
        self.setFixedWidth(220)
        self._folders: Sequence[str] = ()
        self._current_task = ""
        self.project_name = ElidedLabel(role="strong")
        names = column(Label(self.tr("Project"), "small"), self.project_name, spacing=0)
        face = row(
            Glyph("folder", "accent"),
            (names, 1),
            Glyph("chevron-down", size=14),
            spacing=10,
            margins=(10, 6, 10, 6),
        )
        self.switcher = Tile(self.tr("Switch project"), face, self._offer_projects)
        self.pages = {
            name: Button(words, partial(self.page_chosen.emit, name), icon=picture, kind="nav")
            for name, words, picture in [
                ("work", self.tr("Work"), "hammer"),
                ("memory", self.tr("Memory"), "brain"),
                ("library", self.tr("Library"), "library"),
                ("settings", self.tr("Settings"), "settings"),
            ]
        }
        for button in self.pages.values():
            button.setCheckable(True)
        self.tasks = QListWidget()
        self.tasks.setAccessibleName(self.tr("Recent tasks"))
        self.tasks.setItemDelegate(_TaskRows(self))
        self.tasks.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tasks.itemClicked.connect(self._open_task)
        self.tasks.itemActivated.connect(self._open_task)
        self._no_tasks = Label(self.tr("Your tasks will appear here."), "small", wrap=True)
        new = Button(self.tr("New task"), self.new_task_wanted.emit, icon="square-pen", kind="icon")
        *upper, settings = self.pages.values()
        self.setLayout(
            column(
                row(Logo(24), Label("Thrice", "heading"), STRETCH, new, margins=(5, 2, 0, 8)),
                self.switcher,
                8,
                *upper,
                column(
                    Label(self.tr("Recent tasks"), "caption"),
                    self._no_tasks,
                    margins=(11, 14, 0, 4),
                ),
                (self.tasks, 1),
                settings,
                spacing=2,
                margins=10,
            )
        )

    def show_page(self, current: str) -> None:
        for name, button in self.pages.items():
            button.setChecked(name == current)

    def show_project(self, folder: Path | None, known: Sequence[str]) -> None:
        self._folders = known
        self.project_name.setText(folder.name or str(folder) if folder else self.tr("No folder"))
        self.switcher.setToolTip(tooltip(str(folder or "")))

    def show_tasks(self, runs: Sequence[RunSummary], asking: Collection[str]) -> None:
        """Those that need the user come first. `asking` are waiting for a script's approval."""
        place = self.tasks.verticalScrollBar().value()
        self.tasks.clear()
        looks = {run.id: self._look(run, run.id in asking) for run in runs}
        for run in sorted(runs, key=lambda run: not (run.id in asking or awaits_decision(run))):
            look, title = looks[run.id], " ".join(run.goal[:300].split())
            item = QListWidgetItem(self.tasks)
            item.setData(ID, run.id)
            item.setData(DETAILS, [title, *look])
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{title}: {look.word}")
            when = run.started_at.astimezone().strftime("%Y-%m-%d %H:%M")
            item.setToolTip(tooltip("\n".join(filter(None, [title, run.folder, when]))))
        self._no_tasks.setVisible(not runs)
        self.mark_task(self._current_task)
        self.tasks.verticalScrollBar().setValue(place)

    def mark_task(self, run_id: str) -> None:
        self._current_task = run_id
        ids = [self.tasks.item(number).data(ID) for number in range(self.tasks.count())]
        self.tasks.setCurrentRow(ids.index(run_id) if run_id in ids else -1)

    def _look(self, run: RunSummary, asking: bool) -> Look:
        if asking:
            return Look("shield-alert", self.tr("Asks to run a script"), "warn")
        return changes_look(run.changes) or status_look(run.status)

    def _open_task(self, item: QListWidgetItem) -> None:
        self.task_chosen.emit(item.data(ID))

    def _offer_projects(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setMinimumWidth(self.switcher.width())
        names = [Path(folder).name for folder in self._folders]
        for folder, name in zip(self._folders, names, strict=True):
            words = literal(name if name and names.count(name) == 1 else folder)
            menu.addAction(icon("folder"), words, partial(self.project_chosen.emit, Path(folder)))
        menu.addAction(icon("brain"), self.tr("No folder"), partial(self.project_chosen.emit, None))
        menu.addSeparator()
        menu.addAction(icon("folder-open"), self.tr("Open a folder…"), self.folder_wanted.emit)
        menu.popup(self.switcher.mapToGlobal(QPoint(0, self.switcher.height() + 4)))
