"""The `thrice-desktop` command."""

import argparse
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice_desktop.resources import asset
from thrice_desktop.theme import apply_theme
from thrice_desktop.widgets import EmptyState
from thrice_desktop.window import MainWindow

SCREENSHOT_DELAY_MILLISECONDS = 300


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="thrice-desktop", description="Open the Thrice window.")
    parser.add_argument(
        "--screenshot", type=Path, metavar="FILE", help="save the first picture and exit"
    )
    screenshot = parser.parse_args(arguments).screenshot
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Thrice")
    app.setDesktopFileName("thrice")
    app.setWindowIcon(QIcon(str(asset("thrice.svg"))))
    try:
        with Thrice() as thrice:
            apply_theme(thrice.settings.theme)
            return _show(app, MainWindow(thrice), screenshot)
    except ThriceError as error:
        print(error, file=sys.stderr)
        apply_theme()
        apology = EmptyState("circle-alert", error.cause, error.remedy)
        apology.resize(560, 280)
        _show(app, apology, screenshot)
        return error.exit_code


def _show(app: QApplication, window: QWidget, screenshot: Path | None) -> int:
    failures: list[Path] = []

    def photograph(path: Path) -> None:
        if not window.grab().save(str(path), None if path.suffix else "PNG"):
            failures.append(path)
        window.close()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, window.close))
    # Python sees a signal only while it runs some of its own code.
    pulse = QTimer(window, interval=250)
    pulse.timeout.connect(lambda: None)
    pulse.start()
    if screenshot:
        QTimer.singleShot(SCREENSHOT_DELAY_MILLISECONDS, lambda: photograph(screenshot))
    window.show()
    app.exec()
    window.close()  # the system may have ended the loop without asking it
    if failures:
        print(
            f"{failures[0]} cannot be written. Give a .png file in a folder that exists.",
            file=sys.stderr,
        )
    return 2 if failures else 0
