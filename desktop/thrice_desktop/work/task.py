"""One task, built from its events alone, so that a stored run looks as it did live."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QShowEvent

from thrice import events
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge, Job
from thrice_desktop.widgets import (
    Action,
    Banner,
    CodeView,
    Panel,
    column,
    confirm,
    restyle,
)
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.footer import Footer
from thrice_desktop.work.header import TaskHeader
from thrice_desktop.work.launching import ScriptRequest, draft_of
from thrice_desktop.work.live import LiveRow
from thrice_desktop.work.outcome import Halves, OutcomeTabs
from thrice_desktop.work.timeline import Timeline

# Opening any other kind of file might run it.
SAFE_TO_OPEN = {".csv", ".tsv", ".xlsx", ".docx", ".pdf", ".md", ".txt", ".png", ".jpg"}


class TaskView(Panel):
    changed = Signal()  # as the list of tasks sees it
    rerun = Signal(object)  # a draft, to be started in this task's folder
    edit = Signal(object)
    deleted = Signal()
    setup_wanted = Signal()

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__()
        self.thrice, self.bridge = thrice, bridge
        self.job: Job | None = None
        self.started: events.RunStarted | None = None
        self.end: events.RunFinished | None = None
        self.changes: events.Changes = "none"
        self.applied: list[str] = []
        self._latest: events.Event | None = None
        self.header, self.footer, self.banner = TaskHeader(), Footer(), Banner()
        self.timeline, self.live = Timeline(self._show_prompt), LiveRow()
        self.tabs = OutcomeTabs(bridge, lambda memory_id: thrice.memory.get(memory_id))
        self.halves = Halves(self.timeline, self.tabs)
        restyle(self.banner, edge=True)
        self.setLayout(
            column(self.header, (self.halves, 1), self.banner, self.live, self.footer, spacing=0)
        )
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._tick)
        self._connect()

    @property
    def run_id(self) -> str:
        return self.started.run_id if self.started else ""

    @property
    def folder(self) -> Path | None:
        return Path(self.started.folder) if self.started and self.started.folder else None

    def follow(self, job: Job) -> None:
        self.job = job
        self.header.stop_button.show()

    def take(self, batch: Iterable[events.Event | ScriptRequest]) -> None:
        text = ""
        for event in batch:
            if isinstance(event, events.TextStreamed):
                text += event.text
                continue
            self._stream(text)
            text = ""
            if isinstance(event, ScriptRequest):
                self.tabs.approval.ask(event)
            elif self._latest is None or event.seq > self._latest.seq:
                self._take_event(event)
                self._latest = event
        self._stream(text)

    def catch_up(self) -> None:
        """Read what was stored since: a decision, or the work of another process."""
        thrice, run_id = self.thrice, self.run_id
        self.bridge.call(self, lambda: thrice.events(run_id), self.take, self.banner.show_error)

    def stop(self) -> None:
        if self.job and not self.end:
            self.setFocus()
            self.header.stop_button.set(self.tr("Stopping…"))
            self.header.stop_button.setEnabled(False)
            self.job.stop()

    def apply(self) -> None:
        button = self.footer.apply_button
        if button.isVisible() and button.isEnabled():
            thrice, chosen = self.thrice, self.tabs.files.selected
            self._settle(lambda run_id: thrice.apply(run_id, chosen))

    def showEvent(self, event: QShowEvent) -> None:
        if self.end:  # a memory may have been erased meanwhile
            self.tabs.result.refresh()
            self.tabs.sources.refresh()

    def _stream(self, text: str) -> None:
        if text:
            self.tabs.stream.add(text)
            self.live.echo(text)

    def _connect(self) -> None:
        self.header.stop.connect(self.stop)
        self.header.edit.connect(self._edit)
        self.header.delete.connect(self._confirm_deletion)
        self.footer.apply.connect(self.apply)
        self.footer.discard.connect(lambda: self._settle(self.thrice.reject))
        self.footer.undo.connect(lambda: self._settle(self.thrice.undo))
        self.footer.open.connect(self._open)
        self.footer.run_again.connect(self._run_again)
        self.tabs.files.selection_changed.connect(self._show_changes)
        self.tabs.approval.changed.connect(self.changed)

    def _take_event(self, event: events.Event) -> None:
        self.timeline.take(event)
        match event:
            case events.RunStarted():
                self.started = event
                self.header.begin(event)
                self._clock.start()
                self.changed.emit()
            case events.PhaseChanged():
                self.live.enter(event)
            case events.ModelCalled():
                self.tabs.stream.end_reply()
            case events.ContextChosen():
                self.tabs.sources.take(event)
            case events.SuggestionMade() if self.started and self.started.mode == "review":
                self.tabs.result.add_suggestion(event)
            case events.RunFinished():
                self._finish(event)
            case events.ChangesSettled():
                self.changes = event.changes
                if event.changes == "applied":
                    self.applied = sorted({*self.applied, *event.files})
                elif event.changes == "undone":
                    self.applied = []
                self._show_changes()
                self.changed.emit()

    def _finish(self, end: events.RunFinished) -> None:
        assert self.started is not None and self._latest is not None
        self.end, self.changes = end, end.changes
        self.applied = list(end.files) if end.changes == "applied" else []
        self._clock.stop()
        self.live.hide()
        if self.timeline.is_empty:
            self.halves.drop_timeline()
        self.header.finish(end, self._latest.at)
        remedies: dict[str, Action] = {self.tr("Try again"): self._run_again}
        if end.problem:
            remedies |= way_to_setup(end.problem.exit_code, self.setup_wanted.emit)
        self.tabs.result.show_end(end, self.started.mode, remedies, self._run_again)
        self.tabs.sources.add(end.sources)
        self.tabs.finish(end)
        if end.files:
            thrice, run_id = self.thrice, self.run_id
            self.bridge.call(
                self,
                lambda: thrice.changes(run_id),
                self.tabs.files.show_changes,
                lambda error: self.tabs.lose_changes(str(error)),
            )
        self._show_changes()
        self.changed.emit()

    def _show_changes(self) -> None:
        if self.end is None:
            return
        self.tabs.files.set_state(self.changes != "rejected", self.applied, {})
        self.header.show_changes(self.changes, len(self.applied))
        self.footer.show_state(
            self.end, self.changes, len(self.applied), len(self.tabs.files.selected)
        )

    def _tick(self) -> None:
        self.header.tick()
        self.live.tick()
        if self.job is None:
            self.catch_up()

    def _settle(self, decide: Callable[[str], object]) -> None:
        run_id = self.run_id
        self.banner.hide()
        self.setFocus()
        self.footer.setEnabled(False)
        self.bridge.call(self, lambda: decide(run_id), lambda _: self._settled(), self._settled)

    def _settled(self, error: ThriceError | None = None) -> None:
        self.footer.setEnabled(True)
        if error and not self.applied:
            self.banner.show_error(error, {self.tr("Run again"): self._run_again})
        elif error:
            self.banner.show_error(error)
        self.catch_up()

    def _run_again(self) -> None:
        assert self.started is not None
        self.rerun.emit(draft_of(self.started).model_copy(update={"cache": False}))

    def _edit(self) -> None:
        assert self.started is not None
        self.edit.emit(draft_of(self.started))

    def _open(self) -> None:
        """A lone document opens itself. Otherwise the folder does."""
        assert self.folder is not None
        first = self.folder / self.applied[0]
        is_document = (
            first.suffix.lower() in SAFE_TO_OPEN and first.is_file() and not first.is_symlink()
        )
        target = first if len(self.applied) == 1 and is_document else self.folder
        if not QDesktopServices.openUrl(QUrl.fromLocalFile(target)):
            self.banner.say(self.tr("No program here opens it."), str(target), "warn")

    def _confirm_deletion(self) -> None:
        thrice, run_id = self.thrice, self.run_id
        confirm(
            self,
            self.tr("Delete this task?"),
            self.tr(
                "Its history, its pending changes and its Undo go. Your files stay as they are."
            ),
            self.tr("Delete"),
            lambda: self.bridge.call(
                self,
                lambda: thrice.delete_run(run_id),
                lambda _: self.deleted.emit(),
                self.banner.show_error,
            ),
        )

    def _show_prompt(self, prompt_id: int, view: CodeView) -> None:
        thrice, erased = self.thrice, self.tr("Erased, along with a memory that it held.")
        self.bridge.call(view, lambda: thrice.prompt(prompt_id) or erased, view.setPlainText)
