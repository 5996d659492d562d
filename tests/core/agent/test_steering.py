"""The user's part in a run: approvals, refusals, messages, questions and follow-ups."""

import threading
import time
from types import SimpleNamespace

import pytest

from tests.runs import BUGGY, CHECK, RIGHT, attend, fenced, findings, next_request, of_type, shown
from tests.scripted_ollama import Scripted
from thrice.agent.goal.amending import amended, clarified
from thrice.errors import InputError
from thrice.events import AttemptStarted, GoalAmended, MessageAdded, StepFinished

WATCHED = {"approval": "each_step", "attended": True, "quick": True}
NOTE = "Write a greeting into note.txt"


def written(thrice, run):
    run.wait()
    return {change.path: change.after.decode().strip() for change in thrice.changes(run.id)}


def test_each_step_shows_a_script_before_it_runs(thrice, model_says):
    model_says("calculate", fenced("print(2 + 2)"))
    run = thrice.ask("What is 2 and 2?", **WATCHED)
    request = next_request(run)
    assert (request.kind, request.detail.strip()) == ("step", "print(2 + 2)")
    assert run.pending.request_id == request.request_id
    assert not of_type(thrice.events(run.id), StepFinished)
    with pytest.raises(InputError, match="not waiting"):
        run.reply(request.request_id + 1, True)
    run.reply(request.request_id, True)
    assert run.wait().answer == "4"
    with pytest.raises(InputError, match="not waiting"):
        run.reply(request.request_id, True)


def test_feedback_becomes_part_of_the_goal(thrice, folder, model_says, ollama):
    model_says("write", fenced("Hello", "text"), fenced("Bonjour", "text"))
    run = thrice.run(NOTE, folder(), **WATCHED)
    first, second = attend(run, "Say it in French, and call it salut.txt")
    assert (first.text, second.text) == ("Write note.txt", "Write salut.txt")
    assert "+Hello" in first.detail
    assert "a greeting into salut.txt.\nSay it in French" in shown(ollama.requests[-1])
    assert written(thrice, run) == {"salut.txt": "Bonjour"}
    assert findings(run) == [["You approve each step"], []]
    assert [each.attempt for each in of_type(run, AttemptStarted)] == [1, 2]


def test_a_refused_step_is_not_offered_twice(thrice, folder, model_says):
    model_says("edit", fenced(RIGHT))
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, **WATCHED)
    assert len(attend(run, False)) == 1
    assert (run.wait().status, run.wait().changes) == ("failed", "none")


def test_an_unattended_run_never_waits(thrice, folder, model_says):
    model_says("write", fenced("Hello", "text"))
    finished = thrice.run(NOTE, folder(), approval="each_step", quick=True).wait()
    assert (finished.status, finished.problem.kind) == ("failed", "NobodyThere")
    resumed = thrice.resume(finished.run_id, approval="final_diff")
    assert written(thrice, resumed) == {"note.txt": "Hello"}


def test_waiting_counts_against_no_budget(thrice, folder, model_says, monkeypatch):
    clock = SimpleNamespace(monotonic=time.monotonic, thread_time=time.thread_time)
    monkeypatch.setattr("thrice.agent.execution.meter.time", clock)
    thrice.configure(max_goal_seconds=600)
    model_says("write", fenced("Hello", "text"), "Good day")
    run = thrice.run(NOTE, folder(), max_seconds=600, **WATCHED)
    request = next_request(run)
    clock.monotonic = lambda: time.monotonic() + 3600
    run.reply(request.request_id, False)
    second = next(e for e in run if e.type == "run_finished" or getattr(e, "request_id", 0) == 2)
    run.reply(second.request_id, True)
    assert written(thrice, run) == {"note.txt": "Good day"}
    assert run.wait().seconds < 600


def test_continuous_applies_by_itself_and_stops_at_its_limit(thrice, folder, model_says):
    thrice.configure(approval="continuous", continuous_steps=1)
    model_says("write", fenced("Hello", "text"), fenced("Good day", "text"))
    project = folder()
    finished = thrice.run([NOTE, "Write a greeting into more.txt"], project, quick=True).wait()
    assert (finished.status, list(project.iterdir())) == ("stopped", [])
    assert "limit of 1 step" in finished.answer
    assert thrice.resume(finished.run_id).wait().changes == "applied"
    assert sorted(path.name for path in project.iterdir()) == ["more.txt", "note.txt"]


def test_the_time_limit_closes_the_models_connection(thrice, ollama):
    thrice.model.info()  # the first connection may be slow
    ollama.say(Scripted(ending="hang"))
    finished = thrice.ask("Why?", max_seconds=1.5, memory=False).wait()
    assert (finished.status, "limit of 1.5 seconds" in finished.answer) == ("stopped", True)
    assert ollama.disconnected.wait(2)


