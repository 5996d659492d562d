"""Stored tasks, replayed in pairs that differ in one thing."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from thrice.agent.runner import Runner
from thrice.errors import InputError, Stopped
from thrice.memory import SHARED, Entry, Selection
from thrice.memory.entries import check_choice
from thrice.models.base import Model
from thrice.progress import OnProgress, Progress, ignore_progress
from thrice.reflection.log import Log
from thrice.reflection.paired import exact_interval, verdict_of
from thrice.reflection.records import Pair, TrialKind, TrialReport
from thrice.reflection.replays import NotReplayable, Replays, Task
from thrice.stopping import StopSignal
from thrice.thinking.lists import gist

Side = dict[str, Any]  # arguments of `Replays.play`
_MOST_TASKS = 500


class Trials:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._replays = Replays(runner)
        self._log = Log(runner.parts().journal.database, "trial_reports", TrialReport)

    def available(self, namespace: str | None = None) -> int:
        """How many stored tasks have checks."""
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
        parts = self._runner.parts()
        model, tasks = model or parts.model, self._replays.tasks(namespace)
        report = TrialReport(
            at=datetime.now(UTC),
            kind=kind,
            model=model.name,
            other_model=other_model,
            lesson_id=lesson,
            complete=False,
        )
        on: Side = {"model": model}
        off: Side = {"model": parts.model_named(other_model) if other_model else model}
        if kind in ("memory", "critique"):
            on |= {kind: True, "quick": False} if kind == "critique" else {kind: True}
            off |= {kind: False}
        if lesson:
            if not (entry := parts.memory.get(lesson)):
                raise InputError(f"There is no memory {lesson!r}.", "Choose one that is listed.")
            # No other lesson may stand in for it, or get in its way.
            lessons = [each.id for each in parts.memory.entries(Selection(kinds=("lesson",)))]
            on |= {"memory": True, "including": [lesson], "without": lessons}
            off |= {"memory": True, "without": [lesson, *lessons]}
            own = {task.run_id: "own_solution" for task in tasks if task.taught(entry)}
            report = report.model_copy(update={"skipped": own})
            tasks = self._touching(entry, [task for task in tasks if task.run_id not in own])
        if tasks:
            for side in (on, off):
                side["model"].info()  # a missing model is found out before an hour is spent
        total = min(limit, len(tasks))

        def tell(done: int) -> None:
            on_progress(Progress("Replaying tasks", done, total))

        self._replays.sweep()
        return self._play(report, tasks, (on, off), total, stop or StopSignal(), tell)

    def _play(
        self,
        report: TrialReport,
        tasks: list[Task],
        sides: tuple[Side, Side],
        total: int,
        stop: StopSignal,
        tell: Callable[[int], None],
    ) -> TrialReport:
        for task in tasks:
            if len(report.pairs) == total:
                break
            tell(len(report.pairs))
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
        tell(total)
        report = report.model_copy(update={"complete": True})
        return self._log.save(report) if report.pairs else report

    def _pair(self, task: Task, sides: tuple[Side, Side], stop: StopSignal, swapped: bool) -> Pair:
        order = -1 if swapped else 1
        with self._replays.staged(task) as staged:
            outcomes = [self._replays.play(staged, stop=stop, **side) for side in sides[::order]]
        on, off = outcomes[::order]
        return Pair(run_id=task.run_id, on=on, off=off)

    def _touching(self, entry: Entry, tasks: list[Task]) -> list[Task]:
        """The tasks that used the entry, and then those that are most like it."""
        used = {use.run_id for use in self._runner.parts().memory.uses(entry.id)}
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
        raise InputError(f"{limit} tasks cannot be replayed.", f"Choose 1 to {_MOST_TASKS}.")


def _counted(report: TrialReport, pairs: tuple[Pair, ...]) -> TrialReport:
    helped = sum(pair.on.passed > pair.off.passed for pair in pairs)
    hurt = sum(pair.on.passed < pair.off.passed for pair in pairs)
    tied = len(pairs) - helped - hurt
    low, high = exact_interval(helped, helped + hurt)
    counts = {"pairs": pairs, "helped": helped, "hurt": hurt, "tied": tied}
    found = {"interval": (round(low, 3), round(high, 3)), "verdict": verdict_of(helped, hurt, tied)}
    return report.model_copy(update=counts | found)
