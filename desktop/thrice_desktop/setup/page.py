"""The first-run flow. Settings opens it again for another model or the embedder."""

from PySide6.QtCore import Signal

from thrice.app import Thrice
from thrice.models.setup import SetupState
from thrice_desktop.bridge import Bridge
from thrice_desktop.page import Page
from thrice_desktop.setup.model_step import ModelStep
from thrice_desktop.setup.other_steps import EmbedderStep, ExampleStep, OllamaStep
from thrice_desktop.setup.readiness import current_state
from thrice_desktop.setup.step import Step
from thrice_desktop.widgets import STRETCH, Badge, Button, Label, Logo, Rule, Scrolled, column, row


class SetupPage(Page):
    changed = Signal()  # the server, the model or the embedder
    closed = Signal()
    host_wanted = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self._has_embedder = False
        self.ollama, self.model = OllamaStep(thrice, bridge), ModelStep(thrice, bridge)
        self.embedder, self.example = EmbedderStep(thrice, bridge), ExampleStep(thrice, bridge)
        self._names: dict[Step, str] = {
            self.ollama: self.tr("Server"),
            self.model: self.tr("Model"),
            self.embedder: self.tr("Memory"),
            self.example: self.tr("Example"),
        }
        self._marks = [Badge() for _ in self._names]
        track = row(Badge("check", self.tr("Language"), "good"))
        for mark in self._marks:
            track.addWidget(Rule(), 1)
            track.addWidget(mark)
        later = Button(self.tr("Close set-up"), self.closed.emit, kind="quiet")
        top = row(Logo(36), Label(self.tr("Set up Thrice"), "hero"), STRETCH, later, spacing=12)
        content = column(top, track, *self._names, spacing=22, margins=(24, 40, 24, 24))
        self.setLayout(column(Scrolled(content, width=700)))
        self.ollama.finished.connect(self.begin)
        self.model.finished.connect(self._after_model)
        self.embedder.finished.connect(self._after_embedder)
        self.embedder.skipped.connect(lambda: self._go_to(self.example))
        self.example.finished.connect(self.closed)
        self.ollama.host_wanted.connect(self.host_wanted)
        self._go_to(self.ollama)

    def begin(self, at_embedder: bool = False) -> None:
        if any(step.is_working for step in self._names):
            return
        if at_embedder:
            self._go_to(self.embedder)
            return
        self._go_to(self.ollama)
        self.ollama.show_search()
        thrice = self.thrice
        failed = self.ollama.banner.show_error
        self.bridge.call(self, lambda: current_state(thrice), self._found, failed, latest="state")

    def _found(self, state: SetupState) -> None:
        self._has_embedder = state.embedder is not None
        if state.server is None:
            self.ollama.show_missing(state)
        else:
            self.model.offer(state)
            self._go_to(self.model)
            self.changed.emit()

    def _after_model(self) -> None:
        self._has_embedder |= self.thrice.memory.embedder is not None
        self._go_to(self.example if self._has_embedder else self.embedder)
        self.changed.emit()

    def _after_embedder(self) -> None:
        self._has_embedder = True
        self._go_to(self.example)
        self.changed.emit()

    def _go_to(self, current: Step) -> None:
        self.setFocus()
        reached = list(self._names).index(current)
        for number, (step, name) in enumerate(self._names.items()):
            step.setVisible(step is current)
            if number < reached and step is self.embedder and not self._has_embedder:
                self._marks[number].set("minus", name)
            elif number < reached:
                self._marks[number].set("check", name, "good")
            elif step is current:
                self._marks[number].set("circle-dot", name, "accent")
            else:
                self._marks[number].set("circle", name)
