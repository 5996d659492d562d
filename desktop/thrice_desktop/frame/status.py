"""The status bar: which model, where it runs, how fast, and whether text stays here."""

from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.models.client import OllamaModel
from thrice.models.setup import Placement, SetupState
from thrice_desktop.setup.page import current_state
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    ElidedLabel,
    Glyph,
    Panel,
    restyle,
    row,
    tooltip,
)


@dataclass(frozen=True)
class Health:
    setup: SetupState
    placement: Placement | None = None
    is_local: bool = True


def examine(thrice: Thrice) -> Health:
    state = current_state(thrice)
    placement, is_local = None, True
    with suppress(ThriceError):
        is_local = state.ollama is None or thrice.server.is_local()
        if state.ready and isinstance(thrice.model, OllamaModel):
            placement = thrice.model.placement()
    return Health(state, placement, is_local)


class _Item(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.glyph, self.label = Glyph("circle", size=13), ElidedLabel(role="small")
        self.setLayout(row(self.glyph, self.label, spacing=6))
        self.hide()

    def say(self, icon: str, text: str, tone: Tone = "muted") -> None:
        self.glyph.set(icon, tone)
        self.label.setText(text)
        restyle(self.label, tone=tone)
        self.setVisible(bool(text))


class StatusBar(Panel):
    def __init__(self) -> None:
        super().__init__(role="status")
        self.model, self.device, self.speed, self.privacy = _Item(), _Item(), _Item(), _Item()
        items = (self.model, self.device, self.speed, STRETCH, self.privacy)
        self.setLayout(row(*items, spacing=18, margins=(14, 0, 14, 0)))
        self.setFixedHeight(28)
        self.model.say(SPINNER, self.tr("Looking for the model…"))

    def show_health(self, health: Health) -> None:
        state, placement = health.setup, health.placement
        if state.model != self.model.label.text():
            self.speed.hide()
        if state.model:
            self.model.say("box", state.model)
        else:
            missing = self.tr("No model") if state.ollama else self.tr("Ollama is not running")
            self.model.say("triangle-alert", missing, "warn")
        self.device.say("cpu", self._device(placement) if state.ready else "")
        if placement and placement.context_tokens:
            loaded = self.tr("Loaded with a context of {0} tokens")
            self.device.setToolTip(tooltip(loaded.format(f"{placement.context_tokens:,}")))
        if health.is_local:
            self.privacy.say("lock", self.tr("On this computer"), "good")
        else:
            warning = self.tr("Your text leaves this computer, for {0}")
            self.privacy.say(
                "triangle-alert", warning.format(urlsplit(state.url or "").hostname), "warn"
            )

    def show_speed(self, tokens_per_second: float) -> None:
        self.speed.say("gauge", self.tr("{0} tokens a second").format(f"{tokens_per_second:.1f}"))

    def _device(self, placement: Placement | None) -> str:
        if placement is None:
            return self.tr("Not loaded yet")
        if placement.device == "split":
            return self.tr("Split, {0} on the GPU").format(f"{placement.gpu_share:.0%}")
        return placement.device
