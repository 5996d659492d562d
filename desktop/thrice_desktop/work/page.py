"""The Work page: the composer, one task, or one plan."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.events import Event
from thrice.plans.tree import Plan
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.page import Page
from thrice_desktop.state import Draft, Queued, StateFile
from thrice_desktop.widgets import Banner
from thrice_desktop.widgets.focus import tab_in_reading_order, take_focus
from thrice_desktop.work.runs.launching import Launch, draft_of, start_draft, whole_text
from thrice_desktop.work.runs.running import RunningTasks
from thrice_desktop.work.runs.starting import Starter
from thrice_desktop.work.runs.unsent import Unsent
from thrice_desktop.work.start.view import StartView
from thrice_desktop.work.thread.turn_history import Thread, thread_of

if TYPE_CHECKING:
    from thrice_desktop.plans.view import PlanView
    from thrice_desktop.work.task.view import TaskView


class WorkPage(Page):
    tasks_changed = Signal()
    task_shown = Signal(str)  # empty for the composer or a plan
    task_ended = Signal(object, object)  # its `RunStarted` and its `RunFinished`
    input_wanted = Signal(object, object)  # its `RunStarted` and the `InputRequested`
    speed_measured = Signal(float)
    setup_wanted = Signal()
    memory_wanted = Signal(str)
    edit_wanted = Signal(object, object)  # a folder and a draft
    draft_sent = Signal(object)  # its folder

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self.running = running = RunningTasks(self, thrice, bridge, self._new_view)
        self.start = StartView(thrice, bridge, running.queue)
        self.task: TaskView | None = None
        self.plan: PlanView | None = None
        self._unsent = Unsent(self, running.queue)
        self._starter = Starter(running, bridge)
        self._views: list[TaskView] = []
        self._opening: str | None = None  # the run that is being read, to be shown
        self._editing: Queued | None = None
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.start)
        self.start.composer.sent.connect(self._send)
        self.start.composer.loaded.connect(self._leave_queue)
        self.start.plans.chosen.connect(self.open_plan)
        self.start.jobs.launch_wanted.connect(partial(self._starter.launch, self.start.banner))
        self.start.queue.start_wanted.connect(self._start_queued)
        self.start.queue.edit_wanted.connect(self._edit_queued)
        self._starter.begun.connect(self._begun)
        self._starter.setup_wanted.connect(self.setup_wanted)
        running.changed.connect(self._show_busy)
        running.changed.connect(self._release)
        running.speed_measured.connect(self.speed_measured)
        running.task_ended.connect(self.task_ended)
        running.task_ended.connect(self._refresh_thread)
        running.input_wanted.connect(self.input_wanted)
        self.tasks_changed.connect(self._refresh_plan)

    @property
    def busy(self) -> bool:
        return bool(self.running.tasks)

    @property
    def asking(self) -> set[str]:
        """The runs that wait for an approval or an answer."""
        return {task.run_id for task in self.running.tasks if task.approval.request}

    def keep_in(self, stored: StateFile) -> None:
        """From now on the queue and unsent replies outlive the window."""
        self._unsent.keep_in(stored)

    def refresh(self) -> None:
        self.start.refresh()

    def new_task(self) -> None:
        self._show(self.start)
        self.start.refresh()
        self.start.composer.focus()

    def open_task(self, run_id: str) -> None:
        for task in reversed(self._views):  # a resumed run's new view comes after its old one
            if task.run_id == run_id:
                self._show(task)
                task.catch_up()
                task.refresh_thread()
                return
        self._load(run_id)

    def open_plan(self, plan_id: str) -> None:
        if plan := self._show_plan(plan_id):
            plan.open(plan_id)

    def stop(self) -> None:
        if self.plan and self.plan.job and self.plan.isVisible():
            self.plan.stop()
            return
        for task in [self.task] if self.task in self.running.tasks else self.running.tasks:
            task.stop()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        tab_in_reading_order(self)
        return super().focusNextPrevChild(forwards)

    def _load(self, run_id: str) -> None:
        self._opening, thrice = run_id, self.thrice

        def read() -> tuple[list[Event], Thread]:
            return thrice.events(run_id), thread_of(thrice, run_id)

        self.bridge.call(self, read, self._replay, self._cannot_open, latest="open")

    def _rebuild(self, task: TaskView) -> None:
        if task is self.task and self._opening is None:
            self._load(task.run_id)

    def _replay(self, stored: tuple[list[Event], Thread]) -> None:
        if self._opening:
            task = self._new_view()
            task.take_thread(stored[1])
            task.take(stored[0])
            self._show(task)
            self._unsent.restore(task)

    def _cannot_open(self, error: ThriceError) -> None:
        if self._opening:
            self.new_task()
            title = self.tr("That task cannot be opened")
            self.start.banner.say(title, in_words(error.cause), "muted")
        self.tasks_changed.emit()

    def _send(self) -> None:
        draft, folder = self.start.composer.draft(), self.project.folder
        sent = partial(self._clear_draft, folder, draft)
        if _lacks_a_goal(draft):
            remedy = self.tr("Say in a sentence what you want done.")
            self.start.banner.say(self.tr("The goal is empty."), remedy, "warn")
        elif draft.mode == "plan":
            if plan := self._show_plan(None):
                plan.make(whole_text(draft), folder, draft.memory, sent)
        elif self.busy:
            self.start.banner.hide()
            self.running.queue.add(folder, draft)
            sent()
            self.start.composer.focus()
        else:
            begin = partial(start_draft, self.thrice, draft, folder)
            self._starter.launch(self.start.banner, Launch(begin, sent))

    def _clear_draft(self, folder: Path | None, sent: Draft) -> None:
        """Unless the user has written on since."""
        written = {"mode", "goals", "diff", "files", "done_when"}
        now = self._unsent.draft_in(folder)
        if now.model_dump(include=written) == sent.model_dump(include=written):
            self.draft_sent.emit(folder)

    def _begun(self, task: TaskView, asker: Banner) -> None:
        """It takes the place of the view that asked for it, unless the user has moved on."""
        is_writing = asker is self.start.banner and any(self.start.composer.goals.texts)
        view = self._stack.currentWidget()
        if view and view.isAncestorOf(asker) and not (is_writing or self._opening):
            if self.task and (typed := self.task.reply.unsent):
                self.task.reply.clear()
                task.reply.load(typed)
            self._show(task)
        self._release()
        self._show_busy()

    def _show_busy(self) -> None:
        self.start.composer.set_busy(self.start.banner in self._starter.waiting, self.busy)

    def _new_view(self) -> TaskView:
        from thrice_desktop.work.task.assembly import assemble  # so the start page comes sooner

        task, steering, keeping = assemble(self.thrice, self.bridge)
        self._views.append(task)
        self._stack.addWidget(task)
        self._unsent.watch(task)
        task.changed.connect(self.tasks_changed)
        task.errands.ended.connect(self.tasks_changed)
        task.errands.ended.connect(self._release)
        task.setup_wanted.connect(self.setup_wanted)
        task.task_wanted.connect(self.open_task)
        task.outdated.connect(partial(self._rebuild, task))
        task.dropped.connect(partial(self._take_drop, task))
        task.header.edit.connect(partial(self._edit, task))
        task.header.back_to_plan.connect(partial(self._open_plan_of, task))
        keeping.jobs_wanted.connect(self.new_task)
        steering.launch_wanted.connect(partial(self._starter.launch, task.banner))
        steering.memory_wanted.connect(self.memory_wanted)
        keeping.deleted.connect(partial(self._leave, task))
        return task

    def _leave(self, task: TaskView) -> None:
        if task is self.task:
            self.new_task()

    def _refresh_thread(self) -> None:
        if self.task:
            self.task.refresh_thread()

    def _edit(self, task: TaskView) -> None:
        assert task.started is not None
        self.edit_wanted.emit(task.folder, draft_of(task.started))

    def _start_queued(self, item: Queued) -> None:
        self.running.start_queued(item, partial(self._begun, asker=self.start.banner))

    def _edit_queued(self, item: Queued) -> None:
        self._editing = item
        self.edit_wanted.emit(Path(item.folder) if item.folder else None, item.draft)

    def _leave_queue(self, loaded: Draft) -> None:
        """Only once it is in the composer: the user may first be asked about unsent text."""
        if (item := self._editing) and loaded == item.draft:
            self._editing = None
            self.running.queue.remove(item)

    def _take_drop(self, task: TaskView, paths: list[Path]) -> None:
        if task.end and not any(path.is_dir() for path in paths):
            task.reply.attach(paths)
        else:
            self.new_task()
            self.start.take_paths(paths)

    def _show_plan(self, plan_id: str | None) -> PlanView | None:
        """Returns the view if it is free for this plan, or for a new one."""
        if self.plan is None:
            from thrice_desktop.plans.view import PlanView

            self.plan = plan = PlanView(self.thrice, self.bridge)
            self._stack.addWidget(plan)
            plan.made.connect(self.start.refresh)
            plan.closed.connect(self.new_task)
            plan.task_wanted.connect(self.open_task)
            plan.setup_wanted.connect(self.setup_wanted)
            plan.run_wanted.connect(partial(self._run_plan, plan.banner))
        self._show(self.plan)
        if self.plan.job is None:
            return self.plan
        if self.plan.plan is None or self.plan.plan.id != plan_id:
            remedy = self.tr("Wait for it, or stop it.")
            self.plan.banner.say(self.tr("Another plan is being made"), remedy, "warn")
        return None

    def _open_plan_of(self, task: TaskView) -> None:
        assert task.started is not None
        self.open_plan(str(task.started.request["plan"]))

    def _run_plan(self, banner: Banner, plan: Plan, step: str | None) -> None:
        """With the choices of the plan's own project, which need not be the open one."""
        own, here = Path(plan.folder) if plan.folder else None, self.project.folder
        draft = self._unsent.draft_in(here if here and here.resolve() == own else own)
        chosen = draft.model_dump(include={"quick", "approval", "protect"})
        run = partial(self.thrice.plans.run, plan.id, step, **chosen)
        self._starter.launch(banner, Launch(lambda options: run(**options)))

    def _refresh_plan(self) -> None:
        if self.plan:
            self.plan.refresh()

    def _show(self, view: QWidget) -> None:
        self.task, self._opening = next((each for each in self._views if each is view), None), None
        self._stack.setCurrentWidget(view)
        take_focus(view)  # or Qt hands it to the first button, and a space presses Stop
        self._release()
        self.task_shown.emit(self.task.run_id if self.task else "")

    def _release(self) -> None:
        """A task that is out of sight and at rest can be built again from the journal."""
        for task in [*self._views]:
            is_awaited = task.errands.under_way or task.banner in self._starter.waiting
            if not (task is self.task or task in self.running.tasks or is_awaited):
                self._views.remove(task)
                self._stack.removeWidget(task)
                task.deleteLater()


def _lacks_a_goal(draft: Draft) -> bool:
    """A review needs none, and an agent may have its own."""
    has_its_own = draft.mode == "review" or (draft.agent and draft.mode != "plan")
    return not (has_its_own or whole_text(draft))
