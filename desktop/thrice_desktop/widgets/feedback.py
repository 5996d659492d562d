"""Errors, empty pages, progress and questions."""

from datetime import datetime

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QPlainTextEdit, QProgressBar, QTextEdit, QWidget

from thrice.errors import ThriceError
from thrice.progress import Progress
from thrice_desktop.languages import in_words
from thrice_desktop.theme import Tone
from thrice_desktop.widgets.controls import Action, Button
from thrice_desktop.widgets.labels import ElidedLabel, Glyph, Label, translate
from thrice_desktop.widgets.layout import STRETCH, Flow, Item, Panel, clear, column, restyle, row

_ICONS = {"bad": "circle-alert", "warn": "triangle-alert", "good": "circle-check"}
_BAR_STEPS = 1000  # a progress bar counts in 32 bits, and a download may not
_A_FEW_WORDS = 30  # in bytes, by which a Chinese character counts as three letters


def size_in_words(size: int) -> str:
    return QLocale().formattedDataSize(size, 1, QLocale.DataSizeFormat.DataSizeSIFormat)


def moment_in_words(moment: datetime) -> str:
    when = QDateTime.fromSecsSinceEpoch(int(moment.timestamp()))
    return QLocale().toString(when, translate("Dates", "d MMM yyyy, HH:mm"))


def counted(number: int, one: str, many: str) -> str:
    """`counted(n, self.tr("1 file"), self.tr("{0} files"))`"""
    return one if number == 1 else many.format(f"{number:,}")


class Banner(Panel):
    """An inline message with what to do about it. Hidden until it has something to say."""

    def __init__(self, closable: bool = True) -> None:
        super().__init__(role="banner")
        self._glyph = Glyph("info")
        self.title = Label(role="strong", wrap=True, selectable=True)
        self.detail = Label(wrap=True, selectable=True)
        self._actions = Flow()
        self._action_bar = Panel(column(self._actions, margins=(0, 6, 0, 0)))
        words = column(self.title, self.detail, self._action_bar, spacing=3, margins=(0, 5, 0, 5))
        close = Button(self.tr("Dismiss"), self.hide, icon="x", kind="icon")
        self.setLayout(
            row(
                column(6, self._glyph, STRETCH, spacing=0),
                (words, 1),
                column(close, STRETCH, spacing=0),
                spacing=10,
                margins=(12, 6, 6, 6),
            )
        )
        close.setVisible(closable)
        self.hide()

    def say(
        self,
        title: str,
        detail: str = "",
        tone: Tone = "accent",
        actions: dict[str, Action] | None = None,
        icon: str = "",
    ) -> None:
        self._glyph.set(icon or _ICONS.get(tone, "info"), tone)
        self.title.setText(title)
        self.detail.say(detail)
        self.setAccessibleName(title)
        restyle(self, ground=tone)
        clear(self._actions)
        for words, action in (actions or {}).items():
            self._actions.addWidget(Button(words, action))
        self._action_bar.setVisible(bool(actions))
        self.show()

    def show_error(self, error: ThriceError, actions: dict[str, Action] | None = None) -> None:
        self.say(in_words(error.cause), in_words(error.remedy), "bad", actions)


class EmptyState(Panel):
    """An icon, a sentence and at most one action, centred."""

    def __init__(
        self, icon: str, title: str, detail: str = "", action: Button | None = None
    ) -> None:
        super().__init__()
        self.glyph = Glyph(icon, size=28)
        self.title, self.detail = (
            Label(title, "heading", wrap=True),
            Label(detail, "muted", wrap=True),
        )
        for label in (self.title, self.detail):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        last: list[Item] = [8, row(STRETCH, action, STRETCH)] if action else []
        picture = row(STRETCH, self.glyph, STRETCH)
        self.setLayout(
            column(STRETCH, picture, 4, self.title, self.detail, *last, STRETCH, margins=24)
        )
        self.detail.say(detail)


class ProgressRow(Panel):
    """What is being done, how far it is, and a bar."""

    def __init__(self) -> None:
        super().__init__()
        self.label, self.amount = ElidedLabel(), Label(role="small")
        self.bar = QProgressBar(textVisible=False)
        self.bar.setAccessibleName(self.tr("Progress"))
        self.setLayout(column(row((self.label, 1), self.amount), self.bar, spacing=6))

    def show_progress(self, progress: Progress) -> None:
        self.label.setText(in_words(progress.label))
        done, total = progress.done or 0, progress.total
        words = size_in_words if progress.unit == "bytes" else "{:,}".format
        self.bar.setRange(0, _BAR_STEPS if total else 0)
        if total:
            self.bar.setValue(min(_BAR_STEPS, _BAR_STEPS * done // total))
            self.amount.setText(self.tr("{0} of {1}").format(words(done), words(total)))
        else:
            self.amount.setText(words(done) if done else "")
        self.show()


class Dialog(QDialog):
    """A title, a `body` to fill and a row of `buttons`. Show it with `open()`.

    Esc and the title bar's button ask before they discard more than a few words. Cancel does not.
    """

    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setMinimumWidth(440)
        self._given: set[str] = set()
        self.heading = Label(title, "title", wrap=True)
        self.body, self.buttons = column(spacing=12), row(STRETCH)
        self.setLayout(column(self.heading, (self.body, 1), self.buttons, spacing=16, margins=20))

    def showEvent(self, event: QShowEvent) -> None:
        """Qt guesses how wrapped text will break, and leaves gaps."""
        if self.body.hasHeightForWidth() and not self.testAttribute(Qt.WidgetAttribute.WA_Resized):
            self.resize(self.width(), self.heightForWidth(self.width()))
        if not event.spontaneous():
            self._given = set(self.contents().split())
        super().showEvent(event)

    def contents(self) -> str:
        """The text that the user can change."""
        boxes: list[QTextEdit | QPlainTextEdit] = [*self.findChildren(QTextEdit)]
        boxes += self.findChildren(QPlainTextEdit)
        texts = [box.toPlainText() for box in boxes if not box.isReadOnly()]
        return "\n".join([*texts, *(field.text() for field in self.findChildren(QLineEdit))])

    def reject(self) -> None:
        typed = "".join(word for word in self.contents().split() if word not in self._given)
        if len(typed.encode(errors="replace")) > _A_FEW_WORDS:
            question = translate("Dialog", "Discard what you typed?")
            detail = translate("Dialog", "It has not been saved.")
            confirm(self, question, detail, translate("Dialog", "Discard"), self.discard)
        else:
            self.discard()

    def discard(self) -> None:
        super().reject()

    def add_buttons(self, verb: str, action: Action) -> Button:
        """Cancel, and the main button, which is returned."""
        main = Button(verb, action, kind="primary")
        self.buttons.addWidget(Button(translate("Dialog", "Cancel"), self.discard))
        self.buttons.addWidget(main)
        return main


def confirm(parent: QWidget, question: str, detail: str, verb: str, then: Action) -> Dialog:
    """Ask before something that cannot be undone. It does not block."""
    dialog = Dialog(parent, question)
    dialog.body.addWidget(Label(detail, "muted", wrap=True))
    dialog.buttons.addWidget(Button(translate("Dialog", "Cancel"), dialog.reject))
    dialog.buttons.addWidget(Button(verb, dialog.accept, kind="danger"))
    dialog.accepted.connect(then)
    dialog.open()
    return dialog
