"""The project switcher, the pages and the recent tasks."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QPainter, QShortcut
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QMenu,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from thrice_desktop.theme import Tone, colours, icon, paint_icon
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    ElidedLabel,
    Field,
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

ID = Qt.ItemDataRole.UserRole
DETAILS = Qt.ItemDataRole.UserRole + 1


class TaskRow(NamedTuple):
    id: str
    title: str
    icon: str
    status: str
    tone: Tone
    about: str
    runs: tuple[str, ...] = ()  # all that are listed of its thread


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
        if option.state & QStyle.StateFlag.State_HasFocus:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colours().of("accent"))
            painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.restore()


class Sidebar(Panel):
    page_chosen = Signal(str)
    project_chosen = Signal(object)  # a folder, or None
    folder_wanted = Signal()
    rules_wanted = Signal()
    task_chosen = Signal(str)
    new_task_wanted = Signal()
    help_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(role="sidebar")
        self.setFixedWidth(220)
        self._folders: Sequence[str] = ()
        self._folder: Path | None = None
        self._current_task = ""
        self._rows: dict[str, int] = {}  # by run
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
                ("progress", self.tr("Progress"), "chart-line"),
                ("settings", self.tr("Settings"), "settings"),
            ]
        }
        for button in self.pages.values():
            button.setCheckable(True)
        new = Button(self.tr("New task"), self.new_task_wanted.emit, icon="square-pen", kind="icon")
        helping = Button(
            self.tr("Help and About"),
            self.help_wanted.emit,
            icon="message-circle-question-mark",
            kind="icon",
        )
        *upper, settings = self.pages.values()
        layout = column(
            row(Logo(24), Label("Thrice", "heading"), STRETCH, new, margins=(5, 2, 0, 8)),
            self.switcher,
            8,
            *upper,
            8,
            (self._task_list(), 1),
            row((settings, 1), helping, spacing=2),
            spacing=2,
            margins=10,
        )
        self.setLayout(layout)

    def _task_list(self) -> Panel:
        self.search = Field(self.tr("Search past tasks"), icon="search")
        self.search.setClearButtonEnabled(True)
        self.search.returnPressed.connect(self._open_first)
        leave = QShortcut(
            QKeySequence("Esc"), self.search, context=Qt.ShortcutContext.WidgetShortcut
        )
        leave.activated.connect(self._end_search)
        self._find = Button(self.tr("Find a task"), self._toggle_search, icon="search", kind="icon")
        self._find.setCheckable(True)
        self.tasks = QListWidget()
        self.tasks.setAccessibleName(self.tr("Recent tasks"))
        self.tasks.setItemDelegate(_TaskRows(self))
        self.tasks.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tasks.itemClicked.connect(self._open_task)
        self.tasks.itemActivated.connect(self._open_task)
        self._no_tasks = Label(role="small", wrap=True)
        self._no_tasks.setContentsMargins(11, 2, 0, 0)
        caption = Label(self.tr("Recent tasks"), "caption")
        top = row(caption, STRETCH, self._find, margins=(11, 0, 0, 0))
        panel = Panel(column(top, self.search, self._no_tasks, (self.tasks, 1), spacing=2))
        self.search.hide()
        return panel

    def focus_search(self) -> None:
        self._find.setChecked(True)
        self.search.show()
        self.search.setFocus()
        self.search.selectAll()

    def show_page(self, current: str) -> None:
        for name, button in self.pages.items():
            button.setChecked(name == current)

    def show_project(self, folder: Path | None, known: Sequence[str]) -> None:
        self._folder, self._folders = folder, known
        self.project_name.setText(folder.name or str(folder) if folder else self.tr("No folder"))
        self.switcher.setToolTip(tooltip(str(folder or "")))

    def show_tasks(self, tasks: Sequence[TaskRow]) -> None:
        place = self.tasks.verticalScrollBar().value()
        self.tasks.clear()
        self._rows = {run: place for place, task in enumerate(tasks) for run in task.runs}
        for task in tasks:
            item = QListWidgetItem(self.tasks)
            item.setData(ID, task.id)
            item.setData(DETAILS, [task.title, task.icon, task.status, task.tone])
            item.setData(Qt.ItemDataRole.AccessibleTextRole, f"{task.title}: {task.status}")
            item.setToolTip(tooltip(task.about))
        if tasks:
            self._no_tasks.hide()
        elif self.search.text().strip():
            self._no_tasks.say(self.tr("No task has these words."))
        else:
            self._no_tasks.say(self.tr("Your tasks will appear here."))
        self.mark_task(self._current_task)
        self.tasks.verticalScrollBar().setValue(place)

    def mark_task(self, run_id: str) -> None:
        self._current_task = run_id
        self.tasks.setCurrentRow(self._rows.get(run_id, -1))

    def _toggle_search(self) -> None:
        if self._find.isChecked():
            self.focus_search()
        else:
            self._end_search()

    def _end_search(self) -> None:
        self._find.setChecked(False)
        self.search.clear()
        self.search.hide()

    def _open_first(self) -> None:
        if self.tasks.count():
            self._open_task(self.tasks.item(0))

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
        if self._folder:
            words = self.tr("Checks and exclusions…")
            menu.addAction(icon("list-checks"), words, self.rules_wanted.emit)
        menu.popup(self.switcher.mapToGlobal(QPoint(0, self.switcher.height() + 4)))
