"""Choosing the model server: another program on this computer, or one on another computer."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from thrice.app import Thrice
from thrice.models.setup import LocalServer
from thrice.progress import OnProgress
from thrice.settings import Machine
from thrice.stopping import StopSignal
from thrice_desktop.settings.tab import FIELD_WIDTH, Tab
from thrice_desktop.widgets import (
    Banner,
    Button,
    Card,
    Field,
    Panel,
    column,
    confirm,
    line,
    setting,
)


class Servers(NamedTuple):
    remote: str | None
    chosen: str | None
    running: list[LocalServer]


def _look_around(thrice: Thrice) -> Servers:
    chosen = Machine.current().host
    running = [each for each in thrice.setup.local_servers() if each.url != chosen]
    return Servers(thrice.server.remote_host(), chosen, running)


class HostCard(Panel):
    changed = Signal()

    def __init__(self, tab: Tab) -> None:
        super().__init__()
        self._tab = tab
        self._address = Field(self.tr("Address of the server"), "gpu-box:11434")
        self._key = Field(self.tr("API key"), self.tr("None"))
        self._key.setEchoMode(QLineEdit.EchoMode.Password)
        connect = Button(self.tr("Connect"), self._ask)
        for field in (self._address, self._key):
            field.returnPressed.connect(self._ask)
        self._address.setFixedWidth(FIELD_WIDTH + 30)
        self._key.setFixedWidth(FIELD_WIDTH + 22 - connect.sizeHint().width())
        kinds = self.tr(
            "Ollama, LM Studio, Jan, llama-server or vLLM, here or on another computer."
        )
        choose = Card(
            self.tr("Where the model runs"),
            setting(self._address, kinds),
            setting(self._key, self.tr("Only if the server asks for one."), connect),
        )
        self._notice = Banner(closable=False)
        self._running = Card(self.tr("Running on this computer"))
        self._running.hide()
        self.setLayout(column(choose, self._notice, self._running, spacing=8))

    def refresh(self) -> None:
        self._tab.call(partial(_look_around, self._tab.thrice), self._show, "host")

    def _show(self, servers: Servers) -> None:
        remote, chosen, running = servers
        if not self._address.isModified():
            self._address.setText(chosen or "")
        self._running.fill(*map(self._line, running))
        self._running.setVisible(bool(running))
        back = partial(self._connect, None)
        title = self.tr("Your text leaves this computer, for {0}").format(remote)
        if remote and chosen:
            detail = self.tr("That is your tasks, the files that they read, and memories.")
            self._notice.say(title, detail, "warn", {self.tr("Go back to this computer"): back})
        elif remote:
            self._notice.say(title, self.tr("The variable OLLAMA_HOST says so."), "warn")
        elif chosen:
            title = self.tr("Thrice uses the server at {0}").format(chosen)
            detail = self.tr("It runs on this computer.")
            self._notice.say(title, detail, "good", {self.tr("Go back to Ollama"): back})
        else:
            self._notice.hide()

    def _line(self, server: LocalServer) -> QWidget:
        if server.needs_key:
            give = Button(self.tr("Give its key"), partial(self._ask_for_key, server.url))
            return line(self.tr("A server that wants a key"), server.url, give)
        use = Button(self.tr("Use"), partial(self._connect, server.url))
        use.setAccessibleName(self.tr("Use {0}").format(server.kind))
        return line(server.kind, server.url, use)

    def _ask_for_key(self, url: str) -> None:
        self._address.setText(url)
        self._address.setModified(True)
        self._key.setFocus()

    def _ask(self) -> None:
        if not (address := self._address.text().strip()):
            self._address.setFocus()
            return
        detail = self.tr(
            "Your tasks, the files that they read, and memories will be sent there. If that is"
            " another computer and the address does not begin with https, others on the network"
            " can read them."
        )
        question = self.tr("Send your text to {0}?").format(address)
        connect = partial(self._connect, address, self._key.text())
        confirm(self, question, detail, self.tr("Send it there"), connect)

    def _connect(self, address: str | None, key: str | None = None) -> None:
        thrice = self._tab.thrice

        def work(_: OnProgress, stop: StopSignal) -> None:
            thrice.setup.use_host(address, stop, key)
            thrice.use_model(None)

        self._tab.working.start(self.tr("Connecting"), work, self._connected)

    def _connected(self, _: object) -> None:
        self._address.setModified(False)
        self._key.clear()
        self.changed.emit()
