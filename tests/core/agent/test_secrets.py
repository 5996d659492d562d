"""A folder's secrets reach no prompt, answer, record or export, unless the goal names them."""

import io
import zipfile

import pytest

from tests.folders import needs_links, picture
from tests.runs import BUGGY, CHECK, RIGHT, fenced
from thrice.documents import DocumentReader
from thrice.errors import InputError
from thrice.stopping import StopSignal
from thrice.tools.file_tools import FileTools
from thrice.workspace import Workspace

PASSWORD, TOKEN = "heron-Lake-4471", "ghp_" + "a1B2" * 9
HIDDEN = {
    ".env": f"DB_PASSWORD={PASSWORD}\n",
    ".thriceignore": "diary.txt\n",
    "diary.txt": "The boiler code is marmalade.\n",
    ".gitignore": "build/\n",
    "build/log.txt": "The boiler code is quince.\n",
}


@pytest.fixture
def everything_seen(thrice, ollama, home):
    def seen(run_id):
        exports = [thrice.export_run(run_id, form) for form in ("markdown", "json")]
        journal = [held for name, held in picture(home).items() if "journal" in name]
        return str([ollama.requests, exports, journal])

    return seen


def test_a_question_searches_nothing_that_is_left_out(thrice, folder, model_says, everything_seen):
    project = folder(HIDDEN | {"house.txt": f"The boiler code is on the door. Deploy: {TOKEN}\n"})
    model_says("find", "On the door.")

    seen = everything_seen(thrice.ask("What is the boiler code?", project).wait().run_id)

    assert "is on the door" in seen
    assert [word for word in ("marmalade", "quince", TOKEN) if word in seen] == []


def test_a_script_cannot_print_a_secret(thrice, folder, model_says, everything_seen):
    project = folder(HIDDEN | {"copy.cfg": f"pw {PASSWORD}"})
    script = "import glob\nprint([open(f).read() for f in glob.glob('*.cfg') + glob.glob('.e*')])"
    model_says("calculate", fenced(script))

    finished = thrice.ask("How many settings are there?", project, quick=True).wait()

    assert PASSWORD not in finished.answer + everything_seen(finished.run_id)


@pytest.mark.parametrize(("name", "word"), [(".env", PASSWORD), ("diary.txt", "marmalade")])
def test_a_file_that_the_goal_names_is_read(thrice, folder, model_says, ollama, name, word):
    model_says("find", word)

    thrice.ask(f"What is the password or code in {name}?", folder(HIDDEN)).wait()

    assert word in str(ollama.requests)


def test_a_password_that_the_user_told_is_used(thrice, model_says, ollama):
    thrice.memorize("The shed's wifi password: a1b2c3d4e5f6g7h8i9")
    model_says("find", "a1b2c3d4e5f6g7h8i9")

    assert thrice.ask("What is the shed's wifi password?").wait().answer == "a1b2c3d4e5f6g7h8i9"


def test_an_edited_file_keeps_its_secret(thrice, folder, model_says, everything_seen):
    project = folder({"app.txt": f"port = 80\nkey = {TOKEN}\n"})
    model_says("edit", fenced("port = 81\nkey = [secret 1]", "text"))

    finished = thrice.run("Set the port to 81 in app.txt", project, critique=False).wait()
    thrice.apply(finished.run_id)

    assert (project / "app.txt").read_text() == f"port = 81\nkey = {TOKEN}\n"
    assert TOKEN not in everything_seen(finished.run_id)


def test_stored_inputs_hold_nothing_that_is_left_out(thrice, folder, model_says):
    model_says("edit", fenced(RIGHT))

    thrice.run("Fix shapes.py", folder(HIDDEN | BUGGY), check=CHECK).wait()

    [(archive,)] = thrice.journal.database.query("SELECT archive FROM task_inputs")
    assert set(zipfile.ZipFile(io.BytesIO(archive)).namelist()) == {f"folder/{n}" for n in BUGGY}


@needs_links
def test_the_file_tools_do_not_reach_a_hidden_file(folder, home):
    project = folder(HIDDEN | {"house.txt": "The boiler is old."})
    (project / "link.txt").symlink_to("diary.txt")
    with Workspace.open(project, home / "scratch", StopSignal()) as workspace:
        tools = FileTools(workspace, DocumentReader(), StopSignal())
        assert tools.search_files("boiler") == "house.txt:1: The boiler is old."
        for path in (".env", "./diary.txt", "build/../diary.txt", "link.txt"):
            with pytest.raises(InputError, match="hidden"):
                tools.read_file(path)
        with pytest.raises(InputError, match="hidden"):
            tools.move_file(".env", "plain.txt")


@pytest.mark.parametrize("name", ["accounts.csv", "accounts.log"])
def test_no_part_of_a_key_is_shown_where_a_sample_is_cut(
    thrice, folder, model_says, everything_seen, name
):
    project = folder({name: f"user,login\nbo,sk-proj-{'Zq7x' * 40}\n"})
    model_says("calculate", fenced("print(1)"))
    run = thrice.run(f"Count the users in {name}", project, quick=True, work="calculate")
    assert "Zq7xZq7x" not in everything_seen(run.wait().run_id)
