"""The empty Work page: the composer and the starters."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent

from thrice.app import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.examples import ExampleTiles
from thrice_desktop.widgets import (
    STRETCH,
    Banner,
    Button,
    ElidedLabel,
    Label,
    Panel,
    Scrolled,
    column,
    row,
)
from thrice_desktop.work.composer.composer import Composer


class StartView(Panel):
    folder_wanted = Signal()
    folder_dropped = Signal(object)

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.readiness, self.banner = Banner(closable=False), Banner()
        self.composer, self.examples = Composer(thrice, bridge), ExampleTiles()
        self.where = ElidedLabel(role="muted")
        self._open = Button(
            self.tr("Open a folder…"), self.folder_wanted.emit, icon="folder-open", kind="quiet"
        )
        self._starters = Panel(
            column(
                Label(self.tr("Or try an example"), "caption"), self.examples, margins=(0, 14, 0, 0)
            )
        )
        heading = column(
            Label(self.tr("What shall we work on?"), "hero"),
            row((self.where, 1), self._open),
            spacing=2,
        )
        parts = (heading, self.readiness, self.banner, self.composer, self._starters)
        content = column(
            (column(STRETCH), 2), *parts, (column(STRETCH), 3), spacing=12, margins=(24, 6, 24, 6)
        )
        self.setLayout(column(Scrolled(content, width=800)))
        self.composer.changed.connect(self._show_starters)

    def show_folder(self, folder: Path | None) -> None:
        self.composer.set_folder(folder)
        self.banner.hide()
        if folder:
            words = self.tr("In {0}. Thrice works on a copy until you apply its changes.")
            self.where.setText(words.format(folder.name or folder))
        else:
            self.where.setText(
                self.tr("No folder is open. You can ask, or open one to work on its files.")
            )
        self._open.setVisible(folder is None)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        """A folder becomes the project, and files are attached."""
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if folders := [path for path in paths if path.is_dir()]:
            self.folder_dropped.emit(folders[0])
        self.composer.attach([path for path in paths if path not in folders])

    def _show_starters(self) -> None:
        self._starters.setVisible(self.composer.is_blank)
