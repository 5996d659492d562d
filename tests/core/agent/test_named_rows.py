import pytest

from tests.runs import fenced, findings, shown

RIDES = {"rides.csv": "rider,fare\nAnouk,10\nBram,20\nCleo,40\nAnouk,80\n"}
EVERY_ROW = fenced("SELECT sum(fare) FROM rides", "sql")
ALL_FARES = fenced("import pandas as pd\nprint(pd.read_csv('rides.csv').fare.sum())")
HER_ROWS = fenced("SELECT sum(fare) FROM rides WHERE rider = 'Anouk'", "sql")
HER_FARES = fenced(
    "import pandas as pd\ndf = pd.read_csv('rides.csv')\nprint(df[df.rider == 'Anouk'].fare.sum())"
)


def told(ollama):
    return [body for body in ollama.requests if "takes every row" in shown(body)]


def test_later_approaches_are_told_of_the_rows_and_the_user_sees_both_figures(
    thrice, folder, model_says, ollama
):
    model_says("calculate", EVERY_ROW, HER_FARES)
    finished = thrice.ask("What did Anouk pay in rides.csv?", folder(RIDES)).wait()
    assert finished.answer == "90"
    assert finished.doubts == (
        "The model was told: Only the rows where rider is 'Anouk' count.",
        "An attempt that took every row gave: 150",
    )
    assert "rider is 'Anouk'" in shown(told(ollama)[0])


def test_rows_that_the_model_picked_by_itself_carry_no_doubt(thrice, folder, model_says):
    model_says("calculate", HER_ROWS, ALL_FARES, HER_FARES)
    finished = thrice.ask("What did Anouk pay in rides.csv?", folder(RIDES)).wait()
    assert (finished.answer, finished.doubts) == ("90", ())


def test_attempts_that_take_every_row_do_not_outvote_one_that_picks(thrice, folder, model_says):
    model_says("calculate", EVERY_ROW, HER_FARES, ALL_FARES, EVERY_ROW, ALL_FARES)
    finished = thrice.ask("What did Anouk pay in rides.csv?", folder(RIDES)).wait()
    assert finished.answer == "90"
    assert "An attempt that took every row gave: 150" in finished.doubts


def test_every_named_value_is_told(thrice, folder, model_says, ollama):
    model_says("calculate", EVERY_ROW, ALL_FARES)
    thrice.ask("What did Cleo and Bram pay in rides.csv?", folder(RIDES)).wait()
    assert "rider is 'Bram' or 'Cleo'" in shown(told(ollama)[0])


@pytest.mark.parametrize("how", ["including", "except", "and don't count"])
def test_a_value_that_is_added_or_left_out_is_only_doubted(thrice, folder, model_says, ollama, how):
    model_says("calculate", EVERY_ROW, ALL_FARES)
    finished = thrice.ask(f"What was paid in rides.csv, {how} Anouk?", folder(RIDES)).wait()
    assert "takes every row" in finished.doubts[0]
    assert not told(ollama)


def test_a_job_on_a_table_that_changes_no_file_is_computed(thrice, folder, model_says):
    model_says("process", EVERY_ROW, ALL_FARES, choices=["no"])
    finished = thrice.run("Tot up the fares of rides.csv.", folder(RIDES)).wait()
    assert (finished.answer, finished.doubts) == ("150", ("No file was changed.",))


def test_a_call_of_a_tool_that_was_not_given_is_no_answer(thrice, model_says):
    model_says("reply", '<tool_call>[{"name": "greet"}]</tool_call>', "Hello.")
    run = thrice.ask("Say hello")
    assert run.wait().answer == "Hello."
    assert findings(run)[0] == ["The reply is usable"]
