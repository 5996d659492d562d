"""Reflection's log: each pass, what it changed, and Undo."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.memory import Entry
from thrice.reflection.records import Change, Pass
from thrice_desktop.progress import wording
from thrice_desktop.widgets import (
    Action,
    Badge,
    Button,
    Card,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    Tile,
    column,
    line,
    moment_in_words,
    row,
)

_SHOWN_AT_FIRST = 5


class ReflectionLog(Panel):
    undo_wanted = Signal(int)
    memory_wanted = Signal(str)

    def __init__(self, reflect: Action) -> None:
        super().__init__()
        self._passes: Sequence[Pass] = ()
        self._entries: Mapping[str, Entry] = {}
        self._shown = _SHOWN_AT_FIRST
        self.reflect = Button(self.tr("Reflect now"), reflect, icon="sparkles")
        empty = self.tr(
            "Between your tasks, Thrice looks back at them for lessons. It has not yet."
        )
        self._card = Card(self.tr("Reflection"), empty=empty, actions=(self.reflect,))
        self.setLayout(column(self._card))

    def show_passes(self, passes: Sequence[Pass], entries: Mapping[str, Entry]) -> None:
        self._passes, self._entries = passes, entries
        lines = [self._pass(done) for done in passes[: self._shown]]
        if len(passes) > self._shown:
            lines.append(Button(self.tr("Show earlier ones"), self._show_all, kind="quiet"))
        self._card.fill(*lines)

    def _show_all(self) -> None:
        self._shown = len(self._passes)
        self.show_passes(self._passes, self._entries)

    def _pass(self, done: Pass) -> QWidget:
        when = moment_in_words(done.at)
        controls: list[QWidget] = [Badge(*wording.pass_look(done))]
        if (done.changes or done.proposals) and not done.undone:
            undo = Button(self.tr("Undo"), partial(self.undo_wanted.emit, done.id), icon="undo-2")
            undo.setAccessibleDescription(when)
            controls.append(undo)
        title = f"{when} · {wording.trigger_in_words(done.trigger)}"
        top = line(title, wording.pass_in_words(done), *controls)
        return Panel(column(top, *map(self._change, done.changes), spacing=2))

    def _change(self, change: Change) -> QWidget:
        entry, reason = self._entries.get(change.entry_id), wording.reason_in_words(change.reason)
        text = ElidedLabel(entry.text if entry else self.tr("(erased)"))
        face = row(Glyph("lightbulb"), Label(reason, "muted"), (text, 1), margins=(4, 5, 4, 5))
        show = partial(self.memory_wanted.emit, change.entry_id)
        return Tile(f"{reason}: {text.text()[:200]}", face, show, "row")
