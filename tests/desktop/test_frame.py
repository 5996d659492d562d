import threading

import pytest
from PySide6.QtWidgets import QFileDialog, QLineEdit

from tests.desktop.replies import RIGHT_MEDIAN, replying
from tests.scripted_ollama import Scripted
from thrice import Thrice
from thrice.models.fit.hardware import GB, Hardware
from thrice_desktop.example_folders import examples, writable_copy
from thrice_desktop.frame import notifications, tasks
from thrice_desktop.frame.sidebar import DETAILS


def listed(user):
    tasks = user.window.sidebar.tasks
    return [tasks.item(row).data(DETAILS)[0] for row in range(tasks.count())]


def start_hanging(user, ollama):
    ollama.responder = replying(Scripted("Hello to", ending="hang"), kind="reply")
    user.type("Goal 1", "Hello <b>there</b>")
    user.click("Start")
    user.wait(lambda: ollama.hanging.is_set() and user.task)


def test_the_status_bar_tells_where_and_how_fast_the_model_runs(user, ollama):
    ollama.gpu_share, ollama.responder = 0.5, replying("Hello to you. " * 10, kind="reply")
    assert "Loads when needed" in user.reads(user.window.status)
    user.type("Goal 1", "Hello")
    user.send()
    assert user.reads(user.window.status).split("\n") == [
        "scripted",
        "Split, 50% on the GPU",
        "Context of 4,096 tokens",
        "20.0 tokens a second",
        "On this computer",
    ]


def test_the_context_shown_is_the_one_loaded_even_during_the_first_call(user, ollama):
    user.thrice.configure(context_tokens=131_072)
    ollama.say(Scripted(ending="hang"))
    user.type("Goal 1", "Hello")
    user.click("Start")
    user.wait(lambda: "Context of 4,096 tokens" in user.reads(user.window.status))
    assert "131,072" in user.window.status.context.toolTip()
    assert [request["options"]["num_ctx"] for request in ollama.requests] == [4096]


def test_a_model_that_would_not_fit_is_offered_a_context_that_does(ollama, newcomer, monkeypatch):
    monkeypatch.setattr("thrice.models.fit.hardware.detect_hardware", lambda: Hardware(16 * GB))
    ollama.model.size, ollama.model.trained_context = 10 * GB, 131_072
    with Thrice() as thrice:
        thrice.configure(context_tokens=65_536)
    newcomer.start()
    assert "scripted may not fit" in newcomer.reads()
    newcomer.click("Use a context of 8,192 tokens")
    newcomer.wait(lambda: "may not fit" not in newcomer.reads())
    assert (newcomer.thrice.settings.context_tokens, ollama.loaded) == (8192, {})


def test_the_end_of_a_long_reply_is_shown_while_the_model_still_writes(user, ollama):
    text = "".join(f"Line {number} of a long answer, word after word.\n" for number in range(600))
    ollama.responder = replying(Scripted(text, ending="hang"), kind="reply")
    user.type("Goal 1", "Hello")
    user.click("Start")
    user.wait(ollama.hanging.is_set)
    user.wait_for("Line 599")
    assert "Working" in user.reads()


def test_tasks_that_need_the_user_come_first_and_old_ones_are_found(user, ollama, monkeypatch):
    ollama.responder = replying(RIGHT_MEDIAN)
    folder = writable_copy(examples()[-1], user.thrice.home)
    user.thrice.run("Fix the median in stats.py", folder, quick=True, approve=bool).wait()
    for goal, answer in [("Name a bird", "A heron."), ("Name a tree", "An oak."), ("Hi", "Hello.")]:
        ollama.responder = replying(answer, kind="reply")
        user.thrice.ask(goal, quick=True).wait()
    monkeypatch.setattr(tasks, "MOST_LISTED", 2)
    user.restart()
    assert listed(user) == ["Fix the median in stats.py", "Hi", "Name a tree"]
    user.press("Ctrl+F")
    assert user.find("Search past tasks", QLineEdit).hasFocus()
    user.type("Search past tasks", "%")
    user.wait_for("No task has these words.")
    user.type("Search past tasks", "HERON")
    user.wait(lambda: listed(user) == ["Name a bird"])
    user.press("Return")
    user.wait_for("A heron.")
    user.press("Ctrl+F")
    user.press("Esc")
    user.wait(lambda: len(listed(user)) == 3)


