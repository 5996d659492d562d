import threading

import pytest

from tests.runs import shown
from tests.scripted_ollama import Scripted
from thrice.errors import BadReply, InputError, PromptTooLong, Stopped
from thrice.stopping import StopSignal
from thrice.text import estimate_tokens
from thrice.thinking import Thinker

FACTS = ["All servers in rack B run Debian.", "Lunch is at noon.", "Kestrel is a server in rack B."]
OPERATIONS = {
    "refine": lambda t, **o: t.refine("the kestrel is down", "Be polite.", **o),
    "abstract": lambda t, **o: t.abstract(["the kestrel is down"], **o),
    "infer": lambda t, **o: t.infer(["the kestrel is down"], **o),
    "summarize": lambda t, **o: t.summarize("the kestrel is down. " * 9, 20, **o),
    "condition": lambda t, **o: t.condition("Is the kestrel down?", **o),
    "select": lambda t, **o: t.select("Is the kestrel down?", ["up", "down"], **o),
    "deduce": lambda t, **o: t.deduce("the kestrel is down", **o),
}
each_operation = pytest.mark.parametrize("operation", OPERATIONS.values(), ids=OPERATIONS)


def outline(step):
    return [(each.text, outline(each)) if each.steps else each.text for each in step.steps]


@each_operation
def test_bad_replies_are_sampled_afresh_and_then_raise(thrice, ollama, operation):
    ollama.responder = lambda _: ""
    with pytest.raises(BadReply, match="did not answer with"):
        operation(thrice)
    seeds = [body["options"]["seed"] for body in ollama.requests]
    assert seeds in ([0, 1], [0, 1, 2])


@each_operation
def test_memory_is_shown_only_on_request(thrice, ollama, operation):
    thrice.memorize("When the kestrel is down, page Ines.")
    thrice.configure(recall_threshold=0.1)
    ollama.responder = lambda _: ""
    for memory in (False, True):
        with pytest.raises(BadReply):
            operation(thrice, memory=memory)
        assert ("page Ines" in shown(ollama.requests[-1])) == memory


@each_operation
def test_stop_ends_the_call(thrice, ollama, operation):
    ollama.say(Scripted(ending="hang"))
    stop = StopSignal()
    threading.Thread(target=lambda: ollama.hanging.wait(10) and stop.set()).start()
    with pytest.raises(Stopped):
        operation(thrice, stop=stop)
    assert len(ollama.requests) == 1


@pytest.mark.parametrize(
    "call",
    [
        lambda t: t.refine(" "),
        lambda t: t.refine("text", rounds=0),
        lambda t: t.abstract([]),
        lambda t: t.infer([" "]),
        lambda t: t.summarize("text", 0),
        lambda t: t.condition(""),
        lambda t: t.condition("Why?", memroy=True),
        lambda t: t.select("Which?", []),
        lambda t: t.deduce("Move house", depth=0),
    ],
)
def test_bad_input_costs_no_call(thrice, ollama, call):
    with pytest.raises(InputError):
        call(thrice)
    assert not ollama.requests


def test_any_model_can_think_in_the_background(thrice, ollama):
    requests, replies = [], []

    class Watched:
        name, info = thrice.model.name, thrice.model.info

        def chat(self, request, stop, on_text):
            requests.append(request)
            return thrice.model.chat(request, stop, on_text)

    ollama.say('"maybe"', '"no"')
    assert Thinker(Watched()).condition("Rain?", background=True, on_reply=replies.append) is False
    assert [request.background for request in requests] == [True, True]
    assert [reply.text for reply in replies] == ['"maybe"', '"no"']


def test_select_returns_a_choice_as_it_was_given(thrice, ollama):
    ollama.say('"b \\"2\\""')
    assert thrice.select("Which?", ["a", 'b "2"', "a"]) == 'b "2"'
    assert ollama.requests[0]["format"]["enum"] == ["a", 'b "2"']
    assert thrice.select("Which?", ["only"]) == "only"
    assert len(ollama.requests) == 1


def test_refine_acts_on_findings_that_quote_the_text(thrice, ollama):
    real = {"quote": "in  order to", "problem": "Wordy."}
    invented = {"quote": "never written", "problem": "Vague."}
    ollama.say({"findings": [real, invented]}, 'Here is the text:\n"Run to win."', {"findings": []})
    refined = thrice.refine("Run in order to win.")
    assert refined.text == "Run to win."
    (revision,) = refined.history
    assert [(c.source, c.quote) for c in revision.critiques] == [("clarity", "in order to")]
    assert "Wordy." in shown(ollama.requests[1])


def test_refine_goes_on_until_the_check_passes(thrice, ollama):
    ollama.say("Hello there.", "Hello. Regards")
    refined = thrice.refine("hi", check=lambda text: None if "Regards" in text else "Sign it.")
    assert (refined.text, refined.problem, len(refined.history)) == ("Hello. Regards", None, 2)


