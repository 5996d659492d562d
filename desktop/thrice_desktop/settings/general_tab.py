"""Appearance, and how a task is worked on."""

from PySide6.QtCore import Signal

from thrice_desktop.languages import LANGUAGES
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.theme import apply_theme
from thrice_desktop.widgets import (
    Card,
    Choice,
    Disclosure,
    Number,
    Panel,
    Segments,
    Temperature,
    column,
    setting,
)


class GeneralTab(Tab):
    language_chosen = Signal(str)

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        effort = Panel(column(self._effort(), self._model(), spacing=12))
        advanced = Disclosure(self.tr("Advanced"), lambda: effort, icon="wrench", role="strong")
        self.lay_out(self._appearance(), self._tasks(), advanced)

    def _appearance(self) -> Card:
        system = {"system": self.tr("System")}
        theme = Segments(
            self.tr("Theme"), system | {"light": self.tr("Light"), "dark": self.tr("Dark")}
        )
        self.editor.bind(theme, lambda settings: theme.choose(settings.theme))
        theme.changed.connect(apply_theme)
        theme.changed.connect(lambda choice: self.editor.change(theme=choice))
        language = Choice(self.tr("Language"), system | LANGUAGES)
        self.editor.bind(language, lambda settings: language.choose(settings.language))
        language.activated.connect(lambda _: self.language_chosen.emit(language.value))
        return Card(
            self.tr("Appearance"),
            setting(theme, self.tr("Light, dark, or whichever your computer uses.")),
            setting(
                language, self.tr("For the window. Answers follow the language that you write in.")
            ),
        )

    def _tasks(self) -> Card:
        approvals = {
            "each_step": self.tr("Ask me at each step"),
            "final_diff": self.tr("Ask me before applying"),
            "continuous": self.tr("Apply when there is no doubt"),
        }
        return Card(
            self.tr("Tasks"),
            setting(
                self.choice("approval", self.tr("Approval"), approvals),
                self.tr("When Thrice waits for your consent. Applied changes can be undone."),
            ),
        )

    def _effort(self) -> Card:
        return Card(
            self.tr("How long Thrice tries"),
            setting(
                self.number("rounds", self.tr("Rounds"), 1, 20),
                self.tr("A round is a few attempts. After the last round, Thrice gives its best."),
            ),
            setting(
                self.number(
                    "max_goal_seconds", self.tr("Time for a goal"), 1, 86_400, 60, self.tr(" s")
                ),
                self.tr("After this, Thrice stops and shows its best attempt."),
            ),
        )

    def _context_size(self) -> Number:
        size = Number(self.tr("Context size"), 0, 1_048_576, 1024)
        size.setSpecialValueText(self.tr("Automatic"))
        self.bind_number(
            size,
            lambda settings: size.setValue(settings.context_tokens or 0),
            lambda: self.editor.change(
                context_tokens=max(size.value(), 1024) if size.value() else None
            ),
        )
        return size

    def _model(self) -> Card:
        temperature = Temperature()
        self.bind_number(
            temperature,
            lambda settings: temperature.choose(settings.temperature),
            lambda: self.editor.change(temperature=temperature.chosen),
        )
        return Card(
            self.tr("How the model works"),
            setting(
                self._context_size(),
                self.tr("How many tokens the model sees at once. More takes more memory."),
            ),
            setting(
                temperature,
                self.tr("Low is steady, high is varied. Automatic suits it to each task."),
            ),
            setting(
                self.switch("thinking", self.tr("Thinking")),
                self.tr("Lets a model that can do so reason before it answers. Slower."),
            ),
        )
