import io

import docx
import openpyxl
import pytest

from tests.runs import fenced, of_type, shown
from thrice.events import AttemptStarted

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
    (made,) = reply_to_a_table("Put that in a workbook", "workbook")
    rows = list(openpyxl.load_workbook(io.BytesIO(made.after)).active.values)
    assert rows[:3] == [("kind", "amount"), ("Feed", 30), ("Vet", 55)]


def test_a_chart_of_it_needs_no_script(reply_to_a_table):
    (made,) = reply_to_a_table("Make that a bar chart", "bar chart")
    assert (made.path, made.after[:4]) == ("costs-chart.png", b"\x89PNG")


def test_a_plot_that_a_script_only_shows_is_saved(reply_to_a_table):
    script = "import matplotlib.pyplot as plt\nplt.plot([1, 2])\nplt.show()"
    (made,) = reply_to_a_table("Plot the fourth month instead", "other", script)
    assert made.after[:4] == b"\x89PNG"


def made_by_a_query(thrice, folder, model_says, goal, form, *queries):
    model_says("process", *(fenced(sql, "sql") for sql in queries), choices=[form])
    run = thrice.run(goal, folder(COSTS))
    assert run.wait().doubts == ()
    assert {each.approach for each in of_type(run, AttemptStarted)} == {"Query"}
    (made,) = thrice.changes(run.id)
    return made


def test_a_workbook_that_the_goal_does_not_name_is_a_query_with_a_live_total(
    thrice, folder, model_says
):
    goal, other = "Make a workbook of costs.csv by kind, with a total", f"{IN_MARCH} ORDER BY 1"
    made = made_by_a_query(thrice, folder, model_says, goal, "workbook with total", IN_MARCH, other)

    rows = list(openpyxl.load_workbook(io.BytesIO(made.after)).active.values)
    assert (made.path, rows[1:3]) == ("costs.xlsx", [("Feed", 30), ("Vet", 55)])
    assert rows[3][1].startswith("=")


def test_two_charts_of_the_same_rows_agree_whatever_their_labels(thrice, folder, model_says):
    other = IN_MARCH.replace("(amount)", "(amount) AS spent")
    goal = "Draw a pie chart of costs.csv by kind"
    made = made_by_a_query(thrice, folder, model_says, goal, "pie chart", IN_MARCH, other)

    assert (made.path, made.after[:4]) == ("costs-chart.png", b"\x89PNG")


@pytest.mark.parametrize(("wording", "expected"), [("convert", "As it was."), ("write", "Anew.")])
def test_a_word_file_has_the_text_itself_or_the_models_and_never_the_goal(
    thrice, folder, model_says, wording, expected
):
    goal = "Make plan.docx from plan.md"
    model_says("write", f"<document>\nAnew.\n\n{goal}\n</document>\nEnjoy.", choices=[wording])

    run = thrice.run(goal, folder({"plan.md": "As it was.\n"}), work="write")

    (made,) = thrice.changes(run.wait().run_id)
    assert [each.text for each in docx.Document(io.BytesIO(made.after)).paragraphs] == [expected]


def test_a_table_that_lacks_a_column_confirms_nothing(thrice, folder, model_says):
    queries = ["SELECT kind FROM costs", "SELECT kind, amount FROM costs"]
    model_says("process", *(fenced(sql, "sql") for sql in queries), choices=["workbook"])

    run = thrice.run("Turn costs.csv into an Excel workbook", folder(COSTS))

    (made,) = thrice.changes(run.wait().run_id)
    assert openpyxl.load_workbook(io.BytesIO(made.after)).active.max_column == 2


def test_a_draft_is_revised_from_its_markdown_and_may_lose_its_style(
    thrice, folder, model_says, ollama
):
    model_says("write", "# Plan\n\nWe **start** in May.")
    first = thrice.run("Write a plan as plan.docx", folder({}), work="write").wait()
    model_says("write", "- We start in May.")

    revised = thrice.follow_up(first.run_id, "Use bullet points", work="write").wait()

    assert (revised.files, revised.doubts) == (("plan.docx",), ())
    assert "We **start**" in shown(ollama.requests[-1])
