"""The few choices that matter, each with a plain sentence."""

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.models.setup import SetupState
from thrice_desktop.bridge import Bridge
from thrice_desktop.page import Page
from thrice_desktop.setup.page import current_state
from thrice_desktop.theme import apply_theme
from thrice_desktop.widgets import (
    STRETCH,
    Badge,
    Banner,
    Button,
    Choice,
    Label,
    Number,
    Panel,
    Rule,
    Scrolled,
    Segments,
    Temperature,
    column,
    row,
    size_in_words,
)
from thrice_desktop.wording import way_to_setup

Line = tuple[str, str, QWidget]


class SettingsPage(Page):
    model_changed = Signal()
    model_wanted = Signal()
    embedder_wanted = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self._unsaved: dict[str, object] = {}
        self._saving = False
        self.banner = Banner()
        self.model = Choice(self.tr("Model"))
        self.model.setMaximumWidth(240)
        self.context = Number(self.tr("Context size"), 1024, 1_048_576, 1024)
        self.rounds = Number(self.tr("Rounds"), 1, 20)
        self.temperature = Temperature()
        for number in (self.context, self.rounds, self.temperature):
            number.setFixedWidth(130)
        self.thinking = Segments(self.tr("Thinking"), {"off": self.tr("Off"), "on": self.tr("On")})
        themes = {"system": self.tr("System"), "light": self.tr("Light"), "dark": self.tr("Dark")}
        self.theme = Segments(self.tr("Theme"), themes)
        self._embedder_on = Badge("check", self.tr("On"), "good")
        self._get_embedder = Button(self.tr("Set up…"), self.embedder_wanted.emit)
        title = Label(self.tr("Settings"), "title")
        content = column(title, self.banner, *self._sections(), STRETCH, margins=(24, 18, 24, 24))
        self.setLayout(column(Scrolled(content, width=800)))
        self._embedder_on.hide()
        self._show_settings()
        self.model.activated.connect(self._choose_model)
        self.context.valueChanged.connect(lambda size: self._change(context_tokens=int(size)))
        self.rounds.valueChanged.connect(lambda rounds: self._change(rounds=int(rounds)))
        self.temperature.valueChanged.connect(
            lambda: self._change(temperature=self.temperature.chosen)
        )
        self.thinking.changed.connect(lambda choice: self._change(thinking=choice == "on"))
        self.theme.changed.connect(self._choose_theme)

    def refresh(self) -> None:
        thrice = self.thrice
        self.bridge.call(self, lambda: current_state(thrice), self._show_state, latest="state")

    def _sections(self) -> list[QWidget]:
        more = Button(self.tr("Get another…"), self.model_wanted.emit)
        return [
            _section(
                self.tr("Model"),
                (
                    self.tr("Model"),
                    self.tr("The language model that does the work."),
                    Panel(row(self.model, more)),
                ),
                (
                    self.tr("Context size"),
                    self.tr("How many tokens the model sees at once. More takes more memory."),
                    self.context,
                ),
                (
                    self.tr("Temperature"),
                    self.tr("Low is steady, high is varied. Automatic suits it to each task."),
                    self.temperature,
                ),
                (
                    self.tr("Thinking"),
                    self.tr("Lets a model that can do so reason before it answers. Slower."),
                    self.thinking,
                ),
            ),
            _section(
                self.tr("Work and memory"),
                (
                    self.tr("Rounds"),
                    self.tr("How often a Careful task may be criticised and tried again."),
                    self.rounds,
                ),
                (
                    self.tr("Search by meaning"),
                    self.tr(
                        "Finds memories asked for in other words. Without it, keywords are used."
                    ),
                    Panel(row(self._embedder_on, self._get_embedder)),
                ),
            ),
            _section(
                self.tr("Appearance"),
                (
                    self.tr("Theme"),
                    self.tr("Light, dark, or whichever your computer uses."),
                    self.theme,
                ),
            ),
            Label(
                self.tr("Your tasks and memories are kept in {0}").format(self.thrice.home),
                "small",
                wrap=True,
                selectable=True,
            ),
        ]

    def _show_settings(self) -> None:
        settings = self.thrice.settings
        controls = (self.context, self.rounds, self.temperature, self.thinking, self.theme)
        blockers = [QSignalBlocker(control) for control in controls]
        self.context.setValue(settings.context_tokens)
        self.rounds.setValue(settings.rounds)
        self.temperature.choose(settings.temperature)
        self.thinking.choose("on" if settings.thinking else "off")
        self.theme.choose(settings.theme)
        for blocker in blockers:
            blocker.unblock()

    def _show_state(self, state: SetupState) -> None:
        usable = [model for model in state.models if model.can_chat]
        options = {each.name: f"{each.name} · {size_in_words(each.size)}" for each in usable}
        self.model.offer(options if state.model else {"": self.tr("None")} | options)
        self.model.choose(state.model or "")
        self.model.setEnabled(bool(usable))
        self._embedder_on.setVisible(state.embedder is not None)
        self._get_embedder.setVisible(state.embedder is None)

    def _choose_model(self) -> None:
        thrice, name = self.thrice, self.model.value
        if name:
            self.bridge.call(
                self,
                lambda: thrice.use_model(thrice.setup.choose(name)),
                lambda _: self.model_changed.emit(),
                self._show_error,
            )

    def _choose_theme(self, theme: str) -> None:
        apply_theme(theme)
        self._change(theme=theme)

    def _change(self, **values: object) -> None:
        """One save at a time, so that an earlier value cannot land after a later one."""
        self._unsaved |= values
        if self._unsaved and not self._saving:
            thrice, changes = self.thrice, self._unsaved
            self._saving, self._unsaved = True, {}
            self.bridge.call(self, lambda: thrice.configure(**changes), self._saved, self._refused)

    def _saved(self, _: object) -> None:
        self._saving = False
        self._change()

    def _refused(self, error: ThriceError) -> None:
        self._saving, self._unsaved = False, {}
        self._show_error(error)
        self._show_settings()

    def _show_error(self, error: ThriceError) -> None:
        self.banner.show_error(error, way_to_setup(error.exit_code, self.model_wanted.emit))


def _section(title: str, *lines: Line) -> QWidget:
    box = column(spacing=10, margins=(16, 12, 16, 12))
    for name, sentence, control in lines:
        if box.count():
            box.addWidget(Rule())
        words = column(Label(name, "strong"), Label(sentence, "small", wrap=True), spacing=2)
        box.addLayout(row((words, 1), control, spacing=16))
    return Panel(column(Label(title, "muted"), Panel(box, "card"), spacing=6, margins=(0, 4, 0, 2)))
