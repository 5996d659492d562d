"""Fills the sidebar with the queued and the recent tasks, or with those that a search finds."""

from contextlib import suppress
from typing import NamedTuple

from PySide6.QtCore import QObject, QTimer

from thrice.app import Thrice
from thrice.errors import ThriceError
from thrice.journal import RunSummary
from thrice_desktop.frame.sidebar import Sidebar, TaskRow
from thrice_desktop.languages import goal_in_words
from thrice_desktop.wording import Look, changes_look, status_look, waiting_look
from thrice_desktop.work.page import WorkPage
from thrice_desktop.work.runs.queue import title_of

MOST_LISTED = 50
_TYPING_PAUSE_MILLISECONDS = 200


def awaits_decision(run: RunSummary) -> bool:
    return run.changes in ("pending", "conflict")


class _Listed(NamedTuple):
    """A thread."""

    run: RunSummary  # the one that most needs the user, or else the latest
    first: RunSummary
    in_part: bool
    runs: tuple[str, ...]


class RecentTasks(QObject):
    def __init__(self, sidebar: Sidebar, work: WorkPage) -> None:
        super().__init__(work)
        self._sidebar, self._work = sidebar, work
        self._listed: list[_Listed] = []
        self._in_part: dict[str, bool] = {}  # of the applied runs, since it takes reading each
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._typing.timeout.connect(self.refresh)
        sidebar.search.textChanged.connect(lambda _: self._typing.start())
        work.tasks_changed.connect(self.refresh)
        work.running.queue.changed.connect(self._show)

    def refresh(self) -> None:
        thrice, words = self._work.thrice, self._sidebar.search.text().strip()
        asking, in_part = self._work.asking, dict(self._in_part)
        in_part.pop(self._work.task.run_id if self._work.task else "", None)

        def find() -> list[_Listed]:
            """A task that waits for a decision is listed however old it is."""
            undecided = thrice.runs(MOST_LISTED, words, needing_user=True)
            recent = thrice.runs(MOST_LISTED, words)
            # A task that stands still until it is answered is the most urgent.
            urgent = (run for run in recent if run.id in asking)
            running = (run for run in recent if run.status is None)
            threads: dict[str, list[RunSummary]] = {}
            for run in (*urgent, *running, *undecided, *recent):
                threads.setdefault(run.thread, []).append(run)
            return [_listed(thrice, runs, in_part) for runs in threads.values()]

        self._work.bridge.call(self, find, self._take, latest="tasks")

    def forget(self) -> None:
        """Another program may have applied or undone something."""
        self._in_part = {}
        self.refresh()

    def _take(self, listed: list[_Listed]) -> None:
        self._listed = listed
        self._in_part = {t.run.id: t.in_part for t in listed if t.run.changes == "applied"}
        self._show()

    def _show(self) -> None:
        queue, asking = self._work.running.queue, self._work.asking
        waiting = Look("clock", self.tr("Queued"), "muted")
        if queue.paused:
            waiting = Look("pause", self.tr("Queued, paused"), "warn")
        rows = [self._row(task, task.run.id in asking) for task in self._listed]
        queued = [
            TaskRow("", _line(title_of(item)), *waiting, title_of(item))
            for item in (() if self._sidebar.search.text().strip() else queue.items)
        ]
        running = sum(task.run.status is None for task in self._listed)
        self._sidebar.show_tasks([*rows[:running], *queued, *rows[running:]])

    def _row(self, task: _Listed, asking: bool) -> TaskRow:
        run, changes = task.run, changes_look(task.run.changes, task.in_part)
        look = waiting_look() if asking else changes or status_look(run.status)
        title = _line(goal_in_words(task.first.goal, task.first.mode))
        when = run.started_at.astimezone().strftime("%Y-%m-%d %H:%M")
        about = "\n".join(filter(None, [title, run.folder, when]))
        return TaskRow(run.id, title, *look, about, task.runs)


def _listed(thrice: Thrice, runs: list[RunSummary], in_part: dict[str, bool]) -> _Listed:
    run = runs[0]
    first = min(runs, key=lambda each: each.started_at)
    is_partial = in_part.get(run.id, False)
    with suppress(ThriceError):  # deleted or damaged, which opening it will say
        if first.id != run.thread:
            first = thrice.journal.run(run.thread)
    with suppress(ThriceError):
        if run.changes == "applied" and run.id not in in_part:
            is_partial = thrice.is_partly_applied(run.id)
    return _Listed(run, first, is_partial, tuple(each.id for each in runs))


def _line(text: str) -> str:
    return " ".join(text[:300].split())
