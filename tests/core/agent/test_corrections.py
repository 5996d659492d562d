import json

import pytest
from typer.testing import CliRunner

from tests.fake_embedder import FakeEmbedder
from tests.runs import fenced, findings, of_type, shown
from thrice import Thrice
from thrice.agent.execution.request import Persona, Replay
from thrice.agent.learning.rules import checks_of
from thrice.cli import app
from thrice.errors import InputError
from thrice.events import AttemptJudged, FeedbackGiven
from thrice.memory.entries import occasions

FIRST, LATER = "Write a notice that the lift is broken.", "Draft a notice about the bins."
RULE = "End with 'The Caretaker'."


def teach(thrice, text=RULE, scope="project", question=FIRST, accept=True, **options):
    made = thrice.correct(
        thrice.ask(question, **options).wait().run_id, text, scope, accept_checks=accept
    )
    made.run.wait()
    return made


def told(thrice, ollama, question, **options):
    thrice.ask(question, cache=False, critique=False, **options).wait()
    return shown(ollama.requests[-1])


def test_a_rule_is_used_after_a_restart_on_its_topic_only(thrice, ollama, model_says):
    model_says("reply", "No lift today.", "No lift today.\nThe Caretaker")
    made = teach(thrice)
    assert made.run.wait().answer.endswith("The Caretaker")
    assert (made.rule.text, occasions(made.rule)) == (RULE, [FIRST])
    assert list(made.checks) == list(checks_of(made.rule)) == ['Ends with "The Caretaker"']
    (given,) = of_type(thrice.events(made.rule.source.run_id), FeedbackGiven)
    assert (given.memory_id, given.redone_as) == (made.rule.id, made.run.id)

    with Thrice(embedder=FakeEmbedder()) as again:
        assert told(again, ollama, LATER).endswith(f"- {RULE}")
        assert RULE not in told(again, ollama, "What does a caretaker earn at the end?")
        again.forget(made.rule.id)
        assert RULE not in told(again, ollama, LATER)
        assert "Caretaker" not in "".join(e.model_dump_json() for e in again.events(made.run.id))


def test_a_slip_gets_a_round_and_then_code_adds_the_fixed_words(thrice, ollama, model_says):
    model_says("reply", "No lift today.")

    made = teach(thrice)

    assert findings(made.run) == [['Ends with "The Caretaker"'], []]
    assert of_type(made.run, AttemptJudged)[1].results[-1].source == "rule"
    assert of_type(made.run, AttemptJudged)[0].results[-1].happened in shown(ollama.requests[-1])
    assert made.run.wait().answer == "No lift today.\n\nThe Caretaker"


def test_a_check_that_cannot_be_met_leaves_a_doubt_and_no_failure(thrice, model_says):
    model_says("reply", "The lift is broken.")

    finished = teach(thrice, "Never say 'lift'.").run.wait()

    assert (finished.status, finished.answer) == ("unverified", "The lift is broken.")
    assert finished.doubts == ('Not met: Does not contain "lift".',)


def test_a_check_binds_only_while_it_is_accepted(thrice, model_says):
    model_says("reply", "No lift today.")

    def answer():
        return thrice.ask(LATER).wait().answer

    made = teach(thrice, accept=False)
    assert (findings(made.run), answer()) == ([[]], "No lift today.")
    thrice.decide_checks(made.rule.id, True)
    assert answer().endswith("The Caretaker")
    thrice.memory.edit(made.rule.id, "End with 'The Porter'.")
    assert answer() == "No lift today."


def test_no_correction_retires_another_unasked(thrice, ollama, model_says):
    model_says("reply", "Soon.")
    rules = ["Use British spelling.", "Mention the French office.", "Now use French instead."]
    for rule in rules:
        teach(thrice, rule)

    assert told(thrice, ollama, FIRST).endswith("\n".join(f"- {rule}" for rule in rules))


def test_a_rule_brings_the_later_one_that_may_replace_it(thrice, ollama, model_says):
    model_says("reply", "Soon.")
    teach(thrice, "End each notice with 'The Caretaker'.")
    later = teach(thrice, "The lift firm says to end with 'The Office'.")

    assert later.conflicts
    assert told(thrice, ollama, LATER).endswith(later.rule.text)


def test_a_rule_holds_wherever_those_that_it_replaced_did(thrice, ollama, model_says):
    model_says("reply", "Soon.")
    question = "Could our notice warn tenants that lift, boiler and intercom stay broken till May?"
    for rule in ("End notices with 'Ann'.", "Now end with 'Bo'.", "Now end with 'Cy'."):
        for conflict in teach(thrice, rule, question=question).conflicts:
            thrice.memory.resolve(conflict.id, "newer")

    assert told(thrice, ollama, LATER).endswith(":\n- Now end with 'Cy'.")


def test_reciting_a_rule_is_a_slip(thrice, model_says):
    model_says("reply", "No lift.", "Be kind to the older tenants.", "Sorry, dear all: no lift.")

    made = teach(thrice, "Be kind to the older tenants.")

    assert findings(made.run) == [["Follows the rule"], []]


def test_scopes(thrice, ollama, model_says):
    model_says("reply", "Done.")
    once = teach(thrice, "Be cheerful.", "once", namespace="a")
    assert once.rule is None
    assert "Be cheerful." in shown(ollama.requests[-1])
    teach(thrice, "Give sizes in inches.", "everywhere", namespace="a")
    [conflict] = teach(thrice, "Give sizes in metric.", namespace="b").conflicts
    thrice.memory.resolve(conflict.id, "newer")

    here, there = (told(thrice, ollama, LATER, namespace=name) for name in "ba")

    assert conflict.older.text == "Give sizes in inches."
    assert ("metric" in here, "inches" in here) == (True, False)
    assert ("metric" in there, "inches" in there, "cheerful" in there) == (False, True, False)


