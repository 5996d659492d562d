"""A titled card of lines, each a name and a sentence with controls beside them."""

from PySide6.QtWidgets import QWidget

from thrice_desktop.widgets.labels import Label
from thrice_desktop.widgets.layout import STRETCH, Panel, Rule, clear, column, row


def line(name: str, sentence: str, *controls: QWidget) -> QWidget:
    words = column(Label(name, "strong", wrap=True), spacing=2)
    if sentence:
        words.addWidget(Label(sentence, "small", wrap=True, selectable=True))
    return Panel(row((words, 1), 8, *controls))


def setting(control: QWidget, sentence: str, *beside: QWidget) -> QWidget:
    """A line named after its control."""
    control.setAccessibleDescription(sentence)
    return line(control.accessibleName(), sentence, control, *beside)


class Card(Panel):
    """`empty` is what it says when it has no lines, and `actions` stand beside its title."""

    def __init__(
        self, title: str, *lines: QWidget, empty: str = "", actions: tuple[QWidget, ...] = ()
    ) -> None:
        super().__init__()
        self._empty = empty
        self._lines = column(spacing=10, margins=(16, 12, 16, 12))
        top = row(Label(title, "heading"), STRETCH, *actions, spacing=4, margins=(2, 0, 0, 0))
        self.setLayout(column(top, Panel(self._lines, "card"), spacing=6, margins=(0, 4, 0, 6)))
        self.fill(*lines)

    def fill(self, *lines: QWidget) -> None:
        clear(self._lines)
        for each in lines or [Label(self._empty, "muted", wrap=True)]:
            if self._lines.count():
                self._lines.addWidget(Rule())
            self._lines.addWidget(each)
