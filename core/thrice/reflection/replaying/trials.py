"""Stored tasks, replayed in pairs that differ in one thing."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

from thrice.agent.runs.runner import Runner
from thrice.errors import InputError, Stopped
from thrice.memory import SHARED, Entry, Selection
from thrice.memory.entries import check_choice
from thrice.messages import msg
from thrice.models.base import Model, Reply, Request
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.reflection.log import Log
from thrice.reflection.records import Outcome, Pair, Share, TrialKind, TrialReport
from thrice.reflection.replaying.paired import exact_interval, verdict_of
from thrice.reflection.replaying.replays import NotReplayable, Replays, Task
from thrice.stopping import StopSignal
from thrice.thinking.lists import gist

Side = dict[str, Any]  # arguments of `Replays.play`
_MOST_TASKS = 500


class _Silent:
    def __init__(self, model: Model) -> None:
        self.name, self.info, self.is_loaded = model.name, model.info, model.is_loaded

    def chat(self, request: Request, stop: StopSignal, on_text: Callable[[str], None]) -> Reply:
        return Reply("")


class Trials:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._replays = Replays(runner)
        self._log = Log(runner.services().journal.database, "trial_reports", TrialReport)
        self._closing = StopSignal()
        self._threads: list[threading.Thread] = []  # each in a trial
        self._trial_ended = threading.Condition()

    def available(self, namespace: str | None = None) -> int:
        """How many stored tasks have checks or a right answer."""
        return len(self._replays.tasks(namespace))

    def reports(self, limit: int = 20) -> list[TrialReport]:
        """The newest first."""
        return self._log.latest(limit)

    def run(
        self,
        kind: TrialKind = "memory",
        *,
        lesson: str | None = None,
        other_model: str | None = None,
        namespace: str | None = None,
        limit: int = 12,
        stop: StopSignal | None = None,
        on_progress: OnProgress = ignore_progress,
        model: Model | None = None,
    ) -> TrialReport:
        """Replay up to `limit` tasks twice. Each pair is stored as it ends, and a trial that is
        stopped reports what it has."""
        _check(kind, lesson, other_model, limit)
        model = model or self._runner.services().model
        report = TrialReport(
            at=datetime.now(UTC),
            kind=kind,
            model=model.name,
            other_model=other_model,
            lesson_id=lesson,
            complete=False,
        )
        with self._until_closed(stop or StopSignal()) as stop:
            tasks, sides = self._replays.tasks(namespace), self._sides(report, model)
            if lesson:
                entry = self._runner.services().memory.require(lesson)
                own = {task.run_id: "own_solution" for task in tasks if task.taught(entry)}
                report = report.model_copy(update={"skipped": own})
                tasks = self._touching(entry, [task for task in tasks if task.run_id not in own])
            if tasks:
                for side in sides:
                    side["model"].info()  # a missing model is found out before an hour is spent
            self._replays.sweep()
            return self._play(report, tasks, sides, min(limit, len(tasks)), stop, on_progress)

    def close(self) -> None:
        """Stop the trials that are under way, and wait for them."""
        self._closing.set()
        with self._trial_ended:
            self._trial_ended.wait_for(lambda: set(self._threads) <= {threading.current_thread()})

    @contextmanager
    def _until_closed(self, stop: StopSignal) -> Iterator[StopSignal]:
        """A signal that follows `stop` and `close`, which waits for the block."""
        either = StopSignal()
        with self._trial_ended:
            self._threads.append(threading.current_thread())
        try:
            with stop.interrupting(either.set), self._closing.interrupting(either.set):
                yield either
        finally:
            with self._trial_ended:
                self._threads.remove(threading.current_thread())
                self._trial_ended.notify_all()

    def _sides(self, report: TrialReport, model: Model) -> tuple[Side, Side]:
        services = self._runner.services()
        on: Side = {"model": model}
        off: Side = {"model": model}
        if report.other_model:
            return on, {"model": services.model_named(report.other_model)}
        if lesson := report.lesson_id:
            # No other lesson may stand in for it, or get in its way.
            lessons = [each.id for each in services.memory.entries(Selection(kinds=("lesson",)))]
            on |= {"memory": True, "including": [lesson], "without": lessons}
            return on, off | {"memory": True, "without": [lesson, *lessons]}
        if report.kind == "critique":
            return on | {"critique": True, "quick": False}, off | {"critique": False}
        return on | {"memory": True}, off | {"memory": False}

    def _play(
        self,
        report: TrialReport,
        tasks: list[Task],
        sides: tuple[Side, Side],
        total: int,
        stop: StopSignal,
        on_progress: OnProgress,
    ) -> TrialReport:
        for task in tasks:
            if len(report.pairs) == total:
                break
            on_progress(Progress(msg("Replaying tasks"), len(report.pairs), total))
            try:
                # The second of a pair finds the prompt cache warm, so the order alternates.
                pair = self._pair(task, sides, stop, swapped=bool(len(report.pairs) % 2))
            except NotReplayable as skip:
                skipped = report.skipped | {task.run_id: skip.why}
                report = report.model_copy(update={"skipped": skipped})
            except Stopped:
                return report
            else:
                report = self._log.save(_counted(report, (*report.pairs, pair)))
        on_progress(Progress(msg("Replaying tasks"), total, total))
        report = report.model_copy(update={"complete": True})
        return self._log.save(report) if report.pairs else report

    def _pair(self, task: Task, sides: tuple[Side, Side], stop: StopSignal, swapped: bool) -> Pair:
        order = -1 if swapped else 1
        with self._replays.staged(task) as staged:
            if self._are_identical(staged, sides, stop):
                raise NotReplayable("identical")
            outcomes = [self._replays.play(staged, stop=stop, **side) for side in sides[::order]]
        on, off = outcomes[::order]
        return Pair(run_id=task.run_id, on=on, off=off)

    def _are_identical(self, task: Task, sides: tuple[Side, Side], stop: StopSignal) -> bool:
        """Whether a task would recall anything is seen from a replay that asks no model."""
        on, off = sides
        if on["model"] is not off["model"]:
            return bool(on["model"].info().digest == off["model"].info().digest)
        if off.get("memory", True):
            return False
        dry: Side = on | {"model": _Silent(on["model"]), "critique": False}
        return not self._replays.play(task, stop=stop, **dry).memories

    def _touching(self, entry: Entry, tasks: list[Task]) -> list[Task]:
        """The tasks that used the entry, and then those that are most like it."""
        used = {use.run_id for use in self._runner.services().memory.uses(entry.id)}
        about = gist(f"{entry.text} {entry.details.get('when', '')}")

        def likeness(task: Task) -> tuple[bool, int]:
            return bool(used & task.runs), len(about & gist(" ".join(task.request.goals)))

        seeing = [task for task in tasks if entry.namespace in (SHARED, task.request.namespace)]
        return sorted((task for task in seeing if any(likeness(task))), key=likeness, reverse=True)


def _check(kind: TrialKind, lesson: str | None, other_model: str | None, limit: int) -> None:
    check_choice(kind, TrialKind)
    if (kind == "lesson") != bool(lesson):
        raise InputError("A lesson's id goes with the kind “lesson”.", "Give both, or neither.")
    if (kind == "models") != bool(other_model):
        raise InputError("A second model goes with the kind “models”.", "Give both, or neither.")
    if not 1 <= limit <= _MOST_TASKS:
        raise InputError(
            msg("{count} tasks cannot be replayed.", count=limit),
            msg("Choose 1 to {limit}.", limit=_MOST_TASKS),
        )


def _counted(report: TrialReport, pairs: tuple[Pair, ...]) -> TrialReport:
    helped = sum(pair.on.passed > pair.off.passed for pair in pairs)
    hurt = sum(pair.on.passed < pair.off.passed for pair in pairs)
    tied = len(pairs) - helped - hurt
    low, high = exact_interval(helped, helped + hurt)
    counts = {"pairs": pairs, "helped": helped, "hurt": hurt, "tied": tied}
    found = {"interval": (round(low, 3), round(high, 3)), "verdict": verdict_of(helped, hurt, tied)}
    first = _at_first([pair.on for pair in pairs]), _at_first([pair.off for pair in pairs])
    return report.model_copy(update=counts | found | {"first_attempts": first})


def _at_first(outcomes: Sequence[Outcome]) -> Share:
    hits = sum(bool(outcome.at_first) for outcome in outcomes)
    low, high = exact_interval(hits, len(outcomes))
    return Share(hits=hits, tries=len(outcomes), interval=(round(low, 3), round(high, 3)))
