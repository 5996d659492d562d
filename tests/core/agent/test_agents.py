import json

import pytest

from tests.fake_embedder import FakeEmbedder
from tests.folders import needs_links
from tests.runs import of_type, shown
from thrice import Thrice
from thrice.agents.agent import Agent
from thrice.agents.agents import MissingTools
from thrice.errors import InputError
from thrice.events import GoalStarted, RunStarted
from thrice.memory import Selection

POET = {"name": "Poet", "role": "You write verse.", "constraints": ["Never rhyme."]}


@pytest.fixture
def elsewhere(ollama, tmp_path):
    with Thrice(tmp_path / "elsewhere", embedder=FakeEmbedder()) as app:
        yield app


def asked(ollama):
    return "\n".join(map(shown, ollama.requests))


def test_the_shipped_agents_have_their_tools_and_can_be_edited_and_reset(thrice):
    agents = thrice.agents
    assert [agents.missing_tools(agent) for agent in agents.list()] == [[]] * 4
    writer = agents.get("writer")
    agents.save(writer.changed(role="You write haiku."))
    assert (agents.origin("Writer"), len(agents.list())) == ("edited", 4)
    agents.delete("WRITER")
    assert agents.get("Writer") == writer
    with pytest.raises(InputError, match="comes with Thrice"):
        agents.delete("Writer")


def test_renaming_replaces_no_other_agent(thrice):
    poet = thrice.agents.save(POET)
    with pytest.raises(InputError, match="There is an agent"):
        thrice.agents.save(poet.changed(name="data-helper"), in_place_of="Poet")
    thrice.agents.save(poet.changed(name="Bard"), in_place_of="Poet")
    assert [agent.name for agent in thrice.agents.list()][4:] == ["Bard"]


def test_a_run_has_the_agents_goals_words_model_and_namespace(thrice, ollama, model_says):
    ollama.models["other:latest"] = ollama.model
    model_says("reply", "Snow is quiet.")
    agent = Agent(**POET, goals="Tell me of snow", model="other", namespace="verse", mode="ask")
    run = thrice.agents.run(agent)
    assert run.wait().answer == "Snow is quiet."
    (started,) = of_type(run, RunStarted)
    assert (started.namespace, started.mode) == ("verse", "ask")
    assert all(body["model"].startswith("other") for body in ollama.requests)
    assert "You write verse." in asked(ollama)
    assert "Never rhyme." in asked(ollama)


def test_a_review_has_the_agents_role_and_constraints(thrice, folder, ollama, model_says):
    model_says("reply")
    reviewer = thrice.agents.get("Code reviewer")
    thrice.agents.run(reviewer, folder=folder({"a.py": "x = 1 / 0\n"}), quick=True).wait()
    assert all(text in shown(ollama.requests[0]) for text in (reviewer.role, *reviewer.constraints))


def test_an_agent_without_a_writing_tool_changes_nothing(thrice, folder, model_says):
    model_says("write", "Rain falls.")
    reader = Agent(name="Reader", tools=["read_file"])
    finished = thrice.agents.run(reader, "Write a poem to a.txt", folder()).wait()
    assert finished.changes == "none"


def test_agents_share_lessons_through_a_namespace(thrice, ollama, model_says):
    model_says("reply", "Ten euros.")
    thrice.configure(recall_threshold=0.1)
    thrice.memory.add(["The plot fee is paid in euros."], "garden", "lesson")
    for name, namespace in [("Stranger", "other"), ("Treasurer", "garden")]:
        agent = Agent(name=name, namespace=namespace, mode="ask")
        thrice.agents.run(agent, "How is the plot fee paid?").wait()
        assert ("paid in euros" in asked(ollama)) == (namespace == "garden")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("{", "not valid JSON"),
        ("[" * 100_000, "not valid JSON"),
        ("[]", "not an agent"),
        ("{}", "name"),
        ('{"name": "!"}', "letter"),
        ('{"name": "A", "version": 2}', "version 2"),
        ('{"name": "A", "goals": [3]}', "goals"),
        ('{"name": "A", "check": "touch x"}', "no field 'check'"),
        ('{"name": "A", "allow": ["send_mail"]}', "no field 'allow'"),
        ('{"name": "A", "memory": "all"}', "memory"),
    ],
    ids=range(10),
)
def test_a_bad_file_is_explained_and_saves_nothing(thrice, tmp_path, content, cause):
    (file := tmp_path / "agent.json").write_text(content)
    with pytest.raises(InputError, match=cause):
        thrice.agents.add(file)
    assert len(thrice.agents.list()) == 4


def test_a_template_may_be_in_utf_16(thrice, tmp_path):
    (file := tmp_path / "poet.json").write_text(json.dumps(POET), "utf-16")
    assert thrice.agents.add(file).agent == Agent(**POET)


