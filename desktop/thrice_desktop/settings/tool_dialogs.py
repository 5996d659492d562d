"""Adding an MCP server or a key."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from thrice.tools.toolbox import Toolbox
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import Field, Label, Note, translate
from thrice_desktop.widgets.form import Form

_EXAMPLE = '{"mcpServers": {"notes": {"command": "notes-server", "args": []}}}'


class ServerDialog(Form):
    def __init__(self, parent: QWidget, tools: Toolbox, bridge: Bridge) -> None:
        super().__init__(parent, translate("ServerDialog", "Add an MCP server"), bridge)
        self._tools = tools
        self._text = text = QPlainTextEdit(placeholderText=_EXAMPLE, tabChangesFocus=True)
        text.setProperty("role", "code")
        text.setAccessibleName(self.tr("The server's configuration"))
        text.setFixedHeight(140)
        warning = self.tr(
            "A server is a program with all your rights. Add only one that you trust."
        )
        self.lay_out(
            translate("Dialog", "Add"),
            Label(self.tr("Paste the configuration from its instructions."), "muted", wrap=True),
            text,
            Note("shield-alert", warning, "warn", "small"),
        )
        text.setFocus()

    def work(self) -> Callable[[], object]:
        return partial(self._tools.servers.add, self._text.toPlainText())


class KeyDialog(Form):
    def __init__(self, parent: QWidget, tools: Toolbox, bridge: Bridge) -> None:
        super().__init__(parent, translate("KeyDialog", "Add a key"), bridge)
        self._tools = tools
        self._name = Field(self.tr("Name"), self.tr("Its name, such as CALENDAR_TOKEN"))
        self._secret = Field(self.tr("The key itself"), icon="key-round")
        self._secret.setEchoMode(QLineEdit.EchoMode.Password)
        self.lay_out(translate("Dialog", "Add"), self._name, self._secret)
        self._name.setFocus()

    def work(self) -> Callable[[], object]:
        return partial(self._tools.keys.set, self._name.text().strip(), self._secret.text().strip())
