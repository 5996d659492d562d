"""A task as one conversation: replies, the goal, attempts in sentences, and tables."""

import openpyxl
import pytest
from PySide6.QtWidgets import QApplication, QDialog

from tests.desktop.replies import replying
from tests.folders import fill
from tests.runs import fenced, shown
from tests.scripted_ollama import Scripted
from thrice.events import AttemptJudged, CheckResult, Coverage
from thrice_desktop.widgets.markdown import Grid, split_tables
from thrice_desktop.work.result.result_table import AnswerTable, GridView, data_of
from thrice_desktop.work.thread.live import seconds_left
from thrice_desktop.work.thread.sentences import coverage_sentence, verdict_on

COSTS = "kind,cost\nFood,2.5\n=1+1,40\nFood,7\n"
QUERY = "SELECT kind, SUM(cost) AS spent FROM costs GROUP BY kind"


def solved(body):
    script = f"from thrice.helpers import query\nprint(query({QUERY!r}, costs='costs.csv'))"
    return fenced(script) if "```python" in shown(body) else QUERY


@pytest.fixture
def costs(user, tmp_path):
    user.window.projects.switch(fill(tmp_path / "costs", {"costs.csv": COSTS}))
    user.type("Goal 1", "What is the total cost per kind in costs.csv?")
    return tmp_path / "costs"


def test_enter_sends_and_a_conversation_is_one_task(user, ollama):
    ollama.responder = replying("Lisbon.", "The Tagus.", kind="reply")
    user.type("Goal 1", "A capital:")
    user.press("Shift+Return")
    assert user.composer.draft().goals == ("A capital:\n",)
    user.press("Return")
    user.wait(lambda: user.task and user.task.end)
    first = user.task.run_id
    assert user.task.reply.words.hasFocus() and not user.task.tabs.isVisible()
    user.reply("And its river?")
    assert "Lisbon." in shown(ollama.requests[-1])
    assert "Lisbon." in user.reads() and "The Tagus." in user.reads()
    assert user.window.sidebar.tasks.count() == 1
    user.click("Show “A capital:”")
    user.wait(lambda: user.task.run_id == first)
    assert "The Tagus." in user.reads() and user.window.sidebar.tasks.currentRow() == 0
    user.click("Delete this task")
    user.click("Delete")
    user.wait(lambda: not user.thrice.runs())


def test_a_table_is_copied_saved_and_charted_and_its_query_stays_hidden(user, ollama, costs):
    ollama.responder = replying(solved, kind="calculate")
    user.click("Quick")
    user.send()
    assert "SELECT" not in user.reads() and "costs.csv" in user.reads(user.task.timeline)
    (table,) = user.visible(AnswerTable)
    user.click("Copy")
    user.wait(lambda: "Food\t9.5" in QApplication.clipboard().text())
    assert "\n=1+1" not in QApplication.clipboard().text()
    user.pick("Save as", "Excel workbook…")
    user.choose_file(costs / "out.xlsx")
    user.settle()
    sheet = openpyxl.load_workbook(costs / "out.xlsx").active
    assert ("Food", 9.5) in sheet.values and sheet["A2"].data_type == "s"
    user.click("Chart")
    user.wait(lambda: table.picture.image is not None)
    user.task.timeline.goals[1].attempts[1].details_button.click()
    user.wait_for("SELECT")


@pytest.mark.parametrize("after_stop", [False, True])
def test_the_best_result_so_far_is_shown_and_can_be_used(user, ollama, costs, after_stop):
    ollama.responder = replying(solved, Scripted(ending="hang"), kind="calculate")
    user.click("Start")
    user.wait(lambda: ollama.hanging.is_set() and user.visible(GridView))
    if after_stop:
        user.press("Ctrl+.")
        user.wait(lambda: user.task.end)
    user.send("Use this attempt")
    assert user.task.end.status == "unverified" and "9.5" in user.task.end.answer
    assert not user.window.work.busy and user.window.sidebar.tasks.count() == 1


def test_the_goal_and_the_script_can_be_changed_and_a_made_file_is_previewed(user, ollama, costs):
    ollama.responder = replying(solved, kind="calculate")
    user.click("Quick")
    user.send()
    user.click("Change the goal")
    user.window.findChild(QDialog).work.choose("find")
    user.send("Start over")
    assert user.task.timeline.goals[1].read.work == "find"
    user.task.timeline.goals[1].attempts[1].details_button.click()
    user.click("Edit the script and run it")
    script = "from thrice.helpers import save_table\nsave_table([{'a': 71}], 'out.csv')"
    user.type("Python script", script)
    calls = len(ollama.requests)
    user.send("Run it")
    user.wait(lambda: user.visible(GridView, user.task.tabs))
    (preview,) = user.visible(GridView, user.task.tabs)
    assert preview.model().index(0, 0).data() == "71" and len(ollama.requests) == calls
    assert not (costs / "out.csv").exists() and user.finds("Apply selected")


def test_the_project_follows_the_open_task_and_keeps_its_draft(user, ollama, costs):
    ollama.responder = replying("Hello.", kind="reply")
    user.window.open_task(user.thrice.run("Greet me").wait().run_id)
    user.wait(lambda: user.task)
    assert user.window.projects.current.folder is None
    user.window.projects.switch(costs)
    assert "costs.csv" in user.composer.draft().goals[0]


def test_f1_is_help(user):
    user.press("F1")
    user.wait(QApplication.activeModalWidget)
    user.open_tab("About")
    assert str(user.thrice.home) in user.reads()


@pytest.mark.parametrize(
    ("source", "name", "passed", "tone"),
    [
        ("built_in", "Script runs", True, "muted"),
        ("built_in", "Script runs", False, "bad"),
        ("hint", "Uses the data", False, "warn"),
        ("agreement", "Agrees", False, "warn"),
        ("agreement", "Agrees", True, "good"),
        ("user_check", "Mine", False, "bad"),
        ("user_check", "Mine", True, "good"),
    ],
)
def test_only_evidence_is_green_and_no_traceback_is_told(source, name, passed, tone):
    happened = "Traceback:\nKeyError" if tone == "bad" else "It is odd."
    result = CheckResult(name=name, source=source, passed=passed, happened=happened)
    look = verdict_on(AttemptJudged(goal=1, round=1, attempt=1, results=[result], best_attempt=1))
    assert look.tone == tone and "Traceback" not in look.word and "KeyError" not in look.word


def test_coverage_names_what_stayed():
    words = coverage_sentence(Coverage(verb="moved", done=13, total=25, left=["a.pdf", "b.pdf"]))
    assert all(part in words for part in ("13", "25", "a.pdf, b.pdf", "10"))


def test_an_estimate_that_ran_out_is_corrected():
    assert seconds_left(4, 10) == 6
    assert all(0 < seconds_left(spent, 10) <= spent for spent in (10, 16, 500))


def test_tables_are_taken_out_of_an_answer_and_their_figures_read():
    text = "Sums:\n\n| a | b | c |\n|--|--|--|\n| x\\|y | 1,150.00 | 1,250 |\n| z | 2 |\n"
    before, grid, after = split_tables(text + "| **Total** | **1,152.00** | |\n\nDone.")
    assert (before.strip(), after.strip(), grid.has_total) == ("Sums:", "Done.", True)
    assert data_of(grid, with_total=False)[1] == [["x|y", "1150.00", "1,250"], ["z", "2", None]]
    assert not any(isinstance(part, Grid) for part in split_tables(fenced(text, "text")))
