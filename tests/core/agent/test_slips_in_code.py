"""What a small model gets wrong in its code, and what Thrice mends or points out."""

import pytest

from tests.runs import fenced, findings, of_type, shown
from thrice.agent.strategies.splicing import without_unused_imports
from thrice.events import AttemptJudged

LETTERS = {"post/a.txt": "Paid.\n", "post/b.txt": "Overdue.\n", "post/c.txt": "Paid.\n"}
FERRIES = {"ferries.csv": "Port,Hour\nOban,9\nTiree,13\nColl,15\n"}


def hints(run):
    results = of_type(run, AttemptJudged)[0].results
    return [each.happened for each in results if each.source == "hint" and not each.passed]


@pytest.mark.parametrize(
    ("source", "left"),
    [
        ("from os import sep, made_up\nprint(sep)", "from os import sep\nprint(sep)"),
        ("import made_up, os.path\nprint(os.sep)", "import os.path\nprint(os.sep)"),
        ("import made_up as m\nprint(1)", "print(1)"),
        ("from os import *  # all\nprint(sep)", "from os import *  # all\nprint(sep)"),
    ],
)
def test_only_unused_imports_are_dropped(source, left):
    assert without_unused_imports(source) == left


def test_a_made_up_import_costs_no_attempt(thrice, folder, model_says):
    model_says("calculate", fenced("from math import isqrt, cube_root\nprint(isqrt(49))"))
    run = thrice.run("Take the root of 49", folder(), work="calculate", quick=True)
    assert (run.wait().answer, findings(run)) == ("7", [[]])


@pytest.mark.parametrize(("word", "named"), [("Paid", []), ("", ["Paid"])])
def test_code_without_the_goals_quoted_word_gets_a_hint(thrice, folder, model_says, word, named):
    code = f"from thrice.helpers import find_files\nprint(len(find_files(containing={word!r})))"
    model_says("calculate", fenced(code))
    run = thrice.run('Count the files in post that hold "Paid"', folder(LETTERS), quick=True)
    assert ["Paid" for hint in hints(run) if "Paid" in hint] == named


@pytest.mark.parametrize(("hour", "count"), [(9, 1), (13, 0)])
def test_an_answer_that_is_the_cell_in_the_question_gets_a_hint(
    thrice, folder, model_says, hour, count
):
    sql = f"SELECT Port FROM ferries WHERE Hour = {hour} AND 'Oban' <> ''"
    model_says("calculate", fenced(sql, "sql"))
    run = thrice.run("Which port in ferries.csv follows Oban?", folder(FERRIES), quick=True)
    assert len(hints(run)) == count


@pytest.mark.parametrize(("text", "count"), [("Tea\nJam\nSoap", 1), ("Tea\nJam", 0)])
def test_a_new_file_that_is_only_its_input_again_has_a_doubt(
    thrice, folder, model_says, text, count
):
    model_says("write", text)
    project = folder({"list.txt": "Tea\nJam\nSoap\n"})
    run = thrice.run("Put the foods of list.txt into food.txt", project, work="write")
    assert len(run.wait().doubts) == count


def test_a_command_is_shown_commands_for_like_goals(thrice, folder, model_says, ollama):
    if not thrice.sandbox.confined:
        pytest.skip("a command needs a sandbox")
    model_says("process", fenced("raise SystemExit(1)"))
    thrice.run("Remove the empty files under post", folder(LETTERS), work="process").wait()
    assert any("-empty -delete" in shown(body) for body in ollama.requests)


@pytest.mark.parametrize(
    ("goal", "where", "count"),
    [
        ("How many boats in boats.csv are late?", "Boat = 'Auk'", 1),
        ("How many auks are in boats.csv?", "Boat = 'Auk'", 0),
        ("How many boats in boats.csv are late?", "Code = 'L'", 0),
    ],
)
def test_a_filter_that_only_copies_a_shown_cell_gets_a_hint(
    thrice, folder, model_says, goal, where, count
):
    boats = ["Auk", "Coot", "Dunlin", "Eider", "Fulmar", "Gannet", "Heron"]
    table = "Boat,Code\n" + "".join(f"{boat},{'LT'[len(boat) % 2]}\n" for boat in boats)
    model_says("calculate", fenced(f"SELECT COUNT(*) FROM boats WHERE {where}", "sql"))
    assert len(hints(thrice.run(goal, folder({"boats.csv": table}), quick=True))) == count


def test_a_heading_in_the_plural_points_to_no_cell(thrice, folder, model_says, ollama):
    model_says("calculate", fenced("SELECT COUNT(*) FROM fleet", "sql"))
    project = folder({"fleet.csv": "ship_name,Owner\nAuk,Bay Ships\nCoot,Isle Ships\n"})
    thrice.run("How many ships are in fleet.csv?", project, quick=True).wait()
    assert "Owner has" not in shown(ollama.requests[-1])
