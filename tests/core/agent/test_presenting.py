import io

import openpyxl
import pytest

from tests.runs import fenced

COSTS = {"costs.csv": "month,kind,amount\n3,Feed,30\n3,Vet,55\n4,Feed,900\n"}
IN_MARCH = "SELECT kind, SUM(amount) FROM costs WHERE month = 3 GROUP BY kind"


@pytest.fixture
def reply_to_a_table(thrice, folder, model_says):
    def reply(text, form, script="raise SystemExit(1)"):
        model_says("calculate", fenced(IN_MARCH, "sql"))
        asked = thrice.run(
            "Total each kind in month 3", folder(COSTS), work="calculate", quick=True
        )
        assert asked.wait().answer.startswith("|")
        model_says("process", fenced(script), choices=[form])
        return thrice.changes(thrice.follow_up(asked.id, text, work="process").wait().run_id)

    return reply


def test_a_workbook_of_the_last_answer_has_its_figures_and_not_the_files(reply_to_a_table):
    (made,) = reply_to_a_table("Put that in a workbook", "spreadsheet")
    rows = list(openpyxl.load_workbook(io.BytesIO(made.after)).active.values)
    assert rows[:3] == [("kind", "amount"), ("Feed", 30), ("Vet", 55)]


def test_a_chart_of_it_needs_no_script(reply_to_a_table):
    (made,) = reply_to_a_table("Make that a bar chart", "bar")
    assert (made.path, made.after[:4]) == ("chart.png", b"\x89PNG")


def test_a_plot_that_a_script_only_shows_is_saved(reply_to_a_table):
    script = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
    (made,) = reply_to_a_table("Plot the fourth month instead", "other", script)
    assert made.after[:4] == b"\x89PNG"
