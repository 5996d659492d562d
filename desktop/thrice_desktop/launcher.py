"""Shows the window, opens the core behind it, and replaces either when it must."""

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from thrice.errors import ThriceError
from thrice_desktop.bridge import explained, has_stragglers
from thrice_desktop.first_look import first_look
from thrice_desktop.languages import install_language
from thrice_desktop.theme import apply_theme
from thrice_desktop.window import MainWindow

if TYPE_CHECKING:
    from thrice.app import Thrice
    from thrice.upkeep import Restored


class Launcher(QObject):
    settled = Signal()  # the pages are there, or the window says why not

    def __init__(self, home: Path) -> None:
        super().__init__()
        self._home = home
        self._thrice: Thrice | None = None
        self.failure: ThriceError | None = None
        self.left_work_behind = False  # a worker outlived the closing of its window
        self.window = self._new_window()

    def begin(self) -> None:
        self.window.list_files(self.open_core)

    def open_core(self, backup: Path | None = None) -> None:
        """With a `backup`, that is restored first."""
        work = partial(self._open, backup)
        self.window.bridge.call(self.window, work, self._opened, self._failed)

    def come_forward(self) -> None:
        self.window.come_forward()

    def show_fault(self, error: BaseException) -> None:
        """Qt would only print what a callback raised, and a click would seem to do nothing."""
        banner = self.window.banner
        QTimer.singleShot(0, banner, partial(banner.show_error, explained(error)))

    def close(self) -> None:
        self.window.close()  # the system may have ended the loop without asking it
        # Asked first: a worker that ended in between could leave a core that nobody closes.
        self.left_work_behind = has_stragglers()
        self._close_core()

    def _new_window(self) -> MainWindow:
        look = first_look(self._home)
        install_language(look.language)
        apply_theme(look.theme)
        window = MainWindow(look=look)
        window.retry_wanted.connect(self.open_core)
        window.language_changed.connect(self._translate)
        window.restore_wanted.connect(self._restore)
        return window

    def _replace_window(self) -> None:
        old = self.window
        old.wind_up()
        self.window = self._new_window()
        self.window.restoreGeometry(old.saveGeometry())
        self.window.show()  # before the old one goes, or Qt would quit
        old.close()
        old.deleteLater()

    def _translate(self, page: str) -> None:
        """Widgets take their words when they are made."""
        assert self._thrice is not None
        self._replace_window()
        self.window.open(self._thrice)
        if page == "settings":
            self.window.show_page(page)

    def _restore(self, backup: Path) -> None:
        self._replace_window()
        self.open_core(backup)

    def _open(self, backup: Path | None) -> "Restored | ThriceError | None":
        """On a worker. The pages are not imported here: PySide makes its types on first use, and
        two threads must not do that at once."""
        from thrice.app import Thrice

        self._close_core()
        outcome: Restored | ThriceError | None = None
        try:
            outcome = Thrice.restore(backup, self._home) if backup else None
        except ThriceError as error:
            if self.failure:
                raise
            outcome = error  # nothing was changed, so the folder opens as it was
        self._thrice = Thrice(self._home)
        self._thrice.start_background()
        return outcome

    def _close_core(self) -> None:
        thrice, self._thrice = self._thrice, None
        if thrice:
            thrice.close()

    def _opened(self, outcome: "Restored | ThriceError | None") -> None:
        assert self._thrice is not None
        self.failure = None
        if outcome:
            self._replace_window()  # the backup has its own theme and language
        self.window.open(self._thrice)
        if isinstance(outcome, ThriceError):
            self.window.banner.show_error(outcome)
        elif outcome:
            self._tell_of(outcome)
        self.settled.emit()

    def _tell_of(self, restored: "Restored") -> None:
        counts = (f"{restored.runs:,}", f"{restored.memories:,}")
        lines = [self.tr("Tasks: {0}. Memories: {1}.").format(*counts)]
        if restored.set_aside:
            lines.append(self.tr("What Thrice held before is in {0}").format(restored.set_aside))
        if restored.plugins:
            lines.append(
                self.tr("Its plugins are not in use. They are in {0}").format(restored.plugins)
            )
        self.window.banner.say(self.tr("The backup is restored"), "\n".join(lines), "good")

    def _failed(self, error: ThriceError) -> None:
        print(error, file=sys.stderr)
        self.failure = error
        self.window.show_failure(error)
        self.settled.emit()