@pytest.mark.parametrize("is_long", [True, False])
def test_a_long_task_that_ends_out_of_sight_is_announced(user, ollama, monkeypatch, is_long):
    posted = []
    monkeypatch.setattr(notifications, "LONG_SECONDS", 0 if is_long else 600)
    monkeypatch.setattr(notifications.Notifier, "_post", lambda _, *words: posted.append(words))
    start_hanging(user, ollama)
    user.press("Ctrl+3")
    monkeypatch.setattr(user.window, "isActiveWindow", lambda: False)
    ollama.release.set()
    user.settle()
    assert posted == [("Hello <b>there</b>", "A task is done")] * is_long
    assert user.window.banner.isVisible() == is_long
    if is_long:
        user.click("Show the task")
        assert user.task.isVisible() and not user.window.banner.isVisible()


def test_a_task_that_waits_for_the_user_is_announced(user, ollama):
    user.thrice.configure(approval="each_step")
    ollama.responder = replying(RIGHT_MEDIAN)
    user.click("Fix a bug")
    user.wait_for("Done when")
    user.click("Start")
    user.press("Ctrl+3")
    user.wait_for("A task is waiting for your answer")
    user.wait(lambda: user.window.sidebar.tasks.item(0).data(DETAILS)[2] == "Waits for you")


def test_each_task_in_a_project_begins_with_its_checks_and_exclusions(user, ollama, tmp_path):
    projects = user.window.projects
    projects.switch(tmp_path)
    projects.edit_rules()
    user.type("Command", "python -V")
    user.type("Files that Thrice must not change", "ledger.csv\n\n old/* ")
    user.click("Save")
    user.window.work.draft_sent.emit(tmp_path)
    user.restart()
    draft = user.composer.draft()
    assert [check.command for check in draft.done_when] == ["python -V"]
    assert draft.protect == ("ledger.csv", "old/*")
    user.window.projects.edit_rules()
    user.click("Remove python -V passes")
    user.click("Save")
    assert not user.composer.draft().done_when
    user.window.projects.switch(None)
    assert not user.composer.draft().protect


def test_the_size_is_remembered(user):
    user.window.resize(900, 600)
    user.restart()
    assert user.window.height() == 600


def test_what_opening_mended_is_told(ollama, newcomer, home):
    (home / "journal.sqlite3").write_bytes(b"not a database" * 100)
    newcomer.start()
    assert newcomer.thrice.notices[0] in newcomer.reads(newcomer.window.banner)


def test_a_damaged_state_file_is_named_and_left_alone(ollama, newcomer, home):
    (home / "window.json").write_text("{broken")
    newcomer.start()
    assert "window.json" in newcomer.reads()
    newcomer.quit()
    assert (home / "window.json").read_text() == "{broken"


def test_an_example_that_was_changed_is_never_written_over(home):
    first = writable_copy(examples()[-1], home)
    assert writable_copy(examples()[-1], home) == first
    (first / "stats.py").write_text("mine")
    assert "def median" in (writable_copy(examples()[-1], home) / "stats.py").read_text()
    assert (first / "stats.py").read_text() == "mine"


def test_a_folder_is_opened_from_a_picker_that_does_not_block(user, tmp_path):
    user.press("Ctrl+O")
    [picker] = user.visible(QFileDialog)
    picker.setDirectory(str(tmp_path))
    picker.accept()
    assert user.window.projects.current.folder == tmp_path


def test_progress_follows_a_reflection_that_the_window_did_not_start(user):
    user.press("Ctrl+4")
    user.settle()
    elsewhere = threading.Thread(target=user.thrice.reflection.reflect)
    elsewhere.start()
    user.wait_for("You asked for it")
    elsewhere.join()
