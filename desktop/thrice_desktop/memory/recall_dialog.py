"""How recall chooses, and which model it searches with."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.memory import MemoryStatus
from thrice.models.embedder import NO_EMBEDDER, OLLAMA_PREFIX
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Choice, Dialog, Note, Number, Rule, setting, translate


def _ollama_embedders(thrice: Thrice) -> list[str]:
    with suppress(ThriceError):  # without Ollama there are just fewer choices
        return [model.name for model in thrice.setup.models() if "embedding" in model.capabilities]
    return []


class RecallDialog(Dialog):
    def __init__(self, parent: QWidget, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(parent, translate("RecallDialog", "Recall settings"))
        settings = thrice.settings
        self.threshold = self._number(
            self.tr("Relevance needed"), 100, 5, settings.recall_threshold * 100, "%"
        )
        self.tokens = self._number(
            self.tr("Room in a prompt"), 100_000, 100, settings.recall_tokens
        )
        self.episodes = self._number(
            self.tr("Past tasks kept"), 100, 5, settings.episodes_kept * 100, "%"
        )
        self.embedder = Choice(self.tr("Search by meaning"))
        self.embedder.setFixedWidth(210)
        self.status = Note("info", self.tr("Checking…"), role="small")
        options = {"": self.tr("Standard model"), NO_EMBEDDER: self.tr("Off: keywords only")}
        self.embedder.offer(options)
        self._offer([settings.embedder or ""])
        self.embedder.choose(settings.embedder or "")
        for each in (
            setting(
                self.threshold,
                self.tr("A weaker match stays out of the prompt. Searches show each match."),
            ),
            setting(self.tokens, self.tr("The most tokens that memories may take.")),
            setting(
                self.episodes,
                self.tr("The most telling stay in use as they age. The rest are archived."),
            ),
            setting(
                self.embedder,
                self.tr("A model from Ollama can use your GPU. A change indexes everything again."),
            ),
        ):
            self.body.addWidget(each)
            self.body.addWidget(Rule())
        self.body.addWidget(self.status)
        self.body.addStretch()
        self.add_buttons(self.tr("Save"), self.accept)
        self.setMinimumWidth(580)
        self.resize(580, self.heightForWidth(580))
        bridge.call(self, lambda: thrice.memory.status(), self._show_status)
        bridge.call(
            self, lambda: [OLLAMA_PREFIX + name for name in _ollama_embedders(thrice)], self._offer
        )

    @property
    def choices(self) -> dict[str, object]:
        return {
            "recall_threshold": self.threshold.value() / 100,
            "recall_tokens": int(self.tokens.value()),
            "episodes_kept": self.episodes.value() / 100,
            "embedder": self.embedder.value or None,
        }

    @staticmethod
    def _number(name: str, most: int, step: int, value: float, suffix: str = "") -> Number:
        number = Number(name, 0, most, step)
        number.setValue(value)
        number.setSuffix(suffix)
        number.setFixedWidth(110)
        return number

    def _offer(self, names: list[str]) -> None:
        for name in names:
            if self.embedder.findData(name) < 0:
                self.embedder.addItem(name.replace(OLLAMA_PREFIX, "Ollama: ", 1), name)

    def _show_status(self, status: MemoryStatus) -> None:
        words = self.tr("Searching by keywords. The standard model can be downloaded in Settings.")
        if status.problem:
            words = self.tr("Searching by keywords for now. {0}").format(in_words(status.problem))
            self.status.glyph.set("triangle-alert", "warn")
        elif status.embedder:
            words = self.tr("Searching by keywords and by meaning, with {0}.").format(
                status.embedder
            )
        self.status.label.setText(words)
