"""The status bar: which model, where it runs, how fast, and whether text stays here."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal

from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    ElidedLabel,
    Glyph,
    Panel,
    Tile,
    restyle,
    row,
    tooltip,
)

if TYPE_CHECKING:
    from thrice_desktop.frame.health import Health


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
    host_wanted = Signal()

    def __init__(self) -> None:
        super().__init__(role="status")
        self.model, self.device, self.context = _Item(), _Item(), _Item()
        self.speed, self.privacy = _Item(), _Item()
        face = row(self.privacy, margins=(6, 3, 6, 3))
        self._where = Tile(self.tr("Where the model runs"), face, self.host_wanted.emit, "row")
        items = (self.model, self.device, self.context, self.speed, STRETCH, self._where)
        self.setLayout(row(*items, spacing=18, margins=(14, 1, 8, 0)))
        self.setFixedHeight(28)
        self._where.hide()
        self.model.say(SPINNER, self.tr("Looking for the model…"))

    def show_health(self, health: "Health", busy: bool = False) -> None:
        state = health.setup
        if state.model != self.model.label.text():
            self.speed.hide()
        if state.model:
            self.model.say("box", state.model)
        else:
            missing = self.tr("No model") if state.server else self.tr("Ollama is not running")
            self.model.say("triangle-alert", missing, "warn")
        self._show_device(health, busy)
        self._show_context(health)
        if health.is_local:
            self.privacy.say("lock", self.tr("On this computer"), "good")
        else:
            warning = self.tr("Your text leaves this computer, for {0}")
            self.privacy.say("triangle-alert", warning.format(health.host), "warn")
        self._where.setAccessibleDescription(self.privacy.label.text())
        self._where.show()

    def show_speed(self, tokens_per_second: float) -> None:
        self.speed.say("gauge", self.tr("{0} tokens a second").format(f"{tokens_per_second:.1f}"))

    def _show_device(self, health: "Health", busy: bool) -> None:
        placement = health.placement
        if not health.setup.ready:
            self.device.hide()
        elif placement is None and busy:
            self.device.say(SPINNER, self.tr("Loading"))
        elif placement is None:
            self.device.say("cpu", self.tr("Loads when needed"))
        elif placement.device == "split":
            share = f"{placement.gpu_share:.0%}"
            self.device.say("cpu", self.tr("Split, {0} on the GPU").format(share))
        else:
            self.device.say("cpu", placement.device or health.setup.server or "")

    def _show_context(self, health: "Health") -> None:
        """What the server says that it loaded, which may be less than was asked for."""
        loaded = health.placement.context_tokens if health.placement else 0
        is_less = loaded < health.context_tokens
        words = self.tr("Context of {0} tokens").format(f"{loaded:,}") if loaded else ""
        self.context.say("file-text", words, "warn" if is_less else "muted")
        asked = self.tr(
            "Settings ask for {0} tokens, but the server has loaded the model with fewer."
        )
        self.context.setToolTip(tooltip(asked.format(f"{health.context_tokens:,}") * is_less))
