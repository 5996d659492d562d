"""The user moves on while the window is still at work: nothing typed or said is lost."""

import threading

import pytest
import shiboken6
from PySide6.QtWidgets import QApplication

from tests.desktop.replies import replying
from tests.scripted_ollama import Scripted
from thrice.agent.runs.run import Run
from thrice.errors import StorageError
from thrice_desktop.state import Draft, Queued


@pytest.fixture
def hold(monkeypatch):
    """Makes a method wait until the event that is returned is set."""
    gates = []

    def held(owner, name):
        gate, method = threading.Event(), getattr(owner, name)
        gates.append(gate)

        def waiting(*arguments, **options):
            gate.wait(60)
            return method(*arguments, **options)

        monkeypatch.setattr(owner, name, waiting)
        return gate

    yield held
    for gate in gates:
        gate.set()


@pytest.fixture
def pending(user, ollama, tmp_path):
    """The file that the task in view would write."""
    ollama.responder = replying("Hello", kind="write")
    user.window.projects.switch(tmp_path)
    user.click("Quick")
    user.type("Goal 1", "Write a greeting into note.txt")
    user.send()
    return tmp_path / "note.txt"


def test_what_is_typed_while_a_task_gets_ready_is_kept(user, ollama, hold):
    ollama.responder = replying("Hello.", kind="reply")
    gate = hold(user.thrice, "run")
    user.type("Goal 1", "Greet me")
    user.click("Start")
    user.type("Goal 1", "The next thing")
    gate.set()
    user.settle()
    assert user.composer.draft().goals == ("The next thing",)
    assert [run.goal for run in user.thrice.runs()] == ["Greet me"]


def test_what_is_typed_while_a_plan_is_made_is_kept(user, ollama):
    ollama.responder = replying(Scripted("1. Buy a cake\n2. Invite Omar", ending="hang"))
    user.click("Plan")
    user.type("Goal 1", "Prepare the party")
    user.click("Start")
    user.wait(ollama.hanging.is_set)
    user.press("Ctrl+N")
    user.type("Goal 1", "Prepare the move")
    user.click("Start")
    user.wait_for("Another plan is being made")
    ollama.release.set()
    user.settle()
    assert "0 of 2 done" in user.reads()
    assert user.composer.draft().goals == ("Prepare the move",)


def test_a_task_that_begins_late_does_not_take_the_place_of_another(user, pending, hold):
    opened, gate = user.task.run_id, hold(user.thrice, "run")
    user.press("Ctrl+N")
    user.type("Goal 1", "Write a farewell into bye.txt")
    user.click("Start")
    user.window.open_task(opened)
    user.wait(lambda: user.task)
    gate.set()
    user.settle()
    assert user.task.run_id == opened
    assert user.composer.draft().goals == ("",)


def test_a_task_that_loads_late_does_not_take_the_page(user, pending, hold):
    run_id, gate = user.task.run_id, hold(user.thrice, "events")
    user.press("Ctrl+N")
    user.window.open_task(run_id)
    user.press("Ctrl+N")
    gate.set()
    user.settle()
    assert user.task is None


def test_an_apply_that_fails_out_of_sight_is_reported(user, pending, hold):
    gate = hold(user.thrice, "apply")
    pending.write_text("Mine")
    user.click("Apply selected")
    user.press("Ctrl+N")
    user.let_it_draw()
    gate.set()
    user.settle()
    assert "note.txt" in user.reads(user.window.banner)
    assert user.window.work.task is None


def test_an_apply_that_ends_out_of_sight_reaches_the_list(user, pending, hold):
    gate, view, changed = hold(user.thrice, "apply"), user.task, []
    user.click("Apply selected")
    user.press("Ctrl+N")
    user.let_it_draw()
    user.window.work.tasks_changed.connect(lambda: changed.append(pending.exists()))
    gate.set()
    user.settle()
    assert True in changed
    assert not shiboken6.isValid(view)


def test_a_task_out_of_sight_leaves_the_keyboard_alone(user, ollama):
    ollama.responder = replying(Scripted("One", ending="hang"), kind="reply")
    user.type("Goal 1", "Say one")
    user.click("Start")
    user.wait(ollama.hanging.is_set)
    user.type("Your reply", "In German")
    run_id = user.task.run_id
    user.press("Ctrl+N")
    user.press("Ctrl+.")
    user.settle()
    assert QApplication.focusWidget() is user.composer.goals.edits[0]
    user.window.open_task(run_id)
    user.wait_for("In German")


def test_a_run_that_breaks_off_does_not_seem_to_go_on(user, ollama, monkeypatch):
    def breaking(run, events=Run.__iter__):
        yield next(events(run))
        raise StorageError("The disk is full.", "Free some space.")

    ollama.responder = replying(Scripted(ending="hang"))
    user.type("Goal 1", "Say one")
    with monkeypatch.context() as patch:
        patch.setattr(Run, "__iter__", breaking)
        user.click("Start")
        user.wait_for("The disk is full.")
    assert "Failed" in user.reads(user.task.header)
    assert not user.finds("Stop")


def test_moving_the_thread_leaves_no_wrapper_of_a_dead_layout_item(user, pending):
    """PySide would hand such a wrapper out for whatever Qt next puts at that address."""
    user.click("Use the whole width")
    item = user.task.tabs.thread_place.itemAt(0)
    user.click("Show the conversation beside it")
    assert not shiboken6.isValid(item)


def test_what_is_typed_under_a_task_while_its_follow_up_gets_ready_is_kept(user, pending, hold):
    first, gate = user.task.run_id, hold(user.thrice, "follow_up")
    user.type("Your reply", "Make it shorter")
    user.click("Send")
    user.type("Your reply", "And sign it")
    gate.set()
    user.settle()
    assert len(user.thrice.runs()) == 2
    assert user.task.run_id != first
    assert user.task.reply.words.text == "And sign it"


def test_a_queued_task_that_begins_late_does_not_take_the_place_of_another(user, pending, hold):
    opened, gate = user.task.run_id, hold(user.thrice, "run")
    waiting = Queued(id="1", folder=str(pending.parent), draft=Draft(goals=("Write bye.txt",)))
    user.window.work.running.queue.restore((waiting,))
    user.press("Ctrl+N")
    user.click("Start task 1 now")
    user.window.open_task(opened)
    user.wait(lambda: user.task)
    gate.set()
    user.settle()
    assert len(user.thrice.runs()) == 2 and user.task.run_id == opened
