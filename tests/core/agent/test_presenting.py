import io

import docx
import openpyxl
import pytest
from PIL import Image

from tests.runs import fenced, of_type, shown
from thrice.events import AttemptStarted
from thrice.helpers.rows import Rows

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


def test_a_figure_that_a_report_makes_up_is_a_doubt(thrice, folder, model_says):
    model_says("write", "<document>\nOn 17 May 2019 we sold 1,200 jars.\n</document>")
    project = folder({"notes.md": "17 May: 1200 jars sold.\n"})

    run = thrice.run("Write up notes.md as report.docx", project, work="write")

    assert run.wait().doubts == ("2019 is in no source.",)


def test_a_table_that_lacks_a_column_confirms_nothing(thrice, folder, model_says):
    queries = ["SELECT kind FROM costs", "SELECT kind, amount FROM costs"]
    model_says("process", *(fenced(sql, "sql") for sql in queries), choices=["workbook"])

    run = thrice.run("Turn costs.csv into an Excel workbook", folder(COSTS))

    (made,) = thrice.changes(run.wait().run_id)
    assert openpyxl.load_workbook(io.BytesIO(made.after)).active.max_column == 2


def test_a_draft_is_revised_from_its_markdown_and_may_lose_its_style(
    thrice, folder, model_says, ollama
):
    model_says("write", "# Plan\n\nWe **start** on 3 May.\n\n1. Dig\n1. Sow\n\n- 1,200 seeds")
    first = thrice.run("Write a plan as plan.docx", folder({}), work="write").wait()
    model_says("write", "- We start in May.")

    revised = thrice.follow_up(first.run_id, "Use bullet points", work="write").wait()

    assert (revised.files, revised.doubts) == (("plan.docx",), ())
    assert "We **start**" in shown(ollama.requests[-1])


def paragraphs_of(content):
    return [each.text for each in docx.Document(io.BytesIO(content)).paragraphs]


def test_a_figure_that_the_user_has_corrected_is_not_taken_from_the_old_draft(
    thrice, folder, model_says, ollama
):
    model_says("write", "# Offer\n\nThe price is **500** euros.")
    first = thrice.run("Write an offer as offer.docx", folder(), work="write", yes=True).wait()
    offer = docx.Document(folder() / "offer.docx")
    offer.paragraphs[1].runs[1].text = "650"
    offer.save(folder() / "offer.docx")

    thrice.follow_up(first.run_id, "Use bullet points", work="write").wait()

    assert "650" in shown(ollama.requests[-1])


def converted(thrice, folder, model_says, files):
    model_says("write", "Anew.", choices=["convert"])
    return thrice.run(
        f"Make plan.docx from {next(iter(files))}", folder(files), work="write"
    ).wait()


def test_a_text_file_is_not_read_as_markdown(thrice, folder, model_says):
    text = "# of boxes: 2*3*4\n3. Open __init__.py\n7. See C:\\_old &copy\n[1]: notes"
    (made,) = thrice.changes(converted(thrice, folder, model_says, {"plan.txt": text}).run_id)

    assert paragraphs_of(made.after) == [text]


@pytest.mark.parametrize(("name", "pictures"), [("my%20map.png", 1), ("gone.png", 0)])
def test_a_converted_text_keeps_its_picture_or_has_a_doubt(
    thrice, folder, model_says, name, pictures
):
    Image.effect_noise((1500, 1500), 90).save(picture := io.BytesIO(), "png")
    files = {"trip/plan.md": f"Go.\n\n![Map]({name})\n", "trip/my map.png": picture.getvalue()}
    finished = converted(thrice, folder, model_says, files)

    (made,) = thrice.changes(finished.run_id)
    assert paragraphs_of(made.after)[0] == "Go."
    assert len(docx.Document(io.BytesIO(made.after)).inline_shapes) == pictures
    assert len(finished.doubts) == 1 - pictures


def test_a_correction_of_a_conversion_reaches_the_model(thrice, folder, model_says):
    first = converted(thrice, folder, model_says, {"plan.md": "As it was.\n"})

    corrected = thrice.correct(first.run_id, "Make it friendlier.", "once").run.wait()

    (made,) = thrice.changes(corrected.run_id)
    assert paragraphs_of(made.after) == ["Anew."]


def test_a_plain_text_may_speak_of_a_document_tag(thrice, folder, model_says):
    model_says("write", text := "The feed has one <document> and ends at </document> too.")
    project = folder({"feed.md": "One root element.\n"})

    run = thrice.run("Describe feed.md in about.txt", project, work="write")

    (made,) = thrice.changes(run.wait().run_id)
    assert made.after.decode().strip() == text


def test_a_csv_of_the_last_answer_has_its_figures_though_they_came_from_a_csv(reply_to_a_table):
    (made,) = reply_to_a_table("Save that as CSV", "csv file")
    assert (made.kind, made.after) == ("added", b"kind,amount\nFeed,30\nVet,55\n")


def test_the_cells_of_the_last_answer_are_not_read_as_markdown(thrice, folder, model_says):
    cells = [("__init__.py", "2*3*4"), ("a|b", "C:\\_old &amp; [x](y)")]
    project = folder({"parts.csv": "name,size\n" + "".join(f"{a},{b}\n" for a, b in cells)})
    model_says("calculate", fenced("SELECT * FROM parts", "sql"))
    asked = thrice.run("List the rows of parts.csv", project, work="calculate", quick=True).wait()
    model_says("process", "", choices=["workbook"])

    run = thrice.follow_up(asked.run_id, "Put that in a workbook", work="process")

    (made,) = thrice.changes(run.wait().run_id)
    assert list(openpyxl.load_workbook(io.BytesIO(made.after)).active.values)[1:] == cells


def test_a_heading_is_text_in_the_title_of_a_word_table():
    content = Rows(["kind", "SUM(w*h*d)"], [["Box", 24]]).rendered("sizes.docx")
    assert "SUM(w*h*d)" in paragraphs_of(content)[0]


def test_a_heading_keeps_its_capitals_and_the_spelling_of_the_users_check(
    thrice, folder, model_says
):
    sql = "SELECT kind, SUM(amount) AS net_sum, MAX(amount) AS top_EUR FROM costs GROUP BY kind"
    model_says("process", fenced(sql, "sql"), choices=["workbook"])

    goal, check = "Total costs.csv by kind into sums.xlsx", "columns:sums.xlsx:net_sum"
    finished = thrice.run(goal, folder(COSTS), done_when=[check]).wait()

    assert finished.status == "verified"
    (made,) = thrice.changes(finished.run_id)
    rows = openpyxl.load_workbook(io.BytesIO(made.after)).active.values
    assert next(rows) == ("kind", "net_sum", "Top EUR")


def test_a_chart_in_a_word_file_is_not_replaced_by_a_table(thrice, folder, model_says):
    model_says("process", fenced(IN_MARCH, "sql"), choices=["bar chart"])

    run = thrice.run("Put a bar chart of costs.csv into costs.docx", folder(COSTS), work="process")

    assert "Query" not in {each.approach for each in of_type(run, AttemptStarted)}
