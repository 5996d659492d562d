"""Imported files and watched folders."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.events import Source
from thrice.memory.library import LibraryItem, LibraryReport
from thrice_desktop.bridge import Bridge
from thrice_desktop.library.import_dialog import AddDialog
from thrice_desktop.library.imports import Imports
from thrice_desktop.library.item_pane import ItemPane
from thrice_desktop.library.passage import PassageDialog
from thrice_desktop.library.places import scope_in_words
from thrice_desktop.library.wording import report_in_words
from thrice_desktop.page import Page
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    SPINNER,
    Banner,
    Button,
    ElidedLabel,
    EmptyState,
    Label,
    Panel,
    column,
    confirm,
    counted,
    paths_in,
    pick_files,
    pick_folder,
    row,
    take_drop,
)
from thrice_desktop.widgets.long_list import Face, LongList, Rows

_POLL_MILLISECONDS = 1500


class LibraryPage(Page):
    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self._items: list[LibraryItem] | None = None
        self._just_added: tuple[str, str] | None = None
        self.summary = ElidedLabel(role="muted")
        self.banner = Banner()
        self.imports = Imports(thrice, bridge)
        self.list = LongList(self.tr("Files and folders"), bridge, self._face)
        self.pane = ItemPane(thrice, bridge)
        self.empty = EmptyState(
            "library",
            self.tr("Give Thrice something to read"),
            self.tr("Drop notes, documents, scans, mail or tables here. Answers will cite them."),
            Button(self.tr("Add a folder…"), self._choose_folder, icon="folder-plus"),
        )
        self._filled = Panel(row((self.list, 2), (self.pane, 3)))
        self._body = QStackedWidget()
        for widget in (Panel(), self.empty, self._filled):
            self._body.addWidget(widget)
        top = row(
            Label(self.tr("Library"), "title"),
            4,
            (self.summary, 1),
            Button(self.tr("Add files…"), self._choose_files, icon="file-plus"),
            Button(
                self.tr("Add a folder…"), self._choose_folder, icon="folder-plus", kind="primary"
            ),
        )
        parts = (top, self.banner, self.imports, (self._body, 1))
        self.setLayout(column(*parts, spacing=12, margins=(24, 18, 24, 16)))
        self.setAcceptDrops(True)
        # Watched folders and the command line change the library too.
        self._poll = QTimer(self, interval=_POLL_MILLISECONDS)
        self._connect()

    def _connect(self) -> None:
        self._poll.timeout.connect(self.refresh)
        self.list.chosen.connect(self._show_chosen)
        self.imports.finished.connect(self._report)
        for failed in (self.imports.failed, self.list.failed, self.pane.files.failed):
            failed.connect(self.banner.show_error)
        self.pane.open_wanted.connect(self._view)
        self.pane.add_wanted.connect(lambda path: self.offer([path]))
        self.pane.update_wanted.connect(self._update)
        self.pane.removal_wanted.connect(self._ask_to_remove)
        self.pane.watch_wanted.connect(self._watch)

    def refresh(self) -> None:
        thrice, namespace = self.thrice, self.project.namespace
        self.bridge.call(
            self,
            lambda: thrice.library.items(namespace),
            self._show,
            self.banner.show_error,
            latest="items",
        )

    def offer(self, paths: list[Path]) -> AddDialog:
        dialog = AddDialog(self, paths, self.project)
        dialog.accepted.connect(
            lambda: self._add(
                paths, dialog.scope.value, dialog.watch.isChecked(), dialog.private.isChecked()
            )
        )
        dialog.open()
        return dialog

    def showEvent(self, event: QShowEvent) -> None:
        self._poll.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._poll.stop()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if paths_in(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        self.offer(take_drop(event))

    def _choose_files(self) -> None:
        pick_files(self, self.tr("Add files"), self.offer, self.project.folder)

    def _choose_folder(self) -> None:
        title = self.tr("Add a folder")
        pick_folder(self, title, lambda folder: self.offer([folder]), self.project.folder)

    def _show(self, items: list[LibraryItem]) -> None:
        self.imports.show_items(items)
        if items == self._items:
            return
        self._items = items
        files, passages = sum(i.imported for i in items), sum(i.passages for i in items)
        self.summary.setText(self._amount(files, passages) if items else "")
        self._body.setCurrentWidget(self._filled if items else self.empty)
        added = next((item for item in items if _key(item) == self._just_added), None)
        if added:
            self._just_added = None
        self.list.load(lambda _: Rows.of(items), select=added and _key(added))

    def _show_chosen(self, item: LibraryItem | None) -> None:
        if item:
            self.pane.show_item(item)

    def _amount(self, files: int, passages: int) -> str:
        return " · ".join(
            [
                counted(files, self.tr("1 file"), self.tr("{0} files")),
                counted(passages, self.tr("1 passage"), self.tr("{0} passages")),
            ]
        )

    def _face(self, item: LibraryItem) -> Face:
        tone: Tone = "accent" if item.watched else "muted"
        icon = ("folder-sync" if item.watched else "folder") if item.is_folder else "file-text"
        words = [self.tr("Watched")] * item.watched
        if item.problem:
            icon, tone, words = "triangle-alert", "warn", [self.tr("Not found")]
        if item.is_folder:
            words.append(counted(item.imported, self.tr("1 file"), self.tr("{0} files")))
        elif item.imported:
            words.append(counted(item.passages, self.tr("1 passage"), self.tr("{0} passages")))
        elif item.left_out:
            words.append(self.tr("Left out"))
        if item.unreadable:
            words.append(self.tr("{0} unreadable").format(f"{item.unreadable:,}"))
        if self.project.folder:
            words.append(scope_in_words(item.namespace, self.project))
        return Face(_key(item), icon, Path(item.path).name or item.path, " · ".join(words), tone)

    def _add(self, paths: list[Path], namespace: str, watch: bool, private: bool) -> None:
        thrice = self.thrice
        self.banner.hide()
        self._just_added = (namespace, str(paths[0]))
        self.imports.start(
            lambda show, stop: thrice.library.add(
                paths, namespace, watch=watch, include_private=private, on_progress=show, stop=stop
            )
        )

    def _report(self, report: LibraryReport | None) -> None:
        self._items = None
        self.refresh()
        if report:
            self.banner.say(*report_in_words(report))
            if report.unreadable:
                self.pane.show_unreadable()

    def _update(self) -> None:
        if item := self.pane.item:
            self._add([Path(item.path)], item.namespace, item.watched, item.include_private)

    def _watch(self, watched: bool) -> None:
        thrice, item = self.thrice, self.pane.item
        if item and watched:
            self._add([Path(item.path)], item.namespace, True, item.include_private)
        elif item:
            self._change(lambda: thrice.library.unwatch(item.path, item.namespace))

    def _view(self, path: Path) -> None:
        PassageDialog(
            self, self.thrice, self.bridge, Source(kind="file", path=str(path)), None
        ).open()

    def _ask_to_remove(self, path: Path) -> None:
        assert self.pane.item
        thrice, namespace = self.thrice, self.pane.item.namespace

        def remove() -> None:
            self.banner.say(self.tr("Erasing its passages…"), icon=SPINNER)
            erased = self.tr("{0} was removed, and its passages erased.").format(path.name)
            self._change(lambda: thrice.library.remove(path, namespace), erased)

        confirm(
            self,
            self.tr("Remove {0}?").format(path.name),
            self.tr("Its passages are erased from memory. Your own files are not touched."),
            self.tr("Remove"),
            remove,
        )

    def _change(self, work: Callable[[], object], message: str = "") -> None:
        def done(_: object) -> None:
            if message:
                self.banner.say(message, tone="good")
            self.refresh()

        def failed(error: ThriceError) -> None:
            self.banner.show_error(error)
            self.refresh()  # an item may be gone though its text is still on disk

        self.bridge.call(self, work, done, failed)


def _key(item: LibraryItem) -> tuple[str, str]:
    return item.namespace, item.path
