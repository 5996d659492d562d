"""What sets a job off: the clock, or a file that arrives."""

import calendar
import os
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from thrice.errors import InputError, reason_of
from thrice.events import Frozen
from thrice.messages import msg
from thrice.secret_names import is_secret_name
from thrice.text import storable

Period = Literal["hour", "day", "weekday", "week", "month"]
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
QUIET_SECONDS = 10  # since a file was last written to, before it counts as whole
_UNFINISHED = (".part", ".partial", ".crdownload", ".download", ".tmp")


class Timetable(Frozen):
    """By the wall clock, so nine stays nine when the clocks change or the user travels."""

    every: Period
    at: time = time(9)  # of an hour, only the minutes count
    day: int = Field(default=1, ge=1, le=31)  # of the month, or of the week from Monday

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.every == "week" and self.day > len(WEEKDAYS):
            raise ValueError(msg("a week has seven days"))
        if self.at.tzinfo:
            raise ValueError(msg("the time is local, and takes no zone"))
        return self

    def next_after(self, moment: datetime) -> datetime:
        if self.every == "hour":
            due = moment.replace(minute=self.at.minute, second=0, microsecond=0)
            return due if due > moment else due + timedelta(hours=1)
        days = (moment.date() + timedelta(ahead) for ahead in range(40))
        times = (datetime.combine(day, self.at) for day in days if self._is_on(day))
        return next(due for due in times if due > moment)

    def _is_on(self, day: date) -> bool:
        if self.every == "month":  # a short month's last day stands in for the 31st
            return day.day == min(self.day, calendar.monthrange(day.year, day.month)[1])
        if self.every == "week":
            return day.isoweekday() == self.day
        return self.every == "day" or day.isoweekday() <= 5

    def describe(self) -> str:
        if self.every == "hour":
            return f"every hour at :{self.at:%M}"
        if self.every == "month":
            return f"on day {self.day} of each month at {self.at:%H:%M}"
        period = WEEKDAYS[self.day - 1].title() if self.every == "week" else self.every
        return f"every {period} at {self.at:%H:%M}"


class Arrived(NamedTuple):
    path: Path
    stamp: str
    written: float

    def is_whole(self, now: datetime) -> bool:
        """A server's clock may be ahead of this one."""
        return abs(now.timestamp() - self.written) >= QUIET_SECONDS


class Arrival(Frozen):
    """The folder is listed, as change notices miss network drives and the time while Thrice was
    closed."""

    folder: Path
    pattern: str = Field(pattern=r"^[^/\\]+$", max_length=200)

    def matches(self, name: str) -> bool:
        name = name.casefold()
        is_aside = name.startswith((".", "~")) or name.endswith(_UNFINISHED) or is_secret_name(name)
        return not is_aside and fnmatchcase(name, self.pattern.casefold())

    def files(self) -> list[Arrived]:
        """The oldest first."""
        try:
            return sorted(self._files(), key=lambda file: (file.written, file.path))
        except OSError as error:
            raise InputError(
                msg(
                    "{folder} cannot be watched: {reason}.",
                    folder=self.folder,
                    reason=reason_of(error),
                ),
                msg("Connect its drive, or choose another folder."),
            ) from error

    def _files(self) -> Iterator[Arrived]:
        with os.scandir(self.folder) as entries:
            for entry in entries:
                name = entry.name
                if self.matches(name) and storable(name) == name and not entry.is_symlink():
                    with suppress(FileNotFoundError):
                        if entry.is_file() and (status := os.lstat(entry)).st_size:
                            stamp = f"{status.st_size} {status.st_mtime_ns}"
                            # A copy may keep the old date while it is still being written.
                            written = max(status.st_mtime, status.st_ctime)
                            yield Arrived(Path(entry.path), stamp, written)

    def describe(self) -> str:
        return f"when {self.pattern} arrives in {self.folder}"
