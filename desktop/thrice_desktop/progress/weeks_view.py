"""Outcome, rounds and time over the weeks, with the figures of the week that is pointed at."""

from collections.abc import Sequence

from PySide6.QtCore import QDate, QLocale

from thrice.events import Status
from thrice.reflection.records import Week
from thrice_desktop.progress.chart import Chart, Series
from thrice_desktop.theme import Tone
from thrice_desktop.widgets import STRETCH, Badge, Flow, Label, Panel, column, counted, row
from thrice_desktop.wording import duration, status_look

# Stopped and unverified tasks share a colour elsewhere, which a bar could not tell apart.
_TONES: dict[Status, Tone] = {
    "verified": "good",
    "unverified": "accent",
    "failed": "bad",
    "stopped": "muted",
}
_IN_MINUTES_ABOVE = 120  # seconds


class WeekCharts(Panel):
    def __init__(self) -> None:
        super().__init__()
        self._weeks: Sequence[Week] = ()
        self._outcomes = Chart(self.tr("Tasks by outcome"), bars=True, height=150)
        self._rounds = Chart(self.tr("Rounds per task"), bars=False, height=110)
        self._time = Chart(self.tr("Time per task"), bars=False, height=110)
        self._readings = {
            chart: Label(role="muted") for chart in (self._outcomes, self._rounds, self._time)
        }
        self._legend = {status: Badge() for status in _TONES}
        upper = self._card(self._outcomes, Panel(Flow(*self._legend.values())))
        lower = row((self._card(self._rounds), 1), (self._card(self._time), 1), spacing=10)
        self.setLayout(column(upper, lower, spacing=10))

    def show_weeks(self, weeks: Sequence[Week]) -> None:
        self._weeks = weeks
        days = [self._day(week) for week in weeks]
        outcomes = [
            Series(tone, [getattr(week, status) for week in weeks])
            for status, tone in _TONES.items()
        ]
        self._outcomes.plot(days, outcomes, "{:g}".format)
        self._rounds.plot(days, [Series("accent", [week.rounds for week in weeks])], "{:g}".format)
        is_long = any((week.seconds or 0) > _IN_MINUTES_ABOVE for week in weeks)
        unit, words = (60, self.tr("{0} min")) if is_long else (1, self.tr("{0} s"))
        times = [week.seconds and week.seconds / unit for week in weeks]
        self._time.plot(days, [Series("accent", times)], lambda value: words.format(f"{value:g}"))
        self._point_at(max((place for place, week in enumerate(weeks) if week.runs), default=0))

    def _card(self, chart: Chart, *below: Panel) -> Panel:
        chart.pointed.connect(self._point_at)
        top = row(Label(chart.accessibleName(), "strong"), STRETCH, self._readings[chart])
        return Panel(column(top, chart, *below, margins=(16, 12, 16, 12)), "card")

    def _day(self, week: Week) -> str:
        start = QDate(week.start.year, week.start.month, week.start.day)
        return QLocale().toString(start, self.tr("d MMM"))

    def _point_at(self, place: int) -> None:
        week = self._weeks[place]
        tasks = counted(week.runs, self.tr("1 task"), self.tr("{0} tasks"))
        readings = {
            self._outcomes: self.tr("Week of {0}: {1}").format(self._day(week), tasks),
            self._rounds: "–" if week.rounds is None else f"{week.rounds:.1f}",
            self._time: "–" if week.seconds is None else duration(week.seconds),
        }
        for chart, reading in readings.items():
            chart.mark(place)
            chart.setAccessibleDescription(f"{self._day(week)}: {reading}")
            self._readings[chart].setText(reading)
        for status, badge in self._legend.items():
            icon, word, _ = status_look(status)
            badge.set(icon, f"{word}  {getattr(week, status):,}", _TONES[status])
