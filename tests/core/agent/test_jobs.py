import json

import pytest
from typer.testing import CliRunner

from tests.folders import fill
from tests.runs import fenced, of_type, shown
from thrice.agent.checks import TotalMatches
from thrice.agent.learning.solutions.scripts import pointed_at
from thrice.cli import app
from thrice.documents import read_table
from thrice.errors import InputError
from thrice.events import StepFinished
from thrice.memory import Selection

HEADER = "date,payee,amount\n"
JANUARY = HEADER + "2025-01-13,Rail,20.25\n2025-01-20,Grocer,30.25\n"
FEBRUARY = HEADER + "2025-02-14,Rail,7.5\n2025-02-21,Grocer,1.25\n2025-03-15,Rail,4.5\n"
MONTHLY = "SELECT month(date), sum(amount) FROM bank_jan GROUP BY 1"
RAIL = "SELECT sum(amount) FROM bank_jan WHERE payee = 'Rail'"
GOAL = "Total bank-jan.csv by month into totals-jan.xlsx"


@pytest.fixture
def books(folder):
    return folder({"bank-jan.csv": JANUARY, "bank-feb.csv": FEBRUARY})


@pytest.fixture
def solve(thrice, books, model_says):
    def solved(sql=MONTHLY, goal=GOAL, check="contains:totals-jan.xlsx:50.5", **options):
        model_says("process", fenced(sql, "sql"))
        finished = thrice.run(goal, books, done_when=[check], **options).wait()
        assert finished.status == "verified", finished.answer
        return finished.run_id

    return solved


def in_use(thrice):
    return thrice.memory.entries(Selection(None, ("active",), ("example",)))


def test_a_job_runs_on_next_months_file_with_no_model_and_a_live_total(thrice, books, solve):
    job = thrice.jobs.save(solve(yes=True), "Monthly")
    thrice.delete_run(job.from_run)

    finished = thrice.jobs.run("Monthly", ["bank-feb.csv"], yes=True).wait()

    assert [type(check) for check in job.checks] == [TotalMatches]
    assert job.checks[0].describe() in job.notes[0]
    assert (finished.status, finished.usage.calls) == ("verified", 0)
    assert read_table(books / "totals-feb.xlsx").rows == [["2025-02", 8.75], ["2025-03", 4.5]]
    assert read_table(books / "totals-jan.xlsx").rows == [["2025-01", 50.5]]
    assert not in_use(thrice)


def test_a_job_takes_an_oddly_named_file_from_elsewhere(thrice, books, solve, tmp_path):
    goal = "Total bank-jan.csv by month into totals.csv"
    thrice.jobs.save(solve(goal=goal, check="rows:totals.csv:1", yes=True), "Monthly")
    download = fill(tmp_path / "downloads", {"Bo's order (2).csv": FEBRUARY})

    finished = thrice.jobs.run("Monthly", [download / "Bo's order (2).csv"], yes=True).wait()
    repeat = thrice.jobs.run("Monthly", ["bank-feb.csv"]).wait()

    job = thrice.jobs.get("Monthly")
    assert (job.checks, len(job.notes)) == ((), 1)
    assert (finished.files, finished.usage.calls) == (("totals.csv",), 0)
    assert (books / "totals.csv").read_text() == "date,amount\n2025-02,8.75\n2025-03,4.5\n"
    assert (repeat.status, repeat.changes, repeat.usage.calls) == ("unverified", "none", 0)


@pytest.mark.parametrize(
    ("sql", "content"),
    [
        (f"{MONTHLY} LIMIT 1", FEBRUARY),
        (MONTHLY, FEBRUARY.replace("payee", "party")),
        (MONTHLY.replace("GROUP", "WHERE date LIKE '2025-01%' GROUP"), FEBRUARY),
    ],
)
def test_the_model_comes_in_where_the_script_does_not_hold(
    thrice, books, solve, model_says, sql, content
):
    thrice.jobs.save(solve(sql), "Monthly")
    fill(books, {"bank-feb.csv": content})
    model_says("process", fenced(MONTHLY.replace("jan", "feb"), "sql"))

    run = thrice.jobs.run("Monthly", ["bank-feb.csv"], yes=True)

    assert (run.wait().status, run.wait().usage.calls > 0) == ("verified", True)
    assert any("The saved script d" in step.summary for step in of_type(run, StepFinished))
    assert len(read_table(books / "totals-feb.xlsx").rows) == 2


