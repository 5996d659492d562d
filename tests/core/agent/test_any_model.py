"""Nothing depends on a prefill, on one kind of fence, or on a reply that fits in one go."""

import pytest

from tests.folders import needs_posix
from tests.responders import computed
from tests.runs import BUGGY, CHECK, RIGHT, fenced, findings, of_type, shown
from tests.scripted_ollama import Scripted
from thrice.events import AttemptStarted

SPENDING = {"bank.csv": "day,kind,amount\n2026-03-02,food,4\n2026-03-09,food,5\n2026-04-01,bus,2\n"}
MARCH = " kind, sum(amount) FROM bank WHERE day LIKE '%-03-%' GROUP BY kind"


@pytest.mark.parametrize("prefill", [False, True])
def test_a_prefill_only_saves_tokens(thrice, folder, ollama, model_says, prefill):
    def reply(body):
        begun = body["messages"][-1]
        whole = f"```sql\nSELECT{MARCH}"
        return whole.removeprefix(begun["content"]) if begun["role"] == "assistant" else whole

    ollama.prefill = prefill
    model_says("calculate", reply)
    question = "What did I spend on each kind of thing in March?"
    answer = thrice.ask(question, folder(SPENDING), work="calculate", quick=True).wait().answer
    assert ("food" in answer, "9" in answer, "bus" in answer) == (True, True, False)
    assert (ollama.requests[0]["messages"][-1]["role"] == "assistant") is prefill


def test_a_reply_that_is_no_query_costs_one_attempt_only(thrice, folder, model_says):
    model_says("calculate", "write", fenced(f"SELECT{MARCH}", "sql"))
    run = thrice.ask("What did I spend in March?", folder(SPENDING), work="calculate", quick=True)
    assert (findings(run), "9" in run.wait().answer) == ([["Script runs"], []], True)


def test_a_second_opinion_is_never_the_same_request(thrice, ollama, model_says):
    model_says("calculate", computed("6 * 7"))
    thrice.ask("What is six times seven?", work="calculate").wait()
    cold = [shown(body) for body in ollama.requests if not body["options"]["temperature"]]
    seeds = [body["options"]["seed"] for body in ollama.requests]
    assert (len(set(cold)), len(set(seeds))) == (len(cold), len(seeds))
    assert len(seeds) > 1


def test_starting_afresh_shows_the_function_but_not_its_body(thrice, folder, ollama, model_says):
    anew = "def area(w, h):\n    size = w * h\n    return size\n"  # no one line of it is enough
    model_says("edit", lambda body: fenced(BUGGY["shapes.py"] if "w + h" in shown(body) else anew))
    run = thrice.run("Fix area in shapes.py", folder(BUGGY), check=CHECK, work="edit")
    assert run.wait().status == "verified"
    assert of_type(run, AttemptStarted)[-1].approach == "Start afresh"
    assert "def area(w, h):" in shown(ollama.requests[-1])


@pytest.mark.parametrize("work", ["write", "edit"])
def test_a_readme_without_a_fence_around_it_stays_whole(thrice, folder, model_says, work):
    readme = "# Till\n\nInstall it:\n\n```sh\nmake install\n```\n\nThen open the drawer.\n"
    model_says(work, readme)
    project = folder({"README.md": "# Till\n"} if work == "edit" else {})
    thrice.run("Say how to install it in README.md", project, work=work, yes=True).wait()
    assert (project / "README.md").read_text() == readme


@needs_posix
def test_a_block_of_bash_is_run_as_bash(thrice, folder, model_says):
    if not thrice.sandbox.confined:
        pytest.skip("a command needs a sandbox")
    model_says("process", fenced("mkdir old && mv a.log old/", "bash"))
    run = thrice.run("Put the logs away", folder({"a.log": "x"}), work="process", critique=False)
    assert run.wait().status == "unverified"
    assert list(thrice.changes(run.id).moves) == [("a.log", "old/a.log")]


def test_a_model_that_cannot_stop_thinking_still_answers(thrice, ollama, model_says):
    model_says("reply", "Good morning.")
    usual = ollama.responder

    def respond(body):
        if body["options"]["num_predict"] < 100:
            return Scripted(thinking="Let me see.", ending="length")
        return Scripted(usual(body), thinking="Let me see.")

    ollama.responder, ollama.model.capabilities = respond, ("completion", "thinking")
    assert thrice.ask("Bore da", quick=True).wait().answer == "Good morning."


def test_code_is_written_without_a_models_own_penalties(thrice, folder, ollama, model_says):
    model_says("edit", fenced(RIGHT))
    thrice.run("Fix shapes.py", folder(BUGGY), check=CHECK, work="edit").wait()
    options = ollama.requests[-1]["options"]
    assert (options["presence_penalty"], options["repeat_penalty"]) == (0, 1)


@pytest.mark.parametrize("prefill", [False, True])
def test_a_reply_that_is_cut_off_is_continued(thrice, ollama, model_says, prefill):
    ollama.prefill = prefill
    model_says("reply", Scripted("The tide comes in,", ending="length"), " and goes out.")
    run = thrice.ask("Describe the sea.", work="reply")
    assert (run.wait().answer, findings(run)) == ("The tide comes in, and goes out.", [[]])
    assert "The tide comes in," in shown(ollama.requests[-1])


def test_a_file_that_never_comes_to_its_end_is_not_offered(thrice, folder, model_says):
    model_says("write", lambda body: Scripted(f"Part {len(shown(body))}. ", ending="length"))
    run = thrice.run("Write a saga into saga.txt", folder(), work="write", critique=False)
    assert (run.wait().changes, findings(run)) == ("none", [["The reply is usable"]])
