import json
from concurrent.futures import ThreadPoolExecutor
from threading import Event

import pytest
from typer.testing import CliRunner

from tests.folders import fill, picture
from tests.runs import BUGGY, CHECK, RIGHT, WRONG, fenced, shown
from tests.scripted_ollama import Scripted
from thrice.agent.loop.right_answer import gives
from thrice.cli import app
from thrice.reflection import budget
from thrice.reflection.practice import practice

NET = "SELECT sum(net_eur) FROM sales WHERE town = '{}'"
GROSS = "SELECT sum(gross_eur) FROM sales WHERE town = '{}'"
QUESTION = "What is the revenue in {}?"


@pytest.fixture(autouse=True)
def plugged_in(monkeypatch):
    monkeypatch.setattr(budget, "is_on_battery", lambda: False)
    monkeypatch.setattr(practice, "MOST_VISITS", 2)


def got_wrong(shop, question=None, answer="450"):
    finished = shop.ask(question or QUESTION.format("Derby"), GROSS.format("Derby"))
    shop.thrice.rate(finished.run_id, False, answer=answer)
    shop.ollama.requests.clear()
    return finished.run_id


def test_from_a_wrong_answer_to_a_right_one_on_the_command_line(shop):
    def command(*arguments):
        result = CliRunner().invoke(app, [*arguments, "--json"])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout.splitlines()[-1])

    def ask(town):
        return command("ask", QUESTION.format(town), "--folder", str(shop.folder), "--quick")

    before = picture(shop.folder)
    shop.writes(GROSS.format("Derby"))
    wrong = ask("Derby")["run_id"]
    command("rate", wrong, "down", "--answer", "450")
    shop.writes(GROSS.format("Derby"), "SELECT nonsense", NET.format("Derby"))

    report = command("practice", "--max-seconds", "60")

    assert (report["wrong"], report["waiting"], report["solved"][0]["run_id"]) == (1, 0, wrong)
    assert not any("450" in shown(request) for request in shop.ollama.requests)
    assert [run.id for run in shop.thrice.runs()] == [wrong] and picture(shop.folder) == before
    ask("Truro")
    assert [NET.format("Derby") in each for each in shop.shown()] == [True]


@pytest.mark.parametrize(
    ("question", "answer", "opening"),
    [
        (
            "What is the revenue in Derby?",
            "450",
            "SELECT SUM(net_eur) FROM sales WHERE town = 'Derby'",
        ),
        ("Where is Fir?", "truro", "SELECT town FROM sales WHERE shop = 'Fir'"),
        ("Which sells most?", "Fir", "SELECT shop FROM sales"),
        ("What is the revenue?", "720", "SELECT SUM(gross_eur) FROM sales WHERE status = 'paid'"),
        ("What is the revenue?", "600", "SELECT"),  # the net of what is paid, or a gross
        ("What is the revenue in Derby?", "451", "SELECT"),
    ],
)
@pytest.mark.parametrize("prefill", [True, False])
def test_the_right_answer_shows_how_a_query_begins(shop, question, answer, opening, prefill):
    shop.ollama.prefill = prefill
    got_wrong(shop, question, answer)

    shop.thrice.practice()

    asked = [r["messages"][-1]["content"] for r in shop.ollama.requests if "SQLite" in shown(r)]
    assert asked[0].endswith(opening if prefill or opening != "SELECT" else "the answer.")


def test_practice_uses_the_files_that_the_answer_was_for(shop):
    got_wrong(shop)
    fill(shop.folder, {"sales.csv": "shop,town,gross_eur,net_eur,status\nOak,Derby,2,1,paid\n"})
    shop.writes(NET.format("Derby"))

    assert len(shop.thrice.practice().solved) == 1


@pytest.mark.parametrize(
    ("question", "answer", "query"),
    [
        (None, "450", "SELECT 450 FROM sales WHERE town = 'Derby' LIMIT 1"),
        ("What is the revenue?", "450", "SELECT 449 + 1 FROM sales LIMIT 1"),
        ("Which shop is the oldest?", "Alder", "SELECT shop FROM sales LIMIT 1"),
        ("Which shop is the oldest?", "Fir", "SELECT shop FROM sales WHERE shop = 'Fir'"),
        ("How many shops are large?", "3", "SELECT count(DISTINCT town) FROM sales"),
    ],
    ids=["printed", "no data", "row order", "named", "guessable"],
)
def test_a_solution_that_is_right_by_heart_or_luck_is_not_kept(shop, question, answer, query):
    got_wrong(shop, question, answer)
    shop.writes(query)

    report = shop.thrice.practice()

    assert (report.ending, report.solved, report.waiting, shop.kept()) == ("done", (), 0, [])


def test_a_guessable_answer_is_kept_once_a_second_solution_behaves_alike(shop):
    got_wrong(shop, "How many towns are there?", "3")
    grouped = "SELECT count(*) FROM (SELECT town FROM sales GROUP BY town)"
    shop.writes("SELECT count(DISTINCT town) FROM sales", grouped)

    assert len(shop.thrice.practice().solved) == 1


