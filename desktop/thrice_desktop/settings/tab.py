"""What the tabs share: controls that stand for a setting, and store it when they change."""

import threading
from collections import deque
from collections.abc import Callable, Mapping
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.settings import Settings
from thrice_desktop.bridge import Bridge
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Banner,
    Choice,
    Field,
    Number,
    Panel,
    Switch,
    column,
)
from thrice_desktop.widgets.working import Working

Result = TypeVar("Result")
_NUMBER_WIDTH = 130
FIELD_WIDTH = 250


class Editor(QObject):
    """Stores changes in the order in which they were made, also if the window closes next."""

    saved = Signal()
    not_stored = Signal()
    refused = Signal(object)  # a change, or any other call of a tab's

    def __init__(self, parent: QObject, thrice: Thrice, bridge: Bridge, banner: Banner) -> None:
        super().__init__(parent)
        self.thrice, self.bridge, self.banner = thrice, bridge, banner
        self.working = Working(bridge, banner)
        self._waiting: deque[Action] = deque()
        self._turn = threading.Lock()
        self._unanswered = 0
        self._is_stale = False
        self._bound: dict[QObject, Callable[[Settings], object]] = {}

    def bind(self, control: QObject, show: Callable[[Settings], object]) -> None:
        """`show` sets `control` from the settings, now and whenever they may have changed."""
        self._bound[control] = show
        with QSignalBlocker(control):
            show(self.thrice.settings)

    def show_settings(self) -> None:
        """Now, or once the changes that are on their way have been stored."""
        self._is_stale = bool(self._unanswered)
        if not self._is_stale:
            for control, show in self._bound.items():
                self.bind(control, show)

    def change(self, **values: object) -> None:
        self.store(partial(self.thrice.configure, **values))

    def store(self, change: Action) -> None:
        self._waiting.append(change)
        self._unanswered += 1
        self.bridge.call(self, self._store_oldest, self._saved, self._refused)

    def _store_oldest(self) -> None:
        """On a worker. Workers may overtake each other, so none has a change of its own."""
        with self._turn:
            self._waiting.popleft()()

    def _saved(self, _: object) -> None:
        self._unanswered -= 1
        if self._is_stale:
            self.show_settings()
        self.saved.emit()

    def _refused(self, error: ThriceError) -> None:
        self._unanswered -= 1
        self.refused.emit(error)
        self.not_stored.emit()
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
        self.bind_number(
            control,
            lambda settings: control.setValue(getattr(settings, key) * scale),
            lambda: self.editor.change(**{key: control.value() / scale}),
        )
        return control

    def bind_number(
        self, control: Number, show: Callable[[Settings], object], store: Action
    ) -> None:
        control.setFixedWidth(_NUMBER_WIDTH)
        control.setKeyboardTracking(False)  # or the 1 on the way to 15 would be stored
        self.editor.bind(control, show)
        control.valueChanged.connect(lambda _: store())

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
