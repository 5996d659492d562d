"""Stored tasks, run again on the files that they began with. A replay leaves nothing behind."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from thrice.agent.execution.request import Replay, RunRequest
from thrice.agent.learning.rules import runs_behind
from thrice.agent.runs.runner import Runner
from thrice.errors import InputError, ModelUnavailable, OllamaUnavailable, Stopped
from thrice.events import AttemptJudged, CheckResult, ContextChosen, Event, Source
from thrice.journal.erasing import ERASED
from thrice.memory import Entry, Selection
from thrice.models.base import Model
from thrice.reflection.records import Outcome, Skip
from thrice.reflection.replaying import inputs
from thrice.stopping import StopSignal
from thrice.text import storable

_MOST_CONSIDERED = 1000  # runs
_OUTAGES = {kind.__name__: kind for kind in (OllamaUnavailable, ModelUnavailable)}


class NotReplayable(Exception):
    def __init__(self, why: Skip) -> None:
        self.why: Skip = why


@dataclass(frozen=True)
class Task:
    run_id: str
    request: RunRequest
    runs: frozenset[str]  # all that had these goals in this folder
    answer: str = ""  # the right one, if the user gave it
    openings: tuple[str, ...] = ()
    is_unmet: bool = False  # it went wrong, and no run of it has come right since

    def taught(self, entry: Entry) -> bool:
        """Whether the entry may hold this task's solution."""
        return not self.runs.isdisjoint(runs_behind(entry))


