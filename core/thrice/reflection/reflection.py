"""When and how Thrice looks back."""

import logging
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from functools import partial

from filelock import FileLock, Timeout

from thrice.agent.execution.request import RunRequest
from thrice.agent.runs.runner import Runner
from thrice.errors import BadReply, InputError, Stopped, ThriceError
from thrice.memory import SHARED
from thrice.memory.proposals import Proposal, Proposals
from thrice.messages import msg
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.reflection import scheduler
from thrice.reflection.budget import Budget, is_on_battery, runs_elsewhere
from thrice.reflection.log import Log
from thrice.reflection.passes import curation
from thrice.reflection.passes.current import ReflectionPass, changes_allowed, undo_pass
from thrice.reflection.passes.generalizing import generalized
from thrice.reflection.passes.inferences import draw_conclusion
from thrice.reflection.passes.lessons import Learner, retest_one, state_after_retest
from thrice.reflection.practice.practice import Practice
from thrice.reflection.records import (
    Decision,
    Pass,
    PracticeReport,
    Score,
    TrialReport,
    Trigger,
    Week,
)
from thrice.reflection.replaying import inputs
from thrice.reflection.replaying.replays import Replays, is_task
from thrice.reflection.replaying.trials import Trials
from thrice.reflection.scores.payoffs import Payoffs
from thrice.reflection.scores.scoring import Metric, Scores
from thrice.reflection.scores.weeks import by_week
from thrice.stopping import StopSignal
from thrice.thinking import Thinker

_log = logging.getLogger(__name__)

PRACTICE_SECONDS = 600
_RETEST_TASKS = 6


class AlreadyReflecting(InputError):
    """One pass at a time, among all the processes that share a data folder."""


