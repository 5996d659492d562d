"""Previews of pictures. Reading one is slow, so not for the GUI thread."""

from collections.abc import Iterable
from pathlib import Path, PurePath

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QImageReader

_ENDINGS = {".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".tif", ".tiff"}


def can_preview(path: str) -> bool:
    return PurePath(path).suffix.lower() in _ENDINGS


def preview_of(places: Iterable[Path], side: int) -> QImage | None:
    """From the first of the places that holds a picture. A JPEG is decoded only at that size."""
    for place in places:
        if place.is_symlink() or not place.is_file():
            continue
        reader = QImageReader(str(place))
        reader.setAutoTransform(True)
        reader.setDecideFormatFromContent(True)
        if max((size := reader.size()).width(), size.height()) > side:
            reader.setScaledSize(size.scaled(QSize(side, side), Qt.AspectRatioMode.KeepAspectRatio))
        if not (picture := reader.read()).isNull():
            return picture
    return None
