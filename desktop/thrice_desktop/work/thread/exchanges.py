"""The timeline's rows for tool calls, and for what the user said along the way."""

import json

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from thrice import events
from thrice_desktop.languages import request_in_words
from thrice_desktop.widgets import (
    SPINNER,
    CodeView,
    Disclosure,
    Label,
    Note,
    Panel,
    column,
    restyle,
    translate,
)
from thrice_desktop.work.thread.other_turns import Said


class ToolRow(Disclosure):
    def __init__(self, call: events.ToolCalled) -> None:
        self.call = call
        self._result: events.ToolReturned | None = None
        self._output: CodeView | None = None
        title = translate("ToolRow", "Called {0}").format(call.tool)
        super().__init__(title, self._details, icon=SPINNER, tone="accent")

    def finish(self, result: events.ToolReturned) -> None:
        self._result = result
        self.glyph.set("plug", "good" if result.ok else "bad")
        self.remark.setText("" if result.ok else self.tr("Failed"))
        if self._output:
            self._output.setPlainText(result.text)

    def abandon(self) -> None:
        if self._result is None:
            self.glyph.set("plug", "warn")
            self.remark.setText(self.tr("No result came"))

    def _details(self) -> QWidget:
        given, got = self.tr("Arguments"), self.tr("Result")
        arguments = json.dumps(self.call.arguments, indent=2, ensure_ascii=False)
        self._output = CodeView(got, self._result.text if self._result else "")
        parts = Label(given, "caption"), CodeView(given, arguments, "call.json")
        box = column(*parts, Label(got, "caption"), self._output, spacing=4, margins=(6, 0, 0, 8))
        return Panel(box)


class Exchanges(QObject):
    def __init__(self) -> None:
        super().__init__()
        self._calls: dict[int, ToolRow] = {}
        self._asked: events.InputRequested | None = None

    def row_for(self, event: events.Event) -> QWidget | None:
        match event:
            case events.ToolCalled():
                self._calls[event.call_id] = ToolRow(event)
                return self._calls[event.call_id]
            case events.ToolReturned() if event.call_id in self._calls:
                self._calls[event.call_id].finish(event)
            case events.InputRequested():
                self._asked = event
            case events.InputGiven() if self._asked:
                return self._reply(self._asked, event)
            case events.MessageAdded():
                return Said(event.text)
            case events.GoalAmended():
                return _remark("refresh-cw", self.tr("Planned again with your words"))
            case events.RunResumed():
                self._abandon_calls()
                return _remark("play", self.tr("Resumed"))
            case events.RunFinished():
                self._abandon_calls()
        return None

    def _abandon_calls(self) -> None:
        for call in self._calls.values():
            call.abandon()

    def _reply(self, asked: events.InputRequested, given: events.InputGiven) -> QWidget:
        words = request_in_words(asked)
        if asked.kind == "question":
            return _spoken(words, given.text or self.tr("You gave no answer."))
        if given.approved:
            return _remark("hand", self.tr("You approved: {0}").format(words))
        return _spoken(self.tr("You refused: {0}").format(words), given.text)


def _remark(icon: str, words: str) -> QWidget:
    return Panel(column(Note(icon, words, role="muted"), margins=0))


def _spoken(about: str, words: str) -> QWidget:
    lines = column(Note("user", about, "accent", "small"), spacing=2, margins=(6, 6, 8, 6))
    if words:
        said = Label(words, wrap=True, selectable=True)
        lines.addLayout(column(said, margins=(24, 0, 0, 0)))
    bubble = Panel(lines, "well")
    restyle(bubble, ground="accent")
    return Panel(column(bubble, margins=(0, 3, 0, 3)))
