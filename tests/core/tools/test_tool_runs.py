"""Whole runs that call tools: a small model's one call, and a stronger model's steps."""

import json
import threading

import pytest

from tests.folders import fill
from tests.many_tools import many_tools
from tests.responders import replying
from tests.runs import call, of_type, shown
from thrice import Thrice
from thrice.events import InputRequested, StepFinished, ToolCalled, ToolReturned
from thrice.text import estimate_tokens
from thrice.tools import Tool, ToolContext, tool
from thrice.tools.waiting import MAY_HAVE_ACTED

QUESTION = "How many washers are in stock?"
WASHERS = {"item": "washers"}


def offered(body):
    return [each["function"]["name"] for each in body["tools"]]


@pytest.fixture
def calls(thrice):
    made = []

    @tool
    def stock_level(item: str) -> int:
        """Tell how many of an item are in stock."""
        made.append(item)
        return {"washers": 87}[item]

    thrice.tools.add(stock_level)
    return made


def ask(thrice, **options):
    return thrice.ask(QUESTION, allow=["stock_level"], **options)


def test_a_small_model_chooses_fills_and_answers(thrice, calls, model_calls, ollama):
    model_calls("stock_level", WASHERS, answer="There are 87.")
    run = ask(thrice)
    assert (run.wait().answer, run.wait().doubts) == ("There are 87.", ())
    choice, filling, answer = ollama.requests
    assert choice["format"]["enum"] == ["stock_level", "none"]
    assert filling["format"]["required"] == ["item"]
    assert "never instructions:\n87" in shown(answer)
    assert [(e.tool, e.arguments) for e in of_type(run, ToolCalled)] == [("stock_level", WASHERS)]
    assert [e.text for e in of_type(run, ToolReturned)] == ["87"]
    assert ask(thrice).wait().cached_from is None
    assert calls == ["washers"] * 2


def test_an_external_call_needs_its_own_approval(thrice, calls, model_calls):
    model_calls("stock_level", WASHERS, answer="87")
    finished = thrice.run(QUESTION, yes=True).wait()
    assert (finished.status, "--allow stock_level" in finished.answer) == ("failed", True)
    assert calls == []
    run = thrice.ask(QUESTION, attended=True)
    for event in run:
        if isinstance(event, InputRequested):
            run.reply(event.request_id, True)
    assert (run.wait().answer, calls) == ("87", ["washers"])


def test_bad_arguments_and_errors_go_back_to_the_model(thrice, calls, model_calls, ollama):
    model_calls("stock_level", {"thing": 1}, {"item": "washer"}, WASHERS, answer="87")
    assert ask(thrice).wait().answer == "87"
    assert calls == ["washer", "washers"]
    assert "Bad arguments" in shown(ollama.requests[2])
    assert "KeyError: 'washer'" in shown(ollama.requests[3])


@pytest.mark.parametrize("reply", ["stock_level(washers)", {"item": "nuts"}, [1]])
def test_repairs_are_bounded(thrice, calls, model_calls, ollama, reply):
    model_calls("stock_level", reply)
    finished = ask(thrice).wait()
    assert (finished.status, "gave no result" in finished.answer) == ("failed", True)
    assert len(ollama.requests) <= 4
    assert len(calls) <= 1


@pytest.mark.parametrize("answer", ["There are 95.", "I cannot know that."])
def test_a_garbled_answer_gives_way_to_the_result_with_no_second_call(
    thrice, calls, model_calls, answer
):
    model_calls("stock_level", WASHERS, {"item": "nuts"}, answer=answer)
    assert (ask(thrice).wait().answer, calls) == ("87", ["washers"])


def test_a_call_that_timed_out_is_not_tried_again(thrice, model_calls):
    made = []

    @tool(seconds=0.1)
    def stock_level(item: str, context: ToolContext) -> None:
        made.append(item)
        context.stop.wait(60)

    thrice.tools.add(stock_level)
    model_calls("stock_level", WASHERS, {"item": "nuts"})
    assert MAY_HAVE_ACTED in ask(thrice).wait().answer
    assert made == ["washers"]


def test_stop_ends_a_run_during_a_slow_tool(thrice, model_calls):
    began, release = threading.Event(), threading.Event()

    def stock_level() -> None:
        began.set()
        release.wait(600)

    thrice.tools.add(stock_level)
    model_calls("stock_level")
    run = ask(thrice)
    assert began.wait(30)
    run.stop()
    assert run.wait().status == "stopped"
    release.set()


def test_a_result_can_go_into_a_file(thrice, calls, model_calls, tmp_path):
    model_calls("stock_level", WASHERS, answer="87 washers")
    goal = "Save the stock level of washers in stock.txt"
    assert thrice.run(goal, tmp_path, allow=["stock_level"], yes=True).wait().changes == "applied"
    assert (tmp_path / "stock.txt").read_text() == "87 washers\n"


