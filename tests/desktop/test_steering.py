"""Approvals, questions, messages, the queue, follow-ups and Resume, from the window."""

import json
import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.desktop.replies import replying
from tests.folders import fill
from tests.runs import shown
from tests.scripted_ollama import Scripted
from thrice import tool


@pytest.fixture
def project(user, tmp_path):
    user.window.projects.switch(tmp_path)
    user.click("Quick")
    user.type("Goal 1", "Write a greeting into note.txt")
    return tmp_path


def written(user):
    user.wait(lambda: user.task.end)
    changes = user.thrice.changes(user.task.run_id)
    return {change.path: change.after.decode().strip() for change in changes}


def test_a_refused_step_is_planned_again_with_the_feedback(user, ollama, project):
    ollama.responder = replying("Hello", "Bonjour", kind="write")
    asked = []
    user.window.work.input_wanted.connect(lambda _, request: asked.append(request.kind))
    user.pick("Approval", "Ask me at each step")
    user.click("Start")
    user.wait_for("Approve this step?")
    assert user.window.work.asking == {user.task.run_id}
    user.press("Return")
    user.type("Your reply", "Say it in <b>French</b>")
    user.press("Return")
    user.wait_for("Bonjour")
    user.click("Approve")
    assert written(user) == {"note.txt": "Bonjour"}
    user.wait_for("You refused: Write note.txt\nSay it in <b>French</b>")
    assert asked == ["step", "step"]
    assert user.window.pages.stored.state.replies == {}


def test_a_question_is_answered_by_choosing(user, ollama, project):
    fill(project, {"home/plan.txt": "Tea at four\n", "work/plan.txt": "Tea at four\n"})
    ollama.responder = replying("```\nTea at five\n```")
    user.type("Goal 1", "Move tea to five in plan.txt")
    user.click("Start")
    user.wait_for("Thrice has a question")
    assert not user.finds("Send")[0].isEnabled()
    user.click("work/plan.txt")
    assert written(user) == {"work/plan.txt": "Tea at five"}


def test_an_external_call_waits_and_then_shows_in_the_timeline(user, ollama):
    calls = []

    @tool
    def stock_level(item: str) -> int:
        """Tell how many of an item are in stock."""
        calls.append(item)
        return 87

    def respond(body):
        if "item" in (body.get("format") or {}).get("properties", {}):
            return json.dumps({"item": "washers"})
        return replying("There are 87.", kind="find", choices=["stock_level"])(body)

    ollama.responder = respond
    user.thrice.tools.add(stock_level)
    user.click("Ask")
    user.type("Goal 1", "How many washers are in stock?")
    user.click("Start")
    user.wait_for("Allow this call?")
    assert ("washers" in user.task.approval.script.toPlainText(), calls) == (True, [])
    user.click("Allow once")
    user.wait(lambda: user.task.end)
    user.click("Called stock_level")
    user.wait_for('"item": "washers"')
    assert calls == ["washers"]


def test_a_call_that_was_cut_short_is_repeated_only_with_consent(user, ollama):
    calls, ended = [], threading.Event()

    @tool
    def order_item(item: str) -> str:
        """Order an item from the supplier."""
        calls.append(item)
        if len(calls) == 1:
            ended.wait(30)
        return "Ordered."

    def respond(body):
        if "item" in (body.get("format") or {}).get("properties", {}):
            return json.dumps({"item": "washers"})
        return replying("Ordered.", kind="find", choices=["order_item"])(body)

    ollama.responder = respond
    user.thrice.tools.add(order_item)
    user.type("Goal 1", "Order washers from the supplier")
    user.click("Start")
    user.click("Allow once")
    user.wait(lambda: calls)
    user.click("Stop")
    user.wait_for("may have taken effect")
    ended.set()
    user.click("Resume")
    user.wait_for("Make this call again?")
    assert calls == ["washers"]
    user.click("Call it again")
    user.wait(lambda: user.task.end)
    assert (user.task.end.status, calls) == ("unverified", ["washers", "washers"])


def test_a_task_can_apply_its_changes_without_asking(user, ollama, project):
    ollama.responder = replying("Hello", kind="write")
    user.pick("Approval", "Apply when there is no doubt")
    assert "applies changes itself" in user.reads()
    user.send()
    user.wait_for("Changed 1 file of yours")
    assert (project / "note.txt").read_text().strip() == "Hello"
    assert not user.finds("Apply selected")
    user.click("Undo")
    user.wait_for("Undone")
    assert not (project / "note.txt").exists()


def test_a_message_in_the_middle_reaches_the_model(user, ollama, project):
    ollama.responder = replying(Scripted("Hello", ending="hang"), "Hallo", kind="write")
    user.click("Start")
    user.wait(ollama.hanging.is_set)
    user.type("Your reply", "Use German")
    user.press("Return")
    user.wait(lambda: not user.task.reply.unsent)
    ollama.release.set()
    assert written(user) == {"note.txt": "Hallo"}
    assert "Use German" in user.reads(user.task.timeline)


