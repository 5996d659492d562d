"""Changes to the wording of entries that are typed but not saved. They outlive the window."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from thrice.app import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.state import StateFile


class Edits(QObject):
    changed = Signal(str)  # an entry's id

    def __init__(self, stored: StateFile, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(stored)
        self._stored, self._thrice, self._bridge = stored, thrice, bridge

    def get(self, entry_id: str) -> str | None:
        return self._stored.state.edits.get(entry_id)

    def keep(self, entry_id: str, text: str | None) -> None:
        """None drops the edit."""
        if text != self.get(entry_id):
            edits = self._stored.state.edits | {entry_id: text}
            self._stored.update(edits={key: new for key, new in edits.items() if new is not None})
            self.changed.emit(entry_id)

    def prune(self) -> None:
        """An edit quotes its entry, so it must go when that is erased, by whichever program."""
        if edits := self._stored.state.edits:
            find = partial(_needless, self._thrice, edits)
            self._bridge.call(self, find, self._drop, latest="prune")

    def _drop(self, needless: dict[str, str]) -> None:
        edits = self._stored.state.edits  # some may have been typed in since
        self._stored.update(
            edits={key: new for key, new in edits.items() if needless.get(key) != new}
        )


def _needless(thrice: Thrice, edits: dict[str, str]) -> dict[str, str]:
    """Those whose entry has been erased, or has this wording by now."""
    return {
        entry_id: text
        for entry_id, text in edits.items()
        if (entry := thrice.memory.get(entry_id)) is None or entry.text == text
    }
