"""Work that the user asked for, and that may end after they have moved on."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge, OnFailure
from thrice_desktop.widgets import Action, Banner


def report(
    bridge: Bridge, banner: Banner, error: ThriceError, actions: dict[str, Action] | None = None
) -> None:
    """On `banner`, and on the window's too if that one is out of sight."""
    banner.show_error(error, actions)
    if not banner.isVisible():
        bridge.unhandled.emit(error)


class Errands(QObject):
    """A task's view is kept while one is under way, so that its outcome is not dropped."""

    ended = Signal()

    def __init__(self, parent: QObject, bridge: Bridge, banner: Banner) -> None:
        super().__init__(parent)
        self._bridge, self._banner = bridge, banner
        self.under_way = 0

    def run(
        self, work: Callable[[], object], done: Action, failed: OnFailure | None = None
    ) -> None:
        def end(error: ThriceError | None) -> None:
            self.under_way -= 1
            if error:
                (failed or self.report)(error)
            else:
                done()
            self.ended.emit()

        self.under_way += 1
        self._bridge.call(self, work, lambda _: end(None), end)

    def report(self, error: ThriceError, actions: dict[str, Action] | None = None) -> None:
        report(self._bridge, self._banner, error, actions)
