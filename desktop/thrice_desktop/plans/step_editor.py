"""The tree with all that can be done to a step, by button, menu or key."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut

from thrice.plans.plans import Plans
from thrice.plans.tree import Node, Plan
from thrice_desktop.languages import in_words
from thrice_desktop.plans.tree_view import PlanTree
from thrice_desktop.widgets import (
    Action,
    Button,
    ElidedLabel,
    Field,
    Panel,
    column,
    confirm,
    row,
    tooltip,
)
from thrice_desktop.widgets.menus import Entry, pop_up

Edit = Callable[[], Plan]


class StepEditor(Panel):
    edited = Signal(object)  # an `Edit`, to be made off the GUI thread
    chosen = Signal()
    run_wanted = Signal()
    task_wanted = Signal(str)

    def __init__(self, plans: Plans) -> None:
        super().__init__()
        self._plans = plans
        self.plan: Plan | None = None
        self.tree = PlanTree()
        self.new_step = Field(self.tr("New step"), self.tr("Add a step, and press Enter"), "plus")
        self._answer = ElidedLabel(role="muted")
        show = Button(self.tr("Open its task"), self._open_task, kind="quiet")
        self._outcome = Panel(row((self._answer, 1), show, margins=(12, 2, 4, 2)), "well")
        self._actions: list[tuple[str, str, str, Action]] = [
            ("pencil", self.tr("Reword the step"), "F2", self.tree.reword),
            ("arrow-up", self.tr("Move up"), "Alt+Up", partial(self._shift, -1)),
            ("arrow-down", self.tr("Move down"), "Alt+Down", partial(self._shift, 1)),
            ("list-indent-decrease", self.tr("Move out"), "Alt+Left", self._outdent),
            ("list-indent-increase", self.tr("Move in"), "Alt+Right", self._indent),
            ("trash-2", self.tr("Remove the step"), "Del", self._remove),
        ]
        self._buttons = [self._button(*action) for action in self._actions]
        tools = row((self.new_step, 1), 8, *self._buttons, spacing=2)
        self.setLayout(column((self.tree, 1), self._outcome, tools))
        self._outcome.hide()
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            self._bind(key, self.run_wanted.emit)
        self.tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.tree.customContextMenuRequested.connect(self._offer_menu)
        self.tree.currentItemChanged.connect(self._show_step)
        self.tree.reworded.connect(partial(self._edit, plans.edit))
        self.tree.ticked.connect(partial(self._edit, plans.tick))
        self.tree.moved.connect(partial(self._edit, plans.move))
        self.new_step.returnPressed.connect(self._add)

    @property
    def step(self) -> Node | None:
        step = self.tree.current_id
        return self.plan.node(step) if self.plan and step else None

    def show_plan(self, plan: Plan) -> None:
        self.plan = plan
        self.tree.show_plan(plan)
        self._show_step()

    def _button(self, icon: str, words: str, key: str, act: Action) -> Button:
        button = Button(words, act, icon=icon, kind="icon")
        keys = QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)
        button.setToolTip(tooltip(f"{words} ({keys})"))
        self._bind(key, act)
        return button

    def _bind(self, key: str, act: Action) -> None:
        shortcut = QShortcut(QKeySequence(key), self.tree)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.activated.connect(act)

    def _offer_menu(self, at: QPoint) -> None:
        entries: list[Entry] = [(icon, words, act) for icon, words, _, act in self._actions]
        if self.step:
            pop_up(self.tree, entries, at)

    def _show_step(self) -> None:
        step = self.step
        for button in self._buttons:
            button.setEnabled(step is not None)
        self._outcome.setVisible(bool(step and step.run_id))
        answer = step.answer if step else ""
        self._answer.setText(in_words(answer) if step and step.state != "done" else answer)
        self.chosen.emit()

    def _edit(self, change: Callable[..., Plan], *arguments: object) -> None:
        assert self.plan is not None
        self.edited.emit(partial(change, self.plan.id, *arguments))

    def _family(self) -> tuple[Node, Node, int] | None:
        """The chosen step, its parent, and its place there."""
        if self.plan is None or (step := self.step) is None:
            return None
        parent = self.plan.parent_of(step)
        return step, parent, parent.steps.index(step)

    def _add(self) -> None:
        if text := self.new_step.text().strip():
            self._edit(self._plans.add, text)
            self.new_step.clear()

    def _shift(self, by: int) -> None:
        if family := self._family():
            step, parent, place = family
            if 0 <= place + by < len(parent.steps):
                self._edit(self._plans.move, step.id, place + by)

    def _indent(self) -> None:
        if (family := self._family()) and family[2] > 0:
            step, parent, place = family
            above = parent.steps[place - 1]
            self._edit(self._plans.move, step.id, len(above.steps), above.id)

    def _outdent(self) -> None:
        if self.plan and (family := self._family()) and family[1] is not self.plan.root:
            step, parent, _ = family
            outer = self.plan.parent_of(parent)
            self._edit(self._plans.move, step.id, outer.steps.index(parent) + 1, outer.id)

    def _remove(self) -> None:
        if (step := self.step) is None:
            return
        remove = partial(self._edit, self._plans.remove, step.id)
        if step.steps:
            question = self.tr("Remove this step and those under it?")
            confirm(self, question, step.text[:300], self.tr("Remove"), remove)
        else:
            remove()

    def _open_task(self) -> None:
        if (step := self.step) and step.run_id:
            self.task_wanted.emit(step.run_id)
