"""One task, built from its events alone, so that a stored run looks as it did live."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent

from thrice import events
from thrice.agent.goal.goal import is_question
from thrice.agent.runs.run import Run
from thrice.agent.strategies.reply import REPLY
from thrice.agent.strategies.write import WRITE
from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice_desktop.bridge import Bridge, Job
from thrice_desktop.widgets import STRETCH, Banner, CodeView, Following, Panel, column, restyle
from thrice_desktop.widgets.dropping import DropArea
from thrice_desktop.widgets.focus import take_focus
from thrice_desktop.widgets.markdown import Grid, split_tables
from thrice_desktop.wording import has_result, way_to_setup
from thrice_desktop.work.result.tabs import OutcomeTabs
from thrice_desktop.work.runs.errands import Errands
from thrice_desktop.work.task.footer import Footer, Standing
from thrice_desktop.work.task.halves import Halves
from thrice_desktop.work.task.header import TaskHeader
from thrice_desktop.work.task.settling import Settling
from thrice_desktop.work.thread.approval import ApprovalCard
from thrice_desktop.work.thread.ending import Ending
from thrice_desktop.work.thread.live import LiveRow
from thrice_desktop.work.thread.other_turns import Said, Turns
from thrice_desktop.work.thread.reply_box import ReplyBox
from thrice_desktop.work.thread.sentences import confidence_sentence, said_by_user
from thrice_desktop.work.thread.timeline import Timeline
from thrice_desktop.work.thread.turn_history import Thread, thread_of


class TaskView(DropArea):
    """One run in full, between the other turns of its thread."""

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
        self.is_replaced = False  # it is stopped for the sake of another run
        self._latest: events.Event | None = None
        self._turns = Thread()
        self._prose, self._approach = "", ""
        self.header, self.footer, self.banner = TaskHeader(), Footer(), Banner()
        self.timeline, self.ending = Timeline(self._show_prompt), Ending()
        self.live, self.reply = LiveRow(), ReplyBox()
        self.approval = ApprovalCard(self.reply.words)
        self.tabs = OutcomeTabs(bridge, lambda memory_id: thrice.memory.get(memory_id))
        self.errands = Errands(self, bridge, self.banner)
        self.settling = Settling(self, thrice, bridge, self.tabs, self.footer, self.errands)
        self._lay_out()
        self._clock = QTimer(self, interval=1000)
        self._clock.timeout.connect(self._tick)
        self.header.stop.connect(self.stop)
        self.settling.deciding.connect(self._await_decision)
        self.settling.decided.connect(self.catch_up)
        self.settling.shown.connect(self._show_changes)
        self.approval.changed.connect(self._show_waiting)

    def _lay_out(self) -> None:
        self._earlier, self._later = Turns(), Turns()
        self._own = column(self.timeline, self.ending, spacing=10)
        turns = (self._earlier, self._own, self._later, STRETCH)
        self._thread = Following(column(*turns, spacing=18, margins=(0, 14, 10, 10)))
        dock = Panel(column(self.approval, self.live, self.reply, margins=(0, 6, 10, 12)))
        self.halves = Halves(self._thread, dock, self.tabs, self.footer)
        restyle(self.banner, edge=True)
        self.setLayout(column(self.header, self.banner, (self.halves, 1), spacing=0))
        self.setFocusProxy(self.reply.words)
        self._earlier.opened.connect(self.task_wanted)
        self._later.opened.connect(self.task_wanted)

    @property
    def run_id(self) -> str:
        return self.started.run_id if self.started else ""

    @property
    def folder(self) -> Path | None:
        return Path(self.started.folder) if self.started and self.started.folder else None

    @property
    def changes(self) -> events.Changes:
        return self.settling.changes

    def follow(self, job: Job) -> None:
        self.job = job
        self.header.stop_button.show()

    def take_thread(self, thread: Thread) -> None:
        self._turns = thread
        self._earlier.show_turns(thread.earlier)
        self._later.show_turns(thread.later)
        if any(turn.changes == "applied" for turn in (*thread.earlier, *thread.later)):
            self.header.unchanged = self.tr("This turn changed no file of yours")

    def take(self, batch: Iterable[events.Event]) -> None:
        text = ""
        for event in batch:
            if isinstance(event, events.TextStreamed) or not self._has(event):
                self._thread.expect_more()
            if isinstance(event, events.TextStreamed):
                text += event.text
                continue
            self._stream(text)
            text = ""
            if not self._has(event):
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

    def refresh_thread(self) -> None:
        """Its other turns may have ended, or been decided on."""

        def take(thread: Thread) -> None:
            if thread != self._turns:
                self.take_thread(thread)

        read = partial(thread_of, self.thrice, self.run_id)
        self.bridge.call(self, read, take, lambda _: None, latest="thread")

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
            self.approval.withdraw()
            self.live.hide()
            self.timeline.end_goals("failed")
            self.header.show_end("failed")
            self.reply.expect(self.tr("Reply…"), takes_files=True)
        self.errands.report(error)

    def apply(self) -> None:
        self.settling.apply()

    def showEvent(self, event: QShowEvent) -> None:
        if self.end:  # a memory may have been erased meanwhile
            self.tabs.result.refresh()
            self.tabs.sources.refresh()

    def _has(self, event: events.Event) -> bool:
        return self._latest is not None and event.seq <= self._latest.seq

    def _stream(self, text: str) -> None:
        """Only where the model's words are the result itself are they shown as they come."""
        if not text:
            return
        self.live.stream.add(text)
        self._prose += text
        if self._approach == REPLY.name:
            self.ending.stream(self._prose)
        elif self._approach == WRITE.name:
            self.tabs.result.stream(self._prose)

    def _take_event(self, event: events.Event) -> None:
        self.timeline.take(event)
        match event:
            case events.RunStarted():
                self._begin(event)
            case events.RunResumed():
                self.header.resume(event)
                self.approval.withdraw()
                self.live.restart()
            case events.GoalStarted() if self.started:
                self.live.goals_left = len(self.started.goals) - event.goal
            case events.GoalRead():
                self.halves.show_side(event.work != "reply" or len(self.timeline.goals) > 1)
            case events.PhaseChanged():
                self.live.enter(event)
            case events.AttemptStarted():
                self._approach, self._prose = event.approach, ""
            case events.ModelCalled():
                self._prose = ""
                self.live.stream.end_reply()
            case events.AttemptJudged():
                self._approach = ""
                self._show_best(event)
            case events.ContextChosen():
                self.tabs.sources.take(event)
            case events.SuggestionMade() if self.started and self.started.mode == "review":
                self.tabs.result.add_suggestion(event)
            case events.InputRequested():
                self.approval.ask(event, answerable=self.job is not None)
            case events.InputGiven():
                self.approval.withdraw()
            case events.RunFinished():
                self._finish(event)
            case events.ChangesSettled():
                self.settling.take(event)
                self.changed.emit()
            case events.FeedbackGiven() if event.kind != "correction":
                self.ending.rating.take(event)

    def _begin(self, started: events.RunStarted) -> None:
        self.started = started
        self.header.begin(started, self._turns.first or started)
        self._own.insertWidget(0, Said(said_by_user(started)))
        self.reply.folder, self.tabs.result.title = self.folder, started.goals[0]
        ends = (turn.end for turn in reversed(self._turns.earlier) if turn.end)
        if before := next((end for end in ends if has_result(end)), None):
            self.halves.show_side(not _is_talk(before))
            self.tabs.result.show_earlier(before)
        self._clock.start()
        self._show_waiting()

    def _show_best(self, judged: events.AttemptJudged) -> None:
        line = self.timeline.goals[judged.goal].attempts.get(judged.best_attempt)
        if line and (best := line.judged):
            facts = (
                each for each in best.results if each.source in ("built_in", "user_check", "user")
            )
            if all(each.passed for each in facts):
                self.tabs.result.show_best(best)

    def _finish(self, end: events.RunFinished) -> None:
        assert self.started is not None and self._latest is not None
        self.end, started, goal = end, self.started, self.timeline.current
        self._clock.stop()
        self.approval.withdraw()
        self.live.hide()
        is_reply = goal.read.work == "reply" if goal.read else has_result(end) and _is_talk(end)
        is_talk = _is_talk(end) and (is_reply or has_result(end)) and started.mode != "review"
        confidence = ""
        if (
            has_result(end)
            and started.mode != "review"
            and (end.doubts or not is_reply or end.files)
        ):
            is_chosen = bool(started.request.get("chosen"))
            confidence = confidence_sentence(end, goal.agreeing, is_chosen)
        ways = way_to_setup(end.problem.exit_code, self.setup_wanted.emit) if end.problem else {}
        self.ending.show_end(end, confidence, is_talk, ways)
        if self._may_be_a_rule(started, end):
            self.ending.offer_to_remember(self.folder is not None)
        self.halves.show_side(not is_talk)
        self.tabs.finish(end, confidence)
        self.header.finish(end, self._latest.at)
        self.reply.expect(self.tr("Reply…"), takes_files=True)
        self.announce_drops(self.tr("Drop files to attach them to your reply"), self.halves)
        self.settling.begin(end)
        self.changed.emit()

    def _may_be_a_rule(self, started: events.RunStarted, end: events.RunFinished) -> bool:
        """A reply that is no question, and that reworked the result. A new file is a next step."""
        followed = (
            t for t in self._turns.earlier if t.started.run_id == started.request.get("follows")
        )
        if (turn := next(followed, None)) is None or turn.end is None or not has_result(end):
            return False
        is_new = {*end.files} <= {*turn.end.files} if end.files else end.answer != turn.end.answer
        is_kept = end.run_id in turn.kept_as_rules
        return is_new and not (is_kept or is_question(started.goals[0]))

    def _await_decision(self) -> None:
        self.banner.hide()
        self.setFocus()  # the footer is about to be disabled

    def _show_changes(self, standing: Standing) -> None:
        self.header.show_changes(standing.changes, standing.applied, standing.waiting)

    def _show_waiting(self) -> None:
        if self.end:
            return
        asked = self.approval.request
        self.header.show_waiting(asked is not None)
        self.live.setVisible(asked is None)
        if self.job is None:
            self.reply.expect(
                self.tr("It was started elsewhere. Reply once it ends."), is_heard=False
            )
        elif asked is None:
            self.reply.expect(self.tr("Add something that Thrice should know…"))
        elif asked.kind == "question":
            self.reply.expect(self.tr("Your answer…"))
        else:
            self.reply.expect(self.tr("Or say what to do instead…"))
        self.announce_drops(self.tr("Drop to start a new task with this"), self.halves)
        self.changed.emit()

    def _tick(self) -> None:
        self.header.tick()
        self.live.tick()
        if self.job is None:
            self.catch_up()

    def _show_prompt(self, prompt_id: int, view: CodeView) -> None:
        thrice, erased = self.thrice, self.tr("Erased, along with a memory that it held.")
        self.bridge.call(view, lambda: thrice.prompt(prompt_id) or erased, view.setPlainText)


def _is_talk(end: events.RunFinished) -> bool:
    """Nothing of it would stand beside the thread."""
    has_table = any(isinstance(part, Grid) for part in split_tables(end.answer[:5000]))
    return not (end.files or end.sources or has_table)
