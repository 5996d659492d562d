"""The one box under a task, whether that is running, waiting, done, failed or stopped."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QTextCursor

from thrice_desktop.state import Reply
from thrice_desktop.widgets import STRETCH, Button, Panel, TextBox, column, pick_files, row
from thrice_desktop.work.composer.chips import Chips


class ReplyBox(Panel):
    changed = Signal()
    sent = Signal()

    def __init__(self) -> None:
        super().__init__(role="composer")
        self.folder: Path | None = None
        self._is_heard = False
        self.words = TextBox(self.tr("Your reply"), lowest=24)
        self.words.enter_sends = True
        self.words.setProperty("role", "bare")
        self.words.setAcceptDrops(False)  # dropped files go to the page
        self._chips = Chips()
        self._attach = Button(self.tr("Attach files"), self._pick_files, icon="plus", kind="icon")
        self._send = Button(self.tr("Send"), self.send, kind="primary")
        buttons = column(STRETCH, row(self._attach, self._send, spacing=4), spacing=0)
        line = row((self.words, 1), buttons)
        self.setLayout(column(self._chips, line, spacing=4, margins=(10, 6, 6, 6)))
        self.words.sent.connect(self.send)
        self.words.textChanged.connect(self._arrange)
        self._chips.changed.connect(self._show_files)
        self._show_files()

    @property
    def unsent(self) -> Reply | None:
        text, files = self.words.toPlainText(), tuple(self._chips.files)
        return Reply(text=text, files=files) if text or files else None

    def expect(self, hint: str, *, is_heard: bool = True, takes_files: bool = False) -> None:
        """`hint` says what words will do just now."""
        self._is_heard = is_heard
        self.words.setPlaceholderText(hint)
        self._attach.setVisible(takes_files)
        self._send.setEnabled(is_heard and bool(self.words.text))

    def load(self, reply: Reply) -> None:
        self._chips.files = list(reply.files)
        self.words.setPlainText(reply.text)
        self.words.moveCursor(QTextCursor.MoveOperation.End)
        self._show_files()

    def attach(self, paths: Sequence[Path]) -> None:
        self._chips.attach(paths, self.folder)
        self._show_files()

    def clear(self) -> None:
        self.load(Reply(text=""))

    def clear_if_unchanged(self, sent: str) -> None:
        if self.words.text == sent:
            self.clear()

    def send(self) -> None:
        if self._send.isEnabled():
            self.sent.emit()

    def _pick_files(self) -> None:
        pick_files(self, self.tr("Attach files"), self.attach, self.folder)

    def _show_files(self) -> None:
        self._chips.refresh("ask")
        self._arrange()

    def _arrange(self) -> None:
        self._send.setEnabled(self._is_heard and bool(self.words.text))
        self.changed.emit()
