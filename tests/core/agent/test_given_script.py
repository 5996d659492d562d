"""A script of the user's is the only attempt. No model server answers in these tests."""

import json

import pytest
from typer.testing import CliRunner

from tests.fake_embedder import FakeEmbedder
from tests.folders import picture
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, findings
from thrice import Thrice
from thrice.cli import app
from thrice.errors import InputError
from thrice.workspace import Sandbox


def writing(text):
    return f"open('shapes.py', 'w').write({text!r})"


@pytest.fixture
def thrice():
    with Thrice(embedder=FakeEmbedder()) as app:
        yield app


def test_its_changes_are_checked_applied_and_undone(thrice, folder):
    before = picture(project := folder(BUGGY))
    finished = thrice.run("Fix shapes.py", project, check=CHECK, script=writing(RIGHT)).wait()
    assert (finished.status, finished.doubts, finished.usage.calls) == ("verified", (), 0)
    assert picture(project) == before
    thrice.apply(finished.run_id)
    assert (project / "shapes.py").read_text() == RIGHT
    thrice.undo(finished.run_id)
    assert picture(project) == before


@pytest.mark.parametrize(
    "script",
    [writing(WRONG), writing("def area(w, h): return 10"), f"{writing(RIGHT)}\n1 / 0", "def ("],
    ids=["fails the check", "games the check", "breaks", "does not compile"],
)
def test_a_bad_one_fails_after_one_attempt(thrice, folder, script):
    run = thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, script=script, yes=True)
    assert (run.wait().status, run.wait().changes, len(findings(run))) == ("failed", "none", 1)
    assert "Traceback" not in run.wait().answer


def test_what_it_prints_is_the_answer_and_needs_no_second_opinion(thrice, folder):
    project = folder({"a.txt": "x\ny\n"})
    script = "print(len(open('a.txt').readlines()), 'lines')"
    finished = thrice.run("How long is a.txt?", project, script=script).wait()
    assert (finished.answer, finished.doubts, finished.changes) == ("2 lines", (), "none")
    assert [source.path for source in finished.sources] == ["a.txt"]


def test_it_may_both_print_and_change(thrice, folder):
    script = "open('b.txt', 'w').write('tea')\nprint('One word.')"
    finished = thrice.run("Note a drink in b.txt", folder(), script=script).wait()
    assert (finished.answer, finished.files) == ("One word.", ("b.txt",))


def test_a_loss_is_a_doubt_and_is_not_applied_unasked(thrice, folder):
    project, script = (
        folder({"a.txt": "tea", "b.txt": "jam"}),
        "import os\nos.replace('a.txt', 'b.txt')",
    )
    finished = thrice.run("Tidy up", project, script=script, yes=True).wait()
    assert (finished.changes, "b.txt" in finished.doubts[0]) == ("pending", True)


def test_a_question_changes_nothing_with_it_either(thrice, folder):
    script = "import os\nos.remove('a.txt')\nprint(1)"
    finished = thrice.ask("How many?", folder({"a.txt": "x"}), script=script).wait()
    assert (finished.answer, finished.changes) == ("1", "none")


def test_without_a_sandbox_it_needs_approval_like_any_other(thrice, folder):
    thrice.sandbox = Sandbox(why_not="Install bubblewrap.")
    assert thrice.run("Count", folder(), script="print(1)").wait().status == "failed"
    assert thrice.run("Count", folder(), script="print(1)", approve=bool).wait().answer == "1"


@pytest.mark.parametrize(
    ("goals", "script"),
    [("Go", " \n"), ("Go", "#" * 2_000_000), (["Go", "Go on"], "print(1)")],
    ids=range(3),
)
def test_what_cannot_be_an_attempt_is_refused(thrice, folder, goals, script):
    with pytest.raises(InputError, match="script"):
        thrice.run(goals, folder(), script=script)
    assert thrice.runs() == []


def test_on_the_command_line(folder, tmp_path):
    (file := tmp_path / "fix.py").write_text(writing(RIGHT))
    words = ["run", "Fix shapes.py", "--folder", str(folder(BUGGY)), "--check", CHECK, "--json"]
    absent = CliRunner().invoke(app, [*words, "--script", str(tmp_path / "absent.py")])
    done = CliRunner().invoke(app, [*words, "--script", str(file), "--yes"])
    assert absent.exit_code != 0
    assert (done.exit_code, json.loads(done.stdout.splitlines()[-1])["status"]) == (0, "verified")
    assert (folder() / "shapes.py").read_text() == RIGHT
