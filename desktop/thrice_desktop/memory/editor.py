"""The box in which an entry is reworded."""

from PySide6.QtCore import QSignalBlocker

from thrice.memory import Entry
from thrice_desktop.memory.edits import Edits
from thrice_desktop.widgets import TextBox

LOWEST, TALLEST = 72, 200


class EntryEditor(TextBox):
    """What is typed goes to `edits` at once, and comes back whenever its entry is shown."""

    def __init__(self, name: str, edits: Edits) -> None:
        super().__init__(name, lowest=LOWEST, tallest=TALLEST)
        self._edits = edits
        self._entry: Entry | None = None
        self._saved = ""  # the entry's text as this box gives it back, without no-break spaces
        self.textChanged.connect(self._keep)
        edits.changed.connect(self._follow)

    @property
    def edited(self) -> str | None:
        """The text, unless it is the entry's own."""
        typed = self.toPlainText()
        return None if typed == self._saved else typed

    def show_entry(self, entry: Entry | None) -> None:
        shown, self._entry = self._entry, entry
        if shown and entry and (shown.id, shown.text) == (entry.id, entry.text):
            return
        with QSignalBlocker(self):
            self.setPlainText(entry.text if entry else "")
            self._saved = self.toPlainText()
            if entry and (typed := self._edits.get(entry.id)) is not None:
                self.setPlainText(typed)
        self.textChanged.emit()

    def revert(self) -> None:
        self.setPlainText(self._saved)

    def _keep(self) -> None:
        if self._entry:
            self._edits.keep(self._entry.id, self.edited)

    def _follow(self, entry_id: str) -> None:
        """A suggested entry has a box on two pages, and both must show what Accept would keep."""
        typed = self._edits.get(entry_id)
        if self._entry and self._entry.id == entry_id and typed != self.edited:
            self.setPlainText(self._saved if typed is None else typed)