class Replays:
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._database = runner.services().journal.database

    def tasks(self, namespace: str | None = None) -> list[Task]:
        """Each task with checks or a right answer once, the newest first."""
        rows = self._database.query(
            "SELECT id, status, json_extract(body, '$.request')"
            " FROM runs JOIN events ON run_id = id WHERE seq = 1 AND json_valid(body)"
            " AND status IS NOT NULL AND coalesce(namespace = ?, 1)"
            " AND json_extract(body, '$.request.replay') IS NULL ORDER BY started_at DESC LIMIT ?",
            [namespace and storable(namespace), _MOST_CONSIDERED],
        )
        kept = {row[0] for row in self._database.query("SELECT run_id FROM task_inputs")}
        alike: dict[object, dict[str, RunRequest]] = {}
        for run_id, _, stored in rows:
            with suppress(ValidationError):
                request = RunRequest.model_validate_json(stored)
                alike.setdefault((request.goals, request.folder), {})[run_id] = request
        statuses, tasks = {row[0]: row[1] for row in rows}, []
        answers, liked = self._feedback()
        for runs in alike.values():
            if answered := [r for r in runs if r in answers and is_task(runs[r], answers[r])]:
                last = answered[0]
                is_unmet = liked.isdisjoint([*runs][: [*runs].index(last)])
                tasks.append(Task(last, runs[last], frozenset(runs), answers[last], (), is_unmet))
            elif usable := [run_id for run_id, request in runs.items() if is_task(request)]:
                # A later run may have begun with the solution in place.
                first = ([run_id for run_id in usable if run_id in kept] or usable)[-1]
                is_unmet = {statuses[run_id] for run_id in usable} - {"stopped"} == {"failed"}
                tasks.append(Task(first, runs[first], frozenset(runs), is_unmet=is_unmet))
        return tasks

    def _feedback(self) -> tuple[dict[str, str], set[str]]:
        """The right answers by run, and the runs whose last rating is a thumb up."""
        answers, liked = dict[str, str](), set[str]()
        for run_id, kind, answer, draft in self._database.query(
            "SELECT run_id, json_extract(body, '$.kind'), json_extract(body, '$.answer'),"
            " json_extract(body, '$.memory_id') FROM events"
            " WHERE type = 'feedback_given' AND json_valid(body) ORDER BY run_id, seq"
        ):
            liked.discard(run_id)
            if kind == "up":
                liked.add(run_id)
                answers.pop(run_id, None)
            elif answer and not draft:
                answers[run_id] = answer
        return answers, liked

    @contextmanager
    def staged(self, task: Task) -> Iterator[Task]:
        """The task in its own folder if that is as it was, and otherwise in a copy of its files."""
        services, request = self._runner.services(), task.request
        if request.folder is None and not request.attachments:
            yield task
            return
        sql = "SELECT listing, archive FROM task_inputs WHERE run_id = ?"
        if not (rows := self._database.query(sql, [task.run_id])):
            raise NotReplayable("not_kept")
        if rows[0]["listing"] == inputs.listing_now(services, request):
            yield task
            return
        words = " ".join([*request.goals, *(check.describe() for check in request.done_when)])
        if rows[0]["archive"] is None or (request.folder and str(request.folder) in words):
            raise NotReplayable("files_changed")
        with inputs.unpacked(rows[0]["archive"], services.home) as place:
            attached = [str(place / inputs.ATTACHED / name) for name in request.attachments]
            inside = [file for file in request.files if not Path(file).is_absolute()]
            moved = {"folder": request.folder and place / inputs.FOLDER}
            files = {"files": (*inside, *attached)}
            yield replace(task, request=request.model_copy(update=moved | files))

    def play(
        self,
        task: Task,
        model: Model,
        stop: StopSignal,
        *,
        including: Sequence[str] = (),
        without: Sequence[str] = (),
        only: Sequence[str] = (),
        rounds: int | None = None,
        on_pass: Callable[[str], None] = lambda _: None,
        **options: Any,
    ) -> Outcome:
        """`on_pass` gets the id of a replay that passed, while its record is still there."""
        stop.raise_if_set()
        services = self._runner.services()
        settings = services.settings.changed(rounds=rounds) if rounds else services.settings
        services = replace(services, model=model, settings=settings)
        withheld = {*without, *self._own_solution(task)}.difference(including)
        replay = Replay(
            of_run=task.run_id,
            without=(*sorted(withheld),),
            including=(*including,),
            answer=task.answer,
            openings=task.openings,
            only=(*only,),
        )
        alone = {"yes": False, "cache": False, "approval": "final_diff", "attended": False}
        unaided = {"allow": (), "job": None, "corrections": (), "earlier_attempts": 0}
        chosen = {"replay": replay, **alone, **unaided, **options}
        run = self._runner.start(task.request.model_copy(update=chosen), services=services)
        try:
            with stop.interrupting(run.stop):
                finished = run.wait()
            judged = [event for event in run if isinstance(event, AttemptJudged)]
            if finished.status in ("verified", "unverified"):
                on_pass(run.id)
        finally:
            run.stop()  # after Ctrl+C
            run.wait()
            self._discard(run.id)
        if finished.status == "stopped":
            raise Stopped
        if problem := finished.problem:
            if outage := _OUTAGES.get(problem.kind):
                raise outage(problem.cause, problem.remedy)
            raise NotReplayable("could_not_run")
        return Outcome(
            passed=finished.status != "failed",
            attempts=len(judged),
            at_first=any(not _findings(each) for each in judged[:1]),
            memories=len({s.memory_id for s in _shown(run) if s.memory_id}),
            tokens=finished.usage.prompt_tokens + finished.usage.output_tokens,
            seconds=finished.seconds,
        )

    def sweep(self) -> None:
        """Delete the replays that a crash left."""
        for (run_id,) in self._database.query(
            "SELECT id FROM hidden_runs JOIN runs ON id = run_id WHERE status IS NOT NULL"
            " AND julianday(started_at) < julianday('now', '-1 hour')"
        ):
            self._discard(run_id)

    def _discard(self, run_id: str) -> None:
        services = self._runner.services()
        services.store.delete(run_id)
        with suppress(InputError):
            services.journal.delete(run_id)

    def _own_solution(self, task: Task) -> set[str]:
        """What its runs taught, and what the library has read of the files that they wrote."""
        services, namespace = self._runner.services(), task.request.namespace
        learned = services.memory.entries(Selection(namespace, (), ("rule", "lesson", "example")))
        learned += [entry for run_id in task.runs for entry in services.memory.from_run(run_id)]
        found = {entry.id for entry in learned if task.taught(entry) and entry.kind != "episode"}
        for run_id in task.runs:
            rows = self._database.query(
                "SELECT folder, value FROM runs JOIN events ON run_id = runs.id,"
                " json_each(CASE WHEN json_valid(body) THEN body END, '$.files')"
                " WHERE runs.id = ? AND events.type = 'run_finished'",
                [run_id],
            )
            for folder, name in rows:
                sql = "SELECT id FROM entries WHERE path = ?"
                found |= {row[0] for row in self._database.query(sql, [str(Path(folder, name))])}
        return found


def is_task(request: RunRequest, answer: str = "") -> bool:
    """Whether it has something to judge a replay by, and stands on its own."""
    whole = ERASED not in repr((request.goals, request.done_when, answer))
    dependent = request.replay or request.builds_on
    return bool(request.done_when or answer) and whole and not dependent


def _findings(attempt: AttemptJudged) -> list[CheckResult]:
    return [r for r in attempt.results if not r.passed and r.source in ("user_check", "built_in")]


def _shown(events: Iterable[Event]) -> list[Source]:
    return [s for event in events if isinstance(event, ContextChosen) for s in event.sources]
