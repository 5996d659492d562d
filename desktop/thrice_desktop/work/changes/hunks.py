"""One hunk of a file, with a tick of its own."""

from PySide6.QtWidgets import QWidget

from thrice_desktop.widgets import STRETCH, Badge, CheckBox, Label, Panel, Rule, column, row


class HunkView(Panel):
    def __init__(self, path: str, number: int, count: int, line: int, body: QWidget) -> None:
        super().__init__()
        title = self.tr("Change {0} of {1}").format(number, count)
        self.tick = CheckBox(title)
        self.tick.setAccessibleName(self.tr("Apply change {0} of {1}").format(number, path))
        self._title = Label(title)
        self._applied = Badge("check", self.tr("Applied"), "good")
        place = Label(self.tr("Line {0}").format(line), "small")
        top = row(self.tick, self._title, place, STRETCH, self._applied)
        self.setLayout(column(Rule(), top, body, spacing=6))

    def show_state(self, choosing: bool, chosen: bool, applied: bool) -> None:
        self.tick.setChecked(chosen)
        self.tick.setVisible(choosing and not applied)
        self._title.setVisible(applied or not choosing)
        self._applied.setVisible(applied)
