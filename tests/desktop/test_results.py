"""What is done with a result: hunks, corrections, thumbs, exports and jobs."""

import json

import openpyxl
from PySide6.QtWidgets import QApplication

from tests.desktop.replies import replying
from tests.folders import fill
from tests.runs import fenced, shown
from thrice_desktop.work.changes.lines import edited_parts, parse_unified

ROTA = "".join(f"Week {week}: Ines\n" for week in range(1, 21))
NEW_ROTA = ROTA.replace("Week 2: Ines", "Week 2: Omar").replace("Week 19: Ines", "Week 19: Omar")
MONTHLY = """import pandas as pd
bank = pd.read_csv("bank-jan.csv")
bank["month"] = bank["date"].str[:7]
bank.groupby("month", as_index=False)["amount"].sum().to_excel("totals-jan.xlsx", index=False)"""


def test_one_hunk_is_applied_and_the_other_after_a_restart(user, ollama, tmp_path):
    rota = tmp_path / "rota.txt"
    rota.write_text(ROTA)
    ollama.responder = replying(fenced(NEW_ROTA, "text"))
    user.window.projects.switch(tmp_path)
    user.click("Quick")
    user.type("Goal 1", "Give weeks 2 and 19 to Omar in rota.txt")
    user.send()
    run_id = user.task.run_id
    user.click("Apply change 1 of rota.txt")
    user.wait_for("Part of 1 file selected")
    user.click("Apply selected")
    user.wait_for("Partly applied")
    assert rota.read_text() == ROTA.replace("Week 19: Ines", "Week 19: Omar")
    user.restart()
    user.window.open_task(run_id)
    user.wait_for("Partly applied")
    user.wait_for("not on this part of them")
    user.find("Apply change 1 of rota.txt")
    assert "Partly applied" in user.reads(user.task.header)
    assert not user.finds("Apply change 2 of rota.txt")
    user.click("Apply selected")
    user.wait(lambda: not user.finds("Apply selected"))
    assert rota.read_text() == NEW_ROTA
    assert "not on this part" not in user.reads() and "Partly applied" not in user.reads()
    user.click("Undo")
    user.wait_for("Undone")
    assert rota.read_text() == ROTA


def test_the_changed_words_of_a_line_are_marked():
    lines = parse_unified("@@ -1,2 +1,2 @@\n-total = a + b\n-gone\n+total = a * b\n+other words\n")
    marked = {
        lines[index].sign: [lines[index].text[start:end] for start, end in parts]
        for index, parts in edited_parts(lines).items()
    }
    assert marked == {"-": ["+"], "+": ["*"]}


def test_a_correction_shows_its_rule_and_is_used_after_a_restart(user, ollama, tmp_path):
    def write(body):
        ending = "\nBest wishes" if "Best wishes" in shown(body) else ""
        return replying(f"The shop is shut on Friday.{ending}", kind="write")(body)

    ollama.responder = write
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Write a note to customers about Friday into friday.txt")
    user.send()
    first = user.task.run_id
    user.click("Ask for changes")
    user.type("Ask for changes", 'Always end notes to customers with "Best wishes"')
    user.wait_for("Your words become a rule for this project.")
    user.send("Redo")
    user.wait_for("Remembered for this project: Always end notes")
    user.click("Check it")
    user.wait(lambda: not user.finds("Check it"))
    user.window.open_task(first)
    user.click("Show the new version")
    user.wait(lambda: user.task.run_id != first)
    user.restart()
    user.press("Ctrl+N")
    user.type("Goal 1", "Write a note to customers about Monday into monday.txt")
    user.send()
    assert b"Best wishes" in user.thrice.changes(user.task.run_id)[0].after
    assert "rule" in [source for source, _ in user.task.timeline.goals[1].critique.table.checks]
    user.open_tab("Sources")
    user.wait_for("Always end notes to customers")


def test_a_correction_asks_before_it_replaces_a_rule(user, ollama):
    ollama.responder = replying("The shop is shut.", kind="reply")
    user.type("Goal 1", "Write a note to customers")
    user.send()
    for ending in ("Best wishes", "Cheers"):
        user.click("Ask for changes")
        user.type("Ask for changes", f'End notes with "{ending}"')
        user.send("Redo")
        user.wait(lambda: user.finds("Show it in Memory"))
    [conflict] = user.thrice.memory.conflicts()
    user.click("Replace it")
    user.wait(lambda: user.finds("Check it"))
    assert user.thrice.memory.get(conflict.older.id).superseded_by == conflict.newer.id