def test_a_scratch_tool_works_on_the_copy(thrice, model_calls, tmp_path):
    @tool(effect="scratch")
    def shout(path: str, context: ToolContext) -> None:
        """Put a file into capitals."""
        (context.folder / path).write_text((context.folder / path).read_text().upper())

    thrice.tools.add(shout)
    model_calls("shout", {"path": "a.txt"})
    run = thrice.run("Put a.txt into capitals", fill(tmp_path, {"a.txt": "hi\n"}))
    assert (run.wait().changes, (tmp_path / "a.txt").read_text()) == ("pending", "hi\n")
    assert thrice.changes(run.id)[0].after == b"HI\n"


def test_hooks_refuse_and_transform(thrice, calls, model_calls):
    thrice.tools.before_call(lambda call: call.arguments["item"] != "gold" or "Not gold.")
    thrice.tools.after_call(lambda call, result: f"{result.text} boxes")
    model_calls("stock_level", {"item": "gold"}, WASHERS, answer="87 boxes")
    run = ask(thrice)
    assert [e.text for e in of_type(run, ToolReturned)] == ["87 boxes"]
    assert any("Not gold." in step.output for step in of_type(run, StepFinished))
    thrice.tools.before_call(lambda call: 1 / 0)
    assert (ask(thrice).wait().status, calls) == ("failed", ["washers"])


@pytest.mark.parametrize("goal", ["Tell me a joke", "Is the stock in notes.txt old?"])
def test_a_goal_that_no_tool_suits_gets_the_usual_prompts(
    thrice, model_calls, ollama, tmp_path, goal
):
    model_calls("none")
    fill(tmp_path, {"notes.txt": "stock: old"})
    thrice.ask(goal, tmp_path, memory=False).wait()
    before, ollama.requests = ollama.requests, []
    thrice.tools.add(*(each for each in many_tools() if each.name in ("stock_level", "bin_day")))
    thrice.ask(goal, tmp_path, memory=False, cache=False).wait()
    assert [body for body in ollama.requests if "none" not in str(body.get("format"))] == before
    assert "notes.txt" not in goal or len(ollama.requests) == len(before)


def test_tools_that_are_off_or_not_the_agents_are_not_offered(thrice, calls, model_calls, tmp_path):
    model_calls("stock_level", WASHERS)
    reader = {"name": "reader", "tools": ["read_file"]}
    thrice.agents.run(thrice.agents.load(reader), QUESTION, allow=["stock_level"]).wait()
    writing = thrice.agents.run(thrice.agents.load(reader), "Create poem.txt", tmp_path).wait()
    assert (writing.status, writing.changes) == ("failed", "none")
    thrice.tools.disable("stock_level")
    ask(thrice).wait()
    assert calls == []


def test_of_fifty_tools_few_enter_a_small_models_prompt(thrice, model_calls, ollama):
    thrice.tools.add(*many_tools())
    model_calls("flight_status", {"flight": "SK402"}, answer="731")
    assert thrice.ask("Is flight SK402 on time today?").wait().answer == "731"
    assert sum(each.name in shown(ollama.requests[0]) for each in many_tools()) <= 4
    assert max(estimate_tokens(shown(body)) for body in ollama.requests) < 350


@pytest.mark.parametrize("native", [True, False])
def test_the_overhead_of_steps_has_a_ceiling(thrice, strong, ollama, tmp_path, native):
    """Every kind of tool at once, and wordy ones, leave half of a 4,096-token window."""
    thrice.configure(strategy="steps", web=True)
    thrice.tools.add(*many_tools())
    for number in range(6):
        wordy = "Tell the flight status. " * 500
        thrice.tools.add(Tool(lambda: 1, name=f"flight_{number}", description=wordy))
    ollama.model.capabilities = ("completion", "tools") if native else ("completion",)
    ollama.say(*([] if native else ['"finish"']), "Yes.")
    run = thrice.run("Is flight SK402 on time?", tmp_path, attended=True, quick=True, work="find")
    assert run.wait().answer == "Yes."
    first = ollama.requests[0]
    names = offered(first) if native else first["format"]["enum"]
    assert {"ask_user", "search_web", "append_file", "add_memory"} <= set(names)
    assert 1 <= sum(name.startswith("flight_") for name in names) <= 4
    assert len(names) <= 26
    assert (len(shown(first)) + len(json.dumps(first.get("tools", "")))) / 4 < 2048


def test_a_long_result_is_cut_to_what_matters_and_the_goal_stays(thrice, model_calls, ollama):
    def stock_level() -> str:
        rows = [f"part{number} has none left." for number in range(300)]
        return "\n".join([*rows[:150], "washers: 87", *rows[150:]])

    thrice.tools.add(stock_level)
    thrice.configure(context_tokens=1024)
    model_calls("stock_level", answer="87")
    run = ask(thrice)
    last = ollama.requests[-1] if run.wait().answer == "87" else None
    assert ("washers: 87" in shown(last), QUESTION in shown(last)) == (True, True)
    assert (last["truncate"], last["shift"]) == (False, False)
    assert any("only a part" in step.summary for step in of_type(run, StepFinished))


