"""Buttons and fields. Each has an accessible name."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QLayout,
    QLineEdit,
    QPushButton,
    QSizePolicy,
    QStyledItemDelegate,
    QWidget,
)

from thrice_desktop import theme
from thrice_desktop.widgets.labels import ElidedLabel, Glyph, Label, tooltip, translate
from thrice_desktop.widgets.layout import Panel, column, row

Action = Callable[[], object]
_ICON_TONES: dict[str, theme.Tone] = {"primary": "on_fill", "danger": "bad", "normal": "text"}


def literal(text: str) -> str:
    """Buttons, tabs and menus would take an ampersand for a shortcut."""
    return text.replace("&", "&&")


class Button(QPushButton):
    """Kinds: normal, primary, danger, quiet, link, icon (its text becomes the tooltip), nav."""

    def __init__(
        self, text: str, on_click: Action | None = None, *, icon: str = "", kind: str = "normal"
    ) -> None:
        super().__init__()
        self._kind = kind
        self._on_click = on_click
        self.setProperty("kind", kind)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        if kind not in ("nav", "tile", "row"):
            self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.set(text, icon)
        self.clicked.connect(self._act)

    def set(self, text: str, icon: str = "") -> None:
        self.setAccessibleName(text)
        if self._kind == "icon":
            self.setToolTip(tooltip(text))
        elif self._kind not in ("tile", "row"):
            self.setText(literal(text))
        if icon:
            self.setIcon(theme.icon(icon, _ICON_TONES.get(self._kind, "muted")))
            # The spare width is the gap before the text.
            self.setIconSize(QSize({"icon": 16, "nav": 22}.get(self._kind, 18), 16))

    def _act(self) -> None:
        if self._on_click:
            self._on_click()


class Tile(Button):
    """A button with a layout for a face. Kinds: tile (a card), row (no frame)."""

    def __init__(
        self, name: str, layout: QLayout, on_click: Action | None = None, kind: str = "tile"
    ) -> None:
        super().__init__(name, on_click, kind=kind)
        self._face = layout
        self.setLayout(layout)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(layout.hasHeightForWidth())
        self.setSizePolicy(policy)
        for child in self.findChildren(QWidget):
            child.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def sizeHint(self) -> QSize:
        return self._face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()


class CheckBox(QCheckBox):
    def __init__(self, text: str, checked: bool = False) -> None:
        super().__init__(literal(text))
        self.setAccessibleName(text)
        self.setChecked(checked)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class Field(QLineEdit):
    def __init__(self, name: str, placeholder: str = "", icon: str = "") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder or name)
        if icon:
            self.addAction(theme.icon(icon), QLineEdit.ActionPosition.LeadingPosition)


class Choice(QComboBox):
    """`options` maps each value to its words."""

    def __init__(self, name: str, options: Mapping[str, str] | None = None) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the style sheet
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.offer(options or {})

    def offer(self, options: Mapping[str, str]) -> None:
        self.clear()
        for value, words in options.items():
            self.addItem(words, value)

    @property
    def value(self) -> str:
        return str(self.currentData() or "")

    def choose(self, value: str) -> None:
        self.setCurrentIndex(max(0, self.findData(value)))

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling a page must not change a choice


class Number(QDoubleSpinBox):
    """A whole number, unless `step` is a fraction."""

    def __init__(self, name: str, least: float, most: float, step: float = 1) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setDecimals(0 if step >= 1 else 2)
        self.setRange(least, most)
        self.setSingleStep(step)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Temperature(Number):
    """One step below zero is "Automatic"."""

    def __init__(self) -> None:
        super().__init__(translate("Temperature", "Temperature"), -0.1, 2, 0.1)
        self.setSpecialValueText(self.tr("Automatic"))
        self.choose(None)

    @property
    def chosen(self) -> float | None:
        return None if self.value() < 0 else self.value()

    def choose(self, temperature: float | None) -> None:
        self.setValue(self.minimum() if temperature is None else temperature)


class Segments(Panel):
    """A few choices side by side, of which one is on."""

    changed = Signal(str)

    def __init__(self, name: str, options: Mapping[str, str]) -> None:
        super().__init__(role="segments")
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.buttons = {value: Button(words, kind="segment") for value, words in options.items()}
        self.setLayout(row(*self.buttons.values(), spacing=0, margins=2))
        self._group = QButtonGroup(self)
        for button in self.buttons.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self.choose(next(iter(options)))
        self._group.buttonToggled.connect(self._toggled)

    @property
    def value(self) -> str:
        return next(value for value, button in self.buttons.items() if button.isChecked())

    def choose(self, value: str) -> None:
        self.buttons[value].setChecked(True)

    def _toggled(self, _button: object, on: bool) -> None:
        if on:
            self.changed.emit(self.value)


class Disclosure(Panel):
    """A line that opens. `build` makes the content when it is first opened."""

    def __init__(
        self,
        title: str,
        build: Callable[[], QWidget],
        *,
        icon: str = "",
        tone: theme.Tone = "muted",
        role: str = "body",
    ) -> None:
        super().__init__()
        self._build = build
        self.content: QWidget | None = None
        self.glyph = Glyph(icon or "circle", tone)
        self.title = ElidedLabel(title, role)
        self.remark = Label(role="small")
        self._chevron = Glyph("chevron-right", size=14)
        face = row(self.glyph, (self.title, 1), self.remark, self._chevron, margins=(6, 5, 6, 5))
        self.header = Tile(title, face, kind="row")
        self.glyph.setVisible(bool(icon))
        self.header.setCheckable(True)
        self.header.toggled.connect(self._show)
        self._box = column(self.header, spacing=4)
        self.setLayout(self._box)

    def set_open(self, opened: bool) -> None:
        self.header.setChecked(opened)

    def _show(self, opened: bool) -> None:
        if self.content is None:
            self.content = self._build()
            self._box.addWidget(self.content)
        self.content.setVisible(opened)
        self._chevron.set("chevron-down" if opened else "chevron-right")
