"""Tells the user when a task that they are not watching ends, or needs them."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from thrice.events import InputRequested, RunFinished, RunStarted
from thrice.jobs.schedules import Notice
from thrice.messages import sentences
from thrice_desktop.frame.shell import Shell
from thrice_desktop.languages import goal_in_words, in_words
from thrice_desktop.theme import Tone
from thrice_desktop.work.page import WorkPage

LONG_SECONDS = 10.0
_LONGEST_TITLE = 100


class Notifier(QObject):
    task_wanted = Signal(str)

    def __init__(self, shell: Shell, work: WorkPage) -> None:
        super().__init__(work)
        self._shell, self._work = shell, work
        self._tray: QSystemTrayIcon | None = None
        self._run_id = ""
        self._on_banner = ("", "")  # a task, and what the banner says of it
        work.task_ended.connect(self._ended)
        work.input_wanted.connect(self._asked)
        work.task_shown.connect(self._seen)

    def withdraw(self) -> None:
        if self._tray:
            self._tray.hide()

    def tell_of_job(self, notice: Notice) -> None:
        if problem := notice.problem:
            news = self.tr("The job {0} could not start").format(notice.job)
            self._shell.banner.say(news, in_words(sentences(problem.cause, problem.remedy)), "bad")
            self._run_id = ""
            self._alert(news, "")
        elif (end := notice.finished) and notice.is_news:
            self._tell(end.run_id, notice.job, *self._news(end))

    def _ended(self, started: RunStarted, end: RunFinished) -> None:
        if end.status != "stopped" and end.seconds >= LONG_SECONDS:
            self._tell(started.run_id, _title(started), *self._news(end))

    def _news(self, end: RunFinished) -> tuple[str, Tone]:
        if end.status in ("failed", "stopped"):
            return self.tr("A task has failed"), "bad"
        if end.held_back:
            return self.tr("A task's changes were held back, and wait for you"), "warn"
        if end.changes in ("pending", "conflict"):
            return self.tr("A task's changes are ready for you"), "accent"
        return self.tr("A task is done"), "good"

    def _asked(self, started: RunStarted, _: InputRequested) -> None:
        news = self.tr("A task is waiting for your answer")
        self._tell(started.run_id, _title(started), news, "warn")

    def _tell(self, run_id: str, goal: str, news: str, tone: Tone) -> None:
        self._run_id, task = run_id, self._work.task
        if not (task and task.run_id == run_id and self._work.isVisible()):
            show = partial(self.task_wanted.emit, run_id)
            self._shell.banner.say(news, goal, tone, {self.tr("Show the task"): show})
            self._on_banner = (run_id, news)
        self._alert(goal, news)

    def _alert(self, goal: str, news: str) -> None:
        if not self._shell.isActiveWindow():
            QApplication.alert(self._shell)
            # Some desktops read markup in a notification's body, but none in its title.
            self._post(goal, news)

    def _post(self, title: str, body: str) -> None:
        if not QSystemTrayIcon.isSystemTrayAvailable():
            return
        if self._tray is None:
            self._tray = QSystemTrayIcon(QApplication.windowIcon(), self)
            self._tray.messageClicked.connect(self._follow)
            self._tray.activated.connect(self._follow)
        self._tray.show()
        self._tray.showMessage(title, body, QApplication.windowIcon())

    def _follow(self) -> None:
        self._shell.come_forward()
        if self._run_id:
            self.task_wanted.emit(self._run_id)

    def _seen(self, run_id: str) -> None:
        if self._on_banner == (run_id, self._shell.banner.title.text()):
            self._shell.banner.hide()


def _title(started: RunStarted) -> str:
    return " ".join(goal_in_words(started.goals[0], started.mode).split())[:_LONGEST_TITLE]
