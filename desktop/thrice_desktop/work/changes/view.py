"""The Changes tab: the sum, then what is lost, the moves by folder, and a card for each edit."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal

from thrice.workspace import ChangeSet, FileChange
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import Button, Note, Panel, column, row
from thrice_desktop.work.changes.choice import Choices
from thrice_desktop.work.changes.file_card import FileCard
from thrice_desktop.work.changes.move_group import Moved, MoveGroup, moves_by_folder
from thrice_desktop.work.changes.summary import Losses, Sum

CARDS_AT_A_TIME = 40
FILES_OPEN = 4
MOVES_OPEN = 100


class ChangedFiles(Panel):
    selection_changed = Signal()
    undo_wanted = Signal(object)  # paths

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self.changes = ChangeSet()
        self.choices = Choices(self.changes)
        self._choosing = self._some_applied = False
        self.cards: list[FileCard | MoveGroup] = []
        self._makers: list[Callable[[], FileCard | MoveGroup]] = []
        self._files_open = self._moves_open = 0
        self._sum, self._losses = Sum(), Losses()
        self._list = column(spacing=10)
        self._more = Button(self.tr("Show more files"), self._add_cards)
        every = Button(self.tr("Select all"), lambda: self._tick_all(True), kind="quiet")
        none = Button(self.tr("Select none"), lambda: self._tick_all(False), kind="quiet")
        self._bulk = Panel(row(every, none, spacing=0))
        caution = self.tr("The checks ran on all the changes together, not on this part of them.")
        # Its owner places it where no scrolling hides it.
        self.in_part = Panel(column(Note("triangle-alert", caution, "warn"), margins=(0, 6, 0, 8)))
        top = row((self._sum, 1), self._bulk)
        self.setLayout(column(top, self._losses, self._list, self._more, spacing=8))
        for part in (self.in_part, self._more, self._bulk, self._sum):
            part.hide()

    @property
    def selected(self) -> list[str]:
        return self.choices.selected

    def count(self, paths: Iterable[str]) -> int:
        """Of files, where a move has two paths."""
        return len(set(paths) - self.choices.left_by_moves)

    def show_changes(self, changes: ChangeSet, staying: int = 0) -> None:
        """`staying` counts the files that were to be moved, and are not."""
        self.changes, self.choices, lost = changes, Choices(changes), dict(changes.lost)
        self._sum.show_changes(changes, staying)
        self._sum.setVisible(len(changes) > 1)
        self._losses.show_changes(changes)
        self._makers = [
            *(partial(self._card, c, lost[c.path]) for c in changes.edits if c.path in lost),
            *(partial(self._group, *group) for group in moves_by_folder(changes).items()),
            *(partial(self._card, c) for c in changes.edits if c.path not in lost),
        ]
        self._add_cards()
        self.selection_changed.emit()

    def set_state(
        self, choosing: bool, applied: Sequence[str], partly: Mapping[str, Sequence[int]]
    ) -> None:
        self._choosing, self._some_applied = choosing, bool(applied)
        self.choices.mark_applied(set(applied), partly)
        self._update_ticks()

    def _card(self, change: FileChange, loss: str = "") -> FileCard:
        card = FileCard(change, self.choices, self._bridge, self.changes.folder, loss)
        if self._files_open < FILES_OPEN and not (loss and self.changes.moves):
            self._files_open += 1
            card.toggle()
        return card

    def _group(self, place: str, moves: list[Moved]) -> MoveGroup:
        group = MoveGroup(place, moves, self.choices, self.changes.folder, self._bridge)
        if self._moves_open < MOVES_OPEN:
            group.add_rows()
            self._moves_open += len(group.rows)
        return group

    def _update_ticks(self) -> None:
        waiting = self.count(path for path, choice in self.choices.items() if not choice.is_applied)
        self._bulk.setVisible(self._choosing and waiting > 2)
        is_part_chosen = 0 < self.count(self.selected) < waiting or bool(self.choices.hunks)
        is_part_applied = self._some_applied and waiting > 0
        # One move does not depend on another, as the parts of an edit may.
        has_edits = bool(self.changes.edits)
        self.in_part.setVisible(
            self._choosing and has_edits and (is_part_chosen or is_part_applied)
        )
        is_lost = all(self.choices[loss.path].is_applied for loss in self.changes.lost)
        self._losses.show_state(self._choosing, is_lost)
        for card in self.cards:
            card.show_state(self._choosing)

    def _add_cards(self) -> None:
        for make in self._makers[len(self.cards) : len(self.cards) + CARDS_AT_A_TIME]:
            card = make()
            card.ticked.connect(self.selection_changed)
            card.undo_wanted.connect(self.undo_wanted)
            self.cards.append(card)
            self._list.addWidget(card)
        self._more.setVisible(len(self.cards) < len(self._makers))
        self._update_ticks()

    def _tick_all(self, ticked: bool) -> None:
        self.choices.tick(self.choices, ticked)
        self.selection_changed.emit()
