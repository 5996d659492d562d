"""What can leave this computer, and a log of what tools have sent."""

import re

from PySide6.QtWidgets import QStackedWidget

from thrice.tools.records import NetworkRequest
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.widgets import (
    Badge,
    Button,
    Card,
    EmptyState,
    confirm,
    line,
    moment_in_words,
    setting,
    size_in_words,
)
from thrice_desktop.widgets.long_list import Face, LongList, Rows

_MOST_REQUESTS = 1000


class PrivacyTab(Tab):
    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._model, self._web = Badge("lock"), Badge("lock")
        self._log = LongList(self.tr("Network log"), editor.bridge, self._face)
        self._empty = EmptyState("shield-check", self.tr("No tool has used the network"))
        self._body = QStackedWidget()
        self._body.addWidget(self._empty)
        self._body.addWidget(self._log)
        self._clear = Button(self.tr("Clear the log"), self._ask, icon="trash-2", kind="quiet")
        self.lay_out(
            self._summary(), Card(self.tr("Network log"), self._body, actions=(self._clear,))
        )
        self._log.loaded.connect(self._loaded)
        self._log.failed.connect(editor.refused)

    def refresh(self) -> None:
        thrice = self.thrice
        self._log.load(lambda _: Rows.of(thrice.tools.network_log(_MOST_REQUESTS)))
        self.call(thrice.server.remote_host, self._show_host, "host")
        if thrice.settings.web:
            self._web.set("globe", self.tr("On"), "warn")
        else:
            self._web.set("lock", self.tr("Off"), "good")

    def _summary(self) -> Card:
        hosts = self.field(self.tr("Private addresses"), self.tr("None"), self._allow)
        self.editor.bind(hosts, lambda now: hosts.setText(", ".join(now.allowed_private_hosts)))
        return Card(
            self.tr("What leaves this computer"),
            line(
                self.tr("The model"),
                self.tr("It is given your tasks, the files that they read, and memories."),
                self._model,
            ),
            line(
                self.tr("The web"),
                self.tr("Thrice itself sends no statistics, and downloads only when you ask."),
                self._web,
            ),
            setting(
                hosts,
                self.tr("Web tools reach nothing on your own network except these. Use commas."),
            ),
        )

    def _allow(self, text: str) -> None:
        self.editor.change(allowed_private_hosts=re.findall(r"[^\s,，、]+", text))

    def _show_host(self, remote: str | None) -> None:
        if remote:
            self._model.set("triangle-alert", self.tr("On {0}").format(remote), "warn")
        else:
            self._model.set("lock", self.tr("On this computer"), "good")

    def _loaded(self) -> None:
        self._body.setCurrentWidget(self._log if self._log.total else self._empty)
        self._body.setFixedHeight(280 if self._log.total else 150)
        self._clear.setVisible(self._log.total > 0)

    def _face(self, request: NetworkRequest) -> Face:
        facts = [moment_in_words(request.at), request.tool, request.method, request.outcome]
        facts += [size_in_words(request.size)] if request.size else []
        return Face(request.id, "globe", request.url, " · ".join(filter(None, facts)))

    def _ask(self) -> None:
        question, detail = self.tr("Clear the network log?"), self.tr("This cannot be undone.")
        clear = self.thrice.tools.clear_network_log
        confirm(self, question, detail, self.tr("Clear"), lambda: self.call(clear))