@pytest.mark.parametrize(
    ("code", "kept"),
    [
        ("print(sum('WARN' in line for line in open('a.log')))", 1),
        ("open('a.log').read()\nprint(10 + 4)", 0),
    ],
)
def test_a_script_must_depend_on_its_data_too(shop, code, kept):
    if not shop.thrice.sandbox.confined:
        pytest.skip("needs a sandbox")
    fill(shop.folder, {"sales.csv": None, "a.log": "WARN x\nok\n" * 14})
    shop.replies = [fenced("print(len(open('a.log').read()))")]
    run = shop.thrice.ask(
        "How many warnings are in a.log?", shop.folder, quick=True, work="calculate"
    )
    shop.thrice.rate(run.wait().run_id, False, answer="14")
    shop.replies = [fenced(code)]

    assert len(shop.thrice.practice().solved) == kept


def test_it_goes_round_the_tasks_and_points_to_the_column(shop):
    got_wrong(shop)
    got_wrong(shop, "Which shop is best?", "Damson")

    shop.thrice.practice()

    prompts = [shown(request) for request in shop.ollama.requests]
    assert ["is best" in prompt for prompt in prompts] == ([True] * 4 + [False] * 4) * 2
    assert "SELECT shop FROM sales" in prompts[1]


def test_a_task_that_failed_its_check_is_practised(shop):
    shop.work, shop.replies = "edit", [fenced(WRONG)]
    fill(shop.folder, BUGGY)
    shop.thrice.run("Fix the area in shapes.py", shop.folder, check=CHECK, critique=False).wait()
    shop.replies = [fenced(RIGHT)]

    [solved] = shop.thrice.practice().solved

    assert "w * h" in solved.example.text
    assert (shop.folder / "shapes.py").read_text() == BUGGY["shapes.py"]


def test_a_forgotten_solution_stays_forgotten_until_a_new_answer(shop):
    run_id = got_wrong(shop)
    shop.writes(NET.format("Derby"))
    shop.thrice.forget(shop.thrice.practice().solved[0].example.id)

    assert shop.thrice.practice().solved == ()
    shop.thrice.rate(run_id, False, answer="450")
    assert len(shop.thrice.practice().solved) == 1


def test_a_solution_outlasts_another_thumb_down_but_not_another_answer(shop):
    run_id = got_wrong(shop)
    shop.writes(NET.format("Derby"))
    shop.thrice.practice()

    shop.thrice.rate(run_id, False)
    assert len(shop.kept()) == 1
    shop.thrice.rate(run_id, False, answer="460")
    assert (shop.kept(), shop.thrice.reflection.practised().waiting) == ([], 1)


def test_it_gives_way_to_the_user_and_keeps_off_battery(shop, monkeypatch):
    got_wrong(shop)
    shop.ollama.say(Scripted(ending="hang"))
    with ThreadPoolExecutor() as pool:
        practising = pool.submit(shop.thrice.practice)
        assert shop.ollama.hanging.wait(20)
        shop.ask("How many shops?", "SELECT count(*) FROM sales")
        assert (practising.result().ending, practising.result().waiting) == ("gave_way", 1)

    monkeypatch.setattr(budget, "is_on_battery", lambda: True)
    shop.ollama.requests.clear()
    assert (shop.thrice.practice().ending, shop.ollama.requests) == ("on_battery", [])
    assert shop.thrice.practice(on_battery=True).ending == "done"


def test_it_starts_by_itself_when_the_user_is_idle(shop):
    got_wrong(shop)
    shop.writes(NET.format("Derby"))
    done = Event()
    shop.thrice.reflection.on_practice.append(lambda _: done.set())

    shop.thrice.reflection.start_background(0.05)

    assert done.wait(30) and len(shop.kept()) == 1


def test_a_trial_of_memory_runs_only_where_there_is_some(shop):
    got_wrong(shop)
    report = shop.thrice.trials.run("memory")
    assert ([*report.skipped.values()], shop.ollama.requests) == (["identical"], [])

    shop.teach(QUESTION.format("Truro"), NET.format("Truro"))
    shop.ollama.responder = lambda body: fenced(
        (NET if "sum(net_eur)" in shown(body) else GROSS).format("Derby"), "sql"
    )
    on, off = shop.thrice.trials.run("memory").first_attempts
    assert (on.hits, off.hits, on.tries) == (1, 0, 1)


@pytest.mark.parametrize(
    ("answer", "right", "same"),
    [
        ("1200.0", "1,200", True),
        ("75.31914", "75.3", True),
        ("Alder", "alder", True),
        ("-5", "5", False),
        ("12\n13\n14", "12", False),
        ("Alder\nBirch", "Alder", False),
        ("Birch\nAlder", "Alder, Birch", True),
        ("", "0", False),
    ],
)
def test_an_answer_is_compared_as_a_person_would(answer, right, same):
    assert gives(answer, right, "Which is it?") is same
