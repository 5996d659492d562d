"""Changes to the wording of entries that are typed but not saved. They outlive the window."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from thrice.app import Thrice
from thrice_desktop.bridge import Bridge
from thrice_desktop.state import StateFile


class Edits(QObject):
    changed = Signal(str)  # an entry's id
    entry_erased = Signal(str)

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
            look_up = partial(_wordings, self._thrice, list(edits))
            self._bridge.call(self, look_up, self._drop, latest="prune")

    def _drop(self, wordings: dict[str, str | None]) -> None:
        """Those whose entry has been erased, or has their wording by now."""
        edits = self._stored.state.edits
        self._stored.update(
            edits={key: new for key, new in edits.items() if wordings.get(key) != new}
        )
        for entry_id, wording in wordings.items():
            if wording is None:
                self.keep(entry_id, None)
                self.entry_erased.emit(entry_id)


def _wordings(thrice: Thrice, entry_ids: list[str]) -> dict[str, str | None]:
    entries = {entry_id: thrice.memory.get(entry_id) for entry_id in entry_ids}
    return {entry_id: entry.text if entry else None for entry_id, entry in entries.items()}
