"""The two mirrors' addresses, for the first run and for Settings."""

from functools import partial

from thrice.app import Thrice
from thrice.settings import Machine
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import STRETCH, Banner, Button, Field, Panel, column, row, setting


class MirrorFields(Panel):
    def __init__(self, thrice: Thrice, bridge: Bridge, banner: Banner) -> None:
        super().__init__()
        self._thrice, self._bridge, self._banner = thrice, bridge, banner
        self.library = Field(self.tr("Mirror of Ollama's library"), self.tr("None"))
        self._hub = Field(self.tr("Mirror of Hugging Face"), self.tr("None"))
        for field in (self.library, self._hub):
            field.setFixedWidth(250)
            field.returnPressed.connect(self._save)
        self.setLayout(
            column(
                setting(self.library, self.tr("Models are downloaded from this address instead.")),
                setting(self._hub, self.tr("For imported models, and for search by meaning.")),
                row(STRETCH, Button(self.tr("Save mirrors"), self._save)),
                spacing=10,
            )
        )

    def refresh(self) -> None:
        self._bridge.call(self, Machine.current, self._show, self._banner.show_error)

    def _show(self, machine: Machine) -> None:
        for field, address in (
            (self.library, machine.library_mirror),
            (self._hub, machine.hub_mirror),
        ):
            if not field.isModified():
                field.setText(address or "")

    def _save(self) -> None:
        work = partial(self._thrice.setup.use_mirrors, self.library.text(), self._hub.text())
        self._bridge.call(self, work, self._saved, self._banner.show_error)

    def _saved(self, _: object) -> None:
        self._banner.say(self.tr("The mirrors are saved."), tone="good")
        for field in (self.library, self._hub):
            field.setModified(False)
        self.refresh()
