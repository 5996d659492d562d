"""The `thrice-desktop` command."""

import argparse
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from thrice.folders import default_home
from thrice_desktop.collector import Collector
from thrice_desktop.instance import Instance
from thrice_desktop.launcher import Launcher
from thrice_desktop.resources import asset

SCREENSHOT_DELAY_MILLISECONDS = 300


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    app = QApplication(sys.argv[:1])
    app.setApplicationName("Thrice")
    app.setDesktopFileName("thrice")
    app.setWindowIcon(QIcon(str(asset("thrice.svg"))))
    Collector(app)  # its ticks also let Python see a signal, which takes code of its own
    home = default_home()
    instance = Instance(home)
    if not (options.screenshot or instance.claim()):
        print(f"Thrice is open already for {home}.", file=sys.stderr)
        return 0
    launcher = Launcher(home)
    instance.knocked.connect(launcher.come_forward)
    sys.excepthook = lambda _kind, error, _traceback: launcher.show_fault(error)
    try:
        code = _show(app, launcher, options.screenshot, options.when_ready)
    finally:
        sys.excepthook = sys.__excepthook__
        instance.stop_answering()
        launcher.close()
        instance.release()
    if launcher.left_work_behind:
        os._exit(code)  # all is saved, and Python may crash if it shuts down under a busy thread
    return code


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="thrice-desktop", description="Open the Thrice window.")
    parser.add_argument(
        "--screenshot", type=Path, metavar="FILE", help="save the first picture and exit"
    )
    parser.add_argument(
        "--when-ready",
        action="store_true",
        help="take the screenshot once the data folder and the first page are open",
    )
    return parser


def _show(app: QApplication, launcher: Launcher, screenshot: Path | None, when_ready: bool) -> int:
    unwritten: list[Path] = []

    def photograph() -> None:
        assert screenshot is not None
        if not launcher.window.grab().save(str(screenshot), None if screenshot.suffix else "PNG"):
            unwritten.append(screenshot)
        launcher.window.close()

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: QTimer.singleShot(0, app.exit))  # `quit` might ask first
    if screenshot and when_ready:
        launcher.settled.connect(
            lambda: QTimer.singleShot(SCREENSHOT_DELAY_MILLISECONDS, photograph)
        )
    is_enough = screenshot and not when_ready
    launcher.window.painted.connect(photograph if is_enough else launcher.begin)
    launcher.window.show()
    app.exec()
    if unwritten:
        print(
            f"{screenshot} cannot be written. Give a .png file in a folder that exists.",
            file=sys.stderr,
        )
        return 2
    return launcher.failure.exit_code if launcher.failure else 0