def test_an_approval_that_was_pending_at_closing_is_asked_again(user, ollama, project):
    ollama.responder = replying("Hello", kind="write")
    user.pick("Approval", "Ask me at each step")
    user.click("Start")
    user.wait_for("Approve this step?")
    run_id = user.task.run_id
    user.restart()
    user.window.resize(1200, 720)  # the test's screen is too small for it to be restored
    user.click("Resume")
    user.click("Approve")
    assert (written(user), user.task.run_id) == ({"note.txt": "Hello"}, run_id)
    user.wait_for("Resumed")
    assert "This task was stopped" not in user.reads()


def test_a_follow_up_knows_the_task_and_its_unsent_text_outlives_a_restart(user, ollama):
    ollama.responder = replying("Lisbon.", kind="reply")
    user.type("Goal 1", "What is the capital of Portugal?")
    user.send()
    run_id = user.task.run_id
    user.type("Your reply", "And its river?")
    user.restart()
    user.window.open_task(run_id)
    user.wait_for("And its river?")
    ollama.responder = replying("The Tagus.", kind="reply")
    user.send("Send")
    assert "Lisbon." in shown(ollama.requests[-1])
    assert "The Tagus." in user.reads()


def queue_two(user, ollama):
    ollama.responder = replying(Scripted("One", ending="hang"), "Done", kind="reply")
    user.click("Quick")
    user.type("Goal 1", "Say one")
    user.click("Start")
    user.wait(lambda: ollama.hanging.is_set() and user.task)
    user.press("Ctrl+N")
    for goal in ("Say two", "Say three"):
        user.type("Goal 1", goal)
        user.click("Queue")


def test_queued_tasks_run_one_after_another_in_their_order(user, ollama):
    ended = []
    user.window.work.task_ended.connect(lambda started, _: ended.append(started.goals[0]))
    queue_two(user, ollama)
    user.click("Move task 2 up")
    user.wait_for("1.\nSay three")
    assert len(user.thrice.runs()) == 1
    ollama.release.set()
    user.wait(lambda: len(ended) == 3)
    assert ended == ["Say one", "Say three", "Say two"]
    assert user.task is None, "a queued task does not take the page"


def test_stop_pauses_the_queue_and_a_restart_keeps_it(user, ollama):
    queue_two(user, ollama)
    user.press("Ctrl+.")
    user.wait_for("Paused")
    assert user.window.sidebar.tasks.count() == 3
    user.restart()
    user.press("Ctrl+N")
    user.click("Edit task 2")
    assert user.composer.draft().goals == ("Say three",)
    user.click("Continue the queue")
    user.wait(lambda: len(user.thrice.runs()) == 2 and not user.window.work.busy)
    assert [run.goal for run in user.thrice.runs()] == ["Say two", "Say one"]


def test_stop_says_that_it_paused_the_queue(user, ollama):
    queue_two(user, ollama)
    user.window.open_task(user.thrice.runs()[0].id)
    user.click("Stop")
    user.click("Continue the queue")
    user.wait(lambda: len(user.thrice.runs()) == 3 and not user.window.work.busy)


def test_a_queued_task_that_cannot_start_is_kept_and_passed_over(user, ollama, tmp_path):
    ollama.responder = replying("Done", kind="reply")
    user.type("Goal 1", "Hello")
    queue = user.window.work.running.queue
    for folder in (tmp_path / "gone", None):
        queue.add(folder, user.composer.draft())
    user.wait(lambda: user.thrice.runs() and not user.window.work.busy)
    (kept,) = queue.items
    assert str(queue.refusals[kept.id]) in user.reads()


def test_a_queued_task_that_replaces_unsent_text_leaves_the_queue(user, ollama):
    queue_two(user, ollama)
    queue = user.window.work.running.queue
    user.type("Goal 1", "Unsent")
    for answer, left in [("Cancel", ["Say two", "Say three"]), ("Replace", ["Say two"])]:
        user.click("Edit task 2")
        user.click(answer)
        assert [item.draft.goals[0] for item in queue.items] == left
    assert user.composer.draft().goals == ("Say three",)


def test_a_double_click_approves_only_the_request_that_was_seen(user, ollama, project):
    ollama.responder = replying("Hello", kind="write")
    user.pick("Approval", "Ask me at each step")
    user.click("Start")
    # QTest sends a widget only the second half of a double click.
    QTest.mouseDClick(button := user.find("Approve"), Qt.MouseButton.LeftButton)
    QTest.mouseRelease(button, Qt.MouseButton.LeftButton)
    user.click("Refuse")
    user.wait_for("You refused")


def test_running_again_keeps_the_namespace_of_a_task_from_elsewhere(user, ollama):
    ollama.responder = replying("Hello.", kind="reply")
    run_id = user.thrice.run("Greet me", namespace="letters").wait().run_id
    user.window.open_task(run_id)
    user.wait(lambda: user.task)
    user.task.ending.run_again.emit()
    user.wait(lambda: user.task.run_id != run_id)
    assert user.task.started.namespace == "letters"


@pytest.mark.parametrize("leave", [lambda user: user.click("Stop"), lambda user: user.restart()])
def test_words_on_an_approval_card_outlast_the_run(user, ollama, project, leave):
    ollama.responder = replying("Hello", kind="write")
    user.pick("Approval", "Ask me at each step")
    user.click("Start")
    user.type("Your reply", "Say it in French")
    leave(user)
    user.wait(lambda: user.task and user.task.end)
    assert "Say it in French" in user.reads(user.task.reply)
