"""The box under a task: a message mid-run, a correction, or a follow-up."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QTextCursor

from thrice_desktop.state import Purpose, Reply
from thrice_desktop.widgets import (
    Button,
    ElidedLabel,
    Label,
    Panel,
    Rule,
    Segments,
    TextBox,
    column,
    row,
)
from thrice_desktop.widgets.focus import take_focus


class ReplyBox(Panel):
    changed = Signal()  # opened, closed or typed in
    sent = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.purpose: Purpose = "follow_up"
        self.words = TextBox(lowest=52)
        scopes = {
            "project": self.tr("This project"),
            "everywhere": self.tr("Everywhere"),
            "once": self.tr("Just once"),
        }
        self.scope = Segments(self.tr("Remember"), scopes)
        self._remember = Panel(row(Label(self.tr("Remember:"), "strong"), self.scope))
        self._title, self._hint = Label(role="strong"), ElidedLabel(role="small")
        self._send = Button("", self.send, kind="primary")
        cancel = Button(self.tr("Cancel"), self.dismiss)
        buttons = row(self._remember, (Panel(), 1), cancel, self._send)
        top = row(self._title, (self._hint, 1))
        box = column(top, self.words, buttons, margins=(24, 10, 24, 10))
        self.setLayout(column(Rule(), box, spacing=0))
        self.words.sent.connect(self.send)
        self.words.textChanged.connect(self._arrange)
        self.scope.changed.connect(self._arrange)
        self.hide()

    @property
    def unsent(self) -> Reply | None:
        text = self.words.toPlainText()
        return Reply(purpose=self.purpose, text=text) if text and not self.isHidden() else None

    def open(self, purpose: Purpose, text: str | None = None) -> None:
        self.purpose = purpose
        title, example, verb = {
            "message": (
                self.tr("Add a message"),
                self.tr("Something that Thrice should know for this task"),
                self.tr("Send"),
            ),
            "correction": (
                self.tr("Ask for changes"),
                self.tr("What should be different? For example: Write dates as 2026-03-31."),
                self.tr("Redo"),
            ),
            "follow_up": (
                self.tr("Follow up"),
                self.tr("What next?"),
                self.tr("Send"),
            ),
        }[purpose]
        self._title.setText(title)
        self.words.name(title, example)
        self._send.set(verb, "refresh-cw" if purpose == "correction" else "send")
        self._remember.setVisible(purpose == "correction")
        self.show()
        if text is not None:
            self.words.setPlainText(text)
            self.words.moveCursor(QTextCursor.MoveOperation.End)
        take_focus(self.words)
        self._arrange()

    def dismiss(self) -> None:
        """The text stays, in case the box is opened again."""
        if (task := self.parentWidget()) is not None:
            take_focus(task)
        self.hide()
        self.changed.emit()

    def finish(self) -> None:
        self.words.clear()
        self.dismiss()

    def finish_if_unchanged(self, sent: str) -> None:
        if self.words.text == sent:
            self.finish()

    def send(self) -> None:
        if self._send.isEnabled():
            self.sent.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        else:
            super().keyPressEvent(event)

    def _arrange(self) -> None:
        hints = {
            "message": self.tr("Thrice reads it before its next step."),
            "follow_up": self.tr("A new task that knows this one and its answer."),
            "project": self.tr("Your words become a rule for this project."),
            "everywhere": self.tr("Your words become a rule for every project."),
            "once": self.tr("Thrice redoes this task and keeps no rule."),
        }
        is_correction = self.purpose == "correction"
        self._hint.setText(hints[self.scope.value if is_correction else self.purpose])
        self._send.setEnabled(bool(self.words.text))
        self.changed.emit()
