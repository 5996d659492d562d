"""What the user typed or started is kept, or the window asks first."""

import json
import time

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox, QDialog, QDoubleSpinBox, QTableView, QTextEdit

from thrice import Thrice
from thrice.agent.checks import load_check
from thrice.documents import DocumentReader
from thrice.reflection.replaying.trials import Trials
from thrice.settings import Settings
from thrice.stopping import StopSignal
from thrice_desktop.state import Draft, ProjectRules


def test_an_unsaved_edit_outlives_the_window_until_it_is_saved(user, home):
    user.thrice.memorize("Lunch is at noon.")
    user.press("Ctrl+2")
    user.type("Text", "Lunch is at one.")
    user.restart()
    user.press("Ctrl+2")
    assert user.find("Text", QTextEdit).toPlainText() == "Lunch is at one."
    assert user.find("Memories", QTableView).face(0).detail.startswith("Edited, not saved")
    assert [entry.text for entry in user.thrice.memory.entries()] == ["Lunch is at noon."]
    user.click("Save")
    user.settle()
    assert [entry.text for entry in user.thrice.memory.entries()] == ["Lunch is at one."]
    assert not user.finds("Save")
    user.quit()
    assert "Lunch" not in (home / "window.json").read_text()


@pytest.mark.parametrize("ending", ["cancelled", "erased here", "erased elsewhere"])
def test_an_edit_does_not_outlast_its_entry_or_cancel(user, home, ending):
    user.thrice.memorize("The safe is behind the clock.")
    user.press("Ctrl+2")
    user.type("Text", "The safe is behind the old clock.")
    if ending == "cancelled":
        user.click("Cancel")
    elif ending == "erased here":
        user.click("Erase")
        user.click("Erase")
        user.wait_for("No memories yet")
    else:
        user.quit()
        assert "clock" in (home / "window.json").read_text()
        with Thrice() as other:
            other.forget(other.memory.entries()[0].id)
        user.start()
    user.settle()
    user.quit()
    assert "clock" not in (home / "window.json").read_text()


def test_a_reworded_proposal_is_the_same_on_both_pages_and_after_a_restart(user, ollama):
    user.thrice.memorize(["Invoice 12 is filed as 03-Acme.pdf", "A receipt went in as 04-Bolt.pdf"])
    ollama.responder = lambda _: "- Name each document by month and supplier."
    user.thrice.reflection.learn_rule([entry.id for entry in user.thrice.memory.entries()])
    user.press("Ctrl+4")
    user.type("The suggested wording", "Name files by month.")
    user.press("Ctrl+2")
    user.settle()
    user.open_tab("Proposals")
    user.wait_for("Name files by month.")
    user.type("The suggested wording", "Name files MONTH-Supplier.")
    user.press("Ctrl+4")
    user.wait_for("Name files MONTH-Supplier.")
    user.restart()
    user.press("Ctrl+4")
    user.click("Accept")
    user.settle()
    rules = [entry.text for entry in user.thrice.memory.entries() if entry.kind == "rule"]
    assert rules == ["Name files MONTH-Supplier."]


def test_the_text_of_no_folder_survives_a_restart_in_another_project(user, tmp_path):
    user.type("Goal 1", "Draft the letter")
    user.window.projects.switch(tmp_path, Draft())
    user.restart()
    user.window.projects.switch(None)
    assert user.composer.draft().goals == ("Draft the letter",)


def test_a_pasted_diff_is_not_replaced_without_a_question(user):
    user.window.projects.switch(None, Draft(mode="review", diff="-old line\n+new line"))
    user.window.work.edit_wanted.emit(None, Draft(goals=("Something else",)))
    user.wait_for("Replace your unsent text?\n-old line")
    user.click("Cancel")
    assert user.composer.draft().diff == "-old line\n+new line"


def test_settings_that_are_changed_just_before_closing_are_stored(user, monkeypatch):
    def save_slowly(*arguments):
        time.sleep(0.1)
        save(*arguments)

    save = Settings.save
    monkeypatch.setattr(Settings, "save", save_slowly)
    user.press("Ctrl+,")
    user.click("Advanced")
    user.find("Time for a goal", QDoubleSpinBox).setValue(90)
    rounds = user.find("Rounds", QDoubleSpinBox)
    user.click("Thinking")
    rounds.selectAll()
    QTest.keyClicks(rounds, "12")
    user.restart()
    stored = user.thrice.settings
    assert (stored.max_goal_seconds, stored.thinking, stored.rounds) == (90, True, 12)


def until_stopped(*arguments, stop=None, **_):
    stop = stop or next(each for each in arguments if isinstance(each, StopSignal))
    stop.wait(60)
    stop.raise_if_set()


@pytest.fixture(params=["Replaying tasks", "Importing into the library", "Downloading"])
def busy(request, ollama, start, monkeypatch, tmp_path):
    """Someone who has begun long work, and its label."""
    monkeypatch.setattr(Trials, "available", lambda _: 1)
    monkeypatch.setattr(Trials, "run", until_stopped)
    monkeypatch.setattr(DocumentReader, "read", until_stopped)
    monkeypatch.setattr(Thrice, "fetch_embedder", until_stopped)
    person = start()
    person.open_core()
    if request.param == "Replaying tasks":
        person.click("Progress")
        person.click("Run a trial…")
        person.click("Start the trial")
    elif request.param == "Downloading":
        person.window.show_setup(at_embedder=True)
        person.click("Download")
    else:
        (tmp_path / "note.txt").write_text("Parcels go to the side door.")
        person.window.show_page("library").offer([tmp_path / "note.txt"]).accept()
    return person, request.param


