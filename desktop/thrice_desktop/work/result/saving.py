"""Saving something into a file that the user picks, and refusals to save or import."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from thrice.errors import NameTaken, StorageError, ThriceError, reason_of
from thrice.files import write_atomically
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import Action, Banner, pick_file, translate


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

    def save(path: Path) -> None:
        bridge.call(
            owner,
            lambda: write(path),
            lambda _: banner.say(translate("Saving", "Saved"), str(path), "good"),
            banner.show_error,
        )

    pick_file(owner, translate("Saving", "Save as"), save, save_as=stem + suffix)


def show_refusal(banner: Banner, replace: Action, error: ThriceError) -> None:
    """Where a name is taken, it offers to replace what has that name."""
    if isinstance(error, NameTaken):
        banner.say(
            in_words(error.cause), "", "warn", {translate("SaveJobDialog", "Replace it"): replace}
        )
    else:
        banner.show_error(error)


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode(errors="replace"))


def write_bytes(path: Path, content: bytes) -> None:
    try:
        write_atomically(path, content)
    except OSError as error:
        raise StorageError(
            translate("Saving", "{0} cannot be written: {1}.").format(
                path, in_words(reason_of(error))
            ),
            translate("Saving", "Choose a folder that you may write to and that has room."),
        ) from error
