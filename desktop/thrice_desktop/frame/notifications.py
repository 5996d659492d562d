"""Tells the user when a task that they are not watching ends, or needs them."""

from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QApplication, QSystemTrayIcon

from thrice.events import InputRequested, RunFinished, RunStarted
from thrice_desktop.frame.shell import Shell
from thrice_desktop.languages import goal_in_words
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

    def _ended(self, started: RunStarted, end: RunFinished) -> None:
        if end.status == "stopped" or end.seconds < LONG_SECONDS:
            return
        if end.status == "failed":
            self._tell(started, self.tr("A task has failed"), "bad")
        elif end.changes == "pending":
            self._tell(started, self.tr("A task's changes are ready for you"), "accent")
        else:
            self._tell(started, self.tr("A task is done"), "good")

    def _asked(self, started: RunStarted, _: InputRequested) -> None:
        self._tell(started, self.tr("A task is waiting for your answer"), "warn")

    def _tell(self, started: RunStarted, news: str, tone: Tone) -> None:
        self._run_id, task = started.run_id, self._work.task
        goal = " ".join(goal_in_words(started.goals[0], started.mode).split())[:_LONGEST_TITLE]
        if not (task and task.run_id == started.run_id and self._work.isVisible()):
            show = partial(self.task_wanted.emit, started.run_id)
            self._shell.banner.say(news, goal, tone, {self.tr("Show the task"): show})
            self._on_banner = (started.run_id, news)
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
        self.task_wanted.emit(self._run_id)

    def _seen(self, run_id: str) -> None:
        if self._on_banner == (run_id, self._shell.banner.title.text()):
            self._shell.banner.hide()
