import json

from PySide6.QtWidgets import QApplication

from tests.desktop.replies import replying
from tests.runs import shown
from tests.scripted_ollama import Scripted
from thrice_desktop.state import Draft

STEPS = "1. Write a greeting into a.txt\n2. Write a farewell into b.txt\n3. Write a joke into c.txt"


def test_an_agent_is_made_used_exported_and_imported(user, ollama, tmp_path):
    file = tmp_path / "poet.json"
    user.pick("Agent", "Edit agents…")
    user.wait_for("You review code")
    user.click("New agent")
    user.click("Save")
    user.wait_for("The agent cannot be used")
    user.type("Name", "Poet & <co>")
    user.type("Role", "You answer in rhyme.")
    user.click("Close")
    user.wait_for("Discard your edits?")
    user.click("Cancel")
    user.click("Save")
    user.pick("Export…", "As a template")
    user.choose_file(file)
    user.wait(file.exists)
    assert json.loads(file.read_text())["role"] == "You answer in rhyme."
    user.click("Delete")
    user.click("Delete")
    user.wait_for("You review code")
    user.click("Import…")
    user.choose_file(file)
    user.wait_for("Imported Poet & <co>")
    user.settle()
    user.click("Close")

    ollama.responder = replying("Hello, fellow.", kind="reply")
    user.pick("Agent", "Poet && <co>")
    user.type("Goal 1", "Greet me")
    user.send()
    assert "You answer in rhyme." in shown(ollama.requests[-1])
    assert "Poet & <co>" in user.reads(user.task)


def test_an_agent_takes_its_memory_along_and_replaces_its_namesake(user, ollama, tmp_path):
    file, rule = tmp_path / "writer.json", "End with 'Yours, Ines'."
    ollama.responder = replying("Hello. Yours, Ines", kind="reply")
    user.thrice.memorize("The safe is behind the clock.")
    greeting = user.thrice.agents.run("Writer", ["Greet me"], quick=True).wait()
    user.thrice.correct(greeting.run_id, rule).run.wait()
    user.pick("Agent", "Writer")
    user.pick("Agent", "Edit agents…")
    user.wait_for("You write and edit clear prose.")
    user.pick("Export…", "With its memory")
    user.choose_file(file)
    user.wait(file.exists)
    assert [entry["text"] for entry in json.loads(file.read_text())["memory"]] == [rule]
    user.click("Import…")
    user.choose_file(file)
    user.click("Replace it")
    user.wait_for("Its rules wait under Suggested")
    assert user.thrice.agents.get("Writer").namespace == "agent-writer"


def test_a_folders_instructions_count_once_trusted(user, ollama, tmp_path):
    (tmp_path / "AGENTS.md").write_text("Sign as <Ines>.")
    ollama.responder = replying("Hello.", kind="reply")
    user.window.projects.switch(tmp_path)
    user.click("Read them…")
    user.wait_for("Sign as <Ines>.")
    user.click("Trust them")
    user.wait_for("Thrice follows the instructions")
    user.type("Goal 1", "Greet me")
    user.send()
    assert "Sign as <Ines>." in shown(ollama.requests[-1])
    (tmp_path / "AGENTS.md").write_text("Sign as nobody.")
    user.window.new_task()
    user.wait_for("have changed, and are not followed")


def plan_it(user, ollama, folder, reply=STEPS):
    ollama.responder = replying(reply)
    user.window.projects.switch(folder)
    user.click("Quick")
    user.click("Plan")
    user.type("Goal 1", "Prepare the party")
    user.click("Start")
    return user.window.work.plan


def outline(user, view):
    user.settle()
    return [f"{number} {node.text.split()[-1]}" for number, node in view.plan.root.walk()]


def test_a_plan_is_edited_by_keyboard_and_kept(user, ollama, tmp_path):
    view = plan_it(user, ollama, tmp_path)
    user.wait_for("0 of 3 done")
    user.press("Alt+Down")
    assert outline(user, view) == ["1 b.txt", "2 a.txt", "3 c.txt"]
    user.press("Alt+Right")
    assert outline(user, view) == ["1 b.txt", "1.1 a.txt", "2 c.txt"]
    user.press("Alt+Left")
    user.settle()
    user.press("F2")
    user.type("The step's words", "Invite <Omar>")
    user.press("Return")
    assert outline(user, view) == ["1 b.txt", "2 <Omar>", "3 c.txt"]
    ollama.responder = replying("1. Find his postal address\n2. Draft the invitation")
    user.click("Break down further")
    assert outline(user, view) == [
        "1 b.txt",
        "2 <Omar>",
        "2.1 address",
        "2.2 invitation",
        "3 c.txt",
    ]
    user.press("Space")
    user.wait_for("2 of 4 done")
    user.press("End")
    user.press("Del")
    user.type("New step", "Buy cake")
    user.press("Return")
    assert outline(user, view)[-2:] == ["2.2 invitation", "3 cake"]
    user.click("Copy as Markdown")
    assert "- [x] 2. Invite <Omar>" in QApplication.clipboard().text()
    user.restart()
    user.click("Plan: Prepare the party")
    user.wait_for("2 of 4 done")


