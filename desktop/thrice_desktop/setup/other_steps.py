"""The steps around the choice of a model: Ollama, the embedder and an example."""

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices

from thrice.app import Thrice
from thrice.models.setup import Route, SetupState
from thrice_desktop.bridge import Bridge
from thrice_desktop.example_folders import ExampleTiles
from thrice_desktop.languages import in_words
from thrice_desktop.setup.step import Step
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    Button,
    Note,
    Panel,
    clear,
    column,
    row,
    translate,
)

OLLAMA_DOWNLOADS = "https://ollama.com/download"


class OllamaStep(Step):
    host_wanted = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(
            thrice,
            bridge,
            translate("OllamaStep", "Get Ollama running"),
            translate(
                "OllamaStep",
                "Ollama is the free program that runs a language model on your computer."
                " LM Studio, Jan, llama-server and vLLM work too.",
            ),
        )

    def show_search(self) -> None:
        self.banner.hide()
        self._say(
            Note(
                SPINNER,
                self.tr("Looking for Ollama, and starting it if it is installed…"),
                "accent",
            )
        )

    def show_missing(self, state: SetupState) -> None:
        if state.needs_install:
            self.bridge.call(self, self.thrice.setup.install_route, self._offer)
        elif state.problem:
            clear(self.body)
            self.explain(state.problem, self.finished.emit)
            self.body.addLayout(row(self._elsewhere(), STRETCH))

    def _offer(self, route: Route | None) -> None:
        notes = [
            Note("circle-alert", self.tr("Ollama is not on this computer yet."), "warn", "strong")
        ]
        if route:
            notes.append(Note("download", in_words(route.description), role="muted"))
            first = Button(
                self.tr("Install Ollama"), self._install, icon="download", kind="primary"
            )
        else:
            notes.append(
                Note(
                    "info",
                    self.tr("Install it from {0}, then look again.").format(OLLAMA_DOWNLOADS),
                    role="muted",
                )
            )
            first = Button(
                self.tr("Open the download page"),
                self._browse,
                icon="external-link",
                kind="primary",
            )
        self._say(*notes)
        again = Button(self.tr("Look again"), self.finished.emit)
        self.body.addLayout(row(first, again, STRETCH, self._elsewhere()))

    def _elsewhere(self) -> Button:
        words = self.tr("Use another server…")
        return Button(words, self.host_wanted.emit, icon="server", kind="quiet")

    def _say(self, *notes: Note) -> None:
        clear(self.body)
        self.body.addWidget(Panel(column(*notes, margins=16), "card"))

    def _install(self) -> None:
        self.perform(self.tr("Installing Ollama"), self.thrice.setup.install_ollama)

    def _browse(self) -> None:
        QDesktopServices.openUrl(QUrl(OLLAMA_DOWNLOADS))


class EmbedderStep(Step):
    skipped = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(
            thrice,
            bridge,
            translate("EmbedderStep", "Let memory search by meaning"),
            translate(
                "EmbedderStep",
                "A second, small model finds your notes even when you ask in other words"
                " or another language.",
            ),
        )
        notes = [
            Note(
                "download",
                self.tr("It is downloaded once from Hugging Face, and then works offline."),
            ),
            Note(
                "search",
                self.tr("Until then memory searches by keyword. You can add it later in Settings."),
            ),
        ]
        download = Button(self.tr("Download"), self._download, icon="download", kind="primary")
        self.body.addWidget(Panel(column(*notes, margins=16), "card"))
        self.body.addLayout(row(download, Button(self.tr("Not now"), self.skipped.emit), STRETCH))

    def _download(self) -> None:
        self.perform(self.tr("Downloading"), self.thrice.fetch_embedder)


class ExampleStep(Step):
    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(
            thrice,
            bridge,
            translate("ExampleStep", "Try an example"),
            translate(
                "ExampleStep",
                "Thrice is ready. It works on a copy, checks its own attempts,"
                " and changes your files only when you agree.",
            ),
        )
        self.examples = ExampleTiles()
        self.body.addWidget(self.examples)
        self.body.addLayout(
            row(Button(self.tr("Start with my own work"), self.finished.emit), STRETCH)
        )