@pytest.mark.parametrize("scope", ["once", "project"])
def test_only_a_remark_for_once_is_shown_the_answer(thrice, ollama, model_says, scope):
    model_says("reply", "No lift today. Sorry.")

    teach(thrice, "Drop the last word.", scope)

    assert ("No lift today. Sorry." in shown(ollama.requests[-1])) == (scope == "once")


def test_a_convention_that_changes_is_followed_after_one_correction(thrice, ollama, model_says):
    model_says("reply", "Soon.")
    old, other = teach(thrice), teach(thrice, "Keep it under 30 words.")
    new = thrice.correct(other.run.id, "Sign off as 'House Office'.", accept_checks=True)

    assert new.run.wait().answer == "Soon.\n\nHouse Office"
    [conflict] = new.conflicts
    assert (conflict.older.id, conflict.older.state) == (old.rule.id, "active")
    thrice.memory.resolve(conflict.id, "newer")
    prompt = told(thrice, ollama, LATER)
    assert "Caretaker" not in prompt
    assert prompt.endswith("- Keep it under 30 words.\n- Sign off as 'House Office'.")


def test_a_rule_for_one_thing_survives_a_rule_for_its_neighbour(thrice, ollama, model_says):
    model_says("reply", "Soon.")
    teach(thrice, "End invoices with 'Due soon'.", question="Write the roof repair invoice.")

    made = teach(thrice, "End quotes with 'Valid today'.", question="Write the roof repair quote.")

    assert not made.conflicts
    prompt = told(thrice, ollama, "Write the roof cleaning invoice.")
    assert ("Due soon" in prompt, "Valid today" in prompt) == (True, False)


def test_a_style_given_in_chinese_holds_for_the_next_draft(thrice, folder, model_says):
    drafts = folder({"a.md": "咱们明天开个会。\n", "b.md": "咱们下周去春游。\n"})
    model_says("edit", fenced("咱们明天开会。", "markdown"), fenced("我们明天开会。", "markdown"))
    first = thrice.run("润色 a.md", drafts).wait()
    thrice.correct(first.run_id, "要正式，不要用“咱们”。", accept_checks=True).run.wait()
    assert thrice.journal.run(first.run_id).changes == "superseded"
    model_says("edit", fenced("咱们下周春游。", "markdown"), fenced("我们下周春游。", "markdown"))

    with Thrice(embedder=FakeEmbedder()) as again:
        run = again.run("请把 b.md 润色一下", drafts, yes=True)
        assert run.wait().answer == "已修改 b.md。"

    assert findings(run) == [['Does not contain "咱们"'], []]
    assert (drafts / "b.md").read_text(encoding="utf-8") == "我们下周春游。\n"


def test_an_answer_in_the_wrong_language_is_asked_for_again(thrice, ollama, model_says):
    model_says("reply", "The capital of France is Paris.", "巴黎。")

    assert thrice.ask("法国的首都是哪里？").wait().answer == "巴黎。"
    assert shown(ollama.requests[-1]).endswith("请用中文回答。")


def test_a_thumb_is_evidence_and_a_bad_result_leaves_the_cache(thrice, model_says):
    model_says("find", "Port 2202.")
    note = thrice.memorize("Our servers take ssh on port 2202.").entry
    question = "Which port do our servers take ssh on?"
    thrice.ask(question).wait()
    repeat = thrice.ask(question).wait()
    assert repeat.cached_from

    thrice.rate(repeat.run_id, True)
    assert thrice.memory.get(note.id).helped == 1
    thrice.rate(repeat.run_id, False)

    assert (thrice.memory.get(note.id).helped, thrice.memory.get(note.id).failed) == (0, 1)
    assert not thrice.ask(question).wait().cached_from


def test_a_replay_is_not_helped_by_its_own_correction(thrice, ollama, model_says):
    model_says("reply", "Soon.\nThe Caretaker")
    rule = teach(thrice).rule
    request = thrice._runner.request_of(rule.source.run_id)

    def replayed(**replay):
        changes = {"replay": Replay(**replay), "cache": False}
        changes["persona"] = Persona(name="x", role="You are a porter.", constraints=("Be calm.",))
        thrice._runner.start(request.model_copy(update=changes)).wait()
        return shown(ollama.requests[-1])

    assert RULE in replayed(of_run="other")
    assert RULE not in replayed(of_run="other", without=(rule.id,))
    assert RULE in replayed(of_run=rule.source.run_id, including=(rule.id,))
    own = replayed(of_run=rule.source.run_id)
    assert (RULE in own, "You are a porter." in own, "Be calm." in own) == (False, True, True)
    assert thrice.memory.get(rule.id).uses == 1


@pytest.mark.parametrize(("text", "scope"), [(" ", "project"), ("x" * 3000, "once"), ("x", "all")])
def test_a_bad_correction_changes_nothing(thrice, model_says, text, scope):
    model_says("reply", "Soon.")
    run_id = thrice.ask(FIRST).wait().run_id

    with pytest.raises(InputError):
        thrice.correct(run_id, text, scope)

    assert [run.id for run in thrice.runs()] == [run_id]
    assert not of_type(thrice.events(run_id), FeedbackGiven)


def test_correct_and_rate_on_the_command_line(thrice, model_says):
    model_says("reply", "Soon.")
    run_id = thrice.ask(FIRST).wait().run_id

    corrected = CliRunner().invoke(app, ["correct", run_id, RULE, "--accept-checks", "--json"])
    rated = CliRunner().invoke(app, ["rate", run_id, "down", "--json"])

    assert json.loads(corrected.stdout.splitlines()[-1])["answer"].endswith("The Caretaker")
    assert json.loads(rated.stdout)["kind"] == "down"
