"""Menus that hang from a button."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu, QWidget

from thrice_desktop import theme
from thrice_desktop.widgets import Action, ElidedLabel, Glyph, Tile, literal, row

Entry = tuple[str, str, Action] | None  # an icon, the words and what it does; None is a separator


def pop_up(anchor: QWidget, entries: list[Entry], at: QPoint | None = None) -> QMenu:
    menu = QMenu(anchor)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for entry in entries:
        if entry is None:
            menu.addSeparator()
            continue
        icon, words, act = entry
        action = menu.addAction(literal(words))
        action.triggered.connect(lambda _checked=False, act=act: act())
        if icon:
            action.setIcon(theme.icon(icon))
    place = anchor.mapToGlobal(QPoint(0, anchor.height() + 2) if at is None else at)
    edge = anchor.window().geometry().right() - menu.sizeHint().width() - 8
    menu.popup(QPoint(min(place.x(), edge), place.y()))
    return menu


class Picker(Tile):
    """A quiet button that shows one of a few values, and offers the others."""

    changed = Signal()

    def __init__(self, name: str, icon: str) -> None:
        self._label = ElidedLabel(role="muted")
        self._label.setMaximumWidth(230)
        face = row(
            Glyph(icon, size=14),
            self._label,
            Glyph("chevron-down", size=12),
            spacing=6,
            margins=(7, 5, 7, 5),
        )
        super().__init__(name, face, self._open, kind="row")
        self.value = ""
        self.options: dict[str, str] = {}
        self.last_entry: Entry = None

    def offer(self, options: Mapping[str, str]) -> None:
        self.options = dict(options)
        self.show_value(self.value)

    def choose(self, value: str) -> None:
        self.show_value(value)
        self.changed.emit()

    def show_value(self, value: str) -> None:
        """Without a signal."""
        self.value = value
        words = self.options.get(self.value, self.value)
        self._label.setText(words)
        self.setAccessibleDescription(words)
        self.updateGeometry()

    def _open(self) -> None:
        entries: list[Entry] = [
            ("check" if value == self.value else "", words, partial(self.choose, value))
            for value, words in self.options.items()
        ]
        pop_up(self, entries + ([None, self.last_entry] if self.last_entry else []))