class Reflection:
    def __init__(self, runner: Runner) -> None:
        services = runner.services()
        self.on_pass: list[Callable[[Pass], None]] = []  # called on the pass's thread
        self.on_practice: list[Callable[[PracticeReport], None]] = []  # likewise
        self._runner, self._journal, self._memory = runner, services.journal, services.memory
        self._payoffs = Payoffs(services.journal.database)
        self._scores = Scores(runner, self._payoffs)
        self._proposals = Proposals(services.journal.database, services.memory)
        self._passes = Log(services.journal.database, "reflection_passes", Pass)
        self._replays = Replays(runner)
        self._practice = Practice(runner)
        self._practice_failed = False  # so that an outage is not met again every idle minute
        self.trials = Trials(runner)
        self._working = threading.Lock()
        self._current: tuple[Budget, threading.Thread] | None = None
        self._idler: scheduler.Idler | None = None
        self._closed = False
        runner.advise = self._payoffs.advise
        runner.on_start.append(self._give_way)
        runner.on_end.append(self._take_note)
        inputs.sweep(services.home)

    def score(self, run_id: str) -> Score:
        run_id = self._journal.run(run_id).id
        return self._scores.score(run_id, self._scores.measure(run_id))

    def add_metric(self, name: str, metric: Metric, weight: float = 0.1) -> None:
        """`metric` maps a run's events to 0 (bad) to 1 (good), or to None if it does not apply."""
        self._scores.add_metric(name, metric, weight)

    def progress(self, weeks: int = 12) -> list[Week]:
        """The oldest first, empty ones included."""
        return by_week(self._scores, weeks)

    def decisions(self) -> list[Decision]:
        self._scores.catch_up()
        return self._payoffs.decisions()

    def due(self) -> Trigger | None:
        """Why a pass should start now, if it should."""
        return scheduler.due(self._scores, self.passes(), self._runner.services().settings)

    def start_background(self, idle_seconds: float = 30) -> None:
        """From now on, a pass that is due, and then practice, start once the user is idle."""
        self._idler = self._idler or scheduler.Idler(self._reflect_if_due, idle_seconds)

    def reflect(
        self,
        stop: StopSignal | None = None,
        on_progress: OnProgress = ignore_progress,
        trigger: Trigger = "request",
    ) -> Pass:
        """One pass. If it ends early, what it did stays, and the rest waits for the next."""
        with self._alone(), self._working:
            record = self._make_pass(trigger, stop or StopSignal(), on_progress)
        for listener in self.on_pass:
            listener(record)
        return record

    def practice(
        self,
        max_seconds: float = PRACTICE_SECONDS,
        stop: StopSignal | None = None,
        on_progress: OnProgress = ignore_progress,
        *,
        on_battery: bool = False,
    ) -> PracticeReport:
        """Try the tasks that went wrong again, and keep the solutions that hold."""
        if not max_seconds > 0:
            raise InputError(f"{max_seconds:g} seconds leave no time.", "Give more than 0.")
        budget = Budget(self._runner.services().model, sys.maxsize, max_seconds)
        with self._alone(), self._working:
            work = partial(self._practice.work, budget, on_progress)
            ended = self._within(budget, stop or StopSignal(), work, on_battery=on_battery)
        self._practice_failed = ended["ending"] == "failed"
        spent = {"tokens": budget.tokens, "seconds": round(budget.seconds, 2)}
        report = self._practice.standing().model_copy(update=ended | spent)
        for listener in self.on_practice:
            listener(report)
        return report

    def practised(self) -> PracticeReport:
        """Where practice stands. No model is asked."""
        return self._practice.standing()

    def keep_files(self, run_id: str) -> None:
        """A right answer holds for the files as they were, which practice will need."""
        request = self._runner.request_of(run_id)
        if request.folder or request.attachments:
            inputs.keep(self._runner.services(), run_id, request)

    def passes(self, limit: int = 50) -> list[Pass]:
        """The newest first."""
        return self._passes.latest(limit)

    def undo(self, pass_id: int) -> Pass:
        with self._alone(), self._journal.database.transaction():
            record = self._passes.get(pass_id)
            if record.undone:
                raise InputError(
                    msg("Pass {pass_id} is undone already.", pass_id=pass_id),
                    msg("Choose another."),
                )
            undo_pass(record, self._memory, self._proposals)
            return self._passes.save(record.model_copy(update={"undone": True}))

    def proposals(self) -> list[Proposal]:
        return self._proposals.of_reflection()

    def accept(self, proposal_id: int, text: str | None = None) -> Proposal:
        """`text` takes the place of the suggested wording."""
        return self._proposals.accept(proposal_id, text)

    def dismiss(self, proposal_id: int) -> Proposal:
        return self._proposals.dismiss(proposal_id)

    def learn_rule(self, entry_ids: Sequence[str], stop: StopSignal | None = None) -> Proposal:
        """Propose the rule that these entries follow. It is not used until it is accepted."""
        entries = [self._memory.require(entry_id) for entry_id in dict.fromkeys(entry_ids)]
        if len(entries) < 2:
            raise InputError(
                msg("A rule takes at least two examples."), msg("Select more entries.")
            )
        if len({entry.namespace for entry in entries} - {SHARED}) > 1:
            raise InputError(
                msg("The entries belong to different projects."), msg("Select those of one.")
            )
        thinker = Thinker(self._runner.services().model)
        for text in thinker.abstract([entry.text for entry in entries], limit=2, stop=stop):
            with self._journal.database.transaction():
                if rule := generalized(self._memory, text, entries, "rule", needs_approval=True):
                    return self._proposals.get(self._proposals.add("rule", entries, rule))
        raise BadReply(
            msg("The model found only a rule that is known already."), msg("Try other entries.")
        )

    def retest(
        self,
        entry_id: str,
        stop: StopSignal | None = None,
        on_progress: OnProgress = ignore_progress,
    ) -> TrialReport:
        """Replay tasks with and without this lesson alone, and let the result decide its state."""
        report = self.trials.run(
            "lesson", lesson=entry_id, limit=_RETEST_TASKS, stop=stop, on_progress=on_progress
        )
        if report.complete:
            entry = self._memory.require(entry_id)
            self._memory.set_state(entry_id, state_after_retest(entry, report))
        return report

    def close(self) -> None:
        """Stop the pass and the trials that are under way, and wait for them."""
        self._closed = True
        if current := self._current:
            current[0].end("stopped")
        self.trials.close()
        if self._idler:
            self._idler.close()
        with self._working:
            pass

    def _alone(self) -> AbstractContextManager[object]:
        """Among all the processes that share the data folder."""
        try:
            lock = FileLock(self._runner.services().home / "reflection.lock", mode=0o600)
            return lock.acquire(timeout=0)
        except Timeout:
            raise AlreadyReflecting(
                msg("Thrice is reflecting already."), msg("Wait for it.")
            ) from None

    def _give_way(self, _run_id: str, _request: RunRequest) -> None:
        current = self._current
        if current and current[1] is not threading.current_thread():  # else it is our replay
            current[0].end("gave_way")
        if self._idler:
            self._idler.disturb()

    def _take_note(self, run_id: str, request: RunRequest) -> None:
        if self._idler:
            self._idler.disturb()
        if request.replay:
            return
        self._practice_failed = False
        try:
            if is_task(request) and (request.folder or request.attachments):
                inputs.keep(self._runner.services(), run_id, request)
            self._scores.measure(run_id)
        except Exception:  # the run's result stands, and `catch_up` measures it later
            _log.debug("A run could not be noted for reflection.", exc_info=True)

    def _reflect_if_due(self) -> None:
        self._journal.close_abandoned_runs()
        if self._runner.active or runs_elsewhere(self._journal):
            return
        settings = self._runner.services().settings
        may_practise = settings.reflect and not (self._practice_failed or is_on_battery())
        with suppress(AlreadyReflecting):
            if trigger := self.due():
                self.reflect(trigger=trigger)
            elif may_practise and self.practised().waiting:
                self.practice(settings.reflect_seconds)

    def _make_pass(self, trigger: Trigger, stop: StopSignal, on_progress: OnProgress) -> Pass:
        services = self._runner.services()
        budget = Budget(
            services.model, services.settings.reflect_tokens, services.settings.reflect_seconds
        )
        allowed = changes_allowed(self._memory)
        record = Pass(id=0, at=datetime.now(UTC), trigger=trigger, model=budget.name)
        means = self._journal, self._memory, budget, self._payoffs, self._proposals
        now = ReflectionPass(record, self._passes, *means)
        now.note(allowed=allowed)
        now.note(**self._within(budget, stop, partial(self._work, now, on_progress)))
        return now.record

    def _within(
        self, budget: Budget, stop: StopSignal, work: Callable[[], None], *, on_battery: bool = True
    ) -> dict[str, object]:
        """Does `work` until the budget ends or the user needs the model, and says how it ended."""
        self._journal.close_abandoned_runs()
        self._current = budget, threading.current_thread()
        if self._closed or self._runner.active:
            budget.end("stopped" if self._closed else "gave_way")
        try:
            with (
                stop.interrupting(lambda: budget.end("stopped")),
                budget.watching(self._journal, on_battery=on_battery),
            ):
                work()
        except Stopped:
            return {"ending": budget.ending or "stopped"}
        except ThriceError as error:
            return {"ending": "failed", "problem": str(error), "exit_code": error.exit_code}
        except Exception as error:
            _log.warning("Reflection failed unexpectedly.", exc_info=True)
            problem = msg("Thrice met an internal error: {kind}.", kind=type(error).__name__)
            return {"ending": "failed", "problem": problem, "exit_code": 1}
        finally:
            self._current = None
        return {"ending": "done"}

    def _work(self, now: ReflectionPass, on_progress: OnProgress) -> None:
        self._replays.sweep()
        stages: dict[str, Callable[[], None]] = {
            msg("Scoring runs"): self._scores.catch_up,
            msg("Pruning"): lambda: curation.prune(now),
            msg("Checking your entries' records"): lambda: curation.question_the_users(now),
            msg("Drawing lessons"): Learner(now, self._scores, self._replays).work,
            msg("Looking for contradictions"): lambda: curation.find_contradictions(now),
            msg("Merging"): lambda: curation.merge(now),
            msg("Retesting"): lambda: retest_one(now, self.trials),
            msg("Drawing conclusions"): lambda: draw_conclusion(now),
        }
        for done, (label, stage) in enumerate(stages.items()):
            now.budget.stop.raise_if_set()
            on_progress(Progress(label, done, len(stages)))
            stage()
