from typing import get_args

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTableView

from tests.desktop.replies import RIGHT_MEDIAN, WRONG_MEDIAN, replying
from tests.folders import fill
from tests.responders import narrow_answer
from tests.runs import fenced, shown
from thrice.memory import EntrySource, NewEntry
from thrice.reflection.records import Activity, Ending, Reason, Trigger
from thrice_desktop.example_folders import examples, writable_copy
from thrice_desktop.progress import wording
from thrice_desktop.progress.chart import Chart, ceiling_for

SALES = "town,gross,net\nLeeds,120,100\nLeeds,300,250\nDerby,60,50\nDerby,480,400\n"
FILED = ["Invoice 12 is filed as 2026-03-Acme.pdf", "A receipt went in as 2026-04-Bolt.pdf"]


def fix_the_median(user, ollama, *replies):
    ollama.responder = replying(*replies)
    bug = next(example for example in examples() if example.folder == "fix-a-bug")
    folder = writable_copy(bug, user.thrice.home)
    options = {"check": "python test_stats.py", "quick": True, "approve": bool}
    return user.thrice.run("Fix the median in stats.py", folder, **options).wait()


@pytest.mark.parametrize(("largest", "top"), [(0, 2), (2.4, 4), (9, 10), (13, 20), (260, 300)])
def test_an_axis_ends_on_a_round_number(largest, top):
    assert ceiling_for(largest) == top


@pytest.mark.parametrize(
    ("kind", "in_words"),
    [
        (Reason, wording.reason_in_words),
        (Ending, wording.ending_look),
        (Trigger, wording.trigger_in_words),
        (Activity, wording.activity_in_words),
    ],
)
def test_all_that_reflection_reports_has_words_of_its_own(kind, in_words):
    assert len({in_words(value) for value in get_args(kind)}) == len(get_args(kind))


def test_with_no_tasks_the_page_says_what_it_will_show(user):
    user.press("Ctrl+4")
    user.wait_for("No tasks in this period")
    user.click("Run a trial…")
    user.wait_for("There is no task to replay yet")


def test_charts_follow_the_journal_and_a_trial_ends_in_a_sentence(user, ollama):
    fix_the_median(user, ollama, RIGHT_MEDIAN)
    user.press("Ctrl+4")
    user.wait_for(": 1 task")
    assert "Verified  1" in user.reads()
    user.find("Tasks by outcome", Chart).setFocus()
    user.press("Left")
    assert ": 0 tasks" in user.reads() and "Verified  0" in user.reads()
    user.click("Run a trial…")
    user.click("Start the trial")
    user.settle()
    assert "Both sides would get the same prompts" in user.reads()
    assert len(user.thrice.runs()) == 1  # a replay is no task of the user's


def test_practice_shows_what_it_learned_and_a_trial_plots_it(user, ollama, tmp_path):
    folder = fill(tmp_path / "shop", {"sales.csv": SALES})
    queries = ["SELECT sum(gross) FROM sales WHERE town = '{}'"] * 2
    queries[1] = queries[0].replace("gross", "net")

    def respond(body, knows=False):
        town = "Derby" if "Derby?" in body["messages"][-1]["content"] else "Leeds"
        query = queries[knows or "sum(net)" in shown(body)].format(town)
        return narrow_answer(body, "calculate") or fenced(query, "sql")

    ollama.responder = respond
    for town, answer in [("Derby", "450"), ("Leeds", "350")]:
        run = user.thrice.ask(f"What is the revenue in {town}?", folder, quick=True)
        user.thrice.rate(run.wait().run_id, False, answer)
    ollama.responder = lambda body: respond(body, knows=True)
    user.press("Ctrl+4")
    user.click("Practise now")
    user.wait_for("Practice: Done")
    user.wait_for(queries[1].format("Derby"))
    ollama.responder = respond
    user.thrice.configure(rounds=1)
    user.click("Run a trial…")
    user.click("Start the trial")
    user.wait_for("2 of 2 (16% to 100%)")
    assert "0 of 2" in user.reads() and "too few tasks to tell" in user.reads()
    user.click("Forget")
    user.click("Erase")
    user.wait_for("I can now do 1 of the 2")


def test_a_reflection_is_logged_leads_to_its_lesson_and_is_undone(user, ollama):
    fix_the_median(user, ollama, WRONG_MEDIAN, RIGHT_MEDIAN)
    lesson = "Use true division when a mean may have a fraction."
    ollama.responder = replying(RIGHT_MEDIAN)
    ollama.say(lesson)
    user.press("Ctrl+4")
    user.click("Reflect now")
    user.settle()
    assert (
        "You asked for it" in user.reads() and "Trying again after a failed check" in user.reads()
    )
    [change, *_] = user.thrice.reflection.passes()[0].changes
    entry = user.thrice.memory.get(change.entry_id)
    user.click(f"{wording.reason_in_words(change.reason)}: {entry.text}")
    user.wait_for("Evidence")
    assert user.window.page.detail.entry.id == entry.id
    user.press("Ctrl+4")
    user.click("Undo")
    user.wait_for("Reflection: Undone")
    assert user.thrice.reflection.passes()[0].undone


def test_a_rule_is_learned_from_selected_examples_and_reworded(user, ollama):
    user.thrice.memorize(FILED)
    ollama.responder = lambda _: "- Name each document by year, month and supplier."
    user.press("Ctrl+2")
    user.settle()
    assert not user.finds("Learn a rule")[0].isEnabled()
    memories = user.find("Memories", QTableView)
    QTest.keyClick(memories, Qt.Key.Key_Down, Qt.KeyboardModifier.ShiftModifier)
    user.click("Learn a rule")
    user.wait_for("Keep this rule?")
    assert all(text in user.reads() for text in FILED)
    user.type("The suggested wording", "Name files YEAR-MONTH-Supplier.")
    user.click("Accept")
    user.wait(lambda: memories.isVisible() and memories.total == 3)
    [rule] = [entry for entry in user.thrice.memory.entries() if entry.kind == "rule"]
    assert (rule.text, rule.state) == ("Name files YEAR-MONTH-Supplier.", "active")


def test_a_rule_shows_when_it_applies_and_its_checks(user):
    draft = NewEntry(text="Use at most 50 words.", details={"when": "Reply to the <b>landlord</b>"})
    user.thrice.memory.add([draft], "shared", "rule")
    user.press("Ctrl+2")
    user.wait_for("Applies to tasks like\nReply to the <b>landlord</b>")
    assert "Not checked" in user.reads() and "Everywhere" in user.reads()


def test_a_lesson_is_tested_on_past_tasks(user, ollama):
    fix_the_median(user, ollama, RIGHT_MEDIAN)
    text, source = "A median of an even count is a mean.", EntrySource(origin="run")
    [written] = user.thrice.memory.add([text], "shared", "lesson", source)
    user.window.pages.show_memory(written.entry.id)
    user.wait_for("It is used once it wins a trial")
    user.click("Test it on past tasks")
    user.wait_for("The lesson helped 0, hurt 0, tied 1")


def test_a_task_s_proposal_is_declined(user, ollama):
    ollama.responder = replying("Hello to you.", kind="reply")
    run_id = user.thrice.ask("Hello").wait().run_id
    user.thrice.tools.proposals.propose(run_id, "shared", "add", "Parcels go next door.")
    user.press("Ctrl+4")
    user.wait_for("Parcels go next door.")
    user.click("Decline")
    user.wait(lambda: "Parcels" not in user.reads())
    assert not user.thrice.recall("parcels")
