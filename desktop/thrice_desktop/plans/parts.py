"""The smaller parts around a plan."""

import time
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from thrice.plans.tree import Plan
from thrice_desktop.widgets import (
    SPINNER,
    STRETCH,
    Badge,
    Button,
    Dialog,
    ElidedLabel,
    Glyph,
    Label,
    Panel,
    Rule,
    TextBox,
    column,
    row,
    translate,
)
from thrice_desktop.wording import duration


def steps_done(plan: Plan) -> str:
    if not plan.root.steps:
        return translate("Plans", "No steps yet")
    leaves = plan.root.leaves()
    done = sum(leaf.state == "done" for leaf in leaves)
    return translate("Plans", "{0} of {1} done").format(done, len(leaves))


class PlanHeader(Panel):
    copy = Signal()
    save = Signal()
    delete = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._title, self._place = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self._count = Label(role="muted")
        self._actions = Panel(
            row(
                Button(self.tr("Copy as Markdown"), self.copy.emit, icon="copy", kind="icon"),
                Button(self.tr("Save as Markdown…"), self.save.emit, icon="share", kind="icon"),
                Button(self.tr("Delete this plan"), self.delete.emit, icon="trash-2", kind="icon"),
                spacing=2,
            )
        )
        top = row((row(self._title, self._place, STRETCH, spacing=12), 1), self._actions)
        facts = row(Badge("list-tree", self.tr("Plan"), "accent"), self._count, STRETCH)
        self.setLayout(
            column(column(top, facts, spacing=6, margins=(24, 14, 20, 14)), Rule(), spacing=0)
        )

    def show_goal(self, goal: str) -> None:
        self._title.setText(goal)
        self._place.clear()
        self._count.clear()
        self._actions.hide()

    def show_plan(self, plan: Plan) -> None:
        self._title.setText(plan.goal)
        self._place.setText(Path(plan.folder or "").name)
        self._count.setText(steps_done(plan))
        self._actions.show()


class Thinking(Panel):
    """Shown while the model works on a plan."""

    stop = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._since = 0.0
        self._words, self._clock = Label(role="strong"), Label(role="muted")
        stop = Button(self.tr("Stop"), self.stop.emit, icon="square", kind="danger")
        line = row(Glyph(SPINNER, "accent"), self._words, self._clock, STRETCH, stop)
        self.setLayout(column(Rule(), column(line, margins=(24, 10, 24, 10)), spacing=0))
        self._ticking = QTimer(self, interval=1000)
        self._ticking.timeout.connect(self._tick)
        self.hide()

    def begin(self, words: str) -> None:
        self._words.setText(words)
        self._since = time.monotonic()
        self.show()
        self._ticking.start()
        self._tick()

    def _tick(self) -> None:
        self._clock.setText(duration(time.monotonic() - self._since))
        if self.isHidden():
            self._ticking.stop()


def ask_for_advice(parent: QWidget, then: Callable[[str], object]) -> None:
    dialog = Dialog(parent, translate("Plans", "A new plan for the rest"))
    kept = translate("Plans", "The steps that are done stay. All the others are replaced.")
    hint = translate("Plans", "Optional: what should be tried this time?")
    advice = TextBox(translate("Plans", "Advice"), hint, lowest=64)
    dialog.body.addWidget(Label(kept, "muted", wrap=True))
    dialog.body.addWidget(advice)
    dialog.add_buttons(translate("Plans", "Plan again"), dialog.accept)
    advice.sent.connect(dialog.accept)
    dialog.accepted.connect(lambda: then(advice.text))
    dialog.open()