def test_a_message_in_the_middle_changes_the_result(thrice, folder, model_says, ollama):
    model_says("write", Scripted(fenced("Hello", "text"), ending="hang"), fenced("Hallo", "text"))
    run = thrice.run([NOTE, "Write a farewell into bye.txt"], folder(), quick=True)
    assert ollama.hanging.wait(120)
    run.say("Use German")
    ollama.release.set()
    assert written(thrice, run)["note.txt"] == "Hallo"
    assert [each.text for each in of_type(run, MessageAdded)] == ["Use German"]
    assert [each.goal for each in of_type(run, GoalAmended)] == [1]
    assert "Use German" in shown(ollama.requests[-1]), "later goals are told too"
    with pytest.raises(InputError, match="Follow up"):
        run.say("Too late")


def test_a_steered_result_is_not_served_from_the_cache(thrice, folder, model_says):
    model_says("write", fenced("Hello", "text"), fenced("Bonjour", "text"))
    project = folder()
    attend(thrice.run(NOTE, project, memory=False, **WATCHED), "In French")
    assert thrice.run(NOTE, project, memory=False, quick=True).wait().cached_from is None


def test_each_step_is_not_passed_over_by_the_cache(thrice, folder, model_says):
    model_says("write", fenced("Hello", "text"))
    thrice.run(NOTE, folder(), memory=False, quick=True).wait()
    run = thrice.run(NOTE, folder(), memory=False, yes=True, **WATCHED)
    assert [request.text for request in attend(run)] == ["Write note.txt"]


def test_it_asks_which_of_several_files_is_meant(thrice, folder, model_says):
    model_says("edit", fenced("Tea at five", "text"))
    project = folder({"home/plan.txt": "Tea at four\n", "work/plan.txt": "Tea at four\n"})
    run = thrice.run("Move tea to five in plan.txt", project, attended=True, quick=True)
    (question,) = attend(run, "work/plan.txt")
    assert question.options == ("home/plan.txt", "work/plan.txt")
    assert written(thrice, run) == {"work/plan.txt": "Tea at five"}


@pytest.mark.parametrize(("answer", "status"), [("rota.txt", "unverified"), (False, "failed")])
def test_it_asks_about_a_missing_file(thrice, folder, model_says, answer, status):
    model_says("find", "Ines", choices=["read"])
    project = folder({"rota.txt": "Monday: Ines\n"})
    run = thrice.ask("Who has Monday in rotas.txt?", project, attended=True, quick=True)
    (question,) = attend(run, answer)
    assert (question.kind, question.options, run.wait().status) == (
        "question",
        ("rota.txt",),
        status,
    )


def test_a_follow_up_builds_on_pending_changes(thrice, folder, model_says, ollama):
    project = folder()
    model_says("write", fenced("Hello", "text"))
    first = thrice.run(NOTE, project, quick=True).wait()
    model_says("find", "Hello")
    asked = thrice.follow_up(first.run_id, "What does it say?").wait()
    assert (asked.answer, asked.changes) == ("Hello", "none")
    assert thrice.journal.run(first.run_id).changes == "pending"
    model_says("edit", fenced("Hello, Ada", "text"))
    second = thrice.follow_up(asked.run_id, "Greet Ada by name").wait()
    assert "File note.txt:\n```text\nHello" in shown(ollama.requests[-1])
    assert thrice.journal.run(first.run_id).changes == "superseded"
    again = thrice.keep_trying(second.run_id).wait()
    assert "File note.txt:\n```text\nHello" in shown(ollama.requests[-1])
    thrice.apply(again.run_id)
    assert (project / "note.txt").read_text() == "Hello, Ada\n"


def test_stop_ends_a_wait(thrice, folder, model_says):
    model_says("write", fenced("Hello", "text"))
    run = thrice.run(NOTE, folder(), **WATCHED)
    next_request(run)
    threading.Timer(0.05, run.stop).start()
    assert (run.wait().status, run.pending) == ("stopped", None)
    assert run.wait().peak_memory > 20 * 2**20


@pytest.mark.parametrize(
    ("words", "goal"),
    [
        ("Call it b.txt", "Sum in.csv into b.txt.\nCall it b.txt."),
        ("Not a.txt but b.txt", "Sum in.csv into b.txt.\nNot that but b.txt."),
        ("Also write b.txt", "Sum in.csv into a.txt.\nAlso write b.txt."),
        ("Use new.csv instead", "Sum new.csv into a.txt.\nUse new.csv instead."),
        ("The rates are in new.csv", "Sum in.csv into a.txt.\nThe rates are in new.csv."),
    ],
)
def test_a_new_name_replaces_the_old(words, goal):
    assert amended("Sum in.csv into a.txt", words, ["in.csv", "new.csv"]) == goal


def test_an_answer_names_the_file():
    assert clarified("Tidy it", "", "my list.txt", ["my list.txt"]).endswith('is "my list.txt".')