def test_just_once_keeps_no_rule(user, ollama):
    ollama.responder = replying("Hello.", kind="reply")
    user.type("Goal 1", "Greet me")
    user.send()
    user.click("Ask for changes")
    user.click("Just once")
    user.type("Ask for changes", "Use French")
    user.send("Redo")
    assert "Use French" in shown(ollama.requests[-1])
    assert "Remembered" not in user.reads()
    assert not [entry for entry in user.thrice.recall("Use French") if entry.kind == "rule"]


def test_a_thumb_moves_the_score_and_a_result_can_be_taken_away(user, ollama, tmp_path):
    ollama.responder = replying("A List<int>.", kind="reply")
    user.type("Goal 1", "Name a type")
    user.send()
    user.wait_for("Score: ")
    before = user.task.tabs.result.score.title.text()
    user.click("Bad result")
    user.wait(user.find("Bad result").isChecked)
    user.click("Score")
    user.wait_for("Your feedback")
    assert user.task.tabs.result.score.title.text() != before

    user.pick("Copy or export", "Copy the answer")
    user.wait(lambda: QApplication.clipboard().text() == "A List<int>.")
    for name, outcome in [("gone/run.json", "cannot be written"), ("run.json", "Saved")]:
        user.pick("Copy or export", "Save the record as JSON…")
        user.choose_file(tmp_path / name)
        user.wait_for(outcome)
    assert "A List<int>." in str(json.loads((tmp_path / "run.json").read_text()))


def test_a_job_totals_next_months_file_with_no_model(user, ollama, tmp_path):
    rows = "date,amount\n2026-{0}-03,{1}\n2026-{0}-09,5\n"
    fill(tmp_path, {"bank-jan.csv": rows.format("01", 10), "bank-feb.csv": rows.format("02", 70)})
    ollama.responder = replying(fenced(MONTHLY), kind="process")
    user.window.projects.switch(tmp_path)
    user.click("Quick")
    user.type("Goal 1", "Total bank-jan.csv by month into totals-jan.xlsx")
    user.click("Done when…")
    user.composer.check_editor.kind.choose("total")
    user.type("Its column", "amount")
    user.type("The input's column", "amount")
    user.send()
    user.click("Apply selected")
    user.click("Save as job")
    user.type("The job's name", "Monthly <totals>")
    user.click("Save")
    user.wait_for("Saved the job Monthly <totals>")
    user.click("Save as job")
    user.type("The job's name", "Monthly <totals>")
    user.click("Save")
    user.click("Replace it")
    user.wait(lambda: QApplication.activeModalWidget() is None)

    calls = len(ollama.requests)
    user.click("Show the job")
    user.wait_for("Saved jobs")
    card = user.find("Run Monthly <totals> on a file").parent()
    user.drop(card, tmp_path / "bank-feb.csv", tmp_path / "bank-jan.csv")
    user.wait_for("Read in place of bank-jan.csv")
    assert "Left out, as the job reads no more files: bank-jan.csv" in user.reads()
    user.send("Run the job")
    assert (user.task.end.status, len(ollama.requests)) == ("verified", calls)
    user.click("Apply selected")
    user.wait_for("Changed 1 file of yours")
    sheet = openpyxl.load_workbook(tmp_path / "totals-feb.xlsx").active
    assert list(sheet.values) == [("month", "amount"), ("2026-02", 75)]

    exported = tmp_path / "monthly.json"
    user.window.new_task()
    user.pick("More for Monthly <totals>", "Export…")
    user.choose_file(exported)
    user.wait_for(str(exported))
    user.pick("More for Monthly <totals>", "Delete…")
    user.click("Delete")
    user.wait(lambda: "Saved jobs" not in user.reads())
    assert user.thrice.jobs.list() == []

    elsewhere = tmp_path / "elsewhere"
    fill(elsewhere, {"bank-mar.csv": rows.format("03", 1)})
    user.window.projects.switch(elsewhere)
    user.click("Import a job…")
    user.choose_file(elsewhere / "bank-mar.csv")
    user.wait(user.window.work.start.banner.isVisible)
    user.click("Import a job…")
    user.choose_file(exported)
    user.find("Run Monthly <totals> on a file")
    assert "bank-mar.csv" not in user.reads(), "the refusal of the other file is gone"
    user.click("Import a job…")
    user.choose_file(exported)
    user.click("Replace it")
    user.settle()
    assert not user.window.work.start.banner.isVisible()
    user.click("Run Monthly <totals> on a file")
    user.type("Read in place of bank-jan.csv", "bank-mar.csv")
    user.send("Run the job")
    assert (user.task.end.status, user.task.end.files) == ("verified", ("totals-mar.xlsx",))
    assert len(ollama.requests) == calls
