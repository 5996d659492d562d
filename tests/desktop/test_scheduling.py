from PySide6.QtWidgets import QApplication

from tests.folders import fill
from tests.responders import replying
from tests.runs import fenced
from thrice.jobs import triggers


def test_a_file_that_arrives_leads_to_a_notice_and_to_changes_that_wait(
    user, ollama, tmp_path, monkeypatch
):
    monkeypatch.setattr(triggers, "QUIET_SECONDS", 0)
    thrice, books = user.thrice, fill(tmp_path / "books", {"bank-jan.csv": "who,paid\nA,2\nA,3\n"})
    query = fenced("SELECT who, sum(paid) FROM bank_jan GROUP BY 1", "sql")
    ollama.responder = replying("process", query)
    first = thrice.run("Total bank-jan.csv by who into sums-jan.csv", books, quick=True).wait()
    thrice.jobs.save(first.run_id, "Sums")
    user.window.projects.switch(books)
    user.window.new_task()
    user.wait_for("Sums")

    user.pick("More for Sums", "Run by itself…")
    dialog = QApplication.activeModalWidget()
    dialog.when.choose("month")
    dialog.day.choose("15")
    user.click("Save")
    user.wait_for("-15 09:00")
    user.pick("More for Sums", "Run by itself…")
    QApplication.activeModalWidget().when.choose("arrival")
    user.click("Save")
    user.wait_for("*.csv")
    fill(books, {"bank-feb.csv": "who,paid\nB,4\nB,5\n"})
    user.window.pages.job_watch.look()
    user.wait(lambda: user.finds("Show the task"))
    user.click("Show the task")
    user.wait_for("sums-feb.csv")

    assert thrice.runs()[0].changes == "pending"
    assert not (books / "sums-feb.csv").exists()
