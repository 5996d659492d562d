"""Practice, charts, trials, proposals, reflection's log, and what it has found to pay."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from thrice.app import Thrice
from thrice.memory import Entry
from thrice.reflection.records import Decision, Pass, PracticeReport, TrialReport, Week
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.memory.changing import Changer
from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.proposals_view import Offer, ProposalList, open_proposals
from thrice_desktop.page import Page
from thrice_desktop.progress import wording
from thrice_desktop.progress.first_attempts import FirstAttempts
from thrice_desktop.progress.log_view import ReflectionLog
from thrice_desktop.progress.practice_view import PracticeCard
from thrice_desktop.progress.trial_dialog import TrialDialog
from thrice_desktop.progress.weeks_view import WeekCharts
from thrice_desktop.widgets import (
    STRETCH,
    Badge,
    Banner,
    Button,
    Card,
    EmptyState,
    Glyph,
    Label,
    Panel,
    Scrolled,
    Segments,
    centred,
    column,
    line,
    moment_in_words,
    row,
)
from thrice_desktop.widgets.working import Working
from thrice_desktop.wording import duration

WIDTH = 980
_TRIALS_SHOWN = 3


class Record(NamedTuple):
    weeks: list[Week]
    trials: list[TrialReport]
    proposals: list[Offer]
    passes: list[Pass]
    changed: dict[str, Entry]
    decisions: list[Decision]
    practice: PracticeReport


def read_record(thrice: Thrice, weeks: int) -> Record:
    reflection = thrice.reflection
    passes = reflection.passes()
    entries = (thrice.memory.get(change.entry_id) for done in passes for change in done.changes)
    return Record(
        reflection.progress(weeks),
        thrice.trials.reports(),
        open_proposals(thrice),
        passes,
        {entry.id: entry for entry in entries if entry},
        reflection.decisions(),
        reflection.practised(),
    )


class ProgressPage(Page):
    memory_wanted = Signal(str)

    def __init__(self, thrice: Thrice, bridge: Bridge, edits: Edits) -> None:
        super().__init__(thrice, bridge)
        self._record: Record | None = None
        self.banner = Banner()
        self._working = Working(bridge, self.banner)
        periods = {"12": self.tr("3 months"), "26": self.tr("6 months"), "52": self.tr("A year")}
        self._period = Segments(self.tr("Period"), periods)
        self._charts = WeekCharts()
        promise = self.tr("As tasks end, you will see here how they went, week by week.")
        empty = EmptyState("chart-line", self.tr("No tasks in this period"), promise)
        self._no_tasks = Panel(column(empty), "card")
        self._try = Button(self.tr("Run a trial…"), self._ask_for_trial, icon="flask-conical")
        self._trials = Card(
            self.tr("Does it help?"),
            empty=self.tr("A trial does past tasks again, with and without memory or critique."),
            actions=(self._try,),
        )
        self._proposals = ProposalList(thrice, bridge, self.banner, edits)
        self._log = ReflectionLog(self._reflect)
        self._decisions = Card(self.tr("What pays"))
        self._practice = PracticeCard(self._practise)
        self._changer = Changer(self, thrice, bridge, self.banner)
        weeks = (self._charts, self._no_tasks)
        parts = (self._practice, self._trials, *weeks, self._proposals, self._log, self._decisions)
        title = row(Label(self.tr("Progress"), "title"), STRETCH, self._period)
        top = centred(column(title, self.banner, self._working, margins=(24, 18, 24, 10)), WIDTH)
        body = Scrolled(column(*parts, STRETCH, spacing=10, margins=(24, 0, 24, 16)), WIDTH)
        self.setLayout(column(top, (body, 1), spacing=0))
        for part in (*weeks, self._proposals, self._decisions):
            part.hide()
        self._period.changed.connect(lambda _: self.refresh())
        self._working.busy_changed.connect(self._set_busy)
        self._proposals.changed.connect(self.refresh)
        self._practice.forget_wanted.connect(self._changer.ask_to_erase)
        self._changer.changed.connect(self.refresh)
        self._changer.erased.connect(lambda _: edits.prune())
        self._log.undo_wanted.connect(self._undo)
        self._log.memory_wanted.connect(self.memory_wanted)

    def refresh(self) -> None:
        work = partial(read_record, self.thrice, int(self._period.value))
        self.bridge.call(self, work, self._show, self.banner.show_error, latest="record")

    def _show(self, record: Record) -> None:
        if record == self._record:
            return
        self._record, has_tasks = record, any(week.runs for week in record.weeks)
        self._charts.show_weeks(record.weeks)
        self._charts.setVisible(has_tasks)
        self._no_tasks.setVisible(not has_tasks)
        self._practice.show_report(record.practice)
        shares = [
            t.first_attempts for t in record.trials if t.kind == "memory" and t.first_attempts
        ]
        plots = [FirstAttempts(*sides) for sides in shares[:1]]
        self._trials.fill(*plots, *map(self._trial, record.trials[:_TRIALS_SHOWN]))
        self._proposals.show_offers(record.proposals)
        self._log.show_passes(record.passes, record.changed)
        self._decisions.fill(*map(self._decision, record.decisions))
        self._decisions.setVisible(bool(record.decisions))

    def _trial(self, report: TrialReport) -> QWidget:
        icon, _, tone = wording.trial_look(report)
        about = [moment_in_words(report.at), report.model, wording.trial_details(report)]
        words = line(wording.trial_in_a_sentence(report), " · ".join(filter(None, about)))
        return Panel(row(Glyph(icon, tone, 20), (words, 1), spacing=12))

    def _decision(self, decision: Decision) -> QWidget:
        about = self.tr("With {0} it helped in {1} of {2} recent tries, for {3} tokens and {4}.")
        cost = (f"{decision.tokens:,}", duration(decision.seconds))
        sentences = [about.format(decision.model, decision.gains, decision.tries, *cost)]
        if decision.verdict == "reduced":
            sentences.append(self.tr("It is now tried only now and then, until it helps again."))
        name = wording.activity_in_words(decision.activity)
        return line(name, " ".join(sentences), Badge(*wording.decision_look(decision)))

    def _set_busy(self, busy: bool) -> None:
        self.setFocus()
        for button in (self._try, self._log.reflect, self._practice.practise):
            button.setEnabled(not busy)
        if not busy:
            self.refresh()

    def _practise(self) -> None:
        practice = self.thrice.practice
        self._working.start(
            self.tr("Practising"),
            lambda show, stop: practice(stop=stop, on_progress=show),
            self._tell_of_practice,
        )

    def _tell_of_practice(self, report: PracticeReport) -> None:
        icon, word, tone = wording.ending_look(report.ending)
        detail = in_words(report.problem) or wording.practice_in_a_sentence(report)
        self.banner.say(self.tr("Practice: {0}").format(word), detail, tone, icon=icon)

    def _reflect(self) -> None:
        reflect = self.thrice.reflection.reflect
        self._working.start(
            self.tr("Reflecting"), lambda show, stop: reflect(stop, show), self._tell
        )

    def _tell(self, done: Pass) -> None:
        icon, word, tone = wording.pass_look(done)
        title = self.tr("Reflection: {0}").format(word)
        self.banner.say(title, wording.pass_in_words(done), tone, icon=icon)

    def _undo(self, pass_id: int) -> None:
        undo = self.thrice.reflection.undo
        self._working.start(
            self.tr("Undoing"), lambda *_: undo(pass_id), self._tell, can_stop=False
        )

    def _ask_for_trial(self) -> None:
        self.bridge.call(self, self.thrice.trials.available, self._offer, self.banner.show_error)

    def _offer(self, available: int) -> None:
        if not available:
            how = self.tr("A trial needs tasks with a “Done when” check or a right answer.")
            self.banner.say(self.tr("There is no task to replay yet"), how)
            return
        dialog = TrialDialog(self.window(), self.thrice, self.bridge, available)
        dialog.accepted.connect(lambda: self._run_trial(dialog))
        dialog.open()

    def _run_trial(self, dialog: TrialDialog) -> None:
        tell = partial(wording.tell_of_trial, self.banner)
        run = partial(self.thrice.trials.run, **dialog.choices)
        label = self.tr("Replaying tasks")
        self._working.start(label, lambda show, stop: run(stop=stop, on_progress=show), tell)
