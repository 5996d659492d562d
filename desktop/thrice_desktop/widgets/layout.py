"""Rows, columns and the grounds that they stand on."""

import time
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

STRETCH = None
_SETTLING_SECONDS = 1.0
Item = QWidget | QLayout | int | None | tuple[QWidget | QLayout, int]
Margins = int | tuple[int, int, int, int]


def row(*items: Item, spacing: int = 8, margins: Margins = 0) -> QBoxLayout:
    """Items are widgets, layouts, gaps in pixels, `STRETCH`, or (item, stretch factor)."""
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: Margins = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def _filled(box: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: Margins) -> QBoxLayout:
    box.setSpacing(spacing)
    box.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for entry in items:
        item, stretch = entry if isinstance(entry, tuple) else (entry, 0)
        if item is STRETCH:
            box.addStretch(1)
        elif isinstance(item, int):
            box.addSpacing(item)
        elif isinstance(item, QLayout):
            box.addLayout(item, stretch)
        else:
            box.addWidget(item, stretch)
    return box


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def restyle(widget: QWidget, **properties: object) -> None:
    """Set properties that the style sheet selects on."""
    for name, value in properties.items():
        widget.setProperty(name, value)
    if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)


class Panel(QFrame):
    """A layout as a widget. `role` is "" (no ground), "card" or "well"."""

    def __init__(self, layout: QLayout | None = None, role: str = "") -> None:
        super().__init__()
        self.setProperty("role", role)
        if layout is not None:
            self.setLayout(layout)


class Rule(Panel):
    def __init__(self) -> None:
        super().__init__(role="rule")
        self.setFixedHeight(1)


def centred(layout: QLayout, width: int) -> Panel:
    """In the middle of its room, and no wider than `width`."""
    content = Panel(layout)
    content.setMaximumWidth(width)
    return Panel(row(STRETCH, (content, 1000), STRETCH, spacing=0))


class Scrolled(QScrollArea):
    """Scrolls up and down. With a `width`, the content is centred and no wider."""

    def __init__(self, layout: QLayout, width: int | None = None) -> None:
        super().__init__()
        content = centred(layout, width) if width else Panel(layout)
        content.setObjectName("scrolled")
        self.setWidget(content)
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)


class Following(Scrolled):
    """Stays at its end as it grows, until the user scrolls up or opens something."""

    def __init__(self, layout: QLayout, width: int | None = None) -> None:
        super().__init__(layout, width)
        self._at_end, self._until = True, 0.0
        self.verticalScrollBar().actionTriggered.connect(self._scrolled)
        self.verticalScrollBar().rangeChanged.connect(self._grown)

    def expect_more(self) -> None:
        """Only what is laid out soon after this is followed."""
        self._until = time.monotonic() + _SETTLING_SECONDS

    def showEvent(self, event: QShowEvent) -> None:
        self.expect_more()
        super().showEvent(event)

    def _scrolled(self) -> None:
        bar = self.verticalScrollBar()
        self._at_end = bar.sliderPosition() >= bar.maximum()

    def _grown(self) -> None:
        if self._at_end and time.monotonic() < self._until:
            self.verticalScrollBar().setValue(self.verticalScrollBar().maximum())


def reveal(widget: QWidget) -> None:
    """Scroll to a widget, once it has been laid out."""
    area = widget.parentWidget()
    while area is not None and not isinstance(area, Scrolled):
        area = area.parentWidget()
    if area is not None:
        QTimer.singleShot(30, widget, partial(area.ensureWidgetVisible, widget, 0, 12))


class Flow(QLayout):
    """A row that wraps."""

    def __init__(self, *widgets: QWidget, spacing: int = 6) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self.setSpacing(spacing)
        self.setContentsMargins(0, 0, 0, 0)
        for widget in widgets:
            self.addWidget(widget)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def sizeHint(self) -> QSize:
        return QSize(0, 0)

    def setGeometry(self, area: QRect) -> None:
        super().setGeometry(area)
        for item, place in self._places(area.width()):
            item.setGeometry(place.translated(area.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places, x, y, line = [], 0, 0, 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint().boundedTo(QSize(width, item.sizeHint().height()))
            if x and x + size.width() > width:
                x, y, line = 0, y + line + self.spacing(), 0
            places.append((item, QRect(QPoint(x, y), size)))
            x += size.width() + self.spacing()
            line = max(line, size.height())
        return places
