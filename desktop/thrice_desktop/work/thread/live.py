"""What the model is doing this second."""

from datetime import UTC, datetime

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QTextCursor

from thrice.events import Phase, PhaseChanged
from thrice_desktop.widgets import (
    SPINNER,
    Button,
    CodeView,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    Rule,
    column,
    restyle,
    row,
    translate,
)
from thrice_desktop.wording import duration

_TAIL_CHARACTERS = 200


class LiveRow(Panel):
    """The phase with its seconds, beside a track of all five phases."""

    message_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._words: dict[Phase, str] = {
            "loading": self.tr("Loading model"),
            "reading": self.tr("Reading"),
            "writing": self.tr("Writing"),
            "running": self.tr("Running"),
            "checking": self.tr("Checking"),
        }
        self._phase: PhaseChanged | None = None
        self.phase, self.clock = Label(self.tr("Starting"), "strong"), Label(role="muted")
        self.tail = ElidedLabel(role="small", cut=Qt.TextElideMode.ElideLeft)
        self._track = {phase: Panel(role="step") for phase in self._words}
        for phase, step in self._track.items():
            step.setFixedSize(20, 4)
            step.setToolTip(self._words[phase])
        top = row(Glyph(SPINNER, "accent"), self.phase, self.clock, 8, (self.tail, 1), 8)
        top.addLayout(row(*self._track.values(), spacing=4))
        self.message_button = Button(
            self.tr("Add a message"), self.message_wanted.emit, icon="message-square-plus"
        )
        top.addSpacing(8)
        top.addWidget(self.message_button)
        top.setContentsMargins(24, 10, 20, 10)
        self.setLayout(column(Rule(), top, spacing=0))
        self.message_button.hide()

    def restart(self) -> None:
        self._phase = None
        self.phase.setText(self.tr("Starting"))
        self.clock.clear()

    def enter(self, phase: PhaseChanged) -> None:
        self._phase = phase
        self.phase.setText(self._words[phase.phase])
        for name, step in self._track.items():
            restyle(step, active=name == phase.phase)
        self.tail.clear()
        self.tick()

    def echo(self, text: str) -> None:
        """The latest words, for when the whole reply is on a tab that is not in view."""
        self.tail.setText((self.tail.text() + text)[-_TAIL_CHARACTERS:])

    def tick(self) -> None:
        if self._phase is None:
            self.tail.setText(
                self.tr("Copying the folder and searching memory. The first search is the slowest.")
            )
            return
        spent = (datetime.now(UTC) - self._phase.at).total_seconds()
        words, estimate = duration(spent), self._phase.estimate_seconds
        if estimate and estimate >= max(2, spent):
            words = self.tr("{0} of about {1}").format(words, duration(estimate))
        self.clock.setText(words)


class StreamView(CodeView):
    """The reply as it is written. Scrolling up stops the following."""

    def __init__(self) -> None:
        super().__init__(translate("StreamView", "What the model is writing"), max_lines=None)
        self.setPlaceholderText(self.tr("The model's words appear here as it writes."))
        self.setUndoRedoEnabled(False)
        self._reply_ended = False
        self._following = True
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._grown)

    def end_reply(self) -> None:
        """The text stays until the next reply begins."""
        self._reply_ended = True

    def add(self, text: str) -> None:
        if self._reply_ended:
            self._reply_ended, self._following = False, True
            self.clear()
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(text)
        self._drop_opening_fence()

    def _drop_opening_fence(self) -> None:
        first = self.document().firstBlock()
        if self.blockCount() > 1 and first.text().startswith("```"):
            cursor = QTextCursor(first)
            cursor.movePosition(
                QTextCursor.MoveOperation.NextBlock, QTextCursor.MoveMode.KeepAnchor
            )
            cursor.removeSelectedText()

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._following = bar.sliderPosition() >= bar.maximum()

    def _grown(self) -> None:
        if self._following:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())