def test_refine_never_trades_a_passing_text_for_a_failing_one(thrice, ollama):
    ollama.responder = lambda _: "Hello."
    refined = thrice.refine(
        "hi. Regards",
        "Be formal.",
        check=lambda t: None if "Regards" in t else "Sign it.",
        rounds=2,
    )
    assert refined.text == "hi. Regards"
    assert [revision.kept for revision in refined.history] == [False, False]


def test_refine_refuses_a_text_that_it_could_not_write_out(thrice):
    with pytest.raises(PromptTooLong):
        thrice.refine("word " * 3000, "Shorten it.")


def test_abstract_takes_no_copy_of_an_example_for_a_rule(thrice, ollama):
    ollama.say(
        "- Tea costs 3 EUR", "Rules:\n1. **Give prices in euros.**\n2. Give the price in euros"
    )
    assert thrice.abstract(["Tea costs 3 EUR.", "Cake costs 4 EUR."]) == ["Give prices in euros."]


def test_abstract_reads_more_examples_than_fit_one_prompt(thrice, ollama):
    ollama.responder = lambda _: "- Number the parcels."
    examples = [f"Parcel {n} was sent on without a label." for n in range(400)]
    assert thrice.abstract(examples) == ["Number the parcels."]
    assert all(example in "".join(map(shown, ollama.requests)) for example in examples)


def test_infer_keeps_only_new_facts_with_real_premises(thrice, ollama):
    ollama.say(
        "From 2: Lunch is at noon.\nFrom 1 and 9: Debian is old.\nFrom 2: Penguins cannot fly.\n"
        "From 1 and 3: Kestrel runs Debian."
    )
    (found,) = thrice.infer(FACTS)
    assert (found.text, found.premises) == ("Kestrel runs Debian.", (FACTS[0], FACTS[2]))
    ollama.say("Nothing follows.")
    assert thrice.infer(FACTS) == []


def test_summarize_reads_all_of_a_long_text_and_keeps_to_the_budget(thrice, ollama):
    ollama.responder = lambda _: "The model rambles on. " * 60
    text = "\n\n".join(f"Paragraph {n} is about matter {n}." for n in range(1500))
    summary = thrice.summarize(text, 50)
    assert 0 < estimate_tokens(summary) <= 50
    assert summary.endswith("on.")
    read = "".join(map(shown, ollama.requests))
    assert all(f"Paragraph {n} is" in read for n in range(1500))


def test_a_text_that_fits_is_its_own_summary(thrice):
    assert thrice.summarize("Short enough.", 50) == "Short enough."


def test_deduce_drops_repeats_and_leaves_concrete_steps_whole(thrice, ollama):
    ollama.say(
        "1. Open a text editor.\n2. Sort guests.csv by name.\n3. Arrange the music.\n"
        "4. Arrange music.\n5. Plan the wedding.\n6. Order flowers.",
        "1. Book a band.\n2. Sort guests.csv by name.\n3. Write songs.txt.",
        "1. Order the flowers.",
        "1. Compare three bands.\n2. Sign the contract.",
    )
    assert outline(thrice.deduce("Plan the wedding")) == [
        "Sort guests.csv by name.",
        (
            "Arrange the music.",
            [("Book a band.", ["Compare three bands.", "Sign the contract."]), "Write songs.txt."],
        ),
        "Order flowers.",
    ]
    assert len(ollama.requests) == 4


def test_deduce_splits_no_plain_action_and_keeps_parts_to_their_own_step(thrice, ollama):
    ollama.say(
        "1. Count the guests.\n2. Arrange the seating.\n3. Write a card for each table.",
        "1. Count the chairs.\n2. Sort the guests by family.\n3. Write the cards.",
    )
    assert outline(thrice.deduce("Plan the dinner")) == [
        "Count the guests.",
        ("Arrange the seating.", ["Count the chairs.", "Sort the guests by family."]),
        "Write a card for each table.",
    ]
    assert len(ollama.requests) == 2


def test_a_goal_that_is_one_step_is_a_plan_of_one_step(thrice, ollama):
    ollama.say("1. Open the file.\n2. Sort guests.csv.\n3. Save the file.")
    assert outline(thrice.deduce("Sort guests.csv")) == ["Sort guests.csv."]


def test_deduce_keeps_to_its_calls(thrice, ollama):
    ollama.responder = lambda _: "\n".join(
        f"{n}. Paint wall {len(ollama.requests)}{n}" for n in range(1, 9)
    )
    root = thrice.deduce("Renovate the house", calls=3)
    assert len(ollama.requests) == 3
    assert [len(step.steps) for step in root.steps] == [3, 3, 0, 0, 0, 0]


def test_a_key_among_the_choices_stays_at_home(thrice, ollama):
    thrice.tools.keys.set("SHOP", "very-secret-1", "file")
    ollama.say('"Use [key SHOP]"')
    assert thrice.select("Which?", ["Use very-secret-1", "Ask"]) == "Use very-secret-1"
    assert "very-secret-1" not in str(ollama.requests)
