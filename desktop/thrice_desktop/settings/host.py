"""Choosing an Ollama on another computer."""

from functools import partial

from PySide6.QtCore import Signal

from thrice.progress import OnProgress
from thrice.settings import Machine
from thrice.stopping import StopSignal
from thrice_desktop.settings.tab import FIELD_WIDTH, Tab
from thrice_desktop.widgets import Banner, Button, Card, Field, Panel, column, confirm, setting


class HostCard(Panel):
    changed = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab = tab
        self._address = Field(self.tr("Ollama on another computer"), "gpu-box:11434")
        self._address.setFixedWidth(FIELD_WIDTH - 60)
        self._address.returnPressed.connect(self._ask)
        self._notice = Banner(closable=False)
        sentence = self.tr("One with a GPU is faster, but your text then leaves this computer.")
        choose = setting(self._address, sentence, Button(self.tr("Connect"), self._ask))
        self.setLayout(
            column(Card(self.tr("Where the model runs"), choose), self._notice, spacing=0)
        )

    def refresh(self) -> None:
        server = self._tab.thrice.server
        self._tab.call(lambda: (server.remote_host(), Machine.current().host), self._show, "host")

    def _show(self, found: tuple[str | None, str | None]) -> None:
        remote, chosen = found
        if not self._address.isModified():
            self._address.setText(chosen or "")
        if remote is None:
            self._notice.hide()
            return
        title = self.tr("Your text leaves this computer, for {0}").format(remote)
        if chosen:
            detail = self.tr("That is your tasks, the files that they read, and memories.")
            back = partial(self._connect, None)
            self._notice.say(title, detail, "warn", {self.tr("Go back to this computer"): back})
        else:
            self._notice.say(title, self.tr("The variable OLLAMA_HOST says so."), "warn")

    def _ask(self) -> None:
        if not (address := self._address.text().strip()):
            self._address.setFocus()
            return
        detail = self.tr(
            "Your tasks, the files that they read, and memories will be sent there. Unless the"
            " address begins with https, others on the network can read them."
        )
        question = self.tr("Send your text to {0}?").format(address)
        confirm(self, question, detail, self.tr("Send it there"), partial(self._connect, address))

    def _connect(self, address: str | None) -> None:
        thrice = self._tab.thrice

        def work(_: OnProgress, stop: StopSignal) -> None:
            thrice.setup.use_host(address, stop)
            thrice.use_model(None)

        self._tab.working.start(self.tr("Connecting"), work, self._connected)

    def _connected(self, _: object) -> None:
        self._address.setModified(False)
        self.changed.emit()
