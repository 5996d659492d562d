"""The keyboard's way through a page whose parts come and go."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget


def take_focus(widget: QWidget) -> None:
    """Qt would also give it to a widget on a page out of sight, in the middle of a word."""
    if widget.isVisibleTo(widget.window()):
        widget.setFocus()


def tab_in_reading_order(page: QWidget) -> None:
    """Qt would put whatever was made last at the end, wherever it stands."""
    for first, second in pairwise(_stops(page)):
        QWidget.setTabOrder(first, second)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    for child in _children(widget):
        if child.isHidden() or child.isWindow():
            continue
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and child.focusProxy() is None:
            yield child
        else:
            yield from _stops(child)


def _children(widget: QWidget) -> list[QWidget]:
    """A splitter, a tab widget and a scroll area place their children without a layout."""
    if (layout := widget.layout()) is not None:
        return list(_laid_out(layout))
    children = (child for child in widget.children() if isinstance(child, QWidget))
    return sorted(children, key=lambda child: (child.y(), child.x()))


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        if widget := item.widget():
            yield widget
        elif (inner := item.layout()) is not None:
            yield from _laid_out(inner)
