"""What a call outside the copy needs, and when it is made again."""

import pytest

from tests.runs import attend, call, of_type, shown
from tests.scripted_ollama import Scripted
from thrice.events import StepFinished, ToolCalled
from thrice.tools import ToolContext, tool

ALLOWED = {"allow": ["list_orders", "add_order"], "memory": False}


LIST, ADD = call("list_orders"), call("add_order", item="tea")


@pytest.fixture
def made(thrice, ollama):
    ollama.model.parameters, ollama.model.capabilities = 8 * 10**9, ("completion", "tools")
    thrice.configure(strategy="steps")
    calls = []

    def list_orders() -> str:
        """List the orders."""
        calls.append("list")
        return f"{calls.count('add')} open"

    def add_order(item: str) -> None:
        """Add an order."""
        calls.append("add")

    thrice.tools.add(list_orders, add_order)
    return calls


def listings(events):
    return [step.output for step in of_type(events, StepFinished) if step.summary == "List orders"]


def test_a_call_is_made_again_after_another_but_not_twice_in_a_row(thrice, ollama, made):
    ollama.say(LIST, ADD, ADD, LIST, "It is ordered.")
    run = thrice.run("Order some tea", quick=True, work="reply", **ALLOWED)
    assert (listings(run), made) == (["0 open", "1 open"], ["list", "add", "list"])


def test_a_later_attempt_gets_the_same_results_in_their_order(thrice, ollama, folder, made):
    write = call("write_file", path="done.txt", text="Ordered.")
    ollama.say(LIST, ADD, LIST, "It is ordered.", LIST, ADD, LIST, write, "It is ordered.")
    run = thrice.run(
        "Order some tea", folder(), done_when="exists:done.txt", quick=True, work="write", **ALLOWED
    )
    assert (listings(run), made) == (["0 open", "1 open"] * 2, ["list", "add", "list"])


def test_so_does_a_resumed_run(thrice, ollama, made):
    ollama.say(LIST, ADD, LIST, Scripted(ending="hang"), "It is ordered.")
    run = thrice.run("Order some tea", quick=True, work="reply", **ALLOWED)
    assert ollama.hanging.wait(120)
    run.stop()
    run.wait()
    assert thrice.resume(run.id).wait().answer == "It is ordered."
    last = shown(ollama.requests[-1])
    assert (last.index("0 open") < last.index("1 open"), made) == (True, ["list", "add", "list"])


def test_a_limit_holds_within_one_reply_of_many_calls(thrice, ollama, folder, made):
    writes = [("write_file", {"path": f"{number}.txt", "text": "x"}) for number in range(5)]
    ollama.say(Scripted(tool_calls=writes))
    run = thrice.run("Write five files", folder(), max_steps=2, quick=True, work="write")
    assert (run.wait().status, len(of_type(run, StepFinished))) == ("stopped", 2)


def test_an_allowed_call_does_not_approve_the_write_after_it(thrice, folder, model_says, made):
    thrice.configure(strategy="narrow")
    model_says("write", {}, "0 open", choices=["list_orders"])
    watched = {"approval": "each_step", "attended": True, "quick": True}
    run = thrice.run("List the orders into orders.txt", folder(), **watched, **ALLOWED)
    assert ({request.text for request in attend(run)}, made) == ({"Write orders.txt"}, ["list"])


def test_an_allowed_call_that_timed_out_is_not_repeated(thrice, ollama, made):
    @tool(seconds=0.1)
    def pay(context: ToolContext) -> None:
        context.stop.wait(60)

    thrice.tools.add(pay)
    ollama.say(call("pay"), call("pay"), "It is unclear.")
    run = thrice.run("Pay the bill", allow=["pay"], quick=True, work="reply")
    assert len(of_type(run, ToolCalled)) == 1
    (doubt,) = run.wait().doubts
    assert "pay" in doubt


def test_a_delegate_needs_the_same_leave_and_repeats_nothing_on_resume(
    thrice, ollama, model_says, made
):
    thrice.agents.save({"name": "Buyer"})
    order = call("delegate", agent="Buyer", goal="Order tea")
    model_says("reply", order, ADD, Scripted(ending="hang"), "Ordered.", "It is ordered.")
    refused = thrice.agents.run({"name": "Lead"}, "Get tea", yes=True, quick=True).wait()
    assert (refused.problem.kind, made) == ("NobodyThere", [])
    run = thrice.resume(refused.run_id, allow=["add_order"])
    assert ollama.hanging.wait(120)
    run.stop()
    run.wait()
    assert (thrice.resume(run.id).wait().answer, made) == ("It is ordered.", ["add"])
