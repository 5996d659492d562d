import pytest

from tests.fake_embedder import FakeEmbedder
from tests.folders import fill
from tests.runs import BUGGY, CHECK, RIGHT, fenced, shown
from thrice.errors import InputError

REVENUE = "SELECT sum(net_eur) FROM sales WHERE town = '{}' AND status != 'refund'"
GROSS = "SELECT sum(gross_eur) FROM sales WHERE town = '{}'"
SHOPS = "SELECT count(*) FROM sales WHERE town = '{}'"
BEST = "SELECT shop FROM sales ORDER BY net_eur DESC LIMIT 1"


def test_only_a_confirmed_result_teaches(shop):
    finished = shop.ask("What is the revenue in Leeds?", REVENUE.format("Leeds"))
    assert not shop.kept()
    shop.thrice.rate(finished.run_id, True)
    assert len(shop.kept()) == 1
    shop.thrice.rate(finished.run_id, False)
    assert not shop.kept()


def test_the_same_question_about_another_value_is_the_nearest(shop):
    taught = shop.teach("What is the revenue in Leeds?", REVENUE.format("Leeds"))
    shop.teach("How many shops are in Derby?", SHOPS.format("Derby"))
    shop.teach("Which shop sold the most?", BEST)

    finished = shop.ask("What is the revenue in Derby?", REVENUE.format("Derby"))

    assert len(shop.shown()) == 2 and REVENUE.format("Leeds") in shop.shown()[-1]
    assert finished.usage.calls == 1
    runs = {
        shop.thrice.memory.get(s.memory_id).source.run_id for s in finished.sources if s.memory_id
    }
    assert taught.run_id in runs
    # The table comes first, so that a server keeps it from one question to the next.
    assert shop.ollama.requests[-1]["messages"][1]["content"].startswith("File sales.csv")


def test_an_embedder_finds_the_same_question_in_other_words(shop):
    shop.thrice.memory.use_embedder(FakeEmbedder())
    shop.teach("How much is the car?", BEST)
    shop.teach("How much is the van?", GROSS.format("Leeds"))
    shop.teach("How much is the bus?", SHOPS.format("Leeds"))

    shop.ask("How much is the automobile?", BEST)

    assert BEST in shop.shown()[-1]


def test_an_example_follows_the_columns_and_not_the_files_name(shop, tmp_path):
    shop.teach("What is the revenue in Leeds in sales.csv?", REVENUE.format("Leeds"))
    same = (shop.folder / "sales.csv").read_text()
    shop.folder = fill(tmp_path / "next", {"may.csv": same, "staff.csv": "name,town\nAl,Derby\n"})

    shop.ask("What is the revenue in Derby in may.csv?", "SELECT 5 FROM may LIMIT 1")
    assert REVENUE.format("Leeds").replace("sales", "may") in shop.shown()[-1]
    shop.ask("What is the revenue in Derby in staff.csv?", "SELECT name FROM staff")
    assert "net_eur" not in "".join(shop.shown())
    shop.ask("What is the revenue in Derby in may.csv?", "SELECT 5 FROM may", namespace="other")
    assert "net_eur" not in "".join(shop.shown())


def test_a_wrong_thumb_up_goes_when_it_misleads(shop):
    shop.teach("What is the revenue in Leeds?", GROSS.format("Leeds"))
    shop.teach("How many shops are in Derby?", SHOPS.format("Derby"))

    misled = shop.ask("What is the revenue in Derby?", GROSS.format("Derby"))
    shop.thrice.rate(misled.run_id, False, answer="450")

    assert [entry.text.splitlines()[-1] for entry in shop.kept()] == [SHOPS.format("Derby")]


def test_an_example_is_not_blamed_for_what_it_did_not_say(shop):
    shop.teach("What is the revenue in Leeds?", REVENUE.format("Leeds"))

    for town in ("Derby", "Truro", "Derby"):
        astray = shop.ask(f"What is the revenue in {town}?", GROSS.format(town))
        shop.thrice.rate(astray.run_id, False)

    assert [entry.failed for entry in shop.kept()] == [0]


def test_one_correction_ends_an_old_convention(shop):
    old = shop.teach("What is the revenue in Leeds?", GROSS.format("Leeds"))
    shop.teach("What was the whole revenue in Truro?", GROSS.format("Truro"))
    shop.writes(REVENUE.format("Leeds"))
    redo = shop.thrice.correct(old.run_id, "From now on revenue is net, without refunds.").run
    shop.thrice.rate(redo.wait().run_id, True)

    shop.ask("What is the revenue in Derby?", REVENUE.format("Derby"))

    assert [REVENUE.format("Leeds") in each for each in shop.shown()] == [True]


