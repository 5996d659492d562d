"""Carries out the user's changes to entries, and says how they went."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.memory import Entry, WriteResult
from thrice_desktop.bridge import Bridge
from thrice_desktop.erase_errors import StillOnDisk, forget
from thrice_desktop.memory.story import Change
from thrice_desktop.widgets import SPINNER, Banner, confirm


class Changer(QObject):
    changed = Signal()
    erasing = Signal(str)
    erased = Signal(str)

    def __init__(self, page: QWidget, thrice: Thrice, bridge: Bridge, banner: Banner) -> None:
        super().__init__(page)
        self._page, self._thrice, self._bridge, self._banner = page, thrice, bridge, banner

    def make(self, change: Change) -> None:
        thrice = self._thrice
        self._banner.hide()
        self._bridge.call(
            self, lambda: change(thrice.memory), lambda _: self.changed.emit(), self._failed
        )

    def report(self, result: WriteResult) -> None:
        if result.conflicts_with:
            words = self.tr("Remembered, but it may contradict another memory.")
            self._banner.say(words, tone="warn")
        elif result.outcome == "merged":
            self._banner.say(self.tr("Thrice knew that already."), tone="good")
        else:
            self._banner.say(self.tr("Remembered."), tone="good")

    def ask_to_erase(self, entry: Entry) -> None:
        question = self.tr("Erase this memory for good?")
        detail = self.tr(
            "It is erased from this computer, with its history and the prompts that quote it. "
            "Earlier exports and backups still hold it."
        )
        erase = partial(self._erase, entry.id)
        confirm(self._page, question, detail, self.tr("Erase"), erase)

    def _erase(self, entry_id: str) -> None:
        def done(_: object) -> None:
            self._banner.say(self.tr("Erased."), tone="good")
            self.erased.emit(entry_id)
            self.changed.emit()

        def failed(error: ThriceError) -> None:
            if isinstance(error, StillOnDisk):
                self.erased.emit(entry_id)
            self._failed(error)

        self.erasing.emit(entry_id)
        self._banner.say(self.tr("Erasing…"), icon=SPINNER)
        self._bridge.call(self, partial(forget, self._thrice, entry_id), done, failed)

    def _failed(self, error: ThriceError) -> None:
        self._banner.show_error(error)
        self.changed.emit()
