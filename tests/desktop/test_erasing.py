"""An erasure that another program's read holds up is both reported and shown as done."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from tests.desktop.replies import replying
from thrice.errors import StorageError

WARNING = "is still on disk"


@pytest.fixture
def reader(home, monkeypatch):
    monkeypatch.setattr("thrice.journal.database._SCRUB_SECONDS", 0.05)

    @contextmanager
    def reading():
        with closing(sqlite3.connect(home / "journal.sqlite3")) as viewer:
            viewer.executescript("BEGIN; SELECT count(*) FROM runs")
            yield

    return reading


@pytest.fixture
def answered(user, ollama):
    ollama.responder = replying("At nine.", kind="reply")
    user.type("Goal 1", "When does the ferry leave?")
    user.send()
    user.type("Your reply", "And the last ferry?")


def test_a_task_goes_with_its_unsent_reply(user, answered, reader, home):
    with reader():
        user.click("Delete this task")
        user.click("Delete")
        user.settle()
        assert WARNING in user.reads() and "ferry" not in user.reads()
        assert user.task is None and user.window.sidebar.tasks.count() == 0
    user.quit()
    assert "ferry" not in (home / "window.json").read_text()


def test_a_task_that_could_not_be_deleted_stays(user, answered, monkeypatch):
    def refuse(_):
        raise StorageError("The disk is full.", "Free some space.")

    monkeypatch.setattr(user.thrice, "delete_run", refuse)
    user.click("Delete this task")
    user.click("Delete")
    user.settle()
    assert "The disk is full." in user.reads() and "And the last ferry?" in user.reads()


def test_a_memory_goes(user, reader):
    user.thrice.memorize("The ferry leaves at nine.")
    page = user.window.show_page("memory")
    with reader():
        user.click("Erase")
        user.click("Erase")
        user.settle()
        assert WARNING in user.reads() and "No memories yet" in user.reads()
        assert page.detail.entry is None and not page.detail.editor.text


def test_an_item_of_the_library_goes(user, reader, tmp_path):
    (tmp_path / "ferry.txt").write_text("The ferry leaves at nine.")
    user.thrice.library.add([tmp_path / "ferry.txt"])
    page = user.window.show_page("library")
    user.settle()
    with reader():
        page.pane.remove.click()
        user.click("Remove")
        user.settle()
        assert WARNING in user.reads() and "ferry.txt" not in user.reads()
