"""Many varied attempts at the tasks that went wrong, and an example from each that comes right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from thrice.agent.learning.examples import keep_example, work_of
from thrice.agent.learning.solutions.solution import Solution
from thrice.agent.learning.worked import Worked
from thrice.agent.runs.runner import Runner
from thrice.errors import InputError
from thrice.events import AttemptJudged, Event, GoalFinished, GoalRead, RunFinished
from thrice.memory import Entry
from thrice.messages import msg
from thrice.progress import OnProgress, Progress
from thrice.reflection.budget import Budget
from thrice.reflection.practice.openings import is_guessable
from thrice.reflection.practice.second_look import SecondLook
from thrice.reflection.records import PracticeReport, Solved
from thrice.reflection.replaying.replays import NotReplayable, Replays, Task
from thrice.reflection.scores.measures import of_type

MOST_VISITS = 8
# The attempts of a visit share one prompt, which the server reads once. Then the next task has its
# turn, and what that teaches may solve this one.
_ATTEMPTS = 4
_BY_SCRIPT = (3, 7)  # the visits; a query is several times quicker to write


class _LookUp(Exception):
    """The task is one of reading, which leaves no example."""


@dataclass(frozen=True)
class _Passed:
    worked: Worked
    solution: Solution | None
    is_doubtful: bool


class Practice:
    def __init__(self, runner: Runner) -> None:
        self._runner, self._replays = runner, Replays(runner)
        self._database = runner.services().journal.database
        # By task: the solutions that wait for a second one, each with what it does on other data.
        self._unconfirmed: dict[str, dict[str, tuple[str, ...]]] = defaultdict(dict)

    def standing(self) -> PracticeReport:
        tasks, rows, memory = self._gone_wrong(), self._rows(), self._runner.services().memory
        kept = ((task, memory.get(rows.get(task.run_id, (0, None))[1] or "")) for task in tasks)
        solved = [
            Solved(run_id=task.run_id, example=entry)
            for task, entry in kept
            if entry and entry.state == "active"
        ]
        waiting = [task for task in tasks if rows.get(task.run_id, (0,))[0] < MOST_VISITS]
        return PracticeReport(wrong=len(tasks), solved=tuple(solved), waiting=len(waiting))

    def work(self, budget: Budget, on_progress: OnProgress) -> None:
        """Raises `Stopped` when the budget ends. Each visit is stored as it ends."""
        self._replays.sweep()
        tasks = self._gone_wrong()
        for visit in range(MOST_VISITS):
            rows = self._rows()
            due = [task for task in tasks if rows.get(task.run_id, (0,))[0] == visit]
            for done, task in enumerate(due):
                on_progress(
                    Progress(msg("Practising, round {number}", number=visit + 1), done, len(due))
                )
                try:
                    with self._replays.staged(task) as staged:
                        entry = self._visit(staged, visit, budget)
                except NotReplayable as skip:  # a replay that broke down may go better next time
                    self._note(
                        task, visit + 1 if skip.why == "could_not_run" else MOST_VISITS, None
                    )
                except (_LookUp, InputError):
                    self._note(task, MOST_VISITS, None)
                else:
                    self._note(task, MOST_VISITS if entry else visit + 1, entry)

    def _gone_wrong(self) -> list[Task]:
        """A follow-up or a list of goals leaves no example, and so is not worth the time."""
        practised = {run_id for run_id, (_, entry_id) in self._rows().items() if entry_id}
        return [
            task
            for task in self._replays.tasks()
            if (task.is_unmet or task.run_id in practised)
            and task.request.memory
            and len(task.request.goals) == 1
            and not task.request.earlier
        ]

    def _visit(self, task: Task, visit: int, budget: Budget) -> Entry | None:
        services = self._runner.services()
        events = services.journal.events_if_sound(task.run_id)
        with SecondLook.at(services, task.request, budget.stop) as look:
            shown = [s.path for end in of_type(events, RunFinished) for s in end.sources if s.path]
            if task.answer and visit % 2 == 0:  # the other visits leave the model a free hand
                found = look.openings(task.request.goals[0], task.answer, shown)
                task = replace(task, openings=found)
            passed = self._attempts(task, visit, budget, events)
            if not passed or (does := look.behaviour(passed.worked, task.answer)) is None:
                return None
        others, worked = self._unconfirmed[task.run_id], passed.worked
        is_seconded = any(does == its for code, its in others.items() if code != worked.skeleton)
        others[worked.skeleton] = does
        if passed.is_doubtful and not is_seconded:
            return None
        with self._database.transaction():
            services.journal.run(task.run_id)  # it may have been deleted meanwhile
            return keep_example(services.memory, task.request, task.run_id, worked, passed.solution)

    def _attempts(
        self, task: Task, visit: int, budget: Budget, events: Sequence[Event]
    ) -> _Passed | None:
        found: list[_Passed | None] = []

        def play(*only: str) -> int:
            return self._replays.play(
                task,
                budget,
                budget.stop,
                only=only,
                rounds=_ATTEMPTS,
                on_pass=lambda run_id: found.append(self._passed(task, run_id)),
                critique=True,
                quick=True,
                script=None,
                again_of=None,
                earlier_attempts=visit * _ATTEMPTS,
                temperature=min(0.7 + 0.1 * visit, 1.1) if visit else None,
                work="calculate" if task.answer else task.request.work,
            ).attempts

        if not task.answer:
            play()
        elif visit in _BY_SCRIPT:
            play("Script")
        elif not play("Query"):  # there is no table
            if all(read.work != "calculate" for read in of_type(events, GoalRead)):
                raise _LookUp
            play("Script")
        return found[0] if found else None

    def _passed(self, task: Task, run_id: str) -> _Passed | None:
        services = self._runner.services()
        (worked, solution), events = work_of(services, run_id), services.journal.events(run_id)
        end = of_type(events, GoalFinished)[-1]
        if not worked or end.status != "verified" or (task.answer and not worked.inputs):
            return None
        best = next(e for e in of_type(events, AttemptJudged) if e.attempt == end.best_attempt)
        is_hinted = any(not result.passed for result in best.results)
        is_luck = is_guessable(task.answer) and not worked.values
        return _Passed(worked, solution, is_hinted or is_luck)

    def _rows(self) -> dict[str, tuple[int, str | None]]:
        rows = self._database.query("SELECT run_id, visits, entry_id FROM practised")
        return {run_id: (visits, entry_id) for run_id, visits, entry_id in rows}

    def _note(self, task: Task, visits: int, entry: Entry | None) -> None:
        with self._database.transaction() as connection:
            connection.execute(
                "REPLACE INTO practised SELECT id, ?, ? FROM runs WHERE id = ?",
                [visits, entry and entry.id, task.run_id],
            )