def test_a_goal_typed_again_reuses_the_script_until_that_is_undone(thrice, solve, tmp_path):
    solve()
    other = fill(tmp_path / "other", {"bank-feb.csv": FEBRUARY})

    finished = thrice.run(GOAL.replace("jan", "feb"), other, yes=True).wait()

    assert (finished.usage.calls, finished.doubts) == (0, ())
    assert read_table(other / "totals-feb.xlsx").rows == [["2025-02", 8.75], ["2025-03", 4.5]]
    assert finished.sources[-1].memory_id == in_use(thrice)[0].id
    thrice.undo(finished.run_id)
    assert not in_use(thrice)


@pytest.mark.parametrize(
    ("goal", "content", "options"),
    [
        ("Total the rail fares in bank-feb.csv into out.csv", FEBRUARY, {"memory": False}),
        ("Total the rail fares in bank-feb.csv into out.csv", FEBRUARY, {"namespace": "client"}),
        ("Total the grocer fares in bank-feb.csv into out.csv", FEBRUARY, {}),
        ("Total the rail fares in bank-feb.csv into out.json", FEBRUARY, {}),
        ("Total the rail fares in bank-feb.csv into out.csv", FEBRUARY + "2025-03-16,RAIL,1\n", {}),
        (
            "Total the rail fares in bank-feb.csv into out.csv",
            FEBRUARY + "2025-03-16,Bo,lots\n",
            {},
        ),
    ],
)
def test_anything_short_of_the_same_task_goes_to_the_model(
    thrice, books, solve, goal, content, options
):
    solve(RAIL, "Total the rail fares in bank-jan.csv into out.csv", "exists:out.csv")
    fill(books, {"bank-feb.csv": content})

    assert thrice.run(goal, books, critique=False, **options).wait().usage.calls


def test_both_solutions_of_an_answer_must_agree_again(thrice, folder, model_says):
    logs = folder({"a.log": "WARN x\nok\nWARN y\n", "b.log": "WARN\nok\n", "c.log": "WARN WARN\n"})
    by_word = "print(open('a.log').read().count('WARN'))"
    by_line = "print(sum('WARN' in line for line in open('a.log')))"
    model_says("calculate", fenced(by_word), fenced(by_line))
    thrice.rate(thrice.ask("How many lines of a.log say WARN?", logs).wait().run_id, True)
    model_says("calculate", fenced(by_line.replace("a.log", "c.log")))

    same, differing = (
        thrice.ask(f"How many lines of {n}.log say WARN?", logs).wait() for n in "bc"
    )

    assert (same.answer, same.usage.calls) == ("1", 0)
    assert (differing.answer, differing.usage.calls > 0) == ("1", True)


def test_a_similar_goal_is_shown_the_example(thrice, books, solve, ollama, model_says):
    solve(RAIL, "Total the rail fares in bank-jan.csv into out.csv", "exists:out.csv")
    model_says("process", fenced("SELECT max(amount) FROM bank_feb", "sql"))

    goal = "Put the dearest of the rail fares in bank-feb.csv into top.csv"
    thrice.run(goal, books, done_when=["exists:top.csv"]).wait()

    assert "WHERE payee = 'Rail'" in shown(ollama.requests[-1])


def test_examples_follow_the_users_word(thrice, books, solve, model_says):
    thrice.reject(solve())
    assert not in_use(thrice)
    model_says("process", fenced(RAIL, "sql"))
    unchecked = thrice.run("Total the rail fares in bank-jan.csv into a.csv", books, quick=True)
    unchecked.wait()
    assert not in_use(thrice)
    thrice.apply(unchecked.id)
    assert len(in_use(thrice)) == 1

    latest = solve()

    assert [entry.text.splitlines()[0] for entry in in_use(thrice)].count(GOAL) == 1
    thrice.rate(latest, False)
    thrice.apply(latest)
    assert len(in_use(thrice)) == 1


