"""The card on which a run asks: to take a step, to call a tool, or a question."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QSize, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from thrice.events import InputKind, InputRequested
from thrice_desktop.languages import request_in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import (
    Button,
    CodeView,
    ElidedLabel,
    Label,
    Note,
    Panel,
    Scrolled,
    TextBox,
    Tile,
    clear,
    column,
    restyle,
    row,
    translate,
)
from thrice_desktop.work.changes.code_diff import CodeDiffView
from thrice_desktop.work.changes.diff_lines import parse_unified


class Asking(NamedTuple):
    icon: str
    tone: Tone
    title: str
    caution: str
    yes: str
    no: str


def asking_words(kind: InputKind) -> Asking:
    return {
        "step": Asking(
            "hand",
            "accent",
            translate("Approval", "Approve this step?"),
            translate("Approval", "It touches only the copy of your folder."),
            translate("Approval", "Approve"),
            translate("Approval", "Refuse"),
        ),
        "external": Asking(
            "plug",
            "warn",
            translate("Approval", "Allow this call?"),
            translate("Approval", "It acts outside the copy, so Undo cannot take it back."),
            translate("Approval", "Allow once"),
            translate("Approval", "Refuse"),
        ),
        "unconfined": Asking(
            "shield-alert",
            "warn",
            translate("Approval", "May Thrice run this?"),
            translate(
                "Approval",
                "This computer has no sandbox, so it would run unconfined: it could read or change"
                " any of your files and use the network.",
            ),
            translate("Approval", "Run unconfined"),
            translate("Approval", "Do not run"),
        ),
        "question": Asking(
            "message-circle-question-mark",
            "accent",
            translate("Approval", "Thrice has a question"),
            "",
            "",
            translate("Approval", "Leave it unanswered"),
        ),
        "repeat": Asking(
            "repeat",
            "warn",
            translate("Approval", "Make this call again?"),
            translate(
                "Approval", "It was under way when the task stopped, so it may have taken effect."
            ),
            translate("Approval", "Call it again"),
            translate("Approval", "Do not repeat it"),
        ),
    }[kind]


class _Snug(Scrolled):
    """As tall as its content where there is room, so that the buttons are near and in view."""

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize):
            self.updateGeometry()
        return super().event(event)

    def sizeHint(self) -> QSize:
        content = self.widget()
        assert content is not None
        return QSize(200, max(0, content.heightForWidth(self.viewport().width())))

    def minimumSizeHint(self) -> QSize:
        return QSize(60, 20)


class _Consent(Button):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first click may have answered another request, whose button stood here."""


class ApprovalCard(Panel):
    changed = Signal()
    answered = Signal(int, bool, str)  # the request, yes or no, and any words

    def __init__(self, words: TextBox) -> None:
        """`words` is the reply box, which holds an answer or the reason for a refusal."""
        super().__init__(role="well")
        self.request: InputRequested | None = None
        self._answering = False
        self.script: CodeView | None = None
        self._words = words
        self._top, self._about, self._buttons = column(), column(), row()
        self._controls = Panel(self._buttons)
        self._elsewhere = Label(self.tr("Answer it where this task was started."), "strong")
        about = _Snug(self._about)
        self.setLayout(column(self._top, (about, 1), self._controls, self._elsewhere, margins=14))
        self.hide()

    def ask(self, request: InputRequested, answerable: bool) -> None:
        self.request, words = request, asking_words(request.kind)
        restyle(self, ground=words.tone)
        for box in (self._top, self._about, self._buttons):
            clear(box)
        self._top.addWidget(Note(words.icon, words.title, words.tone, "heading"))
        if request.kind != "unconfined":
            # The card's own words say all else about a repeat.
            what = request.tool if request.kind == "repeat" else request_in_words(request)
            self._about.addWidget(Label(what or "", "strong", wrap=True, selectable=True))
        if words.caution:
            self._about.addWidget(Label(words.caution, wrap=True))
        if request.detail:
            self.script = self._detail(request)
            self._about.addWidget(self.script)
        for option in request.options if answerable else ():
            face = row((ElidedLabel(option), 1), margins=(12, 7, 12, 7))
            self._about.addWidget(Tile(option, face, partial(self._answer, True, option)))
        self._offer_answers(request, words)
        self._controls.setVisible(answerable)
        self._elsewhere.setVisible(not answerable)
        self.show()
        self.changed.emit()
        # Never a button, which a stray space would press; and never while the user types.
        if self.isVisible() and not isinstance(QApplication.focusWidget(), TextBox | QLineEdit):
            self._words.setFocus()

    def withdraw(self) -> None:
        if self.request:
            self.request = None
            if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
                self._words.setFocus()  # or Qt hands it on, perhaps to Stop
            self.hide()
            self.changed.emit()

    def allow_answer(self) -> None:
        self._answering = False

    def _detail(self, request: InputRequested) -> CodeView:
        """Only a step on the copy is drawn as a diff. Anything else is shown as it is."""
        name, detail = self.tr("What would be done"), request.detail.rstrip("\n")
        if request.kind == "step" and detail.startswith("--- "):
            return CodeDiffView(name, parse_unified(request.detail))
        return CodeView(name, detail, "call.json" if request.tool else "script.py", 200)

    def _offer_answers(self, request: InputRequested, words: Asking) -> None:
        kind = "danger" if request.kind == "unconfined" else "primary"
        self._buttons.addStretch(1)
        self._buttons.addWidget(Button(words.no, lambda: self._answer(False)))
        if request.kind != "question":  # which Send answers
            self._buttons.addWidget(_Consent(words.yes, lambda: self._answer(True), kind=kind))
        self.allow_answer()

    def send_words(self) -> None:
        """The key never approves anything: it sends an answer, or the reason for a refusal."""
        if self.request and self._words.text:
            self._answer(self.request.kind == "question")

    def _answer(self, approved: bool, option: str = "") -> None:
        if self.request and not self._answering:
            self._answering = True
            text = option or self._words.text
            self.answered.emit(self.request.request_id, approved, text)
