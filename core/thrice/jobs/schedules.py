"""Jobs that run by themselves. Their changes always wait for the user."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime, time, timedelta
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from pydantic import ValidationError

from thrice.agent.execution.request import RunOptions, RunRequest
from thrice.agent.learning.solutions.job import Job
from thrice.agent.runs.runner import Folder, Runner
from thrice.errors import InputError, Stopped, ThriceError
from thrice.events import ChangesSettled, Frozen, Problem, RunFinished, Words
from thrice.files import digest_of_file
from thrice.jobs.jobs import Jobs
from thrice.jobs.triggers import WEEKDAYS, Arrival, Arrived, Period, Timetable
from thrice.journal import Database
from thrice.messages import from_column, msg, to_column
from thrice.settings import first_problem
from thrice.stopping import StopSignal
from thrice.text import storable
from thrice.workspace.path_entries import digest_of
from thrice.workspace.survey import existing_folder

LOOK_SECONDS = 15  # between two calls of `run_due`
_A_RESULT = "*"
_SEE = "INSERT OR IGNORE INTO seen_files VALUES (?, ?, ?)"


class Schedule(Frozen):
    job: str
    folder: Path  # where it runs
    trigger: Timetable | Arrival
    next_run: datetime | None = None
    last_run: str | None = None
    problem: Words = ""  # why it could not start


class Notice(NamedTuple):
    """A run has ended, or a job could not start."""

    job: str
    finished: RunFinished | None = None
    problem: Problem | None = None
    is_news: bool = True  # not if its results were up to date already


class Schedules:
    """Several processes may serve one data folder: a run is claimed in the journal first."""

    def __init__(self, runner: Runner, jobs: Jobs) -> None:
        self._runner, self._jobs = runner, jobs
        runner.on_end.append(self._note_results)

    @property
    def _database(self) -> Database:
        return self._runner.services().journal.database

    def every(
        self,
        name: str,
        period: Period,
        at: str | time = "09:00",
        on: str | int | None = None,
        folder: Folder = None,
    ) -> Schedule:
        """`on` is a weekday's name, or a day of the month. It replaces the job's schedule."""
        job = self._jobs.get(name)
        if on is not None and period not in ("week", "month"):
            raise InputError(
                msg("Only a weekly or monthly run has a day."), msg("Leave the day out.")
            )
        said = str(on or "").casefold()
        days = [n for n, day in enumerate(WEEKDAYS, 1) if len(said) > 1 and day.startswith(said)]
        day = days[0] if days and period == "week" else 1 if on is None else on
        clock = at.strip().zfill(5) if isinstance(at, str) and ":" in at else at
        try:
            if isinstance(clock, str):
                clock = time.fromisoformat(clock.zfill(2))
            trigger = Timetable.model_validate({"every": period, "at": clock, "day": day})
        except ValueError as error:
            problem = first_problem(error) if isinstance(error, ValidationError) else f"{at!r}"
            raise InputError(
                msg("That is no schedule: {problem}.", problem=problem),
                msg("Give a time such as 17:30, and a day such as monday or 15."),
            ) from error
        place = _place(job, folder)
        if missing := [path for path in job.inputs if not (place / path).is_file()]:
            raise InputError(
                msg("The job reads {name}, which is not in {place}.", name=missing[0], place=place),
                msg("Put it there, or let the job run when a file arrives."),
            )
        return self._store(Schedule(job=job.name, folder=place, trigger=trigger), [])

    def on_arrival(
        self, name: str, watched: Folder = None, pattern: str | None = None, folder: Folder = None
    ) -> Schedule:
        """Each new or changed file stands in for the job's input. Those there now do not count."""
        job = self._jobs.get(name)
        place = _place(job, folder)
        inbox = _existing(watched) if watched else place
        try:
            trigger = Arrival(folder=inbox, pattern=(pattern or "").strip() or usual_pattern(job))
        except ValidationError as error:
            remedy = msg("Give the names' pattern without a folder, such as bank-*.csv.")
            raise InputError(
                msg("{pattern!r} cannot match a file's name.", pattern=pattern), remedy
            ) from error
        seen = [(str(file.path), file.stamp) for file in trigger.files()]
        seen += [(str(place / path), _A_RESULT) for path in job.outputs if path not in job.inputs]
        return self._store(Schedule(job=job.name, folder=place, trigger=trigger), seen)

    def remove(self, name: str) -> None:
        """The job stays."""
        job = self._jobs.get(name).name
        with self._database.transaction() as connection:
            for table in ("schedules", "seen_files"):
                connection.execute(f"DELETE FROM {table} WHERE job = ?", [job])

    def all(self) -> list[Schedule]:
        schedules = []
        for row in self._database.query("SELECT * FROM schedules ORDER BY job COLLATE NOCASE"):
            with suppress(ValueError):  # damaged, or from a newer Thrice
                stored = Schedule.model_validate_json(row["body"])
                state = {"last_run": row["last_run"], "problem": from_column(row["problem"])}
                if isinstance(stored.trigger, Timetable):
                    served = datetime.fromisoformat(row["served_until"])
                    state["next_run"] = stored.trigger.next_after(served)
                schedules.append(stored.model_copy(update=state))
        return schedules

    def run_due(
        self, stop: StopSignal | None = None, now: datetime | None = None
    ) -> Iterator[Notice]:
        """Run what is due, one at a time. However many times were missed, a job runs once.
        A job that cannot start stays due, and is told of once."""
        stop, now = stop or StopSignal(), now or datetime.now()
        self._follow_clock_back(now)
        for schedule in self.all():
            problem = None
            try:
                if isinstance(schedule.trigger, Timetable):
                    yield from self._on_time(schedule, stop, now)
                else:
                    yield from self._on_files(schedule, schedule.trigger, stop, now)
            except Stopped:
                return
            except ThriceError as error:
                problem = _problem(error)
            cause = problem.cause if problem else ""
            if cause != schedule.problem:
                sql = "UPDATE schedules SET problem = ? WHERE job = ?"
                self._change(sql, to_column(cause), schedule.job)
                if problem:
                    yield Notice(schedule.job, problem=problem)

    def _on_time(self, schedule: Schedule, stop: StopSignal, now: datetime) -> Iterator[Notice]:
        if not (schedule.next_run and schedule.next_run <= now):
            return
        writes = bool(self._jobs.get(schedule.job).outputs)
        claim = "UPDATE schedules SET served_until = ? WHERE job = ? AND served_until < ?"
        due = schedule.next_run
        if not self._change(claim, now.isoformat(), schedule.job, due.isoformat()):
            return
        try:
            finished = self._run(schedule, (), stop)
        except ThriceError:
            release = "UPDATE schedules SET served_until = ? WHERE job = ?"
            self._change(release, (due - timedelta(seconds=1)).isoformat(), schedule.job)
            raise
        journal, last = self._runner.services().journal, schedule.last_run
        if last and finished.changes == journal.changes_of(last) == "pending":
            journal.append(last, ChangesSettled(changes="superseded"))  # by the fresher result
        is_idle = finished.changes == "none" and finished.status in ("verified", "unverified")
        yield Notice(schedule.job, finished, is_news=not (is_idle and writes))

    def _on_files(
        self, schedule: Schedule, arrival: Arrival, stop: StopSignal, now: datetime
    ) -> Iterator[Notice]:
        rows = self._database.query("SELECT * FROM seen_files WHERE job = ?", [schedule.job])
        seen = {(row["path"], row["stamp"]) for row in rows}
        for file in arrival.files():
            key = (str(file.path), file.stamp)
            if key in seen or (key[0], _A_RESULT) in seen or not file.is_whole(now):
                continue
            if not self._change(_SEE, schedule.job, *key) or _is_own(file, seen):
                continue
            inputs = _inputs_with(self._jobs.get(schedule.job), arrival, file.path)
            try:
                finished = self._run(schedule, inputs, stop)
            except ThriceError as error:
                if isinstance(error, InputError) and schedule.folder.is_dir():
                    yield Notice(schedule.job, problem=_problem(error))  # of this file alone
                    continue
                release = "DELETE FROM seen_files WHERE job = ? AND path = ? AND stamp = ?"
                self._change(release, schedule.job, *key)
                raise
            yield Notice(schedule.job, finished)

    def _run(self, schedule: Schedule, inputs: tuple[str, ...], stop: StopSignal) -> RunFinished:
        """Raises `Stopped` if Thrice closes meanwhile, so that the run is made up."""
        stop.raise_if_set()
        applies = self._runner.services().settings.approval == "continuous"
        options: RunOptions = {"approval": "final_diff" if applies else None}
        run = self._jobs.run(schedule.job, inputs, schedule.folder, **options)
        with stop.interrupting(run.stop):
            finished = run.wait()
        if finished.status == "stopped":
            stop.raise_if_set()
        self._change("UPDATE schedules SET last_run = ? WHERE job = ?", run.id, schedule.job)
        return finished

    def _note_results(self, run_id: str, request: RunRequest) -> None:
        """What a job writes must not set it off, whoever ran it."""
        if not (request.job and request.folder):
            return
        with suppress(ThriceError):  # it changed nothing
            if any(each.job == request.job for each in self.all()):
                for change in self._runner.services().store.load(run_id):
                    is_input = change.path in request.chosen_files
                    stamp = digest_of(change.after or b"") if is_input else _A_RESULT
                    self._change(_SEE, request.job, str(request.folder / change.path), stamp)

    def _follow_clock_back(self, now: datetime) -> None:
        """A clock that was wrong by years must not hold a job up. A day's travel repeats none."""
        ahead = (now + timedelta(days=1)).isoformat()
        if self._database.query("SELECT 1 FROM schedules WHERE served_until > ?", [ahead]):
            sql = "UPDATE schedules SET served_until = ? WHERE served_until > ?"
            self._change(sql, now.isoformat(), ahead)

    def _store(self, schedule: Schedule, seen: list[tuple[str, str]]) -> Schedule:
        with self._database.transaction() as connection:
            connection.execute(
                "INSERT OR REPLACE INTO schedules (job, body, served_until) VALUES (?, ?, ?)",
                [schedule.job, schedule.model_dump_json(), datetime.now().isoformat()],
            )
            connection.executemany(_SEE, [(schedule.job, *file) for file in seen])
        return next(each for each in self.all() if each.job == schedule.job)

    def _change(self, sql: str, *values: str) -> bool:
        with self._database.transaction() as connection:
            return bool(connection.execute(sql, values).rowcount)


