"""Choosing when a job runs by itself."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import cast

from PySide6.QtCore import QLocale, QTime
from PySide6.QtWidgets import QTimeEdit, QWidget

from thrice.agent.learning.solutions.job import Job
from thrice.jobs.schedules import Schedule, Schedules, usual_pattern
from thrice.jobs.triggers import Arrival, Period, Timetable
from thrice_desktop.bridge import Bridge
from thrice_desktop.languages import in_words
from thrice_desktop.widgets import (
    Button,
    Choice,
    Field,
    Label,
    Panel,
    column,
    pick_folder,
    row,
    translate,
)
from thrice_desktop.widgets.form import Form


def schedule_in_words(schedule: Schedule) -> str:
    if schedule.problem:
        return translate("ScheduleDialog", "Cannot start: {0}").format(in_words(schedule.problem))
    if isinstance(trigger := schedule.trigger, Arrival):
        words = translate("ScheduleDialog", "Runs when {0} arrives in {1}")
        return words.format(trigger.pattern, trigger.folder.name or trigger.folder)
    return translate("ScheduleDialog", "Next run: {0}").format(
        f"{schedule.next_run:%Y-%m-%d %H:%M}"
    )


class ScheduleDialog(Form):
    def __init__(
        self,
        parent: QWidget,
        schedules: Schedules,
        bridge: Bridge,
        job: Job,
        folder: Path | None,
        schedule: Schedule | None,
    ) -> None:
        super().__init__(parent, translate("ScheduleDialog", "Run by itself"), bridge)
        self._schedules, self._job = schedules, job
        self._folder = schedule.folder if schedule else folder
        kinds = {
            "never": self.tr("Only when I run it"),
            "arrival": self.tr("When a file arrives in a folder"),
            "hour": self.tr("Every hour"),
            "day": self.tr("Every day"),
            "weekday": self.tr("Monday to Friday"),
            "week": self.tr("Every week"),
            "month": self.tr("Every month"),
        }
        self.when = Choice(self.tr("When"), kinds)
        self.weekday = Choice(self.tr("Day"), {str(n): QLocale().dayName(n) for n in range(1, 8)})
        days = {str(n): self.tr("Day {0}").format(n) for n in range(1, 31)}
        self.day = Choice(self.tr("Day"), days | {"31": self.tr("Last day")})
        self.time = QTimeEdit(QTime(9, 0))
        self.time.setAccessibleName(self.tr("Time"))
        self.watched = Field(self.tr("Folder to watch"), icon="folder")
        self.watched.setText(str(self._folder or ""))
        self.pattern = Field(self.tr("File names, where * is any text"), usual_pattern(job))
        self._arrival = self._arrival_fields()
        choices = Panel()
        choices.setLayout(row((self.when, 1), self.weekday, self.day, self.time))
        about = self.tr(
            "It runs while Thrice is open, and makes up a missed run once. Its changes wait for"
            " your approval."
        )
        name, note = Label(job.name, "strong", wrap=True), Label(about, "muted", wrap=True)
        self.lay_out(self.tr("Save"), name, choices, self._arrival, note)
        self._fill(schedule.trigger if schedule else None)
        self.when.currentIndexChanged.connect(self._show_fields)
        self._show_fields()

    def work(self) -> Callable[[], object]:
        when, name = self.when.value, self._job.name
        if when == "never":
            return partial(self._schedules.remove, name)
        if when == "arrival":
            watched, pattern = self.watched.text().strip(), self.pattern.text()
            return partial(self._schedules.on_arrival, name, watched, pattern, self._folder)
        at = "00:00" if when == "hour" else self.time.time().toString("HH:mm")
        on = {"week": self.weekday.value, "month": self.day.value}.get(when)
        return partial(self._schedules.every, name, cast("Period", when), at, on, self._folder)

    def _arrival_fields(self) -> Panel:
        def fill(path: Path) -> None:
            self.watched.setText(str(path))

        title = self.watched.accessibleName()
        choose = Button(self.tr("Choose…"), partial(pick_folder, self, title, fill, self._folder))
        folder = column(Label(title, "caption"), row((self.watched, 1), choose), spacing=4)
        names = column(Label(self.pattern.accessibleName(), "caption"), self.pattern, spacing=4)
        panel = Panel()
        panel.setLayout(column(folder, names, spacing=12))
        return panel

    def _fill(self, trigger: Timetable | Arrival | None) -> None:
        self.when.choose(trigger.every if isinstance(trigger, Timetable) else "arrival")
        if isinstance(trigger, Timetable):
            self.time.setTime(QTime(trigger.at.hour, trigger.at.minute))
            (self.weekday if trigger.every == "week" else self.day).choose(str(trigger.day))
        elif trigger:
            self.watched.setText(str(trigger.folder))
            self.pattern.setText(trigger.pattern)

    def _show_fields(self) -> None:
        when = self.when.value
        self._arrival.setVisible(when == "arrival")
        self.time.setVisible(when not in ("never", "arrival", "hour"))
        self.weekday.setVisible(when == "week")
        self.day.setVisible(when == "month")
        if self.isVisible() and (layout := self.layout()):
            layout.activate()
            self.resize(self.width(), self.heightForWidth(self.width()))
