import pytest
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from tests.desktop.replies import replying
from tests.folders import fill
from thrice.agent.checks import parse_check
from thrice_desktop.state import Draft
from thrice_desktop.work.start.folder import starters_for
from thrice_desktop.work.start.glance import glance_at


def drop(user, *paths):
    user.drop(user.window.work.start, *paths)


def test_every_kind_of_check_can_be_written(user):
    forms = {
        "command:make test": {"Command": "make test"},
        "exists:a.md": {"File": "a.md"},
        "contains:a.md:yes": {"File": "a.md", "Text": "yes"},
        "lacks:a.md:no": {"File": "a.md", "Text": "no"},
        "columns:a.csv:x,y": {"File": "a.csv", "Columns": "x, y,"},
        "rows:a.csv:0": {"File": "a.csv"},
        "total:a.csv=b.csv:sum": {
            "Result file": "a.csv",
            "Input file": "b.csv",
            "The input's column": "sum",
        },
        "length:200 words": {},
    }
    for form, blanks in forms.items():
        user.click("Done when…")
        user.composer.check_editor.kind.choose(form.partition(":")[0])
        for name, text in blanks.items():
            user.type(name, text)
        user.click("Add check")
    assert user.composer.draft().done_when == tuple(map(parse_check, forms))


def test_a_half_written_check_holds_the_task_back_and_a_whole_one_counts(user, ollama, tmp_path):
    ollama.responder = replying("Roses are red.", kind="write")
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Write a line in a.md")
    user.click("Done when…")
    user.composer.check_editor.kind.choose("contains")
    user.type("File", "a.md")
    user.press("Ctrl+Return")
    assert "Still missing: Text" in user.reads()
    user.type("Text", "Roses")
    user.send()
    assert user.task.end.passed_checks == ('a.md contains "Roses"',)


def test_a_proposed_check_counts_only_once_accepted(user, tmp_path):
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Write a poem in poem.md")
    user.find("Add poem.md exists")
    assert user.composer.draft().done_when == ()
    user.click("Add poem.md exists")
    assert user.composer.draft().done_when == (parse_check("exists:poem.md"),)


def test_each_project_keeps_its_unsent_draft_across_a_restart(user, tmp_path):
    one, two = tmp_path / "one", tmp_path / "two"
    for folder in (one, two):
        folder.mkdir()
        drop(user, folder)
        user.type("Goal 1", f"<b>Unsent</b> in {folder.name}\n第二行")
    user.click("Advanced")
    user.type("Protected files", "a.py, b.py")
    draft = user.composer.draft()
    user.restart()
    assert user.composer.draft() == draft
    assert draft.protect == ("a.py", "b.py")
    user.window.projects.switch(one)
    assert user.composer.draft().goals == ("<b>Unsent</b> in one\n第二行",)


def test_unsent_text_is_replaced_only_with_consent(user, ollama):
    ollama.responder = replying("Hello to you.", kind="reply")
    user.type("Goal 1", "Hello")
    user.send()
    run_id = user.task.run_id
    user.click("Work")
    user.type("Goal 1", "Unsent")
    for answer, goal in [("Cancel", "Unsent"), ("Replace", "Hello")]:
        user.window.open_task(run_id)
        user.click("Edit as a new task")
        user.click(answer)
        assert user.composer.draft().goals == (goal,)


def test_the_tab_key_goes_through_the_composer_in_order(user):
    user.click("Fix a bug")
    user.wait_for("Done when: python test_stats.py passes")
    visited = []
    for _ in range(12):
        visited.append(QApplication.focusWidget().accessibleName())
        user.press("Tab")
    assert visited[:4] == ["Goal 1", "Attach files", "Options", "Start"]
    assert visited[4] == "Remove python test_stats.py passes"


def test_the_advanced_options_reach_the_run(user, ollama):
    ollama.responder = replying("Hello to you.", kind="reply")
    user.type("Goal 1", "Hello")
    user.click("Advanced")
    user.composer.advanced.temperature.setValue(1.3)
    user.find("Bypass the cache").click()
    user.find("Use no memory").click()
    user.send()
    request = user.task.started.request
    assert (request["temperature"], request["cache"], request["memory"]) == (1.3, False, False)
    assert user.composer.draft().goals == ("",)


def test_a_dropped_file_is_reviewed_from_the_chosen_angles(user, ollama, tmp_path):
    finding = {"quote": "it dont leak", "problem": "Write <does not>."}
    ollama.responder = replying("", findings=[finding])
    (tmp_path / "news.md").write_text("The roof is new, and it dont leak.\n")
    user.click("Review")
    drop(user, tmp_path / "news.md")
    user.find("Clarity").click()
    user.type("Goal 1", "grammar")
    sent = user.composer.draft()
    user.send()
    assert user.task.started.request["angles"] == ["clarity", "grammar"]
    assert "it dont leak\nWrite <does not>." in user.reads()
    user.click("news.md")
    user.wait_for("The roof is new")
    user.press("Escape")
    user.click("Edit as a new task")
    assert user.composer.draft() == sent