def test_a_name_may_look_like_a_path(thrice):
    saved = thrice.agents.save(Agent(name="A/B tester"))
    assert thrice.agents.find("a/b tester") == saved
    with pytest.raises(InputError, match="does not exist"):
        thrice.agents.find("./writer")


def test_missing_tools_are_named_and_never_imported(thrice, tmp_path, monkeypatch):
    (tmp_path / "mailer.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.syspath_prepend(tmp_path)
    template = POET | {"tools": ["read_file", "mailer.send", "fax"]}
    with pytest.raises(MissingTools, match=r"installed: mailer\.send, fax\."):
        thrice.agents.load(template)
    assert thrice.agents.add(template).missing_tools == ("mailer.send", "fax")
    with pytest.raises(MissingTools):
        thrice.agents.run("Poet", "Write")
    assert not (tmp_path / "ran").exists()


def test_a_template_travels_without_memory(thrice, elsewhere, tmp_path):
    poet = thrice.agents.save(POET | {"namespace": "verse"})
    thrice.memorize("The editor is Ines.", "verse")
    template = thrice.agents.export("Poet", file := tmp_path / "poet.json")
    assert json.loads(file.read_text()) == template
    assert "Ines" not in file.read_text()
    assert elsewhere.agents.find(str(file)) == poet


@pytest.mark.parametrize("approved", [False, True])
def test_state_brings_its_own_memory_and_rules_wait_for_approval(thrice, elsewhere, approved):
    thrice.agents.save(POET | {"namespace": "verse"})
    thrice.memorize("The editor is Ines.", "verse")
    thrice.memory.add(["Write in lower case."], "verse", "rule")
    thrice.memorize("My bank is on Hill Street.")
    template = thrice.agents.export("Poet", with_state=True)
    for _ in range(2):
        elsewhere.agents.add(template, approve_rules=approved)
    assert {(e.text, e.state, e.namespace) for e in elsewhere.memory.entries()} == {
        ("The editor is Ines.", "active", "verse"),
        ("Write in lower case.", "active" if approved else "candidate", "verse"),
    }
    assert elsewhere.memory.count() == 2


def test_a_file_cannot_write_to_the_shared_memory(thrice, elsewhere):
    thrice.memorize("The editor is Ines.", "verse")
    template = thrice.agents.export(Agent(name="Poet", namespace="verse"), with_state=True)
    assert elsewhere.agents.load(template | {"namespace": "shared"}).namespace == "agent-poet"
    assert elsewhere.memory.count(Selection("shared")) == 0


def test_an_agent_carries_on_elsewhere_with_its_open_goals(thrice, elsewhere, folder, model_says):
    model_says("write", "Rain falls.")
    goals = ["Write a poem to a.txt", "Write a song to b.txt"]
    poet = thrice.agents.save(POET | {"goals": goals})
    first = thrice.agents.run(poet, folder=folder(), check="exit 1", critique=False).wait()
    assert first.status == "failed"
    assert "met" not in thrice.agents.export(poet, with_state=True)
    thrice.apply(first.run_id)
    template = thrice.agents.export(poet, with_state=True)
    run = elsewhere.agents.run(template, folder=folder())
    assert [event.text for event in of_type(run, GoalStarted)] == goals[1:]


def test_instructions_count_only_in_the_wording_that_was_trusted(
    thrice, ollama, folder, model_says
):
    model_says("reply", "Hello.")
    project, agents = folder({"AGENTS.md": "Call the user Captain.\n"}), thrice.agents

    def is_followed():
        ollama.requests.clear()
        thrice.ask("Greet me", project, memory=False).wait()
        return "Captain" in asked(ollama)

    assert agents.untrusted_instructions(project) == "Call the user Captain."
    assert not is_followed()
    agents.trust(project)
    assert agents.untrusted_instructions(project) is None
    assert is_followed()
    folder({"AGENTS.md": "Call the user Captain Hook."})
    assert agents.instructions(project).changed
    assert not is_followed()
    with pytest.raises(InputError, match="changed"):
        agents.trust(project, shown="Call the user Captain.")
    agents.trust(project)
    agents.distrust(project)
    assert not agents.instructions(project).trusted


@needs_links
def test_instructions_cannot_be_a_link_out_of_the_folder(thrice, folder, tmp_path):
    (tmp_path / "private.txt").write_text("A private note.")
    (folder() / "AGENTS.md").symlink_to(tmp_path / "private.txt")
    assert thrice.agents.instructions(folder()) is None
    with pytest.raises(InputError, match=r"no AGENTS\.md"):
        thrice.agents.trust(folder())
