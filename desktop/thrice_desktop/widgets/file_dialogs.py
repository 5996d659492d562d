"""Choosing, dropping and opening files.

No picker blocks: one that did would crash if its window were replaced or closed meanwhile.
"""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, QUrl
from PySide6.QtGui import QDesktopServices, QDropEvent
from PySide6.QtWidgets import QFileDialog, QWidget


def pick_file(
    parent: QWidget,
    title: str,
    then: Callable[[Path], object],
    kinds: str = "",
    save_as: str = "",
    start: Path | None = None,
) -> None:
    """Ask for a file to read or, given `save_as`, to write."""
    picker = _picker(parent, title, QFileDialog.FileMode.ExistingFile, start, kinds)
    if save_as:
        picker.setFileMode(QFileDialog.FileMode.AnyFile)
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.selectFile(save_as)
    picker.fileSelected.connect(lambda name: then(Path(name)))
    picker.open()


def pick_files(
    parent: QWidget, title: str, then: Callable[[list[Path]], object], start: Path | None = None
) -> None:
    picker = _picker(parent, title, QFileDialog.FileMode.ExistingFiles, start)
    picker.filesSelected.connect(lambda names: then([Path(name) for name in names]))
    picker.open()


def pick_folder(
    parent: QWidget, title: str, then: Callable[[Path], object], start: Path | None = None
) -> None:
    picker = _picker(parent, title, QFileDialog.FileMode.Directory, start)
    picker.setOption(QFileDialog.Option.ShowDirsOnly)
    picker.fileSelected.connect(lambda name: then(Path(name)))
    picker.open()


def _picker(
    parent: QWidget, title: str, mode: QFileDialog.FileMode, start: Path | None, kinds: str = ""
) -> QFileDialog:
    picker = QFileDialog(parent.window(), title, str(start or Path.home()), kinds)
    picker.setFileMode(mode)
    picker.finished.connect(picker.deleteLater)
    return picker


def paths_in(dragged: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in dragged.urls() if url.isLocalFile()]


def take_drop(event: QDropEvent) -> list[Path]:
    """As a copy: a move would tell the file manager to delete the originals."""
    event.setDropAction(Qt.DropAction.CopyAction)
    event.accept()
    return paths_in(event.mimeData())


def open_outside(path: Path) -> bool:
    """In the program that the system has for it. False if there is none."""
    return QDesktopServices.openUrl(QUrl.fromLocalFile(path))
