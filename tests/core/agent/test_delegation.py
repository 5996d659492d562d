import pytest

from tests.runs import of_type, shown
from tests.scripted_ollama import Scripted
from thrice.agents.agent import Agent
from thrice.events import AttemptStarted, InputRequested, StepFinished

WRITE = ("write_file", {"path": "poem.txt", "text": "Rain falls softly.\n"})


def calls(name, arguments):
    return Scripted(tool_calls=[(name, arguments)])


def hands_to(agent, goal="Save a poem on rain"):
    return calls("delegate", {"agent": agent, "goal": goal})


def offered(body):
    return {tool["function"]["name"] for tool in body.get("tools", ())}


@pytest.fixture
def lead(thrice, ollama, folder):
    """Starts a run of an agent with these tools, on a model that steers its own steps."""
    ollama.model.capabilities = ("completion", "tools")
    thrice.configure(strategy="steps")
    thrice.agents.save(Agent(name="Poet", role="You write verse.", constraints=["Never rhyme."]))

    def start(tools=None, **options):
        agent = Agent(name="Lead", constraints=["Write in English."], tools=tools)
        options |= {"critique": False, "memory": False, "work": "write"}
        return thrice.agents.run(agent, "Get a poem written", folder(), **options)

    return start


def test_the_other_agent_works_on_the_same_copy_and_is_counted(lead, ollama):
    ollama.say(hands_to("Poet"), calls(*WRITE), "Written.", "All done.")
    finished = (run := lead()).wait()
    assert (finished.files, finished.usage.calls) == (("poem.txt",), 4)
    told = shown(ollama.requests[1])
    assert all(text in told for text in ("You write verse.", "Never rhyme.", "Write in English."))
    assert "Created poem.txt." in shown(ollama.requests[3])
    assert len(of_type(run, AttemptStarted)) == 1
    assert any(step.summary.startswith("Poet: Write") for step in of_type(run, StepFinished))


def test_it_has_no_tool_that_the_delegator_lacks(lead, ollama):
    ollama.say(hands_to("Poet", "Think of a poem"), calls(*WRITE))
    ollama.responder = lambda _: "I could not write."
    assert lead(["delegate", "read_file"]).wait().changes == "none"
    assert "read_file" in offered(ollama.requests[1])
    assert offered(ollama.requests[1]) <= offered(ollama.requests[0])


def test_its_steps_need_the_same_approval(lead, ollama):
    ollama.say(hands_to("Poet"), calls(*WRITE), "Written.", "All done.")
    run, asked = lead(approval="each_step", attended=True), []
    for event in run:
        if isinstance(event, InputRequested):
            asked.append(f"{event.text} {event.detail}")
            run.reply(event.request_id, True)
    assert any("Rain falls softly." in request for request in asked)
    assert run.wait().files == ("poem.txt",)


def test_delegation_ends_two_levels_down(thrice, lead, ollama):
    thrice.agents.save(Agent(name="Scribe"))
    ollama.say(hands_to("Poet"), hands_to("Scribe"), calls(*WRITE))
    ollama.responder = lambda _: "Done."
    assert lead().wait().files == ("poem.txt",)
    assert ["delegate" in offered(body) for body in ollama.requests[:3]] == [True, True, False]


def test_it_gets_half_of_the_budget_and_a_failure_leaves_nothing(thrice, lead, ollama):
    thrice.configure(max_output_tokens=600)
    wordy = Scripted(" ".join(f"w{n}" for n in range(320)), tool_calls=[WRITE])
    ollama.say(hands_to("Poet"), wordy)
    ollama.responder = lambda _: "The poet ran out of words."
    assert lead().wait().changes == "none"
    assert ollama.requests[1]["options"]["num_predict"] <= 300
    assert "Poet could not do it" in shown(ollama.requests[2])


def test_a_wrong_name_is_a_result_that_the_model_can_act_on(lead, ollama):
    ollama.say(hands_to("Nobody"), calls(*WRITE), "Done.")
    assert lead().wait().files == ("poem.txt",)
    assert "Choose from: Code reviewer" in shown(ollama.requests[1])
