"""Fills the sidebar with the recent tasks, or with those that a search finds."""

from PySide6.QtCore import QObject, QTimer

from thrice.journal import RunSummary
from thrice_desktop.frame.sidebar import Sidebar, TaskRow
from thrice_desktop.languages import goal_in_words
from thrice_desktop.wording import changes_look, status_look, waiting_look
from thrice_desktop.work.page import WorkPage

MOST_LISTED = 50
_TYPING_PAUSE_MILLISECONDS = 200


def awaits_decision(run: RunSummary) -> bool:
    return run.changes in ("pending", "conflict")


class RecentTasks(QObject):
    def __init__(self, sidebar: Sidebar, work: WorkPage) -> None:
        super().__init__(work)
        self._sidebar, self._work = sidebar, work
        self._typing = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MILLISECONDS)
        self._typing.timeout.connect(self.refresh)
        sidebar.search.textChanged.connect(lambda _: self._typing.start())
        work.tasks_changed.connect(self.refresh)

    def refresh(self) -> None:
        thrice, words = self._work.thrice, self._sidebar.search.text().strip()

        def find() -> tuple[list[RunSummary], list[RunSummary]]:
            """A task that waits for a decision is listed however old it is."""
            undecided = thrice.runs(MOST_LISTED, words, needing_user=True)
            return undecided, thrice.runs(MOST_LISTED, words)

        self._work.bridge.call(self, find, lambda found: self._show(*found), latest="tasks")

    def _show(self, undecided: list[RunSummary], recent: list[RunSummary]) -> None:
        asking = self._work.asking
        # A task that stands still until it is answered is the most urgent.
        stalled = [run for run in recent if run.id in asking]
        runs = {run.id: run for run in (*stalled, *undecided, *recent)}
        self._sidebar.show_tasks([self._row(run, run.id in asking) for run in runs.values()])

    def _row(self, run: RunSummary, asking: bool) -> TaskRow:
        look = waiting_look() if asking else changes_look(run.changes) or status_look(run.status)
        title = " ".join(goal_in_words(run.goal, run.mode)[:300].split())
        when = run.started_at.astimezone().strftime("%Y-%m-%d %H:%M")
        return TaskRow(run.id, title, *look, "\n".join(filter(None, [title, run.folder, when])))
