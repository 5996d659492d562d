"""A saved script must not carry one month's facts into the next."""

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.runs import fenced
from thrice import Thrice
from thrice.memory import Selection

HEADER = "day,shop,amount\n"
FILES = {
    "a.csv": HEADER + "2025-01-13,North,20.25\n2025-01-20,South,41.75\n",
    "b.csv": HEADER + "2025-02-14,North,14\n2025-02-21,South,42\n",
    "c.csv": HEADER + "2025-03-14,North,14\n2025-03-21,South,lots\n",
}
LOAD = "import pandas as pd\ndf = pd.read_csv('a.csv')\n"


@pytest.fixture
def save(thrice, folder, model_says):
    def saved(reply, goal="Work out the spending in a.csv into out.csv"):
        model_says("process", reply)
        run = thrice.run(goal, folder(FILES), done_when=["exists:out.csv"], quick=True)
        assert run.wait().status == "verified", run.wait().answer
        return thrice.jobs.save(run.id, "Spending")

    return saved


def python(expression):
    return fenced(f"{LOAD}({expression}).to_csv('out.csv')")


@pytest.mark.parametrize(
    "reply",
    [
        fenced("SELECT sum(amount) / 31 AS daily FROM a", "sql"),
        fenced("SELECT 'January' AS month, sum(amount) AS spent FROM a", "sql"),
        fenced("SELECT sum(amount) AS spent FROM a WHERE strftime('%m', day) = '01'", "sql"),
        python("df[pd.to_datetime(df.day).dt.month == 1][['amount']].sum()"),
    ],
    ids=["days", "name", "sql", "pandas"],
)
def test_a_script_that_knows_its_month_is_not_run_on_another(thrice, save, reply):
    assert "written into it" in save(reply).notes[-1]
    assert thrice.jobs.run("Spending", ["b.csv"], quick=True).wait().usage.calls


def test_a_month_that_the_goal_names_is_part_of_the_task(save):
    sql = "SELECT 'January' AS month, sum(amount) FROM a WHERE strftime('%m', day) = '01'"

    assert not save(fenced(sql, "sql"), "Work out January's spending in a.csv into out.csv").notes


def test_a_column_that_the_script_never_names_must_still_hold_numbers(thrice, save):
    save(python("df.groupby('shop').sum(numeric_only=True)"))

    calls = [thrice.jobs.run("Spending", [f"{n}.csv"], quick=True).wait().usage.calls for n in "bc"]

    assert (calls[0], calls[1] > 0) == (0, True)


def test_a_job_does_not_pass_over_a_later_correction(thrice, save, model_says):
    save(fenced("SELECT sum(amount) AS spent FROM a", "sql"))
    first = thrice.jobs.run("Spending", ["b.csv"]).wait()
    model_says("process", fenced("SELECT sum(amount) AS spent FROM b WHERE amount > 15", "sql"))
    redo = thrice.correct(first.run_id, "Leave out sums up to 15.").run.wait()

    assert thrice.jobs.run("Spending", ["b.csv"], quick=True).wait().usage.calls
    thrice.jobs.save(redo.run_id, "Spending", replace=True)
    assert not thrice.jobs.run("Spending", ["a.csv"]).wait().usage.calls


def test_agreement_alone_teaches_nothing(thrice, folder, model_says):
    def ask():
        sql, script = "SELECT max(amount) FROM a", f"{LOAD}print(df.amount.max())"
        model_says("calculate", fenced(sql, "sql"), fenced(script))
        return thrice.ask("What is the top amount in a.csv?", folder(FILES)).wait().run_id

    def in_use():
        return thrice.memory.count(Selection(None, ("active",), ("example",)))

    agreed = ask()
    assert in_use() == 0
    thrice.rate(agreed, True)
    assert in_use() == 1


def test_an_average_over_this_months_shops_is_not_reused(thrice, folder, model_says):
    rows = "".join(f"2025-01-1{n},{shop},2{n}.5\n" for n, shop in enumerate("ABCA"))
    model_says("process", fenced("SELECT sum(amount) / 3 AS each FROM a", "sql"))
    goal, books = (
        "Put the spending per shop in a.csv into out.csv",
        folder({"a.csv": HEADER + rows}),
    )

    run_id = thrice.run(goal, books, done_when=["exists:out.csv"], quick=True).wait().run_id

    assert "data's 3 written" in thrice.jobs.save(run_id, "Each").notes[-1]


def test_a_job_needs_no_ollama(thrice, save, ollama):
    save(fenced("SELECT sum(amount) AS spent FROM a", "sql"))
    ollama.close()

    with Thrice(embedder=FakeEmbedder()) as again:
        assert again.jobs.run("Spending", ["b.csv"]).wait().status == "verified"
