"""One text box for each goal, in order."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLayout

from thrice_desktop.widgets import STRETCH, Button, Label, Panel, TextBox, clear, column, row


def _goal_box(name: str, text: str, lowest: int) -> TextBox:
    box = TextBox(name, lowest=lowest, tallest=220)
    box.enter_sends = True
    box.setProperty("role", "bare")
    box.setAcceptDrops(False)  # dropped files go to the page
    box.setPlainText(text)
    box.moveCursor(QTextCursor.MoveOperation.End)
    return box


class GoalList(Panel):
    changed = Signal()
    sent = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.edits: list[TextBox] = []
        self._placeholder = ""
        self._rows = column(spacing=4)
        self.setLayout(self._rows)
        self.load([""])

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(edit.toPlainText() for edit in self.edits)

    def load(self, texts: Sequence[str]) -> None:
        clear(self._rows)
        texts = texts or [""]
        several = len(texts) > 1
        self.edits = [
            _goal_box(self.tr("Goal {0}").format(number), text, 28 if several else 64)
            for number, text in enumerate(texts, 1)
        ]
        for index, edit in enumerate(self.edits):
            edit.setPlaceholderText(self.tr("And then…") if index else self._placeholder)
            edit.textChanged.connect(self.changed)
            edit.sent.connect(self.sent)
            self._rows.addWidget(Panel(self._numbered(index) if several else row(edit)))

    def set_placeholder(self, placeholder: str) -> None:
        self._placeholder = placeholder
        self.edits[0].setPlaceholderText(placeholder)

    def add(self) -> None:
        self._rearrange([*self.texts, ""], len(self.edits))

    def _numbered(self, index: int) -> QLayout:
        earlier = Button(
            self.tr("Do this earlier"), partial(self._raise, index), icon="chevron-up", kind="icon"
        )
        earlier.setEnabled(index > 0)
        remove = Button(
            self.tr("Remove this goal"), partial(self._remove, index), icon="x", kind="icon"
        )
        number = column(5, Label(f"{index + 1}.", "muted"), STRETCH, spacing=0)
        buttons = column(row(earlier, remove, spacing=0), STRETCH, spacing=0)
        return row(4, number, (self.edits[index], 1), buttons, spacing=4)

    def _raise(self, index: int) -> None:
        texts = list(self.texts)
        texts.insert(index - 1, texts.pop(index))
        self._rearrange(texts, index - 1)

    def _remove(self, index: int) -> None:
        texts = list(self.texts)
        del texts[index]
        self._rearrange(texts, max(0, index - 1))

    def _rearrange(self, texts: list[str], focused: int) -> None:
        self.load(texts)
        self.edits[focused].setFocus()
        self.changed.emit()