def test_a_script_is_never_left_half_pointed_at_the_old_file():
    assert pointed_at("open('./a.csv')", {"a.csv": "b.csv"}) is None
    assert pointed_at("query('SELECT a FROM a', a='a.csv')", {"a.csv": "b.csv"}) == (
        "query('SELECT a FROM a', a='b.csv')"
    )


def test_jobs_travel_and_refuse_bad_input(thrice, books, solve, tmp_path, model_says):
    run_id, file = solve(), tmp_path / "job.json"
    job = thrice.jobs.save(run_id, "Monthly")
    thrice.jobs.export("Monthly", file)
    assert thrice.jobs.load(file, "Copy").solution == job.solution
    file.write_text(json.dumps(json.loads(file.read_text()) | {"version": 2}))
    model_says("reply", "Hello.")
    talk = thrice.ask("Hello?").wait().run_id

    for refused, cause in [
        (lambda: thrice.jobs.load(file, "New"), "newer Thrice"),
        (lambda: thrice.jobs.load(books / "bank-jan.csv"), "not a job"),
        (lambda: thrice.jobs.save(run_id, "Monthly"), "already"),
        (lambda: thrice.jobs.save(run_id, " "), "cannot name"),
        (lambda: thrice.jobs.save(talk, "Talk"), "no script"),
        (lambda: thrice.jobs.run("Weekly"), "no job"),
        (lambda: thrice.jobs.run("Monthly", ["bank-jan.csv", "bank-feb.csv"]), "reads 1 file"),
        (lambda: thrice.jobs.run("Monthly", ["absent.csv"]), "no file"),
        (lambda: thrice.jobs.run("Monthly", outputs=["../out.xlsx"]), "cannot name"),
    ]:
        with pytest.raises(InputError, match=cause):
            refused()
    thrice.jobs.delete("Copy")
    assert thrice.jobs.list() == [job]


def test_jobs_on_the_command_line(books, solve):
    def command(*arguments):
        output = CliRunner().invoke(app, ["jobs", *arguments, "--json"]).stdout
        return json.loads(output.splitlines()[-1])

    command("save", solve(), "Monthly")
    finished = command("run", "Monthly", "bank-feb.csv", "--output", "new.xlsx", "--yes")

    assert [job["inputs"] for job in command()] == [["bank-jan.csv"]]
    assert (finished["status"], finished["usage"]["calls"]) == ("verified", 0)
    assert (books / "new.xlsx").exists()


def test_a_job_that_cannot_be_read_can_be_deleted(thrice):
    with thrice.journal.database.transaction() as connection:
        connection.execute("INSERT INTO jobs VALUES ('broken', '{}')")
    thrice.jobs.delete("broken")
    with pytest.raises(InputError, match="no job"):
        thrice.jobs.delete("broken")


@pytest.fixture
def unnamed_workbook(thrice, books, model_says):
    model_says("process", fenced(MONTHLY, "sql"), choices=["workbook"])
    goal = "Make a workbook of bank-jan.csv by month"
    finished = thrice.run(goal, books, done_when=["exists:bank-jan.xlsx"], yes=True).wait()
    assert finished.files == ("bank-jan.xlsx",)
    return finished.run_id


@pytest.mark.parametrize(("outputs", "made"), [((), "bank-feb.xlsx"), (["f.xlsx"], "f.xlsx")])
def test_a_job_whose_result_thrice_named_needs_no_model(thrice, unnamed_workbook, outputs, made):
    thrice.jobs.save(unnamed_workbook, "Monthly")

    finished = thrice.jobs.run("Monthly", ["bank-feb.csv"], outputs=outputs).wait()

    assert (finished.files, finished.usage.calls) == ((made,), 0)


def test_so_does_the_same_goal_on_another_file_which_replaces_nothing(
    thrice, books, unnamed_workbook
):
    thrice.rate(unnamed_workbook, True)
    fill(books, {"bank-feb.xlsx": (books / "bank-jan.xlsx").read_bytes()})

    finished = thrice.run("Make a workbook of bank-feb.csv by month", books).wait()

    assert (finished.files, finished.usage.calls) == (("bank-feb-2.xlsx",), 0)
