"""One imported file or folder: what came in, and what did not and why."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QTabBar

from thrice.app import Thrice
from thrice.memory.library import FileState, LibraryFile, LibraryItem
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    STRETCH,
    Button,
    CheckBox,
    ElidedLabel,
    Label,
    Note,
    Panel,
    column,
    counted,
    open_outside,
    row,
    size_in_words,
)
from thrice_desktop.widgets.long_list import Face, LongList, Rows

_TABS: tuple[tuple[FileState, ...], ...] = (("imported",), ("unreadable",), ("left_out", "removed"))
_LOOKS: dict[FileState, tuple[str, Tone]] = {
    "unreadable": ("circle-alert", "bad"),
    "left_out": ("eye-off", "muted"),
    "removed": ("circle-minus", "muted"),
}


def _reason(file: LibraryFile) -> str:
    """Without the file's name, which stands beside it."""
    name, rest = Path(file.path).name, in_words(file.reason)
    return (
        f"It{rest.removeprefix(name)}"
        if rest == file.reason and rest.startswith(f"{name} ")
        else rest
    )


class ItemPane(Panel):
    """Each signal asks the page to act on the shown `item`, or on a path in it."""

    open_wanted = Signal(object)
    add_wanted = Signal(object)
    update_wanted = Signal()
    removal_wanted = Signal(object)
    watch_wanted = Signal(bool)

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(role="card")
        self._thrice = thrice
        self.item: LibraryItem | None = None
        self.name = ElidedLabel(role="heading")
        self._where = ElidedLabel(role="small", cut=Qt.TextElideMode.ElideMiddle)
        self.problem = Note("triangle-alert", tone="warn")
        self.watch = CheckBox(self.tr("Watch for changes"))
        self.tabs = QTabBar(expanding=False, usesScrollButtons=False)
        self.tabs.setAccessibleName(self.tr("Files by outcome"))
        for _ in _TABS:
            self.tabs.addTab("")
        self.files = LongList(self.tr("Files"), bridge, self._face)
        self.reason = Label(role="small", wrap=True, selectable=True)
        self._build_buttons()
        self._file_bar = Panel(
            row(
                (self.reason, 1),
                self.open_file,
                self.retry,
                self.remove_file,
                spacing=2,
                margins=(12, 6, 6, 6),
            ),
            "well",
        )
        top = row((self.name, 1), self._reveal, self.update_now, self.remove, spacing=2)
        heading = column(top, self._where, 6, row(self.watch, STRETCH), spacing=0)
        parts = (heading, self.problem, self.tabs, (self.files, 1), self._file_bar)
        self.setLayout(column(*parts, spacing=6, margins=(16, 12, 12, 12)))
        self.tabs.currentChanged.connect(lambda _: self._load(from_top=True))
        self.watch.clicked.connect(self.watch_wanted)
        self.files.chosen.connect(self._show_file)
        self.files.activated.connect(self._activate)

    def _build_buttons(self) -> None:
        item, file = self._item_path, self._file_path
        self._reveal = Button(
            self.tr("Show folder"), self._show_folder, icon="folder-open", kind="icon"
        )
        self.update_now = Button(
            self.tr("Look for changes now"), self.update_wanted.emit, icon="refresh-cw", kind="icon"
        )
        self.remove = Button(
            self.tr("Remove from the library"),
            lambda: self.removal_wanted.emit(item()),
            icon="trash-2",
            kind="icon",
        )
        self.open_file = Button(
            self.tr("View"), lambda: self.open_wanted.emit(file()), kind="quiet"
        )
        self.retry = Button("", self._retry, kind="quiet")
        self.remove_file = Button(
            self.tr("Remove"), lambda: self.removal_wanted.emit(file()), kind="quiet"
        )

    def show_item(self, item: LibraryItem) -> None:
        before, self.item = self.item, item
        is_new = not before or before.id != item.id
        self.name.setText(Path(item.path).name or item.path)
        self._where.setText(item.path)
        self.problem.label.setText(in_words(item.problem))
        self.problem.setVisible(bool(item.problem))
        self.watch.setChecked(item.watched)
        titles = (
            self.tr("Imported {0}"),
            self.tr("Could not be read {0}"),
            self.tr("Left out {0}"),
        )
        counts = self._counts(item)
        with QSignalBlocker(self.tabs):
            for index, (title, count) in enumerate(zip(titles, counts, strict=True)):
                self.tabs.setTabText(index, title.format(f"{count:,}"))
                self.tabs.setTabVisible(index, bool(count) or index == 0)
            if is_new or not counts[self.tabs.currentIndex()]:
                self.tabs.setCurrentIndex(next((i for i, n in enumerate(counts) if n), 0))
        self._load(from_top=is_new)

    def show_unreadable(self) -> None:
        if self.item and self.item.unreadable:
            self.tabs.setCurrentIndex(_TABS.index(("unreadable",)))

    @staticmethod
    def _counts(item: LibraryItem) -> tuple[int, int, int]:
        return item.imported, item.unreadable, item.left_out

    def _load(self, from_top: bool) -> None:
        if item := self.item:
            thrice, tab = self._thrice, self.tabs.currentIndex()
            total = self._counts(item)[tab]
            self.files.load(
                lambda _: Rows(total, partial(thrice.library.files, item, _TABS[tab])),
                from_top=from_top,
            )

    def _face(self, file: LibraryFile) -> Face:
        folder = Path(self.item.path if self.item else "")
        path = Path(file.path)
        name = str(path.relative_to(folder)) if folder in path.parents else path.name
        icon, tone = _LOOKS.get(file.state, ("file-text", "warn" if file.reason else "muted"))
        passages = counted(file.passages, self.tr("1 passage"), self.tr("{0} passages"))
        amount = f"{passages} · {size_in_words(file.size)}"
        return Face(file.path, icon, name, _reason(file) or amount, tone)

    def _show_file(self, file: LibraryFile | None) -> None:
        self._file_bar.setVisible(file is not None)
        if file:
            self.reason.setText(_reason(file) or Path(file.path).name)
            self.open_file.setVisible(file.state == "imported")
            self.remove_file.setVisible(file.state in ("imported", "unreadable"))
            self.retry.setVisible(file.state != "imported")
            self.retry.set(self.tr("Try again") if file.state == "unreadable" else self.tr("Add…"))

    def _activate(self) -> None:
        if self.open_file.isVisible():
            self.open_file.click()

    def _retry(self) -> None:
        if self.files.current.state == "unreadable":
            self.update_wanted.emit()
        else:
            self.add_wanted.emit(self._file_path())

    def _show_folder(self) -> None:
        path = self._item_path()
        open_outside(path if self.item and self.item.is_folder else path.parent)

    def _item_path(self) -> Path:
        assert self.item
        return Path(self.item.path)

    def _file_path(self) -> Path:
        return Path(self.files.current.path)
