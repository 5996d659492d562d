"""The dialog in which agents are made, changed, exported and imported."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from thrice.agents.agent import Agent
from thrice.agents.agents import Loaded
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.tools.records import ToolInfo
from thrice_desktop.agents.fields import AgentForm
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import shipped_in_words
from thrice_desktop.widgets import (
    Action,
    Banner,
    Button,
    Dialog,
    Scrolled,
    column,
    confirm,
    pick_file,
    row,
    translate,
)
from thrice_desktop.widgets.focus import tab_in_reading_order
from thrice_desktop.widgets.menus import pop_up
from thrice_desktop.work.result.saving import save_as, show_refusal


@dataclass(frozen=True)
class _Listed:
    agent: Agent
    origin: str
    missing_tools: list[str]


def _tools_and_models(thrice: Thrice) -> tuple[list[ToolInfo], list[str]]:
    models = []
    with suppress(ThriceError):  # agents can be edited while Ollama is away
        models = [model.name for model in thrice.setup.models()]
    return thrice.tools.installed(), models


class AgentEditor(Dialog):
    saved = Signal(str, str)  # the name that it had, and the one that it has; empty for none

    def __init__(self, parent: QWidget, thrice: Thrice, bridge: Bridge, name: str = "") -> None:
        super().__init__(parent, translate("AgentEditor", "Agents"))
        self._thrice, self._bridge = thrice, bridge
        self._listed: list[_Listed] = []
        self._current: _Listed | None = None
        self.banner, self.form, self.names = Banner(), AgentForm(), QListWidget()
        self.names.setAccessibleName(self.tr("Agents"))
        self.names.setFixedWidth(180)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.names.currentRowChanged.connect(self._row_chosen)
        new = Button(self.tr("New agent"), partial(self._leaving, self._new), icon="plus")
        load = Button(self.tr("Import…"), partial(self._leaving, self._import), icon="download")
        self._export = Button(self.tr("Export…"), self._offer_export, icon="upload")
        self._delete = Button(self.tr("Delete"), self._confirm_deletion, kind="danger")
        right = column(self.banner, (Scrolled(column(self.form)), 1))
        self.body.addLayout(row(self.names, (right, 1), spacing=16))
        for place, button in enumerate([new, load, self._export]):
            self.buttons.insertWidget(place, button)
        self.buttons.addWidget(self._delete)
        self.buttons.addWidget(Button(self.tr("Close"), self.reject))
        self.buttons.addWidget(Button(self.tr("Save"), self._save, kind="primary"))
        self.resize(840, min(640, parent.window().height() - 30))
        self.form.setEnabled(False)
        self._show(None)
        self._call(partial(_tools_and_models, thrice), partial(self._begin, name))

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_in_reading_order(self)
        return super().focusNextPrevChild(forwards)

    def reject(self) -> None:
        self._leaving(self.discard)

    def _begin(self, name: str, found: tuple[list[ToolInfo], list[str]]) -> None:
        self.form.tools, self.form.models = found
        self._reload(name)

    def _reload(self, name: str) -> None:
        agents = self._thrice.agents
        self._bridge.call(
            self,
            lambda: [
                _Listed(each, agents.origin(each.name), agents.missing_tools(each))
                for each in agents.list()
            ],
            partial(self._list, name),
            self.banner.show_error,
            latest="agents",
        )

    def _list(self, name: str, listed: list[_Listed]) -> None:
        self._listed = listed
        with QSignalBlocker(self.names):
            self.names.clear()
            self.names.addItems([shipped_in_words(each.agent.name) for each in listed])
        self.form.setEnabled(True)
        self._show(next((each for each in listed if each.agent.name == name), listed[0]))

    def _show(self, listed: _Listed | None) -> None:
        self._current = listed
        self._mark_current()
        self.form.load(listed.agent if listed else None)
        self._export.setEnabled(listed is not None)
        self._delete.setVisible(listed is not None and listed.origin != "shipped")
        is_edited = listed is not None and listed.origin == "edited"
        self._delete.set(self.tr("Reset") if is_edited else self.tr("Delete"))
        if listed and listed.missing_tools:
            self.banner.say(
                self.tr("Tools that are not installed: {0}").format(
                    ", ".join(listed.missing_tools)
                ),
                self.tr("Install them, or untick them below."),
                "warn",
            )

    def _mark_current(self) -> None:
        with QSignalBlocker(self.names):
            self.names.setCurrentRow(self._listed.index(self._current) if self._current else -1)

    def _row_chosen(self, number: int) -> None:
        if number >= 0 and self._listed[number] is not self._current:
            if self.form.is_edited:
                QTimer.singleShot(0, self, self._mark_current)
            self._leaving(partial(self._show, self._listed[number]))

    def _leaving(self, then: Action) -> None:
        self.banner.hide()
        if self.form.is_edited:
            question, detail = self.tr("Discard your edits?"), self.tr("They have not been saved.")
            confirm(self, question, detail, self.tr("Discard"), then)
        else:
            then()

    def _new(self) -> None:
        self._show(None)
        self.form.name.setFocus()

    def _save(self) -> None:
        try:
            agent = self.form.agent()
        except ThriceError as error:
            self.banner.show_error(error)
            return
        earlier = self._current.agent.name if self._current else ""

        def saved(_: object) -> None:
            self.banner.say(self.tr("Saved"), tone="good")
            self.saved.emit(earlier, agent.name)
            self._reload(agent.name)

        self._call(partial(self._thrice.agents.save, agent, earlier), saved)

    def _confirm_deletion(self) -> None:
        assert self._current is not None
        name, resets = self._current.agent.name, self._current.origin == "edited"

        def deleted(_: object) -> None:
            self.saved.emit(name, name if resets else "")
            self._reload(name)

        question = self.tr("Put {0} back as it came?") if resets else self.tr("Delete {0}?")
        confirm(
            self,
            question.format(shipped_in_words(name)),
            self.tr("What it has learned stays in memory."),
            self._delete.accessibleName(),
            partial(self._call, partial(self._thrice.agents.delete, name), deleted),
        )

    def _offer_export(self) -> None:
        template = ("file", self.tr("As a template"), partial(self._export_to_file, False))
        whole = ("brain", self.tr("With its memory"), partial(self._export_to_file, True))
        pop_up(self._export, [template, whole])

    def _export_to_file(self, with_state: bool) -> None:
        try:
            agent = self.form.agent()
        except ThriceError as error:
            self.banner.show_error(error)
            return
        write = partial(self._thrice.agents.export, agent, with_state=with_state)
        save_as(self, self._bridge, self.banner, agent.name, ".json", write)

    def _import(self) -> None:
        pick_file(self, self.tr("Import an agent"), self._add, self.tr("Agents (*.json)"))

    def _add(self, path: Path, replace: bool = False) -> None:
        add = partial(self._thrice.agents.add, path, replace=replace)
        refused = partial(show_refusal, self.banner, partial(self._add, path, True))
        self.banner.hide()
        self._bridge.call(self, add, self._imported, refused)

    def _imported(self, loaded: Loaded) -> None:
        detail = self.tr("Its rules wait under Suggested in Memory until you accept them.")
        title = self.tr("Imported {0}").format(loaded.agent.name)
        self.banner.say(title, detail if loaded.memory.stored else "", "good")
        self.saved.emit("", loaded.agent.name)
        self._reload(loaded.agent.name)

    def _call(self, work: Callable[[], Any], done: Callable[[Any], None]) -> None:
        self.banner.hide()
        self._bridge.call(self, work, done, self.banner.show_error)
