"""What the model is doing this second."""

from datetime import UTC, datetime

from PySide6.QtGui import QTextCursor

from thrice.events import Phase, PhaseChanged
from thrice.progress import Progress
from thrice_desktop.widgets import (
    SPINNER,
    Button,
    CodeView,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    ProgressRow,
    column,
    counted,
    row,
    translate,
)
from thrice_desktop.wording import duration

_WORTH_TELLING_SECONDS = 2


class LiveRow(Panel):
    """What is being done, for how long, and what is left. The raw stream is behind "Details"."""

    def __init__(self) -> None:
        super().__init__()
        self._words: dict[Phase, str] = {
            "loading": self.tr("Loading the model"),
            "reading": self.tr("The model is reading"),
            "writing": self.tr("The model is writing"),
            "running": self.tr("Trying it on the copy"),
            "checking": self.tr("Checking"),
            "recognising": self.tr("Reading a scan"),
        }
        self._phase: PhaseChanged | None = None
        self._since = datetime.now(UTC)
        self.goals_left = 0
        self.phase, self.clock = Label(role="strong"), ElidedLabel(role="muted")
        self.stream = StreamView()
        self.stream.setFixedHeight(140)
        details = Button(self.tr("Details"), kind="link")
        details.setAccessibleName(self.tr("Show what the model is writing"))
        details.setCheckable(True)
        details.toggled.connect(self.stream.setVisible)
        top = row(Glyph(SPINNER, "accent"), self.phase, (self.clock, 1), details)
        self.pages = ProgressRow()
        self.setLayout(column(self.stream, top, self.pages, spacing=6))
        self.stream.hide()
        self.restart()

    def restart(self) -> None:
        self._phase, self._since = None, datetime.now(UTC)
        self.phase.setText(self.tr("Getting ready"))
        self.pages.hide()
        self.tick()

    def enter(self, phase: PhaseChanged) -> None:
        if not (phase.pages and self._phase and self._phase.pages):  # scans share one clock
            self._since = phase.at
        self._phase = phase
        self.phase.setText(self._words[phase.phase])
        if phase.pages:
            self.pages.show_progress(Progress(phase.label, *phase.pages))
            self.pages.amount.hide()  # the label has the page's number
        else:
            self.pages.hide()
        self.tick()

    def tick(self) -> None:
        spent = (datetime.now(UTC) - self._since).total_seconds()
        parts, estimate = [duration(spent)], self._phase.estimate_seconds if self._phase else None
        if estimate and max(estimate, spent) >= _WORTH_TELLING_SECONDS:
            words = self.tr("about {0} left")
            if spent >= estimate:
                words = self.tr("slower than expected, about {0} left")
            parts.append(words.format(duration(seconds_left(spent, estimate))))
        if self.goals_left:
            more = self.tr("then 1 more goal"), self.tr("then {0} more goals")
            parts.append(counted(self.goals_left, *more))
        self.clock.setText(" · ".join(parts))


def seconds_left(spent: float, estimate: float) -> float:
    """An estimate that has run out grows by half, as often as it takes."""
    while estimate <= spent:
        estimate *= 1.5
    return max(1, estimate - spent)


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
