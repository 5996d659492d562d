"""What the window shows before the core is open, or when it cannot be opened."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup

from thrice.errors import ThriceError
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

START_MARGINS = (24, 72, 24, 16)  # the Work page's too, so that the box stays in its place


class TypeAhead(Panel):
    """Takes the first words of a task, which the composer carries on with."""

    def __init__(self) -> None:
        super().__init__()
        self.goal = TextBox(lowest=64)
        self.goal.enter_sends = True
        self.goal.setProperty("role", "bare")
        self.goal.setAccessibleName(self.tr("Your task"))
        self.goal.setPlaceholderText(self.tr("Ask a question, or say what should be done."))
        waiting = Note(SPINNER, self.tr("Opening your tasks and memories…"), "accent", "muted")
        card = Panel(column(self.goal, waiting, spacing=18, margins=(12, 12, 12, 18)), "composer")
        promise = self.tr(
            "Thrice works on a copy, checks its attempts, and asks before it applies."
        )
        heading = column(
            Label(self.tr("What shall we work on?"), "hero"),
            ElidedLabel(promise, "muted"),
            spacing=6,
        )
        content = column(heading, card, STRETCH, spacing=12, margins=START_MARGINS)
        self.setLayout(column(Scrolled(content, width=800)))
        self.setFocusProxy(self.goal)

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
