"""A dialog that stays until what it holds is stored, so that a refusal loses nothing."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets.feedback import Banner, Dialog


class Form(Dialog):
    stored = Signal(object)  # what the work returned

    def __init__(self, parent: QWidget, title: str, bridge: Bridge) -> None:
        super().__init__(parent, title)
        self._bridge, self._banner = bridge, Banner(closable=False)
        self.setMinimumWidth(540)

    def lay_out(self, verb: str, *parts: QWidget) -> None:
        for part in (*parts, self._banner):
            self.body.addWidget(part)
        self.submit = self.add_buttons(verb, self._store)
        self.submit.setDefault(True)

    def work(self) -> Callable[[], object]:
        """Read the fields, and return what a worker is to do with them."""
        raise NotImplementedError

    def _store(self) -> None:
        self.submit.setEnabled(False)
        self._bridge.call(self, self.work(), self._done, self._refuse)

    def _done(self, result: object) -> None:
        self.stored.emit(result)
        self.accept()

    def _refuse(self, error: ThriceError) -> None:
        self.submit.setEnabled(True)
        self._banner.show_error(error)
