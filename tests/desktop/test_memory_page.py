import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.desktop.pages import press, words_on
from thrice.agent.learning.rules import checks_of
from thrice.memory import EntrySource, Memory, NewEntry, namespace_for
from thrice_desktop.library.passage import PassageDialog
from thrice_desktop.memory.browsing import CONFLICTS, IN_USE, PROPOSALS, RETIRED, SUGGESTED
from thrice_desktop.memory.edits import Edits
from thrice_desktop.memory.page import MemoryPage
from thrice_desktop.page import Project
from thrice_desktop.state import StateFile
from thrice_desktop.widgets import Dialog


@pytest.fixture
def page(qtbot, thrice, bridge):
    page = MemoryPage(thrice, bridge, Edits(StateFile(thrice.home, bridge), thrice, bridge))
    qtbot.addWidget(page)
    page.resize(980, 700)
    page.show()
    return page


@pytest.fixture
def listed(page, settle):
    def listed(tab=None):
        if tab is not None:
            page.filters.tabs.setCurrentIndex(tab)
        settle()
        return [page.list.face(row).title for row in range(page.list.total)]

    return listed


@pytest.fixture
def fill(page, thrice, settle):
    def fill(*texts, **options):
        results = thrice.memory.add(texts, **options)
        page.refresh()
        settle()
        return [result.entry for result in results]

    return fill


