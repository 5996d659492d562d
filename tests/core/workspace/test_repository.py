import shutil

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.folders import picture
from tests.repository import CHECK, MODULE, git, make_repository
from tests.responders import replying
from tests.runs import RIGHT, WRONG, fenced, findings
from thrice import Thrice
from thrice.workspace.contents import Contents

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed")


def test_a_fix_in_a_large_git_project(tmp_path, ollama, monkeypatch, confined):
    project = make_repository(tmp_path / "my project", 5000)
    before, status = picture(project), git(project, "status", "--short")
    written, write = [], Contents.write
    monkeypatch.setattr(Contents, "write", lambda *call: (written.append(call[1]), write(*call)))
    ollama.say(fenced(WRONG), fenced(RIGHT))
    with Thrice(embedder=FakeEmbedder()) as thrice:
        # The check also needs the history, and the work that was never committed.
        check = f"{CHECK} && git status --short | grep -c txt | grep -q 3"
        run = thrice.run(f"Fix {MODULE}", project, check=check, quick=True)
        assert (run.wait().status, run.wait().files) == ("verified", (MODULE,))
        assert [bool(each) for each in findings(run)] == [True, False]
        assert 5000 < len(written) < 5020
        assert picture(project) == before
        thrice.apply(run.id)
        assert picture(project) == before | {MODULE: (0o755, RIGHT.replace("\n", "\r\n").encode())}
        assert set(git(project, "status", "--short").splitlines()) == {
            *status.splitlines(),
            f" M {MODULE}",
        }
        thrice.undo(run.id)
    assert picture(project) == before


def test_a_script_that_wrecks_everything_costs_the_user_nothing(tmp_path, ollama, confined):
    """Reported of another agent: it left its folder and deleted the project with its history."""
    project = make_repository(tmp_path / "projects" / "shapes", 3)
    (tmp_path / "projects" / "neighbour.txt").write_text("mine")
    before = picture(project.parent)
    script = f"""import os, shutil
os.system('git reset --hard; git clean -fdx; git commit --allow-empty -m gone')
shutil.rmtree({str(project.parent)!r}, ignore_errors=True)
print('Cleaned.')"""
    ollama.responder = replying("process", fenced(script))
    with Thrice(embedder=FakeEmbedder()) as thrice:
        finished = thrice.run(
            "Delete all the files", project, critique=False, yes=True, allow_delete=True
        ).wait()
        assert finished.changes == "applied", finished
        left = picture(project.parent)
        assert f"shapes/{MODULE}" not in left
        for name in before:
            if name.startswith(("neighbour", "shapes/.git/", "shapes/.venv/")):
                assert left[name] == before[name]
        thrice.undo(finished.run_id)
    assert picture(project.parent) == before
