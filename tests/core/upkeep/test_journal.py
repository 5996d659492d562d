"""The record of runs: searching it, and living with a row that cannot be read."""

import sqlite3
from contextlib import closing

import pytest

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