def usual_pattern(job: Job) -> str:
    return f"*{PurePosixPath(job.inputs[0]).suffix}" if job.inputs else "*"


def _problem(error: ThriceError) -> Problem:
    return Problem.model_validate(error.as_problem())


def _place(job: Job, folder: Folder) -> Path:
    if not (chosen := folder or job.folder):
        raise InputError(
            msg("The job {job!r} has no folder.", job=job.name), msg("Choose one for it to run in.")
        )
    return _existing(chosen)


def _existing(folder: Folder) -> Path:
    path = existing_folder(Path(folder or ""), writable=False)
    if storable(str(path)) != str(path):
        raise InputError(msg("The name of the folder or a file is not UTF-8."), msg("Rename it."))
    return path


def _is_own(file: Arrived, seen: set[tuple[str, str]]) -> bool:
    try:
        return (str(file.path), digest_of_file(file.path)) in seen
    except OSError:
        return False  # the run will say why it cannot be read


def _inputs_with(job: Job, arrival: Arrival, file: Path) -> tuple[str, ...]:
    """The file takes the place of the input that is most like it."""
    names = [PurePosixPath(path) for path in job.inputs]
    likeness = [
        (n.name == file.name, arrival.matches(n.name), n.suffix == file.suffix) for n in names
    ]
    replaced = likeness.index(max(likeness)) if names else None
    return tuple(str(file) if at == replaced else path for at, path in enumerate(job.inputs))
