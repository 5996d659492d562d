import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog, QPlainTextEdit

from tests.desktop.replies import RIGHT_MEDIAN, WRONG_MEDIAN, replying
from tests.scripted_ollama import Scripted
from thrice.workspace import Sandbox
from thrice_desktop.work.thread.live import StreamView


@pytest.fixture
def stats(user, ollama):
    """The example is open, with its goal and its check in the composer."""
    ollama.responder = replying(WRONG_MEDIAN, RIGHT_MEDIAN)
    user.click("Fix a bug")
    user.wait_for("Done when: python test_stats.py passes")
    return user.window.projects.current.folder / "stats.py"


def listed(user):
    tasks = user.window.sidebar.tasks
    return [tasks.item(n).data(Qt.ItemDataRole.AccessibleTextRole) for n in range(tasks.count())]


def test_a_stored_run_reads_as_it_did_live_and_can_still_be_applied(user, stats):
    user.send()
    live, size = user.reads(user.task), user.window.size()
    user.restart()
    user.window.resize(size)  # the test's screen is too small for it to be restored
    user.settle()
    assert sorted(user.reads(user.task).split("\n")) == sorted(live.split("\n"))
    user.press("Ctrl+Shift+Return")
    user.wait_for("Changed 1 file of yours")
    assert "% 2 == 0" in stats.read_text()


def test_two_attempts_are_compared(user, stats):
    user.send()
    user.click("Compare")
    dialog = user.window.findChild(QDialog)
    user.wait(lambda: ") // 2" in user.reads(dialog.left))
    assert "Failed · python test_stats.py passes" in user.reads(dialog.left)
    assert "Passed · python test_stats.py passes" in user.reads(dialog.right)
    (contrast,) = user.finds(
        "Where they differ: attempt 1 in red, attempt 2 in green", QPlainTextEdit
    )[:1]
    assert [(line.sign, line.text[-4:]) for line in contrast.lines] == [
        ("-", "// 2"),
        ("+", " / 2"),
    ]
    dialog.left.choice.choose("2")
    user.wait(lambda: user.reads(dialog.left) == user.reads(dialog.right))


def test_a_step_opens_to_its_prompt_and_a_source_to_its_file(user, stats):
    user.send()
    step = next(
        e
        for e in user.thrice.events(user.task.run_id)[::-1]
        if e.type == "step_finished" and e.prompt_id
    )
    user.task.timeline.goals[1].attempts[step.attempt].details_button.click()
    user.settle()
    if user.thrice.prompt(step.prompt_id) not in user.reads():
        user.click("Prompt and reply")
    user.wait_for(user.thrice.prompt(step.prompt_id).strip())
    user.open_tab("Sources")
    assert " of 2 files" in user.reads()
    user.click("stats.py")
    user.wait(lambda: "def spread" in user.reads(user.window.findChild(QDialog)))


def test_text_streams_and_stop_closes_the_connection(user, ollama, stats):
    ollama.responder = replying(Scripted("def median(values): half a rep", ending="hang"))
    user.click("Start")
    user.wait(ollama.hanging.is_set)
    user.wait(lambda: user.task and "half a rep" in user.task.live.stream.toPlainText())
    assert "half a rep" not in user.reads()
    user.click("Show what the model is writing")
    user.wait_for("half a rep")
    user.press("Ctrl+.")
    user.wait_for("This task was stopped")
    assert ollama.disconnected.wait(10)
    ollama.responder = replying(RIGHT_MEDIAN)
    user.send("Run again")
    assert user.task.end.status == "verified"


def test_the_stream_follows_until_the_user_scrolls_up(qtbot):
    view = StreamView()
    qtbot.addWidget(view)
    view.show()
    bar = view.verticalScrollBar()
    view.add("line\n" * 200)
    qtbot.waitUntil(lambda: bar.value() == bar.maximum() > 0)
    bar.triggerAction(bar.SliderAction.SliderPageStepSub)
    place, length = bar.value(), bar.maximum()
    view.add("line\n" * 50)
    qtbot.waitUntil(lambda: bar.maximum() > length)
    assert bar.value() == place


def test_closing_mid_run_stops_it(user, ollama, stats):
    ollama.responder = replying(Scripted(ending="hang"))
    user.click("Start")
    user.wait(ollama.hanging.is_set)
    user.restart()
    assert ollama.disconnected.wait(10)
    assert listed(user) == ["Fix the median in stats.py: Stopped"]


def test_a_server_that_dies_gets_a_remedy_and_the_goal_is_not_lost(user, ollama, stats):
    ollama.responder = replying(Scripted("def med", ending="die"))
    user.send()
    problem = user.task.end.problem
    assert f"{problem.cause}\n{problem.remedy}" in user.reads()
    user.click("Edit as a new task")
    assert user.composer.draft().goals == ("Fix the median in stats.py",)
    assert "Done when: python test_stats.py passes" in user.reads()


def test_a_conflict_is_shown_and_the_users_edit_kept(user, stats):
    user.send()
    stats.write_text("# mine\n")
    user.click("Apply selected")
    user.wait_for("Out of date")
    assert "stats.py" in user.task.banner.title.text()
    assert user.finds("Run again")
    assert stats.read_text() == "# mine\n"


