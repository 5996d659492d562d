"""The Changes tab: a card for each file."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal

from thrice.workspace import FileChange
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import STRETCH, Button, Note, Panel, column, row
from thrice_desktop.work.changes.card import FileCard
from thrice_desktop.work.changes.choice import Choices, FileChoice

FILES_AT_A_TIME = 40
FILES_OPEN = 4


class ChangedFiles(Panel):
    selection_changed = Signal()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.changes: Sequence[FileChange] = ()
        self.choices = Choices()
        self._choosing = self._some_applied = False
        self.cards: list[FileCard] = []
        self._list = column(spacing=10)
        self._more = Button(self.tr("Show more files"), self._add_cards)
        every = Button(self.tr("Select all"), lambda: self._tick_all(True), kind="quiet")
        none = Button(self.tr("Select none"), lambda: self._tick_all(False), kind="quiet")
        self._bulk = Panel(row(STRETCH, every, none, spacing=0))
        caution = self.tr("The checks ran on all the changes together, not on this part of them.")
        # Its owner places it where no scrolling hides it.
        self.in_part = Panel(column(Note("triangle-alert", caution, "warn"), margins=(0, 6, 0, 8)))
        self.setLayout(column(self._bulk, self._list, self._more, spacing=6))
        self.in_part.hide()
        self._more.hide()
        self._bulk.hide()

    @property
    def selected(self) -> list[str]:
        return self.choices.selected

    def show_changes(self, changes: Sequence[FileChange]) -> None:
        self.changes = changes
        self.choices = Choices({change.path: FileChoice() for change in changes})
        self._add_cards()
        for card in self.cards[:FILES_OPEN]:
            card.toggle()
        self.selection_changed.emit()

    def set_state(
        self, choosing: bool, applied: Sequence[str], partly: Mapping[str, Sequence[int]]
    ) -> None:
        self._choosing, self._some_applied = choosing, bool(applied)
        self.choices.mark_applied(set(applied), partly)
        self._update_ticks()

    def _update_ticks(self) -> None:
        waiting = sum(not choice.is_applied for choice in self.choices.values())
        self._bulk.setVisible(self._choosing and waiting > 2)
        chosen = len(self.selected)
        is_part_chosen = 0 < chosen < waiting or bool(self.choices.hunks)
        is_part_applied = self._some_applied and waiting > 0
        self.in_part.setVisible(self._choosing and (is_part_chosen or is_part_applied))
        for card in self.cards:
            card.show_state(self._choosing)

    def _add_cards(self) -> None:
        for change in self.changes[len(self.cards) : len(self.cards) + FILES_AT_A_TIME]:
            card = FileCard(change, self.choices[change.path], self._bridge)
            card.ticked.connect(self.selection_changed)
            self.cards.append(card)
            self._list.addWidget(card)
        self._more.setVisible(len(self.cards) < len(self.changes))
        self._update_ticks()

    def _tick_all(self, ticked: bool) -> None:
        for choice in self.choices.values():
            choice.ticked = ticked
            choice.left_out.clear()
        self.selection_changed.emit()
