from typer.testing import CliRunner

from tests.runs import fenced
from thrice.cli import app

GOAL = "Sort the files into subfolders named after each file's extension"


def test_the_examples_folder_gives_way_and_a_move_is_told_once(thrice, folder, model_says):
    script = 'from thrice.helpers import sort_files\nsort_files("downloads", by="extension")'
    model_says("process", fenced(script))
    project = folder({"a.txt": "one", "b.md": "two"})

    finished = thrice.run(GOAL, project, work="process", quick=True).wait()
    told = CliRunner().invoke(app, ["apply", finished.run_id, "--only", "txt"]).output

    assert (project / "txt/a.txt").read_text() == "one"
    assert told.strip() == "Applied. a.txt → txt/a.txt"
