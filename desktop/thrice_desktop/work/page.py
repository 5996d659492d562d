"""The Work page: the composer, or one task."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedLayout

from thrice.agent.request import RunRequest
from thrice.app import Thrice
from thrice.errors import FolderTooLarge, ThriceError
from thrice.events import Event, ModelCalled, Source
from thrice_desktop.bridge import Bridge
from thrice_desktop.library import PassageDialog
from thrice_desktop.page import Page
from thrice_desktop.state import Draft
from thrice_desktop.widgets import Action, Banner
from thrice_desktop.work.launching import Begin, ScriptRequest, follow, start_draft
from thrice_desktop.work.start import StartView
from thrice_desktop.work.task import TaskView


class WorkPage(Page):
    tasks_changed = Signal()
    task_shown = Signal(str)  # empty for the composer
    speed_measured = Signal(float)
    setup_wanted = Signal()
    edit_wanted = Signal(object, object)  # a folder and a draft
    draft_sent = Signal(object)  # its folder

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__(thrice, bridge)
        self.start = StartView(thrice, bridge)
        self.task: TaskView | None = None
        self._running: list[TaskView] = []
        self._stack = QStackedLayout(self)
        self._stack.addWidget(self.start)
        self.start.composer.sent.connect(self._send)

    @property
    def asking(self) -> set[str]:
        """The runs that wait for a script's approval."""
        return {task.run_id for task in self._running if task.tabs.approval.request}

    def new_task(self) -> None:
        self._show(None)
        self.start.composer.focus()

    def open_task(self, run_id: str) -> None:
        for task in filter(None, [self.task, *self._running]):
            if task.run_id == run_id:
                self._show(task)
                task.catch_up()
                return
        thrice = self.thrice
        self.bridge.call(
            self, lambda: thrice.events(run_id), self._replay, self._cannot_open, latest="open"
        )

    def stop(self) -> None:
        for task in [self.task] if self.task in self._running else self._running:
            task.stop()

    def _replay(self, stored: list[Event]) -> None:
        task = self._new_view()
        task.take(stored)
        self._show(task)

    def _cannot_open(self, error: ThriceError) -> None:
        self.new_task()
        self.start.banner.say(self.tr("That task cannot be opened"), error.cause, "muted")
        self.tasks_changed.emit()

    def _send(self) -> None:
        folder = self.project.folder
        self._start_draft(
            self.start.composer.draft(),
            folder,
            self.start.banner,
            partial(self.draft_sent.emit, folder),
        )

    def _start_draft(
        self,
        draft: Draft,
        folder: Path | None,
        banner: Banner,
        begun: Action | None = None,
        allow_large: bool = False,
    ) -> None:
        begin = partial(start_draft, self.thrice, draft, folder, allow_large)
        self._launch(
            begin, banner, begun, partial(self._start_draft, draft, folder, banner, begun, True)
        )

    def _launch(
        self,
        begin: Begin,
        banner: Banner,
        begun: Action | None = None,
        consent: Action | None = None,
    ) -> None:
        """The page stays as it is until the run has begun, so a refusal shows on `banner`."""
        if any(task.started is None for task in self._running):
            return
        task = self._new_view()
        self._running.append(task)
        banner.hide()
        self.start.composer.set_busy(True)

        def take(batch: list[Event | ScriptRequest]) -> None:
            is_first = task.started is None
            task.take(batch)
            if is_first and task.started:
                self.start.composer.set_busy(False)
                self._show(task)
                if begun:
                    begun()
            for event in batch:
                if isinstance(event, ModelCalled) and event.tokens_per_second:
                    self.speed_measured.emit(event.tokens_per_second)

        def ended(error: ThriceError | None) -> None:
            self._running.remove(task)
            if task.started is None:
                self.start.composer.set_busy(False)
            if error:
                shown = task.banner if task.started else banner
                may_consent = consent and isinstance(error, FolderTooLarge)
                actions = {self.tr("Copy it anyway"): consent} if consent and may_consent else None
                shown.say(error.cause, error.remedy, "warn" if actions else "bad", actions)
            self._release(task)

        task.follow(self.bridge.start(self, partial(follow, begin), ended, ended, take))

    def _new_view(self) -> TaskView:
        task = TaskView(self.thrice, self.bridge)
        self._stack.addWidget(task)
        task.changed.connect(self.tasks_changed)
        task.setup_wanted.connect(self.setup_wanted)
        task.deleted.connect(self.new_task)
        task.deleted.connect(self.tasks_changed)
        task.rerun.connect(lambda draft: self._start_draft(draft, task.folder, task.banner))
        task.edit.connect(lambda draft: self.edit_wanted.emit(task.folder, draft))
        task.footer.new_task.connect(self.new_task)
        task.footer.keep_trying.connect(lambda: self._keep_trying(task))
        for citations in (
            task.tabs.result.citations,
            task.tabs.sources.files,
            task.tabs.sources.memories,
        ):
            citations.opened.connect(lambda source: self._open_source(source, task))
        return task

    def _keep_trying(self, task: TaskView) -> None:
        thrice, run_id = self.thrice, task.run_id
        self._launch(lambda approve: thrice.keep_trying(run_id, approve=approve), task.banner)

    def _open_source(self, source: Source, task: TaskView) -> None:
        assert task.started is not None
        # A file from outside the folder is cited under its name in the scratch copy.
        attached = RunRequest.model_validate(task.started.request).attachments
        if source.path in attached:
            source = source.model_copy(update={"path": str(attached[source.path])})
        PassageDialog(self, self.thrice, self.bridge, source, task.folder).open()

    def _show(self, task: TaskView | None) -> None:
        earlier, self.task = self.task, task
        self._stack.setCurrentWidget(task or self.start)
        if task:
            task.setFocus()  # or Qt hands it to the first button, and a space presses Stop
        if earlier:
            self._release(earlier)
        self.task_shown.emit(task.run_id if task else "")

    def _release(self, task: TaskView) -> None:
        """A task that neither runs nor is shown can be built again from the journal."""
        if task is not self.task and task not in self._running:
            self._stack.removeWidget(task)
            task.deleteLater()
