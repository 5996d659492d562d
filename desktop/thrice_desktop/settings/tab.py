"""What the tabs share: controls that stand for a setting, and store it when they change."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.settings import Settings
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import STRETCH, Banner, Choice, Field, Number, Panel, Switch, column
from thrice_desktop.widgets.working import Working

Result = TypeVar("Result")
NUMBER_WIDTH = 130
FIELD_WIDTH = 250


class Editor(QObject):
    """Stores one change at a time, so that an earlier value cannot land after a later one."""

    saved = Signal()
    refused = Signal(object)

    def __init__(self, parent: QObject, thrice: Thrice, bridge: Bridge, banner: Banner) -> None:
        super().__init__(parent)
        self.thrice, self.bridge, self.banner = thrice, bridge, banner
        self.working = Working(bridge, banner)
        self._unsaved: dict[str, object] = {}
        self._saving = False
        self._showers: dict[QObject, Callable[[Settings], object]] = {}

    def bind(self, control: QObject, show: Callable[[Settings], object]) -> None:
        self._showers[control] = show
        with QSignalBlocker(control):
            show(self.thrice.settings)

    def show_settings(self) -> None:
        if not self._saving:
            for control, show in self._showers.items():
                self.bind(control, show)

    def change(self, **values: object) -> None:
        self._unsaved |= values
        if self._unsaved and not self._saving:
            thrice, changes = self.thrice, self._unsaved
            self._saving, self._unsaved = True, {}
            self.bridge.call(self, lambda: thrice.configure(**changes), self._saved, self._refused)

    def _saved(self, _: object) -> None:
        self._saving = False
        self.change()
        self.saved.emit()

    def _refused(self, error: ThriceError) -> None:
        self._saving, self._unsaved = False, {}
        self.refused.emit(error)
        self.show_settings()


class Tab(Panel):
    def __init__(self, editor: Editor) -> None:
        super().__init__()
        self.editor = editor
        self.thrice, self.banner, self.working = editor.thrice, editor.banner, editor.working

    def refresh(self) -> None:
        """Called whenever the tab comes into view."""

    def lay_out(self, *cards: QWidget) -> None:
        self.setLayout(column(*cards, STRETCH))

    def call(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        latest: str | None = None,
    ) -> None:
        """Without `done`, the tab is refreshed afterwards."""
        done = done or (lambda _: self.refresh())
        self.editor.bridge.call(self, work, done, self.editor.refused.emit, latest=latest)

    def number(
        self, key: str, name: str, least: int, most: int, step: int = 1, unit: str = ""
    ) -> Number:
        """With the unit "%", the setting is a share of 1."""
        control, scale = Number(name, least, most, step), 100 if unit == "%" else 1
        control.setSuffix(unit)
        control.setFixedWidth(NUMBER_WIDTH)
        self.editor.bind(control, lambda settings: control.setValue(getattr(settings, key) * scale))
        control.valueChanged.connect(lambda value: self.editor.change(**{key: value / scale}))
        return control

    def switch(self, key: str, name: str) -> Switch:
        control = Switch(name)
        self.editor.bind(control, lambda now: control.setChecked(getattr(now, key)))
        control.toggled.connect(lambda on: self.editor.change(**{key: on}))
        return control

    def choice(self, key: str, name: str, options: Mapping[str, str]) -> Choice:
        control = Choice(name, options)
        self.editor.bind(control, lambda settings: control.choose(getattr(settings, key)))
        control.activated.connect(lambda _: self.editor.change(**{key: control.value}))
        return control

    def field(self, name: str, example: str, store: Callable[[str], object]) -> Field:
        """`store` gets the text when the user leaves the field or presses Enter."""

        def finish() -> None:
            if control.isModified():
                control.setModified(False)
                self.banner.hide()
                store(control.text().strip())

        control = Field(name, example)
        control.setFixedWidth(FIELD_WIDTH)
        control.editingFinished.connect(finish)
        return control
