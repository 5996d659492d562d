"""The web, MCP servers, plugins, keys, and each tool's switch."""

from functools import partial

from PySide6.QtWidgets import QWidget

from thrice.tools.memories import PROPOSING
from thrice.tools.records import KeyInfo, ServerInfo, ToolInfo, ToolProblem
from thrice.tools.toolbox import Toolbox
from thrice_desktop.languages import in_words, shipped_in_words
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.settings.tool_dialogs import KeyDialog, ServerDialog
from thrice_desktop.widgets import (
    Action,
    Badge,
    Button,
    Card,
    Switch,
    confirm,
    counted,
    line,
    open_outside,
    setting,
)

Found = tuple[list[ToolInfo], list[ServerInfo], list[ToolProblem]]
_LONGEST_DESCRIPTION = 200


def _find(tools: Toolbox) -> Found:
    """It starts the servers, which may take a while."""
    return tools.installed(), tools.servers.list(), tools.problems()


class ToolsTab(Tab):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        looking = self.tr("Looking for tools…")
        self._servers = Card(
            self.tr("MCP servers"),
            empty=self.tr("A server gives Thrice more tools. You approve each use of them."),
            actions=(Button(self.tr("Add a server…"), self._add_server, icon="plus"),),
        )
        self._keys = Card(
            self.tr("Keys"),
            empty=self.tr("Some tools need a key for their service. The model never sees one."),
            actions=(Button(self.tr("Add a key…"), self._add_key, icon="plus"),),
        )
        self._tools = Card(self.tr("Installed tools"), empty=looking)
        plugins = line(
            self.tr("Your own tools"),
            self.tr("Python files in the plugins folder add tools. They run with all your rights."),
            Button(self.tr("Open the folder"), self._open_plugins, icon="folder-open"),
            Button(self.tr("Load the plugins again"), self._reload, icon="refresh-cw", kind="icon"),
        )
        cards = (self._servers, self._keys, Card(self.tr("Plugins"), plugins), self._tools)
        self.lay_out(self._web(), *cards)
        self._had_web = self.thrice.settings.web
        editor.saved.connect(self._follow_web)
        editor.not_stored.connect(self.refresh)  # or a tool that is on would show as off

    def refresh(self) -> None:
        self.call(self.thrice.tools.keys.list, self._show_keys, "keys")
        self.call(partial(_find, self.thrice.tools), self._show, "tools")

    def _follow_web(self) -> None:
        """The web's switch turns its tools on, and any of theirs turns the web on."""
        if self._had_web != self.thrice.settings.web:
            self._had_web = not self._had_web
            self.editor.show_settings()
            self.refresh()

    def _web(self) -> Card:
        engines = {"duckduckgo": "DuckDuckGo", "searxng": "SearXNG"}
        address = self.field(
            self.tr("SearXNG's address"),
            "https://search.example.org",
            lambda text: self.editor.change(searxng_url=text or None),
        )
        self.editor.bind(address, lambda settings: address.setText(settings.searxng_url or ""))
        return Card(
            self.tr("The web"),
            setting(
                self.switch("web", self.tr("Search and read the web")),
                self.tr("Search words and addresses then leave this computer. Privacy lists them."),
            ),
            setting(
                self.choice("search_engine", self.tr("Search engine"), engines),
                self.tr("DuckDuckGo needs no set-up. SearXNG is a server that you choose."),
            ),
            setting(address, self.tr("Needed only if you search with SearXNG.")),
            setting(
                self.number("tool_seconds", self.tr("Time for a tool"), 1, 3600, 10, self.tr(" s")),
                self.tr("A tool that takes longer is given up."),
            ),
        )

    def _show(self, found: Found) -> None:
        tools, servers, problems = found
        self._servers.fill(*map(self._server, servers))
        broken = [
            line(in_words(each.source), in_words(each.cause), self._broken()) for each in problems
        ]
        self._tools.fill(*broken, *map(self._tool, tools))

    def _broken(self) -> Badge:
        return Badge("circle-alert", self.tr("Does not work"), "bad")

    def _server(self, server: ServerInfo) -> QWidget:
        state = Badge("plug", counted(len(server.tools), self.tr("1 tool"), self.tr("{0} tools")))
        if server.problem:
            state = self._broken()
        elif not server.enabled:
            state.set("circle-minus", self.tr("Off"))
        remove = partial(self.thrice.tools.servers.remove, server.name)
        about = "\n".join(filter(None, [server.target, in_words(server.problem)]))
        return line(server.name, about, state, self._remover(server.name, remove))

    def _tool(self, tool: ToolInfo) -> QWidget:
        tools = self.thrice.tools
        switch = Switch(tool.name, tool.enabled)
        switch.toggled.connect(
            lambda on: self.editor.store(partial(tools.enable if on else tools.disable, tool.name))
        )
        effect = {
            "read": Badge("search", self.tr("Only reads")),
            "scratch": Badge("copy", self.tr("Changes the copy")),
            "external": Badge("shield-alert", self.tr("Acts outside"), "warn"),
        }[tool.effect]
        if tool.source == "built-in" and tool.name in PROPOSING:
            effect = Badge("hand", self.tr("Asks you first"))
        name = tool.name if tool.source in ("built-in", "web") else f"{tool.name} · {tool.source}"
        return line(
            name,
            " ".join(shipped_in_words(tool.description).split())[:_LONGEST_DESCRIPTION],
            effect,
            switch,
        )

    def _show_keys(self, keys: list[KeyInfo]) -> None:
        places = {
            "environment": self.tr("Set in the environment, outside Thrice"),
            "file": self.tr("Kept in a file in the data folder that only you can read"),
            "keyring": self.tr("Kept in your system's keyring"),
        }
        lines = []
        for key in keys:
            remove = partial(self.thrice.tools.keys.delete, key.name)
            controls = [] if key.place == "environment" else [self._remover(key.name, remove)]
            lines.append(line(key.name, places[key.place], *controls))
        self._keys.fill(*lines)

    def _remover(self, name: str, remove: Action) -> Button:
        question = self.tr("Remove {0}?").format(name)
        detail = self.tr("To use it later, you will have to add it again.")
        ask = partial(
            confirm, self, question, detail, self.tr("Remove"), partial(self.call, remove)
        )
        return Button(self.tr("Remove {0}").format(name), ask, icon="trash-2", kind="icon")

    def _add_server(self) -> None:
        dialog = ServerDialog(self, self.thrice.tools, self.editor.bridge)
        dialog.accepted.connect(self.refresh)
        dialog.open()

    def _add_key(self) -> None:
        dialog = KeyDialog(self, self.thrice.tools, self.editor.bridge)
        dialog.accepted.connect(self.refresh)
        dialog.open()

    def _reload(self) -> None:
        self.call(self.thrice.tools.reload)

    def _open_plugins(self) -> None:
        folder = self.thrice.tools.plugin_folder
        self.call(
            partial(folder.mkdir, mode=0o700, exist_ok=True),
            lambda _: open_outside(folder),
        )
