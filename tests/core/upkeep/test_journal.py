"""The record of runs: searching it, and living with a row that cannot be read."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing

import psutil
import pytest

from tests.runs import CHECK
from tests.scripted_ollama import Scripted
from thrice.errors import InputError, StorageError
from thrice.journal.erasing import Quotes


def test_a_search_sees_the_words_and_not_how_they_are_stored(open_thrice, edit):
    thrice = open_thrice()
    wanted = edit(thrice, goal='Fix shapes.py for a "null" in C:\\data').run_id
    edit(thrice)
    for words in ("null", '"null"', "C:\\data"):
        assert [run.id for run in thrice.runs(search=words)] == [wanted]


@pytest.mark.parametrize("spoiled", ['"tyqe":', '"type"?'])
def test_a_changed_letter_in_an_event_costs_only_its_run(open_thrice, edit, home, spoiled):
    note = "The ferry leaves at nine."
    with open_thrice() as thrice:
        run_id = edit(thrice, goal=f"Fix shapes.py. {note}").run_id
        entry = thrice.memorize(note).entry
    with closing(sqlite3.connect(home / "journal.sqlite3")) as connection, connection:
        connection.execute("UPDATE events SET body = replace(body, '\"type\":', ?)", [spoiled])
        connection.execute("UPDATE runs SET status = NULL, process_started = 0")
    thrice = open_thrice()
    assert [run.status for run in thrice.runs()] == ["stopped"]
    assert not thrice.runs(search="absent")
    with pytest.raises(StorageError, match=f"runs delete {run_id}"):
        thrice.events(run_id)
    thrice.forget(entry.id)
    assert not any(b"ferry" in file.read_bytes() for file in home.glob("journal.sqlite3*"))
    thrice.delete_run(run_id)
    assert not thrice.runs()


@pytest.mark.parametrize("spoiled", ['"tyqe":', '"type"?'])
def test_a_damaged_run_holds_up_no_other_work(open_thrice, edit, ollama, project, spoiled):
    thrice = open_thrice()
    edit(thrice, goal="Mend shapes.py", check=CHECK)
    sound = edit(thrice, check=CHECK).run_id
    cached = thrice.run("Fix shapes.py", project, critique=False).wait().run_id
    thrice.journal.database.query("DELETE FROM run_measures")
    thrice.journal.database.query(
        "UPDATE events SET body = replace(body, '\"type\":', ?) WHERE run_id != ?", [spoiled, sound]
    )
    assert thrice.reflection.reflect().runs == 1
    assert thrice.reflection.progress()
    assert thrice.trials.available()
    again = thrice.run("Fix shapes.py", project, critique=False).wait()
    assert (again.changes, again.cached_from) == ("pending", None)
    assert thrice.agents.export(thrice.agents.save({"name": "Clerk"}).name)
    assert cached in [run.id for run in thrice.runs()]


def test_setting_the_clock_ends_no_run_of_this_process(open_thrice, ollama, monkeypatch):
    ollama.say(Scripted(ending="hang"))
    open_thrice().ask("What is the time?")
    assert ollama.hanging.wait(30)
    real = psutil.Process.create_time
    monkeypatch.setattr(psutil.Process, "create_time", lambda process: real(process) + 3600)
    assert [run.status for run in open_thrice().runs()] == [None]


@pytest.mark.parametrize(
    ("owner", "status"), [("thrice", None), ("stranger", "stopped"), ("this", "stopped")]
)
def test_a_run_with_a_shifted_start_lives_if_its_process_has_the_journal_open(
    open_thrice, edit, home, owner, status
):
    edit(thrice := open_thrice())
    holding = "import sys; file = open(sys.argv[1]); print(flush=True); sys.stdin.read()"
    held = home / "journal.sqlite3" if owner == "thrice" else __file__
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", holding, held], **pipes) as other:
        other.stdout.readline()
        pid = os.getpid() if owner == "this" else other.pid
        # On Windows, the interpreter of an environment is the child of a launcher.
        process = [psutil.Process(pid), *psutil.Process(pid).children()][-(owner != "this")]
        thrice.journal.database.query(
            "UPDATE runs SET status = NULL, pid = ?, process_started = ?",
            [process.pid, process.create_time() - 3600],
        )
        assert [run.status for run in open_thrice().runs()] == [status]


def test_a_short_text_before_a_spaced_mark_is_not_found_inside_words():
    assert Quotes(["Oui !", "Merci !"]).erase("Louis, merci, commercial") == (
        "Louis, [erased], commercial"
    )


def test_a_call_after_closing_is_explained(open_thrice):
    thrice = open_thrice()
    thrice.close()
    with pytest.raises(StorageError, match="closed"):
        thrice.runs()


def test_an_id_that_is_not_text_is_explained(open_thrice):
    with pytest.raises(InputError):
        open_thrice().forget("\udcff")
