"""A stronger model, which takes its own steps."""

import pytest

from tests.folders import needs_links
from tests.responders import pass_the_test_drive, replying
from tests.runs import BUGGY, CHECK, call, findings, of_type, shown
from tests.scripted_ollama import Scripted
from thrice.agent.execution.calls import tokens_in
from thrice.events import StepFinished
from thrice.models.base import Message

FIX = {"path": "shapes.py", "old": "2 * (w + h)", "new": "w * h"}


@pytest.fixture(autouse=True)
def stepping(thrice, ollama):
    thrice.configure(strategy="steps")
    ollama.model.capabilities = ("completion", "tools", "thinking")


@pytest.mark.parametrize("thinking", [False, True])
def test_native_tool_calls_mend_a_file(thrice, folder, ollama, thinking):
    thrice.configure(thinking=thinking)
    ollama.say(call("search_files", text="area"), call("read_file", path="shapes.py"))
    ollama.say(call("edit_file", **FIX), call("run_shell", command=CHECK), "I also wrote ghost.py.")
    finished = thrice.run("Get the tests green", folder(BUGGY), check=CHECK, work="edit").wait()
    assert (finished.status, finished.answer) == ("verified", "Changed shapes.py.")
    last = ollama.requests[-1]
    assert last["think"] is thinking
    assert "edit_file" in [tool["function"]["name"] for tool in last["tools"]]
    results = [message["content"] for message in last["messages"] if message["role"] == "tool"]
    assert "shapes.py:1:" in results[0]
    assert "w + h" in results[1]


def test_without_tool_calls_the_name_and_the_arguments_are_constrained(thrice, folder, ollama):
    ollama.model.capabilities = ("completion",)
    ollama.say('"edit_file"', FIX, '"finish"', "Done.")
    assert (
        thrice.run("Get it green", folder(BUGGY), check=CHECK, work="edit").wait().status
        == "verified"
    )
    assert ollama.requests[1]["format"]["required"] == ["path", "old", "new"]


def test_mistakes_come_back_as_results(thrice, folder, ollama):
    ollama.say(call("fly"), call("read_file", name="x"))
    ollama.say(call("write_file", path="../out.txt", text="x"), call("give_up", reason="No way."))
    project = folder(BUGGY)
    run = thrice.run("Do the thing", project, work="process")
    assert (run.wait().status, run.wait().answer) == ("failed", "No way.")
    outputs = [step.output for step in of_type(run, StepFinished) if not step.ok]
    assert ["no such tool" in outputs[0], "path" in outputs[1], "outside" in outputs[2]] == [
        True
    ] * 3
    assert not (project.parent / "out.txt").exists()


def test_a_model_that_repeats_itself_is_stopped(thrice, folder, ollama):
    ollama.responder = lambda _: call("list_files")
    run = thrice.run("Do the thing", folder(BUGGY), critique=False, work="process")
    assert "kept repeating" in run.wait().answer
    assert len(ollama.requests) == 3


def test_old_steps_shrink_and_the_goal_stays(thrice, folder, ollama):
    files = {f"{n}.txt": f"chapter {n} goes on and on " * 400 for n in range(12)}
    ollama.say(*(call("read_file", path=name) for name in files), "They go on.")
    finished = thrice.run(
        "Tell me what the chapters do", folder(files), quick=True, work="reply"
    ).wait()
    assert finished.answer == "They go on."
    for body in ollama.requests:
        assert "Tell me what the chapters do" in shown(body)
        assert tokens_in([Message("user", m["content"]) for m in body["messages"]]) < 4096


@pytest.mark.parametrize("is_proven", [False, True])
def test_steps_follow_failed_attempts_only_for_a_model_that_was_seen_to_take_them(
    thrice, folder, ollama, is_proven
):
    def respond(body):
        if "tools" not in body:
            return "def area(w, h):\n    return 0"
        return "Done." if body["messages"][-1]["role"] == "tool" else call("edit_file", **FIX)

    thrice.configure(strategy="auto", rounds=1)
    ollama.model.parameters, ollama.responder = 70 * 10**9, respond
    if is_proven:
        pass_the_test_drive(ollama)
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, work="edit")
    assert run.wait().status == ("verified" if is_proven else "failed")
    assert len(findings(run)) > 1


def test_thinking_goes_back_with_the_call_that_it_led_to(thrice, folder, ollama):
    thrice.configure(thinking=True)
    ollama.say(Scripted(thinking="It adds.", tool_calls=[("edit_file", FIX)]), "Done.")
    thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, work="edit").wait()
    assert ollama.requests[-1]["messages"][-2]["thinking"] == "It adds."


@needs_links
def test_a_link_is_moved_or_deleted_and_not_its_file(thrice, folder, ollama):
    project = folder({"real.txt": "Keep me."})
    for name in ("a.txt", "b.txt"):
        (project / name).symlink_to("real.txt")
    ollama.say(call("delete_file", path="a.txt"))
    ollama.say(call("move_file", path="b.txt", new_path="c.txt"), "Done.")
    thrice.run(
        "Delete a.txt and rename b.txt", project, quick=True, yes=True, work="process"
    ).wait()
    assert {path.name: path.is_symlink() for path in project.iterdir()} == {
        "real.txt": False,
        "c.txt": True,
    }


def test_arguments_that_are_not_json_are_asked_for_again(thrice, folder, ollama):
    ollama.model.capabilities = ("completion",)
    ollama.say('"edit_file"', "w * h", '"edit_file"', FIX, '"finish"', "Done.")
    assert (
        thrice.run("Get it green", folder(BUGGY), check=CHECK, work="edit").wait().status
        == "verified"
    )


def test_what_the_steps_wrote_is_not_dropped_on_a_guess_about_the_goal(thrice, folder, ollama):
    write = call("write_file", path="poem.txt", text="Rain falls.")
    ollama.responder = replying("reply", write, "I saved it.")
    finished = thrice.run("Write a poem on rain", folder(), critique=False).wait()
    assert finished.files == ("poem.txt",)