def test_add_edit_go_back_and_erase(page, thrice, qtbot, settle, listed):
    page.refresh()
    settle()
    assert "No memories yet" in words_on(page)
    dialog = page.add()
    press(dialog, "Remember")
    settle()
    assert "The text is empty." in words_on(dialog)
    qtbot.keyClicks(dialog.editor, "Lunch is at noon.")
    qtbot.keyClick(dialog.editor, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    assert listed() == ["Lunch is at noon."]
    page.detail.editor.setPlainText("Lunch is at one.")
    press(page, "Save")
    assert listed() == ["Lunch is at one."]
    assert not page.detail.save.isVisible()
    press(page, "Go back to this")
    assert listed() == ["Lunch is at noon."] == [page.detail.editor.toPlainText()]
    press(page, "Erase")
    press(page.findChildren(Dialog)[-1], "Erase")
    assert (listed(), thrice.memory.count(), page.detail.editor.toPlainText()) == ([], 0, "")


def test_pin_vote_disable_search_the_archive_and_restore(page, thrice, qtbot, fill, listed):
    _, entry = fill("The garden needs water.", "Parking is behind the bakery.")
    for action in ("Pin", "Helpful", "Not helpful", "Helpful", "Disable"):
        press(page, action)
        listed()
    stored = thrice.memory.get(entry.id)
    assert (stored.pinned, stored.upvotes, stored.downvotes) == (True, 2, 1)
    assert listed() == ["The garden needs water."]
    qtbot.keyClicks(page.filters.search, "bakery\r")
    assert listed(RETIRED) == [entry.text]
    assert "% match" in page.list.face(0).detail
    assert "Why it was found: matches bakery" in words_on(page)
    press(page, "Restore")
    assert listed() == []
    assert listed(IN_USE)[0] == entry.text


def test_a_suggestion_leads_to_its_task_and_can_be_approved(page, qtbot, fill, listed):
    fill("Check the header first.", kind="lesson", source=EntrySource(origin="run", run_id="r1"))
    assert listed(SUGGESTED) == ["Check the header first."]
    with qtbot.waitSignal(page.task_requested) as asked:
        press(page, "The task that it came from")
    assert asked.args == ["r1"]
    press(page, "Approve")
    assert (listed(), listed(IN_USE)) == ([], ["Check the header first."])


def test_a_replacement_can_be_undone(page, fill, listed):
    fill("The port is 2202.", "The port is now 2203.")
    assert listed(CONFLICTS) == ["The port is now 2203."]
    press(page, "Keep newer")
    listed()
    assert listed(RETIRED) == ["The port is 2202."]
    press(page, "Undo the replacement")
    listed()
    assert listed(IN_USE) == ["The port is 2202."]


def test_a_rules_check_is_offered_accepted_and_stopped(page, thrice, fill, listed):
    [rule] = fill("End with 'Bo'.", kind="rule")
    listed(PROPOSALS)
    press(page, "Accept")
    listed()
    assert [*checks_of(thrice.memory.get(rule.id)).values()] == [True]
    listed(IN_USE)
    press(page, "Stop checking")
    listed()
    assert [*checks_of(thrice.memory.get(rule.id)).values()] == [False]


def test_the_user_settles_a_conflict(page, thrice, fill, listed):
    _, second = fill("The port is 2202.", "Something else.")
    thrice.memory.edit(second.id, "The port is 2203.")
    assert listed(CONFLICTS) == ["The port is 2203."]
    press(page, "Keep older")
    assert listed() == ["The port is 2202."]
    assert not page.filters.tabs.isTabVisible(CONFLICTS)


def test_a_project_sees_its_own_and_the_shared_and_can_share_one(page, thrice, fill, listed):
    page.project = Project(None, "mine")
    fill("For all.")
    fill("For them.", namespace="theirs")
    (mine,) = fill("For me.", namespace="mine")
    assert listed() == ["For me.", "For all."]
    page.list.choose_row(0)
    press(page, "Use everywhere")
    listed()
    assert thrice.memory.get(mine.id).namespace == "shared"
    page.filters.scope.choose("all")
    assert len(listed()) == 3


def test_another_project_is_named_after_its_folder(page, fill, tmp_path):
    page.filters.scope.choose("all")
    fill("For the shop.", namespace=namespace_for(tmp_path / "my-shop"))
    assert page.list.face(0).detail.endswith("Project my-shop")


def test_an_unsaved_edit_survives_a_look_at_another_entry(page, fill, listed):
    fill("The garden needs water.", "Parking is free.")
    page.detail.editor.setPlainText("Half written")
    for row in (1, 0):
        page.list.choose_row(row)
        page.refresh()
        listed()
    assert page.detail.editor.toPlainText() == "Half written"


def test_markup_stays_text(page, fill, listed):
    markup = '<b>bold</b> <img src="missing.png"> & more'
    fill(markup)
    page.detail.editor.setPlainText("Plain.")
    press(page, "Save")
    listed()
    (label,) = [label for label in page.findChildren(QLabel) if label.text() == markup]
    assert label.textFormat() == Qt.TextFormat.PlainText


def test_a_passage_opens_in_its_file(page, thrice, tmp_path, fill, settle):
    (tmp_path / "a.md").write_text("# One\nFirst.\n# Two\nSecond.\n")
    thrice.library.add([tmp_path / "a.md"])
    fill()
    press(page, "a.md, line 3 · Two")
    settle()
    assert page.findChild(PassageDialog).heading.text() == "a.md, line 3"


def test_export_and_import_name_the_broken_line(page, thrice, tmp_path, fill, listed):
    (entry,) = fill("Worth keeping.")
    page.upkeep.export(path := tmp_path / "all.jsonl")
    listed()
    thrice.memory.forget(entry.id)
    path.write_text(path.read_text() + "{broken\n")
    page.upkeep.import_export(path)
    assert listed() == ["Worth keeping."]
    assert "Line 2" in page.banner.detail.text()


def test_recall_settings_are_saved_as_typed(page, thrice, qtbot, settle):
    dialog = page.upkeep.open_settings()
    settle()
    dialog.threshold.selectAll()
    qtbot.keyClicks(dialog.threshold, "70")
    dialog.embedder.choose("none")
    press(dialog, "Save")
    settle()
    assert (thrice.settings.recall_threshold, thrice.settings.embedder) == (0.7, "none")


def test_a_long_list_fetches_only_what_is_in_view_and_off_the_gui_thread(
    page, thrice, qtbot, settle, monkeypatch
):
    thrice.memory.replace_passages("/a.txt", [NewEntry(text=f"Row {n}") for n in range(3000)])
    fetched, entries = [], Memory.entries

    def counting(*arguments):
        assert threading.current_thread() is not threading.main_thread()
        fetched.extend(found := entries(*arguments))
        return found

    monkeypatch.setattr(Memory, "entries", counting)
    page.refresh()
    settle()
    page.list.choose_row(2999)
    qtbot.waitUntil(lambda: page.detail.editor.toPlainText() == "Row 0")
    page.refresh()
    settle()
    assert (page.list.total, page.list.currentIndex().row()) == (3000, 2999)
    assert len(fetched) <= 250


def test_a_past_task_is_listed_with_the_window_s_word_for_its_status(page, thrice, fill, listed):
    fill("Total the receipts\nUnverified.", kind="episode")
    assert listed() == ["Total the receipts\n(Done, not verified)"]
