"""What `--yes` applies, and the commands that settle the rest."""

import json

import openpyxl
import pytest
from typer.testing import CliRunner

from tests.fixed_script import meet_goals_with
from tests.folders import fill, picture
from thrice import Thrice
from thrice.cli import app
from thrice.errors import ChangedInput

FILES = {"a.tmp": "1", "data.tmp": "2", "old/a.tmp": "3", "draft.txt": "d", "final.txt": "f"}


@pytest.fixture
def thrice(ollama, folder):
    fill(folder, FILES)
    with Thrice() as opened:
        yield opened


@pytest.mark.parametrize(
    ("goal", "script", "is_applied"),
    [
        ("Tidy up", "os.renames('a.tmp', 'temporary/a.tmp')", True),
        ("Tidy up", "open('draft.txt', 'w').write('shorter')", True),
        ("Tidy up", "os.truncate('draft.txt', 0)", False),
        ("Empty draft.txt", "os.truncate('draft.txt', 0)", True),
        ("Delete A.tmp.", "os.remove('a.tmp')", True),
        ("删除old/a.tmp文件", "shutil.rmtree('old')", True),
        ("Delete the tmp files", "os.remove('a.tmp')", False),
        ("Delete data.tmp and old/a.tmp", "os.remove('a.tmp')", False),
        ("Delete a.tmp", "os.remove('a.tmp'); os.remove('old/a.tmp')", False),
        ("Rename draft.txt to final.txt", "os.replace('draft.txt', 'final.txt')", False),
    ],
)
def test_yes_deletes_only_what_the_goal_names(
    thrice, folder, monkeypatch, goal, script, is_applied
):
    meet_goals_with(monkeypatch, script)
    before = picture(folder)
    ended = thrice.run(goal, folder, yes=True).wait()
    assert (ended.changes, bool(ended.held_back)) == (
        ("applied", False) if is_applied else ("pending", True)
    )
    assert (picture(folder) != before) == is_applied


@pytest.mark.parametrize("option", [{"yes": True}, {"approval": "continuous"}])
def test_a_doubt_holds_a_result_back(thrice, folder, monkeypatch, option):
    meet_goals_with(monkeypatch, "open('new', 'w')", doubts=("It may be wrong.",))
    ended = thrice.run("Make a file", folder, allow_delete=True, **option).wait()
    assert ended.changes == "pending"
    assert thrice.apply(ended.run_id).files == ("new",)


def test_a_read_only_file_holds_a_result_back(thrice, folder, monkeypatch):
    (folder / "a.txt").chmod(0o444)
    meet_goals_with(monkeypatch, "open('new', 'w').write('two'); os.replace('new', 'a.txt')")
    ended = thrice.run("Edit a.txt", folder, yes=True).wait()
    assert (ended.status, ended.changes) == ("unverified", "pending")
    assert "a.txt" in ended.held_back


def test_a_changed_input_is_noticed_and_the_task_runs_again(thrice, folder, monkeypatch):
    meet_goals_with(monkeypatch, "open('twice', 'w').write(open('a.tmp').read() * 2)")
    ended = thrice.run("Double it", folder).wait()
    assert ended.read == ("a.tmp",)
    fill(folder, {"a.tmp": "7"})
    with pytest.raises(ChangedInput):
        thrice.apply(ended.run_id)
    assert thrice.run_again(ended.run_id, yes=True).wait().changes == "applied"
    assert (folder / "twice").read_text() == "77"


def command(*words):
    return CliRunner().invoke(app, [*map(str, words)])


def test_the_commands_hold_back_show_apply_and_undo_in_part(ollama, folder, monkeypatch):
    before = picture(fill(folder, FILES))
    script = "os.remove('a.tmp'); os.remove('data.tmp'); os.replace('draft.txt', 'final.txt')"
    meet_goals_with(monkeypatch, script)
    assert command("run", "Clean up", "--folder", folder, "--yes").exit_code == 4
    run_id = json.loads(command("runs", "--json").stdout)[0]["id"]
    assert command("diff", run_id).stdout.startswith("2 files will be deleted, 1 overwritten")
    described = {
        each["path"]: each for each in json.loads(command("diff", run_id, "--json").stdout)
    }
    assert (described["final.txt"]["moved_from"], described["a.tmp"]["lost"]) == (
        "draft.txt",
        "deleted",
    )
    assert command("apply", run_id).exit_code == 0
    assert command("undo", run_id, "--only", "draft.txt").exit_code == 0
    assert before.keys() - picture(folder).keys() == {"a.tmp", "data.tmp"}
    assert json.loads(command("runs", "--json").stdout)[0]["changes"] == "applied"
    assert command("undo", run_id).exit_code == 0
    assert picture(folder) == before
    assert command("run", "Clean up", "--folder", folder, "--yes", "--allow-delete").exit_code == 0
    assert not (folder / "a.tmp").exists()


def test_the_diff_of_a_workbook_shows_its_cells(thrice, folder, monkeypatch):
    book = openpyxl.Workbook()
    book.active["B2"] = "Rent"
    book.create_sheet("Notes")["A1"] = "Ask Ines"
    book.save(folder / "costs.xlsx")
    script = """import openpyxl
book = openpyxl.Workbook(); book.active['B2'] = 'Lease'; book.save('costs.xlsx')"""
    meet_goals_with(monkeypatch, script)
    shown = command("diff", thrice.run("Rename Rent", folder).wait().run_id).stdout
    assert all(word in shown for word in ("B2", "Rent", "Lease", "Notes"))


def test_an_edit_has_no_doubt_about_columns_that_it_leaves_alone(thrice, folder):
    book = openpyxl.Workbook()
    for row in (["Who", "Km", "Pay"], ["Ann", 10, "=B2*2"], ["Bo", 20, "=B3*2"]):
        book.active.append(row)
    book.save(folder / "trips.xlsx")
    script = "from thrice.helpers import replace_text\nreplace_text('trips.xlsx', 'Bo', 'Bob')"
    ended = thrice.run("Rename Bo in trips.xlsx", folder, script=script, yes=True).wait()
    assert (ended.doubts, ended.changes) == ((), "applied")
