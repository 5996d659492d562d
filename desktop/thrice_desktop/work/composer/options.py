"""The composer's smaller parts: a review's angles and the advanced options."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPlainTextEdit

from thrice_desktop.state import Draft
from thrice_desktop.widgets import (
    STRETCH,
    CheckBox,
    Field,
    Label,
    Panel,
    Temperature,
    column,
    row,
)
from thrice_desktop.work.composer.comma_lists import line_of, names_in


class ReviewOptions(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        names = {
            "correctness": self.tr("Correctness"),
            "edge cases": self.tr("Edge cases"),
            "security": self.tr("Security"),
            "clarity": self.tr("Clarity"),
        }
        self.ticks = {angle: CheckBox(words) for angle, words in names.items()}
        self.diff = QPlainTextEdit(placeholderText=self.tr("Paste a diff here, in place of files."))
        self.diff.setProperty("role", "code")
        self.diff.setAccessibleName(self.tr("A diff to review"))
        self.diff.setTabChangesFocus(True)
        self.diff.setFixedHeight(72)
        angles = row(Label(self.tr("Angles"), "strong"), *self.ticks.values(), STRETCH, spacing=14)
        hint = Label(
            self.tr(
                "With no angle, Thrice picks those that suit."
                " With no file or diff, it reads the folder."
            ),
            "small",
            wrap=True,
        )
        self.setLayout(column(angles, hint, self.diff, margins=(4, 0, 4, 0)))
        self.diff.textChanged.connect(self.changed)
        for tick in self.ticks.values():
            tick.toggled.connect(self.changed)

    @property
    def angles(self) -> tuple[str, ...]:
        return tuple(angle for angle, tick in self.ticks.items() if tick.isChecked())

    def load(self, angles: Sequence[str], diff: str | None) -> None:
        for angle, tick in self.ticks.items():
            tick.setChecked(angle in angles)
        self.diff.setPlainText(diff or "")


class AdvancedOptions(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__(role="well")
        self.temperature = Temperature()
        self.temperature.setSpecialValueText(self.tr("As in Settings"))
        self.bypass_cache = CheckBox(self.tr("Bypass the cache"))
        self.no_memory = CheckBox(self.tr("Use no memory"))
        self.protect = Field(
            self.tr("Protected files"),
            self.tr("Those named like tests. Or list others, with commas"),
        )
        self.protect.setToolTip(
            self.tr("These are put back before each check, so that an attempt cannot bend it.")
        )
        first = row(
            self._name(self.tr("Temperature")),
            self.temperature,
            8,
            self.bypass_cache,
            8,
            self.no_memory,
            STRETCH,
        )
        self.setLayout(
            column(
                first, row(self._name(self.tr("Protected files")), (self.protect, 1)), margins=10
            )
        )
        for signal in (
            self.temperature.valueChanged,
            self.bypass_cache.toggled,
            self.no_memory.toggled,
            self.protect.textChanged,
        ):
            signal.connect(self.changed)

    @property
    def values(self) -> dict[str, object]:
        return {
            "temperature": self.temperature.chosen,
            "cache": not self.bypass_cache.isChecked(),
            "memory": not self.no_memory.isChecked(),
            "protect": names_in(self.protect.text()),
        }

    def load(self, draft: Draft) -> None:
        self.temperature.choose(draft.temperature)
        self.bypass_cache.setChecked(not draft.cache)
        self.no_memory.setChecked(not draft.memory)
        self.protect.setText(line_of(draft.protect))

    @property
    def is_usual(self) -> bool:
        return Draft.model_validate(self.values) == Draft()

    def _name(self, words: str) -> Label:
        label = Label(words, "strong")
        label.setMinimumWidth(100)
        return label