def test_a_change_of_language_does_not_stop_long_work(busy):
    person, label = busy
    window = person.window
    window.show_page("settings")
    language = person.find("Language", QComboBox)
    language.choose("zh_CN")
    language.activated.emit(language.currentIndex())
    person.wait(lambda: person.window is not window or window.banner.isVisible())
    assert person.window is window and window.bridge.under_way == [label]
    assert "The language will change when you next open Thrice." in person.reads()
    assert window.thrice.settings.language == "zh_CN"


def test_closing_asks_before_it_stops_long_work(busy):
    person, label = busy
    window = person.window
    window.windowHandle().close()  # as the desktop does
    person.wait_for(f"Stop this work and close?\n{label}")
    person.finds("Cancel")[-1].click()
    assert window.isVisible() and window.bridge.under_way == [label]
    window.windowHandle().close()
    person.click("Stop and close")
    person.wait(window.isHidden)
    assert window.bridge.idle


def test_an_edit_goes_even_if_the_window_closes_during_the_erasure(user, home):
    user.thrice.memorize("The safe is behind the clock.")
    user.press("Ctrl+2")
    user.type("Text", "The safe is behind the old clock.")
    user.click("Erase")
    user.click("Erase")
    user.quit()
    with Thrice() as later:
        assert not later.memory.entries()
    assert "clock" not in (home / "window.json").read_text()


def test_an_edit_of_an_entry_that_was_erased_elsewhere_does_not_come_back(user, home):
    user.thrice.memorize("The safe is behind the clock.")
    user.press("Ctrl+2")
    user.type("Text", "The safe is behind the old clock.")
    user.thrice.forget(user.thrice.memory.entries()[0].id)
    user.window.pages.catch_up()
    user.settle()
    assert "clock" not in user.reads()
    user.quit()
    assert "clock" not in (home / "window.json").read_text()


@pytest.mark.parametrize(
    "text", ["Invoices are due within thirty days of delivery.", "发票应在三十天内付清，不得拖延。"]
)
def test_escape_asks_before_it_discards_a_sentence(user, text):
    dialog = user.window.show_page("memory").add()
    user.type("Text", text)
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    user.wait_for("Discard what you typed?")
    user.click("Cancel")
    assert dialog.isVisible() and dialog.editor.text == text
    dialog.close()
    user.click("Discard")
    assert not user.visible(QDialog)


@pytest.mark.parametrize("way_out", ["a few words", "Cancel", "the window"])
def test_a_dialog_goes_without_a_question(user, way_out):
    dialog = user.window.show_page("memory").add()
    user.type("Text", "Invoices are" if way_out == "a few words" else "Invoices are due. " * 5)
    if way_out == "a few words":
        QTest.keyClick(dialog, Qt.Key.Key_Escape)
    elif way_out == "Cancel":
        user.click("Cancel")
    else:
        assert user.window.close()
    assert "Discard" not in user.reads()
    assert way_out == "the window" or not user.visible(QDialog)


def test_escape_counts_only_what_is_new_in_a_dialog(user, tmp_path):
    protect = tuple(f"accounts/ledger-{year}.xlsx" for year in range(2020, 2026))
    user.window.pages.stored.update(rules={str(tmp_path): ProjectRules(protect=protect)})
    user.window.projects.switch(tmp_path)
    user.window.projects.edit_rules()
    QTest.keyClick(user.visible(QDialog)[0], Qt.Key.Key_Escape)
    assert not user.visible(QDialog)
    user.window.projects.edit_rules()
    user.type("Command", "python -m unittest discover tests")
    user.click("Add check")
    QTest.keyClick(user.visible(QDialog)[0], Qt.Key.Key_Escape)
    assert "Discard what you typed?" in user.reads()


def test_a_check_keeps_its_kind_over_a_restart(user, tmp_path):
    checks = tuple(
        load_check({"kind": kind, "path": "letter.txt", "text": "Dear"})
        for kind in ("lacks", "contains")
    )
    user.window.pages.stored.update(rules={str(tmp_path): ProjectRules(done_when=checks)})
    user.window.projects.switch(tmp_path)
    user.restart()
    assert user.composer.draft().done_when == checks
    assert user.window.pages.stored.state.rules[str(tmp_path)].done_when == checks


def test_checks_that_were_stored_without_their_kind_still_open(ollama, newcomer, home):
    stored = [{"command": "make"}, {"path": "a.csv", "columns": ["x"]}, {"path": "a.csv"}]
    home.mkdir(parents=True, exist_ok=True)
    (home / "window.json").write_text(json.dumps({"drafts": {"": {"done_when": stored}}}))
    newcomer.start()
    kinds = [check.kind for check in newcomer.composer.draft().done_when]
    assert kinds == ["command", "columns", "exists"]
