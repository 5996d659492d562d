"""One plan: made by the model, edited by the user, and run in whole or in part."""

from collections import deque
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QGuiApplication

from thrice.app import Thrice
from thrice.errors import Stopped, ThriceError
from thrice.plans.tree import Plan
from thrice.stopping import StopSignal
from thrice_desktop.bridge import Bridge, Job
from thrice_desktop.languages import in_words
from thrice_desktop.plans.parts import PlanHeader, Thinking, ask_for_advice
from thrice_desktop.plans.step_editor import Edit, StepEditor
from thrice_desktop.widgets import (
    STRETCH,
    Action,
    Banner,
    Button,
    Panel,
    Rule,
    column,
    confirm,
    row,
)
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.result.saving import save_as, write_text
from thrice_desktop.work.runs.errands import report


class PlanView(Panel):
    made = Signal()
    closed = Signal()
    run_wanted = Signal(object, object)  # a plan, and one of its steps or None
    task_wanted = Signal(str)
    setup_wanted = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__()
        self._plans, self._bridge = thrice.plans, bridge
        self._edits: deque[Edit] = deque()
        self.job: Job | None = None  # the model's work
        self.header, self.steps = PlanHeader(), StepEditor(thrice.plans)
        self.banner, self.notice, self.thinking = Banner(), Banner(closable=False), Thinking()
        self._expand = Button(self.tr("Break down further"), self._break_down, icon="list-tree")
        self._run_step = Button(self.tr("Run this step"), self._run_chosen)
        self._run_all = Button(self.tr("Run all"), self._run, icon="play", kind="primary")
        buttons = row(
            self._expand, STRETCH, self._run_step, self._run_all, margins=(24, 10, 24, 10)
        )
        self._footer = Panel(column(Rule(), buttons, spacing=0))
        middle = column(
            self.banner, self.notice, (self.steps, 1000), STRETCH, margins=(24, 12, 24, 10)
        )
        self.setLayout(column(self.header, (middle, 1), self.thinking, self._footer, spacing=0))
        self._watching = QTimer(self, interval=2000, singleShot=True)
        self._watching.timeout.connect(self.refresh)
        self.header.copy.connect(self._copy)
        self.header.save.connect(self._save)
        self.header.delete.connect(self._confirm_deletion)
        self.thinking.stop.connect(self.stop)
        self.steps.edited.connect(self._edit)
        self.steps.chosen.connect(self._arrange)
        self.steps.run_wanted.connect(self._run_step.click)
        self.steps.task_wanted.connect(self.task_wanted)

    @property
    def plan(self) -> Plan | None:
        return self.steps.plan

    def make(self, goal: str, folder: Path | None, memory: bool, then: Action) -> None:
        self._empty(goal)
        make = partial(self._plans.make, goal, folder, memory=memory)

        def made(plan: Plan) -> None:
            self._show_plan(plan)
            then()
            self.made.emit()

        def by_hand() -> None:
            self.banner.hide()
            new = partial(self._plans.new, goal, folder)
            self._bridge.call(self, new, made, self.banner.show_error)

        self._think(
            self.tr("Making the plan"),
            lambda stop: make(stop=stop),
            made,
            {self.tr("Write it myself"): by_hand},
        )

    def open(self, plan_id: str) -> None:
        if self.plan is None or self.plan.id != plan_id:
            self._empty("")
        self._edit(partial(self._plans.get, plan_id))

    def refresh(self) -> None:
        """Its steps' states follow their runs."""
        if self.plan is None or not self.isVisible():
            return
        if self.job or self._edits or self.steps.tree.is_in_use:
            self._watching.start()
        else:
            self.open(self.plan.id)

    def stop(self) -> None:
        if self.job:
            self.job.stop()

    def _empty(self, goal: str) -> None:
        self.steps.plan = None
        self.header.show_goal(goal)
        for part in (self.steps, self._footer, self.banner, self.notice):
            part.hide()

    def _edit(self, edit: Edit) -> None:
        """One at a time, so that quick keys keep their order."""
        self._edits.append(edit)
        if len(self._edits) == 1:
            self._make_edit()

    def _make_edit(self) -> None:
        def ended(outcome: Plan | ThriceError) -> None:
            self._edits.popleft()
            if isinstance(outcome, ThriceError):
                self.banner.show_error(outcome)
            if self._edits:
                self._make_edit()
            elif self.steps.tree.is_in_use:
                self._watching.start()
            elif plan := outcome if isinstance(outcome, Plan) else self.plan:
                self._show_plan(plan)

        self._bridge.call(self, self._edits[0], ended, ended)

    def _think(
        self,
        words: str,
        work: Callable[[StopSignal], Plan],
        done: Callable[[Plan], None],
        other_ways: dict[str, Action] | None = None,
    ) -> None:
        def ended(outcome: Plan | ThriceError) -> None:
            self.job = None
            self.thinking.hide()
            self.banner.hide()
            self._arrange()
            if isinstance(outcome, Plan):
                done(outcome)
                if self.hasFocus():
                    self.steps.tree.setFocus()
            elif not isinstance(outcome, Stopped):
                ways: dict[str, Action] = {
                    self.tr("Try again"): partial(self._think, words, work, done, other_ways)
                }
                ways |= way_to_setup(outcome.exit_code, self.setup_wanted.emit)
                report(self._bridge, self.banner, outcome, ways | (other_ways or {}))
            elif self.plan is None:
                self.closed.emit()

        self.banner.hide()
        self.setFocus()
        self.thinking.begin(words)
        self.job = self._bridge.start(self, lambda _, stop: work(stop), ended, ended, label=words)
        self._arrange()

    def _show_plan(self, plan: Plan) -> None:
        self.header.show_plan(plan)
        self.steps.show()
        self.steps.show_plan(plan)
        self.notice.hide()
        if plan.root.state == "running":
            self._watching.start()
        elif failed := plan.failed_step:
            replan: dict[str, Action] = {self.tr("New plan for the rest…"): self._offer_new_plan}
            title = self.tr("This step failed: {0}").format(failed.text[:200])
            self.notice.say(title, in_words(failed.answer)[:200], "bad", replan)
        elif waiting := next((leaf.run_id for leaf in plan.root.leaves() if leaf.unapplied), None):
            self.notice.say(
                self.tr("Changes from this plan wait for you"),
                self.tr("Apply them, so that the next steps can build on them."),
                actions={self.tr("Show the changes"): partial(self.task_wanted.emit, waiting)},
            )

    def _arrange(self) -> None:
        plan, step = self.plan, self.steps.step
        for part in (self.steps, self.notice, self.header):
            part.setEnabled(self.job is None or plan is None)
        self._footer.setVisible(plan is not None and self.job is None)
        if plan:
            is_idle = plan.root.state != "running"
            self._run_step.setEnabled(is_idle and step is not None and step.state != "done")
            self._run_all.setEnabled(is_idle and plan.root.state != "done")
            self._expand.setEnabled(is_idle)

    def _break_down(self) -> None:
        assert self.plan is not None
        expand = partial(self._plans.expand, self.plan.id, self.steps.tree.current_id)
        self._think(self.tr("Breaking it down"), lambda stop: expand(stop=stop), self._show_plan)

    def _offer_new_plan(self) -> None:
        assert self.plan is not None
        replan, words = partial(self._plans.replan, self.plan.id), self.tr("Making a new plan")
        ask_for_advice(
            self,
            lambda advice: self._think(
                words, lambda stop: replan(advice, stop=stop), self._show_plan
            ),
        )

    def _run(self, step: str | None = None) -> None:
        assert self.plan is not None
        self.run_wanted.emit(self.plan, step)

    def _run_chosen(self) -> None:
        self._run(self.steps.tree.current_id)

    def _copy(self) -> None:
        assert self.plan is not None
        QGuiApplication.clipboard().setText(self.plan.markdown())
        self.banner.say(self.tr("Copied"), tone="good")

    def _save(self) -> None:
        assert self.plan is not None
        write = partial(write_text, text=self.plan.markdown())
        save_as(self, self._bridge, self.banner, self.plan.goal, ".md", write)

    def _confirm_deletion(self) -> None:
        assert self.plan is not None
        delete = partial(self._plans.delete, self.plan.id)

        def deleted(_: object) -> None:
            self._empty("")
            self.closed.emit()

        confirm(
            self,
            self.tr("Delete this plan?"),
            self.tr("Its tasks and your files stay as they are."),
            self.tr("Delete"),
            partial(self._bridge.call, self, delete, deleted, self.banner.show_error),
        )
