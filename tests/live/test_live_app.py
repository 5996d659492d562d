"""A goal and a memory through `Thrice`, with every part real."""

import pytest

from thrice import Thrice


@pytest.fixture
def thrice():
    with Thrice() as thrice:
        thrice.configure(rounds=1, sampling_seconds=0, max_output_tokens=400)
        yield thrice


def test_a_goal_ends_with_an_honest_status_and_the_folder_untouched(thrice, tmp_path):
    (tmp_path / "greeting.txt").write_text("helo\n")
    run = thrice.run("Correct the spelling in greeting.txt", tmp_path, quick=True)
    events = list(run)
    finished = run.wait()
    assert events[-1] == finished
    assert finished.status in ("unverified", "failed")  # nothing of the user's could verify it
    assert finished.usage.calls > 0
    assert finished.usage.output_tokens > 0
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {
        "greeting.txt": "helo\n"
    }
    assert thrice.events(run.id)[-1] == finished


def test_a_memory_is_found_by_meaning_after_a_restart_and_reaches_the_prompt(thrice):
    fact = "Our servers take ssh on port 2202."
    with Thrice() as earlier:
        earlier.memorize(["The cat is fed at seven.", fact, "Invoices are due monthly."])
    # It shares no word with the fact, so only the vectors can find it.
    assert [entry.text for entry in thrice.recall("远程登录服务器用哪个端口", limit=1)] == [fact]

    run = thrice.ask("Which port do I use to ssh into our servers?", quick=True)
    prompts = [thrice.prompt(e.prompt_id) for e in run if getattr(e, "prompt_id", None)]
    assert any(fact in prompt for prompt in prompts)
