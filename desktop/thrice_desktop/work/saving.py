"""Saving something into a file that the user picks."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from thrice.errors import StorageError
from thrice.files import write_atomically
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import Banner, translate


def save_as(
    owner: QWidget,
    bridge: Bridge,
    banner: Banner,
    title: str,
    suffix: str,
    write: Callable[[Path], object],
) -> None:
    """`title` suggests the file's name. `write` runs off the GUI thread."""
    stem = "-".join(re.findall(r"\w+", title))[:50] or "thrice"
    suggested = str(Path.home() / f"{stem}{suffix}")
    name, _ = QFileDialog.getSaveFileName(owner, translate("Saving", "Save as"), suggested)
    if name:
        bridge.call(
            owner,
            lambda: write(Path(name)),
            lambda _: banner.say(translate("Saving", "Saved"), name, "good"),
            banner.show_error,
        )


def write_text(path: Path, text: str) -> None:
    try:
        write_atomically(path, text.encode(errors="replace"))
    except OSError as error:
        raise StorageError(
            translate("Saving", "{0} cannot be written: {1}.").format(path, error.strerror),
            translate("Saving", "Choose a folder that you may write to and that has room."),
        ) from error
