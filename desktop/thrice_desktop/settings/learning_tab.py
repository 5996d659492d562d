"""What memory recalls, when Thrice reflects, and how a task is scored."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.reflection.scores.scoring import WEIGHTS
from thrice.settings import Settings
from thrice_desktop.settings.tab import Editor, Tab
from thrice_desktop.setup.readiness import current_state
from thrice_desktop.widgets import Badge, Button, Card, Number, line, setting


class LearningTab(Tab):
    embedder_wanted = Signal()

    def __init__(self, editor: Editor) -> None:
        super().__init__(editor)
        self._weights: dict[str, Number] = {}
        self._embedder_on = Badge("check", self.tr("On"), "good")
        self._get_embedder = Button(self.tr("Set up…"), self.embedder_wanted.emit)
        self.lay_out(self._recall(), self._reflection(), self._scoring())
        self._embedder_on.hide()

    def refresh(self) -> None:
        thrice = self.thrice
        self.call(lambda: current_state(thrice).embedder is not None, self._show_embedder, "state")

    def _show_embedder(self, is_there: bool) -> None:
        self._embedder_on.setVisible(is_there)
        self._get_embedder.setVisible(not is_there)

    def _recall(self) -> Card:
        return Card(
            self.tr("Memory"),
            line(
                self.tr("Search by meaning"),
                self.tr("Finds memories asked for in other words. Without it, keywords are used."),
                self._embedder_on,
                self._get_embedder,
            ),
            setting(
                self.number("recall_threshold", self.tr("Relevance needed"), 0, 100, 5, "%"),
                self.tr("A memory that matches a task less well than this is not used for it."),
            ),
        )

    def _reflection(self) -> Card:
        hours, seconds = self.tr(" h"), self.tr(" s")
        return Card(
            self.tr("Reflection"),
            setting(
                self.switch("reflect", self.tr("Reflect in the background")),
                self.tr(
                    "Thrice looks for lessons in past tasks, and gives way when you start one."
                ),
            ),
            setting(
                self.number("reflect_below", self.tr("After a score below"), 0, 100, 5, "%"),
                self.tr("A task that scores less than this starts a reflection."),
            ),
            setting(
                self.number("reflect_every_runs", self.tr("After this many tasks"), 1, 1000),
                self.tr("It also starts once this many new tasks are done."),
            ),
            setting(
                self.number("reflect_every_hours", self.tr("After this long"), 1, 8760, 1, hours),
                self.tr("And after this time, if there are new tasks to look at."),
            ),
            setting(
                self.number("reflect_seconds", self.tr("Time limit"), 1, 86_400, 30, seconds),
                self.tr("One reflection takes no longer than this."),
            ),
            setting(
                self.number("reflect_tokens", self.tr("Token limit"), 0, 1_000_000, 500),
                self.tr("One reflection has the model read and write no more than this."),
            ),
        )

    def _scoring(self) -> Card:
        lines = {
            "goals": (self.tr("Goals met"), self.tr("Whether the task's goals were reached.")),
            "steps": (self.tr("Useful steps"), self.tr("How few of its steps were wasted.")),
            "cost": (self.tr("Cost"), self.tr("How little it took in tokens, time and memory.")),
            "recovery": (self.tr("Recovery"), self.tr("How few rounds it needed after a failure.")),
            "feedback": (
                self.tr("Your feedback"),
                self.tr("Your Right and Wrong, corrections and undos."),
            ),
        }
        reset = Button(self.tr("Reset the weights"), self._reset, icon="undo-2", kind="quiet")
        weights = [self._weight(metric, *words) for metric, words in lines.items()]
        return Card(self.tr("What counts in a task's score"), *weights, actions=(reset,))

    def _weight(self, metric: str, name: str, sentence: str) -> QWidget:
        self._weights[metric] = control = Number(name, 5, 50, 5)
        control.setSuffix("%")
        self.bind_number(control, partial(self._show_weight, metric), self._store_weights)
        return setting(control, sentence)

    def _show_weight(self, metric: str, settings: Settings) -> None:
        self._weights[metric].setValue(100 * settings.score_weights.get(metric, WEIGHTS[metric]))

    def _store_weights(self) -> None:
        """A program's own metrics keep their weights."""
        shown = {metric: control.value() / 100 for metric, control in self._weights.items()}
        weights = self.thrice.settings.score_weights | shown
        chosen = {name: share for name, share in weights.items() if share != WEIGHTS.get(name)}
        self.editor.change(score_weights=chosen)

    def _reset(self) -> None:
        for metric, control in self._weights.items():
            control.setValue(100 * WEIGHTS[metric])
