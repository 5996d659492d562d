import pytest

from tests.runs import shown
from tests.scripted_ollama import Scripted
from thrice.errors import BadReply, InputError, StorageError
from thrice.plans.plans import UnappliedSteps

WRITE_A, WRITE_B = "Write a poem on rain to a.txt", "Translate a.txt and save it as b.txt"
CANNOT = "Write a sonnet in Latin to latin.txt"


@pytest.fixture
def planned(thrice, ollama, folder, model_says):
    def make(*steps):
        model_says("write", "Rain falls softly.")
        usual = ollama.responder

        def respond(body):
            task = body["messages"][-1]["content"]
            if body.get("format"):
                return usual(body)
            if CANNOT in task:
                return ""
            return "Il pleut doucement." if WRITE_B in task else usual(body)

        ollama.responder = respond
        thrice.configure(rounds=1)
        plan = thrice.plans.new("Make a booklet", folder({"notes.txt": "Some notes."}))
        for step in steps:
            thrice.plans.add(plan.id, step)
        return plan.id

    return make


def texts(plan):
    return [f"{number} {node.text}" for number, node in plan.root.walk()]


def states(thrice, plan_id):
    return [leaf.state for leaf in thrice.plans.get(plan_id).root.leaves()]


def test_a_plan_is_made_from_the_folders_files_and_stored(thrice, ollama, folder):
    project = folder({"guests.csv": "name\n", ".env": "KEY=1"})
    ollama.say("1. Sort guests.csv.\n2. Arrange the music.", "1. Book a band.\n2. Rent a piano.")
    plan = thrice.plans.make("Plan the wedding", project, depth=2)
    assert "Files: guests.csv\n" in ollama.requests[0]["messages"][-1]["content"]
    assert thrice.plans.list(project) == [plan]
    assert thrice.plans.list(project.parent) == []
    assert thrice.plans.tick(plan.id, "2.1").markdown() == (
        "# Plan the wedding\n\n- [ ] 1. Sort guests.csv.\n- [ ] 2. Arrange the music.\n"
        "  - [x] 2.1. Book a band.\n  - [ ] 2.2. Rent a piano.\n"
    )
    thrice.plans.delete(plan.id)
    assert thrice.plans.list() == []


def test_steps_are_edited_by_number_or_id(thrice, planned):
    plans, plan_id = thrice.plans, planned("one", "two", "three")
    plans.add(plan_id, "part", under="2")
    plans.move(plan_id, "3", 0)
    plans.move(plan_id, "2", 0, under="3")
    plan = plans.edit(plan_id, plans.get(plan_id).node("1").id, " first ")
    assert texts(plan) == ["1 first", "2 two", "2.1 one", "2.2 part"]
    assert plans.tick(plan_id, "2").node("2").state == "done"
    assert plans.edit(plan_id, "2.1", "other").node("2").state == "todo"
    assert texts(plans.remove(plan_id, "2")) == ["1 first"]


@pytest.mark.parametrize(
    "edit",
    [
        lambda plans, plan: plans.edit(plan, "1", " "),
        lambda plans, plan: plans.add(plan, "x" * 30_000),
        lambda plans, plan: plans.remove(plan, "7"),
        lambda plans, plan: plans.move(plan, "1", 0, under="1.1"),
        lambda plans, plan: plans.remove(plan, plans.get(plan).root.id),
        lambda plans, plan: plans.get("nope"),
    ],
)
def test_a_bad_edit_changes_nothing(thrice, planned, edit):
    before = thrice.plans.add(planned("one"), "part", under="1")
    with pytest.raises(InputError):
        edit(thrice.plans, before.id)
    assert thrice.plans.get(before.id) == before


def test_a_newer_plan_is_refused_unharmed(thrice, planned):
    plan_id, query = planned("one"), thrice.journal.database.query
    query("UPDATE plans SET body = json_set(body, '$.version', 99)")
    before = query("SELECT body FROM plans")[0][0]
    with pytest.raises(StorageError, match="newer"):
        thrice.plans.add(plan_id, "two")
    assert query("SELECT body FROM plans")[0][0] == before


def test_even_a_concrete_step_can_be_expanded(thrice, ollama, planned):
    plan_id = planned(WRITE_A)
    ollama.say("1. Choose a metre.\n2. Draft four lines.")
    assert texts(thrice.plans.expand(plan_id, "1"))[1:] == [
        "1.1 Choose a metre.",
        "1.2 Draft four lines.",
    ]
    ollama.responder = lambda _: "1. Choose a metre."
    with pytest.raises(BadReply):
        thrice.plans.expand(plan_id, "1.1")


