"""Adding an MCP server or a key. Each dialog stays until it is stored, so nothing typed is lost."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from thrice.errors import ThriceError
from thrice.tools.toolbox import Toolbox
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import Banner, Dialog, Field, Label, Note, translate

_EXAMPLE = '{"mcpServers": {"notes": {"command": "notes-server", "args": []}}}'


class _Adding(Dialog):
    def __init__(self, parent: QWidget, title: str, bridge: Bridge) -> None:
        super().__init__(parent, title)
        self._bridge, self._banner = bridge, Banner(closable=False)
        self.setMinimumWidth(540)

    def lay_out(self, work: Callable[[], Callable[[], object]], *parts: QWidget) -> None:
        """`work` reads the fields, and returns what a worker is to do with them."""

        def add() -> None:
            button.setEnabled(False)
            self._bridge.call(self, work(), lambda _: self.accept(), refuse)

        def refuse(error: ThriceError) -> None:
            button.setEnabled(True)
            self._banner.show_error(error)

        for part in (*parts, self._banner):
            self.body.addWidget(part)
        button = self.add_buttons(translate("Dialog", "Add"), add)
        button.setDefault(True)


class ServerDialog(_Adding):
    def __init__(self, parent: QWidget, tools: Toolbox, bridge: Bridge) -> None:
        super().__init__(parent, translate("ServerDialog", "Add an MCP server"), bridge)
        text = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        text.setProperty("role", "code")
        text.setAccessibleName(self.tr("The server's configuration"))
        text.setFixedHeight(140)
        warning = self.tr(
            "A server is a program with all your rights. Add only one that you trust."
        )
        self.lay_out(
            lambda: partial(tools.servers.add, text.toPlainText()),
            Label(self.tr("Paste the configuration from its instructions."), "muted", wrap=True),
            text,
            Note("shield-alert", warning, "warn", "small"),
        )
        text.setFocus()


class KeyDialog(_Adding):
    def __init__(self, parent: QWidget, tools: Toolbox, bridge: Bridge) -> None:
        super().__init__(parent, translate("KeyDialog", "Add a key"), bridge)
        name = Field(self.tr("Name"), self.tr("Its name, such as GOOGLE_API_KEY"))
        secret = Field(self.tr("The key itself"), icon="key-round")
        secret.setEchoMode(QLineEdit.EchoMode.Password)
        self.lay_out(
            lambda: partial(tools.keys.set, name.text().strip(), secret.text().strip()),
            name,
            secret,
        )
        name.setFocus()