def test_a_step_is_run_and_a_failure_offers_a_new_plan(user, ollama, tmp_path):
    view = plan_it(
        user, ollama, tmp_path, STEPS.replace("Write a farewell into", "Fix the typo in")
    )
    user.wait_for("0 of 3 done")
    ollama.responder = replying("Hello", kind="write")
    user.send("Run this step")
    user.click("Back to the plan")
    user.click("Show the changes")
    user.click("Apply selected")
    user.wait_for("Changed 1 file of yours")
    user.click("Back to the plan")
    user.wait_for("1 of 3 done")
    ollama.responder = replying("")
    user.click("Run all")
    user.wait(lambda: user.task and (user.task.end or user.window.work.asking))
    if not user.task.end:
        user.click("Leave it unanswered")
    user.wait(lambda: user.task.end)
    user.click("Back to the plan")
    user.wait_for("This step failed: Fix the typo in b.txt")
    ollama.responder = replying("1. Write a toast into d.txt")
    user.click("New plan for the rest…")
    user.type("Advice", "Skip the typo")
    user.click("Plan again")
    assert outline(user, view) == ["1 a.txt", "2 d.txt"]
    assert "Skip the typo" in shown(ollama.requests[-1])


def test_planning_can_be_stopped_or_fail_and_the_goal_is_kept(user, ollama, tmp_path):
    plan_it(user, ollama, tmp_path, Scripted(ending="hang"))
    user.wait(ollama.hanging.is_set)
    user.wait_for("Making the plan")
    user.click("Stop")
    user.wait(user.composer.isVisible)
    assert user.composer.draft().goals == ("Prepare the party",)
    ollama.responder = replying("")
    user.click("Start")
    user.click("Write it myself")
    user.wait_for("No steps yet")


def test_a_step_that_is_being_reworded_outlasts_an_earlier_edit(user, ollama, tmp_path):
    view = plan_it(user, ollama, tmp_path)
    user.wait_for("0 of 3 done")
    user.press("Space")
    user.press("F2")
    QApplication.focusWidget().setText("Invite Omar")
    user.settle()
    user.press("Return")
    assert outline(user, view) == ["1 Omar", "2 b.txt", "3 c.txt"]


def test_a_plan_does_not_borrow_the_approval_of_another_project(user, ollama, tmp_path):
    ours, other = tmp_path / "ours", tmp_path / "other"
    ours.mkdir()
    other.mkdir()
    view = plan_it(user, ollama, ours)
    user.wait_for("0 of 3 done")
    user.window.projects.switch(other)
    user.pick("Approval", "Apply when there is no doubt")
    user.window.work.open_plan(view.plan.id)
    ollama.responder = replying("Hello", kind="write")
    user.send("Run this step")
    assert (user.task.changes, list(ours.iterdir())) == ("pending", [])


def test_a_plan_can_be_made_without_memory(user, ollama):
    user.thrice.memorize("The party is in the orangery.")
    ollama.responder = replying(STEPS)
    for forgetful in (False, True):
        user.window.new_task()
        user.composer.load(Draft(mode="plan", goals=("Prepare the party",), memory=not forgetful))
        ollama.requests.clear()
        user.click("Start")
        user.settle()
        assert ("orangery" in shown(ollama.requests[0])) != forgetful


def test_plan_mode_offers_nothing_that_a_plan_ignores(user, tmp_path):
    user.window.projects.switch(tmp_path, Draft(files=("guests.csv",), temperature=0.5))
    user.click("Plan")
    user.let_it_draw()
    assert "A plan does not use attached files." in user.reads()
    assert not user.finds("Remove guests.csv") and not user.finds("Attach files")
    assert not user.composer.advanced.temperature.isEnabled()
    user.click("Do")
    assert user.find("Remove guests.csv") and user.composer.advanced.temperature.isEnabled()
    assert "A plan does not use" not in user.reads()