def test_the_open_steps_run_in_order_on_one_copy(thrice, ollama, planned):
    plan_id = planned(WRITE_A, CANNOT, WRITE_B)
    thrice.plans.tick(plan_id, "2")
    finished = thrice.plans.run(plan_id).wait()
    assert finished.files == ("a.txt", "b.txt")
    assert states(thrice, plan_id) == ["done"] * 3
    assert any("Make a booklet" in shown(body) for body in ollama.requests)
    with pytest.raises(InputError, match="all done"):
        thrice.plans.run(plan_id)


def test_a_later_step_sees_unapplied_changes_and_shares_their_fate(thrice, ollama, planned, folder):
    plan_id = planned(WRITE_A, WRITE_B)
    thrice.plans.run(plan_id, "1").wait()
    ollama.requests.clear()
    second = thrice.plans.run(plan_id, "2").wait()
    assert not (folder() / "a.txt").exists()
    assert any("Rain falls softly." in shown(body) for body in ollama.requests)
    assert second.files == ("a.txt", "b.txt")
    assert thrice.plans.get(plan_id).node("1").pending_run == second.run_id
    thrice.apply(second.run_id)
    plan = thrice.plans.get(plan_id)
    assert (plan.root.state, plan.root.unapplied) == ("done", False)
    thrice.undo(second.run_id)
    assert states(thrice, plan_id) == ["todo", "todo"]


@pytest.mark.parametrize(
    ("step", "is_shown"),
    [("Write a foreword to foreword.txt", True), ("Translate rain.txt into b.txt", False)],
)
def test_a_step_without_an_input_is_shown_the_goals_files(
    thrice, ollama, planned, folder, step, is_shown
):
    plan_id = planned(step)
    folder({"rain.txt": "It rains."})
    thrice.plans.edit(plan_id, None, "Make a booklet from notes.txt")
    assert thrice.plans.run(plan_id).wait().status == "unverified"
    assert any("Some notes." in shown(body) for body in ollama.requests) == is_shown


def test_changes_pending_in_two_runs_must_be_settled_first(thrice, planned):
    plan_id = planned(WRITE_A, "Write a poem on fog to c.txt", WRITE_B)
    first = thrice.plans.run(plan_id, "1").wait()
    thrice.apply(first.run_id)
    thrice.plans.run(plan_id, "2").wait()
    thrice.undo(first.run_id)
    thrice.keep_trying(first.run_id).wait()
    with pytest.raises(UnappliedSteps) as refused:
        thrice.plans.run(plan_id)
    assert len(refused.value.run_ids) == 2


def test_a_failed_step_gets_a_new_plan_for_the_rest(thrice, ollama, planned):
    plan_id = planned(WRITE_A, CANNOT, "Print the booklet")
    assert thrice.plans.run(plan_id).wait().status == "failed"
    assert states(thrice, plan_id) == ["done", "failed", "todo"]
    assert "reply was empty" in thrice.plans.get(plan_id).failed_step.answer
    ollama.say(f"1. {WRITE_A}.\n2. {CANNOT}.\n3. {WRITE_B}")
    plan = thrice.plans.replan(plan_id, "Skip the Latin.")
    assert texts(plan) == [f"1 {WRITE_A}", f"2 {WRITE_B}"]
    assert all(part in shown(ollama.requests[-1]) for part in (CANNOT, "Skip the Latin."))
    assert thrice.plans.run(plan_id, yes=True).wait().files == ("a.txt", "b.txt")
    assert not thrice.plans.get(plan_id).root.unapplied


def test_a_running_plan_is_not_started_twice_and_can_be_resumed(thrice, ollama, planned):
    plan_id = planned(WRITE_A)
    ollama.say(Scripted(ending="hang"))
    run = thrice.plans.run(plan_id)
    assert ollama.hanging.wait(10)
    assert states(thrice, plan_id) == ["running"]
    for again in (thrice.plans.run, thrice.plans.replan):
        with pytest.raises(InputError, match="running"):
            again(plan_id)
    run.stop()
    run.wait()
    assert states(thrice, plan_id) == ["todo"]
    thrice.resume(run.id).wait()
    assert states(thrice, plan_id) == ["done"]


def test_a_step_stays_done_when_its_applied_run_is_deleted(thrice, planned):
    plan_id = planned(WRITE_A)
    run_id = thrice.plans.run(plan_id).wait().run_id
    thrice.apply(run_id)
    thrice.delete_run(run_id)
    assert states(thrice, plan_id) == ["done"]
