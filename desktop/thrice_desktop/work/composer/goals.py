"""One text box for each goal, in order."""

import math
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QLayout, QSizePolicy, QTextEdit

from thrice_desktop.widgets import STRETCH, Button, Label, Panel, clear, column, row

TALLEST = 220


class GoalEdit(QTextEdit):
    """It grows with its text. Enter is a new line, which keeps input methods safe."""

    def __init__(self, name: str, text: str, least_height: int) -> None:
        super().__init__()
        self._least_height = least_height
        self.setProperty("role", "bare")
        self.setAccessibleName(name)
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setAcceptDrops(False)  # dropped files go to the page
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setPlainText(text)
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.document().documentLayout().documentSizeChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        height = math.ceil(self.document().size().height()) + 2
        return QSize(200, max(self._least_height, min(TALLEST, height)))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self._least_height)


class GoalList(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.edits: list[GoalEdit] = []
        self._placeholder = ""
        self._several = True
        self._rows = column(spacing=4)
        self.setLayout(self._rows)
        self.load([""])

    @property
    def texts(self) -> tuple[str, ...]:
        return tuple(edit.toPlainText() for edit in self.edits)

    def load(self, texts: Sequence[str]) -> None:
        clear(self._rows)
        texts = texts or [""]
        several = self._several and len(texts) > 1
        self.edits = [
            GoalEdit(self.tr("Goal {0}").format(number), text, 28 if several else 64)
            for number, text in enumerate(texts, 1)
        ]
        for index, edit in enumerate(self.edits):
            edit.setPlaceholderText(self.tr("And then…") if index else self._placeholder)
            edit.textChanged.connect(self.changed)
            line = Panel(row((edit, 1), spacing=4) if not several else self._numbered(index))
            self._rows.addWidget(line)
            if index and not several:
                line.hide()

    def configure(self, placeholder: str, several: bool) -> None:
        """Where only one goal makes sense, the others are kept out of sight."""
        self._placeholder = placeholder
        if several != self._several and len(self.edits) > 1:
            self._several = several
            self.load(self.texts)
        self._several = several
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
