import json
import shutil
from datetime import datetime, timedelta

import pytest
from typer.testing import CliRunner

from tests.folders import fill
from tests.runs import fenced
from thrice import Thrice
from thrice.cli import app
from thrice.errors import InputError
from thrice.jobs import triggers
from thrice.jobs.triggers import Timetable
from thrice.stopping import StopSignal

JANUARY = "payee,amount\nRail,20.25\nGrocer,30.25\n"
FEBRUARY = "payee,amount\nRail,7.5\nGrocer,1.25\n"


@pytest.fixture
def books(thrice, folder, model_says):
    place = folder({"bank-jan.csv": JANUARY})
    model_says("process", fenced("SELECT payee, sum(amount) FROM bank_jan GROUP BY 1", "sql"))
    goal = "Total bank-jan.csv by payee into totals-jan.csv"
    finished = thrice.run(goal, place, quick=True).wait()
    thrice.jobs.save(finished.run_id, "Totals")
    return place


def due(thrice, stop=None, **later):
    return list(thrice.schedules.run_due(stop, datetime.now() + timedelta(**later)))


@pytest.mark.parametrize(
    ("every", "day", "after", "expected"),
    [
        ("hour", 1, "2027-01-01T23:30", "2027-01-02T00:30"),
        ("day", 1, "2027-01-01T08:29", "2027-01-01T08:30"),
        ("weekday", 1, "2027-01-01T08:30", "2027-01-04T08:30"),
        ("week", 7, "2027-01-03T09:00", "2027-01-10T08:30"),
        ("month", 31, "2028-01-31T09:00", "2028-02-29T08:30"),
    ],
)
def test_the_next_time(every, day, after, expected):
    times = Timetable(every=every, at="08:30", day=day)

    assert times.next_after(datetime.fromisoformat(after)) == datetime.fromisoformat(expected)


def test_missed_runs_are_made_up_once_and_their_changes_wait(thrice, books):
    thrice.configure(approval="continuous")
    thrice.schedules.every("Totals", "day", f"{datetime.now() - timedelta(minutes=5):%H:%M}")
    stopped = StopSignal()
    stopped.set()
    assert due(thrice, minutes=1) == due(thrice, stopped, days=5) == []

    (first,) = due(thrice, days=5)
    with Thrice() as other:
        assert due(other, days=5) == []
    (second,) = due(thrice, days=6)

    assert (second.finished.changes, second.finished.usage.calls) == ("pending", 0)
    assert thrice.journal.changes_of(first.finished.run_id) == "superseded"
    assert not (books / "totals-jan.csv").exists()
    assert due(thrice) == []  # the clock is set back
    assert thrice.schedules.all()[0].next_run < datetime.now() + timedelta(days=1)


def test_each_whole_new_file_runs_once_and_a_result_sets_nothing_off(thrice, books):
    thrice.schedules.on_arrival("Totals")
    ignored = ("~$bank.csv", ".bank.csv", "bank.csv.part", "notes.txt")
    fill(books, {"BANK-feb.CSV": FEBRUARY, "empty.csv": "", **dict.fromkeys(ignored, FEBRUARY)})
    assert due(thrice) == []  # it may still be being written

    (notice,) = due(thrice, minutes=1)
    thrice.apply(notice.finished.run_id)

    assert "Rail,7.5" in (books / "totals-feb.csv").read_text()
    assert due(thrice, minutes=2) == []


def test_a_folder_that_is_gone_is_told_of_once_and_the_run_is_made_up(thrice, books, tmp_path):
    inbox = fill(tmp_path / "inbox", {"old.csv": JANUARY})
    thrice.schedules.on_arrival("Totals", inbox, "bank-*")
    fill(inbox, {"bank-feb.csv": FEBRUARY})
    away = shutil.move(books, tmp_path / "away")

    (notice,), again = due(thrice, minutes=1), due(thrice, minutes=2)
    shutil.move(away, books)
    (made_up,) = due(thrice, minutes=3)

    assert (bool(notice.problem), again) == (True, [])
    assert made_up.finished.files == ("totals-feb.csv",)
    assert not thrice.schedules.all()[0].problem


def test_a_schedule_is_checked_and_lasts_as_long_as_its_job(thrice, books):
    for bad in (("day", "25:00"), ("day", "9", 3), ("week", "9", 8), ("month", "9", "monday")):
        with pytest.raises(InputError):
            thrice.schedules.every("Totals", *bad)
    for bad in ((books / "none",), (books, "in/*.csv")):
        with pytest.raises(InputError):
            thrice.schedules.on_arrival("Totals", *bad)
    made = thrice.schedules.every("Totals", "week", "7:05", "Fri")

    thrice.jobs.save(thrice.jobs.get("Totals").from_run, "Totals", replace=True)
    kept = thrice.schedules.all()
    thrice.jobs.delete("Totals")

    assert (made.next_run.isoweekday(), f"{made.next_run:%H:%M}") == (5, "07:05")
    assert (kept, thrice.schedules.all()) == ([made], [])


def test_from_the_command_line(books, monkeypatch):
    def jobs(*words):
        return json.loads(CliRunner().invoke(app, ["jobs", *words, "--json"]).stdout)

    monkeypatch.setattr(triggers, "QUIET_SECONDS", 0)
    jobs("schedule", "Totals", "--watch", str(books))
    fill(books, {"bank-feb.csv": FEBRUARY})

    finished = jobs("watch", "--once")["finished"]

    assert (finished["changes"], finished["files"]) == ("pending", ["totals-feb.csv"])
    assert [each["last_run"] for each in jobs("schedules")] == [finished["run_id"]]
    jobs("unschedule", "Totals")
    assert jobs("schedules") == []
