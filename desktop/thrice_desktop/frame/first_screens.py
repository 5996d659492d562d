"""What the window shows before the core is open, or when it cannot be opened."""

from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup

from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import LANGUAGES, language_for
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    Action,
    Banner,
    Button,
    ElidedLabel,
    Glyph,
    Label,
    Logo,
    Note,
    Panel,
    Scrolled,
    TextBox,
    Tile,
    column,
    row,
)

if TYPE_CHECKING:
    from thrice_desktop.work.start.folder import FolderPanel

START_MARGINS = (24, 72, 24, 16)  # the Work page's too, so that the box stays in its place


class TypeAhead(Panel):
    """The start page until the core is open. The composer carries on with what it was given."""

    def __init__(self, folder: Path | None) -> None:
        super().__init__()
        self._folder = folder
        self.files: list[Path] = []
        self.contents: FolderPanel | None = None
        self.goal = TextBox(lowest=64)
        self.goal.enter_sends = True
        self.goal.setProperty("role", "bare")
        self.goal.setAccessibleName(self.tr("Your task"))
        self.goal.setPlaceholderText(self.tr("Ask a question, or say what should be done."))
        self.goal.sent.connect(self._acknowledge)
        self._waiting = Note(
            SPINNER, self.tr("Opening your tasks and memories…"), "accent", "muted"
        )
        start = Button(self.tr("Start"), self.goal.sent.emit, icon="play", kind="primary")
        bar = row(6, (column(STRETCH, self._waiting, STRETCH, spacing=0), 1), start)
        card = Panel(column(self.goal, bar, spacing=10, margins=(12, 12, 12, 10)), "composer")
        where = self.tr("No folder is open. You can ask, or open one to work on its files.")
        if folder:  # whether changes apply by themselves is not known yet
            where = self.tr("In {0}.").format(folder.name or folder)
        heading = column(
            Label(self.tr("What shall we work on?"), "hero"),
            ElidedLabel(where, "muted"),
            spacing=6,
        )
        self._below = column()
        content = column(heading, card, self._below, STRETCH, spacing=12, margins=START_MARGINS)
        self.setLayout(column(Scrolled(content, width=800)))
        self.setFocusProxy(self.goal)

    def list_files(self, bridge: Bridge, then: Action) -> None:
        """`then` comes once the readers are imported, which two threads must not do at once. It
        does not wait for the folder, whose drive may be slow."""
        folder = self._folder

        def look(_: object) -> None:
            from thrice_desktop.work.start.folder import FolderPanel
            from thrice_desktop.work.start.glance import names_in

            if folder:
                self.contents = contents = FolderPanel(bridge)
                contents.file_chosen.connect(self.files.extend)
                self._below.addWidget(contents)
                bridge.call(self, partial(names_in, folder), partial(contents.show_glance, folder))
            then()

        bridge.call(self, partial(import_module, "thrice.documents"), look, lambda _: then())

    def _acknowledge(self) -> None:
        if self.goal.text:
            self._waiting.label.setText(self.tr("It starts in a moment…"))

    def take(self) -> str:
        typed = self.goal.toPlainText()
        self.goal.clear()
        return typed


class Welcome(Panel):
    """The first step of the first run."""

    language_chosen = Signal(str)

    def __init__(self, language: str, go_on: Action) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        tiles = row(spacing=10)
        for code, name in LANGUAGES.items():
            face = row(Glyph("languages", "accent"), (Label(name, "heading"), 1), margins=16)
            tile = Tile(name, face, partial(self.language_chosen.emit, code))
            tile.setCheckable(True)
            tile.setChecked(code == language_for(language))
            self._group.addButton(tile)
            tiles.addWidget(tile, 1)
        title = Label(self.tr("Welcome to Thrice"), "hero")
        promise = Label(
            self.tr(
                "An assistant that runs on your own computer. It tries each task on a copy of"
                " your files, checks its own work, and remembers your corrections."
            ),
            "muted",
            wrap=True,
        )
        for label in (title, promise):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        go = Button(self.tr("Continue"), go_on, kind="primary")
        content = column(
            STRETCH,
            row(STRETCH, Logo(64), STRETCH),
            title,
            promise,
            14,
            Label(self.tr("Language"), "caption"),
            tiles,
            14,
            row(STRETCH, go, STRETCH),
            STRETCH,
            spacing=10,
            margins=24,
        )
        self.setLayout(column(Scrolled(content, width=520)))
        self.setFocusProxy(go)


class Failure(Panel):
    def __init__(self, error: ThriceError, home: Path, actions: dict[str, Action]) -> None:
        super().__init__()
        banner = Banner(closable=False)
        banner.show_error(error, actions)
        where = self.tr("The folder is {0}").format(home)
        content = column(
            STRETCH,
            row(Logo(36), (Label(self.tr("Thrice cannot open its data folder"), "hero"), 1)),
            banner,
            Label(where, "muted", wrap=True, selectable=True),
            STRETCH,
            spacing=14,
            margins=24,
        )
        self.setLayout(column(Scrolled(content, width=680)))