def test_keep_trying_goes_on_after_a_failure(user, ollama, stats):
    ollama.responder = replying(WRONG_MEDIAN)
    user.click("Quick")
    user.send()
    assert "Thrice could not do this" in user.reads()
    assert not user.finds("Apply selected")
    ollama.responder = replying(RIGHT_MEDIAN)
    user.send("Keep trying")
    assert user.task.end.status == "verified"


def test_the_cache_is_labelled_and_can_be_bypassed(user, ollama, stats):
    user.send()
    calls = len(ollama.requests)
    user.click("Edit as a new task")
    user.send()
    assert "Same as last time" in user.reads()
    assert len(ollama.requests) == calls
    user.send("Work it out afresh")
    assert len(ollama.requests) > calls
    assert "Same as last time" not in user.reads()


def test_tasks_that_need_the_user_come_first_until_rejected(user, ollama, stats):
    user.send()
    pending = user.task.run_id
    ollama.responder = replying("Hello to you.", kind="reply")
    user.press("Ctrl+N")
    user.click("Ask")
    user.type("Goal 1", "Hello")
    user.send()
    assert listed(user) == [
        "Fix the median in stats.py: Needs your approval",
        "Hello: Done, not verified",
    ]
    user.window.open_task(pending)
    user.click("Reject")
    user.wait(lambda: listed(user)[1] == "Fix the median in stats.py: Rejected")
    user.click("Delete this task")
    user.click("Delete")
    user.wait(lambda: len(listed(user)) == 1)


def test_goals_run_in_order_and_only_the_ticked_files_are_applied(user, ollama, tmp_path):
    ollama.responder = replying("Roses are red.", "Violets are blue.", kind="write")
    user.window.projects.switch(tmp_path)
    user.type("Goal 1", "Write a line about violets in b.md")
    user.click("Add another goal")
    user.type("Goal 2", "Write a line about roses in a.md")
    user.finds("Do this earlier")[1].click()
    user.send()
    user.finds("Apply b.md")[0].click()
    user.click("Apply selected")
    user.wait_for("Changed 1 file of yours")
    assert {path.name: path.read_text().strip() for path in tmp_path.iterdir()} == {
        "a.md": "Roses are red."
    }
    user.finds("Apply b.md")[0].click()
    user.click("Apply selected")
    user.wait_for("Changed 2 files of yours")


def test_without_a_sandbox_each_script_waits_for_approval(user, stats):
    user.thrice.sandbox = Sandbox()
    user.click("Start")
    user.wait_for("May Thrice run this?")
    assert user.task.approval.script.toPlainText() == "python test_stats.py"
    user.wait(lambda: listed(user) == ["Fix the median in stats.py: Waits for you"])
    while asked := user.task.approval.request:
        user.click("Run unconfined")
        user.wait(lambda: user.task.end or user.task.approval.request not in (None, asked))
    assert user.task.end.files == ("stats.py",)


@pytest.mark.parametrize(("button", "status"), [("Do not run", "failed"), ("Stop", "stopped")])
def test_a_script_that_is_not_approved_does_not_run(user, stats, tmp_path, button, status):
    (stats.parent / "test_stats.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    user.thrice.sandbox = Sandbox()
    user.click("Start")
    user.wait_for("May Thrice run this?")
    user.click(button)
    user.wait(lambda: user.task.end)
    assert user.task.end.status == status
    assert not (tmp_path / "ran").exists()


def test_in_a_narrow_window_the_thread_is_a_tab_and_the_reply_box_stays(user, stats):
    user.send()
    user.window.resize(900, 560)
    user.wait(lambda: not user.task.timeline.isVisible())
    assert user.task.reply.isVisible() and "python test_stats.py" in user.reads(user.task.tabs)
    user.open_tab("Conversation")
    assert user.task.timeline.isVisible()
    user.window.resize(1200, 720)
    user.wait(lambda: user.task.timeline.isVisible() and user.finds("Copy or export"))


def test_the_grid_shows_the_users_check_and_no_routine_one_that_passed(user, stats):
    user.send()
    critique = user.task.timeline.goals[1].critique
    assert [source for source, _ in critique.table.checks] == ["user_check"]
    assert [critique.table.failed_before(0, column) for column in (0, 1)] == [None, 0]
    assert "median([4, 1, 3, 2])" not in user.reads()
    user.open_cell(0, 0)
    user.wait_for("median([4, 1, 3, 2])")


def test_the_tab_key_reads_a_task_from_top_to_bottom_and_every_stop_has_a_name(user, stats):
    user.send()
    user.find("Copy or export").setFocus()
    visited = []
    while "Apply selected" not in visited and len(visited) < 80:
        stop = QApplication.focusWidget()
        visited.append(stop.accessibleName() or stop.parent().accessibleName())
        user.press("Tab")
    wanted = [
        "Change the goal",
        "Right",
        "Your reply",
        "Apply stats.py",
        "Reject",
        "Apply selected",
    ]
    assert [name for name in visited if name in wanted] == wanted
    assert all(visited)
