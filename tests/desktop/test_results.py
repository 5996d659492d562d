"""What is done with a result: hunks, corrections, thumbs, exports and jobs."""

import json

import openpyxl
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.desktop.replies import replying
from tests.folders import fill
from tests.runs import fenced, shown
from thrice_desktop.work.changes.diff_lines import edited_parts, parse_unified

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
    row = user.window.sidebar.tasks.item
    user.wait(lambda: "Partly applied" in row(0).data(Qt.ItemDataRole.AccessibleTextRole))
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


def test_a_reply_is_remembered_on_request_and_used_after_a_restart(user, ollama, tmp_path):
    def write(body):
        if "pattern" in (body.get("format") or {}):
            return '"note.txt"'
        ending = "\nBest wishes" if "Best wishes" in shown(body) else ""
        return replying(f"The shop is shut on Friday.{ending}", kind="write")(body)

    ollama.responder = write
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Write a note to customers about Friday into friday.txt")
    user.send()
    assert not user.finds("In this project")
    user.reply('Always end notes to customers with "Best wishes"')
    assert not [entry for entry in user.thrice.memory.entries() if entry.kind == "rule"]
    user.click("In this project")
    user.click("Accept")
    user.wait(lambda: not user.finds("Accept"))
    reply = user.task.run_id
    user.restart()
    user.window.open_task(reply)
    user.wait(lambda: user.task and user.task.end)
    assert not user.finds("In this project")
    user.press("Ctrl+N")
    user.type("Goal 1", "Write a note to customers about Monday into monday.txt")
    user.send()
    assert b"Best wishes" in user.thrice.changes(user.task.run_id)[0].after
    user.open_tab("Sources")
    user.wait_for("Always end notes to customers")


def test_a_remembered_reply_asks_before_it_replaces_a_rule(user, ollama):
    ollama.responder = replying("The shop is shut.", kind="reply")
    user.type("Goal 1", "Write a note to customers")
    user.send()
    for ending in ("Best wishes", "Cheers"):
        ollama.responder = replying(f"The shop is shut. {ending}", kind="reply")
        user.reply(f'End notes with "{ending}"')
        user.click("Everywhere")
        user.wait(lambda: user.finds("Show it in Memory"))
    [conflict] = user.thrice.memory.conflicts()
    user.click("Keep newer")
    user.wait(lambda: user.finds("Accept"))
    assert user.thrice.memory.get(conflict.older.id).superseded_by == conflict.newer.id


def test_the_right_answer_is_kept_and_a_result_can_be_taken_away(user, ollama, tmp_path):
    ollama.responder = replying("A List<int>.", kind="reply")
    user.type("Goal 1", "Name a type")
    user.send()
    user.click("The right answer is…")
    user.type("The right answer", "A <b>tuple</b>")
    user.press("Return")
    user.wait(user.find("Wrong").isChecked)
    given = user.thrice.events(user.task.run_id)[-1]
    assert (given.kind, given.answer) == ("down", "A <b>tuple</b>")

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
    assert not user.window.work.start.banner.isVisible(), "the refusal of the other file is gone"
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
