import subprocess
import sys

import pytest

from tests.folders import picture
from tests.runs import BUGGY, CHECK, RIGHT, fenced, findings, of_type
from tests.scripted_ollama import Scripted
from thrice import Thrice
from thrice.errors import Conflict, FolderTooLarge, InputError, StorageError
from thrice.events import PhaseChanged, StepFinished
from thrice.workspace import Sandbox, survey


def test_bad_requests_are_refused_before_anything_starts(thrice, folder, monkeypatch):
    project = folder(BUGGY)
    for goal, where, options, cause in [
        ("  ", project, {}, "goal is empty"),
        ("x" * 30_000, project, {}, "longer than"),
        ("Go", project / "nowhere", {}, "does not exist"),
        ("Go", project, {"check": " "}, "check is empty"),
        ("Go", project, {"temperature": 9}, "temperature"),
        ("Go", project, {"files": ["gone.txt"]}, "no file"),
        ("Go", project, {"qiuck": True}, "qiuck"),
    ]:
        with pytest.raises(InputError, match=cause) as raised:
            thrice.run(goal, where, **options)
        assert raised.value.remedy
    monkeypatch.setattr(survey, "MAX_FILES", 1)
    with pytest.raises(FolderTooLarge):
        thrice.run("Go", project)
    assert thrice.runs() == []


def test_ollama_dying_mid_reply_stops_the_run_with_a_remedy(thrice, folder, ollama):
    project = folder(BUGGY)
    before = picture(project)
    ollama.say(Scripted("def are", ending="die"))
    finished = thrice.run("Fix shapes.py", project, check=CHECK, yes=True).wait()
    assert (finished.status, finished.problem.exit_code) == ("stopped", 3)
    assert finished.problem.remedy
    assert picture(project) == before
    assert thrice.memory.count() == 0


@pytest.mark.parametrize("bad", [Scripted(ending="length"), "", " \n"])
def test_an_unusable_reply_costs_one_attempt(thrice, folder, model_says, bad):
    model_says("edit", bad, fenced(RIGHT))
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, work="edit")
    assert findings(run) == [["The reply is usable"], []]


def test_a_server_that_hangs_stops_the_run_and_it_can_be_resumed(thrice, model_says, monkeypatch):
    model_says("reply", Scripted("Hel", ending="hang"), "Hello.")
    with monkeypatch.context() as patch:
        patch.setattr("thrice.models.serving.chat.PAUSE_SECONDS", 0.2)
        stopped = thrice.ask("Hello?", work="reply").wait()
    assert (stopped.status, stopped.problem.exit_code) == ("stopped", 3)
    assert thrice.resume(stopped.run_id).wait().answer == "Hello."


def test_a_model_that_ignores_the_choices_gets_a_clear_message(thrice, folder, ollama):
    ollama.responder = lambda _: "Certainly!"
    project = folder({"a.txt": "x", "b.txt": "y"})
    finished = thrice.run("Swap a.txt and b.txt", project, work="edit").wait()
    assert (finished.status, "another model" in finished.answer) == ("failed", True)
    assert len(ollama.requests) == 2


def test_a_goal_too_long_for_the_window_is_not_cut(thrice, model_says):
    model_says("reply", "Hello")
    assert thrice.ask("7 " * 6000).wait().problem.kind == "PromptTooLong"


def test_a_check_that_cannot_start_costs_no_model_call(thrice, folder):
    finished = thrice.run("Fix shapes.py", folder(BUGGY), check="pyhton test_shapes.py").wait()
    assert (finished.problem.exit_code, finished.usage.calls) == (2, 0)
    assert "pyhton" in finished.answer


def test_a_check_that_never_ends_is_cut_off(thrice, folder, model_says):
    thrice.configure(check_seconds=0.3)
    model_says("edit", fenced(RIGHT))
    finished = thrice.run(
        "Fix shapes.py",
        folder(BUGGY),
        check='python -c "import time; time.sleep(60)"',
        critique=False,
    ).wait()
    assert finished.status == "failed"
    assert "did not end" in finished.answer


def test_a_file_changed_before_apply_is_a_conflict(thrice, folder, model_says):
    project = folder(BUGGY)
    model_says("edit", fenced(RIGHT))
    run_id = thrice.run("Fix shapes.py", project, check=CHECK).wait().run_id
    (project / "shapes.py").write_text("mine")
    with pytest.raises(Conflict, match=r"shapes\.py"):
        thrice.apply(run_id)
    assert (project / "shapes.py").read_text() == "mine"
    assert thrice.runs()[0].changes == "conflict"


def test_stop_closes_the_connection_before_the_first_token(thrice, ollama):
    ollama.say(Scripted(ending="hang"))
    run = thrice.ask("Hello?")
    assert ollama.hanging.wait(30)
    run.stop()
    assert run.wait().status == "stopped"
    assert ollama.disconnected.wait(30)


def test_stop_ends_a_script(thrice, model_says):
    model_says("calculate", fenced("import time\ntime.sleep(600)"))
    run = thrice.ask("What is 2 and 2?", work="calculate")
    next(e for e in run if isinstance(e, PhaseChanged) and e.phase == "running")
    run.stop()
    assert run.wait().status == "stopped"


def test_a_goals_time_is_bounded_even_inside_a_call(thrice, ollama):
    thrice.configure(max_goal_seconds=0.5)
    ollama.say(Scripted(ending="hang"))
    assert "max_goal_seconds" in thrice.ask("Hello?").wait().answer


def test_without_a_sandbox_each_script_needs_approval(thrice, model_says):
    thrice.sandbox = Sandbox(why_not="Install bubblewrap.")
    model_says("calculate", fenced("print(1 / 0)"), fenced("print(1 / 0)"), fenced("print(4)"))
    refused = thrice.ask("What is 2 and 2?", work="calculate").wait()
    assert (refused.status, "Install bubblewrap." in refused.answer) == ("failed", True)
    asked = []
    run = thrice.ask("What is 2 and 2?", work="calculate", approve=lambda c: not asked.append(c))
    ran = [step.script for step in of_type(run, StepFinished) if step.script]
    assert (asked, asked[0]) == (ran, "print(1 / 0)")


def test_a_killed_run_shows_as_stopped(ollama):
    ollama.say(Scripted(ending="hang"))
    code = "from thrice import Thrice\nThrice().ask('Hello?').wait()"
    with subprocess.Popen([sys.executable, "-c", code]) as child:
        assert ollama.hanging.wait(60)
        child.kill()
    with Thrice() as thrice:
        assert [run.status for run in thrice.runs()] == ["stopped"]


def test_a_journal_from_a_newer_release_is_refused_unharmed(home):
    with Thrice() as thrice:
        thrice.journal.database.query("PRAGMA user_version = 99")
    before = (home / "journal.sqlite3").read_bytes()
    with pytest.raises(StorageError, match="newer Thrice"):
        Thrice()
    assert (home / "journal.sqlite3").read_bytes() == before


def test_the_format_version_is_no_setting(thrice):
    with pytest.raises(InputError, match="no setting 'version'"):
        thrice.configure(version=2)
    assert thrice.configure(**thrice.settings.model_dump() | {"rounds": 5}).rounds == 5


def test_bytes_that_are_no_text_in_a_check_or_a_models_name_end_in_a_message(thrice, folder):
    thrice.use_model("x\udcff")
    finished = thrice.run("Tidy up", folder(), check="true \udcff").wait()
    assert finished.status == "failed"
    assert "x?" in finished.answer