def test_the_users_words_for_their_data_are_learned_and_can_be_edited(shop):
    shop.teach("What is the revenue in Leeds?", REVENUE.format("Leeds"))
    shop.teach("Give me the revenue of Derby.", REVENUE.format("Derby"))
    assert not shop.kept("fact")
    shop.teach("Truro's revenue, please?", REVENUE.format("Truro"))
    [term] = shop.kept("fact")
    assert all(part in term.text for part in ("revenue", "net_eur", "status != 'refund'"))

    shop.thrice.memory.edit(term.id, "Revenue is net_eur of the paid rows.")
    shop.ask("What is the revenue in Derby?", REVENUE.format("Derby"))
    assert "of the paid rows" in shown(shop.ollama.requests[-1])
    shop.ask("How many shops are in Derby?", SHOPS.format("Derby"))
    assert "of the paid rows" not in shown(shop.ollama.requests[-1])


def test_a_term_goes_when_confirmed_work_contradicts_it(shop):
    for question in ("The revenue in {}?", "Give me revenue of {}.", "{}'s revenue, please?"):
        shop.teach(question.format("Leeds"), REVENUE.format("Leeds"))
    shop.teach("Sum up revenue for Derby.", GROSS.format("Derby"))

    assert not shop.kept("fact")


def test_a_checked_edit_is_shown_to_a_like_goal(shop):
    shop.work, shop.replies = "edit", [fenced(RIGHT)]
    fill(shop.folder, BUGGY | {"solids.py": "def area(a, b):\n    return a - b\n"})
    shop.thrice.run("Fix the area in shapes.py", shop.folder, check=CHECK, quick=True).wait()

    finished = shop.thrice.run("Fix the area in solids.py", shop.folder, quick=True).wait()

    assert "return w * h" in shop.shown()[0]
    assert shop.kept()[0].id in [source.memory_id for source in finished.sources]


def test_a_reworded_draft_teaches_the_style_to_like_goals_only(shop):
    own = "Hello all! The lift is out until Monday, so mind the stairs. Cheers, Jo"
    shop.work, shop.replies = "reply", ["Dear residents, the lift is broken."]
    draft = shop.thrice.ask("Write a notice that the lift is broken.", quick=True).wait()
    assert shop.thrice.rate(draft.run_id, False, answer=own).memory_id

    shop.thrice.ask("Write a notice that the boiler is broken.", quick=True).wait()
    assert shop.shown() == [own]
    shop.thrice.ask("Tell me a joke about cats.", quick=True).wait()
    assert own not in shop.shown()
    assert shop.thrice.reflection.practised().wrong == 0


def test_a_written_file_is_shown_as_the_user_left_it(shop):
    shop.work, shop.replies = "write", [fenced("Dear all, the lift is broken.", "text")]
    goal = "Write a notice that the {0} is broken to {0}.txt"
    first = shop.thrice.run(goal.format("lift"), shop.folder, quick=True, work="write").wait()
    shop.thrice.apply(first.run_id)
    fill(shop.folder, {"lift.txt": "Hi all, the lift is broken, sorry!"})

    shop.thrice.run(goal.format("boiler"), shop.folder, quick=True, work="write").wait()

    assert "sorry!" in shop.shown()[0]


def test_forgetting_one_example_spares_the_others(shop):
    shop.teach("What is the revenue in Leeds?", REVENUE.format("Leeds"))
    shop.teach("How many refunds were there?", "SELECT count(*) FROM sales WHERE status = 'refund'")
    newer, older = shop.kept()

    shop.thrice.forget(older.id)

    assert [entry.text for entry in shop.kept()] == [newer.text]


def test_an_answer_that_cannot_be_used_is_refused(shop):
    asked = shop.ask("Which shop sold the most?", BEST).run_id
    shop.work = "process"
    saved = shop.thrice.run("Put the best shop of sales.csv in top.csv", shop.folder, quick=True)

    for run_id, good, answer in [
        (asked, True, "Fir"),
        (asked, False, " "),
        (asked, False, "x" * 3000),
        (saved.wait().run_id, False, "Fir"),
    ]:
        with pytest.raises(InputError):
            shop.thrice.rate(run_id, good, answer)
    assert shop.thrice.reflection.practised().wrong == 0


def test_a_task_that_is_run_again_uses_its_script_on_the_new_rows(shop):
    first = shop.ask("What is the gross in Leeds?", GROSS.format("Leeds"))
    with (shop.folder / "sales.csv").open("a") as table:
        table.write("Gum,Leeds,12,10,paid\n")

    again = shop.thrice.run_again(first.run_id).wait()

    assert (again.answer, again.usage.calls) == ("432", 0)