@pytest.mark.parametrize(("goal", "folder"), [("  ", "."), ("Tidy up", "gone")])
def test_a_refusal_is_inline_and_loses_nothing(user, tmp_path, goal, folder):
    user.window.projects.switch(tmp_path / folder)
    user.type("Goal 1", goal)
    user.click("Start")
    banner = user.window.work.start.banner
    user.wait(banner.isVisible)
    assert banner.title.text() and banner.detail.text()
    assert user.composer.draft().goals == (goal,)
    assert user.thrice.runs() == []


def test_a_huge_folder_is_copied_only_with_consent(user, ollama, tmp_path, monkeypatch):
    monkeypatch.setattr("thrice.workspace.survey.MAX_FILES", 2)
    ollama.responder = replying("Hello to you.", kind="reply")
    for name in "abcd":
        (tmp_path / name).write_text(name)
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Hello")
    user.click("Start")
    user.find("Use it anyway")
    assert user.thrice.runs() == []
    user.send("Use it anyway")
    assert "Hello to you." in user.reads()


def test_a_file_dropped_with_no_folder_open_offers_its_folder(user, tmp_path):
    (tmp_path / "bank.csv").write_text("amount\n1\n")
    user.type("Goal 1", "Total it")
    drop(user, tmp_path / "bank.csv")
    user.click(f"Work in {tmp_path.name}")
    assert user.window.projects.current.folder == tmp_path
    assert user.composer.draft().goals == ("Total it",)
    assert user.composer.draft().files == (str(tmp_path / "bank.csv"),)


def test_a_goal_between_two_tables_offers_a_total_of_each_number_column(user, tmp_path):
    rows = "My bank\n\nDate,Payee,In & out,Balance\n2026-01-03,Gas,-5.5,10\n2026-01-04,Tea,-1,9\n"
    (tmp_path / "bank.csv").write_text(rows)
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Total bank.csv by month into months.xlsx")
    user.click("Done when…")
    assert user.find("Balance") and not user.finds("Payee")
    user.click("In & out")
    (check,) = user.composer.draft().done_when
    assert check.describe() == (
        "The total of In & out in months.xlsx equals the total of In & out in bank.csv"
    )


def test_consent_to_a_huge_folder_sends_the_goal_as_it_is_now(user, ollama, tmp_path, monkeypatch):
    monkeypatch.setattr("thrice.workspace.survey.MAX_FILES", 2)
    ollama.responder = replying("Hello to you.", kind="reply")
    for name in "abcd":
        (tmp_path / name).write_text(name)
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Hello")
    user.click("Start")
    user.find("Use it anyway")
    user.type("Goal 1", "Good morning")
    assert not user.finds("Use it anyway")
    user.click("Start")
    user.send("Use it anyway")
    assert user.task.started.goals == ("Good morning",)


def test_numbers_count_as_they_are_typed_and_a_length_needs_no_file(user, ollama):
    ollama.responder = replying("Hello to you.", kind="reply")
    user.type("Goal 1", "Hello")
    user.click("Done when…")
    user.composer.check_editor.kind.choose("length")
    user.type("At most", "50")
    user.send()
    assert user.task.started.request["done_when"][0]["at_most"] == 50
    user.press("Ctrl+N")
    user.click("Advanced")
    user.type("Temperature", "1")
    assert user.composer.draft().temperature == 1


def test_a_protected_name_may_hold_a_comma_and_a_list_may_be_chinese(user):
    user.composer.load(Draft(protect=("Smith, J.xlsx", "a.py", 'the "old" one')))
    assert user.composer.draft().protect == ("Smith, J.xlsx", "a.py", 'the "old" one')
    user.type("Protected files", "账本.xlsx，old/*、 b.py")
    assert user.composer.draft().protect == ("账本.xlsx", "old/*", "b.py")


@pytest.mark.parametrize("mode", ["Ask", "Plan"])
def test_a_mode_with_one_goal_takes_the_text_of_every_box(user, ollama, mode):
    ollama.responder = replying("1. Buy a cake\n2. Invite Omar", kind="reply")
    user.type("Goal 1", "What does a party need?")
    user.click("Add another goal")
    user.type("Goal 2", "It is for twelve.")
    user.click(mode)
    user.click("Start")
    user.settle()
    assert "What does a party need?\nIt is for twelve." in user.reads()
    assert user.composer.draft().goals == ("",)


def test_starters_fit_the_folder_and_the_box_stays_put_while_typing(user, tmp_path):
    rows = "Payee,Kind,Paid\nAldi,Food,2.5\nShell,Fuel,40\nLidl,Food,7\n"
    fill(tmp_path, {"bank.csv": rows, "notes.md": "Hello", ".env": "A=1", "id_rsa": "x"})
    user.window.projects.switch(tmp_path)
    user.settle()
    assert not user.finds("Fix a bug") and not user.finds("Quick")
    assert ".env" not in user.reads() and "id_rsa" not in user.reads()
    on_table, on_notes, _ = starters_for(glance_at(tmp_path))
    assert all(word in on_table.goal for word in ("bank.csv", "Paid", "Kind"))
    assert "notes.md" in on_notes.goal
    start = user.find("Start")
    place = start.mapTo(user.window, QPoint())
    user.click(on_notes.goal)
    user.click("Use bank.csv")
    user.settle()
    draft = user.composer.draft()
    assert (draft.goals, draft.files) == ((on_notes.goal,), ("bank.csv",))
    assert start.mapTo(user.window, QPoint()) == place
