"""One task, built from its events alone, so that a stored run looks as it did live."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent

from thrice import events
from thrice.agent.runs.run import Run
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge, Job
from thrice_desktop.state import Reply
from thrice_desktop.widgets import Action, Banner, CodeView, column, restyle
from thrice_desktop.widgets.dropping import DropArea
from thrice_desktop.widgets.focus import take_focus
from thrice_desktop.wording import way_to_setup
from thrice_desktop.work.result.tabs import Halves, OutcomeTabs
from thrice_desktop.work.runs.errands import Errands
from thrice_desktop.work.task.footer import Footer, Standing
from thrice_desktop.work.task.header import TaskHeader
from thrice_desktop.work.task.settling import Settling
from thrice_desktop.work.thread.live import LiveRow
from thrice_desktop.work.thread.reply import ReplyBox
from thrice_desktop.work.thread.timeline import Timeline


class TaskView(DropArea):
    changed = Signal()  # as the list of tasks sees it
    outdated = Signal()  # it was resumed elsewhere, and must be built anew
    setup_wanted = Signal()
    task_wanted = Signal(str)

    def __init__(self, thrice: Thrice, bridge: Bridge) -> None:
        super().__init__()
        self.thrice, self.bridge = thrice, bridge
        self.job: Job | None = None
        self.run: Run | None = None  # only where this window started it
        self.started: events.RunStarted | None = None
        self.end: events.RunFinished | None = None
        self._latest: events.Event | None = None
        self.header, self.footer, self.banner = TaskHeader(), Footer(), Banner()
        self.timeline, self.live, self.reply = Timeline(self._show_prompt), LiveRow(), ReplyBox()
        self.tabs = OutcomeTabs(bridge, lambda memory_id: thrice.memory.get(memory_id))
        self.halves = Halves(self.timeline, self.tabs)
        self.errands = Errands(self, bridge, self.banner)
        self.settling = Settling(self, thrice, bridge, self.tabs, self.footer, self.errands)
        restyle(self.banner, edge=True)
        below = (self.banner, self.live, self.reply, self.footer)
        self.setLayout(column(self.header, (self.halves, 1), *below, spacing=0))
        self.announce_drops(self.tr("Drop to start a new task with this"), self.halves)
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._tick)
        self._scoring = QTimer(self, singleShot=True)
        self._scoring.timeout.connect(self._score)
        self.header.stop.connect(self.stop)
        self.settling.deciding.connect(self._await_decision)
        self.settling.decided.connect(self.catch_up)
        self.settling.shown.connect(self._show_changes)
        self.tabs.approval.changed.connect(self._show_waiting)
        self.reply.changed.connect(self._show_footer)

    @property
    def run_id(self) -> str:
        return self.started.run_id if self.started else ""

    @property
    def folder(self) -> Path | None:
        return Path(self.started.folder) if self.started and self.started.folder else None

    @property
    def changes(self) -> events.Changes:
        return self.settling.changes

    @property
    def unsent(self) -> Reply | None:
        """What is typed in the reply box or, failing that, on the approval card."""
        answer = self.tabs.approval.unsent
        return self.reply.unsent or (Reply(purpose="message", text=answer) if answer else None)

    def follow(self, job: Job) -> None:
        self.job = job
        self.header.stop_button.show()
        self.live.message_button.show()

    def take(self, batch: Iterable[events.Event]) -> None:
        text = ""
        for event in batch:
            if isinstance(event, events.TextStreamed):
                text += event.text
                continue
            self._stream(text)
            text = ""
            if self._latest is None or event.seq > self._latest.seq:
                self._take_event(event)
                self._latest = event
        self._stream(text)

    def catch_up(self) -> None:
        """Read what was stored since: a decision, or the work of another process."""
        thrice, run_id, end = self.thrice, self.run_id, self.end

        def take(stored: list[events.Event]) -> None:
            if end and not any(each.type == end.type and each.at == end.at for each in stored):
                self.outdated.emit()
            else:
                self.take(stored)

        self.bridge.call(self, lambda: thrice.events(run_id), take, self.banner.show_error)

    def stop(self) -> None:
        if self.job and not self.end:
            take_focus(self)
            self.header.stop_button.set(self.tr("Stopping…"))
            self.header.stop_button.setEnabled(False)
            self.job.stop()

    def break_off(self, error: ThriceError) -> None:
        """The run's thread failed, perhaps before it could store its end."""
        self.job = None
        if self.end is None:
            self._clock.stop()
            self.tabs.approval.withdraw()
            self.live.hide()
            self.timeline.end_goals("failed")
            self.header.show_end("failed")
        self.errands.report(error)

    def apply(self) -> None:
        self.settling.apply()

    def showEvent(self, event: QShowEvent) -> None:
        if self.end:  # a memory may have been erased meanwhile
            self.tabs.result.refresh()
            self.tabs.sources.refresh()

    def _stream(self, text: str) -> None:
        if text:
            self.tabs.stream.add(text)
            self.live.echo(text)

    def _take_event(self, event: events.Event) -> None:
        self.timeline.take(event)
        match event:
            case events.RunStarted():
                self.started = event
                self.header.begin(event)
                self._clock.start()
                self.changed.emit()
            case events.RunResumed():
                self.header.resume(event)
                self.tabs.approval.withdraw()
                self.live.restart()
            case events.PhaseChanged():
                self.live.enter(event)
            case events.ModelCalled():
                self.tabs.stream.end_reply()
                if event.purpose == "route":  # a code word, which tells the user nothing
                    self.tabs.stream.clear()
            case events.ContextChosen():
                self.tabs.sources.take(event)
            case events.SuggestionMade() if self.started and self.started.mode == "review":
                self.tabs.result.add_suggestion(event)
            case events.InputRequested():
                self.tabs.approval.ask(event, answerable=self.job is not None)
            case events.InputGiven():
                self.tabs.approval.withdraw()
            case events.RunFinished():
                self._finish(event)
            case events.ChangesSettled():
                self.settling.take(event)
                self._show_standing()
            case events.FeedbackGiven():
                self._take_feedback(event)

    def _finish(self, end: events.RunFinished) -> None:
        assert self.started is not None and self._latest is not None
        self.end = end
        answer = "" if self.reply.unsent else self.tabs.approval.unsent
        self._clock.stop()
        self.live.hide()
        if self.timeline.is_empty:
            self.halves.drop_timeline()
        again = self.footer.run_again.emit
        remedies: dict[str, Action] = {self.tr("Try again"): again}
        if end.problem:
            remedies |= way_to_setup(end.problem.exit_code, self.setup_wanted.emit)
        self.tabs.result.show_end(end, self.started.mode, remedies, again)
        self.tabs.sources.add(end.sources)
        self.tabs.finish(end)
        self.header.finish(end, self._latest.at)
        if answer or not self.reply.isHidden():  # too late for this run to hear
            self.reply.open("follow_up", answer or None)
        self.settling.begin(end)
        self._show_standing()

    def _take_feedback(self, feedback: events.FeedbackGiven) -> None:
        if feedback.kind != "correction":
            self.header.show_rating(feedback.kind == "up")
        elif redone := feedback.redone_as:
            show: Action = partial(self.task_wanted.emit, redone)
            actions = {self.tr("Show the new version"): show}
            self.banner.say(self.tr("You asked for changes"), "", "muted", actions, "pencil")
        self._scoring.start()

    def _await_decision(self) -> None:
        self.banner.hide()
        self.setFocus()  # the footer is about to be disabled

    def _show_standing(self) -> None:
        self._show_footer()
        self._scoring.start()
        self.changed.emit()

    def _show_changes(self, standing: Standing) -> None:
        self.header.show_changes(standing.changes, standing.applied, standing.waiting)

    def _show_footer(self) -> None:
        self.footer.setVisible(self.end is not None and self.reply.isHidden())

    def _show_waiting(self) -> None:
        if self.end is None:
            waiting = self.tabs.approval.request is not None
            self.header.show_waiting(waiting)
            self.live.setVisible(not waiting)
            self.changed.emit()

    def _score(self) -> None:
        if (end := self.end) and not end.can_resume:
            reflection, card = self.thrice.reflection, self.tabs.result.score
            self.bridge.call(
                card,
                lambda: reflection.score(end.run_id),
                lambda score: card.show_score(score, end),
                lambda _: card.hide(),
                latest="score",
            )

    def _tick(self) -> None:
        self.header.tick()
        self.live.tick()
        if self.job is None:
            self.catch_up()

    def _show_prompt(self, prompt_id: int, view: CodeView) -> None:
        thrice, erased = self.thrice, self.tr("Erased, along with a memory that it held.")
        self.bridge.call(view, lambda: thrice.prompt(prompt_id) or erased, view.setPlainText)