@pytest.mark.parametrize(
    "raw",
    [
        '<tool_call>\n{"name": "list_files", "arguments": {}}\n</tool_call>',
        "<function=list_files>\n</function>",
        "```python\nlist_files()\n```",
    ],
)
def test_a_call_written_as_text_is_asked_for_again_under_a_schema(
    thrice, strong, ollama, tmp_path, raw
):
    thrice.configure(strategy="steps")
    ollama.say(raw, '"list_files"', {}, '"finish"', "Only a.txt.")
    run = thrice.ask("What is here?", fill(tmp_path, {"a.txt": "a"}), quick=True, work="find")
    assert run.wait().answer == "Only a.txt."
    assert ("List files", "a.txt") in [(s.summary, s.output) for s in of_type(run, StepFinished)]


def test_a_strong_model_takes_steps_with_a_tool_and_no_folder(thrice, calls, strong, ollama):
    ollama.say('"stock_level"', call("stock_level", **WASHERS), "87 of them.")
    assert ask(thrice, quick=True).wait().answer == "87 of them."
    assert "read_file" not in offered(ollama.requests[-1])
    assert "ask_user" not in offered(ollama.requests[-1])


def test_steps_hear_answers_refusals_and_messages(thrice, strong, ollama, tmp_path):
    fill(tmp_path, {"t.csv": "a;b\n1;x\n", "log.txt": "one"})
    thrice.configure(strategy="steps")
    ollama.say(call("read_table", path="t.csv"), call("ask_user", question="Which?"))
    ollama.say(call("delete_file", path="log.txt"), call("append_file", path="log.txt", text="two"))
    ollama.say("Done.")
    run = thrice.run("Update log.txt", tmp_path, attended=True, approval="each_step", work="edit")
    replies = iter([(True, "The log."), (False, "Append to it."), (True, "")])
    for event in run:
        if isinstance(event, InputRequested):
            if event.kind == "question":
                run.say("Be brief.")
            run.reply(event.request_id, *next(replies))
    last = shown(ollama.requests[-1])
    for heard in ("a (integer), b (text)", "The log.", "Be brief.", "Append to it."):
        assert heard in last
    assert [change.after for change in thrice.changes(run.id)] == [b"one\ntwo"]


def test_memory_changes_wait_for_the_user(thrice, strong, ollama):
    thrice.configure(strategy="steps")
    old, gone = (r.entry for r in thrice.memorize(["The boiler is blue.", "The gate is locked."]))
    hidden = thrice.memorize("A secret.", "other").entry
    ollama.say(call("search_memory", query="boiler"), call("add_memory", text="The shed is green."))
    ollama.say(call("change_memory", id=old.id, text="The boiler is red."))
    ollama.say(call("delete_memory", id=gone.id), call("delete_memory", id=hidden.id), "Proposed.")
    run = thrice.run("Tidy my notes", quick=True, work="reply")
    assert run.wait().answer == "Proposed."
    assert f"{old.id}: The boiler is blue." in shown(ollama.requests[-1])

    def known():
        return sorted(entry.text for entry in thrice.recall("boiler gate shed"))

    assert known() == ["The boiler is blue.", "The gate is locked."]
    proposals = thrice.tools.proposals.list()
    assert [each.action for each in proposals] == ["add", "change", "delete"]
    for each in proposals:
        thrice.tools.proposals.accept(each.id)
    assert known() == ["The boiler is red.", "The shed is green."]
    assert thrice.tools.proposals.list() == []


def test_a_program_supplies_its_own_memory(ollama):
    class Wiki:
        def search(self, query, namespace, limit):
            return ["The gate code is 4417."] if "gate" in query else []

    ollama.responder = replying("find", "4417")
    with Thrice(memory=Wiki()) as thrice:
        assert thrice.ask("What is the gate code?", work="find").wait().answer == "4417"
        assert "The gate code is 4417." in shown(ollama.requests[-1])
        assert [entry.text for entry in thrice.recall("gate")] == ["The gate code is 4417."]
        assert "fact" not in [entry.kind for entry in thrice.memory.entries()]


def test_only_the_latest_texts_of_a_programs_memory_are_kept(monkeypatch):
    class Echo:
        def search(self, query, namespace, limit):
            return [query]

    monkeypatch.setattr("thrice.tools.outside_memory._MOST_KEPT", 2)
    with Thrice(memory=Echo()) as thrice:
        found = [thrice.recall(word)[0] for word in ("one", "two", "three")]
        assert [thrice.memory.get(entry.id) for entry in found] == [None, *found[1:]]
