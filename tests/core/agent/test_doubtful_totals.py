"""A table that invites a wrong total gives the right one, or a doubt that names the cause."""

import pytest

from tests.runs import fenced

SIDE_BY_SIDE = (
    "Source,Sum,,Cost,Sum\nWage,900,,Flat,400\nTips,50,,Bus,60\nTotal,950,,Gas,35\n,,,Total,495\n"
)
DOUBTFUL = {
    "currencies": ("Item,Cost,Currency\nBed,80,EUR\nBus,900,JPY\nTea,4,USD\n", "Cost", "JPY"),
    "a row for the whole": (
        "Land,Ships\nWorld,700\nChile,150\nPeru,120\nMali,40\n",
        "Ships",
        "World",
    ),
    "a running balance": (
        "Day,Sum,Balance\n2026-03-01,500,500\n2026-03-02,-200,300\n2026-03-05,-40,260\n2026-03-06,9,269\n",
        "Balance",
        "Balance",
    ),
}


@pytest.fixture
def answered(thrice, folder, model_says):
    def ask(table, question, reply, **options):
        model_says("calculate", reply)
        options |= {"work": "calculate", "quick": True}
        return thrice.ask(question, folder({"t.csv": table}), **options).wait()

    return ask


@pytest.mark.parametrize("kind", DOUBTFUL)
@pytest.mark.parametrize(
    "reply",
    [fenced("SELECT sum({}) FROM t", "sql"), fenced("print(pd.read_csv('t.csv').{}.sum())")],
    ids=["query", "script"],
)
def test_a_sum_that_makes_no_sense_is_doubted(answered, kind, reply):
    table, column, cause = DOUBTFUL[kind]
    finished = answered(table, f"What is the total {column} in t.csv?", reply.format(column))
    assert any(cause in doubt for doubt in finished.doubts), finished


@pytest.mark.parametrize(
    ("kind", "sql", "figure"),
    [
        ("currencies", "SELECT Currency, sum(Cost) FROM t GROUP BY Currency", "900"),
        ("a running balance", "SELECT sum(`Sum`) FROM t", "269"),
    ],
)
def test_a_sum_that_avoids_the_trap_is_not_doubted_for_it(answered, kind, sql, figure):
    finished = answered(DOUBTFUL[kind][0], "What does t.csv come to?", fenced(sql, "sql"))
    assert figure in finished.answer
    assert not [doubt for doubt in finished.doubts if "t.csv" in doubt]


def test_a_row_beside_another_tables_total_is_kept(answered):
    def reply(body):
        schemas = body["messages"][-1]["content"].split("CREATE TABLE ")
        table = next(each.split()[0] for each in schemas[1:] if "Cost TEXT" in each)
        return fenced(f"SELECT * FROM {table} WHERE Cost = 'Gas'", "sql")

    assert "35" in answered(SIDE_BY_SIDE, "What did Gas cost in t.csv?", reply).answer


def test_a_first_row_of_small_numbers_is_a_row(answered):
    table = "Bay,Door,Note\n1,2,3\n4,5,shut\n"
    reply = fenced("SELECT count(*) FROM t", "sql")
    assert answered(table, "How many rows has t.csv?", reply).answer == "2"


def test_a_total_that_ignores_a_named_value_loses_to_one_that_heeds_it(thrice, folder, model_says):
    every_row = "SELECT sum(fare) FROM rides"
    her_rows = f"{every_row} WHERE rider = 'Anouk'"
    model_says("calculate", *(fenced(sql, "sql") for sql in (every_row, every_row, her_rows)))
    project = folder({"rides.csv": "rider,fare\nAnouk,10\nBram,20\nCleo,40\nAnouk,80\n"})
    finished = thrice.ask("What did Anouk pay in rides.csv?", project, work="calculate").wait()
    assert finished.answer == "90"
