"""The Work page: the composer, one task, or one plan."""

from dataclasses import replace
from functools import partial
from pathlib import Path

import shiboken6
from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedLayout, QWidget

from thrice.agent.learning.teacher import Correction
from thrice.app import Thrice
from thrice.errors import FolderTooLarge, ThriceError
from thrice.events import Event
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.page import Page
from thrice_desktop.plans.view import PlanView
from thrice_desktop.state import Queued, StateFile
from thrice_desktop.widgets import SPINNER, Action, Banner
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.focus import tab_in_reading_order
from thrice_desktop.work.keeping import Keeping
from thrice_desktop.work.launching import Launch, draft_of, start_draft
from thrice_desktop.work.running import RunningTasks
from thrice_desktop.work.start import StartView
from thrice_desktop.work.steering import Steering
from thrice_desktop.work.task import TaskView
from thrice_desktop.work.unsent import Unsent

PATIENCE_MILLISECONDS = 600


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
        self._beginning: set[Banner] = set()
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.start)
        self.start.composer.sent.connect(self._send)
        self.start.plans.chosen.connect(self.open_plan)
        self.start.jobs.launch_wanted.connect(partial(self._launch, self.start.banner))
        self.start.queue.start_wanted.connect(lambda item: running.start_queued(item, self._show))
        self.start.queue.edit_wanted.connect(self._edit_queued)
        running.changed.connect(self._show_busy)
        running.released.connect(self._release)
        running.corrected.connect(self._show_correction)
        running.speed_measured.connect(self.speed_measured)
        running.task_ended.connect(self.task_ended)
        running.input_wanted.connect(self.input_wanted)
        self.tasks_changed.connect(self._refresh_plan)

    @property
    def busy(self) -> bool:
        return bool(self.running.tasks)

    @property
    def asking(self) -> set[str]:
        """The runs that wait for an approval or an answer."""
        return {task.run_id for task in self.running.tasks if task.tabs.approval.request}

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
        for task in filter(None, [*self.running.tasks, self.task]):
            if task.run_id == run_id:
                self._show(task)
                task.catch_up()
                return
        self._load(run_id)

    def open_plan(self, plan_id: str) -> None:
        plan = self._show_plan()
        if plan.job is None:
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
        read = partial(self.thrice.events, run_id)
        self.bridge.call(self, read, self._replay, self._cannot_open, latest="open")

    def _rebuild(self, task: TaskView) -> None:
        if task is self.task:
            self._load(task.run_id)

    def _replay(self, stored: list[Event]) -> None:
        task = self._new_view()
        task.take(stored)
        self._show(task)
        self._unsent.restore(task)

    def _cannot_open(self, error: ThriceError) -> None:
        self.new_task()
        self.start.banner.say(self.tr("That task cannot be opened"), in_words(error.cause), "muted")
        self.tasks_changed.emit()

    def _send(self) -> None:
        draft, folder = self.start.composer.draft(), self.project.folder
        sent = partial(self.draft_sent.emit, folder)
        if not (draft.mode == "review" or draft.agent or "".join(draft.goals).strip()):
            remedy = self.tr("Say in a sentence what you want done.")
            self.start.banner.say(self.tr("The goal is empty."), remedy, "warn")
        elif draft.mode == "plan":
            if (plan := self._show_plan()).job is None:
                plan.make(draft.goals[0], folder)
        elif self.busy:
            self.start.banner.hide()
            self.running.queue.add(folder, draft)
            sent()
            self.start.composer.focus()
        else:
            begin = partial(start_draft, self.thrice, draft, folder)
            self._launch(self.start.banner, Launch(begin, sent))

    def _launch(self, banner: Banner, launch: Launch) -> None:
        """The page stays as it is until the run has begun, so a refusal shows on `banner`."""
        if banner in self._beginning:
            return

        def begun(task: TaskView) -> None:
            self._beginning.discard(banner)
            if shiboken6.isValid(banner):
                banner.hide()
                if launch.begun:
                    launch.begun()
            self._show(task)
            self._show_busy()

        def refused(error: ThriceError) -> None:
            self._beginning.discard(banner)
            shown = banner if shiboken6.isValid(banner) else self.start.banner
            if isinstance(error, FolderTooLarge):
                consent: Action = partial(self._launch, shown, replace(launch, allow_large=True))
                shown.say(
                    in_words(error.cause),
                    in_words(error.remedy),
                    "warn",
                    {self.tr("Copy it anyway"): consent},
                )
            else:
                shown.show_error(error, way_to_setup(error.exit_code, self.setup_wanted.emit))

        def still_beginning() -> None:
            if banner in self._beginning:
                banner.say(self.tr("Getting ready…"), tone="muted", icon=SPINNER)

        banner.hide()
        self._beginning.add(banner)
        QTimer.singleShot(PATIENCE_MILLISECONDS, banner, still_beginning)
        self.running.launch(launch, begun, refused)

    def _show_busy(self) -> None:
        self.start.composer.set_busy(self.start.banner in self._beginning, self.busy)

    def _new_view(self) -> TaskView:
        task = TaskView(self.thrice, self.bridge)
        steering, keeping = Steering(task), Keeping(task)
        self._stack.addWidget(task)
        self._unsent.watch(task)
        task.changed.connect(self.tasks_changed)
        task.setup_wanted.connect(self.setup_wanted)
        task.task_wanted.connect(self.open_task)
        task.outdated.connect(partial(self._rebuild, task))
        task.dropped.connect(self._start_with)
        task.header.edit.connect(partial(self._edit, task))
        task.header.back_to_plan.connect(partial(self._open_plan_of, task))
        task.footer.new_task.connect(self.new_task)
        steering.launch_wanted.connect(partial(self._launch, task.banner))
        steering.memory_wanted.connect(self.memory_wanted)
        keeping.deleted.connect(task.reply.finish)
        keeping.deleted.connect(self.new_task)
        keeping.deleted.connect(self.tasks_changed)
        return task

    def _show_correction(self, task: TaskView, correction: Correction) -> None:
        for steering in task.findChildren(Steering):
            steering.show_correction(correction)

    def _edit(self, task: TaskView) -> None:
        assert task.started is not None
        self.edit_wanted.emit(task.folder, draft_of(task.started))

    def _edit_queued(self, item: Queued) -> None:
        self.edit_wanted.emit(Path(item.folder) if item.folder else None, item.draft)
        if self.start.composer.draft().goals == item.draft.goals:  # else it is being asked about
            self.running.queue.remove(item)

    def _start_with(self, paths: list[Path]) -> None:
        self.new_task()
        self.start.take_paths(paths)

    def _show_plan(self) -> PlanView:
        if self.plan is None:
            self.plan = plan = PlanView(self.thrice, self.bridge)
            self._stack.addWidget(plan)
            plan.made.connect(self.draft_sent)
            plan.closed.connect(self.new_task)
            plan.task_wanted.connect(self.open_task)
            plan.setup_wanted.connect(self.setup_wanted)
            plan.run_wanted.connect(partial(self._run_plan, plan.banner))
        self._show(self.plan)
        return self.plan

    def _open_plan_of(self, task: TaskView) -> None:
        assert task.started is not None
        self.open_plan(str(task.started.request["plan"]))

    def _run_plan(self, banner: Banner, plan_id: str, step: str | None) -> None:
        chosen = self.start.composer.draft().model_dump(include={"quick", "approval", "protect"})
        run = partial(self.thrice.plans.run, plan_id, step, **chosen)
        self._launch(banner, Launch(lambda options: run(**options)))

    def _refresh_plan(self) -> None:
        if self.plan:
            self.plan.refresh()

    def _show(self, view: QWidget) -> None:
        earlier, self.task = self.task, view if isinstance(view, TaskView) else None
        self._stack.setCurrentWidget(view)
        view.setFocus()  # or Qt hands it to the first button, and a space presses Stop
        if earlier:
            self._release(earlier)
        self.task_shown.emit(self.task.run_id if self.task else "")

    def _release(self, task: TaskView) -> None:
        """A task that neither runs nor is shown can be built again from the journal."""
        if task is not self.task and task not in self.running.tasks:
            self._stack.removeWidget(task)
            task.deleteLater()
